"""A prefix tree of token sequences, and batches that count a shared prefix once."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from itertools import pairwise, starmap

ROOT = -1


class Trie:
    """Nodes are numbered as they are added, so numbers rise along a path and a sequence's new tokens are neighbours."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.positions: list[int] = []
        self._nodes: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def child(self, parent: int, token: int) -> int:
        node = self._nodes.setdefault((parent, token), len(self.tokens))
        if node == len(self.tokens):
            self.tokens.append(token)
            self.positions.append(0 if parent == ROOT else self.positions[parent] + 1)
        return node

    def add(self, sequence: Sequence[int]) -> list[int]:
        """The node of each token."""
        node = ROOT
        return [node := self.child(node, token) for token in sequence]

    def find(self, sequence: Sequence[int]) -> list[int]:
        """The nodes of the longest prefix that the tree has."""
        path, node = [], ROOT
        for token in sequence:
            if (node := self._nodes.get((node, token), ROOT)) == ROOT:
                break
            path.append(node)
        return path

    def copy(self) -> Trie:
        twin = Trie()
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin


def common_prefix(one: Sequence[int], other: Sequence[int]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def distinct_tokens(sequences: Sequence[Sequence[int]]) -> int:
    ordered = sorted(map(tuple, sequences))
    return sum(map(len, ordered)) - sum(starmap(common_prefix, pairwise(ordered)))


def flattened(sequences: Sequence[Sequence[int]]) -> list[int]:
    """Their distinct tokens in one row, which `batches` weighs as it would them all, and cannot part."""
    if len(sequences) == 1:
        return list(sequences[0])
    trie = Trie()
    for sequence in sequences:
        trie.add(sequence)
    return trie.tokens


def allowance(budget: int, longest: int) -> int:
    """The budget, or a quarter more than the longest sequence, so that the answers to a long prompt share a batch."""
    return max(budget, longest + longest // 4)


def batches(sequences: Sequence[Sequence[int]], *, budget: int, answer_tokens: int = 0) -> list[list[int]]:
    """Indices of the sequences, alike ones together, in batches of distinct tokens within the budget's `allowance`.

    Each sequence is charged `answer_tokens` more, for what will be added to it.
    """
    result: list[list[int]] = []
    room = 0
    # Backwards, so that the earlier turns of an episode come after its last, and cost nothing.
    for index in sorted(range(len(sequences)), key=lambda i: tuple(sequences[i]), reverse=True):
        whole = len(sequences[index]) + answer_tokens
        new = whole - common_prefix(sequences[result[-1][-1]], sequences[index]) if result else whole
        if result and new <= room:
            result[-1].append(index)
            room -= new
        else:
            result.append([index])
            room = allowance(budget, whole) - whole
    return result
