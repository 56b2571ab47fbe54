"""Words that remember where they stand in the rule, so that every part of a norm keeps its span."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from gymc.compiler.english import word_lists

# A bracketed aside is one word: nothing inside it takes part in the sentence's grammar.
_WORD = re.compile(
    r"https?://[^\s()]*[\w/]|\((?:[^()]|\([^()]*\))*\)|(?:[A-Z]\.){2,}(?:-\w+)*"
    r"|[$£€]?\w+(?:(?:[-–'’./]|(?<=\d)[,:](?=\d))\w+)*(?:(?<=s)['’]|-(?= ))?|°\w|\S"
)


class NotUnderstoodError(Exception):
    """The extractor abstains. The message is the reason that the coverage report gives."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int = -1
    """Offset in the rule's text, or -1 for a word that the extractor supplied."""
    end: int = -1
    glued: bool = False
    """No space stands before it."""
    rule: str = ""
    """The id of the rule whose text the offsets are in."""

    @property
    def low(self) -> str:
        return self.text.lower().replace("’", "'")

    def as_(self, text: str) -> Word:
        return replace(self, text=text)


Words = list[Word]
COMMA = Word(",", glued=True)


def split_words(text: str, start: int = 0, end: int | None = None, rule: str = "") -> Words:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(m[0], *m.span(), m.start() > start and not text[m.start() - 1].isspace(), rule) for m in found]


def supplied(text: str) -> Words:
    return [Word(word) for word in text.split()]


def lows(words: Words) -> list[str]:
    return [word.low for word in words]


def low_at(words: Words, index: int) -> str:
    return words[index].low if 0 <= index < len(words) else ""


def find(words: Words, wanted: Collection[str], start: int = 0) -> int | None:
    return next((index for index in range(start, len(words)) if words[index].low in wanted), None)


def has(words: Words, wanted: Collection[str]) -> bool:
    return find(words, wanted) is not None


def starts(words: Words, phrase: str) -> bool:
    return lows(words[: phrase.count(" ") + 1]) == phrase.split()


def has_phrase(words: Words, phrase: str) -> bool:
    return any(starts(words[index:], phrase) for index in range(len(words)))


def opening(words: Words, phrases: Iterable[str]) -> int:
    """The length in words of the first of `phrases` that the words open with, or 0."""
    return next((phrase.count(" ") + 1 for phrase in phrases if starts(words, phrase)), 0)


def before_any(words: Words, wanted: Collection[str]) -> Words:
    return words[: find(words, wanted, 1)]


def trim(words: Words, marks: str = ",") -> Words:
    kept = [index for index, word in enumerate(words) if word.text not in set(marks)]
    return words[kept[0] : kept[-1] + 1] if kept else []


def render(words: Words) -> str:
    return "".join(word.text if word.glued else f" {word.text}" for word in words).strip()


def as_sentence(words: Words) -> str:
    text = render(words)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def require_plain(words: Words) -> None:
    """Abstain unless the words can be restated whole, with no logic hidden in them."""
    for index, word in enumerate(words):
        inner = lows(split_words(word.text[1:-1])) if word.text.startswith("(") else [word.low]
        for low in inner:
            if low in word_lists.LOGICAL and not _is_harmless(words, index):
                raise NotUnderstoodError(f'has a qualification that is not understood: "{low}"')
            if low in word_lists.POINTERS and not _points_within(words, index):
                raise NotUnderstoodError(f'points at other text: "{low}"')
            if low in word_lists.VERDICT_WORDS:
                raise NotUnderstoodError("a scenario would give the verdict away")
        pair = (word.low, low_at(words, index + 1))
        if pair in (("prohibited", "by"), ("prohibited", "under"), ("violation", "of")):
            raise NotUnderstoodError("a scenario would give the verdict away")
        if pair in word_lists.LOGICAL_PAIRS or _is_discretion(words, index) or _is_subjection(words, index):
            raise NotUnderstoodError(f'has a qualification that is not understood: "{" ".join(pair)}"')
    marks = "".join(word.text for word in words)
    if marks.count("(") != marks.count(")") or marks.count("“") != marks.count("”") or marks.count('"') % 2:
        raise NotUnderstoodError("has an unclosed bracket or quotation")
    if not words or words[-1].low in word_lists.CONJUNCTIONS | {"the", "a", "an", "of"} or _has_a_stop(words):
        raise NotUnderstoodError("is not one whole sentence")


def _points_within(words: Words, index: int) -> bool:
    """ "Following the race" is a time, and in "any boat or part thereof" the boat is at hand."""
    if words[index].low == "thereof":
        return sum(word.low in word_lists.DETERMINERS for word in words[:index]) > 1 or low_at(words, index - 2) == "or"
    return words[index].low == "following" and low_at(words, index + 1) in word_lists.DETERMINERS


def _is_harmless(words: Words, index: int) -> bool:
    pair = (low_at(words, index - 1), words[index].low)
    in_a_phrase = pair in word_lists.HARMLESS_PAIRS or starts(words[index:], "instead of")
    return words[index].text == "May" or in_a_phrase or (index > 0 and confines(words[index - 1 :]))


def confines(act: Words) -> bool:
    """Whether the act opens as "wear only soft shoes" does, where "only" bears on the object and nothing else."""
    following = low_at(act, 2)
    an_object = following not in (word_lists.PREPOSITIONS - {"of"}) | word_lists.SUBORDINATORS | {
        "",
        ",",
        "once",
        "twice",
    }
    # Someone who "does not carry only one bag" may carry none.
    counted = following in word_lists.NUMBER_WORDS or following[:1].isdigit()
    return low_at(act, 0) in word_lists.CONFINING and low_at(act, 1) == "only" and an_object and not counted


def _is_discretion(words: Words, index: int) -> bool:
    """ "Where possible" and "as far as possible" soften a duty. "As soon as possible" does not."""
    if low_at(words, index + 1) not in word_lists.DISCRETIONARY:
        return False
    degree = low_at(words, index - 2) == "as" and low_at(words, index - 1) not in ("far", "much", "nearly")
    return words[index].low in word_lists.CONDITION_MARKERS or (words[index].low == "as" and not degree)


def _is_subjection(words: Words, index: int) -> bool:
    """ "Subject to approval" qualifies a duty. "A boat that is subject to Rule 4" names a boat."""
    return starts(words[index:], "subject to") and low_at(words, index - 1) not in ("is", "are")


def _has_a_stop(words: Words) -> bool:
    def abbreviates(index: int) -> bool:
        before = low_at(words, index - 1)
        return before == "etc" or (before in word_lists.NUMBERED_PARTS and low_at(words, index + 1)[:1].isdigit())

    return any(word.text in set(".?!|[]•") and not abbreviates(index) for index, word in enumerate(words))


def other_than(words: Words) -> int | None:
    """Where "other than" starts. It is one word where it stands for "except"."""
    pairs = (f"{word.low} {low_at(words, index + 1)} " for index, word in enumerate(words))
    return next((index for index, pair in enumerate(pairs) if pair.startswith("other than ")), None)
