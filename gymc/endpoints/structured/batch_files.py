"""A folder of `requests-N.jsonl` and `replies-N.jsonl` in OpenAI's Batch format."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gymc.endpoints.structured.reply_journal import json_rows
from gymc.endpoints.wire import encodable, server_says
from gymc.errors import InputError
from gymc.seeds import digest
from gymc.store.files import json_line, write_text

ROUTE = "/v1/chat/completions"
MOST_LINES, MOST_BYTES = 50_000, 200_000_000
"""OpenAI's limits on one batch file."""


@dataclass(frozen=True)
class BatchFolder:
    path: Path
    model: str | None = None
    """Written in each request. OpenAI needs it, and `vllm run-batch` does not."""


def custom_id(body: dict[str, Any]) -> str:
    """A hash of the request without its model, so that a reply counts whichever model the file was sent to."""
    return digest({field: value for field, value in body.items() if field != "model"})


class BatchFiles:
    """What the folder holds now."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: is a file. Give --batch a folder.")
        self._folder, self._last = folder, 0
        self._bodies: defaultdict[str, list[Any]] = defaultdict(list)
        self._errors: dict[str, str] = {}
        self._files: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        """The numbers of the request files that hold each `custom_id` and model."""
        self._requested: defaultdict[int, set[str]] = defaultdict(set)
        self._replied: defaultdict[int, set[str]] = defaultdict(set)
        """The ids in each request file, and in each reply file that has come back."""
        for path in sorted(folder.glob("*.jsonl")):
            # A suffix lets OpenAI's error file stand beside its output, as replies-1-errors.jsonl.
            if found := re.fullmatch(r"requests-(\d+)|replies-(\d+)(\D.*)?", path.stem):
                number, data = int(found[1] or found[2]), path.read_bytes()
                self._last = max(self._last, number)
                if found[1]:
                    self._read_requests(number, data)
                elif data.strip():  # A runner may create its output file before it has any reply.
                    self._read_replies(path, number, data)
        self._unrelated = {n for n, ids in self._replied.items() if ids and ids.isdisjoint(self._requested[n])}

    def _read_requests(self, number: int, data: bytes) -> None:
        for _, row in json_rows(data):
            if isinstance(body := row.get("body"), dict):
                self._files[str(row.get("custom_id")), str(body.get("model"))].append(number)
                self._requested[number].add(str(row.get("custom_id")))

    def _read_replies(self, path: Path, number: int, data: bytes) -> None:
        rows = [encodable(row) for _, row in json_rows(data)]
        replies = [row for row in rows if "response" in row or "error" in row]
        # Taken as a batch that failed, an unreadable file would have every request paid for again.
        if not replies and (rows or len(data.strip().splitlines()) > 1):
            raise InputError(f"{path}: has no replies in OpenAI's Batch format. Put the output there, as UTF-8 JSONL.")
        self._replied[number].update(str(row.get("custom_id")) for row in replies)
        for row in replies:
            response = row["response"] if isinstance(row.get("response"), dict) else {}
            if row.get("error") or str(response.get("status_code", 200)) != "200":
                self._errors[str(row.get("custom_id"))] = server_says(row) or server_says(response.get("body"))
            else:
                self._bodies[str(row.get("custom_id"))].append(response.get("body"))

    def replies_to(self, body: dict[str, Any]) -> list[Any]:
        """The bodies of the replies that report no error."""
        return self._bodies.get(custom_id(body), [])

    def error_of(self, body: dict[str, Any]) -> str:
        """What the runner said of a failed request, after a colon, or nothing."""
        return self._errors.get(custom_id(body), "")

    def times_run(self, body: dict[str, Any]) -> int:
        """How many files that hold the request have come back."""
        return sum(number in self._replied for number in self._numbers(body))

    def waiting_in(self, body: dict[str, Any]) -> Path | None:
        """The file that holds the request and has not come back, if there is one."""
        for number in self._numbers(body):
            path = self._folder / f"requests-{number}.jsonl"
            if number not in self._replied:
                return path
            if number in self._unrelated:
                raise InputError(f"{reply_file(path)}: has no reply to {path.name}. Put that file's output there.")
        return None

    def _numbers(self, body: dict[str, Any]) -> list[int]:
        return self._files.get((custom_id(body), str(body.get("model"))), [])

    def write(self, bodies: Sequence[dict[str, Any]]) -> list[Path]:
        """Writes the next request file, or several if one would be too large."""
        parts: list[list[str]] = []
        size = 0
        for body in bodies:
            line = json_line({"custom_id": custom_id(body), "method": "POST", "url": ROUTE, "body": body})
            size += len(line.encode())
            if not parts or len(parts[-1]) == MOST_LINES or size > MOST_BYTES:
                parts.append([])
                size = len(line.encode())
            parts[-1].append(line)
        paths = [self._folder / f"requests-{self._last + n}.jsonl" for n in range(1, len(parts) + 1)]
        for path, lines in zip(paths, parts, strict=True):
            write_text(path, "".join(lines))
        return paths


def reply_file(requests: Path) -> Path:
    return requests.with_name(requests.name.replace("requests-", "replies-"))
