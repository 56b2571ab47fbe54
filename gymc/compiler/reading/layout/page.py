"""Text that has a position and nothing else, as a PDF, a scan or a typed page gives it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import median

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

    @property
    def side(self) -> int:
        """The same for pages that have the same margins: 0 and 1 for even and odd, and its own for each scan."""
        return -(self.number or 1) if self.scanned else (self.number or 0) % 2

    def displayed(self, box: Box) -> Box:
        left, top, right, bottom = box
        width, height = self.width, self.height
        for _ in range(self.turns):
            left, top, right, bottom, width, height = height - bottom, left, height - top, right, height, width
        # To a tenth of a point. `round` is several times slower.
        return (
            (left * 10 + 0.5) // 1 / 10,
            (top * 10 + 0.5) // 1 / 10,
            (right * 10 + 0.5) // 1 / 10,
            (bottom * 10 + 0.5) // 1 / 10,
        )


def into_rows(fragments: Iterable[Fragment]) -> list[list[Fragment]]:
    """The fragments grouped by baseline, top to bottom, each row from left to right."""
    rows: list[list[Fragment]] = []
    anchor = None
    for fragment in sorted(fragments, key=attrgetter("baseline")):
        if anchor and (drop := fragment.baseline - anchor.baseline) < anchor.size and drop <= _reach(anchor, fragment):
            rows[-1].append(fragment)
            if len(fragment.text) > len(anchor.text):
                anchor = fragment
        else:
            rows.append([fragment])
            anchor = fragment
    by_left = attrgetter("left")
    for row in rows:
        if len(row) > 1:
            row.sort(key=by_left)
    return rows


def _reach(one: Fragment, other: Fragment) -> float:
    small, large = (one.size, other.size) if one.size < other.size else (other.size, one.size)
    return 0.45 * large if large < 1.66 * small else 0.75 * small


def level_sizes(page: Page) -> None:
    """Marks the page as scanned. OCR only guesses at sizes, so all but the plainly different become the usual one."""
    page.scanned = True
    prose = [each for each in page.fragments if len(each.text) > 20]
    usual = round(median([each.size for each in prose] or [10.0]), 1)
    advance = median([each.width / len(each.text) for each in prose] or [5.0])
    for fragment in page.fragments:
        # Height and letter width are both noisy, but seldom in the same direction.
        low, high = sorted((fragment.size / usual, fragment.width / len(fragment.text) / max(advance, 0.1)))
        is_large, is_small = low > 1.25 and len(fragment.text) > 3, high < 0.88 and len(fragment.text) > 30
        scale = round(low, 1) if is_large else 0.8 if is_small else 1.0
        fragment.size = round(usual * scale, 1)


def body_size(pages: Sequence[Page]) -> float:
    """The size of the running text, to which the scanned pages' usual size is then set."""
    printed = [fragment for page in pages if not page.scanned for fragment in page.fragments]
    scanned = [fragment for page in pages if page.scanned for fragment in page.fragments]
    size = _commonest_size(printed if len(printed) > len(scanned) / 4 else scanned)
    for page in pages:
        if page.scanned:
            usual = _commonest_size(page.fragments)
            for fragment in page.fragments:
                fragment.size = round(fragment.size / usual * size, 1)
    return size


def _commonest_size(fragments: Iterable[Fragment]) -> float:
    sizes: Counter[float] = Counter()
    for fragment in fragments:
        sizes[fragment.size] += len(fragment.text)
    return max(1.0, sizes.most_common(1)[0][0]) if sizes else 10.0
