"""Attention over packed tokens that share prefixes, plugged into transformers' attention interface.

The model sees one row of tokens with their true positions. Each class here says which keys those tokens may see.
Tensor names carry their shapes: H query heads, K key heads, N packed tokens, D head size, G groups, S samples, L keys.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

IMPLEMENTATION = "gymc_shared"

Attend = Callable[[int, Tensor, Tensor, Tensor, float], Tensor]
"""(layer, query_1HND, key_1KND, value_1KND, scale) → output_1HND"""
KeysAndValues = list[tuple[Tensor, Tensor]]
"""One prompt's keys and values, for each layer."""


def _dispatch(
    module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: None, *, scaling: float, attend: Attend, **_: Any
) -> tuple[Tensor, None]:
    # Under autocast the rotary embedding may leave queries and keys wider than values.
    output = attend(module.layer_idx, query.to(value.dtype), key.to(value.dtype), value, scaling)
    return output.transpose(1, 2), None


AttentionInterface.register(IMPLEMENTATION, _dispatch)


def _attend(query: Tensor, key: Tensor, value: Tensor, visible: Tensor, scale: float) -> Tensor:
    """Query heads that share a key head are folded into the query axis, so keys are never repeated."""
    batch, heads, length, size = query.shape
    repeats = heads // key.shape[1]
    folded = query.reshape(batch, key.shape[1], repeats * length, size)
    output = scaled_dot_product_attention(folded, key, value, attn_mask=visible.tile(repeats, 1), scale=scale)
    return output.reshape(batch, heads, length, -1)


class PromptAttention:
    """Each prompt's new tokens see that prompt's path through the trie. Keeps every prompt's keys and values."""

    def __init__(self, paths: Sequence[list[int]], device: torch.device) -> None:
        self.cache: list[KeysAndValues] = [[] for _ in paths]
        self._paths = [torch.tensor(path, device=device) for path in paths]
        self._sizes: list[int] = []
        for path in paths:
            self._sizes.append(max(0, path[-1] + 1 - sum(self._sizes)))
        self._visible = [
            torch.ones(size, len(path), dtype=torch.bool, device=device).tril(len(path) - size)
            for size, path in zip(self._sizes, paths, strict=True)
        ]

    def __call__(self, layer: int, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        outputs = []
        queries = query.split(self._sizes, dim=2)
        for cache, path, own_query, visible in zip(self.cache, self._paths, queries, self._visible, strict=True):
            cache.append((key.index_select(2, path), value.index_select(2, path)))
            if len(visible):
                outputs.append(_attend(own_query, *cache[layer], visible, scale))
        return torch.cat(outputs, dim=2)


class AnswerAttention:
    """Each group's answer tokens see their prompt, and the tokens before them in their own answer."""

    def __init__(self, prompts: Sequence[KeysAndValues], paths: Sequence[Sequence[list[int]]]) -> None:
        self._groups: list[tuple[KeysAndValues, Tensor]] = []
        first = 0
        for prompt, group in zip(prompts, paths, strict=True):
            size = len({node for path in group for node in path})
            if not size:
                continue
            prompt_key = prompt[0][0]
            visible = torch.ones(size, prompt_key.shape[2] + size, dtype=torch.bool)
            among_answers = visible[:, prompt_key.shape[2] :].fill_(False)
            for path in group:
                nodes = torch.tensor(path, dtype=torch.long) - first
                among_answers[nodes[:, None], nodes] = nodes[:, None] >= nodes
            self._groups.append((prompt, visible.to(prompt_key.device)))
            first += size

    def __call__(self, layer: int, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        sizes = [len(visible) for _, visible in self._groups]
        pieces = zip(self._groups, *(tensor.split(sizes, dim=2) for tensor in (query, key, value)), strict=True)
        outputs = []
        for (prompt, visible), own_query, own_key, own_value in pieces:
            keys = torch.cat([prompt[layer][0], own_key], dim=2)
            values = torch.cat([prompt[layer][1], own_value], dim=2)
            outputs.append(_attend(own_query, keys, values, visible, scale))
        return torch.cat(outputs, dim=2)


class DecodeAttention:
    """One cache row for each group: its prompt once, then `samples` slots for each answer position."""

    def __init__(self, prompts: Sequence[KeysAndValues], samples: int, max_new_tokens: int) -> None:
        lengths = [prompt[0][0].shape[2] for prompt in prompts]
        self._samples = samples
        self._used = max(lengths)
        capacity = self._used + samples * max_new_tokens
        self._cache = [
            tuple(_stack([prompt[layer][part] for prompt in prompts], capacity) for part in (0, 1))
            for layer in range(len(prompts[0]))
        ]
        self._device = prompts[0][0][0].device
        in_prompt_GL = torch.arange(capacity) < torch.tensor(lengths)[:, None]
        self._visible_GSL = in_prompt_GL[:, None].repeat(1, samples, 1).to(self._device)
        self._group_N = self._sample_N = torch.empty(0)

    def advance(self, leaders: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
        """Open the next position, and return the (group, sample) pairs whose tokens must be fed, in order.

        `leaders` maps each unfinished (group, sample) to the sample that stands for all with the same text so far.
        """
        group, sample, leader = torch.tensor([(*pair, lead) for pair, lead in leaders.items()], device=self._device).T
        self._visible_GSL[group, sample, self._used + leader] = True
        self._used += self._samples
        self._group_N, self._sample_N = group[sample == leader], sample[sample == leader]
        return [pair for pair, lead in leaders.items() if pair[1] == lead]

    def __call__(self, layer: int, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        group, sample, used = self._group_N, self._sample_N, self._used
        keys_GKLD, values_GKLD = self._cache[layer]
        slot = sample + (used - self._samples)
        keys_GKLD[group, :, slot] = key[0].transpose(0, 1)
        values_GKLD[group, :, slot] = value[0].transpose(0, 1)
        query_GHSD = query.new_zeros(len(keys_GKLD), query.shape[1], self._samples, query.shape[3])
        query_GHSD[group, :, sample] = query[0].transpose(0, 1)
        visible = self._visible_GSL[:, None, :, :used]
        output_GHSD = _attend(query_GHSD, keys_GKLD[:, :, :used], values_GKLD[:, :, :used], visible, scale)
        return output_GHSD[group, :, sample].transpose(0, 1)[None]


def _stack(rows_1KLD: Sequence[Tensor], capacity: int) -> Tensor:
    stacked = rows_1KLD[0].new_zeros(len(rows_1KLD), rows_1KLD[0].shape[1], capacity, rows_1KLD[0].shape[3])
    for index, row in enumerate(rows_1KLD):
        stacked[index, :, : row.shape[2]] = row[0].detach()
    return stacked
