"""Weighs each block that begins with a number."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from gymc.compiler.reading.document import BOLD, Block, Kind
from gymc.compiler.reading.language.keywords import UNIT_WORDS
from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.numbering.labels import Label, parse_label
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step

_DATE = re.compile(r"(?:19|20)\d\d[-.]\d\d[-.]\d\d|\d\d?[-.]\d\d?[-.](?:19|20)\d\d")


def find_candidates(
    blocks: Sequence[Block], parse: Callable[[str], Label | None] = parse_label
) -> list[LabelCandidate]:
    candidates: list[LabelCandidate] = []
    headings = 0
    for index, block in enumerate(blocks):
        if block.kind not in (Kind.TEXT, Kind.HEADING):
            continue
        label = parse(block.text)
        heading = block.kind is Kind.HEADING
        headings += heading or (label is not None and bool(label.word) and not block.runs_on)
        if label:
            emphasised = heading or block.lines[0].faces[0] == BOLD
            above = candidates[-1] if candidates and candidates[-1].index == index - 1 else None
            in_list = (
                above is not None
                and abs(above.indent - block.indent) < 0.3
                and step(above.label, label) is LabelStep.NEXT
            )
            before = blocks[index - 1].text if block.runs_on and not in_list else None
            weight = 1.0 + 0.5 * emphasised - _doubt(block, label, before)
            candidates.append(LabelCandidate(index, label, weight, emphasised, block.rank, block.indent, headings))
    return _as_fractions(candidates) if _counts_in_fractions(candidates) else candidates


def _counts_in_fractions(candidates: list[LabelCandidate]) -> bool:
    """Whether the numbers run 2.1, 2.11, 2.12, 2.2, as in many board games."""
    seconds = [each.label.parts[1][0] for each in candidates if len(each.label.parts) == 2 and not each.label.word]
    pairs = list(pairwise(seconds))
    return sum(after == 10 * before + 1 > 10 for before, after in pairs) > 1 + 2 * pairs.count((9, 10))


def _as_fractions(candidates: list[LabelCandidate]) -> list[LabelCandidate]:
    for each in candidates:
        if len(each.label.parts) == 2 and 10 < each.label.parts[1][0] < 1000:
            first, (digits, suffix) = each.label.parts
            *middle, last = map(int, str(digits))
            each.label = replace(each.label, parts=(first, *((digit, "") for digit in middle), (last, suffix)))
    return candidates


def _doubt(block: Block, label: Label, before: str | None) -> float:
    """The evidence that the number is a cross-reference, a date or a measurement that happens to begin a line.

    `before` is the text that it may merely continue.
    """
    rest = block.text[label.end :].lstrip()
    first_word = rest.partition(" ")[0].rstrip(".,;")
    doubt = 0.3 * block.small
    if before is not None:
        doubt += 0.4 if ends_clause(before) else 3.5 if dangles(before) else 1.5
    if rest[:1].islower() or rest[:1] in (",", ";", ")"):
        doubt += 2.5 if label.word or before is not None or not label.close else 0.5
        doubt -= 2.0 * (len(label.parts) > 1 and not label.word and before is None and not label.close)
    if first_word in UNIT_WORDS or (first_word.lower() in UNIT_WORDS and rest[len(first_word) :][1:3].isdigit()):
        doubt += 2.5
    if not label.word and _DATE.fullmatch(label.printed):
        doubt += 4.0
    if not label.word and not rest and block.kind is Kind.TEXT:
        doubt += 0.8
    return doubt
