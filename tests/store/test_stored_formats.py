"""Runs, with their gyms, as each format version stores them. They must open in every release: never write one anew."""

import tarfile
from pathlib import Path

import pytest

import gymc
from gymc.api.verify import PartlyVerified
from gymc.compiler.extraction.norms_yaml import load_spec

FORMAT_1 = Path(__file__).with_name("format_1")


def test_a_version_1_gym_opens_whole():
    gym = gymc.GymFolder(FORMAT_1 / "gym")
    assert [rule.label for rule in gym.rules()] == [f"Rule {number}" for number in range(1, 6)]
    assert len(gym.tasks_by_id) == gym.manifest.counts.tasks
    norms = load_spec((gym.path / "rules.yaml").read_text("utf-8"), gym.rules(), "rules.yaml")
    assert [norm.citation for norm in norms] == [f"Rule {number}({item})" for number in (3, 4, 5) for item in "ab"]


def test_a_version_1_run_opens_whole_and_verifies():
    run = gymc.RunFolder(FORMAT_1)
    assert (run.config.lora_rank, [row.phase for row in run.metrics()]) == (1, ["warmup", "train"])
    assert [gate.checkpoint for gate in run.gates()] == ["step-0", "warmup", "step-1"]
    with pytest.warns(PartlyVerified, match="rewards are from verdict/1"):
        assert gymc.verify(run) is None


def test_a_version_2_run_opens_whole_and_verifies(tmp_path):
    with tarfile.open(FORMAT_1.with_name("format_2.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    run = gymc.RunFolder(tmp_path / "format_2")
    gym = run.gym
    assert (len(gym.rules()), len(gym.tasks_by_id)) == (7, 60)
    assert len(load_spec((gym.path / "rules.yaml").read_text("utf-8"), gym.rules(), "rules.yaml")) == 9
    assert [gate.checkpoint for gate in run.gates()] == ["step-0", "warmup", "step-1"]
    assert gymc.verification(run).difference is None
