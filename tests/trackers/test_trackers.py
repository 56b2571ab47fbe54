import html
import json
import socket
import struct

import pytest

import gymc
from gymc.progress import Progress
from gymc.trackers.by_name import trackers_named
from gymc.trackers.tensorboard import TensorBoardTracker
from gymc.types.episode import Reply
from tests.workbench.scripted import MARKUP, ScriptedRun

SAID = f"{MARKUP} | *so* [a](b)\n`c`"


@pytest.fixture
def short(recipe):
    return recipe.model_copy(update={"warmup_steps": 2, "steps": 2, "groups": 1, "samples": 2, "gate_tasks": 2})


def followed(tracker, gym, folder):
    """A step in which the policy says SAID, and a gate at which it never answers."""
    scripted = ScriptedRun(folder, gym, lambda task, rng: [Reply(text=SAID)], gate_tasks=12)
    tracker.begin(gymc.RunFolder(folder))
    tracker.step(*scripted.step(0))
    scripted.steps, scripted.wrong = 0, lambda task, rng: [Reply(text="", error="timed out")]
    scripted.gate(0)
    tracker.gate(gymc.RunFolder(folder).gates()[0])
    tracker.end()


def events(folder):
    reader = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    return reader.EventAccumulator(str(folder)).Reload()


def wandb_records(folder):
    """W&B's file is a LevelDB log: blocks of 32 KiB, in which each piece of a record has 7 bytes of header."""
    from wandb.proto.wandb_internal_pb2 import Record

    (file,) = folder.glob("wandb/offline-run-*/*.wandb")
    data, at, pieces = file.read_bytes(), 7, b""
    while at + 7 <= len(data):
        _, length, kind = struct.unpack_from("<IHB", data, at)
        pieces, at = pieces + data[at + 7 : at + 7 + length], at + 7 + length
        at += left if (left := -at % 32768) < 7 else 0
        if kind in (1, 4):
            yield Record.FromString(pieces)
            pieces = b""


@pytest.fixture
def offline(here, monkeypatch):
    monkeypatch.setenv("WANDB_MODE", "offline")
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    for name in ("DIR", "CONFIG_DIR", "CACHE_DIR", "DATA_DIR"):
        monkeypatch.setenv(f"WANDB_{name}", str(here))
    wandb = pytest.importorskip("wandb")
    yield here
    wandb.teardown()


def test_both_get_a_real_runs_figures(gym, short, offline):
    pytest.importorskip("tensorboard")
    run = gymc.train(gym, offline / "run", short, trackers=trackers_named(["tensorboard,wandb"]))
    losses = [(row.step, pytest.approx(row.loss)) for row in run.metrics() if row.phase == "warmup"]
    guessing = [
        (step, pytest.approx(gate.overall.blind_reward)) for step, gate in zip((0, 2, 4), run.gates(), strict=True)
    ]

    board = events(run.path / "tensorboard")
    assert [(each.step, each.value) for each in board.Scalars("warmup/loss")] == losses
    assert [(each.step, each.value) for each in board.Scalars("holdout/guessing")] == guessing
    assert [each.step for each in board.Scalars("train/reward")] == [1, 2]
    assert gymc.verify(run.path) is None

    records = list(wandb_records(offline))
    rows = [
        {item.key or "/".join(item.nested_key): json.loads(item.value_json) for item in r.history.item} for r in records
    ]
    assert [(row["warmup/step"], row["warmup/loss"]) for row in rows if "warmup/loss" in row] == losses
    assert [(row["holdout/step"], row["holdout/guessing"]) for row in rows if "holdout/step" in row] == guessing
    (opening,) = (record.run for record in records if record.HasField("run"))
    assert (opening.project, opening.display_name) == ("gymc", "run")
    assert opening.host != socket.gethostname() and str(offline) not in str(opening) and short.model not in str(opening)


def test_wandb_gets_samples_as_a_table(gym, offline):
    followed(*trackers_named(["wandb"]), gym, offline / "run")
    (file,) = offline.glob("wandb/offline-run-*/files/media/table/train/samples*.json")
    table = json.loads(file.read_text())
    rows = [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]
    assert [(row["response"], row["reward"]) for row in rows] == [(SAID, 0)] * 32


def test_tensorboard_shows_a_response_as_text_and_no_reward_for_errors(gym, tmp_path):
    render = pytest.importorskip("tensorboard.plugin_util").markdown_to_safe_html
    followed(TensorBoardTracker(tmp_path / "board"), gym, tmp_path / "run")
    board = events(tmp_path / "board")
    shown = render(board.Tensors("train/samples")[0].tensor_proto.string_val[0])
    assert html.unescape(shown).count(f"<td>{SAID}</td>") == 32
    assert "<img" not in shown and "<em" not in shown
    assert "holdout/checks" in board.Tags()["tensors"] and "holdout/reward" not in board.Tags()["scalars"]


def test_a_tracker_that_fails_never_ends_the_run(gym, short, tmp_path):
    class Notes(Progress, list):
        note = list.append

    (tmp_path / "taken").touch()
    run = gymc.train(
        gym, tmp_path / "run", short, trackers=[TensorBoardTracker(tmp_path / "taken")], progress=(notes := Notes())
    )
    assert run.manifest.status == "finished"
    assert sum("TensorBoardTracker failed" in note for note in notes) == 1


def test_an_unknown_or_absent_tracker_is_refused(monkeypatch):
    with pytest.raises(gymc.InputError, match="Choose from tensorboard, wandb"):
        trackers_named(["mlflow"])
    monkeypatch.setattr("gymc.trackers.by_name.find_spec", lambda name: None)
    with pytest.raises(gymc.InputError, match=r'pip install ".\[wandb\]"'):
        trackers_named(["wandb"])
