"""Weighs each block that begins with a number."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gymc.compiler.reading.document import BOLD, Block, Kind
from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.language.words import UNIT_WORDS
from gymc.compiler.reading.numbering.labels import Label, parse_label
from gymc.compiler.reading.numbering.sequence import Candidate


def find_candidates(blocks: Sequence[Block], parse: Callable[[str], Label | None] = parse_label) -> list[Candidate]:
    candidates, headings = [], 0
    for index, block in enumerate(blocks):
        if block.kind not in (Kind.TEXT, Kind.HEADING):
            continue
        label = parse(block.text)
        heading = block.kind is Kind.HEADING
        headings += heading or (label is not None and bool(label.word) and not block.runs_on)
        if label:
            emphasised = heading or block.lines[0].faces[0] == BOLD
            weight = 1.0 + 0.5 * emphasised - _doubt(block, label, blocks[index - 1].text if index else "")
            candidates.append(Candidate(index, label, weight, emphasised, heading, block.indent, headings))
    return candidates


def _doubt(block: Block, label: Label, before: str) -> float:
    """The evidence that the number is a cross-reference, a date or a measurement that happens to begin a line."""
    rest = block.text[label.end :].lstrip()
    first_word = rest.partition(" ")[0].rstrip(".,;")
    doubt = 0.3 * block.small
    if block.runs_on:
        doubt += 0.4 if ends_clause(before) else 3.5 if dangles(before) else 1.5
    if rest[:1].islower() or rest[:1] in (",", ";", ")"):
        doubt += 2.5 if label.word or block.runs_on or not label.close else 0.5
        doubt -= 2.0 * (len(label.parts) > 1 and not label.word and not block.runs_on and not label.close)
    if first_word in UNIT_WORDS or (first_word.lower() in UNIT_WORDS and rest[len(first_word) :][1:3].isdigit()):
        doubt += 2.5
    if not label.word and not rest and block.kind is Kind.TEXT:
        doubt += 0.8
    return doubt
