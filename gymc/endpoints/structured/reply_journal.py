"""An append-only file of every reply that was paid for."""

from __future__ import annotations

import json
import threading
from collections import defaultdict
from pathlib import Path
from typing import Any, Literal

from gymc.errors import InputError
from gymc.store.files import append_lines, json_lines
from gymc.types.frozen import Frozen

Outcome = Literal["whole", "cut off", "filtered"]


class JournalRow(Frozen):
    format_version: Literal[3] = 3
    request: str
    """`JsonRequest.key`."""
    step: str
    limit: int
    asked: str | None
    """The model that was asked. Another model is not held to its cut-off and filtered replies."""
    model: str
    outcome: Outcome
    text: str = ""
    """Only of a whole reply."""
    prompt_tokens: int
    completion_tokens: int
    estimated: bool
    """The server reported no usage."""


class ReplyJournal:
    """Safe to share between threads. A line that a kill cut short is skipped."""

    def __init__(self, path: Path) -> None:
        self._path, self._writing = path, threading.Lock()
        self._rows: defaultdict[str, list[JournalRow]] = defaultdict(list)
        data = path.read_bytes() if path.exists() else b""
        self._torn = not data.endswith(b"\n") and bool(data)
        for number, fields in json_rows(data):
            try:
                row = JournalRow.model_validate(fields)
            except ValueError:
                raise InputError(
                    f"{path}: line {number}: not a reply that this gymc wrote. Upgrade gymc, or delete the line."
                ) from None
            self._rows[row.request].append(row)

    def rows(self, request: str) -> list[JournalRow]:
        return list(self._rows.get(request, ()))

    def require_writable(self) -> None:
        """Raises OSError now, and not after a reply has been paid for."""
        self._append([])

    def add(self, row: JournalRow) -> None:
        with self._writing:
            self._append(["\n" * self._torn, json_lines([row])])
            self._torn = False
            self._rows[row.request].append(row)

    def _append(self, lines: list[str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        append_lines(self._path, lines)


def json_rows(data: bytes) -> list[tuple[int, dict[str, Any]]]:
    """The JSON objects of a JSONL file with their line numbers. Damaged lines are left out."""
    rows = []
    for number, line in enumerate(data.splitlines(), 1):
        try:
            row = json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            continue
        if isinstance(row, dict):
            rows.append((number, row))
    return rows
