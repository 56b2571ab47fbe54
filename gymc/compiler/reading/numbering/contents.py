"""Sets aside the table of contents, whose entries look like labels."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.characters import letters
from gymc.compiler.reading.language.keywords import CONTENTS_WORDS
from gymc.compiler.reading.language.sentences import ends_clause, ends_sentence, has_verb
from gymc.compiler.reading.numbering.labels import parse_label

_LEADER = re.compile(r"(?:[.·_] ?){4}\s*(?:\d{1,4}|[ivxlc]{1,6}|[A-Z]?\d*-\d+)$|…\s*\d{1,4}$")
_PAGE_AT_END = re.compile(r"[ ,]\d{1,4}$")
_MIN_ENTRIES = 3
_ENTRY_LENGTH = 220
_SAME_SENTENCE = 60
_MOST_REPEATS = 50


def set_contents_aside(blocks: Sequence[Block]) -> None:
    """Makes an aside of each block of a list of contents, with or without page numbers."""
    entries = {*_repeated_later(blocks), *_under_contents_heading(blocks)}
    entries |= {index for index, block in enumerate(blocks) if _has_leader(block)}
    for run in _runs(sorted(entries), blocks):
        if len(run) >= _MIN_ENTRIES:
            for block in blocks[run[0] : run[-1] + 1]:
                block.kind = Kind.ASIDE


def _has_leader(block: Block) -> bool:
    return block.kind is not Kind.TABLE and block.text[-1] not in ".;:" and _LEADER.search(block.text[-24:]) is not None


def _repeated_later(blocks: Sequence[Block]) -> Iterator[int]:
    """Short labelled lines whose number and first words come again, with more text under them."""
    later: dict[tuple[object, ...], int] = {}
    openings: dict[tuple[object, ...], deque[str]] = {}
    below = 0
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        below += len(block.text)
        if block.kind not in (Kind.TEXT, Kind.HEADING) or not (label := parse_label(block.text)):
            continue
        rest = block.text[label.end : label.end + 60]
        if not rest.strip() and index + 1 < len(blocks):
            rest = blocks[index + 1].text[:60]
        if rest.lstrip()[:1].islower() and block.kind is Kind.TEXT:
            continue  # a citation that begins a line, or an item that goes on from its lead-in
        title = letters(_PAGE_AT_END.sub("", rest))
        key = (label.prefix, label.parts, title[:5])
        opening = letters(block.text[label.end : label.end + _ENTRY_LENGTH])[:_SAME_SENTENCE]
        # Where numbering restarts, many a rule 1 begins "No person", and only the whole sentence tells them apart.
        is_sentence = ends_clause(block.text) and (has_verb(block.text) or len(block.text) > 100)
        repeated = key in later and (not is_sentence or any(other.startswith(opening) for other in openings[key]))
        if title and below < _ENTRY_LENGTH and repeated and _is_entry(block.text, later[key] - below):
            yield index
        openings.setdefault(key, deque(maxlen=_MOST_REPEATS)).append(opening)
        later[key], below = max(below, later.get(key, 0)), 0


def _is_entry(text: str, more_later: int) -> bool:
    """A title is. A short sentence is only if more is said where it comes again."""
    return not ends_sentence(text) or more_later > (40 if has_verb(text) else 0)


def _under_contents_heading(blocks: Sequence[Block]) -> Iterator[int]:
    listing = False
    for index, block in enumerate(blocks):
        if len(block.text) < 30 and block.text.lower().rstrip(".:") in CONTENTS_WORDS:
            listing = True
            yield index
        elif listing and _PAGE_AT_END.search(block.text[-6:]) and not parse_label(block.text[-12:]):
            yield index
        elif listing and ends_sentence(block.text) and len(block.text) > 40:
            listing = False


def _runs(entries: list[int], blocks: Sequence[Block]) -> list[list[int]]:
    """Entries with nothing but a few short lines between them."""
    found: list[list[int]] = []
    for index in entries:
        between = blocks[found[-1][-1] + 1 : index] if found and index - found[-1][-1] <= 6 else None
        if between is None or any(map(_is_prose, between)):
            found.append([])
        found[-1].append(index)
    return found


def _is_prose(block: Block) -> bool:
    return len(block.text) > _ENTRY_LENGTH or (ends_sentence(block.text) and has_verb(block.text))
