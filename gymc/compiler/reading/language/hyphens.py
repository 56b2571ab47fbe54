"""Mends the words that line ends break."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gymc.compiler.reading.document import Block, Kind, Line
from gymc.compiler.reading.language.characters import SOFT_HYPHEN
from gymc.compiler.reading.language.keywords import CONJUNCTIONS, HYPHENATED_PREFIXES

_PUNCTUATION = ".,;:!?()[]\"'“”‘’„«»—"


def mend_hyphens(blocks: Sequence[Block]) -> None:
    """Sets the glue between lines, and drops each hyphen that is there only because the line ended.

    The document is its own dictionary: a hyphen stays if the word is printed with it elsewhere.
    """
    breaks = []
    for line, following in _neighbours(blocks):
        if line.text.endswith(("-", SOFT_HYPHEN, "—", "–", "/")) and line.text[-2:-1].strip():
            line.glue = ""
            if line.text.endswith("-"):
                breaks.append((line, following))
        elif line.text[-1:] > "\u2e7f" and following.text[:1] > "\u2e7f":  # scripts written without spaces
            line.glue = ""
    if breaks:
        _settle(breaks, _vocabulary(blocks, breaks))
    for block in blocks:
        for line in block.lines:
            if line.text.endswith(SOFT_HYPHEN):
                _drop_hyphen(line)


def _neighbours(blocks: Sequence[Block]) -> Iterator[tuple[Line, Line]]:
    for block in blocks:
        if block.kind is not Kind.TABLE:
            yield from pairwise(block.lines)
    for block, following in pairwise(blocks):
        if following.runs_on and block.lines[-1].text.endswith(("-", SOFT_HYPHEN, "–")):
            yield block.lines[-1], following.lines[0]


def _halves(line: Line, following: Line) -> tuple[str, str]:
    head = line.text[:-1].rpartition(" ")[2].rpartition("—")[2]
    return head.lstrip(_PUNCTUATION), following.text.partition(" ")[0].partition("—")[0].rstrip(_PUNCTUATION)


def _vocabulary(blocks: Sequence[Block], breaks: list[tuple[Line, Line]]) -> Counter[str]:
    printed = Counter(" ".join([line.text for block in blocks for line in block.lines]).lower().split())
    words: Counter[str] = Counter()
    for word, count in printed.items():
        words[word.strip(_PUNCTUATION)] += count
    words.subtract(_halves(*pair)[1].lower() for pair in breaks)
    return words


def _settle(breaks: list[tuple[Line, Line]], words: Counter[str]) -> None:
    halves = [_halves(*pair) for pair in breaks]
    joined = [words[(head + tail).lower()] for head, tail in halves]
    hyphenated = [words[f"{head}-{tail}".lower()] for head, tail in halves]
    # Word processors break lines only at real hyphens. Typesetters break anywhere.
    breaks_words = sum(map(bool, joined)) >= sum(map(bool, hyphenated))
    for (line, _), (head, tail), whole, compound in zip(breaks, halves, joined, hyphenated, strict=True):
        if whole != compound:
            drop = whole > compound
        elif tail in CONJUNCTIONS and len(tail) > 1 and tail != "en":  # "pre- and post-flight"
            line.glue, drop = " ", False
        else:
            drop = breaks_words and not _is_compound(head, tail, words)
        if drop and head[-1:].isalpha():
            _drop_hyphen(line)


def _is_compound(head: str, tail: str, words: Counter[str]) -> bool:
    if not tail[:1].isalpha() or tail[0].isupper() != head.isupper() or len(head) < 2:
        return True
    if head.lower() in HYPHENATED_PREFIXES and words[tail.lower()] > 0:
        return True
    last, first = head.rpartition("-")[2].lower(), tail.partition("-")[0].lower()
    if words[last + first] > 0:
        return False
    both_words = words[last] > 0 and words[first] > 0
    return both_words and ("-" in head + tail or min(len(last), len(first)) > 3)


def _drop_hyphen(line: Line) -> None:
    line.text, line.faces = line.text[:-1], line.faces[:-1]
