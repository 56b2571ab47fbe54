"""Choose the device and the precision."""

from __future__ import annotations

import ctypes
import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil
import torch

from gymc.errors import GymcError, InputError


@dataclass(frozen=True)
class Hardware:
    device: str
    dtype: str
    memory: int
    """Bytes that a model may use."""

    @property
    def torch_dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.dtype == "bfloat16" else torch.float32


def find_hardware(device: str = "auto", dtype: str = "auto") -> Hardware:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if device == "auto":
        device = next(name for name, found in present.items() if found)
    elif not present.get(device):
        raise InputError(f"--device {device}: torch finds no such device here. Use --device auto.")
    if dtype == "auto":
        dtype = "bfloat16" if _has_fast_bfloat16(device) else "float32"
    return Hardware(device, dtype, _memory(device))


@contextmanager
def memory_errors() -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # Only CUDA has an error of its own for this.
        if not isinstance(error, MemoryError) and not re.search("out of memory|can't allocate memory", str(error)):
            raise
        raise GymcError(
            "Out of memory. Choose a smaller --model or, in training, resume with a lower --batch-tokens "
            "or with --gradient-checkpointing."
        ) from None


@contextmanager
def without_cudnn_attention() -> Iterator[None]:
    """On Hopper, masked attention goes to cuDNN, which plans anew for each shape. Ours change with every token."""
    before = torch.backends.cuda.cudnn_sdp_enabled()
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        torch.backends.cuda.enable_cudnn_sdp(before)


def keep_freed_memory() -> None:
    """Have glibc keep what a step frees for the next step, which would otherwise fault every page in again."""
    if platform.libc_ver()[0] == "glibc":
        m_trim_threshold, m_mmap_threshold, mallopt = -1, -3, ctypes.CDLL(None).mallopt
        mallopt(m_trim_threshold, 2**31 - 1)
        mallopt(m_mmap_threshold, 2**25)


def _has_fast_bfloat16(device: str) -> bool:
    """Emulated bfloat16 is slower than float32, so only native instructions count."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    if device == "mps":
        return False
    if not hasattr(torch.cpu, "get_capabilities"):  # Before torch 2.11.
        return torch.cpu._is_avx512_bf16_supported()
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def _memory(device: str) -> int:
    if device == "cuda":
        return torch.cuda.mem_get_info()[0]
    if device == "mps":
        return torch.mps.recommended_max_memory()
    return psutil.virtual_memory().available
