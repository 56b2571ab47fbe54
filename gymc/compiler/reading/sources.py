"""The files that a user's paths stand for."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gymc.compiler.reading.limits import MAX_FILE_BYTES, MAX_FILES
from gymc.errors import InputError

_OUTPUT_MARKS = ("gym.json", "run.json")
# What lies beside documents in a folder, and would pass for plain text.
_NOT_DOCUMENTS = frozenset(
    [
        ".css",
        ".js",
        ".json",
        ".jsonl",
        ".yaml",
        ".yml",
        ".toml",
        ".ini",
        ".csv",
        ".tsv",
        ".py",
        ".sh",
        ".svg",
        ".log",
        ".lock",
    ]
)


class Source(NamedTuple):
    path: Path
    name: str
    named: bool
    """Whether the user gave this very file, and not a folder that holds it."""

    def read(self) -> bytes:
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(f"{self.name}: it is larger than {MAX_FILE_BYTES:,} bytes; split it into parts")
            return self.path.read_bytes()
        except OSError as error:
            raise InputError(f"{self.name}: it cannot be read ({error.strerror}); check its permissions") from error


def find_sources(paths: Sequence[Path]) -> list[Source]:
    """Files in the order given, and each folder's files in the order of their names, with 2 before 10."""
    found: dict[Path, Source] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, it never raises
            files = list(islice(_files_in(path), MAX_FILES + 1))
            if not files or len(files) > MAX_FILES:
                problem = f"more than {MAX_FILES:,} files" if files else "no document"
                raise InputError(f"{path}: the folder holds {problem}; give the rulebook's own file or folder")
            sources = [Source(file, _printable(file.relative_to(path).as_posix()), False) for file in files]
        elif os.path.isfile(path):  # noqa: PTH113
            sources = [Source(path, _printable(path.name), True)]
        else:
            raise InputError(f"{path}: there is no such file or folder; check the path")
        for source in sources:
            found.setdefault(source.path.resolve(), source)
    if not found:
        raise InputError("no document was given; name a file or a folder")
    return _named_apart(list(found.values()))


def _files_in(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        raise InputError(f"{folder}: it cannot be listed ({error.strerror}); check its permissions") from error
    for entry in entries:
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.is_file() and entry.suffix.lower() not in _NOT_DOCUMENTS:
            yield entry
        elif entry.is_dir() and not entry.is_symlink() and not any((entry / mark).exists() for mark in _OUTPUT_MARKS):
            yield from _files_in(entry)


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name.casefold()), path.name


def _printable(name: str) -> str:
    return " ".join(name.encode("utf-8", "replace").decode().splitlines())


def _named_apart(sources: list[Source]) -> list[Source]:
    seen: Counter[str] = Counter()
    named = []
    for source in sources:
        seen[source.name] += 1
        named.append(source._replace(name=f"{source.name} ({seen[source.name]})") if seen[source.name] > 1 else source)
    return named
