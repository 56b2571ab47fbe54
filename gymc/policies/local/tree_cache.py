"""What a model has computed for each node of a prefix tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from gymc.policies.local.attention import TreeAttention
from gymc.policies.local.decoder import Decoder
from gymc.policies.local.trie import Trie

Computed = tuple[Tensor, list[Tensor]]
"""Of some tokens: their states, and each layer's keys and values."""


def joined(pieces: Sequence[Computed]) -> Computed:
    layers = zip(*(memories for _, memories in pieces), strict=True)
    return torch.cat([states for states, _ in pieces]), [torch.cat(layer) for layer in layers]


def selected(computed: Computed, rows: list[int]) -> Computed:
    states, memories = computed
    if rows == list(range(len(states))):
        return computed
    index = torch.tensor(rows, dtype=torch.long, device=states.device)
    return states[index], [memory[index] for memory in memories]


@dataclass
class TreeCache:
    device: torch.device
    trie: Trie = field(default_factory=Trie)
    states: Tensor = field(default_factory=lambda: torch.empty(0))
    memories: list[Tensor] = field(default_factory=list)

    def positions(self) -> Tensor:
        return torch.tensor(self.trie.positions, device=self.device)

    def feed(self, decoder: Decoder, sequences: Sequence[Sequence[int]]) -> list[list[int]]:
        """Compute the tokens that are new, and return each sequence's nodes."""
        known = len(self.trie)
        paths = [self.trie.add(sequence) for sequence in sequences]
        if len(self.trie) > known:
            tokens, positions = torch.tensor(self.trie.tokens[known:], device=self.device), self.positions()
            self.add([decoder(tokens, positions[known:], TreeAttention(paths, known, self.memories, positions))])
        return paths

    def add(self, pieces: Sequence[Computed]) -> None:
        """Store the nodes that were added to the tree last."""
        if pieces:
            self.states, self.memories = joined([(self.states, self.memories), *pieces] if self.memories else pieces)

    def fork(self) -> TreeCache:
        return TreeCache(self.device, self.trie.copy(), self.states, self.memories)

    def pruned(self, sequences: Iterable[Sequence[int]]) -> TreeCache:
        """Only the nodes that these sequences pass through."""
        trie = Trie()
        old: dict[int, int] = {}
        for sequence in sequences:
            path = self.trie.find(sequence)
            old.update(zip(trie.add(sequence[: len(path)]), path, strict=True))
        if not old:
            return TreeCache(self.device)
        return TreeCache(self.device, trie, *selected((self.states, self.memories), list(old.values())))
