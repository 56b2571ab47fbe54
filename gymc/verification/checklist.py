"""What a verification has worked out again, what it could not, and what it makes of a version."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gymc.errors import GymcError
from gymc.store.files import changed_files


class Mismatch(GymcError):
    """Something stored is not what the records give."""


@dataclass
class Checklist:
    recomputed: list[str] = field(default_factory=list)
    not_recomputed: list[str] = field(default_factory=list)
    """Sentences. Whatever is checked by hash and consistency alone must be named here."""
    remarks: list[str] = field(default_factory=list)

    def is_current(self, what: str, place: Path, *, stored: int, current: int, first: int) -> bool:
        """Whether this gymc has the version that wrote a thing. If it has not, that goes on the list.

        `first` is the oldest version that ever wrote a folder in this format, so an older one is a false claim.
        """
        if stored < first:
            raise Mismatch(f"{place}: claims version {stored} of the {what}, which never wrote a folder like this.")
        if stored > current:
            raise Mismatch(f"{place}: claims version {stored} of the {what}, which this gymc lacks. Upgrade gymc.")
        line = f"{place}: written by version {stored} of the {what}, and this gymc has version {current}."
        if stored < current and line not in self.not_recomputed:
            self.not_recomputed.append(line)
        return stored == current


def require_hashes(folder: Path, hashes: Mapping[str, str]) -> None:
    for name in changed_files(folder, hashes):
        raise Mismatch(f"{folder / name}: missing, or not the file that was hashed.")


def require_listed(manifest: Path, listed: Mapping[str, str], *names: str) -> None:
    """A file that is struck from the list would go unchecked."""
    for name in names:
        if name not in listed:
            raise Mismatch(f"{manifest}: has no hash of {name}.")


def require_no_strays(folder: Path, part: str, listed: Mapping[str, str]) -> None:
    """For a part of the folder from which a loader or an import might prefer an added file to one that was hashed."""
    for path in sorted((folder / part).rglob("*")):
        # Browsing a folder leaves hidden files in it, and importing from it leaves bytecode.
        harmless = path.name.startswith(".") or path.parent.name == "__pycache__"
        if not (path.is_dir() or harmless or path.relative_to(folder).as_posix() in listed):
            raise Mismatch(f"{path}: was added, as no manifest lists it.")


def require_text(path: Path, expected: str, basis: str) -> None:
    stored = path.read_bytes().split(b"\n") if path.is_file() else []
    if stored != (lines := expected.encode().split(b"\n")):
        same = (number for number, pair in enumerate(zip(stored, lines, strict=False)) if pair[0] != pair[1])
        raise Mismatch(f"{path}: line {next(same, min(len(stored), len(lines))) + 1} is not what {basis}.")


def require_same(path: Path, stored: Any, expected: Any, basis: str, place: str = "") -> None:
    """Of two JSON values. Names the first field that differs."""
    if stored == expected:
        return
    if isinstance(stored, dict) and isinstance(expected, dict):
        for key in stored | expected:
            require_same(path, stored.get(key), expected.get(key), basis, f"{place}.{key}" if place else key)
    elif isinstance(stored, list) and isinstance(expected, list) and len(stored) == len(expected):
        for index, pair in enumerate(zip(stored, expected, strict=True)):
            require_same(path, *pair, basis, f"{place}[{index}]")
    raise Mismatch(f"{path}: {place or 'it'} is {_brief(stored)}, but {basis} {_brief(expected)}.")


def _brief(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:79]}…"
