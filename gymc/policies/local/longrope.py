"""LongRoPE, as in Phi-4-mini: a sequence beyond a certain length turns all its tokens at other frequencies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.batch import Batch
from gymc.policies.local.sampling import Completion, Request, Sampling, in_order
from gymc.seeds import seed_for


def longest_short_sequence(config: Any) -> int | None:
    """None for a model whose frequencies never change within its context."""
    rope = getattr(config, "rope_parameters", None) or {}
    return rope["original_max_position_embeddings"] if rope.get("rope_type") == "longrope" else None


@dataclass(frozen=True)
class LongRopeBatch:
    """transformers chooses the frequencies by a call's last position, so short and long sequences are kept apart."""

    short: Batch
    long: Batch
    boundary: int

    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        return in_order(self.stream(requests, sampling))

    def stream(self, requests: Sequence[Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
        """An answer that crosses the boundary is computed again from there, as `generate` does."""
        begun = {index: Completion(request.context) for index, request in enumerate(requests)}
        short = {
            index: Request(request.context, min(request.limit, room), request.seed)
            for index, request in enumerate(requests)
            if (room := self.boundary + 1 - len(request.context)) > 0
        }
        for index, completion in _stream(self.short, short, sampling):
            begun[index] = completion
            if completion.stopped or len(completion.tokens) == requests[index].limit:
                yield index, begun.pop(index)
        long = {
            index: Request(
                [*start.context, *start.tokens],
                requests[index].limit - len(start.tokens),
                seed_for(requests[index].seed, "long"),
            )
            for index, start in begun.items()
        }
        for index, rest in _stream(self.long, long, sampling):
            start = begun[index]
            yield (
                index,
                Completion(start.context, start.tokens + rest.tokens, start.logprobs + rest.logprobs, rest.stopped),
            )

    def logprobs(self, completions: Sequence[Completion], temperature: float) -> Tensor:
        """Each token is scored at the frequencies with which it was sampled."""
        short, long = [], []
        for index, whole in enumerate(completions):
            cut = max(0, self.boundary + 1 - len(whole.context))
            if whole.tokens[:cut]:
                short.append((index, Completion(whole.context, whole.tokens[:cut])))
            if whole.tokens[cut:]:
                long.append((index, Completion([*whole.context, *whole.tokens[:cut]], whole.tokens[cut:])))
        pieces: list[list[Tensor]] = [[] for _ in completions]
        for batch, parts in ((self.short, short), (self.long, long)):
            if parts:
                flat = batch.logprobs([part for _, part in parts], temperature)
                for (index, _), own in zip(parts, flat.split([len(part.tokens) for _, part in parts]), strict=True):
                    pieces[index].append(own)
        return torch.cat([piece for own in pieces for piece in own])


def _stream(batch: Batch, requests: dict[int, Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
    indices = list(requests)
    for number, completion in batch.stream(list(requests.values()), sampling):
        yield indices[number], completion
