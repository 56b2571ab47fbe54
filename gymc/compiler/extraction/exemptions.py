"""Read an exception that stands in a sentence of its own: "Paragraph (a) does not apply to lifeguards"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import article, definite, existential
from gymc.compiler.english.subjects import read_subject
from gymc.compiler.english.tokens import NotUnderstoodError, Words, find, has, low_at, lows, render, supplied, trim
from gymc.compiler.extraction.context import Context, number_of, numbers_named, top_of
from gymc.compiler.extraction.list_items import Sentence, walk
from gymc.compiler.extraction.sentence_parser import Parse, can_vary
from gymc.compiler.extraction.trimming import trimmed

_RULE = r"(?:section|rule|article|law|regulation)"
_NEXT_TO_IT = re.compile(r"this(?: (?:requirement|restriction|prohibition|limit|limitation|duty|obligation))?")
_OWN_RULE = re.compile(rf"this {_RULE}")
_PARAGRAPH = re.compile(rf"(?:sub)?(?:paragraph|section|clause) ((?:\(\w+\))+)(?: of this {_RULE})?")
_BY_NUMBER = re.compile(rf"(?:§ ?|{_RULE} )?\d[\d.]*")
_MARKERS = ("if", "when", "where", "whenever")


@dataclass(frozen=True)
class Exemption:
    sentence: Sentence
    words: Words
    """What excuses the duty: a clause, a phrase such as "in an emergency", or the stem of the sentence's list."""


def read_exemption(other: Sentence, own: Sentence, parse: Parse, context: Context) -> Exemption | None:
    """None unless `other` is understood whole, and is sure to be about the duty in `own`."""
    words = trimmed(other.words)
    at = next((i for i in range(len(words)) if lows(words[i + 1 : i + 3]) == ["not", "apply"]), None)
    if at is not None and words[at].low in ("does", "shall"):
        excuse = _excuse(words[at + 3 :], parse) if _means(words[:at], other, own, context) else None
    else:
        excuse = _leave(words, parse) if other.rule is own.rule else None
    if excuse is None or (other.items and excuse) or not (other.items or excuse):
        return None
    return Exemption(other, excuse)


def _means(reference: Words, other: Sentence, own: Sentence, context: Context) -> bool:
    text = render(reference).lower()
    if other.rule is not own.rule:
        return bool(_BY_NUMBER.fullmatch(text)) and numbers_named(render(reference)) == [number_of(own.rule)]
    if named := _PARAGRAPH.fullmatch(text):
        return own.clause.path.lower().startswith(named[1])
    if text == "this paragraph":
        return other.clause is own.clause
    return bool(_OWN_RULE.fullmatch(text) or (_NEXT_TO_IT.fullmatch(text) and context.previous(other) is own))


def _excuse(rest: Words, parse: Parse) -> Words | None:
    if low_at(rest, 0) in _MARKERS:
        return rest[1:] if len(rest) == 1 or can_vary(rest[1:]) else None
    if low_at(rest, 0) == "to":
        return _is_one_of(rest[1:], parse)
    return (
        rest if low_at(rest, 0) in ("in", "during", "on", "at", "while") and not has(rest, word_lists.LOGICAL) else None
    )


def _is_one_of(kind: Words, parse: Parse) -> Words | None:
    """ "The guest is a lifeguard", for a duty of guests that does not apply to lifeguards."""
    try:
        exempt = read_subject(kind) if kind else None
    except NotUnderstoodError:
        return None
    bound = parse.subject
    if exempt is None or not (exempt.is_person and bound.is_person) or has(kind, {"and", ","}) or bound.universal:
        return None
    who = definite(bound.words) if len(bound.words) <= 3 else [*supplied("the"), *supplied(bound.head)]
    if bound.many:
        return [*who, *supplied("are"), *kind] if exempt.many and kind[0].low not in word_lists.DETERMINERS else None
    if not exempt.many:
        return [*who, *supplied("is"), *existential(kind)]
    if kind[-1].low != exempt.head or has(kind, word_lists.FUNCTION_WORDS):
        return None
    one = [*kind[:-1], kind[-1].as_(lexicon.singular(exempt.head))]
    return [*who, *supplied(f"is {article(one[0])}"), *one]


def _leave(words: Words, parse: Parse) -> Words | None:
    """ "A guest may swim if …" after "a guest must not swim", and "need not" after "must"."""
    modal, marker = find(words, {"may", "need"}), find(words, _MARKERS)
    if modal is None or marker is None or marker < modal:
        return None
    lifts = ["may"] if parse.forbidden else ["need", "not"]
    act, subject = lows(trim(words[modal + len(lifts) : marker])), lows(words[:modal])
    same_subject = subject[1:] == lows(parse.subject.words[1:]) and subject[-1:] == lows(parse.subject.words[-1:])
    if lows(words[modal : modal + len(lifts)]) != lifts or not same_subject or subject[0] == "no":
        return None
    return _excuse(words[marker:], parse) if act in (lows(parse.act), ["do", "so"]) else None


def is_all_that_is_named(proviso: Words, exemption: Exemption, own: Sentence, context: Context) -> bool:
    """Whether "except as provided in …" points at this one sentence and at nothing else."""
    place = find(proviso, {"in", "under", "by"})
    text, other = render(proviso[(place or 0) + 1 :]), exemption.sentence
    own_list = set(walk(other.items))
    there = [sentence for sentence in context.sentences_of(other.rule) if sentence not in own_list]
    if other.rule is not own.rule:
        by_number = _BY_NUMBER.fullmatch(text.lower()) and numbers_named(text) == [number_of(other.rule)]
        return bool(by_number) and there == [other]
    named = _PARAGRAPH.fullmatch(text.lower())
    alone = [s for s in there if top_of(s.clause) == top_of(other.clause)] == [other]
    return named is not None and named[1] == other.clause.path.lower() and alone
