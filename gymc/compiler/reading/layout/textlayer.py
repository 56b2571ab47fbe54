"""A PDF page's own text, as fragments.

pdfium is asked about the two ends of each word, and about fonts only where they can matter: the calls cost more than
everything else that the reader does.
"""

from __future__ import annotations

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN
from gymc.compiler.reading.language.characters import clean, raised
from gymc.compiler.reading.layout.page import Fragment, Page

# pdfium writes a hyphen at the end of a line as one of these, with no line break after it.
_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?|[{_LINE_END_HYPHENS}]")
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|medi|[-,]bd|^(?:cm|sf|ec|lm)\w*?(?:bx|sx|b\d)", re.IGNORECASE)
_ITALIC_FONT = re.compile(r"ital|obli|-it|^(?:cm|sf|ec)(?:ti|sl)", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_LABEL_WORDS = 4
"""How far into a line an emphasised title can begin."""
_WIDE_GAP = 0.8
"""In ems. Anything wider may be a gutter or the space between cells."""


class _Glyph(NamedTuple):
    baseline: float
    size: float
    face: str


@dataclass(slots=True)
class _Run:
    """A fragment in the making."""

    left: float
    right: float
    glyph: _Glyph
    top: float
    bottom: float
    pieces: list[tuple[str, str]] = field(default_factory=list)

    def fragment(self) -> Fragment:
        text = "".join([piece for piece, _ in self.pieces])
        faces = "".join([face * len(piece) for piece, face in self.pieces])
        return Fragment(text, faces, self.left, self.right, self.glyph.baseline, self.glyph.size)


class TextLayer:
    """Reads one page. Text that runs across the main direction, as watermarks and margin stamps do, is left out."""

    def __init__(self, page: Any, textpage: Any) -> None:
        self._page, self._textpage, self._handle = page, textpage, textpage.raw  # the handle dies with its owner
        self._count: int = textpage.count_chars()
        self.text = self._characters()
        self._faces: dict[bytes, str] = {}
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y, self._flags = ctypes.c_double(), ctypes.c_double(), ctypes.c_int()
        self._name = ctypes.create_string_buffer(256)
        self._bounds: tuple[float, float, float, float] = page.get_bbox()
        self._direction = self._main_direction()

    def read(self, number: int) -> Page:
        left, bottom, right, top = self._bounds
        width, height = (top - bottom, right - left) if self._direction % 2 else (right - left, top - bottom)
        fragments = [
            fragment
            for fragment in (run.fragment() for run in self._runs())
            if fragment.text.strip() and fragment.right > 0 and fragment.left < width and 0 < fragment.baseline < height
        ]
        return Page(number, width, height, fragments, (self._page.get_rotation() // 90 - self._direction) % 4)

    def is_invisible(self) -> bool:
        """Whether the text is hidden behind a picture of itself, as an earlier OCR leaves it."""
        middle = _WORD.search(self.text, self._count // 2)
        drawn = pdfium.FPDFText_GetTextObject(self._handle, middle.start()) if middle else None
        return bool(drawn) and pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE

    def _characters(self) -> str:
        """One character for each of pdfium's indices."""
        buffer = (ctypes.c_ushort * (2 * self._count + 2))()
        written = pdfium.FPDFText_GetText(self._handle, 0, self._count, buffer) - 1
        codes = buffer[:written]
        if written != self._count:
            codes = [pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(self._count)]
            return "".join([chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes])
        return "".join(map(chr, codes))

    def _main_direction(self) -> int:
        """Quarter turns anticlockwise from left-to-right."""
        votes: Counter[int] = Counter()
        for index in range(0, self._count, max(1, self._count // 24)):
            if not self.text[index].isspace():
                pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
                votes[round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4] += 1
        return votes.most_common(1)[0][0] if votes else 0

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._bounds
        if self._direction == 0:
            return x - left, top - y
        return ((y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))[self._direction - 1]

    def _box(self, index: int) -> tuple[float, float, float, float]:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, rect)
        if self._direction == 0:
            left, _, _, top = self._bounds
            return rect.left - left, top - rect.top, rect.right - left, top - rect.bottom
        (x0, y0), (x1, y1) = self._upright(rect.left, rect.top), self._upright(rect.right, rect.bottom)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def _glyph(self, index: int) -> _Glyph | None:
        """None for a character that is not upright."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
        nominal = pdfium.FPDFText_GetFontSize(self._handle, index)
        turn = math.atan2(matrix.b, matrix.a) / (math.pi / 2) - self._direction
        if abs((turn + 2) % 4 - 2) > 0.1:
            return None
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(nominal) * scale
        if size < 2:  # a Type 3 font keeps its scale to itself
            _, top, _, bottom = self._box(index)
            size = bottom - top
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return _Glyph(self._upright(self._x.value, self._y.value)[1], max(1.0, round(size, 1)), self._face(index))

    def _face(self, index: int) -> str:
        length = pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), self._flags)
        name = self._name.value if 0 < length <= len(self._name) else b""
        if name not in self._faces:
            font, flags = name.decode("latin-1").rpartition("+")[2], self._flags.value
            if _BOLD_FONT.search(font) or flags & _BOLD_FLAG:
                self._faces[name] = BOLD
            else:
                self._faces[name] = ITALIC if _ITALIC_FONT.search(font) or flags & _ITALIC_FLAG else PLAIN
        return self._faces[name]

    def _words(self) -> Iterator[tuple[int, int, float, float, float, float]]:
        """Start, end and box of each word, cut wherever its characters change line, height or place."""
        box = self._box
        for word in _WORD.finditer(self.text):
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

    def _runs(self) -> Iterator[_Run]:
        run, previous_end, face = None, 0, PLAIN
        for start, end, left, top, right, bottom in self._words():
            word = self.text[start:end]
            if not (word.isascii() and word.isprintable()):
                word = _printable(word)
            near = run is not None and -0.5 * run.glyph.size < left - run.right < _WIDE_GAP * run.glyph.size
            if run and near and abs(top - run.top) + abs(bottom - run.bottom) < 0.1 * run.glyph.size:
                if face != PLAIN or len(run.pieces) < _LABEL_WORDS:
                    face = self._face(start)
            elif (glyph := self._glyph(start)) is None:
                continue
            elif run and near and abs(glyph.baseline - run.glyph.baseline) < 0.6 * max(glyph.size, run.glyph.size):
                face = glyph.face
                word = _join_other_size(run, word, glyph, top, bottom)
            else:
                if run:
                    yield run
                run, face = _Run(left, right, glyph, top, bottom), glyph.face
            if run.pieces and (start > previous_end and left - run.right > 0.04 * run.glyph.size):
                word = " " + word
            run.pieces.append((word, face))
            run.right, previous_end = right, end
        if run:
            yield run


def _printable(word: str) -> str:
    if word[-1] in _LINE_END_HYPHENS:
        word = word[:-1] + "-"
    return clean(word.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _join_other_size(run: _Run, word: str, glyph: _Glyph, top: float, bottom: float) -> str:
    """The word as it should be written in the run, whose own size is that of its largest text."""
    held = run.glyph
    if glyph.size < 0.9 * held.size:
        return raised(word) if held.baseline - glyph.baseline > 0.2 * held.size else word
    if held.size < 0.9 * glyph.size and glyph.baseline - held.baseline > 0.2 * glyph.size:
        run.pieces = [(raised(piece), face) for piece, face in run.pieces]
    if any(map(str.isalnum, word)):
        run.glyph, run.top, run.bottom = glyph, top, bottom
    return word
