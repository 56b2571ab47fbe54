import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from datasets import load_dataset

import gymc
from tests.folders import contents, rows


@pytest.fixture
def earlier(gym, tmp_path):
    return shutil.copytree(gym.path, tmp_path / "gym")


def test_the_example_pdf_gives_the_rules_of_its_source(gym, example):
    sections = example.with_suffix(".md").read_text("utf-8").split("\n### ")[1:]
    expected = [" ".join(section.split("\n## ")[0].split()) for section in sections]
    assert [" ".join(f"{rule.label} {rule.title} {rule.text}".split()) for rule in gym.rules()] == expected


def test_another_process_in_another_folder_builds_the_same_bytes(gym, example, tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run(
        [sys.executable, "-m", "gymc", "build", example, "--out", "g"], cwd=tmp_path, env=environment, check=True
    )
    assert contents(tmp_path / "g") == contents(gym.path)


def test_another_seed_gives_other_splits(gym, example, tmp_path):
    other = gymc.build(example, tmp_path / "g", gymc.BuildConfig(seed=1))
    assert {t.applicable_rules for t in other.tasks("transfer")} != {t.applicable_rules for t in gym.tasks("transfer")}


def test_datasets_loads_every_row_as_stored(gym, tmp_path):
    loaded = load_dataset(str(gym.path), cache_dir=tmp_path)
    assert {split: data.to_list() for split, data in loaded.items()} == {
        split: rows(gym.path / f"data/{split}.jsonl") for split in ("train", "holdout", "transfer")
    }


def test_datasets_loads_a_gym_with_an_empty_split(example, tmp_path):
    gym = gymc.build(example, tmp_path / "g", gymc.BuildConfig(transfer_share=0))
    assert list(load_dataset(str(gym.path), cache_dir=tmp_path / "cache")) == ["train", "holdout"]


def test_a_build_that_fails_while_writing_leaves_the_earlier_gym_whole(earlier, example, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    before = contents(earlier.parent)
    monkeypatch.setattr("gymc.building.writing.dataset_card", disk_full)
    with pytest.raises(OSError, match="No space"):
        gymc.build(example, earlier, gymc.BuildConfig(seed=1))
    assert contents(earlier.parent) == before


def test_a_rebuild_keeps_the_files_that_people_added(earlier, example):
    (earlier / "data/notes.txt").write_text("mine")
    assert gymc.build(example, earlier, gymc.BuildConfig(seed=1)).manifest.config.seed == 1
    assert (earlier / "data/notes.txt").read_text() == "mine"
    assert gymc.verify(earlier) is None


def test_a_rebuild_refuses_to_lose_an_edit(earlier, example):
    (earlier / "README.md").write_text("my words")
    with pytest.raises(gymc.InputError, match=r"README\.md: edited"):
        gymc.build(example, earlier)
    assert (earlier / "README.md").read_text() == "my words"


def test_a_build_never_replaces_a_foreign_folder_or_a_run(example, finished, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    for folder in (tmp_path, tmp_path / "thesis.tex", finished.path, finished.gym.path):
        with pytest.raises(gymc.InputError, match="not a gym that may be replaced"):
            gymc.build(example, folder)


@pytest.mark.parametrize(
    ("change", "message"), [({"format_version": 99}, "Upgrade gymc"), ({"files": {"../x": ""}}, "damaged")]
)
def test_a_manifest_from_the_future_or_that_points_outside_is_refused(earlier, change, message):
    (earlier / "gym.json").write_text(json.dumps(json.loads((earlier / "gym.json").read_text()) | change))
    with pytest.raises(gymc.InputError, match=message):
        gymc.GymFolder(earlier)


def test_part_107(part_107, tmp_path):
    gym = gymc.build(part_107, tmp_path / "g")
    assert gym.manifest.counts.rules == 61
    assert gym.manifest.counts.tasks >= 300
    verdicts = {(task.norm, task.facts): task.answer["verdict"] for task in gym.tasks_by_id.values() if task.twin}
    speeds = {
        float(found[1]): verdict
        for (norm, facts), verdict in verdicts.items()
        if norm == "§ 107.51(a)#1" and (found := re.match(r"act_1 = ([\d.]+) knots", "".join(facts)))
    }
    assert speeds
    assert speeds == {knots: "complies" if knots <= 87 else "violates" for knots in speeds}
    assert json.loads((gym.path / "audit.json").read_text("utf-8"))["coverage"]["rules_without_tasks"] == []
    assert {verdict for (norm, _), verdict in verdicts.items() if norm == "§ 107.39#1"} == {
        "complies",
        "violates",
        "undetermined",
    }


def test_a_split_is_parsed_once_and_again_when_its_file_changes(earlier):
    folder = gymc.GymFolder(earlier)
    first = folder.tasks("train")
    assert folder.tasks("train")[0] is first[0]
    assert folder.split_of[first[0].task_id] == "train"
    (earlier / "data/train.jsonl").write_text(first[1].model_dump_json() + "\n", "utf-8")
    assert folder.tasks("train") == [first[1]]
