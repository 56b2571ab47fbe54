"""Files in, a rulebook out."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gymc.compiler.reading.document import ReadRequest
from gymc.compiler.reading.rulebook import Rulebook
from gymc.errors import InputError
from gymc.progress import SILENT, Progress


def read_rulebook(
    sources: Sequence[Path],
    *,
    pages: str | None = None,
    label_pattern: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    password: str | None = None,
    progress: Progress = SILENT,
) -> Rulebook:
    """The provisions of the files and folders, in order. The same bytes always give the same rulebook.

    `pages` is a range such as `3-9,12,20-` of each PDF. `label_pattern` is a regular expression for the start of a
    provision. `language` is an ISO 639-1 code and `encoding` a codec's name, and each is detected if it is not given.
    Bad input raises InputError, and a locked PDF raises PasswordNeeded.
    """
    # Imported here because compiling the word tables would slow every command that reads nothing.
    from gymc.compiler.reading.binding import bind
    from gymc.compiler.reading.numbering.pattern import compile_pattern
    from gymc.compiler.reading.volumes import read_volumes

    code = None if language is None else re.fullmatch(r"([a-z]{2})(?:[-_]\w+)?", language.strip().lower())
    if language is not None and not code:
        raise InputError(f"--language {language!r} is not a language code; give two letters, such as en or de")
    pattern = None if label_pattern is None else compile_pattern(label_pattern)
    with _collector_paused():
        volumes, warnings = read_volumes(sources, ReadRequest("", b"", pages, password, progress, encoding), pattern)
        return bind(volumes, code[1] if code else None, warnings)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading keeps nearly every object that it makes, so looking for cycles among them is time wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
