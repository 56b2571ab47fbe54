"""Finds tables: neighbouring lines whose gaps stand under one another."""

from __future__ import annotations

import re
from itertools import pairwise

from gymc.compiler.reading.document import Rows
from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.layout.page import Fragment
from gymc.compiler.reading.layout.rows import Row
from gymc.compiler.reading.numbering.labels import is_caption, parse_label

Column = tuple[float, float]

_LEADER = re.compile(r" ?\.{3,}$|^\.{3,} ?")
_CELL_GAP = 0.75
"""In ems."""


def mark_tables(rows: list[Row], em: float) -> None:
    """Sets `table` on the rows of one region that form a table."""
    start = floor = 0
    while start < len(rows):
        end, columns = _extent(rows, start) if _cell_count(rows[start]) > 1 else (start + 1, [])
        if end - start > 1 and _is_table(rows[start:end], columns, em):
            while start > floor and _is_column_head(rows[start - 1], rows[start], columns):
                start -= 1
                columns = _merged(columns, rows[start].fragments)
            for row in rows[start:end]:
                row.table = ()
            rows[start].table = _cells(rows[start:end], columns)
            start = floor = end
        else:
            start += 1


def _is_column_head(row: Row, below: Row, columns: list[Column]) -> bool:
    """Whether a line above the table is the top of a cell that is taller than its neighbours."""
    is_close = below.baseline - row.baseline < 1.6 * row.size and row.size == below.size
    fits = len(_merged(columns, row.fragments)) == len(columns)
    return is_close and fits and (row.left > columns[0][1] or len(row.fragments) > 1) and not ends_clause(row.text)


def _cell_count(row: Row) -> int:
    """A label or a marker that hangs before its text is no cell."""
    if len(row.fragments) == 1 or is_caption(row.text):
        return 1
    first, second = (fragment.text for fragment in row.fragments[:2])
    is_text = len(second) > 12 or (len(row.fragments) == 2 and (second[0].isalpha() or not first[-1].isdigit()))
    hangs = row.opening == len(first) and is_text
    return len(_merged([], row.fragments)) - hangs


def _merged(columns: list[Column], fragments: list[Fragment]) -> list[Column]:
    merged: list[Column] = []
    for left, right in sorted([*columns, *((each.left, each.right) for each in fragments)]):
        if merged and left - merged[-1][1] < _CELL_GAP * fragments[0].size:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def _extent(rows: list[Row], start: int) -> tuple[int, list[Column]]:
    """The end of the rows from `start` that keep its gaps open, and their columns."""
    columns = kept = _merged([], rows[start].fragments)
    end = start + 1
    for index in range(start + 1, len(rows)):
        above, row = rows[index - 1], rows[index]
        widened = _merged(columns, row.fragments)
        step = row.baseline - above.baseline
        if len(widened) < max(2, len(columns)) or step > 3.5 * row.size or index - end > 12:
            break
        if (
            not 0.75 < row.size / above.size < 1.1
            or is_caption(row.text)
            or (row.bold and row.opening and not above.bold)
        ):
            break
        columns = widened
        wraps = end == index and step < 1.5 * row.size and (row.left > columns[0][1] or row.text[0].islower())
        if _cell_count(row) > 1 or wraps:
            end, kept = index + 1, columns
    return end, kept


def _is_table(rows: list[Row], columns: list[Column], em: float) -> bool:
    divided = [row for row in rows if _cell_count(row) > 1]
    if len(divided) < 2:
        return False
    labels = [label for row in rows if row.opening and (label := parse_label(row.text))]
    numbered = sum(bool(label.word or label.close or len(label.parts) > 1) for label in labels)
    if numbered >= 0.5 * len(divided) and sum(ends_clause(row.text) for row in rows) >= 0.5 * numbered:
        return False  # provisions, with their labels and titles in columns of their own
    widest = max(after[0] - before[1] for before, after in pairwise(columns))
    justified = sum(abs(row.room) < 0.3 * em for row in rows) >= len(rows) - 1 and rows[0].size >= 0.93 * em
    if justified or len(divided) == 2:
        return widest > 2 * rows[0].size
    return True


def _cells(rows: list[Row], columns: list[Column]) -> Rows:
    table: list[list[str]] = []
    for above, row in zip([rows[0], *rows], rows, strict=False):
        cells = [""] * len(columns)
        for fragment in row.fragments:
            column = max(index for index, (left, _) in enumerate(columns) if left <= fragment.left)
            cells[column] = f"{cells[column]} {_LEADER.sub('', fragment.text)}".strip()
        if table and row.baseline - above.baseline < 1.45 * row.size and _continues(table[-1], cells):
            table[-1] = [_joined(held, more) for held, more in zip(table[-1], cells, strict=True)]
        else:
            table.append(cells)
    return tuple(map(tuple, table))


def _continues(held: list[str], cells: list[str]) -> bool:
    """Whether a line holds the wrapped ends of the cells above it."""
    if not cells[0] or not held[0] or dangles(held[0]):
        return True
    wrapped = [cell[0].islower() or cell[0] == "(" for cell in cells if cell]
    return wrapped[0] and not held[0][:1].islower() and (all(wrapped) or not all(cells))


def _joined(held: str, more: str) -> str:
    if held.endswith("-") and held[-2:-1].isalpha() and more[:1].islower():
        return held[:-1] + more
    return f"{held} {more}".strip()
