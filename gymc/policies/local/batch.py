"""The interface through which training samples from a model and scores the samples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from torch import Tensor

from gymc.policies.local.sampling import Completion, Request, Sampling


class Sampler(Protocol):
    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        """A completion for each request. A later call may reuse what an earlier one computed."""
        ...


class Batch(Sampler, Protocol):
    """Work on one set of weights: any number of `sample` calls, and one backward pass."""

    def stream(self, requests: Sequence[Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
        """Each completion as it ends, with its request's index."""
        ...

    def logprobs(self, completions: Sequence[Completion], temperature: float) -> Tensor:
        """The log-probability of every token of the completions, flat and in order, with gradients."""
        ...
