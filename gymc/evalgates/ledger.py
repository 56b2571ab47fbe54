"""The append-only record of every episode. Each row's hash covers the row and the hash before it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gymc.errors import GymcError
from gymc.store.files import append_lines, json_line, reading
from gymc.types.episode import Episode

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False).encode


def _link(previous: str, row: dict[str, Any]) -> str:
    return hashlib.sha256((previous + _canonical(row)).encode()).hexdigest()


class Ledger:
    def __init__(self, path: Path, head: str = "") -> None:
        self.path = path
        self.head = head
        """The hash of the last row."""

    def append(self, episodes: Iterable[Episode]) -> None:
        head, lines = self.head, []
        for episode in episodes:
            row = episode.model_dump(mode="json")
            head = _link(head, row)
            lines.append(json_line(row | {"hash": head}))
        append_lines(self.path, lines)
        self.head = head


class LedgerRow(NamedTuple):
    line: int
    episode: Episode
    hash: str
    end: int
    """The size of the ledger, in bytes, when this row was its last."""


def ledger_rows(path: Path) -> Iterator[LedgerRow]:
    """Holds one row at a time. Raises GymcError at the first that does not follow from those before it."""
    head, end = "", 0
    with reading(path) as lines:
        for number, line in enumerate(lines, 1):
            try:
                row = json.loads(line)
                claimed = row.pop("hash")
                episode = Episode.model_validate(row)
                head = _link(head, row)
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                raise GymcError(f"{path}: line {number} is not a ledger row.") from None
            if head != claimed:
                raise GymcError(f"{path}: line {number} was changed, or a row before it was removed.")
            end += len(line)
            yield LedgerRow(number, episode, head, end)


def read_ledger(path: Path) -> Iterator[Episode]:
    """The episodes of `ledger_rows`."""
    return (row.episode for row in ledger_rows(path))
