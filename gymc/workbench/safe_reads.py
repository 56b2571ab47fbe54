"""Read folders that may be a stranger's, and that another process may be writing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, TypeVar

from gymc.errors import InputError

Value = TypeVar("Value")


class NotFoundError(InputError):
    """A link names a gym, run, rule, task or episode that is not there."""


def enclosed(folder: Path, name: str) -> Path:
    """The path of a file of the folder. A link that leads out of it would show what the user never opened."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder / name}: is a link to a place outside {folder}. Put the file itself there.")
    return folder / name


def stamp(paths: Iterable[Path]) -> str:
    """Changes whenever one of the files does."""
    marks = []
    for path in paths:
        try:
            status = path.stat()
            marks.append(f"{status.st_ino:x}.{status.st_size:x}.{status.st_mtime_ns:x}")
        except OSError:
            marks.append("")
    return "-".join(marks)


class Fresh(Generic[Value]):
    """A value made from some files, and made again when they change."""

    def __init__(self, make: Callable[[], Value], *paths: Path) -> None:
        self._make, self._paths = make, paths
        self._held: tuple[str, Value] | None = None

    def __call__(self) -> Value:
        held, now = self._held, stamp(self._paths)
        if held is None or held[0] != now:
            held = self._held = now, self._make()
        return held[1]
