"""Sets aside the index at the back of a book, whose entries cite the rules by their labels."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.characters import letters
from gymc.compiler.reading.language.keywords import INDEX_WORDS
from gymc.compiler.reading.language.sentences import ends_clause, has_verb
from gymc.compiler.reading.numbering.labels import Label, Part, parse_label
from gymc.compiler.reading.numbering.sequence import LabelStep, step

_CITATIONS = re.compile(r"\d[\w.()\-–]*(?:[,;] ?\d[\w.()\-–]*)*")
_ENDS_IN_CITATION = re.compile(r"\d[\w.()]{0,6}$")
_MIN_ENTRIES = 5
_MIN_ENTRIES_WITHOUT_HEADING = 8
_ENTRY_WORDS = 12
_WORD = re.compile(r"[^\W\d_]+")

_Key = tuple[str, str, tuple[Part, ...]]


def set_index_aside(blocks: Sequence[Block]) -> None:
    for entries in (*_under_index_headings(blocks), *_citing_earlier_labels(blocks)):
        for block in blocks[entries.start : entries.stop]:
            block.kind, block.caption = Kind.ASIDE, ""


def _under_index_headings(blocks: Sequence[Block]) -> Iterator[range]:
    """At the front, "Index" heads the contents, so the first fifth of the text is not searched."""
    before = list(accumulate(len(block.text) for block in blocks))
    end = 0
    for start, heading in enumerate(blocks):
        if start < end or 5 * before[start] < before[-1] or not _is_index_heading(heading.text):
            continue
        used = {_key(label) for block in blocks[:start] if (label := parse_label(block.text)) and label.parts[1:]}
        end = next((at for at in range(start + 1, len(blocks)) if not _may_be_entry(blocks[at], used)), len(blocks))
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


def _key(label: Label) -> _Key:
    return label.word, label.prefix, label.parts


def _may_be_entry(block: Block, used: Container[_Key]) -> bool:
    """An entry says nothing. Layout may have joined many into one block, but each still has its number."""
    text = block.text
    label = parse_label(text)
    if label and label.division is not None and block.kind is Kind.HEADING:
        return False
    is_sentence = ends_clause(text) and text[-2:-1].isalpha() and "see " not in text.lower()
    if is_sentence and (has_verb(text) or (label and _key(label) not in used)):
        return False
    return len(_WORD.findall(text)) <= _ENTRY_WORDS * max(1, len(_CITATIONS.findall(text)))


def _citing_earlier_labels(blocks: Sequence[Block]) -> Iterator[range]:
    """Under any other heading after the last rule: short lines that begin with labels already used.

    A rule may list other rules in the same way, but then no heading parts the list from it.
    """
    titles: dict[_Key, str] = {}
    lists: list[list[tuple[int, Label, bool]]] = []
    for index, block in enumerate(blocks):
        if block.kind is Kind.ASIDE:
            continue
        label = parse_label(block.text)
        if label and label.division is None and (label.word or len(label.parts) > 1):
            key, title = _key(label), letters(block.text[label.end : label.end + 30])[:4]
            if key not in titles or not _may_be_entry(block, titles):
                titles.setdefault(key, title)
                lists = []
            elif lists:
                lists[-1].append((index, label, bool(title) and titles[key] == title and not ends_clause(block.text)))
        elif lists and not _may_be_entry(block, titles):
            lists.append([])
        elif not lists and (block.kind is Kind.HEADING or block.text.isupper()):
            lists = [[]]
    for entries in lists:
        yield from _as_index(entries)


def _as_index(entries: list[tuple[int, Label, bool]]) -> Iterator[range]:
    """They are an index if they are out of order, or have the titles that the rules have."""
    out_of_order = sum(step(before[1], after[1]) is not LabelStep.NEXT for before, after in pairwise(entries))
    same_titles = sum(same for _, _, same in entries)
    if len(entries) >= _MIN_ENTRIES_WITHOUT_HEADING and max(out_of_order, same_titles) > 0.7 * len(entries):
        yield range(entries[0][0], entries[-1][0] + 1)
