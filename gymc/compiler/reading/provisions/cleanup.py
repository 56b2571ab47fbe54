"""Undoes formatting that misleads: false and repeated headings, and a paragraph end typed after every line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from gymc.compiler.reading.document import MINOR_RANK, Block, Kind
from gymc.compiler.reading.language.characters import letters
from gymc.compiler.reading.language.keywords import CONTINUED_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import ends_clause, ends_item, has_modal
from gymc.compiler.reading.numbering.labels import parse_label
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.numbering.openings import opening_length

_CONTINUED = re.compile(rf"\W*\b{any_of(CONTINUED_WORDS)}\W*$", re.IGNORECASE)
_LINE_LENGTHS = range(50, 130)


def demote_false_headings(blocks: Sequence[Block]) -> None:
    """A list item or a lead-in is text, whatever style or bookmark it has. As a heading it would cut its rule short."""
    for block in blocks:
        if block.kind is Kind.HEADING:
            text = block.text
            is_lead_in = block.rank < MINOR_RANK and text.endswith(":") and has_modal(text) and not parse_label(text)
            if is_lead_in or (ends_item(text) and parse_marker(text)):
                block.kind, block.rank = Kind.TEXT, 0.0


def set_repeated_headings_aside(blocks: Sequence[Block]) -> None:
    """A provision's heading may be printed again inside it, over a table or on its next page."""
    open_headings: list[tuple[Block, str]] = []
    for block in blocks:
        if block.kind is not Kind.HEADING:
            continue
        label = parse_label(block.text)
        words = letters(_CONTINUED.sub("", block.text[:200])) if label and len(block.text) > label.end else ""
        if words and any(words == other for _, other in open_headings):
            block.kind = Kind.ASIDE
        else:
            open_headings = [*(pair for pair in open_headings if pair[0].rank > block.rank), (block, words)]


def join_typed_lines(blocks: list[Block]) -> list[Block]:
    """Text pasted from a PDF has a paragraph for each printed line."""
    seams = [
        (above.lines[0].text, block)
        for above, block in pairwise(blocks)
        if above.kind is block.kind is Kind.TEXT and len(above.lines) == 1 and above.lines[0].page is None
        if not ends_clause(above.lines[0].text) and not opening_length(block.lines[0].text)
    ]
    broken = [len(text) for text, block in seams if len(text) in _LINE_LENGTHS and block.lines[0].text[0].islower()]
    if len(broken) < max(5, len(blocks) / 10):
        return blocks
    full = 0.75 * median(broken)
    continuations = {block for text, block in seams if len(text) >= full or block.lines[0].text[0].islower()}
    joined: list[Block] = []
    for block in blocks:
        if block in continuations:
            joined[-1].replace_lines(joined[-1].lines + block.lines)
        else:
            joined.append(block)
    return joined
