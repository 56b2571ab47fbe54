"""Noun phrases: their head and their articles."""

from __future__ import annotations

import re

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.tokens import Word, Words, find, has, low_at, starts

_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|uti|eu|one\b)[aeiou]|hour|honest|8|1[18]\b")
_VOWEL_INITIAL = re.compile(r"[AEFHILMNORSX][A-Z]")
_PRONOUNS = {"anyone": "someone", "anybody": "somebody", "anything": "something", "anywhere": "somewhere"}


def head_index(words: Words, start: int = 0) -> int:
    """Where the head noun stands in the phrase that opens at `start`."""
    index = start + (low_at(words, start) in word_lists.DETERMINERS)
    while index + 1 < len(words):
        here, following = words[index].low, words[index + 1].low
        if following in word_lists.CONJUNCTIONS and _only_describes(here) and lexicon.is_noun(low_at(words, index + 3)):
            index += 2  # "A damaged or leaking tank".
            continue
        if (
            following in word_lists.FUNCTION_WORDS
            or not following[0].isalnum()
            or starts(words[index + 1 :], "other than")
        ):
            break
        modifies = lexicon.is_gerund(following) or lexicon.is_participle(following)
        continues = low_at(words, index + 2) not in word_lists.FUNCTION_WORDS | {""}
        surely_noun = here in word_lists.PEOPLE or lexicon.is_plural(here)
        if modifies and lexicon.is_noun(here) and (surely_noun or not (continues or lexicon.is_adjective(here))):
            break
        if surely_noun and not lexicon.is_noun(following):
            break
        index += 1
    return min(index, len(words) - 1)


def _only_describes(word: str) -> bool:
    return (lexicon.is_participle(word) or lexicon.is_adjective(word)) and not lexicon.is_noun(word)


def article(word: Word) -> str:
    return "an" if _VOWEL_INITIAL.match(word.text) or _VOWEL_SOUND.match(word.low) else "a"


def indefinite(words: Words) -> Words:
    """The phrase with its opening quantifier replaced by the fitting one of a, an, another and some."""
    head = words[head_index(words)].low
    if low_at(words, 1) in ("of", "one"):
        return [words[0].as_("one"), *words[1 + (words[1].low == "one") :]]
    if lexicon.is_plural(head) or head in word_lists.MASS_NOUNS or len(words) == 1:
        return [words[0].as_("some"), *words[1:]]
    if low_at(words, 1) == "other":
        return [words[0].as_("another"), *words[2:]]
    return [words[0].as_(article(words[1])), *words[1:]]


def existential(words: Words) -> Words:
    """Turns the "any" of a ban or a condition into the "a" or "some" of something that happened."""
    for index, word in enumerate(words):
        if word.low in word_lists.NEGATIONS:
            break
        if word.low == "any":
            changed = indefinite(words[index:])
            return [*words[:index], changed[0], *existential(changed[1:])]
        if word.low in _PRONOUNS:
            return [*words[:index], word.as_(_PRONOUNS[word.low]), *existential(words[index + 1 :])]
    return words


def under_negation(words: Words) -> Words:
    """ "Does not meet at least one of them" could mean that it misses one. "Does not meet any of them" cannot."""
    for index in range(find(words, word_lists.RELATIVES) or len(words)):
        if any(word.low in word_lists.UNITS for word in words[index : index + 5]):
            continue
        if words[index].low in _PRONOUNS.values():
            return [*words[:index], words[index].as_(words[index].low.replace("some", "any")), *words[index + 1 :]]
        for phrase in ("at least one of", "one or more of", "one of", "at least one", "one or more", "some"):
            whole = phrase.endswith(" of") or not has(words[index:], {",", "and"})
            if whole and starts(words[index:], phrase) and low_at(words, index - 1) not in ("than", "least", "any"):
                size = phrase.removesuffix(" of").count(" ") + 1
                return [*words[:index], words[index].as_("any"), *words[index + size :]]
    return words


def none_of(subject: Words) -> Words | None:
    """ "No guard" for "a guard", which denies that there is any. None for a subject that is not indefinite."""
    if subject[0].low not in ("a", "an", "any", "another") or has(subject[1:], {"and"}):
        return None
    if any(
        word.low == "or" and low_at(subject, index + 1) in word_lists.DETERMINERS for index, word in enumerate(subject)
    ):
        return None
    return [subject[0].as_("no other" if subject[0].low == "another" else "no"), *subject[1:]]


def definite(words: Words) -> Words:
    """For a second mention."""
    return [words[0].as_("the"), *words[1:]] if words[0].low in ("a", "an") else words


def brought_up(words: Words) -> set[str]:
    """The nouns that the words introduce with "a"."""
    found = (words[head_index(words, i)].low for i, word in enumerate(words) if word.low in word_lists.INDEFINITE)
    return {head.removesuffix("'s") for head in found} - word_lists.FUNCTION_WORDS


def taken_as_known(words: Words) -> set[str]:
    """The words of each phrase that opens with "the"."""
    known, inside = set(), False
    for word in words:
        inside = word.low in word_lists.DEFINITE or (inside and word.low not in word_lists.FUNCTION_WORDS | {","})
        if inside:
            known.add(word.low.removesuffix("'s"))
    return known
