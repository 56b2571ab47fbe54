"""Where the numbering skips, which is where a provision may have been missed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gymc.compiler.reading.numbering.labels import Label
from gymc.compiler.reading.numbering.sequence import LabelStep, step


def find_gaps(labels: Sequence[Label]) -> list[str]:
    """Each skip as `3.4 → 3.7`. A numbering that skips more often than not leaves room on purpose, and has none."""
    numberings: defaultdict[str, list[Label]] = defaultdict(list)
    for label in labels:
        if label.division is None:
            numberings[label.word].append(label)
    gaps = []
    for numbering in numberings.values():
        steps = [(before, after, step(before, after)) for before, after in pairwise(numbering)]
        skips = [
            f"{before.printed} → {after.printed}"
            for before, after, move in steps
            if move in (LabelStep.GAP, LabelStep.LEAP)
        ]
        if len(skips) <= max(3, len(steps) / 2):
            gaps += skips
    return gaps
