"""Labels as the user describes them, where the reader's own guess is wrong."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from gymc.compiler.reading.document import Block
from gymc.compiler.reading.numbering.label_weights import find_candidates
from gymc.compiler.reading.numbering.labels import Label, parse_label, parse_number
from gymc.compiler.reading.numbering.schemes import divisions_among
from gymc.compiler.reading.numbering.sequence import LabelCandidate
from gymc.errors import InputError


def compile_pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(
            f"--label-pattern {text!r} is not a regular expression ({error}); write it like 'Rule \\d+'"
        ) from None
    if pattern.match(""):
        raise InputError(f"--label-pattern {text!r} matches empty text; make it match a whole label, like 'Rule \\d+'")
    return pattern


def labels_matching(blocks: Sequence[Block], pattern: re.Pattern[str]) -> list[LabelCandidate]:
    """Each paragraph that begins with the pattern, and the parts and chapters around them. Empty if none does."""
    candidates = find_candidates(blocks, partial(_parse, pattern))
    matched = {each.index: each for each in candidates if not blocks[each.index].runs_on or each.weight > 0}
    divisions = {each.index: each for each in divisions_among(find_candidates(blocks), blocks)}
    return [each for _, each in sorted((divisions | matched).items())] if matched else []


def split_at_matches(blocks: Sequence[Block], pattern: re.Pattern[str]) -> list[Block]:
    """Layout breaks paragraphs only at the labels that it knows, so this does the same for the user's."""
    split = []
    for block in blocks:
        starts = [
            at for at, line in enumerate(block.lines) if not at or (not block.rows and _parse(pattern, line.text))
        ]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            split.append(block.with_lines(block.lines[start:end]))
            split[-1].runs_on |= start > 0
    return split


def _parse(pattern: re.Pattern[str], text: str) -> Label | None:
    found = pattern.match(text[:200])
    if not found or re.match(r"\w\w|\d\.\d", text[max(0, found.end() - 1) :]):
        return None  # it stops in the middle of a word or a number
    printed = (found.groupdict().get("label") or found[0]).strip().rstrip(".:")
    close = text[found.end() : found.end() + 1] if text.startswith((".", ":", ")"), found.end()) else ""
    known = parse_label(printed)
    if known and known.printed == printed:
        word, prefix, parts = known.word if known.division is None else "rule", known.prefix, known.parts
    else:
        word, prefix, parts = "", re.sub(r"\d.*", "", printed).strip(" .-"), parse_number(printed) or ((0, ""),)
    return Label(printed, word, prefix, parts, close, found.end() + len(close)) if printed else None
