"""Sets aside the index at the back of a book, whose entries cite the rules by their labels."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.characters import letters
from gymc.compiler.reading.language.keywords import INDEX_WORDS
from gymc.compiler.reading.language.sentences import ends_clause, has_verb
from gymc.compiler.reading.numbering.labels import Label, parse_label
from gymc.compiler.reading.numbering.sequence import Step, step

_CITATIONS = re.compile(r"\d[\w.()\-–]*(?:[,;] ?\d[\w.()\-–]*)*")
_ENDS_IN_CITATION = re.compile(r"\d[\w.()]{0,6}$")
_MIN_ENTRIES = 5
_MIN_ENTRIES_WITHOUT_HEADING = 8
_ENTRY_WORDS = 12


def set_index_aside(blocks: Sequence[Block]) -> None:
    for entries in (*_under_index_headings(blocks), *_citing_earlier_labels(blocks)):
        for block in blocks[entries.start : entries.stop]:
            block.kind, block.caption = Kind.ASIDE, ""


def _under_index_headings(blocks: Sequence[Block]) -> Iterator[range]:
    """At the front, "Index" heads the contents, so only the last two thirds of the text are searched."""
    before = list(accumulate(len(block.text) for block in blocks))
    end = 0
    for start, heading in enumerate(blocks):
        if start < end or 3 * before[start] < before[-1] or not _is_index_heading(heading.text):
            continue
        end = next((at for at in range(start + 1, len(blocks)) if not _may_be_entry(blocks[at])), len(blocks))
        while start + 1 < end < len(blocks) and not _cites(blocks[end - 1].text):  # the headings of what follows
            end -= 1
        lines = [line.text for block in blocks[start + 1 : end] for line in block.lines if len(line.text) > 1]
        if sum(_CITATIONS.search(line) is not None for line in lines) >= max(_MIN_ENTRIES, len(lines) / 2):
            yield range(start, end)


def _is_index_heading(text: str) -> bool:
    if len(text) > 50 or text.endswith("."):
        return False
    label = parse_label(text)
    words = re.findall(r"\w+", text[label.end if label else 0 :].lower())
    return bool(words) and (words[-1] in INDEX_WORDS or (words[0] in INDEX_WORDS and not text[-1].isdigit()))


def _cites(text: str) -> bool:
    label = parse_label(text)
    rest = text[label.end if label else 0 :]
    return _ENDS_IN_CITATION.search(rest[-12:]) is not None or (label is not None and len(label.parts) > 1)


def _may_be_entry(block: Block) -> bool:
    """An entry says nothing. Layout may have joined many into one block, but each still has its number."""
    text = block.text
    label = parse_label(text)
    if label and label.division is not None and block.kind is Kind.HEADING:
        return False
    if ends_clause(text) and text[-2:-1].isalpha() and (label or has_verb(text)) and "see " not in text.lower():
        return False
    return text.count(" ") < _ENTRY_WORDS * max(1, len(_CITATIONS.findall(text)))


def _citing_earlier_labels(blocks: Sequence[Block]) -> Iterator[range]:
    """With no heading: short lines that begin with labels already used, out of order or with the same titles."""
    titles: dict[tuple[object, ...], str] = {}
    entries: list[tuple[int, Label, bool]] = []
    for index, block in enumerate(blocks):
        if block.kind is Kind.ASIDE:
            continue
        label = parse_label(block.text)
        if label and (label.word or len(label.parts) > 1):
            key, title = (label.word, label.prefix, label.parts), letters(block.text[label.end : label.end + 30])[:4]
            if key in titles and _may_be_entry(block):
                entries.append((index, label, bool(title) and titles[key] == title))
                continue
            titles.setdefault(key, title)
        if entries and (index - entries[-1][0] > 8 or not _may_be_entry(block)):
            yield from _as_index(entries)
            entries = []
    yield from _as_index(entries)


def _as_index(entries: list[tuple[int, Label, bool]]) -> Iterator[range]:
    out_of_order = sum(step(before[1], after[1]) is not Step.NEXT for before, after in pairwise(entries))
    same_titles = sum(same for _, _, same in entries)
    if len(entries) >= _MIN_ENTRIES_WITHOUT_HEADING and max(out_of_order, same_titles) > 0.7 * len(entries):
        yield range(entries[0][0], entries[-1][0] + 1)
