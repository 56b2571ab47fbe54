"""Start a vLLM server for a run, on loopback, and stop it when the run ends."""

from __future__ import annotations

import os
import secrets
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import torch

from gymc.config import TrainConfig
from gymc.errors import GymcError
from gymc.policies import vllm_supervisor
from gymc.policies.local.model import LocalModel

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler

LONG_ANSWER = 256
"""From this `max_new_tokens` on, sampling is taken to be most of a step, and worth a server's start."""
START_SECONDS = 900
LORA_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)
"""Those that vLLM's --max-lora-rank takes."""
TRAINER_MARGIN, SERVER_MARGIN = 1.3, 1.5
"""Of GPU memory: on the trainer's estimate, and the least that the server needs as a multiple of the weights."""
ENVIRONMENT = {
    "VLLM_ALLOW_RUNTIME_LORA_UPDATING": "True",
    "VLLM_NO_USAGE_STATS": "1",
    "DO_NOT_TRACK": "1",
    "VLLM_HOST_IP": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": "lo",
    "NCCL_SOCKET_IFNAME": "lo",
}


class VllmServer:
    """`command` serves once it is given a host and a port. Construction returns when the port is open."""

    def __init__(self, command: list[str]) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url, self.key = f"http://127.0.0.1:{port}", secrets.token_urlsafe()
        self.folder = Path(tempfile.mkdtemp(prefix="gymc-vllm-"))
        """For adapters on their way to the server. It is removed when the server stops."""
        self._log = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
        supervised = [sys.executable, "-I", vllm_supervisor.__file__, str(self.folder), *command]
        # In a session of its own, so that the step that Ctrl-C interrupts can still finish and be saved.
        self._process = subprocess.Popen(
            [*supervised, "--host", "127.0.0.1", "--port", str(port)],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            env={"VLLM_CPU_KVCACHE_SPACE": "2", **os.environ, **ENVIRONMENT, "VLLM_API_KEY": self.key},
            start_new_session=True,
        )
        self.stop = weakref.finalize(self, _stop, self._process, self._log.close)
        try:
            self._wait_for(port)
        except BaseException:
            self.stop()
            raise

    def _wait_for(self, port: int) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    return
            if time.monotonic() > deadline:
                raise GymcError(f"It was not ready after {START_SECONDS} seconds.")
            time.sleep(0.1)
        raise GymcError(f"It stopped: {self.last_error()}")

    def last_error(self) -> str:
        """From its log: the first error, since those after it are its consequences."""
        self._log.seek(0)
        lines = [line.strip() for line in self._log if line.strip()]
        return next((line for line in lines if "Error: " in line), lines[-1] if lines else "it logged nothing")[-300:]


def _stop(process: subprocess.Popen[bytes], close_log: Callable[[], None]) -> None:
    process.communicate()  # Closes the supervisor's input, and waits for it.
    close_log()


def managed_sampler(
    model: LocalModel, config: TrainConfig, reserved: int, note: Callable[[str], None]
) -> VllmSampler | None:
    """A sampler with its own server, if vLLM is installed and answers are long. Closing it stops the server.

    `reserved` is the GPU memory that training needs beyond the weights. If the server fails to start, there is none.
    """
    program = shutil.which("vllm", path=sysconfig.get_path("scripts")) or shutil.which("vllm")
    if not program or config.max_new_tokens < LONG_ANSWER or sys.platform != "linux":
        return None
    from gymc.policies.vllm import VllmSampler  # Its HTTP client is slow to import.

    server, context = None, model.chat.context
    try:
        command = [program, "serve", model.network.name_or_path, *serving_flags(model, config, reserved)]
        note("Starting vLLM for sampling, which takes a few minutes. --no-start-vllm does without it.")
        server = VllmServer(command)
        sampler = VllmSampler(server.url, model, server)
        sampler.require_agreement()
    except BaseException as error:
        if server:
            server.stop()
        if not isinstance(error, GymcError):
            raise
        model.chat.context = context
        note(f"Sampling without vLLM. {error}")
        return None
    return sampler


def serving_flags(model: LocalModel, config: TrainConfig, reserved: int) -> list[str]:
    network = model.network
    rank = next((rank for rank in LORA_RANKS if rank >= config.lora_rank), config.lora_rank)
    context = min(filter(None, (config.context_tokens, model.chat.context))) if config.context_tokens else "auto"
    flags = ["--enable-lora", "--max-lora-rank", str(rank), "--dtype", str(network.dtype).removeprefix("torch.")]
    flags += ["--logprobs-mode", "processed_logprobs", "--generation-config", "vllm", "--max-model-len", str(context)]
    flags += ["--revision", model.revision] if model.revision else []
    if network.device.type != "cuda":
        return [*flags, "--enforce-eager"]
    torch.cuda.empty_cache()
    share = gpu_share(*torch.cuda.mem_get_info(), reserved, network.get_memory_footprint())
    return [*flags, "--gpu-memory-utilization", f"{share:.2f}"]


def gpu_share(free: int, total: int, reserved: int, weights: int) -> float:
    """The part of the GPU that the trainer, whose weights are loaded, can spare."""
    spare = free - TRAINER_MARGIN * reserved
    if spare < SERVER_MARGIN * weights:
        raise GymcError("The GPU has no room for a second copy of the model.")
    return min(0.9, spare / total)
