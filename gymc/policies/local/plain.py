"""The model's own forward pass and cache, for models that the prefix tree cannot serve, such as recurrent ones."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from gymc.policies.local.hardware import without_cudnn_attention
from gymc.policies.local.projections import quick_forwards, replaced
from gymc.policies.local.sampling import Completion, Draws, Request, Sampling, in_order

MOST_ROWS = 64
"""Decoded together. A recurrent state takes as much memory as the keys and values of a thousand tokens or more."""
MOST_UNCACHED_ROWS = 8
KEPT_TOKENS = 4096
"""A loss over more than this keeps no activations. Batches are sized as if a shared prompt stood once."""


@dataclass(frozen=True)
class Abilities:
    """What a model's forward pass can do and still give the same logits."""

    cache: bool
    padding: bool


class Forward:
    """A model's forward pass, with the adapter's weights as they were at construction."""

    def __init__(self, network: Any, *, merge: bool = False) -> None:
        self._network, self._linears = network, quick_forwards(network, merge=merge)
        self.device = network.device
        base = network.get_base_model() if hasattr(network, "get_base_model") else network
        self.takes_positions = "position_ids" in inspect.signature(base.forward).parameters

    def __call__(self, **inputs: Any) -> Any:
        with replaced(self._linears), without_cudnn_attention():
            return self._network(**inputs)


class Rows:
    """Sequences that are decoded together, padded on the left. `logits` is for the next token of each."""

    def __init__(self, forward: Forward, contexts: Sequence[Sequence[int]], *, cache: bool) -> None:
        self._forward, self._caches = forward, cache
        self._cache: Any = None
        longest = max(map(len, contexts))
        padded = [[*[0] * (longest - len(context)), *context] for context in contexts]
        self._token_RL = torch.tensor(padded, device=forward.device)
        self._padding_R1 = self._token_RL.new_tensor([[longest - len(context)] for context in contexts])
        self._padded = any(len(context) < longest for context in contexts)
        self._run(longest)

    def _run(self, new: int) -> None:
        position_RL = torch.arange(self._token_RL.shape[1], device=self._token_RL.device) - self._padding_R1
        inputs: dict[str, Any] = {"input_ids": self._token_RL[:, -new:], "attention_mask": (position_RL >= 0).long()}
        if self._padded and self._forward.takes_positions:
            inputs["position_ids"] = position_RL[:, -new:].clamp(min=0)
        if self._cache is not None:
            inputs["cache"] = self._cache
            if all(self._cache.is_linear):  # A model with no attention has no use for the mask of earlier tokens.
                del inputs["attention_mask"]
        output = self._forward(**inputs, use_cache=self._caches, logits_to_keep=1)
        self.logits: Tensor = output.logits[:, -1]
        self._cache = output.cache if self._caches else None

    def select(self, rows: list[int]) -> None:
        """Keep these rows. One may be named several times."""
        if rows != list(range(len(self.logits))):
            index = self._token_RL.new_tensor(rows)
            self._token_RL, self._padding_R1 = self._token_RL[index], self._padding_R1[index]
            self.logits = self.logits[index]
            if self._caches:
                self._cache.reorder_cache(index)

    def feed(self, token_R: Tensor) -> None:
        self._token_RL = torch.cat([self._token_RL, token_R[:, None]], dim=1)
        self._run(1 if self._caches else self._token_RL.shape[1])


class PlainBatch:
    """Sampling computes a group's prompt once. The loss computes each distinct sequence whole."""

    def __init__(
        self,
        network: Any,
        abilities: Abilities,
        *,
        merge: bool = False,
        checkpointing: bool = False,
        cache_tokens: int | None = None,
    ) -> None:
        self._network, self._abilities, self._merge = network, abilities, merge
        self._checkpointing, self._budget = checkpointing, cache_tokens

    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        return in_order(self.stream(requests, sampling))

    @torch.no_grad()
    def stream(self, requests: Sequence[Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
        draws, forward = Draws(requests, sampling), Forward(self._network, merge=self._merge)
        for live in self._rounds(requests):
            for index in self._decode(forward, draws, live):
                yield index, draws.completions[index]

    def _rounds(self, requests: Sequence[Request]) -> list[list[int]]:
        """Longest first, so that a round needs little padding."""
        rounds: list[list[int]] = []
        contexts = [tuple(request.context) for request in requests]
        most, width = MOST_ROWS if self._abilities.cache else MOST_UNCACHED_ROWS, 0
        for index in sorted(range(len(requests)), key=lambda i: (-len(contexts[i]), contexts[i])):
            count = len(rounds[-1]) + 1 if rounds else most + 1
            fits = count <= most and not (self._budget and count * (width + requests[index].limit) > self._budget)
            if fits and (self._abilities.padding or len(contexts[index]) == width):
                rounds[-1].append(index)
            else:
                rounds.append([index])
                width = len(contexts[index])
        return rounds

    def _decode(self, forward: Forward, draws: Draws, live: list[int]) -> Iterator[int]:
        """Yields each answer as it ends."""
        contexts: dict[tuple[int, ...], int] = {}
        own = [contexts.setdefault(tuple(draws.completions[index].context), len(contexts)) for index in live]
        rows = Rows(forward, list(contexts), cache=self._abilities.cache)
        rows.select(own)
        while live:
            picks: list[tuple[Tensor, Tensor]] = []
            for uniform_N in draws.uniforms(live, forward.device):
                if picks:
                    rows.feed(picks[-1][0])
                picks.append(draws.pick(rows.logits, None, uniform_N))
            going = draws.take(live, picks)
            if kept := [row for row, index in enumerate(live) if draws.room(index)]:
                rows.select(kept)
                rows.feed(picks[-1][0][kept])
            yield from (index for index in live if not draws.room(index))
            live = going

    def logprobs(self, completions: Sequence[Completion], temperature: float) -> Tensor:
        forward = Forward(self._network)
        alike: dict[tuple[int, ...], list[int]] = {}
        for index, completion in enumerate(completions):
            alike.setdefault(tuple(completion.fed), []).append(index)

        def of(fed: tuple[int, ...], answers: list[list[int]]) -> list[Tensor]:
            ids, keep = torch.tensor([fed], device=forward.device), max(map(len, answers))
            output = forward(input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False, logits_to_keep=keep)
            logprobs_TV = torch.log_softmax(output.logits[0, -keep:].float() / temperature, -1)
            return [logprobs_TV[range(keep - len(tokens), keep), tokens] for tokens in answers]

        run: Callable[..., list[Tensor]] = of
        if torch.is_grad_enabled() and (self._checkpointing or sum(map(len, alike)) > KEPT_TOKENS):
            run = lambda *given: checkpoint(of, *given, use_reentrant=False)  # noqa: E731
        found: dict[int, Tensor] = {}
        for fed, indices in alike.items():
            found.update(zip(indices, run(fed, [completions[index].tokens for index in indices]), strict=True))
        return torch.cat([found[index] for index in range(len(completions))])
