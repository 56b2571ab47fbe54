"""Remember the gym that was last built in the current folder."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from gymc.errors import InputError

NOTE = Path(".gymc/last-gym")


def remember(gym: Path) -> None:
    with suppress(OSError):  # A read-only folder only costs the shortcut.
        NOTE.parent.mkdir(exist_ok=True)
        NOTE.write_bytes(os.fsencode(gym))


def recall() -> Path:
    if not NOTE.is_file():
        raise InputError("No gym has been built in this folder. Name one, or run `gymc build SOURCE` first.")
    return Path(os.fsdecode(NOTE.read_bytes()))
