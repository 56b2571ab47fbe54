"""Printed lines, each with its place in its column."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gymc.compiler.reading.document import BOLD, Line, Rows, is_bold
from gymc.compiler.reading.language.characters import raised
from gymc.compiler.reading.layout.columns import Region
from gymc.compiler.reading.layout.page import Fragment, into_rows
from gymc.compiler.reading.numbering.openings import opening_length

# Most lines begin with two ordinary words, and need no parsing.
_MAY_OPEN = re.compile(r"(?![a-z]{2,} |[A-Z][a-z]+ [a-z]{3,} [a-z])")


@dataclass(slots=True, eq=False)
class Row:
    """One line of one region."""

    region: Region
    fragments: list[Fragment]
    text: str
    faces: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    """Bold from end to end."""
    opening: int
    """The length of what looks like a label or a list marker at its start."""
    indent: float = 0.0
    """Points from the column's left margin."""
    room: float = 0.0
    """Points left before the column's right margin."""
    table: Rows | None = None
    """Set on every row of a table: the table's cells on the first, and empty on the others."""

    @property
    def text_indent(self) -> float:
        """Where the words after the label or marker begin."""
        at = 0
        for fragment in self.fragments:
            if self.opening and at + len(fragment.text) > self.opening:
                inside = max(0, self.opening + 1 - at) / len(fragment.text)
                return self.indent + fragment.left - self.left + inside * fragment.width
            at += len(fragment.text) + 1
        return self.indent

    def line(self) -> Line:
        page = self.region.page
        box = (self.left, self.baseline - 0.85 * self.size, self.right, self.baseline + 0.25 * self.size)
        place = None if page.number is None else page.displayed(box)
        return Line(self.text, self.faces, page.number, place, self.fragments[0].number)


def measured_rows(regions: Sequence[Region], em: float) -> list[list[Row]]:
    """Each region's rows."""
    rows = [[_row(region, fragments) for fragments in into_rows(region.fragments)] for region in regions]
    # One page may hold only indented or short lines, so margins come from all the pages that are laid out alike.
    alike: defaultdict[_Setting, list[Row]] = defaultdict(list)
    for region, its_rows in zip(regions, rows, strict=True):
        alike[_Setting(region.page.side, round(region.page.width), region.place)] += its_rows
    margins = {setting: _margins(group) for setting, group in alike.items()}
    for setting, group in alike.items():
        left, right = margins[setting]
        facing = margins.get(setting._replace(side=1 - setting.side)) if setting.side >= 0 else None
        if facing and (abs(facing[1] - right) < em or (facing[0] < left + 1 and facing[1] > right)):
            left, right = min(left, facing[0]), max(right, facing[1])
        for row in group:
            row.indent, row.room = row.left - left, right - row.right
    return rows


class _Setting(NamedTuple):
    side: int
    width: int
    place: tuple[int, ...]


def _margins(rows: list[Row]) -> tuple[float, float]:
    """Where a fair number of the lines begin and end, so that a stray one does not move the margin."""
    lefts, rights = sorted([row.left for row in rows]), sorted([row.right for row in rows])
    several = len(rows) // 25
    left = next((one for one, other in zip(lefts, lefts[several:], strict=False) if other - one < 3), lefts[0])
    return left, rights[-1 - len(rows) // 15]


def _row(region: Region, fragments: list[Fragment]) -> Row:
    main = fragments[0]
    text, faces = main.text, main.faces
    if len(fragments) > 1:
        fragments = _without_overprints(fragments)
        main = max(fragments, key=lambda fragment: len(fragment.text))
        text, faces, end = "", "", 0.0
        for fragment in fragments:
            if text and (fragment.left - end > 0.12 * main.size or region.page.scanned):
                text, faces = text + " ", faces + faces[-1]
            is_raised = fragment.size < 0.9 * main.size and main.baseline - fragment.baseline > 0.2 * main.size
            text += raised(fragment.text) if is_raised else fragment.text
            faces, end = faces + fragment.faces, fragment.right
    opening = opening_length(text) if _MAY_OPEN.match(text) else 0
    return Row(
        region,
        fragments,
        text,
        faces,
        fragments[0].left,
        fragments[-1].right,
        main.baseline,
        main.size,
        is_bold(faces),
        opening,
    )


def _without_overprints(fragments: list[Fragment]) -> list[Fragment]:
    """Text printed twice, a hair apart, is bold."""
    kept = fragments[:1]
    for fragment in fragments[1:]:
        if fragment.text == kept[-1].text and abs(fragment.left - kept[-1].left) < 0.2 * fragment.size:
            kept[-1].faces = BOLD * len(fragment.text)
        else:
            kept.append(fragment)
    return kept
