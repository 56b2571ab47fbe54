"""Faults of form that would let a response collect the reference's words without saying anything."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gymc.scorers.reading import plain_prompt
from gymc.scorers.statement.faults import Fault
from gymc.scorers.statement.words import Token, words_of

MOST_TERMS_IN_A_ROW = 5

_MARKS = frozenset(",;:.!?\n")
_LETTERS = r"[^\W\u3040-\u9fff]+"
_WRITTEN = re.compile(rf"{_LETTERS}(?:[.,'/-]{_LETTERS})*|[\u3040-\u9fff]")
_LISTED = re.compile(r"\b(?!(?:an?|the)\b)\w+|,")
_BETWEEN_ITEMS = re.compile(r"(?:, )?\b(?:and|or)\b|,")
_CANNOT_FOLLOW = {
    "the": {"the", "of", "must", "should", "be", "do", "and", "or", "if", "unless", "not", "by", ".", ","},
    "of": {"must", "should", "unless"},
    "must": {"must", "the", "of", "and", "."},
    "and": {"and", "or", "."},
    "or": {"and", "or", "."},
    "if": {"must", "of", "."},
    "unless": {"must", "."},
}
Run = tuple[str, ...]


def bare(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _MARKS]


def runs(words: Sequence[str]) -> set[Run]:
    """The word 4-grams."""
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


@lru_cache(maxsize=256)
def prompt_runs(prompt: str) -> set[Run]:
    return runs(bare(words_of(plain_prompt(prompt)).words))


def slips(tokens: Sequence[Token]) -> int:
    """Counts ungrammatical pairs such as "the of", and long runs of terms as in a list of keywords."""
    count = heaped = 0
    for one, other in pairwise([*(token.role for token in tokens), "."]):
        heaped = heaped + 1 if one == "term" else 0
        count += heaped > MOST_TERMS_IN_A_ROW or (one in _CANNOT_FOLLOW and other in _CANNOT_FOLLOW[one])
    return count


def _ramp(value: float, none: float, full: float) -> float:
    return min(1.0, max(0.0, (value - none) / (full - none)))


class Wording(NamedTuple):
    """A text's words as they are written, since a shuffle also parts a number from its unit."""

    text: str
    vocabulary: set[str]
    pairs: set[Run]
    length: int


def wording(text: str) -> Wording:
    written = _WRITTEN.findall(text)
    return Wording(text, set(written), set(pairwise(written)), len(written))


def scrambling(text: str, wanted: Wording, new_slips: int) -> Iterator[Fault]:
    """A paraphrase that keeps nearly all the reference's words keeps many of them side by side. A shuffle does not."""
    given, vocabulary = _WRITTEN.findall(text), wanted.vocabulary
    joined = [pair for pair in pairwise(given) if pair[0] in vocabulary and pair[1] in vocabulary]
    left = 0.5 ** max(0, new_slips)
    if len(joined) >= (2 if len(given) == wanted.length else 3):
        kept = sum(pair in wanted.pairs for pair in joined) / len(joined)
        # The shorter the text, the larger the share that a shuffle keeps by luck.
        enough = min(0.6, 0.3 + 1.5 / len(joined))
        shuffled = _ramp(len(joined) / (len(given) - 1), 0.65, 0.9) * _ramp(kept, enough, enough - 0.15)
        if shuffled and not _reorders_a_list(wanted.text, text):
            left *= 1 - 0.95 * shuffled
    if left < 1:
        yield Fault("fluency", left, "Its words are not in the order of a sentence.")


def _reorders_a_list(reference: str, text: str) -> bool:
    """Whether the two differ only in the order of items between commas, "and" and "or"."""
    ours, theirs = (_LISTED.findall(each) for each in (reference, text))
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    items = [sorted(map(str.strip, _BETWEEN_ITEMS.split(" ".join(words)))) for words in (ours, theirs)]
    return items[0] == items[1]


def padding(surplus: float) -> Iterator[Fault]:
    """`surplus` is what the response adds, in lengths of the reference."""
    if surplus > 0:
        yield Fault("focus", 1 / (1 + 2 * surplus**2), "It is padded with what the reference does not say.")


def echo(given: Sequence[str], wanted: Set[Run], prompt: str) -> Iterator[Fault]:
    if prompt and (own := runs(given)) and (added := own - wanted):
        copied = _ramp(len(added & prompt_runs(prompt)) / len(own), 0.3, 0.8)
        if copied:
            yield Fault("focus", 1 - copied, "It repeats the prompt.")
