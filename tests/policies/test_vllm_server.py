"""The life of a server that gymc starts. A small program stands in for vLLM, which takes minutes to start."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import gymc
from gymc.policies import vllm_server, vllm_supervisor
from gymc.policies.local.model import LocalModel
from gymc.policies.vllm_server import VllmServer, gpu_share, managed_sampler
from tests import tiny

# Like vLLM it has a worker, and this one does not heed SIGTERM.
SERVER = """
import os, signal, socket, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if os.fork():
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    listening = socket.create_server((sys.argv[-3], int(sys.argv[-1])))
    print("ready", flush=True)
time.sleep(60)
"""
OWNER = "import subprocess, sys; subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE).wait()"


def all_end(processes):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            if all(not process.is_running() or process.status() == psutil.STATUS_ZOMBIE for process in processes):
                return True
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.05)
    return False


def test_a_server_listens_on_loopback_out_of_reach_of_ctrl_c_and_stops_with_its_workers():
    before = set(psutil.Process().children(recursive=True))
    server = VllmServer([sys.executable, "-c", SERVER])
    started = set(psutil.Process().children(recursive=True)) - before
    assert len(started) == 3
    assert {f"http://{c.laddr.ip}:{c.laddr.port}" for p in started for c in p.net_connections()} == {server.url}
    assert os.getpgrp() not in {os.getpgid(process.pid) for process in started}
    server.stop()
    assert all_end(started)
    assert not server.folder.exists()


def test_a_server_does_not_outlive_an_owner_that_is_killed(tmp_path):
    (folder := tmp_path / "adapters").mkdir()
    command = [sys.executable, vllm_supervisor.__file__, folder, sys.executable, "-c", SERVER, "127.0.0.1", "-", "0"]
    with subprocess.Popen([sys.executable, "-c", OWNER, *command], stdout=subprocess.PIPE) as owner:
        assert owner.stdout.readline() == b"ready\n"
        started = psutil.Process(owner.pid).children(recursive=True)
        owner.send_signal(signal.SIGKILL)
    assert len(started) == 3
    assert all_end(started)
    assert not folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="vLLM is started only on Linux")
@pytest.mark.parametrize(
    ("tokens", "said"), [(24, []), (256, ["Sampling without vLLM. It stopped: ValueError: no room"])]
)
def test_only_long_answers_start_a_server_and_a_run_goes_on_without_one_that_fails(tmp_path, monkeypatch, tokens, said):
    (tmp_path / "vllm").write_text("#!/bin/sh\necho 'ValueError: no room'\necho 'RuntimeError: see above'\nexit 1\n")
    (tmp_path / "vllm").chmod(0o755)
    monkeypatch.setattr(vllm_server.sysconfig, "get_path", lambda _: str(tmp_path))
    model, notes = LocalModel(tiny.network(), tiny.tokenizer()), []
    assert managed_sampler(model, gymc.TrainConfig(max_new_tokens=tokens), 0, notes.append) is None
    assert notes[1:] == said
    assert len(notes) == 2 * len(said)


def test_the_server_gets_what_the_trainer_leaves_of_the_gpu():
    assert gpu_share(free=73, total=80, reserved=10, weights=7) == 0.75
    with pytest.raises(gymc.GymcError, match="no room"):
        gpu_share(free=16, total=24, reserved=10, weights=7)
