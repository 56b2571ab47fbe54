"""A run survives whatever stops it, and ends as the same bytes."""

import errno
import os
import shutil
import signal
import socket
from pathlib import Path

import pytest
import torch
from filelock import FileLock
from safetensors.torch import load_file

import gymc
from gymc.store.run_folder import is_run
from gymc.training.batching import Passes
from gymc.training.tracking import Tracker
from tests.folders import contents, rows
from tests.training.processes import SignalAt, exit_code, start

ADAPTER = "adapter/adapter_model.safetensors"


@pytest.fixture(scope="module")
def config(recipe):
    """The KL penalty makes every step an update, and the schedule and Adam make each depend on all before it.

    Refills and the adaptive order make each step's tasks depend on the rewards before it.
    """
    sizes = {"warmup_steps": 4, "warmup_tasks": 4, "groups": 3, "samples": 2, "gate_tasks": 4, "max_new_tokens": 4}
    sizes |= {"task_order": "adaptive", "refills": 1, "warmup_on": "format"}
    return recipe.model_copy(update=sizes | {"kl_penalty": 0.1, "schedule": "cosine", "train_families": ("cloze",)})


@pytest.fixture(scope="module")
def unbroken(gym, config, tmp_path_factory):
    return gymc.train(gym, tmp_path_factory.mktemp("unbroken") / "run", config)


@pytest.fixture(scope="module")
def paused(gym, config, tmp_path_factory):
    """Stopped by Ctrl-C after RL step 1. Tests work on a copy."""
    folder = tmp_path_factory.mktemp("paused") / "run"
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    with pytest.raises(KeyboardInterrupt):
        gymc.train(gym, folder, config, progress=SignalAt("RL", 1, signal.SIGINT))
    signal.signal(signal.SIGINT, before)
    return folder


@pytest.fixture
def folder(paused, tmp_path):
    return shutil.copytree(paused, tmp_path / "run")


def steps(path):
    return [(row["phase"], row["step"], row["loss"], row["learning_rate"]) for row in rows(path / "metrics.jsonl")]


def assert_same(folder, unbroken):
    for name in ("ledger.jsonl", ADAPTER):
        assert (folder / name).read_bytes() == (unbroken.path / name).read_bytes()
    assert steps(folder) == steps(unbroken.path)
    assert gymc.verify(folder) is None


def saved_at(folder):
    manifest = gymc.RunFolder(folder).manifest
    marks = [mark.name for mark in (*manifest.checkpoints, manifest.savepoint) if mark]
    return marks[-1] if marks else "the start"


def test_a_run_killed_again_and_again_ends_as_one_that_never_was(gym, config, unbroken, tmp_path):
    folder, eager, places = tmp_path / "run", config.model_copy(update={"save_minutes": 0}), []
    for write in (1, 5, *[17, 15, 16, 14] * 9):
        assert exit_code(start(gym.path, folder, eager, resume=is_run(folder), killed_at=write)) == -signal.SIGKILL
        if not is_run(folder):
            continue
        if gymc.RunFolder(folder).manifest.status == "finished":  # This kill came while the card was being written.
            break
        places.append(saved_at(folder))
        with (folder / "ledger.jsonl").open("ab") as ledger:
            ledger.write(b'{"half a row')
    gymc.train(gym, folder, resume=True)
    assert {place.partition("-")[0] for place in places if "-" in place} >= {"warmup", "train"}, places
    assert_same(folder, unbroken)
    assert not (folder / "savepoints").exists()


def test_ctrl_c_saves_the_step_and_resuming_repeats_none(gym, folder, unbroken):
    heard = []

    class Listener(Tracker):
        def step(self, metrics, episodes):
            heard.append((metrics.step, len(episodes)))

        def gate(self, result):
            heard.append((result.checkpoint, result.split))

    class Broken(Tracker):
        def step(self, metrics, episodes):
            raise ConnectionError

    assert saved_at(folder) == "train-1"
    assert "unfinished" in gymc.verify(folder)
    gymc.train(gym, folder, resume=True, trackers=[Broken(), Listener()])
    assert heard == [(2, 12), ("step-2", "holdout"), (3, 12), (4, 12), ("step-4", "holdout"), ("step-4", "transfer")]
    assert_same(folder, unbroken)


def test_sigterm_in_a_gate_saves_the_steps_before_it(gym, config, unbroken, tmp_path):
    process = start(gym.path, tmp_path / "run", config, progress=SignalAt("Gate warmup, holdout", 2, signal.SIGTERM))
    assert (exit_code(process), saved_at(tmp_path / "run")) == (143, "warmup-4")
    gymc.train(gym, tmp_path / "run", resume=True)
    assert_same(tmp_path / "run", unbroken)


