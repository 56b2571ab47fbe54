"""Text that has a position and nothing else, as a PDF, a scan or a typed page gives it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gymc.compiler.reading.document import Box


@dataclass(slots=True, eq=False)
class Fragment:
    """Words that stand close together on one line. Positions are in points, downwards, with the text upright."""

    text: str
    faces: str
    left: float
    right: float
    baseline: float
    size: float
    number: int | None = None
    """The line of a text file."""

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(slots=True, eq=False)
class Page:
    number: int | None
    """None for a text file, whose pages have no meaning for its user."""
    width: float
    height: float
    fragments: list[Fragment]
    turns: int = 0
    """Quarter turns clockwise that bring the upright text to how the page is displayed."""
    scanned: bool = False

    def displayed(self, box: Box) -> Box:
        left, top, right, bottom = box
        width, height = self.width, self.height
        for _ in range(self.turns):
            left, top, right, bottom, width, height = height - bottom, left, height - top, right, height, width
        return round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)


def into_rows(fragments: Iterable[Fragment]) -> list[list[Fragment]]:
    """The fragments grouped by baseline, top to bottom, each row from left to right."""
    rows: list[list[Fragment]] = []
    anchor = None
    for fragment in sorted(fragments, key=lambda fragment: fragment.baseline):
        if anchor and fragment.baseline - anchor.baseline <= _reach(anchor, fragment):
            rows[-1].append(fragment)
            if len(fragment.text) > len(anchor.text):
                anchor = fragment
        else:
            rows.append([fragment])
            anchor = fragment
    for row in rows:
        if len(row) > 1:
            row.sort(key=lambda fragment: fragment.left)
    return rows


def _reach(one: Fragment, other: Fragment) -> float:
    return min(0.45 * max(one.size, other.size), 0.75 * min(one.size, other.size))


def commonest_size(fragments: Iterable[Fragment]) -> float:
    sizes: Counter[float] = Counter()
    for fragment in fragments:
        sizes[fragment.size] += len(fragment.text)
    return sizes.most_common(1)[0][0] if sizes else 10.0
