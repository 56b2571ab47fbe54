"""Joins printed lines into blocks, across columns and pages and around floats."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from gymc.compiler.reading.document import Block, Kind, table_block
from gymc.compiler.reading.language.sentences import dangles, ends_clause, ends_sentence, reads_as_title
from gymc.compiler.reading.layout.rows import Row
from gymc.compiler.reading.numbering.labels import is_caption


class _Join(Enum):
    BREAKS = auto()
    RUNS_ON = auto()
    CONTINUES = auto()


@dataclass(slots=True)
class _Paragraph:
    rows: list[Row]
    kind: Kind = Kind.TEXT
    runs_on: bool = False
    begun: bool = False
    """Whether its first row is already a following line of a paragraph."""


def into_blocks(rows: Sequence[Row], em: float) -> list[Block]:
    """The blocks that the rows form. `em` is the size of the text."""
    pitches = _pitches(rows)
    paragraphs: list[_Paragraph] = []
    for row in rows:
        last = paragraphs[-1] if paragraphs else None
        if row.table:
            paragraphs.append(_Paragraph([row], Kind.TABLE))
            continue
        if last and row.table is not None:
            last.rows.append(row)
            continue
        join = _join(last, row, pitches) if last and last.kind is not Kind.TABLE else _Join.BREAKS
        elsewhere = last is None or last.rows[-1].region is not row.region
        if last and last.kind is Kind.CAPTION:
            join = _Join.CONTINUES if not elsewhere and _extends_caption(last.rows[-1], row) else _Join.BREAKS
        if is_caption(row.text) and (join is _Join.BREAKS or (elsewhere and not ends_sentence(row.text))):
            paragraphs.append(_Paragraph([row], Kind.CAPTION))
        elif last and join is _Join.CONTINUES:
            last.rows.append(row)
        else:
            runs_on = join is _Join.RUNS_ON
            paragraphs.append(_Paragraph([row], runs_on=runs_on, begun=runs_on and _is_aligned(last, row)))
    return [_block(paragraph, em) for paragraph in paragraphs]


def _pitches(rows: Sequence[Row]) -> dict[int, float]:
    """For each type size, the distance between two lines of one paragraph."""
    seen: defaultdict[int, Counter[float]] = defaultdict(Counter)
    for above, row in pairwise(rows):
        step = row.baseline - above.baseline
        wraps = not row.opening and above.room < 8 * row.size and not ends_clause(above.text)
        if wraps and above.region is row.region and above.size == row.size and step < 3 * row.size:
            seen[round(row.size)][round(step * 2) / 2] += 1
    return {size: steps.most_common(1)[0][0] for size, steps in seen.items()}


def _extends_caption(above: Row, row: Row) -> bool:
    is_close = row.baseline - above.baseline < 1.5 * row.size and abs(above.size - row.size) < 0.07 * row.size
    return is_close and (not row.opening or row.text[row.opening :].lstrip()[:1].islower() or dangles(above.text))


def _is_aligned(paragraph: _Paragraph | None, row: Row) -> bool:
    return paragraph is not None and len(paragraph.rows) > 1 and abs(paragraph.rows[-1].indent - row.indent) < 2


def _join(paragraph: _Paragraph, row: Row, pitches: dict[int, float]) -> _Join:
    above, em = paragraph.rows[-1], row.size
    is_first = len(paragraph.rows) == 1 and not paragraph.begun
    finished = ends_clause(above.text)
    goes_on = not finished and (dangles(above.text) or row.text[0].islower())
    if abs(above.size - em) > (0.2 if goes_on else 0.07) * em:
        return _Join.BREAKS
    first_word = row.text.partition(" ")[0]
    word_width = (row.right - row.left) * (len(first_word) + 1) / len(row.text)
    short = above.room > 1.2 * word_width + em
    if above.bold != row.bold and not _emphasis_runs_over(above, row, short, finished):
        return _Join.BREAKS
    if above.region is row.region:
        pitch = pitches.get(round(em), 1.3 * em)
        slack = 0.45 if row.region.page.scanned or (goes_on and not short and not row.opening) else 0.17
        if row.baseline - above.baseline > pitch + slack * em + 0.25:
            return _Join.BREAKS
    shift = row.indent - above.indent
    tolerance = (1.2 if row.region.page.scanned else 0.5) * em
    if above.bold and row.bold:  # a heading's lines are often centred, and seldom full
        return _Join.BREAKS if (finished and short) or (row.opening and not dangles(above.text)) else _heading(row)
    if row.opening:
        moved = abs(shift) > tolerance if not is_first else abs(shift) <= tolerance and bool(above.opening)
        return (
            _Join.BREAKS
            if (short and (not dangles(above.text) or above.room > 2 * word_width + 3 * em))
            or (finished and (moved or short))
            else _Join.RUNS_ON
        )
    outdented = shift < -tolerance and (not is_first or (bool(above.opening) and short))
    if outdented and (finished or short or not goes_on):
        return _Join.BREAKS
    if short and not goes_on and (finished or above.room > 0.3 * (above.room + above.right - above.left)):
        return _Join.BREAKS
    if short and is_first and not dangles(above.text) and above.text.isupper() != row.text.isupper():
        return _Join.BREAKS
    if shift > tolerance and not is_first and not goes_on:
        return _Join.BREAKS
    return _Join.CONTINUES


def _heading(row: Row) -> _Join:
    return _Join.RUNS_ON if row.opening else _Join.CONTINUES


def _emphasis_runs_over(above: Row, row: Row, short: bool, finished: bool) -> bool:
    """Whether a bold line next to a plain one is emphasis inside a paragraph, and not a heading."""
    if short:
        return False
    if above.bold:
        return row.faces[0] == above.faces[-1] or (row.text[0].islower() and not row.opening)
    return not finished and (row.text[0].islower() or dangles(above.text) or above.faces[-1] == row.faces[0])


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
