"""The rows of a JSON Lines, JSON, CSV, XLSX or Parquet file, each with its place."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gymc.compiler.tasks.importing.workbooks import sheets
from gymc.decoding import decode
from gymc.errors import InputError

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 20
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
UNREAD_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".xlsm", ".parquet", *UNREAD_SUFFIXES)
"""A file with one of these holds rows, and is no document."""


@dataclass(frozen=True)
class FileRow:
    file: Path
    place: str
    """`line 3`, or in a file that has no lines `row 3`."""
    cells: dict[str, Any]
    """Without those that are empty."""

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.file}: {self.place}: {problem}")


@dataclass(frozen=True)
class Header:
    """How a table's header row is told from a title above it."""

    matches: Callable[[set[str]], bool]
    """Given a row's cells, as `column` spells them."""
    missing: str
    """The problem and its cure, where no row matches."""


class _PrintedFloat(float):
    """A JSON number that keeps its spelling, since the rule id 1.10 is not 1.1."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


Records = Iterator[tuple[str, Any]]


def read_rows(
    path: Path, header: Header, encoding: str | None = None, note: Callable[[str], None] | None = None
) -> Iterator[FileRow]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a CSV, XLSX or JSONL file.") from None
    place, suffix = None, path.suffix.lower()
    if suffix in UNREAD_SUFFIXES or suffix not in (*SUFFIXES, ".txt"):
        raise InputError(f"{path}: gymc reads no rows from a file of this kind. Save it as XLSX, CSV or JSONL.")
    if suffix == ".parquet":
        records = _parquet(data, path)
    elif suffix in (".xlsx", ".xlsm"):
        records = _workbook(data, path, header)
    else:
        text = re.sub(r"\r\r\n|\r\n?", "\n", decode(data, path, encoding, note).rstrip("\0\x1a"))
        records = _json(text, path) if suffix in _JSON_SUFFIXES else _table(text, path, header)
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{path}: {place}: not a JSON object. Give each row as one object.")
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
    decoder, gap = json.JSONDecoder(parse_float=_PrintedFloat), re.compile(r"[^\s\ufeff]")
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


def _table(text: str, path: Path, wanted: Header) -> Records:
    lines = re.sub(r"[\ufeff\0]", "", text).split("\n")
    if (found := find_header(lines, wanted)) is None:
        raise InputError(f"{path}: line 1: {wanted.missing}")
    above, delimiter, header = found
    _require_distinct(header, f"{path}: line {above + 1}")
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
            yield from _record(place, header, cells)
    except csv.Error:
        raise InputError(f"{path}: line {line}: a quote is not closed, or text follows it. Correct the row.") from None
    finally:
        csv.field_size_limit(limit)


def find_header(lines: Sequence[str], wanted: Header) -> tuple[int, str, list[str]] | None:
    """The index of the header's line, the delimiter and the columns."""
    for index, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True), [])
            if wanted.matches(set(names := list(map(column, cells)))):
                return index, delimiter, names
    return None


def _require_distinct(names: list[str], place: str) -> None:
    for name in (name for at, name in enumerate(names) if name and name in names[:at]):
        raise InputError(f"{place}: two columns are called {name}. Remove or rename one.")


def _record(place: str, header: list[str], cells: Sequence[str]) -> Records:
    """Nothing for a row that is empty or repeats the header."""
    if any(cell.strip() for cell in cells) and list(map(column, cells)) != header:
        yield place, {name: cell.strip() for name, cell in zip(header, cells, strict=False) if name}


def _workbook(data: bytes, path: Path, wanted: Header) -> Records:
    """The rows of every sheet that has the header."""
    named = sheets(data, path)
    tables = {
        name: above
        for name, rows in named.items()
        for above, row in reversed(list(enumerate(rows[:LINES_ABOVE_HEADER])))
        if wanted.matches(set(map(column, row)))
    }
    if not tables:
        raise InputError(f"{path}: row 1: {wanted.missing}")
    for name, above in tables.items():
        header, sheet = list(map(column, named[name][above])), f"sheet {name}, " * (len(named) > 1)
        _require_distinct(header, f"{path}: {sheet}row {above + 1}")
        for number, cells in enumerate(named[name][above + 1 :], above + 2):
            yield from _record(f"{sheet}row {number}", header, cells)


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
