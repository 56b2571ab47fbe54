import json
import shutil

import pytest

import gymc
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.store.files import sha256


@pytest.fixture
def run(finished, tmp_path):
    return shutil.copytree(finished.path, tmp_path / "moved")


def rehash(run, name):
    """What a careful forger would do."""
    manifest = json.loads((run / "run.json").read_text())
    manifest["files"][name] = sha256(run / name)
    (run / "run.json").write_text(json.dumps(manifest))


def test_a_moved_run_verifies(run):
    assert gymc.verify(run) is None


@pytest.mark.parametrize(
    "name",
    [
        "ledger.jsonl",
        "metrics.jsonl",
        "README.md",
        "gates/step-4.json",
        "adapter/adapter_model.safetensors",
        "gym/data/holdout.jsonl",
        "gym/README.md",
    ],
)
def test_any_edit_is_named(run, name):
    (run / name).write_bytes((run / name).read_bytes().replace(b"1", b"2", 1))
    assert name in gymc.verify(run)


def test_a_removed_row_breaks_the_chain(run):
    lines = (run / "ledger.jsonl").read_bytes().splitlines(keepends=True)
    (run / "ledger.jsonl").write_bytes(b"".join(lines[:5] + lines[6:]))
    rehash(run, "ledger.jsonl")
    assert "line 6 was changed" in gymc.verify(run)


def test_a_forged_reward_is_found_by_scoring_again(run):
    first, *rest = read_ledger(run / "ledger.jsonl")
    (run / "ledger.jsonl").unlink()
    Ledger(run / "ledger.jsonl").append([first.model_copy(update={"reward": 0.5}), *rest])
    rehash(run, "ledger.jsonl")
    assert "line 1 is not what its response scores" in gymc.verify(run)


def test_a_forged_gate_is_found_by_judging_again(run):
    gate = json.loads((run / "gates/step-0.json").read_text())
    (run / "gates/step-0.json").write_text(json.dumps(gate | {"outcome": "pass"}))
    rehash(run, "gates/step-0.json")
    assert "step-0.json: is not what the ledger gives" in gymc.verify(run)
