"""Find the tasks that nearly repeat an exam's questions."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gymc.compiler.english.segmentation import comparable
from gymc.types.task import Task

SHARE = 0.7
"""Of a question's pairs of neighbouring words. Other numbers or a denial do not make it another question here."""
TELLING_PAIRS = 6
"""Fewer shared pairs are a stock phrase, unless they are also most of the task."""


def repeating(tasks: Sequence[Task], exam: Sequence[Task]) -> set[str]:
    """The ids of those of `tasks` whose scenario holds most of a question."""
    own = [_pairs(task) for task in tasks]
    holders: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, pairs in enumerate(own):
        for pair in pairs:
            holders[pair].append(place)
    counts, found = Counter({pair: len(places) for pair, places in holders.items()}), set[int]()
    for asked in set(map(_pairs, exam)):
        needed = math.ceil(SHARE * len(asked))
        # A task that shares enough must hold one of the question's rarest pairs.
        rarest = sorted(asked, key=counts.__getitem__)[: len(asked) - needed + 1]
        for place in {place for pair in rarest for place in holders.get(pair, ())} - found:
            if (shared := len(asked & own[place])) >= needed and shared >= min(TELLING_PAIRS, SHARE * len(own[place])):
                found.add(place)
    return {tasks[place].task_id for place in found}


def _pairs(task: Task) -> frozenset[tuple[str, str]]:
    words = comparable(task.scenario).split()
    return frozenset(pairwise(words if len(words) > 1 else [*words, ""]))
