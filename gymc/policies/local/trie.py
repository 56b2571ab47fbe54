"""Pack token sequences so that a shared prefix stands once."""

from __future__ import annotations

from collections.abc import Sequence


class Trie:
    """Nodes are numbered as they are added, so the new tokens of one sequence are neighbours."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.positions: list[int] = []
        self._nodes: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, sequence: Sequence[int], *, root: int = 0, first_position: int = 0) -> list[int]:
        """The node of each token. Sequences with different roots share nothing."""
        path: list[int] = []
        node = -1 - root
        for position, token in enumerate(sequence, first_position):
            node = self._nodes.setdefault((node, token), len(self.tokens))
            if node == len(self.tokens):
                self.tokens.append(token)
                self.positions.append(position)
            path.append(node)
        return path


def batches(prompts: Sequence[Sequence[int]], *, answer_tokens: int, budget: int) -> list[list[int]]:
    """Indices of the prompts, alike ones together, in batches of at most `budget` distinct tokens or one prompt."""
    result: list[list[int]] = []
    trie = Trie()
    for index in sorted(range(len(prompts)), key=lambda i: tuple(prompts[i])):
        trie.add(prompts[index])
        if result and len(trie) + answer_tokens * (len(result[-1]) + 1) <= budget:
            result[-1].append(index)
        else:
            result.append([index])
            trie = Trie()
            trie.add(prompts[index])
    return result
