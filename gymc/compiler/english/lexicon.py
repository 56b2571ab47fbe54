"""What a word can be, and its other forms, from LemmInflect's dictionary."""

from __future__ import annotations

from functools import cache

from lemminflect import getAllInflections, getAllLemmas

from gymc.compiler.english import word_lists
from gymc.compiler.english.tokens import Words


@cache
def _lemmas(word: str, part: str) -> tuple[str, ...]:
    return tuple(getAllLemmas(word).get(part, ()))


@cache
def _forms(lemma: str, tag: str) -> tuple[str, ...]:
    return tuple(getAllInflections(lemma).get(tag, ()))


def _is_verb_form(word: str, *tags: str) -> bool:
    return any(word in _forms(lemma, tag) for lemma in _lemmas(word, "VERB") for tag in tags)


def is_known(word: str) -> bool:
    return word in word_lists.FUNCTION_WORDS or any(_lemmas(word, part) for part in ("NOUN", "VERB", "ADJ", "ADV"))


def is_base_verb(word: str) -> bool:
    if word in ("be", "have", "do"):
        return True
    stem = word.removeprefix("re-")
    return word not in word_lists.FUNCTION_WORDS and stem in _lemmas(stem, "VERB")


def is_third_person(word: str) -> bool:
    return _is_verb_form(word, "VBZ")


def is_participle(word: str) -> bool:
    return word not in _lemmas(word, "VERB") and _is_verb_form(word, "VBN", "VBD")


def is_gerund(word: str) -> bool:
    return _is_verb_form(word, "VBG")


def is_noun(word: str) -> bool:
    return word not in word_lists.FUNCTION_WORDS and bool(_lemmas(word, "NOUN"))


def is_adjective(word: str) -> bool:
    return bool(_lemmas(word, "ADJ"))


def is_adverb(word: str) -> bool:
    return word in word_lists.ADVERBS or (word.endswith("ly") and bool(_lemmas(word, "ADV")) and not is_base_verb(word))


def is_plural(noun: str) -> bool:
    noun = noun.rpartition("-")[2]
    if noun in word_lists.PLURALS:
        return True
    if noun in word_lists.SINGULARS_IN_S or noun in word_lists.FUNCTION_WORDS:
        return False
    if singular(noun) != noun:
        return True
    return len(noun) > 3 and noun.endswith("s") and not noun.endswith(("ss", "us", "is", "ics", "'s"))


def singular(noun: str) -> str:
    return next(iter(_lemmas(noun, "NOUN")), noun)


def plural(noun: str) -> str:
    return next((form for form in _forms(noun, "NNS") if form != noun), noun)


def present(verb: str, *, many: bool) -> str:
    """The simple present of a base verb, for a singular or a plural subject."""
    if verb == "be":
        return "are" if many else "is"
    stem = verb.removeprefix("re-")
    return verb if many else verb.removesuffix(stem) + next(iter(_forms(stem, "VBZ")), f"{stem}s")


def base(verb: str) -> str:
    return next(iter(_lemmas(verb, "VERB")), verb)


def uncapitalised(words: Words) -> Words:
    """For words that move from the start of a sentence to its middle. Names and initials keep their capitals."""
    if not words or not words[0].text.istitle() or not is_known(words[0].low):
        return words
    opens_a_name = words[0].low not in word_lists.FUNCTION_WORDS and len(words) > 1 and not words[1].text.islower()
    return words if opens_a_name and words[1].text[0].isalnum() else [words[0].as_(words[0].low), *words[1:]]
