"""The rows of a JSON Lines, JSON, CSV or Parquet file, each with its place."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gymc.decoding import decode
from gymc.errors import InputError

TELLING_COLUMNS = {"reference_response", "prompt", "scenario", "task_id", "target", "nums", "reward_model"}
"""A header has two of these. Lines above it are a title."""
DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 20


@dataclass(frozen=True)
class FileRow:
    file: Path
    place: str
    """`line 3`, or in a file that has no lines `row 3`."""
    cells: dict[str, Any]
    """Without those that are empty."""

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.file}: {self.place}: {problem}")


Records = Iterator[tuple[str, Any]]


def read_rows(path: Path, encoding: str | None = None, note: Callable[[str], None] | None = None) -> Iterator[FileRow]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a task file.") from None
    place, suffix = None, path.suffix.lower()
    if suffix in _TEXT_READERS:
        text = re.sub(r"\r\r\n|\r\n?", "\n", decode(data, path, encoding, note).rstrip("\0\x1a"))
        records = _TEXT_READERS[suffix](text, path)
    else:
        records = _parquet(data, path)
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{path}: {place}: not a JSON object. Give each task as one object.")
        cells = {column(key): value for key, value in record.items() if not _is_empty(value)}
        yield FileRow(path, place, cells)
    if place is None:
        raise InputError(f"{path}: has no rows. Give a file that has some.")


def column(name: str) -> str:
    """`Reference Response` is `reference_response`."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip()) or value != value  # pandas writes NaN.


def _json(text: str, path: Path) -> Records:
    """Objects one after another, on one line each or several, or one array of them."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[^\s\ufeff]")
    line, start, end = 1, 0, 0
    while found := gap.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            # A row that is cut short fails on the next line, so the row's own line is named.
            at = getattr(error, "lineno", line) if text[start] == "[" else line
            problem = getattr(error, "msg", "too large or too deep")
            raise InputError(f"{path}: line {at}: not valid JSON ({problem}). Correct the row, or remove it.") from None
        if isinstance(value, list) and not text[:start].strip():
            yield from ((f"row {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _table(text: str, path: Path) -> Records:
    lines = re.sub(r"[\ufeff\0]", "", text).split("\n")
    above, delimiter, header = _header(lines, path)
    reader = csv.reader(
        io.StringIO("\n".join(lines[above + 1 :])), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    limit, line = csv.field_size_limit(max(len(text), csv.field_size_limit())), above + 2
    try:
        for cells in reader:
            place, line = f"line {line}", above + 2 + reader.line_num
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"{path}: {place}: has more cells than the header. Quote text that holds {delimiter!r}."
                )
            if any(cell.strip() for cell in cells) and list(map(column, cells)) != header:
                yield place, {name: cell.strip() for name, cell in zip(header, cells, strict=False) if name}
    except csv.Error:
        raise InputError(f"{path}: line {line}: a quote is not closed, or text follows it. Correct the row.") from None
    finally:
        csv.field_size_limit(limit)


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """The index of the header's line, the delimiter and the columns."""
    for index, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        for delimiter in DELIMITERS:
            names = [
                column(cell)
                for cell in next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True), [])
            ]
            if len(TELLING_COLUMNS.intersection(names)) >= 2:
                for name in (name for at, name in enumerate(names) if name and name in names[:at]):
                    raise InputError(f"{path}: line {index + 1}: two columns are called {name}. Remove or rename one.")
                return index, delimiter, names
    raise InputError(
        f"{path}: line 1: no header of tasks. Name the columns prompt and reference_response, or target and nums."
    )


def _parquet(data: bytes, path: Path) -> Records:
    # Here, or every command would wait for it to load.
    import pyarrow  # type: ignore[import-untyped,unused-ignore]
    import pyarrow.parquet  # type: ignore[import-untyped,unused-ignore]

    try:
        batches = pyarrow.parquet.ParquetFile(io.BytesIO(data)).iter_batches(4096)
        rows = (row for batch in batches for row in batch.to_pylist())
        yield from ((f"row {number}", row) for number, row in enumerate(rows, 1))
    except (pyarrow.ArrowException, OSError, ValueError):
        raise InputError(f"{path}: not a whole Parquet file. Download or export it again.") from None


_TEXT_READERS = {".jsonl": _json, ".ndjson": _json, ".json": _json, ".csv": _table, ".tsv": _table}
SUFFIXES = (*_TEXT_READERS, ".parquet")
