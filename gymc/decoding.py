"""Read the text files that people write for gymc, as their editors save them."""

from __future__ import annotations

from pathlib import Path

from gymc.errors import InputError


def encoding_of(opening: bytes) -> str:
    """UTF-8 with or without a byte order mark, or UTF-16 with one, which is what PowerShell writes."""
    return "utf-16" if opening[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"


def decode(data: bytes, path: str | Path) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
