"""Joins printed lines into blocks, across columns and pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gymc.compiler.reading.document import Block, Kind, table_block
from gymc.compiler.reading.language.sentences import dangles, ends_clause, ends_sentence, reads_as_title
from gymc.compiler.reading.layout.breaks import Habits, Join, join, learn_habits
from gymc.compiler.reading.layout.rows import Row
from gymc.compiler.reading.numbering.labels import is_caption


@dataclass(slots=True)
class _Paragraph:
    rows: list[Row]
    kind: Kind = Kind.TEXT
    runs_on: bool = False


def into_blocks(rows: Sequence[Row], em: float) -> list[Block]:
    """The blocks that the rows form. `em` is the size of the text."""
    habits = learn_habits(rows)
    paragraphs: list[_Paragraph] = []
    for row in rows:
        last = paragraphs[-1] if paragraphs else None
        how = _joins(last, row, habits) if last else Join.BREAKS
        at_top = last is None or last.rows[-1].region is not row.region
        if row.table:
            paragraphs.append(_Paragraph([row], Kind.TABLE))
        elif (how is Join.BREAKS or (at_top and not ends_sentence(row.text))) and is_caption(row.text):
            paragraphs.append(_Paragraph([row], Kind.CAPTION))
        elif last and how is Join.CONTINUES:
            last.rows.append(row)
        else:
            paragraphs.append(_Paragraph([row], runs_on=how is Join.RUNS_ON))
    return [_block(paragraph, em) for paragraph in paragraphs]


def _joins(last: _Paragraph, row: Row, habits: Habits) -> Join:
    if last.kind is Kind.TEXT:
        return join(last.rows, row, habits, ran_on=last.runs_on)
    goes_on = row.table is not None if last.kind is Kind.TABLE else _extends_caption(last.rows[-1], row)
    return Join.CONTINUES if goes_on else Join.BREAKS


def _extends_caption(above: Row, row: Row) -> bool:
    is_close = 0 < row.baseline - above.baseline < 1.5 * row.size and abs(above.size - row.size) < 0.07 * row.size
    return is_close and (not row.opening or row.text[row.opening :].lstrip()[:1].islower() or dangles(above.text))


def _block(paragraph: _Paragraph, em: float) -> Block:
    rows, first = paragraph.rows, paragraph.rows[0]
    lines = [row.line() for row in rows]
    block = table_block(first.table, lines) if first.table else Block(lines, paragraph.kind, runs_on=paragraph.runs_on)
    block.indent = first.indent / em
    block.hang = (rows[1].indent if len(rows) > 1 else first.text_indent) / em
    block.small, block.scanned = first.size < 0.93 * em, first.region.page.scanned
    if block.kind is Kind.TEXT and len(rows) <= 4:
        text = " ".join(row.text for row in rows)
        bold = all(row.bold for row in rows)
        large = first.size > 1.12 * em and (len(rows) == 1 or not ends_sentence(text))
        if large or bold:
            block.kind, block.rank = Kind.HEADING, round(first.size / em, 2) + 0.01 * bold
        elif len(rows) == 1 and _is_centred(first) and not first.opening and reads_as_title(text):
            block.kind, block.rank = Kind.HEADING, round(first.size / em, 2)
    return block


def _is_centred(row: Row) -> bool:
    return row.indent > 4 * row.size and abs(row.indent - row.room) < 1.5 * row.size and not ends_clause(row.text)
