"""Looks into a PDF's compressed streams before pdfium does, which sets no bounds and passes over damage in silence."""

from __future__ import annotations

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from gymc.compiler.reading.document import ReadRequest
from gymc.compiler.reading.limits import MAX_PAGE_DRAWING_BYTES, MAX_STREAM_BYTES
from gymc.errors import InputError

_STREAM = re.compile(rb">>\s*stream(?:\r\n|\n|\r)")
_NOT_DRAWING = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_PLAIN_FLATE = re.compile(rb"/Filter\s*(?:/FlateDecode|\[\s*/FlateDecode\s*\])")
_DRAWS = re.compile(rb"(/[^\s/\[\]()<>]+)\s+Do\b")
_COMPRESSION = re.compile(rb"/(?:Fl|LZW|R)\w*Decode")
_OBJECT_NUMBER = re.compile(rb"(\d{1,10})\s+\d+\s+obj")
_MANY_REPEATS = 10_000
_OBJECT_COST = 1000
"""What opening a form costs, in bytes of drawing."""


class _Survey(NamedTuple):
    """What a quick pass over the bytes shows."""

    is_bounded: bool
    """False where only parsing can tell how far the pages expand."""
    broken: dict[int, str]
    """zlib's complaint about each object that does not inflate."""


def check_streams(request: ReadRequest, pages: Sequence[int], *, encrypted: bool) -> list[str]:
    """Refuses a PDF that expands without bound or whose pages are damaged, and gives any warnings.

    The quick pass clears nearly every file. The rest are parsed, page by page.
    """
    survey = _Survey(False, {}) if encrypted else _survey(request)
    if survey.is_bounded:
        return []
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    warnings: list[str] = []
    number = pages[0]
    with _silenced("pypdf"):
        try:
            reader = PdfReader(io.BytesIO(request.data))
            if encrypted and not reader.decrypt(""):
                reader.decrypt(request.password or "")
            sizes: dict[int, int] = {}
            for number in pages:
                warnings += _check_page(
                    reader.pages[number - 1], f"{request.name}, page {number}", survey.broken, sizes
                )
        except (LimitReachedError, RecursionError):
            raise _unbounded(f"{request.name}, page {number}") from None
        except InputError:
            raise
        except Exception:  # pypdf raises whatever a damaged object leads it into, and pdfium may still read the file
            warnings.append(
                f"{request.name} is damaged at or after page {number}, so check its rules against the original."
            )
    return warnings


def _check_page(page: Any, place: str, broken: dict[int, str], sizes: dict[int, int]) -> list[str]:
    if "/Contents" not in page:
        return []
    parts = page["/Contents"] if isinstance(page["/Contents"], list) else [page.raw_get("/Contents")]
    complaints = [broken[part.idnum] for part in parts if getattr(part, "idnum", None) in broken]
    if any("data check" not in complaint for complaint in complaints):
        raise InputError(f"{place}: it is damaged; get a fresh copy, or leave it out with --pages")
    contents = page.get_contents()
    if contents is not None and _drawn_size(contents.get_data(), page, sizes) > MAX_PAGE_DRAWING_BYTES:
        raise _unbounded(place)
    return [f"{place} fails its checksum, so check its rules against the original."] if complaints else []


def _unbounded(place: str) -> InputError:
    return InputError(
        f"{place}: its content expands far beyond any real page; get a fresh copy, or print it to a new PDF"
    )


def _survey(request: ReadRequest) -> _Survey:
    data, is_bounded = request.data, True
    broken: dict[int, str] = {}
    repeats, total, at = 1, 0, 0
    while found := _STREAM.search(data, at):
        header = data[max(at, data.rfind(b"obj", at, found.start()) - 20) : found.start()]
        if (at := data.find(b"endstream", found.end())) < 0:
            return _Survey(False, broken)
        if _NOT_DRAWING.search(header):
            continue
        content, is_form = data[found.end() : at], b"/Form" in header
        if _PLAIN_FLATE.search(header):
            try:
                content = zlib.decompressobj().decompress(content, MAX_STREAM_BYTES + 1)
            except zlib.error as error:
                is_bounded = False
                if content.strip():
                    broken |= dict.fromkeys(map(int, _OBJECT_NUMBER.findall(header)[-1:]), str(error))
        elif b"/Filter" in header:
            # One stage of compression multiplies by about a thousand at most, so a short stream cannot hurt.
            is_bounded &= len(content) < 20_000 and len(_COMPRESSION.findall(header)) < 2 and not is_form
        total += len(content)
        if len(content) > MAX_STREAM_BYTES or total > 10 * MAX_STREAM_BYTES + 50 * len(data):
            raise _unbounded(f"{request.name}, byte {found.end():,}")
        if is_form:
            repeats = min(repeats * max(1, len(_DRAWS.findall(content))), _MANY_REPEATS)
        is_bounded &= len(content) < MAX_PAGE_DRAWING_BYTES and repeats < _MANY_REPEATS
    return _Survey(is_bounded, broken)


def _drawn_size(content: bytes, owner: Any, sizes: dict[int, int]) -> int:
    """The bytes of drawing in the content, with each form counted as often as it is drawn."""
    resources = owner["/Resources"] if "/Resources" in owner else {}  # noqa: SIM401 - only indexing follows references
    forms = resources["/XObject"] if "/XObject" in resources else {}  # noqa: SIM401
    size = len(content)
    for name, times in Counter(_DRAWS.findall(content)).items():
        form = forms.get(name.decode("latin-1"))
        if form is None or (form := form.get_object()).get("/Subtype") != "/Form":
            continue
        if id(form) not in sizes:
            sizes[id(form)] = 0  # a form that draws itself is drawn once
            inner = form if "/Resources" in form else owner
            sizes[id(form)] = _OBJECT_COST + _drawn_size(form.get_data(), inner, sizes)
        size += times * sizes[id(form)]
    return size


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
