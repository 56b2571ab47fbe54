"""Tells what a level line among words is: a strike, the bar of a fraction, or an underline or a rule."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from gymc.compiler.reading.document import Block, Box, Line, table_block
from gymc.compiler.reading.formats.math_markup import fraction
from gymc.compiler.reading.layout.glyphs import Glyphs
from gymc.compiler.reading.layout.page import Fragment
from gymc.compiler.reading.layout.word_fragments import printable

STRUCK = "\ufdd0"
"""Stands for a struck character until the page is laid out, so that what is left keeps its lines and margins."""

_LOWEST, _HIGHEST = 0.1, 0.56
"""In ems above the baseline. An underline lies lower, and the rule over a table's row higher."""
_STRUCK_WORDS = re.compile(rf"{STRUCK}(?: *{STRUCK})*")
_TIGHT = "\ufdd1"
"""Opens a line that now begins with punctuation, which belongs to the last word before the struck ones."""
_STRUCK_LINE = re.compile(rf" ?(?:{STRUCK}+\.?|{_TIGHT})")


class Character(NamedTuple):
    place: int
    """Its index in the page's text."""
    left: float
    right: float
    baseline: float
    size: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Characters:
    """A page's upright characters, measured one by one, which is too slow to do for every page."""

    def __init__(self, glyphs: Glyphs) -> None:
        self._all: list[Character] = []
        for index, character in enumerate(glyphs.text):
            if not character.isspace() and (glyph := glyphs.glyph(index)):
                left, _, right, _ = glyphs.box(index)
                self._all.append(Character(index, left, right, glyph.baseline, glyph.size))
        self._all.sort(key=attrgetter("baseline"))
        self._baselines = [each.baseline for each in self._all]

    def standing_in(self, box: Box) -> list[Character]:
        """Those whose baseline's middle is in the box, from left to right."""
        left, top, right, bottom = box
        level = self._all[bisect_left(self._baselines, top) : bisect_right(self._baselines, bottom)]
        return sorted((each for each in level if left < each.middle < right), key=attrgetter("left", "place"))

    def covered_by(self, box: Box) -> list[Character]:
        left, top, right, bottom = box
        near = self.standing_in((left, top, right, bottom + 50))
        return [each for each in near if top < each.baseline - 0.3 * each.size < bottom]


@dataclass(slots=True)
class Crossings:
    struck: list[Character] = field(default_factory=list)
    fractions: list[tuple[Box, str, list[Character]]] = field(default_factory=list)
    is_doubtful: bool = False
    """A line runs through words and on beyond them."""


class StrikeHeights:
    """Where a strike or a fraction's bar could be: through a page's words or just beside them."""

    def __init__(self, fragments: Sequence[Fragment]) -> None:
        self._fragments = sorted(fragments, key=attrgetter("baseline"))
        self._baselines = [each.baseline for each in self._fragments]

    def meet(self, box: Box) -> bool:
        left, top, right, bottom = box
        near = self._fragments[bisect_left(self._baselines, top) : bisect_right(self._baselines, bottom + 20)]
        return any(
            left - 1.5 * each.size < each.right
            and each.left < right + 1.5 * each.size
            and top < each.baseline - _LOWEST * each.size
            and each.baseline - _HIGHEST * each.size < bottom
            for each in near
        )

    def hold(self, line: Box) -> bool:
        """Whether the line is level, and its middle is at such a height."""
        left, top, right, bottom = line
        y = (top + bottom) / 2
        return bottom - top < min(4.0, right - left) and self.meet((left, y, right, y))


def crossings(lines: Sequence[Box], characters: Characters, text: str) -> Crossings:
    found = Crossings()
    for line in lines:
        left, top, right, bottom = line
        y = (top + bottom) / 2
        near = [
            each
            for each in characters.standing_in((left - 5, y - 30, right + 5, y + 30))
            if min(right, each.right) - max(left, each.left) > (each.right - each.left) / 3
            or left < each.middle < right
        ]
        crossed = [each for each in near if _LOWEST < (each.baseline - y) / each.size < _HIGHEST]
        if not crossed:
            if parts := _fraction(left, right, y, near, characters):
                above, below = (_words(part, text) for part in parts)
                found.fractions.append(((left, y, right, y + 6), fraction(above, below), parts[0] + parts[1]))
            continue
        start, end, size = crossed[0].left, crossed[-1].right, max(each.size for each in crossed)
        if right - left < 0.6 * (end - start) or bottom - top > 0.25 * size:
            continue  # the stroke of one letter, or a band of colour
        # A strike may take in a space, a tab or an indent, but is not much longer than its words.
        if max(start - left, right - end) < 1.5 * size or end - start > 0.75 * (right - left):
            found.struck += crossed
        else:
            found.is_doubtful |= len(crossed) > 1
    return found


