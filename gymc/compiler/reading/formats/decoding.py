"""Bytes to text, however the file was saved."""

from __future__ import annotations

import codecs
import re

from gymc.compiler.reading.document import ReadRequest
from gymc.compiler.reading.limits import MAX_TEXT_BYTES
from gymc.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding) ?= ?[\"']?([\w-]+)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes, *, whole: bool = True) -> str | None:
    """The text with every line ending as a line feed, or None if the bytes are not text."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        text = codecs.getincrementaldecoder(encoding)("replace").decode(data, whole)
    else:
        text = _eight_bit(data, whole)
    text = _TERMINAL_COLOUR.sub("", text.replace("\ufeff", "").rstrip("\0\x1a"))
    if _is_binary(text[:2000]) or _is_binary(text):
        return None
    return re.sub("\r\r\n|\r\n?|[\x85\u2028\u2029]", "\n", text.replace("\0", ""))


def text_of(request: ReadRequest) -> str:
    if len(request.data) > MAX_TEXT_BYTES:
        raise InputError(f"{request.name}: it holds more than {MAX_TEXT_BYTES:,} bytes of text; split it into parts")
    text = decode(request.data)
    if text is None:
        raise InputError(f"{request.name}: it begins as text and goes on as binary data; save it again as UTF-8")
    return text


def _is_binary(text: str) -> bool:
    return len(_CONTROL.findall(text)) > 0.01 * len(text)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2], data[1:2000:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 > odd.count(0) else None


def _eight_bit(data: bytes, whole: bool) -> str:
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(data, whole)
    if not _STRAY_BYTE.search(text) or _is_binary(text[:2000]):
        return text
    if (declared := _DECLARED.search(data[:4000])) and not re.search(rb"(?i)utf|8859-1$|latin|ascii", declared[1]):
        try:
            return data.decode(declared[1].decode("ascii"), "replace")
        except (LookupError, UnicodeError):
            pass
    # Byte by byte, because text pasted together from both encodings is common.
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)
