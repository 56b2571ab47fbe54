"""Attention over the nodes of a prefix tree: one class for many new tokens at once, and one for decoding.

Tensor names carry their shapes: N packed tokens, H query heads, K key heads, D head size, L keys, R cache rows and
S sequences that share a row. A token's `memory` is its keys and then its values, as [2K, D].
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from gymc.policies.local.hardware import without_cudnn_attention

Window = Callable[[Tensor, Tensor], Tensor]
"""(query positions, key positions) → whether the query may see the key."""


@dataclass(frozen=True)
class AttentionOptions:
    """How a layer differs from plain causal attention."""

    scale: float | None = None
    window: Window | None = None
    softcap: float | None = None
    sinks_H: Tensor | None = None
    """A logit for each head that takes a share of the softmax and has no value."""


Attend = Callable[[int, Tensor, Tensor, AttentionOptions], Tensor]
"""(layer, query_NHD, memory_N2KD, options) → output_NHD"""

SHORTEST_RUN, LONGEST_RUN = 64, 512
"""Queries in one call. Short runs spend less on keys that the mask hides, and long ones less on calls and copies."""
# Costs in units of one query meeting one key. They decide only how the work is cut up, never its result.
CALL_COST = {"cpu": 2000, "mps": 10**5, "cuda": 10**6}
COPY_COST = 24
READ_COST = 10


def _additive(visible: Tensor, like: Tensor) -> Tensor:
    """Made once for all layers. A boolean mask would be converted, and kept for the backward pass, in each."""
    return like.new_zeros(visible.shape).masked_fill_(~visible.to(like.device), -torch.inf)


def _attend(query: Tensor, memory: Tensor, mask: Tensor, options: AttentionOptions) -> Tensor:
    """The query axis holds, for each token, all the query heads that share a key head."""
    keys, values = memory.chunk(2, dim=1)
    if options.softcap is None and options.sinks_H is None:
        with without_cudnn_attention():
            return scaled_dot_product_attention(query, keys, values, attn_mask=mask, scale=options.scale)
    scores = (query @ keys.mT).float() * (options.scale or query.shape[-1] ** -0.5)
    if options.softcap is not None:
        scores = torch.tanh(scores / options.softcap) * options.softcap
    scores = scores + mask
    if options.sinks_H is not None:
        sinks = options.sinks_H.float().view(keys.shape[1], -1)
        sinks = sinks.repeat(1, query.shape[2] // sinks.shape[1])[None, :, :, None]
        scores = torch.cat([scores, sinks.expand(len(query), -1, -1, -1)], dim=-1)
    return scores.softmax(dim=-1)[..., : keys.shape[2]].to(values.dtype) @ values


@dataclass
class _Block:
    """Paths whose last nodes, `first` up to `end`, are queries in one call."""

    first: int
    end: int
    paths: list[list[int]]
    keys: set[int]

    @property
    def cost(self) -> int:
        return (self.end - self.first + COPY_COST) * len(self.keys)

    def visible(self) -> Tensor:
        key_L, first, rows = torch.tensor(sorted(self.keys)), self.first, []
        for path in self.paths:
            rows.append(torch.isin(key_L, torch.tensor(path)) & (key_L <= torch.arange(first, path[-1] + 1)[:, None]))
            first = path[-1] + 1
        return torch.cat(rows)


def _runs(paths: Sequence[list[int]], known: int) -> Iterator[_Block]:
    for path in paths:
        while known <= path[-1]:
            end = min(known + SHORTEST_RUN, path[-1] + 1)
            seen = path[: len(path) - (path[-1] + 1 - end)]
            yield _Block(known, end, [seen], set(seen))
            known = end


class TreeAttention:
    """The nodes from `known` on see their own paths. `earlier` holds each layer's memory of the nodes before."""

    def __init__(self, paths: Sequence[list[int]], known: int, earlier: Sequence[Tensor], positions: Tensor) -> None:
        self._earlier, self._positions, device = earlier, positions, positions.device
        self._blocks: list[_Block] = []
        for run in _runs(paths, known):
            if self._blocks:
                last = self._blocks[-1]
                joined = _Block(last.first, run.end, last.paths + run.paths, last.keys | run.keys)
                cheaper = joined.cost <= last.cost + run.cost + CALL_COST[device.type]
                if cheaper and joined.end - joined.first <= LONGEST_RUN:
                    self._blocks[-1] = joined
                    continue
            self._blocks.append(run)
        self._index = torch.tensor([key for block in self._blocks for key in sorted(block.keys)], device=device)
        self._sizes = [len(block.keys) for block in self._blocks]
        self._visible = [block.visible().to(device) for block in self._blocks]
        self._masks: dict[tuple[Window | None, int], list[Tensor]] = {}

    def _make_masks(self, window: Window | None, repeats: int, like: Tensor) -> Iterator[Tensor]:
        for block, visible, keys in zip(self._blocks, self._visible, self._index.split(self._sizes), strict=True):
            near = window(self._positions[block.first : block.end, None], self._positions[keys]) if window else True
            yield _additive((visible & near).repeat_interleave(repeats, 0), like)

    def __call__(self, layer: int, query_NHD: Tensor, memory: Tensor, options: AttentionOptions) -> Tensor:
        heads = memory.shape[1] // 2
        repeats = query_NHD.shape[1] // heads
        if (options.window, repeats) not in self._masks:
            self._masks[options.window, repeats] = list(self._make_masks(options.window, repeats, memory))
        masks = self._masks[options.window, repeats]
        if self._earlier:
            memory = torch.cat([self._earlier[layer], memory])
        # One gather for all blocks, because the backward pass of each gather fills a tensor of the whole size.
        memories = memory.index_select(0, self._index).split(self._sizes)
        # Query heads that share a key head are folded into the query axis, so keys are never repeated.
        folded = query_NHD.unflatten(1, (heads, repeats)).transpose(0, 1).flatten(1, 2)[None]
        queries = folded.split([len(mask) for mask in masks], dim=2)
        outputs = [
            _attend(query, seen.transpose(0, 1)[None], mask, options)
            for query, seen, mask in zip(queries, memories, masks, strict=True)
        ]
        return torch.cat(outputs, dim=2)[0].reshape(heads, -1, repeats, memory.shape[2]).transpose(0, 1).flatten(1, 2)


