"""What a PDF page draws besides its text, as far as that bears on the text. Boxes are in the page's own space."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium

from gymc.compiler.reading.document import Box
from gymc.compiler.reading.formats.symbolfonts import as_shown, is_symbol_font

Matrix = tuple[float, float, float, float, float, float]

_UNMOVED: Matrix = (1, 0, 0, 1, 0, 0)
_THIN = 3.0
"""In points: the most that a line, or a rectangle that stands for one, measures across."""
_MAX_DEPTH = 8
_POINTS_OF_A_LINE = 17
"""Those of a rectangle with round corners."""
_MOST_POINTS = 2000
"""A longer path is the hatching of a figure."""


@dataclass(slots=True)
class Drawing:
    paths: list[tuple[Box, Any, Matrix]] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    symbols: set[str] = field(default_factory=set)
    """The characters that a symbol font somewhere shows as others."""

    def lines(self, is_wanted: Callable[[Box], bool]) -> list[Box]:
        """The level and the plumb ones. Figures have thousands of paths, so only those in wanted places are opened."""
        lines = [line for box, path, matrix in self.paths if is_wanted(box) for line in _lines(path, matrix)]
        return lines + list(filter(_is_thin, self.pictures))  # TeX draws its rules as pictures of one pixel


def drawing_of(page: Any, textpage: Any) -> Drawing:
    drawing = Drawing()
    fonts: dict[bytes, str] = {}  # by handle, the name of a symbol font and otherwise nothing
    for each, kind, matrix in _objects(page.raw):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            font = pdfium.FPDFTextObj_GetFont(each)
            if (name := fonts.get(bytes(font))) is None:
                name = fonts[bytes(font)] = _symbol_font_name(font)
            if name:
                drawing.symbols |= {code for code in _text(each, textpage) if as_shown(code, name) != code}
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            drawing.paths.append((_bounds(each, matrix), each, matrix))
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            drawing.pictures.append(_bounds(each, matrix))
    return drawing


def _symbol_font_name(font: Any) -> str:
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, 256)
    return name if is_symbol_font(name := buffer.value.decode("latin-1")) else ""


def _text(each: Any, textpage: Any) -> str:
    buffer = (ctypes.c_ushort * 4096)()
    size = pdfium.FPDFTextObj_GetText(each, textpage, buffer, ctypes.sizeof(buffer))
    return bytes(buffer)[:size].decode("utf-16-le", "replace").rstrip("\0")


def patches_over(page: Any) -> dict[bytes, list[Box]]:
    """For each text object, by the bytes of its handle, the opaque rectangles that are drawn after it."""
    patches: list[Box] = []
    later: dict[bytes, list[Box]] = {}
    for each, kind, matrix in reversed(list(_objects(page.raw))):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            later[bytes(each)] = patches
        elif kind == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPath_CountSegments(each) in (4, 5):
            is_opaque = _draw_mode(each)[0] and not pdfium.FPDFPageObj_HasTransparency(each)
            patches = [*patches[-200:], _bounds(each, matrix)] if is_opaque else patches
    return later


def _objects(owner: Any, matrix: Matrix = _UNMOVED, depth: int = 0) -> Iterator[tuple[Any, int, Matrix]]:
    """Each object in the order of drawing, its type, and the matrix of the forms round it."""
    count = pdfium.FPDFFormObj_CountObjects if depth else pdfium.FPDFPage_CountObjects
    get, type_of = pdfium.FPDFFormObj_GetObject if depth else pdfium.FPDFPage_GetObject, pdfium.FPDFPageObj_GetType
    for index in range(count(owner)):
        each = get(owner, index)
        if (kind := type_of(each)) != pdfium.FPDF_PAGEOBJ_FORM:
            yield each, kind, matrix
        elif depth < _MAX_DEPTH:
            yield from _objects(each, _matrix(each, matrix), depth + 1)


def _matrix(each: Any, outer: Matrix) -> Matrix:
    own = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(each, own)
    linear = (*outer[:4], 0.0, 0.0)
    return (*_moved(own.a, own.b, linear), *_moved(own.c, own.d, linear), *_moved(own.e, own.f, outer))


def _moved(x: float, y: float, matrix: Matrix) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def _around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _bounds(each: Any, matrix: Matrix) -> Box:
    left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetBounds(each, left, bottom, right, top)
    if matrix is _UNMOVED:
        return left.value, bottom.value, right.value, top.value
    return _around([_moved(left.value, bottom.value, matrix), _moved(right.value, top.value, matrix)])


def _is_thin(box: Box) -> bool:
    across, along = sorted((box[2] - box[0], box[3] - box[1]))
    return across <= _THIN and along > max(1.5, 1.5 * across)


def _draw_mode(path: Any) -> tuple[bool, bool]:
    """Whether it is filled, and whether it is stroked."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    return bool(fill.value), bool(stroke.value)


def _lines(path: Any, outer: Matrix) -> list[Box]:
    """The parts of a path that is made of nothing but lines. One path may strike many words."""
    count = pdfium.FPDFPath_CountSegments(path)
    if count > _MOST_POINTS:
        return []
    x, y, matrix = ctypes.c_float(), ctypes.c_float(), _matrix(path, outer)
    parts: list[list[tuple[float, float]]] = []
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = _moved(x.value, y.value, matrix)
        if not parts or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            if parts and len(parts[-1]) > 1 and not _is_thin(_around(parts[-1])):
                return []
            parts.append([])
        elif (
            len(parts[-1]) > _POINTS_OF_A_LINE
            or min(abs(point[0] - parts[-1][0][0]), abs(point[1] - parts[-1][0][1])) > _THIN
        ):
            return []
        parts[-1].append(point)
    lines = [box for box in map(_around, parts) if _is_thin(box)]
    return lines if lines and _is_inked_thinly(path, matrix) else []


def _is_inked_thinly(path: Any, matrix: Matrix) -> bool:
    """A broad stroke is a highlighter's, and a white or clear one is not seen."""
    filled, stroked = _draw_mode(path)
    width, colour = ctypes.c_float(), [ctypes.c_uint() for _ in range(4)]
    if stroked:
        pdfium.FPDFPageObj_GetStrokeWidth(path, width)
    is_known = (pdfium.FPDFPageObj_GetStrokeColor if stroked else pdfium.FPDFPageObj_GetFillColor)(path, *colour)
    is_seen = not is_known or (colour[3].value > 25 and min(each.value for each in colour[:3]) < 245)
    scale = abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) ** 0.5
    return bool((filled or stroked) and is_seen and width.value * scale <= _THIN)
