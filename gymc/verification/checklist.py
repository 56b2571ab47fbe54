"""What a verification has checked, what it has reproduced, and what it could not."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from gymc.errors import GymcError
from gymc.store.files import changed_files
from gymc.store.manifests import Versioned
from gymc.verification.versions import VERSIONS, first_version, version_of


class Mismatch(GymcError):
    """Something stored is not what the records give."""


@dataclass
class Checklist:
    integrity: list[str] = field(default_factory=list)
    reproduced: list[str] = field(default_factory=list)
    not_reproduced: dict[str, None] = field(default_factory=dict)
    """Sentences, in order and each once."""
    needs: dict[str, str] = field(default_factory=dict)
    """By component, the release that has the version which wrote the folder."""
    remarks: list[str] = field(default_factory=list)

    def skip(self, place: Path, why: str) -> None:
        self.not_reproduced[f"{place}: {why}"] = None

    def has(self, component: str, place: Path, folder: Versioned, stored: int | None = None) -> bool:
        """Whether this gymc has the version that wrote `place`. `stored` is that version, if `place` states its own."""
        first, current = first_version(component, folder.format_version), version_of(component)
        stored = folder.components.get(component, first) if stored is None else stored
        if not max(1, first) <= stored <= current:
            why = "this gymc lacks. Upgrade gymc" if stored > current else "never wrote a folder like this"
            raise Mismatch(f"{place}: claims version {stored} of the {component}, which {why}.")
        if stored < current:
            release = self.needs[component] = VERSIONS[component][stored - 1]
            self.skip(place, f"written by version {stored} of the {component}. gymc {release} reproduces it.")
        return stored == current

    def compare(self, path: Path, stored: BaseModel, again: BaseModel, basis: str) -> None:
        """A field that was added since the file was written cannot differ, and is listed if it has a value today."""
        require_same(path, stored, again, basis)
        if lacking := next(differences(stored, again), None):
            self.skip(path, f"has no {lacking[0]}, which this gymc would record.")


def differences(stored: Any, expected: Any, place: str = "", unset: bool = True) -> Iterator[tuple[str, Any, Any]]:
    """The dotted name and both values of each field that differs. `unset` includes those that `stored` lacks."""
    if isinstance(stored, BaseModel) and isinstance(expected, BaseModel):
        names = [
            n for n in type(stored).model_fields if n != "format_version" and (unset or n in stored.model_fields_set)
        ]
        stored, expected = ({name: getattr(model, name) for name in names} for model in (stored, expected))
    if isinstance(stored, list | tuple) and isinstance(expected, list | tuple) and len(stored) == len(expected):
        stored, expected = dict(enumerate(stored)), dict(enumerate(expected))
    if isinstance(stored, dict) and isinstance(expected, dict):
        for key in stored | expected:
            yield from differences(stored.get(key), expected.get(key), f"{place}.{key}".lstrip("."), unset)
    elif type(stored) is type(expected) is float and math.isclose(stored, expected, rel_tol=1e-12):
        pass  # Two machines' arithmetic may differ in the last place.
    elif stored is not expected and stored != expected:
        yield place, stored, expected


def require_same(path: Path, stored: Any, expected: Any, basis: str, place: str = "") -> None:
    for name, one, other in differences(stored, expected, place, unset=False):
        raise Mismatch(f"{path}: {name or 'it'} is {one!r:.80}, but {basis} {other!r:.80}.")


def require_files(manifest: Path, listed: Mapping[str, str], *needed: str, closed: tuple[str, ...] = ()) -> list[Path]:
    """Every listed file has its hash, the `needed` are listed, and the `closed` folders hold nothing else.

    A file struck from the list would go unchecked, and a loader might prefer an added file to one that was hashed.
    Returns the notes that a person has added there, which nothing loads.
    """
    folder, notes = manifest.parent, []
    for name in needed:
        if name not in listed:
            raise Mismatch(f"{manifest}: has no hash of {name}.")
    for name in changed_files(folder, listed):
        raise Mismatch(f"{folder / name}: missing, or not the file that was hashed.")
    for path in sorted(path for part in closed for path in (folder / part).rglob("*")):
        # Browsing a folder leaves hidden files in it, and importing from it leaves bytecode.
        harmless = path.name.startswith(".") or path.parent.name == "__pycache__"
        if not (path.is_dir() or harmless or path.relative_to(folder).as_posix() in listed):
            if path.suffix not in (".txt", ".md") or path.parent.name != "data":
                raise Mismatch(f"{path}: was added, as no manifest lists it.")
            notes.append(path)
    return notes
