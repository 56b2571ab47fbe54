"""Data parallelism over the processes (ranks) of a run. With one rank, every call here returns at once."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import torch
import torch.distributed as distributed

from gymc.errors import GymcError
from gymc.training.preflight import process_count, process_rank

Value = TypeVar("Value")
TIMEOUT = timedelta(hours=12)
"""One process waits for another through a model's download, or the longest episode of a step."""


@contextmanager
def _peer_errors() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise
    except RuntimeError:
        raise GymcError("Another process of this run has stopped. Its own message says why.") from None


class World:
    def __init__(self, rank: int = 0, size: int = 1) -> None:
        self.rank, self.size = rank, size

    @classmethod
    @contextmanager
    def joined(cls) -> Iterator[World]:
        """The ranks that torchrun or accelerate started, if either did."""
        if process_count() == 1:
            yield cls()
            return
        if torch.cuda.is_available():
            torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")) % torch.cuda.device_count())
        distributed.init_process_group("cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo", timeout=TIMEOUT)
        try:
            yield cls(process_rank(), process_count())
        finally:
            distributed.destroy_process_group()

    def shard(self, items: Sequence[Value]) -> Sequence[Value]:
        """This rank's part of the items. Neighbours stay together, as they may share a prefix."""
        return items[len(items) * self.rank // self.size : len(items) * (self.rank + 1) // self.size]

    def gather(self, value: Value) -> list[Value]:
        """Every process's value, in order of rank."""
        if self.size == 1:
            return [value]
        values: list[Any] = [None] * self.size
        with _peer_errors():
            distributed.all_gather_object(values, value)
        return values

    def add(self, sums: Counter[str]) -> Counter[str]:
        parts = self.gather(sums)
        return Counter({name: sum(part[name] for part in parts) for name in set().union(*parts)})

    def broadcast(self, value: Any = None) -> Any:
        """Rank 0's value."""
        box = [value]
        if self.size > 1:
            with _peer_errors():
                distributed.broadcast_object_list(box)
        return box[0]

    def add_gradients(self, parameters: Sequence[torch.nn.Parameter]) -> None:
        """Leave the sum over all processes in each. One that trained on nothing adds zeros."""
        if self.size == 1:
            return
        flat = torch.cat([(torch.zeros_like(p) if p.grad is None else p.grad).flatten() for p in parameters])
        with _peer_errors():
            distributed.all_reduce(flat)
        for parameter, gradient in zip(parameters, flat.split([p.numel() for p in parameters]), strict=True):
            parameter.grad = gradient.view_as(parameter)