def _share_rows(paths: Sequence[list[int]], limit: int) -> list[list[int]]:
    """Group sequences into cache rows. A shared row holds a prompt once, but each sequence reads every answer in it."""
    order = sorted(range(len(paths)), key=paths.__getitem__)

    def cost(rows: list[list[int]]) -> float:
        longest = max(len(set().union(*(paths[index] for index in row))) for row in rows)
        return len(rows) * (longest + len(rows[0]) * limit / 2) * (READ_COST + len(rows[0]))

    return min(([order[n : n + size] for n in range(0, len(order), size)] for size in (1, 2, 3, 4, 8, 16)), key=cost)


class DecodeAttention:
    """A key-value cache with room for `limit` more positions after each path.

    A row holds the contexts of its S sequences, with what they share once, and then S slots for each position.
    """

    def __init__(self, paths: Sequence[list[int]], memories: Sequence[Tensor], positions: Tensor, limit: int) -> None:
        rows = _share_rows(paths, limit)
        width, device = len(rows[0]), positions.device
        self._places = {index: (row, place) for row, shared in enumerate(rows) for place, index in enumerate(shared)}
        nodes = [torch.tensor(sorted(set().union(*(paths[index] for index in row)))) for row in rows]
        node_RL = torch.nn.utils.rnn.pad_sequence(nodes, batch_first=True, padding_value=-1)
        self._width, self._used = width, node_RL.shape[1]
        visible_RSL = torch.zeros(len(rows), width, self._used + width * limit, dtype=torch.bool)
        visible_RSL[:, :, self._used :] = torch.eye(width, dtype=torch.bool).repeat(1, limit)
        length_RS = torch.zeros(len(rows), width, dtype=torch.long)
        for index, (row, place) in self._places.items():
            visible_RSL[row, place, : self._used] = torch.isin(node_RL[row], torch.tensor(paths[index]))
            length_RS[row, place] = len(paths[index])
        node_RL, ahead = node_RL.to(device), (length_RS[:, None] + torch.arange(limit)[:, None]).flatten(1)
        self._position_RL = torch.cat([positions[node_RL], ahead.to(device)], dim=1)
        self._mask_RSL = _additive(visible_RSL, memories[0])
        self._masks: dict[tuple[Window | None, int], Tensor] = {}
        self._cache = []
        for memory in memories:
            cache = memory.new_zeros(len(rows), memory.shape[1], visible_RSL.shape[2], memory.shape[2])
            cache[:, :, : self._used] = memory[node_RL].transpose(1, 2)
            self._cache.append(cache)

    def select(self, live: list[int], fed: list[int]) -> None:
        """From now on, each `live` path goes on with the packed token that `fed` numbers. Rows of no use are freed."""
        rows = sorted({self._places[index][0] for index in live})
        if len(rows) <= 0.75 * len(self._mask_RSL):
            renumbered = {row: n for n, row in enumerate(rows)}
            self._places = {index: (renumbered[self._places[index][0]], self._places[index][1]) for index in live}
            self._mask_RSL, self._position_RL = self._mask_RSL[rows], self._position_RL[rows]
            for layer, cache in enumerate(self._cache):
                self._cache[layer] = cache[rows]
        leaders, device = dict(zip(fed, live, strict=True)), self._mask_RSL.device
        self._fed = None if fed == list(range(len(fed))) else torch.tensor(fed, device=device)
        self._writers = torch.tensor([self._places[index] for index in live], device=device).T
        self._readers = torch.tensor([self._places[leaders[n]] for n in range(len(leaders))], device=device).T

    def advance(self) -> None:
        """Open the next position. Nothing here waits for the device."""
        self._slots = self._writers[1] + self._used
        self._used += self._width
        self._masks = {}

    def _mask(self, window: Window | None, repeats: int) -> Tensor:
        if (window, repeats) not in self._masks:
            mask_RSL, position_RL = self._mask_RSL[:, :, : self._used], self._position_RL[:, : self._used]
            if window:
                near_RSL = window(position_RL[:, -self._width :, None], position_RL[:, None])
                mask_RSL = mask_RSL.masked_fill(~near_RSL, -torch.inf)
            self._masks[window, repeats] = mask_RSL[:, None].repeat_interleave(repeats, 2)
        return self._masks[window, repeats]

    def __call__(self, layer: int, query_NHD: Tensor, memory: Tensor, options: AttentionOptions) -> Tensor:
        cache, (row, place) = self._cache[layer], self._readers
        cache[self._writers[0], :, self._slots] = memory if self._fed is None else memory[self._fed]
        query = query_NHD.unflatten(1, (memory.shape[1] // 2, -1))
        _, heads, repeats, size = query.shape
        placed = query.new_zeros(len(cache), heads, self._width, repeats, size)
        placed[row, :, place] = query
        output = _attend(placed.flatten(2, 3), cache[:, :, : self._used], self._mask(options.window, repeats), options)
        return output.reshape(placed.shape)[row, :, place].flatten(1, 2)
