"""Turn logits into tokens, one position at a time."""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from gymc.errors import GymcError
from gymc.policies.local.logits import weigh

BURST = {"cpu": 1, "mps": 8, "cuda": 16}
"""Positions that a device decodes before the host reads their tokens, and so learns which answers have ended."""


@dataclass(frozen=True)
class Sampling:
    temperature: float
    """0 takes the likeliest token."""
    stop_tokens: Collection[int]


@dataclass(frozen=True)
class Request:
    context: Sequence[int]
    limit: int
    """Most new tokens, at least 1."""
    seed: int = 0
    later_turn: bool = False
    """It may extend a request of the last call, whose cache is therefore worth keeping."""


@dataclass
class Completion:
    """The sampled ids, with the stop token if the model gave one, and the sampler's log-probability of each."""

    context: Sequence[int]
    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    stopped: bool = False

    @property
    def fed(self) -> list[int]:
        """What the model must read to predict every token. The last token predicts nothing."""
        return [*self.context, *self.tokens[:-1]]

    @property
    def said(self) -> list[int]:
        return self.tokens[:-1] if self.stopped else self.tokens


def in_order(numbered: Iterable[tuple[int, Completion]]) -> list[Completion]:
    return [completion for _, completion in sorted(numbered, key=lambda pair: pair[0])]


class Draws:
    """Unfinished completions. Each has its own random numbers, so that none depends on the rest of its batch."""

    def __init__(self, requests: Sequence[Request], sampling: Sampling) -> None:
        self.completions = [Completion(request.context) for request in requests]
        self._requests, self._sampling = requests, sampling
        self._randoms = [random.Random(request.seed) for request in requests]
        self._scratch = torch.empty(0)

    def sequence(self, index: int) -> list[int]:
        return [*self.completions[index].context, *self.completions[index].tokens]

    def room(self, index: int) -> int:
        """How many more tokens the completion may take."""
        completion = self.completions[index]
        return 0 if completion.stopped else self._requests[index].limit - len(completion.tokens)

    def uniforms(self, live: list[int], device: torch.device, most: float = math.inf) -> Tensor:
        """The random numbers of the next burst, as [positions, live]. It ends before any completion's limit."""
        length = int(min(BURST[device.type], most, *map(self.room, live)))
        return torch.tensor([[self._randoms[index].random() for index in live] for _ in range(length)], device=device)

    def pick(self, logits_RV: Tensor, row_N: Tensor | None, uniform_N: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens and their log-probabilities, with no top-k or top-p. Nothing here waits for the device.

        `row_N` has each completion's row of logits, unless they have one each.
        """
        rows, temperature = slice(None) if row_N is None else row_N, self._sampling.temperature
        if len(self._scratch) < len(logits_RV):
            self._scratch = logits_RV.new_empty(logits_RV.shape, dtype=torch.float32)
        weights_RV = self._scratch[: len(logits_RV)]
        top_R = weigh(logits_RV, temperature or 1.0, out=weights_RV)
        total_R = weights_RV.sum(dim=1)
        if temperature == 0:
            token_N = logits_RV.argmax(dim=1)[rows]
        else:
            # Where rows are shared, searching each for every number takes less than copying one for each completion.
            cumulative_RV, uniform = weights_RV.cumsum_(dim=1), uniform_N[:, None] if row_N is None else uniform_N
            found = torch.searchsorted(cumulative_RV, uniform * cumulative_RV[:, -1:], right=True)
            token_N = found[:, 0] if row_N is None else found.gather(0, row_N[None])[0]
            token_N = token_N.clamp(max=logits_RV.shape[1] - 1)
        logit_N = logits_RV[torch.arange(len(logits_RV), device=logits_RV.device)[rows], token_N].float()
        return token_N, (logit_N - top_R[rows]) / (temperature or 1.0) - total_R.log()[rows]

    def take(self, live: list[int], picks: Sequence[tuple[Tensor, Tensor]]) -> list[int]:
        """Add a burst's picks to the `live` completions, each up to its end, and return those that go on."""
        tokens, logprobs = (torch.stack(part, dim=1).tolist() for part in zip(*picks, strict=True))
        for row, index in enumerate(live):
            completion = self.completions[index]
            for token, logprob in zip(tokens[row], logprobs[row], strict=True):
                if math.isnan(logprob):
                    raise GymcError("The model's output is not finite. Train with a lower learning rate or in float32.")
                completion.tokens.append(token)
                completion.logprobs.append(logprob)
                if token in self._sampling.stop_tokens:
                    completion.stopped = True
                    break
        return [index for index in live if self.room(index)]