def _fraction(
    left: float, right: float, y: float, near: list[Character], characters: Characters
) -> tuple[list[Character], list[Character]] | None:
    """What stands over and under a bar, if both are centred on it, fill it, and belong to no longer line."""
    above = [each for each in near if 0 < y - each.baseline < 0.75 * each.size]
    below = [each for each in near if _HIGHEST < (each.baseline - y) / each.size < 1.3]
    if not above or not below:
        return None
    size = max(each.size for each in below)
    for part in (above, below):
        level = max(part, key=attrgetter("size")).baseline
        beside = characters.standing_in((left - 0.7 * size, level - 0.5, right + 0.7 * size, level + 0.5))
        if abs(part[0].left + part[-1].right - left - right) > 0.5 * size or not set(beside) <= set(part):
            return None
    widest = max(part[-1].right - part[0].left for part in (above, below))
    return (above, below) if right - left < widest + 0.6 * size else None


def _words(characters: list[Character], text: str) -> str:
    gaps = zip([characters[0], *characters], characters, strict=False)
    return printable(
        "".join(" " * (each.left - last.right > 0.2 * each.size) + text[each.place] for last, each in gaps)
    )


def without_struck_words(fragments: list[Fragment], ends_of_sentences: set[Fragment]) -> list[Fragment]:
    """A line that is struck from end to end keeps its place, lest the lines round it be taken for two paragraphs."""
    live = [each for each in fragments if each.text.strip(f"{STRUCK} ")]
    kept = []
    for fragment in fragments:
        if fragment.text.strip(f"{STRUCK} "):
            _cut_struck(fragment)
        elif any(_are_beside(fragment, other) for other in live):
            continue
        else:
            fragment.text = STRUCK * len(fragment.text) + "." * (fragment in ends_of_sentences)
            fragment.faces = fragment.faces[0] * len(fragment.text)
        kept.append(fragment)
    return kept


def _are_beside(struck: Fragment, other: Fragment) -> bool:
    gap = max(other.left - struck.right, struck.left - other.right)
    return abs(other.baseline - struck.baseline) < 0.5 * other.size and max(gap, struck.width / 2) < 4 * other.size


def _cut_struck(fragment: Fragment) -> None:
    for found in reversed(list(_STRUCK_WORDS.finditer(fragment.text))):
        (start, end), text = found.span(), fragment.text
        if text[start - 1 : start] == " " and re.match(r" |$|[.,;:)](?!\d)", text[end:]):
            start -= 1
        elif not start and text[end : end + 1] == " ":
            end += 1
        elif not start and re.match(r"[.,;:)](?!\d)", text[end:]):
            start, text = 1, _TIGHT + text[1:]
        fragment.text, fragment.faces = text[:start] + text[end:], fragment.faces[:start] + fragment.faces[end:]


def without_struck_lines(blocks: list[Block]) -> list[Block]:
    """Takes out the lines that held a place."""
    kept = []
    for block in blocks:
        if not any(STRUCK in line.text or _TIGHT in line.text for line in block.lines):
            kept.append(block)
        elif block.rows:
            rows = [tuple(_STRUCK_LINE.sub("", cell).strip() for cell in row) for row in block.rows]
            if rows := [row for row in rows if any(row)]:
                table = table_block(rows, block.lines)
                block.rows = table.rows
                kept.append(block.with_lines(table.lines))
        elif lines := _unstruck(block.lines):
            kept.append(block.with_lines(lines))
    return kept


def _unstruck(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if kept and line.text.startswith(_TIGHT):
            kept[-1].glue = ""
        for found in reversed(list(_STRUCK_LINE.finditer(line.text))):
            start, end = found.span()
            end += not start and line.text[end : end + 1] == " "
            line.text, line.faces = line.text[:start] + line.text[end:], line.faces[:start] + line.faces[end:]
        kept += [line] if line.text else []
    return kept
