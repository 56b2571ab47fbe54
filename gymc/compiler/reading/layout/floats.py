"""Lifts captioned tables and figures out of the text, and joins the paragraphs that they interrupt."""

from __future__ import annotations

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.sentences import ends_clause, has_verb
from gymc.compiler.reading.numbering.labels import is_table_caption, parse_label
from gymc.compiler.reading.numbering.markers import parse_marker


def lift_floats(blocks: list[Block]) -> list[Block]:
    blocks = _with_whole_tables(blocks)
    for index, block in enumerate(blocks):
        if block.kind is Kind.CAPTION:
            below = _claim(blocks, index, +1)
            if not below or not is_table_caption(block.lines[0].text):
                _claim(blocks, index, -1)
    return _rejoined(blocks)


def _with_whole_tables(blocks: list[Block]) -> list[Block]:
    """Joins the parts of a table that a column or a page has cut, less the head that is printed again."""
    whole: list[Block] = []
    for block in blocks:
        if not (block.rows and whole and (table := whole[-1]).rows and len(table.rows[0]) == len(block.rows[0])):
            whole.append(block)
            continue
        repeats_head = block.rows[0] == table.rows[0]
        table.rows += block.rows[repeats_head:]
        table.lines += block.lines[repeats_head:]
    return whole


def _claim(blocks: list[Block], caption: int, direction: int) -> int:
    """Gives the caption the blocks on one side of it that are not running text, and says how many those are."""
    words = " ".join(line.text for line in blocks[caption].lines)
    index = caption + direction
    while 0 <= index < len(blocks) and _floats(block := blocks[index], blocks[caption], direction):
        if block.kind is Kind.TABLE and is_table_caption(words):
            block.caption = words
        else:
            block.kind = Kind.ASIDE
        index += direction
    return abs(index - caption) - 1


def _floats(block: Block, caption: Block, direction: int) -> bool:
    if block.caption or block.kind in (Kind.CAPTION, Kind.ASIDE):
        return False
    if block.lines[0].page != caption.lines[0].page:
        return block.kind is Kind.TABLE and direction > 0
    if block.kind is Kind.TABLE:
        return True
    text = " ".join(line.text for line in block.lines)
    if block.small:
        return direction > 0 or len(text) < 60
    is_lettering = len(text) < 30 and not ends_clause(text) and not has_verb(text) and block.indent > 3
    return is_lettering and block.kind is Kind.TEXT and not parse_marker(text)


def _rejoined(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    prose, interrupted = None, False
    for block in blocks:
        if block.caption or block.kind in (Kind.CAPTION, Kind.ASIDE):
            interrupted = True
        elif prose and interrupted and _resumes(prose, block):
            prose.lines += block.lines
            interrupted = False
            continue
        else:
            prose, interrupted = block, False
        kept.append(block)
    return kept


def _resumes(prose: Block, block: Block) -> bool:
    first = block.lines[0].text
    if prose.kind is not Kind.TEXT or block.kind is not Kind.TEXT or prose.small != block.small:
        return False
    label = parse_label(first)
    opens = parse_marker(first) or (label and not first[label.end :].lstrip()[:1].islower())
    return not ends_clause(prose.lines[-1].text) and not opens
