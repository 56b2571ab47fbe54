"""Makes paragraphs of the rows of a table that sets out numbered requirements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from gymc.compiler.reading.document import PLAIN, Block, Kind, Line
from gymc.compiler.reading.language.sentences import ends_sentence
from gymc.compiler.reading.numbering.labels import Label, parse_label
from gymc.compiler.reading.numbering.sequence import LabelStep, step

_SENTENCE_WORDS = 5


def unfold_rule_tables(blocks: list[Block]) -> list[Block]:
    """A table that only cites rules, as a list of penalties does, stays a table: its labels are used in the text."""
    columns = {block: found for block in blocks if block.kind is Kind.TABLE and (found := _columns(block))}
    if not columns:
        return blocks
    in_text = (parse_label(block.text) for block in blocks if block.kind in (Kind.TEXT, Kind.HEADING))
    used = {(label.prefix, label.parts) for label in in_text if label}
    unfolded: list[Block] = []
    for block in blocks:
        labels = _labels(block, columns[block][0]) if block in columns else []
        is_new = sum((label.prefix, label.parts) not in used for label in labels) > len(labels) / 2
        unfolded += _paragraphs(block, *columns[block]) if is_new else [block]
    return unfolded


def _label(cell: str) -> Label | None:
    """A bare 1, 2, 3 only counts the rows."""
    cell = re.sub(r"(?<=\d) (?=\d$)", "", cell)  # a narrow column breaks 12.10
    label = parse_label(cell) if cell else None
    is_whole = label is not None and label.end == len(cell) and label.division is None
    return label if label and is_whole and (label.word or label.prefix or len(label.parts) > 1) else None


def _labels(table: Block, column: int) -> list[Label]:
    return [label for row in table.rows if column < len(row) and (label := _label(row[column]))]


def _columns(table: Block) -> tuple[int, int] | None:
    """The column whose labels run in sequence, and the column of their sentences."""
    for column in range(3):
        labels = _labels(table, column)
        in_sequence = sum(step(before, after) is LabelStep.NEXT for before, after in pairwise(labels))
        if len(labels) < max(2, len(table.rows) / 3) or in_sequence < 0.7 * (len(labels) - 1):
            continue
        rows = [row for row in table.rows if len(row) > column + 1 and _label(row[column])]
        after = range(column + 1, min(map(len, rows), default=0))
        text = max(after, key=lambda at: sum(len(row[at]) for row in rows), default=None)
        if text is not None and sum(_is_sentence(row[text]) for row in rows) > len(labels) / 2:
            return column, text
    return None


def _is_sentence(cell: str) -> bool:
    return ends_sentence(cell) and cell.count(" ") + 1 >= _SENTENCE_WORDS


def _paragraphs(table: Block, label_column: int, text_column: int) -> Iterator[Block]:
    """Each row's label and sentence, and then each other cell after its column's heading."""
    first = table.rows[0]
    head = () if len(first) <= label_column or _label(first[label_column]) else first
    for row, line in list(zip(table.rows, table.lines, strict=True))[bool(head) :]:
        if row == head:
            continue
        cells = dict(enumerate(row))
        if label := _label(cells.get(label_column, "")):
            del cells[label_column]
            yield _paragraph(f"{label.printed}{label.close} {cells.pop(text_column, '')}".strip(), line, table)
        elif words := cells.pop(text_column, ""):
            yield replace(_paragraph(words, line, table), runs_on=words[0].islower())
        for at, cell in cells.items():
            if cell:
                yield _paragraph(f"{head[at]}: {cell}" if at < len(head) and head[at] else cell, line, table)


def _paragraph(text: str, place: Line, table: Block) -> Block:
    """It keeps a row, so that a short sentence is not later taken for a title."""
    line = replace(place, text=text, faces=PLAIN * len(text))
    return Block([line], indent=table.indent, hang=table.indent, scanned=table.scanned, rows=((text,),))