def test_a_full_disk_and_too_little_memory_leave_the_last_save_whole(gym, folder, unbroken, monkeypatch):
    write_bytes = Path.write_bytes

    def fill(path, data):
        write_bytes(path, data[:100])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(gymc.GymcError, match=r"the disk is full.*--resume"):
        patch.setattr(Path, "write_bytes", fill)
        gymc.train(gym, folder, resume=True)
    assert not (folder / "checkpoints/step-2").exists()
    with monkeypatch.context() as patch, pytest.raises(gymc.GymcError, match=r"Out of memory.*--batch-tokens"):
        patch.setattr(Passes, "_backward", lambda *_, **__: torch.empty(2**60, dtype=torch.uint8))
        gymc.train(gym, folder, resume=True)
    gymc.train(gym, folder, resume=True)
    assert_same(folder, unbroken)


def test_a_run_that_diverges_stops_with_finite_weights_saved(gym, config, unbroken, tmp_path):
    with pytest.raises(gymc.GymcError, match="not finite"):
        gymc.train(gym, tmp_path / "run", config.model_copy(update={"learning_rate": 1e30}), warmup_from=unbroken)
    assert saved_at(tmp_path / "run") == "warmup"
    assert all(w.isfinite().all() for w in load_file(tmp_path / "run/checkpoints/warmup" / Path(ADAPTER).name).values())


def test_resuming_refuses_another_recipe_another_gym_and_a_second_process(gym, folder, example, tmp_path):
    before = contents(folder)
    with pytest.raises(gymc.InputError, match=r"started with steps = 4, not 3; groups = 3, not 5\. Leave those"):
        gymc.train(gym, folder, gymc.TrainConfig(groups=5, steps=3), resume=True)
    with pytest.raises(gymc.InputError, match=r"is not the gym of .* differs in .*data/train\.jsonl"):
        gymc.train(gymc.build(example, tmp_path / "g", gymc.BuildConfig(seed=1)), folder, resume=True)
    with FileLock(folder / ".lock"), pytest.raises(gymc.InputError, match="another process"):
        gymc.train(gym, folder, resume=True)
    assert contents(folder) == before


def test_resuming_needs_the_save_whole(gym, folder):
    (folder / "savepoints/train-1/optimizer.pt").write_bytes(b"PK")
    with pytest.raises(gymc.InputError, match=r"optimizer\.pt: missing or changed"):
        gymc.train(gym, folder, resume=True)


def test_an_extended_run_keeps_its_past_and_its_config_gives_it_again(gym, unbroken, tmp_path):
    folder = shutil.copytree(unbroken.path, tmp_path / "run")
    longer = gymc.train(gym, folder, gymc.TrainConfig(steps=5), resume=True)
    assert (folder / "ledger.jsonl").read_bytes().startswith((unbroken.path / "ledger.jsonl").read_bytes())
    assert [gate.checkpoint for gate in longer.gates()][-2:] == ["step-4", "step-5"]
    assert longer.config.extended_at == (4,)
    assert gymc.verify(folder) is None
    again = gymc.train(gym, tmp_path / "again", longer.config, warmup_from=longer)
    assert (again.path / ADAPTER).read_bytes() == (folder / ADAPTER).read_bytes()


def test_a_warm_start_gives_the_same_run_and_is_on_record(gym, config, paused, unbroken, tmp_path):
    with pytest.raises(gymc.InputError, match="warmed up with warmup_steps = 4, not 5"):
        gymc.train(gym, tmp_path / "run", gymc.TrainConfig(warmup_steps=5), warmup_from=paused)
    warm = gymc.train(gym, tmp_path / "run", config, warmup_from=paused)
    assert_same(warm.path, unbroken)
    record, files = warm.manifest.warmup_from, warm.manifest.files
    assert (record.run, record.adapter_sha256) == ("run", files["checkpoints/warmup/adapter_model.safetensors"])


def test_two_processes_resume_a_run_and_train_as_one_does(gym, config, unbroken, tmp_path):
    folder = tmp_path / "run"

    def ranks(**options):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            shared = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(probe.getsockname()[1]), "WORLD_SIZE": "2"}
        shared |= {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}
        processes = [start(gym.path, folder, config, environment=shared | {"RANK": r}, **options) for r in "01"]
        return [exit_code(process) for process in processes]

    assert ranks(progress=SignalAt("RL", 1, signal.SIGTERM))[0] == 143
    assert ranks(resume=True) == [0, 0]
    assert (folder / "ledger.jsonl").read_bytes() == (unbroken.path / "ledger.jsonl").read_bytes()
    assert gymc.RunFolder(folder).manifest.processes == 2
    ours, alone = rows(folder / "metrics.jsonl"), rows(unbroken.path / "metrics.jsonl")
    for name in ("loss", "grad_norm"):
        assert [row[name] for row in ours] == pytest.approx([row[name] for row in alone], rel=2e-3)
    weights = [torch.cat([w.flatten() for w in load_file(run / ADAPTER).values()]) for run in (folder, unbroken.path)]
    assert (weights[0] - weights[1]).abs().mean() < 1e-5
