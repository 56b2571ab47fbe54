"""What sampling and the loss need from a batch of prompts, however it is computed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import torch
from torch import Tensor

from gymc.policies.local.sampling import Completion, Sampling

Answers = Mapping[int, Sequence[Sequence[int]]]
"""For the index of a prompt, the token ids of its answers."""


class Batch(Protocol):
    def sample(self, sampling: Sampling, seeds: list[int]) -> list[list[Completion]]:
        """A group of answers for each prompt, drawn with that prompt's seed."""
        ...

    def logprobs(self, answers: Answers, temperature: float) -> Tensor:
        """The log-probability of every answer token, flat and in order, with gradients."""
        ...


def precision(model: Any) -> torch.autocast:
    """Runs the float32 adapter at the precision of the base model."""
    return torch.autocast(model.device.type, dtype=torch.bfloat16, enabled=model.dtype == torch.bfloat16)
