"""Find near-duplicates: texts that have the same numbers and denials, and nearly the same words."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from gymc.compiler.english.segmentation import comparable

NEAR = 0.8
"""The least share of their pairs of neighbouring words that two near-duplicates have in common (Jaccard's index)."""
MOST_COMPARED = 50
"""Earlier texts for each pair of words. It keeps the time linear where thousands of texts follow one pattern."""

# "Not more than 5" and "more than 6" are other facts than "more than 5", however long the sentence round them.
_TELLING = re.compile(r"\d+|\b(?:not|no|never|without)\b(?=((?: \w+){0,3}))")

Text = tuple[str, Hashable, str | None]
"""The words; their kind, outside which they are not compared; and the norm that tells its own cases apart, if any."""


def alike(texts: Sequence[Text]) -> Iterator[list[int]]:
    """Lists of indices. The texts of one list are equal or nearly so."""
    equal: defaultdict[tuple[Hashable, str], list[int]] = defaultdict(list)
    for index, (text, kind, _) in enumerate(texts):
        equal[kind, comparable(text)].append(index)
    comparables: defaultdict[Hashable, list[tuple[str, list[int]]]] = defaultdict(list)
    for (kind, words), indices in equal.items():
        if len(indices) > 1:
            yield indices
        telling = tuple(sorted(found[0] + (found[1] or "") for found in _TELLING.finditer(words)))
        comparables[kind, telling].append((words, indices))
    for rows in comparables.values():
        owners = [{texts[index][2] for index in indices} for _, indices in rows]
        if len(rows) > 1 and (None in owners[0] or len(set().union(*owners)) > 1):
            for one, other in _near([words for words, _ in rows]):
                if None in owners[one] or len(owners[one] | owners[other]) > 1:
                    yield rows[one][1] + rows[other][1]


def _near(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Two near-duplicates share one of their few rarest pairs of words, so only those are looked up."""
    numbers: dict[tuple[str, str], int] = {}
    pairs = [{numbers.setdefault(pair, len(numbers)) for pair in pairwise(text.split())} for text in texts]
    counts = Counter(pair for own in pairs for pair in own)
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for index, own in enumerate(pairs):
        rarest = sorted(own, key=lambda pair: (counts[pair], pair))[: len(own) - math.floor(NEAR * len(own)) + 1]
        for other in sorted({other for pair in rarest for other in holders[pair][-MOST_COMPARED:]}):
            shared = len(own & pairs[other])
            if shared >= NEAR * (len(own) + len(pairs[other]) - shared):
                yield other, index
        for pair in rarest:
            holders[pair].append(index)


def components(size: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The numbers below `size`, in the groups that the links join, each in order."""
    from scipy.cluster.hierarchy import DisjointSet  # Here, or every command would wait for it to load.

    sets = DisjointSet(range(size))
    for members in links:
        for member in members[1:]:
            sets.merge(members[0], member)
    return sorted(sorted(members) for members in sets.subsets())
