"""The prefix tree: each distinct token is computed once, and a prompt serves both sampling and the loss."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.attention import DecodeAttention
from gymc.policies.local.decoder import Decoder, StockDecoder
from gymc.policies.local.llama_decoder import LlamaDecoder, is_llama_like
from gymc.policies.local.logits import Head
from gymc.policies.local.sampling import Completion, Draws, Request, Sampling, in_order
from gymc.policies.local.tree_cache import Computed, TreeCache, joined, selected
from gymc.policies.local.trie import batches, common_prefix

PREFILL_TOKENS = {"cpu": 1024, "mps": 4096, "cuda": 4096}
"""Of one forward pass without gradients. A CPU is faster while the activations fit its cache."""
SEGMENT = 256
"""Positions that the decoding cache has room for. It is then laid out again, for the answers that are still going."""
REFILL_SHARE = 0.25
"""Waiting requests are let in once this share of the running ones has ended."""


def decoder_for(network: Any, *, merge: bool = False, checkpointing: bool = False) -> Decoder:
    kind = LlamaDecoder if is_llama_like(network.config) else StockDecoder
    return kind(network, merge=merge, checkpointing=checkpointing)


class SharedBatch:
    """Runs `prompts` on construction. Construct it with gradients enabled if `logprobs` is to train.

    With `cache_tokens`, sampling holds the keys and values of about that many tokens, and other requests wait.
    """

    def __init__(
        self,
        network: Any,
        prompts: Sequence[Sequence[int]],
        *,
        merge: bool = False,
        checkpointing: bool = False,
        cache_tokens: int | None = None,
    ) -> None:
        self._head, self._device, self._budget = Head(network), network.device, cache_tokens
        self._decoder = decoder_for(network, checkpointing=checkpointing)
        with torch.no_grad():
            self._sampler = decoder_for(network, merge=True) if merge else self._decoder
        self._prompts = TreeCache(self._device)
        self._prompts.feed(self._decoder, prompts)
        # Sampled tokens have no gradients, so they grow a cache of their own, which carries from turn to turn.
        self._played = self._prompts.fork()
        self._unsaved: list[Computed] = []

    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        return in_order(self.stream(requests, sampling))

    @torch.no_grad()
    def stream(self, requests: Sequence[Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
        def turn(index: int) -> tuple[bool, tuple[int, ...]]:
            """Requests that the cache has most of go first, before others evict them. Alike ones go together."""
            context = requests[index].context
            return 2 * len(self._played.trie.find(context)) < len(context), tuple(context)

        draws, waiting = Draws(requests, sampling), deque(sorted(range(len(requests)), key=turn))
        live: list[int] = []
        while live or waiting:
            self._played.add(self._unsaved)
            self._unsaved = []
            live = self._admit(draws, live, waiting)
            for index in self._decode(draws, live, int(len(live) * (1 - REFILL_SHARE)) if waiting else 0):
                yield index, draws.completions[index]
            live = [index for index in live if draws.room(index)]

    def _admit(self, draws: Draws, live: list[int], waiting: deque[int]) -> list[int]:
        """Add waiting requests while the budget holds them at their longest, and evict what none of them reads."""
        running, held, growth = list(live), 0, 0
        previous: Sequence[int] = ()
        for number, index in enumerate([*live, *waiting]):
            context, answer = draws.completions[index].context, len(draws.completions[index].tokens)
            # Different contexts seldom share a row of the decoding cache, so it holds their common prefix again.
            new = 0 if context == previous else max(len(context) - common_prefix(previous, context), len(context) // 2)
            held, previous = held + new + answer + draws.room(index), context
            if number >= len(live):
                if running and self._budget and held > self._budget:
                    break
                running.append(waiting.popleft())
                growth += min(new, len(context) - len(self._played.trie.find(context)))
            growth += min(draws.room(index), SEGMENT)
        if self._budget and len(self._played.trie) + growth > self._budget:
            self._played = self._played.pruned(map(draws.sequence, running))
        return running

    def _decode(self, draws: Draws, running: list[int], fewest: int) -> Iterator[int]:
        """Decode one segment, or until only `fewest` answers go on. Yields those that end."""
        cache, sequences = self._played, [draws.sequence(index) for index in running]
        paths: list[list[int]] = [[] for _ in running]
        for numbers in batches(sequences, budget=PREFILL_TOKENS[self._device.type]):
            for number, path in zip(numbers, cache.feed(self._sampler, [sequences[n] for n in numbers]), strict=True):
                paths[number] = path
        left = min(SEGMENT, max(map(draws.room, running)))
        attention = DecodeAttention(paths, cache.memories, cache.positions(), left)
        place = {index: number for number, index in enumerate(running)}
        # The last computed node of each answer that goes on.
        tips = {index: path[-1] for index, path in zip(running, paths, strict=True)}
        nodes, rows = _distinct(list(tips.values()))
        states = cache.states[nodes]
        while left and len(tips) > fewest:
            uniforms = draws.uniforms(list(tips), self._device, left)
            left -= len(uniforms)
            row_N = None if len(states) == len(tips) else torch.tensor(rows, device=self._device)
            first = draws.pick(self._logits(states), row_N, uniforms[0])
            if len(uniforms) == 1:
                draws.take(list(tips), [first])
            else:
                attention.select([place[index] for index in tips], list(range(len(tips))))
                self._burst(draws, attention, tips, first, uniforms[1:])
            ended = [index for index in tips if not draws.room(index)]
            known = len(cache.trie)
            tips = {
                i: cache.trie.child(tip, draws.completions[i].tokens[-1]) for i, tip in tips.items() if draws.room(i)
            }
            if tips:
                # Answers that are the same so far are at one node, and are computed once.
                nodes, rows = _distinct(list(tips.values()))
                attention.select([place[index] for index in tips], rows)
                states = self._feed(attention, nodes, known)
            yield from ended

    def _feed(self, attention: DecodeAttention, nodes: list[int], known: int) -> Tensor:
        """The states of these nodes, one position on. Those from `known` on are new to the cache."""
        trie = self._played.trie
        token_N, position_N = torch.tensor([[trie.tokens[n], trie.positions[n]] for n in nodes], device=self._device).T
        attention.advance()
        computed = self._sampler(token_N, position_N, attention)
        self._unsaved.append(selected(computed, [row for row, node in enumerate(nodes) if node >= known]))
        return computed[0]

    def _burst(
        self,
        draws: Draws,
        attention: DecodeAttention,
        tips: dict[int, int],
        first: tuple[Tensor, Tensor],
        uniforms: Tensor,
    ) -> None:
        """Feed each pick back on the device, where equal answers stay apart. Then read them all, and move `tips`."""
        trie, picks, computed = self._played.trie, [first], []
        position_N = torch.tensor([trie.positions[tip] for tip in tips.values()], device=self._device)
        for ahead, uniform_N in enumerate(uniforms, 1):
            attention.advance()
            computed.append(self._sampler(picks[-1][0], position_N + ahead, attention))
            picks.append(draws.pick(self._logits(computed[-1][0]), None, uniform_N))
        starts, new = {index: len(draws.completions[index].tokens) for index in tips}, []
        draws.take(list(tips), picks)
        for row, (index, start) in enumerate(starts.items()):
            for ahead, token in enumerate(draws.completions[index].tokens[start:-1]):
                known, tips[index] = len(trie), trie.child(tips[index], token)
                if len(trie) > known:
                    new.append(ahead * len(tips) + row)
        self._unsaved.append(selected(joined(computed), new))

    def _logits(self, states: Tensor) -> Tensor:
        return self._head.logits(self._sampler.finish(states))

    def logprobs(self, completions: Sequence[Completion], temperature: float) -> Tensor:
        self._played, self._unsaved = self._prompts.fork(), []
        cache = self._prompts.fork()
        paths = cache.feed(self._decoder, [completion.fed for completion in completions])
        predictions: dict[tuple[int, int], int] = {}
        order = [
            predictions.setdefault(pair, len(predictions))
            for completion, path in zip(completions, paths, strict=True)
            for pair in zip(path[len(completion.context) - 1 :], completion.tokens, strict=True)
        ]
        node_N, token_N = torch.tensor(list(predictions), device=self._device).T
        hidden_ND = self._decoder.finish(cache.states.index_select(0, node_N))
        return self._head.logprobs(hidden_ND, token_N, temperature).index_select(0, node_N.new(order))


def _distinct(nodes: list[int]) -> tuple[list[int], list[int]]:
    """The nodes once each, in the order in which they first stand, and where each of the given ones is among them."""
    rows: dict[int, int] = {}
    places = [rows.setdefault(node, len(rows)) for node in nodes]
    return list(rows), places
