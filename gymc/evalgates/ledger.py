"""The append-only record of every episode. Each row's hash covers the row and the hash before it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gymc.errors import GymcError
from gymc.store.files import append_lines, json_line
from gymc.types.episode import Episode


def _link(previous: str, row: dict[str, Any]) -> str:
    return hashlib.sha256((previous + json.dumps(row, sort_keys=True, separators=(",", ":"))).encode()).hexdigest()


class Ledger:
    def __init__(self, path: Path, head: str = "") -> None:
        self.path = path
        self.head = head
        """The hash of the last row."""

    def append(self, episodes: Iterable[Episode]) -> None:
        lines = []
        for episode in episodes:
            row = episode.model_dump(mode="json")
            self.head = _link(self.head, row)
            lines.append(json_line(row | {"hash": self.head}))
        append_lines(self.path, lines)


def read_ledger(path: Path) -> Iterator[Episode]:
    """Raises GymcError at the first row that does not follow from those before it."""
    head = ""
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                row = json.loads(line)
                claimed = row.pop("hash")
                episode = Episode.model_validate(row)
            except (ValueError, KeyError, TypeError, AttributeError):
                raise GymcError(f"{path}: line {number} is not a ledger row.") from None
            head = _link(head, row)
            if head != claimed:
                raise GymcError(f"{path}: line {number} was changed, or a row before it was removed.")
            yield episode
