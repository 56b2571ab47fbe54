"""A PDF page's own text, as fragments.

Calls into pdfium cost more than all the rest of reading. So a line in one font whose width shows that it has no wide
gap is taken whole, and only the others are measured word by word.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from gymc.compiler.reading.layout.glyphs import Glyphs
from gymc.compiler.reading.layout.page import Fragment, Page
from gymc.compiler.reading.layout.word_fragments import LINE_END_HYPHENS, WIDE_GAP, fragments_by_word, printable

_LINE = re.compile(rf"\S[^\r\n{LINE_END_HYPHENS}]*(?:[{LINE_END_HYPHENS}]|(?<=\S))")
_SHORTEST_LINE = 6
_NARROWEST_SPACE, _WIDEST_SPACE = 0.2, 1.6
"""In ems, in justified text."""


@dataclass(slots=True)
class _Type:
    """A font at one size, as far as it has been measured."""

    size: float
    descent: float
    advances: dict[str, float] = field(default_factory=lambda: {" ": 0.0})


class TextLayer:
    """Reads the pages of one document. Of each, only the text that is upright in the frame of its glyphs."""

    def __init__(self) -> None:
        self._types: dict[tuple[bytes, int], _Type] = {}

    def read(self, glyphs: Glyphs, number: int) -> Page:
        fragments: list[Fragment] = []
        done = 0
        for line in _LINE.finditer(glyphs.text) if glyphs.gaps is None else ():
            start, end = line.span()
            if end - start >= _SHORTEST_LINE and (whole := self._whole_line(glyphs, line[0], start)):
                if start - done > 2 or glyphs.text[done:start].strip():
                    fragments += fragments_by_word(glyphs, done, start)
                fragments.append(whole)
                done = end
        fragments += fragments_by_word(glyphs, done, len(glyphs.text))
        width, height = glyphs.width, glyphs.height
        shown = [each for each in fragments if each.text and -width < each.left < width and 0 < each.right < 2 * width]
        return Page(number, width, height, [each for each in shown if 0 < each.baseline < height], glyphs.turns)

    def _whole_line(self, glyphs: Glyphs, line: str, start: int) -> Fragment | None:
        if "...." in line or not glyphs.is_one_piece(start, start + len(line)):
            return None
        left, top, _, bottom = glyphs.box(start)
        _, _, right, last_bottom = glyphs.box(start + len(line) - 1)
        if not abs(last_bottom - bottom) < 0.3 * (bottom - top) < 1000:
            return None
        font, face = glyphs.font(start)
        key = (font, int(50 * (bottom - top)))
        if (known := self._types.get(key)) is None:
            if (glyph := glyphs.glyph(start)) is None:
                return None
            known = self._types[key] = _Type(glyph.size, bottom - glyph.baseline)
        if not _is_evenly_spaced(glyphs, line, start, left, right, known):
            return None
        text = printable(line)
        if "  " in text or len(text) != len(line):
            text = " ".join(text.split())
        return Fragment(text, face * len(text), left, right, bottom - known.descent, known.size)


def _is_evenly_spaced(glyphs: Glyphs, line: str, start: int, left: float, right: float, known: _Type) -> bool:
    advance = known.advances.__getitem__
    try:
        white = right - left - sum(map(advance, line))
    except KeyError:
        for character in set(line) - known.advances.keys():
            at, _, to, _ = glyphs.box(start + line.index(character))
            known.advances[character] = to - at
        white = right - left - sum(map(advance, line))
    spaces = line.count(" ")
    if "  " in line:
        spaces = len(line.split()) - 1
    if white < known.size * (WIDE_GAP + _NARROWEST_SPACE * (spaces - 1)):
        return white > -known.size
    # Too much white for a plain line. If it is justified, its middle word stands where equal spaces would put it.
    middle = line.find(" ", len(line) // 3) + 1
    if not middle or spaces < 2 or white > _WIDEST_SPACE * known.size * spaces or line.lower() == line.upper():
        return False
    head = line[:middle]
    before = head.count(" ")
    expected = left + sum(map(advance, head)) + white * before / spaces
    return before < spaces and abs(glyphs.box(start + middle)[0] - expected) < 0.15 * known.size
