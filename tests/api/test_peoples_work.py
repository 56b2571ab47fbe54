import shutil
import signal
import subprocess
import sys

import pytest

import gymc


@pytest.fixture
def own(gym, tmp_path):
    return gymc.GymFolder(shutil.copytree(gym.path, tmp_path / "gym"))


class Saving(gymc.Progress):
    """Saves a file once the build is under way."""

    def __init__(self, path, text):
        self.path, self.text = path, text

    def update(self, stage, done, total):
        self.path.write_text(self.text, "utf-8")


USES = {
    "train": lambda gym, out: gymc.train(gym, out),
    "sweep": lambda gym, out: gymc.sweep(gym, {"steps": [1, 2]}, out),
    "evaluate": lambda gym, out: gymc.evaluate(gym, baseline="reference", out=out),
    "export": lambda gym, out: gymc.export(gym, "trl", out),
    "publish": lambda gym, out: gymc.publish(gym, "club/rules", dry_run=True),
    "play": lambda gym, out: gymc.start_episode(gym),
}


@pytest.mark.parametrize("use", USES)
def test_no_use_of_a_gym_goes_on_with_a_rejected_rule(own, tmp_path, use):
    rule = next(rule for rule in own.rules() if rule.id == own.tasks("train")[0].cluster)
    gymc.record_review(own.path, rule, "rejected")
    with pytest.raises(gymc.InputError, match=r"reviews.json: rejects \d+ .*`gymc build .*rules.yaml --out "):
        USES[use](own, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_command_that_the_refusal_names_applies_the_reviews(own):
    kept, rejected = own.tasks("train")[0], own.tasks("holdout")[0]
    gymc.record_review(own.path, kept, "approved")
    own.require_intact()
    gymc.record_review(own.path, rejected, "rejected")
    with pytest.raises(gymc.InputError, match="rejects 1 of"):
        own.require_intact()
    rebuilt = gymc.build(own.path / "rules.yaml", own.path)
    rebuilt.require_intact()
    assert kept.task_id in rebuilt.tasks_by_id and rejected.task_id not in rebuilt.tasks_by_id


def test_an_edit_saved_during_a_build_is_kept(own, example):
    spec = own.path / "rules.yaml"
    edited = spec.read_text("utf-8") + "# My note\n"
    with pytest.raises(gymc.InputError, match="was saved during the build"):
        gymc.build(example, own.path, progress=Saving(spec, edited))
    assert spec.read_text("utf-8") == edited
    assert [path.name for path in own.path.parent.iterdir()] == ["gym"]


def test_a_game_does_not_replace_an_edited_gym(own):
    spec = own.path / "rules.yaml"
    spec.write_text(spec.read_text("utf-8") + "# My note\n", "utf-8")
    with pytest.raises(gymc.InputError, match="corrections that would be lost"):
        gymc.build("countdown", own.path, gymc.BuildConfig(tasks=20))
    assert spec.read_text("utf-8").endswith("# My note\n")


def cloned(folder, tmp_path):
    git = ["git", "-c", "user.name=gymc", "-c", "user.email=gymc@example.org", "-c", "core.autocrlf=true"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Add"], ["clone", ".", tmp_path / "clone"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return tmp_path / "clone"


def test_a_gym_survives_a_clone_that_converts_line_ends(own, tmp_path):
    assert gymc.verify(cloned(own.path, tmp_path), strict=True) is None


def test_converted_line_ends_are_named_as_the_cause_and_a_build_mends_them(own, example, tmp_path):
    (own.path / ".gitattributes").unlink()
    clone = cloned(own.path, tmp_path)
    assert "core.autocrlf" in gymc.verify(clone)
    with pytest.raises(gymc.InputError, match=r"core\.autocrlf"):
        gymc.start_episode(clone)
    assert gymc.build(example, clone).manifest == own.manifest


KILLED = """
import os, pathlib, sys
from gymc.cli.app import main

number, rename = int(sys.argv.pop()), pathlib.Path.rename
pathlib.Path.rename = lambda path, to: (rename(path, to), to.name == "old" and os.kill(os.getpid(), number))[0]
main()
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_build_killed_at_the_worst_moment_loses_nothing_and_leaves_nothing(here, number):
    config = gymc.BuildConfig(tasks=20)
    gym = gymc.build("countdown", here / "gyms/sums", config)
    (gym.path / "notes.txt").write_text("mine")
    command = [sys.executable, "-c", KILLED, "build", "countdown", "--tasks", "20", "--out", gym.path, str(int(number))]
    assert subprocess.run(command, capture_output=True).returncode in (-number, 128 + number)
    if number == signal.SIGKILL:
        gymc.build("countdown", gym.path, config)
    assert [path.name for path in gym.path.parent.iterdir()] == ["sums"]
    assert (gym.path / "notes.txt").read_text() == "mine"
