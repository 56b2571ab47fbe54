import json
import shutil
import subprocess
import sys
from functools import partial

import pytest

import gymc
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.evalgates.scorer_copy import write_scorer
from gymc.verification import derived as evidence
from gymc.verification.derived import write_evidence
from tests.folders import rows
from tests.forging import cover, edit_rows
from tests.scripted_runs import learner, scripted_run


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def bare_python(*arguments):
    """With no site-packages, no environment and no current folder on its path, so with no gymc."""
    return subprocess.run([sys.executable, "-I", "-S", *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize("writes", [0, 1, 5, 20, -1])
def test_evidence_that_was_killed_midway_is_finished_to_the_same_bytes(run, small_run, monkeypatch, writes):
    derived = [*json.loads((run / "evidence.json").read_bytes())["files"], "evidence.json"]
    for name in derived:
        (run / name).unlink()
    left, write_text = iter(range(writes % len(derived))), evidence.write_text

    def dying(path, text):
        if next(left, None) is None:
            path.with_name(f".{path.name}.partial").write_text(text[:9])
            raise KeyboardInterrupt
        write_text(path, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(evidence, "write_text", dying)
        write_evidence(gymc.RunFolder(run))
    assert "`gymc card` writes it" in gymc.verify(run)
    write_evidence(gymc.RunFolder(run))
    assert contents(run) == contents(small_run.path)


def test_an_extended_run_gets_new_evidence(finished, recipe, tmp_path):
    run = shutil.copytree(finished.path, tmp_path / "run")
    gymc.train(run / "gym", run, gymc.TrainConfig(model=recipe.model, steps=5), resume=True)
    assert gymc.verify(run, strict=True) is None
    assert "was planned to end at step 4, and was extended" in (run / "README.md").read_text("utf-8")


KINDS = {
    "every family": ("boat-club.md", {"tasks": 80}, {}),
    "weighted scorers": ("boat-club.md", {"tasks": 80, "mix": "verdict", "scorer": "default=3,verdict=1"}, {}),
    "a rulebook in the harness": ("boat-club.md", {"tasks": 30}, {"harness": True}),
    "a spec": ("marina.yaml", {"tasks": 60}, {}),
    "countdown": ("countdown", {"tasks": 30, "reward_mode": "cookbook-partial"}, {}),
    "nerdle": ("nerdle", {"tasks": 30, "nerdle_form": "both"}, {}),
    "nerdle in the harness": ("nerdle", {"tasks": 20}, {"harness": True}),
    "alphabet sort": ("alphabet-sort", {"tasks": 30}, {}),
}


@pytest.mark.parametrize(("source", "build", "train"), KINDS.values(), ids=KINDS)
def test_each_kind_of_run_verifies_and_its_copy_of_the_scorer_gives_its_rewards(
    example, tmp_path, source, build, train
):
    source = example.with_name(source) if "." in source else source
    gym = gymc.build(source, tmp_path / "gym", gymc.BuildConfig(**build))
    run = scripted_run(gym, tmp_path / "run", partial(learner, errors=0.1), **train)
    assert gymc.verify(run, strict=True) is None
    lines = rows(run.path / "ledger.jsonl")
    errors = sum(row["reward"] is None for row in lines)
    done = bare_python(run.path / "scorer/rescore.py")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"{len(lines) - errors} rewards agree with the ledger. {errors} episodes are errors" in done.stdout


def test_a_changed_hint_in_a_game_is_found_and_errors_part_the_two_means(tmp_path):
    gym = gymc.build("nerdle", tmp_path / "gym", gymc.BuildConfig(tasks=20))
    run = scripted_run(gym, tmp_path / "run", partial(learner, errors=0.3)).path
    steps = [
        [r["reward"] for r in rows(run / "ledger.jsonl") if (r["phase"], r["step"]) == ("train", n)]
        for n in (1, 2, 3, 4)
    ]
    steps = [[reward for reward in step if reward is not None] for step in steps]
    over_steps, over_episodes = sum(sum(s) / len(s) for s in steps) / 4, sum(map(sum, steps)) / sum(map(len, steps))
    assert f"{over_steps:.3f}" != f"{over_episodes:.3f}"
    card = (run / "README.md").read_text("utf-8")
    assert f"over steps | {over_steps:.3f} |\n| Mean reward over episodes | {over_episodes:.3f} |" in card

    edit_rows(
        run / "ledger.jsonl",
        lambda lines: next(r for r in lines if r["transcript"])["transcript"][1].update(content="0"),
    )
    cover(run)
    assert "is not what its response scores: transcript.1.content is" in gymc.verify(run)


def test_the_copy_of_the_scorer_finds_a_forged_reward(run):
    edit_rows(run / "ledger.jsonl", lambda lines: lines[2].update(reward=0.5))
    cover(run)
    done = bare_python(run / "scorer/rescore.py")
    assert (done.returncode, done.stdout.startswith("ledger.jsonl: line 3 has the reward 0.5")) == (1, True)


def test_the_copy_of_the_scorer_takes_no_task_from_a_stray_file(run):
    tasks = rows(run / "gym/data/train.jsonl")
    (run / "gym/data/zzz.jsonl").write_text("".join(f"{json.dumps(task | {'answer': {}})}\n" for task in tasks))
    assert bare_python(run / "scorer/rescore.py").returncode == 0


def test_the_copy_is_a_package_that_others_can_ship(small_gym, tmp_path):
    write_scorer(tmp_path)
    task = next(row for row in rows(small_gym.path / "data/train.jsonl") if row["family"] == "verdict")
    script = f"""
import importlib.util, sys
sys.path.append({str(tmp_path)!r})
from gymc_scorer import score
print(importlib.util.find_spec("gymc"), score({task!r}, {task["answer"]["verdict"]!r}).reward)"""
    assert bare_python("-c", script).stdout == "None 0.8\n"


def test_the_ledger_keeps_any_text_on_one_line(small_run, tmp_path):
    episode = next(read_ledger(small_run.path / "ledger.jsonl")).model_copy(update={"response": "a\u2028b\x85\r\n\0é"})
    Ledger(tmp_path / "ledger.jsonl").append([episode, episode])
    assert len((tmp_path / "ledger.jsonl").read_text("utf-8").splitlines()) == 2
    assert list(read_ledger(tmp_path / "ledger.jsonl")) == [episode, episode]
