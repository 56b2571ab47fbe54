"""Looks into a PDF's compressed streams before pdfium does, which sets no bounds and passes over damage in silence."""

from __future__ import annotations

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gymc.compiler.reading.document import Request
from gymc.compiler.reading.limits import MAX_PAGE_DRAWING_BYTES, MAX_STREAM_BYTES
from gymc.errors import InputError

_STREAM = re.compile(rb">>\s*stream(?:\r\n|\n|\r)")
_NOT_DRAWING = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_PLAIN_FLATE = re.compile(rb"/Filter\s*(?:/FlateDecode|\[\s*/FlateDecode\s*\])")
_DRAWS = re.compile(rb"(/[^\s/\[\]()<>]+)\s+Do\b")
_OBJECT_COST = 1000
"""What opening a form costs, in bytes of drawing."""


def check_streams(request: Request, pages: Sequence[int], *, encrypted: bool) -> list[str]:
    """Refuses a PDF that expands without bound or whose pages are damaged, and gives any warnings.

    A quick pass over the bytes clears nearly every file. The rest are parsed, page by page.
    """
    if not encrypted and _is_plainly_sound(request):
        return []
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    with _complaints() as complaints:
        number = pages[0]
        try:
            reader = PdfReader(io.BytesIO(request.data))
            if encrypted and not reader.decrypt(""):
                reader.decrypt(request.password or "")
            sizes: dict[int, int] = {}
            for number in pages:
                page = reader.pages[number - 1]
                complaints.clear()
                contents = page.get_contents()
                size = _drawn_size(contents.get_data(), page, sizes) if contents is not None else 0
                if size > MAX_PAGE_DRAWING_BYTES:
                    raise _unbounded(f"{request.name}, page {number}")
                if any(record.name == "pypdf.filters" for record in complaints):
                    raise InputError(
                        f"{request.name}, page {number}: it is damaged; get a fresh copy, or leave it out with --pages"
                    )
        except (LimitReachedError, RecursionError):
            raise _unbounded(f"{request.name}, page {number}") from None
        except InputError:
            raise
        except Exception:  # pypdf raises whatever a damaged object leads it into, and pdfium may still read the file
            return [f"{request.name} is damaged at or after page {number}, so check its rules against the original."]
    return []


def _unbounded(place: str) -> InputError:
    return InputError(
        f"{place}: its content expands far beyond any real page; get a fresh copy, or print it to a new PDF"
    )


def _is_plainly_sound(request: Request) -> bool:
    data, sound = request.data, True
    repeats, largest, total, at = 1, 0, 0, 0
    while found := _STREAM.search(data, at):
        header = data[max(at, data.rfind(b"obj", at, found.start())) : found.start()]
        at = data.find(b"endstream", found.end())
        if at < 0:
            return False
        if _NOT_DRAWING.search(header):
            continue
        content = data[found.end() : at]
        if _PLAIN_FLATE.search(header):
            try:
                content = zlib.decompressobj().decompress(content, MAX_STREAM_BYTES + 1)
            except zlib.error:
                sound = False
        elif b"/Filter" in header:
            # One Flate stage multiplies by about a thousand at most, so a short stream cannot hurt.
            is_form = b"/Form" in header
            sound &= len(content) < 20_000 and len(re.findall(rb"/(?:Fl|LZW|R)\w*Decode", header)) < 2 and not is_form
        total += len(content)
        if len(content) > MAX_STREAM_BYTES or total > 10 * MAX_STREAM_BYTES + 50 * len(data):
            raise _unbounded(f"{request.name}, byte {found.end():,}")
        largest = max(largest, len(content))
        if b"/Form" in header:
            repeats = min(repeats * max(1, len(_DRAWS.findall(content))), MAX_PAGE_DRAWING_BYTES)
    return sound and repeats < 10_000 and largest < MAX_PAGE_DRAWING_BYTES


def _drawn_size(content: bytes, owner: Any, sizes: dict[int, int]) -> int:
    """The bytes of drawing in the content, with each form counted as often as it is drawn."""
    forms = owner.get("/Resources", {})
    forms = forms.get_object().get("/XObject") if forms else None
    size = len(content)
    for name, times in Counter(_DRAWS.findall(content)).items() if forms else ():
        form = forms.get_object().get(name.decode("latin-1"))
        if form is None or (form := form.get_object()).get("/Subtype") != "/Form":
            continue
        if id(form) not in sizes:
            sizes[id(form)] = 0  # a form that draws itself is drawn once
            inner = form if "/Resources" in form else owner
            sizes[id(form)] = _OBJECT_COST + _drawn_size(form.get_data(), inner, sizes)
        size += times * sizes[id(form)]
    return size


@contextmanager
def _complaints() -> Iterator[list[logging.LogRecord]]:
    """Collects what pypdf logs, and keeps it off the terminal."""
    records: list[logging.LogRecord] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            records.append(record)

    logger, handler = logging.getLogger("pypdf"), Collector()
    level, propagate = logger.level, logger.propagate
    logger.addHandler(handler)
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    try:
        yield records
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        logger.propagate = propagate
