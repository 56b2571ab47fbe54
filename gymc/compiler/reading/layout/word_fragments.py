"""Builds fragments word by word, for lines that mix fonts or have wide gaps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gymc.compiler.reading.document import PLAIN
from gymc.compiler.reading.language.characters import clean, raised
from gymc.compiler.reading.layout.glyphs import Glyph, Glyphs
from gymc.compiler.reading.layout.page import Fragment

LINE_END_HYPHENS = "\x02\ufffe"
"""pdfium writes a hyphen at the end of a line as one of these, with no line break after it."""
WIDE_GAP = 0.8
"""In ems. Anything wider may be a gutter or the space between cells."""

_WORD = re.compile(rf"[^\s{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?|[{LINE_END_HYPHENS}]")
_LABEL_WORDS = 4
"""How far into a line an emphasised title can begin."""


@dataclass(slots=True)
class _Run:
    """A fragment in the making."""

    left: float
    right: float
    glyph: Glyph
    top: float
    bottom: float
    pieces: list[tuple[str, str]] = field(default_factory=list)

    def fragment(self) -> Fragment:
        text = "".join([piece for piece, _ in self.pieces])
        faces = "".join([face * len(piece) for piece, face in self.pieces])
        return Fragment(text, faces, self.left, self.right, self.glyph.baseline, self.glyph.size)


def printable(text: str) -> str:
    if text[-1] in LINE_END_HYPHENS:
        text = text[:-1] + "-"
    if text.isascii() and text.isprintable():
        return text
    return clean(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def fragments_by_word(glyphs: Glyphs, first: int, last: int) -> Iterator[Fragment]:
    """The fragments of `glyphs.text[first:last]`. Fonts are looked up only where they can matter."""
    run, previous_end, face = None, 0, PLAIN
    for start, end, left, top, right, bottom in _words(glyphs, first, last):
        if not (word := printable(glyphs.text[start:end]).strip()):
            continue
        near = run is not None and -0.5 * run.glyph.size < left - run.right < WIDE_GAP * run.glyph.size
        if run and near and glyphs.gaps:
            near = not any(
                run.right < (x0 + x1) / 2 < left and y0 < bottom and top < y1 for x0, y0, x1, y1 in glyphs.gaps
            )
        if run and near and abs(top - run.top) + abs(bottom - run.bottom) < 0.1 * run.glyph.size:
            if face != PLAIN or len(run.pieces) < _LABEL_WORDS:
                face = glyphs.font(start)[1]
        elif (glyph := glyphs.glyph(start)) is None:
            continue
        elif run and near and abs(glyph.baseline - run.glyph.baseline) < 0.6 * max(glyph.size, run.glyph.size):
            face = glyph.face
            word = _join_other_size(run, word, glyph, top, bottom)
        else:
            if run:
                yield run.fragment()
            run, face = _Run(left, right, glyph, top, bottom), glyph.face
        if run.pieces and start > previous_end and left - run.right > 0.04 * run.glyph.size:
            word = " " + word
        run.pieces.append((word, face))
        run.right, previous_end = right, end
    if run:
        yield run.fragment()


def _words(glyphs: Glyphs, first: int, last: int) -> Iterator[tuple[int, int, float, float, float, float]]:
    """Start, end and box of each word, cut wherever its characters change line, height or place."""
    box = glyphs.box
    for word in _WORD.finditer(glyphs.text, first, last):
        start, end = word.span()
        left, top, right, bottom = box(start)
        if end - start > 1:
            _, last_top, last_right, last_bottom = box(end - 1)
            height = bottom - top
            level = abs(last_top - top) + abs(last_bottom - bottom) < 0.25 * height
            if level and 0 < last_right - left < (end - start) * height:
                right = last_right
            else:
                for index in range(start + 1, end):
                    at, new_top, to, new_bottom = box(index)
                    if abs(new_top - top) + abs(new_bottom - bottom) > 0.25 * height or abs(at - right) > height:
                        yield start, index, left, top, right, bottom
                        start, left, top, bottom, height = index, at, new_top, new_bottom, new_bottom - new_top
                    right = to
        yield start, end, left, top, right, bottom


def _join_other_size(run: _Run, word: str, glyph: Glyph, top: float, bottom: float) -> str:
    """The word as it should be written in the run, whose own size is that of its largest text."""
    held = run.glyph
    if glyph.size < 0.9 * held.size:
        return raised(word) if held.baseline - glyph.baseline > 0.2 * held.size else word
    if held.size < 0.9 * glyph.size and glyph.baseline - held.baseline > 0.2 * glyph.size:
        run.pieces = [(raised(piece), face) for piece, face in run.pieces]
    if any(map(str.isalnum, word)):
        run.glyph, run.top, run.bottom = glyph, top, bottom
    return word
