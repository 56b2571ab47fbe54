"""Runs, with their gyms, as each format version stores them. They must open in every release: never write one anew."""

import tarfile
from pathlib import Path

import pytest

import gymc
from gymc.api.verify import PartlyVerified
from gymc.compiler.rules.joining import read_entries
from gymc.verification.versions import version_of
from tests.forging import cover, edit_json, edit_rows

FORMAT_1 = Path(__file__).with_name("format_1")


def test_a_version_1_gym_opens_whole():
    gym = gymc.GymFolder(FORMAT_1 / "gym")
    assert [rule.label for rule in gym.rules()] == [f"Rule {number}" for number in range(1, 6)]
    assert len(gym.tasks_by_id) == gym.manifest.counts.tasks
    norms = read_entries((gym.path / "rules.yaml").read_text("utf-8"), "rules.yaml").spec.rules
    assert [norm.cite for norm in norms] == [f"Rule {number}({item})" for number in (3, 4, 5) for item in "ab"]


def test_a_version_1_run_opens_whole_and_verifies():
    run = gymc.RunFolder(FORMAT_1)
    assert (run.config.lora_rank, [row.phase for row in run.metrics()]) == (1, ["warmup", "train"])
    assert [gate.checkpoint for gate in run.gates()] == ["step-0", "warmup", "step-1"]
    with pytest.warns(PartlyVerified, match="version 1 of the verdict scorer. gymc 0.1.0 reproduces it"):
        assert gymc.verify(run) is None


def test_a_version_2_run_opens_whole_and_verifies(tmp_path):
    with tarfile.open(FORMAT_1.with_name("format_2.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    run = gymc.RunFolder(tmp_path / "format_2")
    gym = run.gym
    assert (len(gym.rules()), len(gym.tasks_by_id)) == (7, 60)
    assert len(read_entries((gym.path / "rules.yaml").read_text("utf-8"), "rules.yaml").spec.rules) == 9
    assert [gate.checkpoint for gate in run.gates()] == ["step-0", "warmup", "step-1"]
    assert gymc.verification(run).difference is None


IN_A_GYM = {"split audit": 2, "reward audit": 1, "gyms": 1, "dataset card": 2}
IN_A_GYM |= {f"{name} scorer": 2 for name in ("verdict", "altered", "cloze", "locate")}
IN_A_GYM |= {"compute scorer": 1, "procedure scorer": 1}
WRITTEN_BY = {
    "corrected": IN_A_GYM | {"definition scorer": 1},
    "spec": IN_A_GYM | {"order scorer": 1},
    "run": IN_A_GYM | {"definition scorer": 1, "schedule": 2, "gates": 2, "summary": 1, "model card": 2},
    "evaluation": IN_A_GYM | {"order scorer": 1, "gates": 2},
}
"""The version of each component that has a part in each folder of release 0.2.0. These never change."""


@pytest.mark.parametrize("name", WRITTEN_BY)
def test_release_0_2_0_keeps_its_integrity_and_is_reproduced_but_for_the_components_that_changed(released, name):
    found = gymc.verification(released / name)
    assert found.difference is None
    assert found.needs == {part: "0.2.0" for part, version in WRITTEN_BY[name].items() if version < version_of(part)}
    assert len(found.integrity) == {"run": 4, "evaluation": 3}.get(name, 2)
    assert ("summary.json" in " ".join(found.reproduced)) == (name == "run" and "summary" not in found.needs)


def test_strict_refuses_an_honest_old_run_and_names_the_release_that_reproduces_it(released):
    assert gymc.verify(released / "run", strict=True).endswith("gymc 0.2.0 reproduces it.")


@pytest.mark.parametrize(
    ("edit", "name", "change", "message"),
    [
        (edit_json, "gates/step-2.json", lambda gate: gate.update(outcome="pass"), "not that of its checks"),
        (edit_json, "gates/step-2.json", lambda gate: gate["overall"].update(accuracy=0.99), "accuracy is 0.99"),
        (edit_rows, "ledger.jsonl", lambda rows: rows.pop(40), "should be the episode of sample"),
        (edit_rows, "metrics.jsonl", lambda rows: rows[-1].update(reward=0.9), "step 2.reward is 0.9"),
    ],
)
def test_a_forged_run_of_release_0_2_0_is_found(released, edit, name, change, message):
    edit(released / "run" / name, change)
    cover(released / "run")
    assert message in gymc.verify(released / "run")


def test_an_old_run_takes_todays_card(released):
    found = gymc.verification(gymc.card(released / "run").parent)
    assert (found.difference, "model card" in found.needs) == (None, False)
