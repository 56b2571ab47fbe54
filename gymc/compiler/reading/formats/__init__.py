"""The source formats. A new one is a module with `read(request) -> Document`, and a row in FORMATS."""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gymc.compiler.reading.document import Document, ReadRequest
from gymc.compiler.reading.limits import MAX_TEXT_BYTES
from gymc.decoding import decode
from gymc.errors import InputError

_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(?:!doctype html|html|head|body|meta|title)\b",
    re.IGNORECASE | re.DOTALL,
)
_HTML_BLOCK_END = re.compile(r"</(?:p|li|h[1-6]|div)>|<p>", re.IGNORECASE)
_MARKDOWN = re.compile(r"^#{1,6} +\S|\*\*\w[^*\n]*\*\*|\]\([^)\s]{1,200}\)|^\|? *:?-{3,}:? *\||^\d+\\\. ", re.MULTILINE)
_UNPRINTED = re.compile(r"\ufeff|\x1b\[[\d;]*m")  # The byte order marks of joined files, and a terminal's colours.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\x85\u2028\u2029]")


class UnsupportedFormat(InputError):
    """A file is in none of the formats."""


def _is_html(request: ReadRequest, text: str) -> bool:
    if _HTML.match(text[:5000]):
        return True
    is_fragment = text.lstrip().startswith("<") and not _MARKDOWN.search(text)
    return (is_fragment or request.name.lower().endswith((".html", ".htm"))) and bool(_HTML_BLOCK_END.search(text))


def _is_markdown(request: ReadRequest, text: str) -> bool:
    return bool(text) and (request.name.lower().endswith((".md", ".markdown")) or len(_MARKDOWN.findall(text)) > 1)


class Format(NamedTuple):
    name: str
    """Also the name of its module, which is imported only when a file needs it."""
    recognises: Callable[[ReadRequest, str], bool]
    """Is given the file and its first characters, which are empty if it is not text."""


FORMATS = (
    Format("pdf", lambda request, _: bool(re.search(rb"(?:^|[\n\r\xbf\0])\s*%PDF-\d", request.data[:1024]))),
    Format("docx", lambda request, _: request.data.startswith(b"PK\x03\x04") and b"word/" in request.data),
    Format("html", _is_html),
    Format("markdown", _is_markdown),
    Format("text", lambda _, text: bool(text) and not text.lstrip().startswith(("{\\rtf", "<?xml", "%!PS"))),
)

_CURES = {
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file; save it as DOCX without a password",
    b"{\\rtf": "it is RTF; save it as DOCX",
    b"PK\x03\x04": "it is an archive but not a DOCX; unpack it, or save it as DOCX or PDF",
    b"\x1f\x8b": "it is compressed; unpack it",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"), "it is an image; save the scan as a PDF"),
}


def read_document(request: ReadRequest) -> tuple[str, Document]:
    """The name of the file's format, told from its content, and its blocks."""
    notes: list[str] = []
    if not any(recognises(request, "") for _, recognises in FORMATS):
        request = replace(request, text=_text_of(request, notes))
    for name, recognises in FORMATS:
        if recognises(request, request.text[:100_000]):
            try:
                document: Document = importlib.import_module(f"{__name__}.{name}").read(request)
            except RecursionError:
                raise InputError(f"{request.name}: an equation or a style is nested too deep; flatten it") from None
            return name, replace(document, warnings=notes + document.warnings)
    cures = (cure for magic, cure in _CURES.items() if request.data.startswith(magic))
    cure = next(cures, "get a fresh copy, save it in one of those formats, or give the right --encoding")
    raise UnsupportedFormat(f"{request.name}: the content is not PDF, DOCX, HTML, Markdown or text: {cure}")


def _text_of(request: ReadRequest, notes: list[str]) -> str:
    """Empty if the file is not text."""
    if len(request.data) > MAX_TEXT_BYTES:
        raise UnsupportedFormat(f"{request.name}: a text file may hold {MAX_TEXT_BYTES:,} bytes; split it into parts")
    try:
        text = decode(request.data, request.name, request.encoding, notes.append)
    except InputError:
        return ""
    text = _UNPRINTED.sub("", text.rstrip("\0\x1a"))
    is_binary = len(_CONTROL.findall(text)) > 0.01 * len(text)
    return "" if is_binary else _LINE_END.sub("\n", text.replace("\0", ""))
