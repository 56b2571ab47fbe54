"""An SQLite index of a ledger. It lies in the user's cache, so that looking at a run never changes the run."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from platformdirs import user_cache_path
from pydantic import ValidationError

from gymc.errors import InputError
from gymc.types.episode import Episode
from gymc.workbench.safe_reads import NotFoundError

VERSION = 1
KEPT_DAYS = 30
BATCH = 5000

# The responses stand apart, so that a filter which does not search them reads only narrow rows. `by_reward` holds
# what the broad filters ask, so that they are counted and ordered with no sorting.
_SCHEMA = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS episodes (
    line INTEGER PRIMARY KEY, start INTEGER, phase TEXT, step INTEGER, checkpoint TEXT, split TEXT, task TEXT,
    family TEXT, rule TEXT, grp INTEGER, sample INTEGER, reward REAL, correct REAL, parsed REAL, truncated INTEGER
);
CREATE TABLE IF NOT EXISTS responses (line INTEGER PRIMARY KEY, response TEXT);
CREATE TABLE IF NOT EXISTS reach (size, lines, damaged, last_start, last_hash, modified, step, grp);
CREATE INDEX IF NOT EXISTS by_reward ON episodes (reward, line, phase, split, family, correct, parsed, grp);
CREATE INDEX IF NOT EXISTS by_task ON episodes (task);
CREATE INDEX IF NOT EXISTS by_step ON episodes (step);
CREATE INDEX IF NOT EXISTS by_checkpoint ON episodes (checkpoint) WHERE checkpoint IS NOT NULL;
"""

RuleOf = Callable[[str], str | None]


class _Row(Episode):
    hash: str


@dataclass
class _Reach:
    """How much of the ledger is indexed."""

    size: int = 0
    lines: int = 0
    damaged: int = 0
    last_start: int = 0
    last_hash: str = hashlib.sha256().hexdigest()
    modified: int = 0
    step: int = -1
    group: int = 0

    def still_holds(self, ledger: BinaryIO, status: os.stat_result) -> bool:
        """A row holds the hash of all before it, so the last one tells whether a resume has cut the ledger back."""
        ledger.seek(self.last_start)
        edited_in_place = status.st_size == self.size and status.st_mtime_ns != self.modified
        last = ledger.read(self.size - self.last_start)
        return not edited_in_place and hashlib.sha256(last).hexdigest() == self.last_hash


class LedgerIndex:
    def __init__(self, ledger: Path) -> None:
        self._ledger, self._lock = ledger, threading.Lock()
        self._database = _open(ledger)
        self.damaged = 0
        """Lines that are not ledger rows, which are left out."""

    def update(self, rule_of: RuleOf) -> None:
        """Add the rows that are new, or all of them again if the earlier ones have changed."""
        with self._lock:
            try:
                self._update(rule_of)
            except sqlite3.DatabaseError:  # The cache was cleared or damaged since it was opened.
                self._database.close()
                self._database = _open(self._ledger, anew=True)
                self._update(rule_of)

    def _update(self, rule_of: RuleOf) -> None:
        with self._database as database, self._ledger.open("rb") as ledger:
            database.execute("BEGIN IMMEDIATE")  # Another workbench may have this run open.
            status = os.fstat(ledger.fileno())
            reach = _Reach(*(database.execute("SELECT * FROM reach").fetchone() or ()))
            if not reach.still_holds(ledger, status):
                reach = _Reach()
                for table in ("episodes", "responses", "reach"):
                    database.execute(f"DELETE FROM {table}")
            if status.st_size > reach.size:
                ledger.seek(reach.size)
                self._add(_new_rows(ledger, reach, rule_of))
                reach.modified = status.st_mtime_ns
                database.execute("DELETE FROM reach")
                database.execute("INSERT INTO reach VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(reach))
            self.damaged = reach.damaged

    def _add(self, rows: Iterator[tuple[Any, ...]]) -> None:
        while batch := list(islice(rows, BATCH)):
            marks = ", ".join("?" * (len(batch[0]) - 1))
            self._database.executemany(f"INSERT INTO episodes VALUES ({marks})", (row[:-1] for row in batch))
            self._database.executemany("INSERT INTO responses VALUES (?, ?)", ((row[0], row[-1]) for row in batch))

    def select(self, query: str, values: Sequence[Any] = ()) -> list[dict[str, Any]]:
        with self._lock:
            return [dict(row) for row in self._database.execute(query, values)]

    def episodes(self, condition: str, values: Sequence[Any]) -> dict[int, Episode]:
        """Whole, as the ledger has them, by their lines."""
        found: dict[int, Episode] = {}
        with self._ledger.open("rb") as ledger:
            for row in self.select(f"SELECT line, start FROM episodes WHERE {condition} ORDER BY line", values):
                ledger.seek(row["start"])
                try:
                    found[row["line"]] = _Row.model_validate_json(ledger.readline())
                except ValidationError:
                    raise InputError(f"{self._ledger}: changed while it was read. Load the page again.") from None
        return found

    def episode(self, line: int) -> Episode:
        if not (found := self.episodes("line = ?", [line])):
            raise NotFoundError(f"Line {line} of this run's ledger is not an episode.")
        return found[line]


def _new_rows(ledger: BinaryIO, reach: _Reach, rule_of: RuleOf) -> Iterator[tuple[Any, ...]]:
    """Moves `reach` along. A line that is still being written is left for next time."""
    last = None
    for text in ledger:
        if not text.endswith(b"\n"):
            break
        last, reach.last_start, reach.size, reach.lines = text, reach.size, reach.size + len(text), reach.lines + 1
        try:
            row = _Row.model_validate_json(text)
        except ValidationError:
            reach.damaged += 1
            continue
        if row.phase == "train":
            reach.group = reach.group + (row.sample == 0) if row.step == reach.step else 1
            reach.step = row.step
        yield (
            *(reach.lines, reach.last_start, row.phase, row.step, row.checkpoint, row.split, row.task_id, row.family),
            *(rule_of(row.task_id), reach.group if row.phase == "train" else None, row.sample, row.reward),
            *(row.parts.get("correct"), row.parts.get("parsed"), row.truncated, row.response),
        )
    if last is not None:
        reach.last_hash = hashlib.sha256(last).hexdigest()


def _open(ledger: Path, *, anew: bool = False) -> sqlite3.Connection:
    """A damaged index is made anew, and where the cache cannot be written it is held in memory."""
    folder = user_cache_path("gymc") / "ledgers"
    file = folder / f"{hashlib.sha256(os.fsencode(ledger.resolve())).hexdigest()[:32]}-{VERSION}.sqlite"
    with suppress(OSError, sqlite3.Error):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        file.touch()
        for other in folder.glob("*.sqlite"):
            if (anew and other == file) or time.time() - other.stat().st_mtime > KEPT_DAYS * 86400:
                other.unlink()
        try:
            return _connect(str(file))
        except sqlite3.DatabaseError:
            file.unlink()
            return _connect(str(file))
    return _connect(":memory:")


def _connect(place: str) -> sqlite3.Connection:
    database = sqlite3.connect(place, timeout=120, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.executescript(_SCHEMA)
    return database
