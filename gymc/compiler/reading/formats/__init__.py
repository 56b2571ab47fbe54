"""The source formats. A new one is a module with `read(request) -> Document`, and a row in FORMATS."""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable
from typing import NamedTuple

from gymc.compiler.reading.document import Document, ReadRequest
from gymc.compiler.reading.formats.decoding import decode
from gymc.errors import InputError

_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(?:!doctype html|html|head|body|meta|title)\b",
    re.IGNORECASE | re.DOTALL,
)
_HTML_BLOCK_END = re.compile(r"</(?:p|li|h[1-6]|div)>|<p>", re.IGNORECASE)
_MARKDOWN = re.compile(r"^#{1,6} +\S|\*\*\w[^*\n]*\*\*|\]\([^)\s]{1,200}\)|^\|? *:?-{3,}:? *\||^\d+\\\. ", re.MULTILINE)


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
    beginning = "" if request.data.startswith(b"%PDF-") else decode(request.data[:100_000], whole=False) or ""
    for name, recognises in FORMATS:
        if recognises(request, beginning):
            return name, importlib.import_module(f"{__name__}.{name}").read(request)
    cures = (cure for magic, cure in _CURES.items() if request.data.startswith(magic))
    cure = next(cures, "get a fresh copy, or save it in one of those formats")
    raise UnsupportedFormat(f"{request.name}: the content is not PDF, DOCX, HTML, Markdown or text: {cure}")
