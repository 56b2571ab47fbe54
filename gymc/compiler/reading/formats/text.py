"""Plain text. It is laid out with spaces and line ends, so it is read as a typed page."""

from __future__ import annotations

import re

from gymc.compiler.reading.document import BOLD, PLAIN, Block, Document, ReadRequest
from gymc.compiler.reading.language.characters import clean
from gymc.compiler.reading.language.sentences import ends_clause
from gymc.compiler.reading.layout.flow import blocks_of
from gymc.compiler.reading.layout.page import Fragment, Page

_SIZE, _CHARACTER, _LINE = 10.0, 6.0, 12.0
_UNDERLINED_SIZES = {"#": 18.0, "*": 16.0, "=": 14.0, "-": 13.0}
_RULER = re.compile(r"\s*([-=*#~^_+\"])(?: ?[-=*#~^_+|:\"]){2,}\s*|\s*\|[-=+|: ]+\|\s*")
_BOXED = re.compile(r"^([*#])( .{40,} )\1$", re.MULTILINE)
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")


def read(request: ReadRequest) -> Document:
    return Document(typed_blocks(request.text))


def typed_blocks(text: str, first_line: int = 1) -> list[Block]:
    """The blocks of text that is laid out in a fixed-width font. A form feed begins a page."""
    # Where each paragraph is one long line, every line end is a paragraph's.
    step = _LINE if _is_wrapped(text.split("\n")) else 4 * _LINE
    pages = []
    for sheet in text.split("\f"):
        lines = _BOXED.sub(r" \2", sheet).split("\n")
        fragments = _fragments(lines, first_line, step)
        pages.append(Page(None, 1e9, 0.0, fragments))
        first_line += len(lines) - 1
    height = max((fragment.baseline for page in pages for fragment in page.fragments), default=0.0) + step
    for page in pages:
        page.height = max(height, 60 * _LINE)
    return blocks_of(pages)


def _is_wrapped(lines: list[str]) -> bool:
    lengths = sorted(len(line) for line in lines if line.strip())
    if not lengths:
        return False
    longest = [line.rstrip() for line in lines if len(line) >= 0.75 * lengths[-1 - len(lengths) // 20]]
    return sum(map(ends_clause, longest)) < 0.7 * len(longest)


def _fragments(lines: list[str], first_line: int, step: float) -> list[Fragment]:
    fragments = []
    for index, line in enumerate(lines):
        if _RULER.fullmatch(line):
            continue
        ruler = _RULER.fullmatch(lines[index + 1]) if index + 1 < len(lines) else None
        cells = list(_CELL.finditer(_spaced(line)))
        underlined = ruler and len(cells) <= 2 and abs(len(ruler[0].strip()) - len(line.strip())) <= 0.5 * len(line)
        size, face = (_UNDERLINED_SIZES.get(ruler[1], 12.0), BOLD) if ruler and underlined else (_SIZE, PLAIN)
        for cell in cells:
            words, left, right = " ".join(cell[0].split()), cell.start() * _CHARACTER, cell.end() * _CHARACTER
            fragments.append(
                Fragment(words, face * len(words), left, right, (index + 1) * step, size, first_line + index)
            )
    return fragments


def _spaced(line: str) -> str:
    """With the bars and tabs between a table's cells as runs of spaces."""
    if line.count("|") > 1 or " | " in line:
        line = line.replace("|", "   ")
    indent = len(line) - len(line.lstrip("\t"))
    return clean(("    " * indent + line[indent:].replace("\t", "  \t")).expandtabs(8))
