"""What HTML, Markdown and DOCX have in common: styled runs gathered into paragraphs, and tables of those."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gymc.compiler.reading.document import MINOR_RANK, PLAIN, Block, Kind, Line, is_bold, table_block
from gymc.compiler.reading.language.characters import BEFORE_FRACTION, clean
from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.numbering.labels import is_caption, parse_label
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.numbering.openings import is_only_opening, opening_length

LIST_INDENT = 2.0
"""In ems."""

Cell = list[Block]


def heading_rank(level: int) -> float:
    return MINOR_RANK + 0.15 * (7 - min(level, 6))


class Paragraph:
    """Gathers runs of text. White space collapses as it does in a browser."""

    def __init__(self) -> None:
        self._lines: list[tuple[Line, bool]] = []
        self._text, self._faces = "", ""
        self._number: int | None = None
        self._forced = True
        self._after_struck = False

    def strike(self, text: str) -> None:
        """Takes note of struck text, so that the words round it are spaced as if it had never been there."""
        if text[:1].isspace() and text[-1:].isspace():
            self.add(" ")
        self._after_struck = True

    def add(self, text: str, face: str = PLAIN, number: int | None = None) -> None:
        if text.startswith(BEFORE_FRACTION) and self._text[-1:].isdigit():
            text = " " + text
        text = re.sub(" {2,}", " ", clean(text))
        if self._after_struck and text.strip():
            self._after_struck = False
            if re.match(r"[.,;:)](?!\d)", text) and self._text.endswith(" "):
                self._text, self._faces = self._text[:-1], self._faces[:-1]
        if not self._text or self._text.endswith(" "):
            text = text.lstrip(" ")
        if text and not self._text:
            self._number = number
        self._text += text
        self._faces += (face if text.strip() else self._faces[-1:]) * len(text)

    def end_line(self, *, forced: bool) -> None:
        """A forced break is one that a reader sees. The other kind is only in the source."""
        if text := self._text.rstrip():
            self._lines.append((_line(text, self._faces[: len(text)], self._number), self._forced))
            self._forced = False
        self._text, self._faces, self._forced = "", "", forced or self._forced

    def take(self, *, indent: float = 0.0, rank: float = 0.0, marker: str = "") -> list[Block]:
        """The blocks gathered so far, the first after the marker that the format draws for a list item."""
        self.end_line(forced=True)
        lines, self._lines = self._lines, []
        if not lines:
            return []
        first = lines[0][0]
        if marker and not (len(marker) == 1 and not marker.isalnum() and _is_counted(first.text)):
            first.text, first.faces = f"{marker} {first.text}", first.faces[0] * (len(marker) + 1) + first.faces
        hang = indent + LIST_INDENT * bool(marker)
        if rank:
            return [Block([line for line, _ in lines], Kind.HEADING, rank, indent, hang)]
        blocks = [Block([first], indent=indent, hang=hang)]
        for line, forced in lines[1:]:
            above = blocks[-1].lines[-1]
            goes_on = dangles(above.text) or line.text[0].islower()
            under_title = (
                len(blocks[-1].lines) == 1 and is_bold(above.faces) and not is_bold(line.faces) and not goes_on
            )
            if opening_length(line.text):
                runs_on = not (under_title or (forced and not dangles(above.text)))
                blocks.append(Block([line], indent=hang, hang=hang, runs_on=runs_on))
            elif under_title or (forced and not goes_on and (ends_clause(above.text) or len(above.text) < 50)):
                blocks.append(Block([line], indent=hang, hang=hang))
            else:
                blocks[-1].lines.append(line)
        return [_classified(block) for block in blocks]


def _line(text: str, faces: str, number: int | None) -> Line:
    for found in reversed(list(re.finditer("\u00ad(?!$)", text))):  # soft hyphens that ended a run, not the line
        text, faces = text[: found.start()] + text[found.end() :], faces[: found.start()] + faces[found.end() :]
    return Line(text, faces, number=number)


def _is_counted(text: str) -> bool:
    label, marker = parse_label(text), parse_marker(text)
    return bool(marker and marker.counts[0].value) or bool(label and (label.word or len(label.parts) > 1))


def _classified(block: Block) -> Block:
    if sum(len(line.text) for line in block.lines) < 200:
        if is_caption(block.lines[0].text) and not block.runs_on:
            block.kind = Kind.CAPTION
        elif all(is_bold(line.faces) for line in block.lines):
            block.kind, block.rank = Kind.HEADING, 1.01
    return block


def table_blocks(rows: Sequence[Sequence[Cell]], number: int | None, indent: float = 0.0) -> list[Block]:
    """A table as one block, or as its cells' own blocks where it only serves to put labels beside their text."""
    rows = [row for row in rows if any(row)]
    if not rows:
        return []
    if not _is_layout(rows):
        block = table_block([tuple(map(_cell_text, row)) for row in rows], [Line("", "", number=number)])
        block.indent = block.hang = indent
        return [block]
    blocks: list[Block] = []
    for row in rows:
        cells = [cell for cell in row if cell]
        depth = indent + LIST_INDENT * row.index(cells[0])
        content = [block for cell in cells for block in cell]
        if len(cells) > 1 and is_only_opening(_cell_text(cells[0])):
            for block in content[1:]:
                block.indent, block.hang = block.indent + depth + LIST_INDENT, block.hang + depth + LIST_INDENT
            if content[1].kind is not Kind.TABLE:
                content[:2] = [content[1].with_lines([*content[0].lines, *content[1].lines])]
                content[0].indent = depth
        blocks += content
    return blocks


def _cell_text(cell: Cell) -> str:
    return " ".join(line.text for block in cell for line in block.lines)


def _is_layout(rows: Sequence[Sequence[Cell]]) -> bool:
    filled = [[cell for cell in row if cell] for row in rows]
    if all(len(row) == 1 for row in filled) or any(len(cell) > 8 for row in filled for cell in row):
        return True
    labelled = [row for row in filled if len(row) > 1 and is_only_opening(_cell_text(row[0]))]
    texts = [_cell_text(row[-1]) for row in labelled]
    is_prose = sum(ends_clause(text) or len(text) > 60 for text in texts) >= 0.5 * len(texts) or len(filled) == 1
    return bool(labelled) and is_prose and len(labelled) >= 0.6 * sum(len(row) > 1 for row in filled)


def attach_captions(blocks: list[Block]) -> list[Block]:
    """Gives each table the caption that stands just before it, or else just after it."""
    for index, block in enumerate(blocks):
        if block.kind is Kind.CAPTION:
            beside = (*blocks[index + 1 : index + 2], *blocks[max(0, index - 1) : index])
            if table := next((other for other in beside if other.kind is Kind.TABLE and not other.caption), None):
                table.caption = _cell_text([block])
    return blocks
