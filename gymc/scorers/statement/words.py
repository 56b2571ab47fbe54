"""Turn text into tokens: words that shape a statement, and terms that it is about."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from gymc.scorers.quantities import Amount, quantities
from gymc.scorers.statement import thesaurus
from gymc.scorers.statement.grammar import BOUNDS_BEFORE_A_NUMBER, DETERMINERS, IRREGULAR, NOT_NEGATIVE, ROLES

NUMBER = "\x01"
"""Stands in the words for a quantity."""
STEP = "\x02"
"""Stands for the mark of a numbered step."""

_CITATION = re.compile(
    r"(?:under )?(?:§{1,2} ?"
    r"|\b(?:rules?|sections?|articles?|regulations?|paragraphs?|part|clauses?|laws?|chapter|\d{1,2} cfr(?: part)?) )"
    r"(\d[\w.-]{0,20}(?<=\w))(?: ?\(\w{1,4}\)){0,6}"
    r"|\b(\d{1,4}(?:\.\d{1,4}){2,6})\b|(?:\bparagraphs? )?(?<![\w)])(?:\((?:[a-z]|[ivx]{2,4})\))+(?:\(\w{1,4}\)){0,6}"
)
_FIGURE_OR_BRACKET = re.compile(r"[0-9(]")
_STEP = re.compile(r"(?:^|(?<=[.;:,] ))(?:step \d{1,2}[.):]?|\(?\d{1,2}[.)])(?= [^\W\d])", re.MULTILINE)
_CLOCK = re.compile(r"(\d(?<![\w.,:]\d)\d?)(?:(?:[:.](\d\d))? ?([ap])(?:\.m\b\.?|m\b)|:(\d\d)\b)")
_SPELLINGS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "n't": " not",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "it's": "it is",
    "'s": "",
    "non-": "non",
    "twice": "2 times",
    "once a ": "1 times a ",
    "once every ": "1 times every ",
    "once per ": "1 times per ",
    "once each ": "1 times each ",
    "a.m.": "morning",
    "p.m.": "evening",
    "e.g.": "",
    "i.e.": "",
    "&": " and ",
    "no circumstances should": "no circumstances must",
    "(not ": ", not ",
    "no - ": "no, ",
    "no – ": "no, ",
    "no — ": "no, ",
    "no—": "no, ",
}
_RESPELT = re.compile("|".join(map(re.escape, _SPELLINGS)))
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|[\x01\x02,;:.!?\n]")
_SUFFIXES = (
    *(("ification", "ify"), ("ization", "iz"), ("isation", "iz"), ("ation", "at"), ("ssion", "t"), ("tion", "t")),
    *(("ment", ""), ("ance", ""), ("ness", ""), ("ally", ""), ("ily", "y"), ("ly", ""), ("ing", ""), ("ied", "y")),
    *(("ed", ""), ("al", "")),
)


class Token(NamedTuple):
    role: str
    """A role of `grammar.py`, a mark of punctuation, `number` or `term`."""
    key: str = ""
    """A term's key, which all its forms, synonyms and antonyms share."""
    opposite: bool = False
    participle: bool = False


class Words(NamedTuple):
    words: list[str]
    quantities: list[Amount]
    """One for each NUMBER among the words."""
    labels: set[str]
    """The rules that it cites, which are not among the words."""


def words_of(text: str) -> Words:
    """`text` is lower-case and tidy."""
    labels: set[str] = set()

    def noted(citation: re.Match[str]) -> str:
        labels.update(filter(None, citation.groups()))
        return " "

    if _FIGURE_OR_BRACKET.search(text):
        text = _STEP.sub(STEP, _CITATION.sub(noted, _CLOCK.sub(_time_of_day, text)))
    text = _RESPELT.sub(lambda found: _SPELLINGS[found[0]], text)
    found, pieces, done = list(quantities(text)), [], 0
    for quantity in found:
        pieces.append(text[done : quantity.start])
        done = quantity.end
    return Words(_WORD.findall(NUMBER.join([*pieces, text[done:]])), found, labels)


def _time_of_day(clock: re.Match[str]) -> str:
    """One number for 10 pm and 22:00."""
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
    return f"{hour}{clock[2] or clock[4] or '00'}"


def stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui":
        word = word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else word[:-1]
    for suffix, ending in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 and not word.endswith(("eed", "pply", "mply")):
            word = word[: -len(suffix)] + ending
            break
    if len(word) > 3:
        word = word.removesuffix("e")
        word = word[:-1] if word[-1] == word[-2] else word[:-2] + "iz" if word.endswith("is") else word
    return word


def _meanings() -> dict[str, tuple[str, bool]]:
    meanings: dict[str, tuple[str, bool]] = {}
    for line in re.split(r"[;\n]", thesaurus.MEANINGS.strip()):
        for opposite, side in enumerate(line.split("/")):
            for word in side.split():
                first, _, rest = word.replace("_", " ").partition(" ")
                meanings.setdefault(f"{stem(first)} {rest}".strip(), (stem(line.split()[0]), bool(opposite)))
    return meanings


_MEANINGS = _meanings()
_PHRASES = {phrase: Token(role) for phrase, role in ROLES.items() if " " in phrase}
_VERB_PHRASES = {phrase: Token("term", *meaning) for phrase, meaning in _MEANINGS.items() if " " in phrase}
_VERB_PHRASES |= {f"{phrase}s": token for phrase, token in _VERB_PHRASES.items()}
_SECOND_WORDS = {phrase.split()[1] for phrase in (*_PHRASES, *_VERB_PHRASES)}
_OPENINGS = {phrase.split()[0] for phrase in (*_PHRASES, *_VERB_PHRASES)}
_MARKS = {NUMBER: "number", STEP: "then", ",": ",", ":": ",", ";": ".", ".": ".", "!": ".", "?": ".", "\n": "."}
LONGEST_PHRASE = 5


@lru_cache(maxsize=65536)
def _word(word: str) -> tuple[Token, str]:
    """The word's token, and its stem if a phrase may open with it."""
    root = stem(word)
    opens = root if word in _OPENINGS or root in _OPENINGS else ""
    if role := _MARKS.get(word) or ROLES.get(word):
        return Token(role), opens
    negative = False
    if root not in _MEANINGS and len(word) > 5 and word.startswith(("un", "non")) and not word.startswith(NOT_NEGATIVE):
        root, negative = stem(word[2:] if word[0] == "u" else word[3:]), True
    key, opposite = _MEANINGS.get(root, (root, False))
    participle = word.endswith("ed") or (word in IRREGULAR and not word.endswith("s"))
    return Token("term", key, opposite != negative, participle), opens


def key_of(word: str) -> str:
    return _word(word)[0].key


def tokens_of(words: list[str]) -> list[Token]:
    tokens, place, padded = [], 0, [*words, ""]
    while place < len(words):
        word, following = words[place], padded[place + 1]
        (token, root), length = _word(word), 1
        if following == NUMBER and word in BOUNDS_BEFORE_A_NUMBER:
            token = Token(BOUNDS_BEFORE_A_NUMBER[word])
        elif word in ("first", "next") and padded[place - 1] in DETERMINERS and following not in ("step", "thing"):
            token = Token("term", word)
        elif root and following in _SECOND_WORDS and not (word == "or" and words[place + 2 : place + 3] == ["than"]):
            token, length = _phrase(words[place : place + LONGEST_PHRASE], root, token)
        if (
            length == 1
            and word == "on"
            and (not following or _word(following)[0].role not in ("the", "term", "number", "filler", "all"))
        ):
            token = _VERB_PHRASES["turn on"]
        tokens.append(token)
        place += length
    return tokens


def _phrase(words: list[str], root: str, alone: Token) -> tuple[Token, int]:
    for length in range(len(words), 1, -1):
        rest = " ".join(words[1:length])
        if token := _PHRASES.get(f"{words[0]} {rest}") or _VERB_PHRASES.get(f"{root} {rest}"):
            return token._replace(participle=alone.participle), length
    return alone, 1


ACTORS = frozenset(map(key_of, thesaurus.ACTORS.split()))
SETS = [frozenset(map(key_of, line.split())) for line in thesaurus.SETS.strip().splitlines()]


def akin(keys: Iterable[str], others: Collection[str]) -> set[str]:
    """The keys that share a prefix with one of the others, like "consume" and "consumption". Never two actors."""
    openings = {other[:5]: other for other in others if len(other) > 4 and other[0] != "#"}
    return {key for key in keys if key[:5] in openings and not {key, openings[key[:5]]} <= ACTORS}
