"""What pdfium knows about each character of a page, in the frame in which the page's text is upright."""

from __future__ import annotations

import copy
import ctypes
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN, Box
from gymc.compiler.reading.language.characters import SOFT_HYPHEN

_BOLD_FONT = re.compile(r"bold|black|heavy|demi|medi|[-,]bd|^(?:cm|sf|ec|lm)\w*?(?:bx|sx|b\d)", re.IGNORECASE)
_ITALIC_FONT = re.compile(r"ital|obli|-it|^(?:cm|sf|ec)(?:ti|sl)", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18


class Glyph(NamedTuple):
    baseline: float
    size: float
    face: str


class Glyphs:
    """One page's characters, by their index in `text`."""

    def __init__(self, page: Any, textpage: Any) -> None:
        self._textpage, self._handle = textpage, textpage.raw  # the handle dies with its owner
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y, self._flags = ctypes.c_double(), ctypes.c_double(), ctypes.c_int()
        self._name = ctypes.create_string_buffer(256)
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self.text = self._characters(textpage.count_chars())
        self._rotation: int = page.get_rotation() // 90
        self._turn_to(self._main_direction())
        self.gaps: Sequence[Box] | None = None
        """Once the text is edited: the places within lines that are left for other words."""
        if SOFT_HYPHEN in self.text:
            self.text = re.sub(rf"(?<=\w){SOFT_HYPHEN}(?=\w)", self._inner_hyphen, self.text)

    def _turn_to(self, direction: int) -> None:
        self._direction, self.turns = direction, (self._rotation - direction) % 4
        sides = (self._right - self._left, self._top - self._bottom)
        self.width, self.height = reversed(sides) if direction % 2 else sides
        self.other_directions: set[int] = set()
        """Those that `glyph` has met."""
        self.slanted: dict[int, float] = {}
        """The size of each character that `glyph` has met and that runs along no side of the page."""

    def turned(self, direction: int) -> Glyphs:
        """The same characters, in the frame of one of the other directions."""
        other = copy.copy(self)
        other._turn_to(direction)
        return other

    def edited(self, changes: Mapping[int, str], gaps: Sequence[Box]) -> Glyphs:
        """The same page with other characters at some indices."""
        other = copy.copy(self)
        other.text, other.gaps = "".join([changes.get(*each) for each in enumerate(self.text)]), gaps
        return other

    def upright(self, box: Box) -> Box:
        """A box that is given in the page's own space."""
        (x0, y0), (x1, y1) = self._upright(box[0], box[1]), self._upright(box[2], box[3])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def box(self, index: int) -> Box:
        """As wide as the character's advance and as high as its font."""
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, rect)
        if not self._direction:
            return rect.left - self._left, self._top - rect.top, rect.right - self._left, self._top - rect.bottom
        return self.upright((rect.left, rect.top, rect.right, rect.bottom))

    def glyph(self, index: int) -> Glyph | None:
        """None for a character that is not upright."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(pdfium.FPDFText_GetFontSize(self._handle, index)) * scale
        turn = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if not abs((turn - self._direction + 2) % 4 - 2) < 0.1:
            if abs((turn + 0.5) % 1 - 0.5) < 0.1:
                self.other_directions.add(round(turn) % 4)
            else:
                self.slanted[index] = size
            return None
        if size < 2:  # a Type 3 font keeps its scale to itself
            _, top, _, bottom = self.box(index)
            size = bottom - top
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        baseline = self._upright(self._x.value, self._y.value)[1]
        return Glyph(baseline, min(1000.0, max(1.0, round(size, 1))), self.font(index)[1])

    def font(self, index: int) -> tuple[bytes, str]:
        """Its name and its face."""
        length = pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, 256, self._flags)
        name = self._name.value if 0 < length <= 256 else b""
        return name, _face(name, self._flags.value)

    def drawn_by(self, index: int) -> bytes:
        """The handle of the text object that holds the character."""
        return bytes(pdfium.FPDFText_GetTextObject(self._handle, index))

    def is_one_piece(self, start: int, end: int) -> bool:
        """Whether one instruction draws all these characters, which then share a font, a size and a baseline."""
        return bool(pdfium.FPDFText_CountRects(self._handle, start, end - start) == 1)

    def is_invisible(self) -> bool:
        """Whether the text is hidden behind a picture of itself, as an earlier OCR leaves it."""
        middle = re.compile(r"\w").search(self.text, len(self.text) // 2)
        drawn = pdfium.FPDFText_GetTextObject(self._handle, middle.start()) if middle else None
        return bool(drawn) and pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE

    def _characters(self, count: int) -> str:
        buffer = (ctypes.c_ushort * (2 * count + 2))()
        written = pdfium.FPDFText_GetText(self._handle, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "replace")
        if len(text) == written == count:
            return text
        codes = [pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count)]
        return "".join([chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes])

    def _inner_hyphen(self, found: re.Match[str]) -> str:
        """Some fonts name their ordinary hyphen a soft one. It is real if it takes up room."""
        left, top, right, bottom = self.box(found.start())
        return "-" if right - left > 0.15 * (bottom - top) else SOFT_HYPHEN

    def _main_direction(self) -> int:
        """Quarter turns anticlockwise from left-to-right."""
        votes: Counter[int] = Counter()
        for index in range(0, len(self.text), max(1, len(self.text) // 24)):
            if not self.text[index].isspace():
                pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
                angle = math.atan2(self._matrix.b, self._matrix.a)
                votes[round(angle / (math.pi / 2)) % 4 if math.isfinite(angle) else 0] += 1
        return votes.most_common(1)[0][0] if votes else 0

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        from_left, from_right, from_top, from_bottom = x - self._left, self._right - x, self._top - y, y - self._bottom
        frames = (from_left, from_top), (from_bottom, from_left), (from_right, from_bottom), (from_top, from_right)
        return frames[self._direction]


@lru_cache(maxsize=1024)
def _face(name: bytes, flags: int) -> str:
    font = name.decode("latin-1").rpartition("+")[2]
    if _BOLD_FONT.search(font) or flags & _BOLD_FLAG:
        return BOLD
    return ITALIC if _ITALIC_FONT.search(font) or flags & _ITALIC_FLAG else PLAIN
