"""Reading order: cuts each page into columns, and bands that run across them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.reading.layout.page import Fragment, Page, into_rows

_MIN_COLUMN_EMS = 9
_CLEAR_LINES = 5
"""Full lines on each side that prove a gutter without help from other pages."""


@dataclass(slots=True, eq=False)
class Region:
    """Part of a page that is read from top to bottom."""

    page: Page
    fragments: list[Fragment]
    place: tuple[int, ...] = ()
    """Which side of each gutter it lies on. Empty where it has the page's whole width."""


def into_regions(pages: Sequence[Page], body_size: float) -> list[Region]:
    """Every page's regions, in reading order."""
    proven: Counter[int] = Counter()
    first = [list(_cut(Region(page, page.fragments), body_size, proven, frozenset())) for page in pages]
    # A column of two lines, as at the end of a chapter, is believed only where other pages have their gutter.
    usual = frozenset(edge + near for edge in proven for near in (-2, -1, 0, 1, 2))
    if usual:
        first = [
            [part for region in regions for part in _cut(region, body_size, Counter(), usual)] for regions in first
        ]
    return [region for regions in first for region in regions if region.fragments]


def _cut(region: Region, em: float, proven: Counter[int], usual: frozenset[int]) -> Iterator[Region]:
    for edge in _possible_edges(region.fragments, em, usual):
        slack = (1.0 if region.page.scanned else 0.4) * em
        bands = _bands(region.fragments, edge - slack, em)
        verdicts = [_are_columns(band, edge - slack, em, 1 if edge in usual else _CLEAR_LINES) for band in bands]
        if not any(verdicts):
            continue
        proven[edge] += 1
        across: list[Fragment] = []
        for band, columns in zip(bands, verdicts, strict=True):
            if not columns:
                across += band
                continue
            yield from _cut(Region(region.page, across, region.place), em, proven, usual)
            across = []
            for side in (0, 1):
                column = [fragment for fragment in band if (fragment.left >= edge - slack) == side]
                yield from _cut(Region(region.page, column, (*region.place, side)), em, proven, usual)
        yield from _cut(Region(region.page, across, region.place), em, proven, usual)
        return
    yield region


def _possible_edges(fragments: list[Fragment], em: float, usual: frozenset[int]) -> list[int]:
    """Where a right-hand column might begin, from left to right."""
    if not fragments:
        return []
    leftmost = min(fragment.left for fragment in fragments) + _MIN_COLUMN_EMS * em
    rightmost = max(fragment.right for fragment in fragments) - 2 * em
    starts = Counter(round(fragment.left) for fragment in fragments if leftmost < fragment.left < rightmost)
    shared = [edge for edge in starts if edge in usual or starts[edge - 1] + starts[edge] + starts[edge + 1] >= 2]
    return sorted(sorted(shared, key=lambda edge: (edge not in usual, -starts[edge], edge))[:8])


def _bands(fragments: list[Fragment], gutter: float, em: float) -> list[list[Fragment]]:
    """The rows, grouped into stretches that leave the gutter clear and stretches that cross it."""
    bands: list[list[Fragment]] = []
    crossed_before, last_baseline = None, 0.0
    for row in into_rows(fragments):
        crossed = any(fragment.left < gutter < fragment.right for fragment in row)
        # A large heading under a gap in both columns opens a new band, however short it is.
        opens = row[0].size > 1.25 * em and row[-1].left < gutter and row[0].baseline - last_baseline > 3.5 * em
        if crossed != crossed_before or (opens and _is_balanced(bands[-1], gutter, em)):
            bands.append([])
        bands[-1] += row
        crossed_before, last_baseline = crossed, row[0].baseline
    return bands


def _is_balanced(band: list[Fragment], gutter: float, em: float) -> bool:
    ends = [max((each.baseline for each in band if (each.left >= gutter) == side), default=0) for side in (0, 1)]
    return abs(ends[0] - ends[1]) < 4 * em


def _are_columns(band: list[Fragment], gutter: float, em: float, enough: int) -> bool:
    """Whether both sides are prose of a like width. A table's cells, and labels that hang in the margin, are not."""
    left = [fragment for fragment in band if fragment.left < gutter]
    right = [fragment for fragment in band if fragment.left >= gutter]
    if not left or not right or any(fragment.right > gutter for fragment in left):
        return False
    left_width = max(fragment.right for fragment in left) - min(fragment.left for fragment in left)
    right_width = max(fragment.right for fragment in right) - min(fragment.left for fragment in right)
    pitch = gutter - min(fragment.left for fragment in left)
    if left_width < max(_MIN_COLUMN_EMS * em, 0.7 * pitch):
        return False

    def full_lines(side: list[Fragment]) -> int:
        return sum(each.width > 0.6 * left_width and each.size > 0.7 * em and each.text.count(" ") > 1 for each in side)

    if enough == 1:
        return full_lines(left) > 0 and (full_lines(right) > 0 or full_lines(left) >= _CLEAR_LINES)
    # The right side may itself be two or three columns.
    alike = any(0.75 < right_width / (count * pitch - (pitch - left_width)) < 1.3 for count in (1, 2, 3))
    if full_lines(left) >= 4 * enough and right_width < 1.3 * left_width:
        return full_lines(right) > 0
    return alike and min(full_lines(left), full_lines(right)) >= enough
