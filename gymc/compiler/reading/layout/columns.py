"""Reading order: cuts each page into columns, and bands that run across them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gymc.compiler.reading.layout.page import Fragment, Page, into_rows
from gymc.compiler.reading.numbering.openings import is_only_opening

_MIN_COLUMN_EMS = 9
_CLEAR_LINES = 5
"""Full lines on each side that prove a gutter with no other evidence."""


@dataclass(slots=True, eq=False)
class Region:
    """Part of a page that is read from top to bottom."""

    page: Page
    fragments: list[Fragment]
    place: tuple[int, ...] = ()
    """Which side of each gutter it lies on. Empty where it has the page's whole width."""


def into_regions(pages: Sequence[Page], em: float) -> list[Region]:
    """Every page's regions, in reading order."""
    cutter = _Cutter(em)
    regions = [region for page in pages for region in cutter.cut(Region(page, page.fragments))]
    if not cutter.proven:
        return regions
    # A column of two lines, as at the end of a chapter, is believed where other pages have their gutter.
    cutter = _Cutter(em, frozenset(edge + near for edge in cutter.proven for near in (-2, -1, 0, 1, 2)))
    return [part for region in regions for part in cutter.cut(region)]


@dataclass(slots=True)
class _Cutter:
    em: float
    usual: frozenset[int] = frozenset()
    """If any, the only places to try."""
    proven: set[int] = field(default_factory=set)
    """Where right-hand columns were found to begin."""

    def cut(self, region: Region) -> Iterator[Region]:
        if not region.fragments:
            return
        for edge in self._possible_edges(region.fragments):
            gutter = edge - (1.0 if region.page.scanned else 0.4) * self.em
            bands = [(band, self._are_columns(band, gutter, region.page)) for band in self._bands(region, gutter)]
            if any(columns for _, columns in bands):
                self.proven.add(edge)
                for part in _parts(region, bands, gutter):
                    yield from self.cut(part)
                return
        yield region

    def _possible_edges(self, fragments: list[Fragment]) -> list[int]:
        """Where a right-hand column might begin, from left to right."""
        lefts = [fragment.left for fragment in fragments]
        leftmost = min(lefts) + _MIN_COLUMN_EMS * self.em
        starts = Counter([round(left) for left in lefts if left > leftmost])
        if self.usual:
            return sorted(self.usual & starts.keys())
        wide_ends = sorted(
            [each.right for each in fragments if each.right - each.left > 0.6 * _MIN_COLUMN_EMS * self.em]
        )
        shared = [
            edge
            for edge in starts
            if starts[edge - 1] + starts[edge] + starts[edge + 1] >= 2 and len(wide_ends) > 2 and wide_ends[1] < edge
        ]
        likeliest = sorted(shared, key=lambda edge: (-starts[edge], edge))[:8]
        return sorted({*likeliest, *self._hanging_labels(fragments, likeliest)})

    def _hanging_labels(self, fragments: list[Fragment], edges: list[int]) -> Iterator[int]:
        """A column begins at its labels, even if it has only one."""
        for label, text in pairwise(fragments if edges else []):
            is_beside = label.baseline == text.baseline and 0 < text.left - label.left < 6 * self.em
            if is_beside and round(text.left) in edges and is_only_opening(label.text):
                yield round(label.left)

    def _bands(self, region: Region, gutter: float) -> list[list[Fragment]]:
        """The rows, grouped into stretches that leave the gutter clear and stretches that cross it."""
        bands: list[list[Fragment]] = []
        crossed_before, last_baseline, em = None, 0.0, self.em
        for row in into_rows(region.fragments):
            crossed = True in [fragment.left < gutter < fragment.right for fragment in row]
            crossed = crossed or (len(row) > 3 and _is_table_row(row, gutter, region.page, em))
            # A large heading under a gap in both columns opens a new band, however short it is.
            opens = row[0].size > 1.25 * em and row[-1].left < gutter and row[0].baseline - last_baseline > 3.5 * em
            if crossed != crossed_before or (opens and _ends_level(bands[-1], gutter, em)):
                bands.append([])
            bands[-1] += row
            crossed_before, last_baseline = crossed, row[0].baseline
        return bands

    def _are_columns(self, band: list[Fragment], gutter: float, page: Page) -> bool:
        """Whether both sides are prose of a like width. A table's cells, and hanging labels, are not."""
        left = [fragment for fragment in band if fragment.left < gutter]
        right = [fragment for fragment in band if fragment.left >= gutter]
        if not left or not right:
            return False
        margin, left_end = min([each.left for each in left]), max([each.right for each in left])
        left_width, pitch = left_end - margin, gutter - margin
        if left_end > gutter or pitch < _MIN_COLUMN_EMS * self.em:
            return False
        right_width = max([each.right for each in right]) - min([each.left for each in right])
        nearest = [each for each in right if each.left < gutter + 0.8 * pitch]
        full_left, full_right = (self._lines_wider_than(0.55 * pitch, side) for side in (left, nearest))
        if self.usual:  # one side may be a table or a figure
            return min(full_left, full_right) > 0 or max(full_left, full_right) > 2
        if left_width < 0.7 * pitch or not full_right:
            return False
        # The right side may itself be two or three columns.
        alike = any(0.75 < right_width / ((count - 1) * pitch + left_width) < 1.3 for count in (1, 2, 3))
        if min(full_left, full_right) >= _CLEAR_LINES and alike:
            return True
        if full_left >= 4 * _CLEAR_LINES and right_width < 1.3 * left_width:
            return True
        return alike and full_left > 1 and len(right) > 2 and _is_drawn_side_by_side(band, gutter, page)

    def _lines_wider_than(self, width: float, fragments: list[Fragment]) -> int:
        lines: Counter[int] = Counter()
        for fragment in fragments:
            # A label and its text, or the words of a loosely justified line, are several fragments.
            if fragment.size > 0.79 * self.em and (" " in fragment.text or fragment.text.islower()):
                lines[int(fragment.baseline)] += int(fragment.right - fragment.left)
        return sum([covered > width for covered in lines.values()])


def _parts(region: Region, bands: list[tuple[list[Fragment], bool]], gutter: float) -> Iterator[Region]:
    across: list[Fragment] = []
    for band, columns in bands:
        if columns:
            yield Region(region.page, across, region.place)
            across = []
            for side in (0, 1):
                yield Region(
                    region.page, [each for each in band if (each.left >= gutter) == side], (*region.place, side)
                )
        else:
            across += band
    yield Region(region.page, across, region.place)


def _is_table_row(row: list[Fragment], gutter: float, page: Page, em: float) -> bool:
    """Short cells that are drawn one after another across the gutter belong to a table as wide as the page."""
    if page.scanned or page.number is None or not row[0].left < gutter <= row[-1].left:
        return False
    before, after = next(pair for pair in pairwise(row) if pair[1].left >= gutter)
    if max(before.width, after.width) > _MIN_COLUMN_EMS * em:
        return False
    return page.fragments.index(after) == page.fragments.index(before) + 1


def _ends_level(band: list[Fragment], gutter: float, em: float) -> bool:
    ends = [max((each.baseline for each in band if (each.left >= gutter) == side), default=0) for side in (0, 1)]
    return abs(ends[0] - ends[1]) < 4 * em


def _is_drawn_side_by_side(band: list[Fragment], gutter: float, page: Page) -> bool:
    """Programs draw one column and then the next, but a table row by row."""
    members = set(band)
    sides = [fragment.left >= gutter for fragment in page.fragments if fragment in members]
    return sum(one != other for one, other in pairwise(sides)) == 1
