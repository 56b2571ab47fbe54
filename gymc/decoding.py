"""Bytes to text, for every file that a user gives."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from pathlib import Path

from gymc.errors import InputError


def decode(
    data: bytes, path: str | Path, encoding: str | None = None, note: Callable[[str], object] | None = None
) -> str:
    """The text in `encoding`, or in the one that chardet finds. `note` is told of any other than UTF-8."""
    import chardet  # Here, or every command would wait for it to load.

    # Among the encodings of older eras, chardet takes the ½ of Windows-1252 for œ.
    era, whole = chardet.EncodingEra.MODERN_WEB, len(data) + 1
    name = (
        encoding or chardet.detect(data, encoding_era=era, max_bytes=whole, prefer_superset=True)["encoding"] or "UTF-8"
    )
    try:
        # Decoded as a stream, so a file that ends within a character loses that character alone.
        text = codecs.getincrementaldecoder(name)().decode(data).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{path}: not {name} text. Save it as UTF-8, or give --encoding.") from None
    if note and text.encode(errors="replace") not in data:
        note(f"{path} was read as {name}." + ("" if encoding else " If its letters look wrong, give --encoding."))
    return text
