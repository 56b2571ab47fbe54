"""Name the subject of a sentence that only points back at it."""

from __future__ import annotations

from dataclasses import replace

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import definite
from gymc.compiler.english.subjects import NounSubject
from gymc.compiler.english.tokens import NotUnderstoodError, Word, Words, find, low_at, render, supplied, trim
from gymc.compiler.extraction.compounds import main_verb
from gymc.compiler.extraction.context import Context
from gymc.compiler.extraction.fronts import has_rival, is_opener, read_front
from gymc.compiler.extraction.list_items import Sentence
from gymc.compiler.extraction.trimming import without_introduction

LONGEST_NAME = 7
DEMONSTRATIVES = {"this", "that", "these", "those", "such"}


def with_named_subject(words: Words, first: Sentence, context: Context) -> tuple[Words, Word | None]:
    """The words with a name for an opening "he" or "this report". For a pronoun, also that name in its place."""
    words = without_introduction(words)
    opener = words[0].low
    if (previous := context.previous(first)) is None:
        return words, None
    _require_own_objects(words)
    if opener in DEMONSTRATIVES and _is_a_noun_next(words):
        rest = words[1 + (low_at(words, 1) in ("a", "an")) :]
        return [words[0].as_("the"), *rest], None
    if opener in word_lists.SUBJECT_PRONOUNS - {"you"} and low_at(words, 1) in word_lists.MODALS:
        try:
            named = [replace(word, start=-1, end=-1) for word in definite(_antecedent(opener, previous, context).words)]
        except NotUnderstoodError:
            if opener in ("it", "they") or find(words[:4], {"be"}):
                raise
            return [*supplied("the person concerned"), *words[1:]], None
        name = render(named)
        return [*named, *words[1:]], words[0].as_(name[0].upper() + name[1:] if words[0].text.istitle() else name)
    return words, None


def _is_a_noun_next(words: Words) -> bool:
    following = low_at(words, 1)
    return following in ("a", "an") or (following not in word_lists.MODALS and lexicon.is_noun(following))


def _antecedent(pronoun: str, sentence: Sentence | None, context: Context) -> NounSubject:
    """The subject of the sentence before, if the pronoun fits it and fits nothing else in that sentence."""
    while sentence is not None:
        words = without_introduction(sentence.words)
        if (verb := main_verb(words)) is None:
            break
        _, subject = read_front(trim(words[:verb]), pronoun_allowed=True)
        if subject.head == pronoun:
            sentence = context.previous(sentence)
            continue
        plain = len(subject.words) <= LONGEST_NAME and not subject.negative and not subject.counted
        if plain and subject.words[0].low not in DEMONSTRATIVES and _fits(pronoun, subject, words[verb:]):
            return subject
        break
    raise NotUnderstoodError("its subject refers to an earlier sentence")


def _fits(pronoun: str, subject: NounSubject, predicate: Words) -> bool:
    if subject.head in word_lists.SUBJECT_PRONOUNS | {"there"} or subject.many != (pronoun == "they"):
        return False
    if pronoun == "it":
        # After "the use of the tank shall end", it is more likely the tank.
        owner = subject.words[find(subject.words, {"of"}) or len(subject.words) :]
        return not subject.is_person and not has_rival(pronoun, predicate) and not has_rival(pronoun, owner)
    return (subject.is_person or subject.many) and not has_rival(pronoun, predicate)


def _require_own_objects(words: Words) -> None:
    """ "The door must be opened for it" has nothing but an earlier sentence for "it" to stand for."""
    for index in range(1, len(words)):
        low, following = words[index].low, low_at(words, index + 1)
        if low == "this" and following in ("purpose", "account", "end", "way", "manner"):
            raise NotUnderstoodError("refers to an earlier sentence")
        bare = low in ("it", "them") or (low == "this" and not lexicon.is_noun(following))
        since_verb = words[(find(words, word_lists.MODALS) or 0) + 2 : index - 1]
        named = is_opener(words) or any(lexicon.is_noun(w.low) and not lexicon.is_participle(w.low) for w in since_verb)
        if bare and not named and words[index - 1].low not in ("whether", "unless", "if", "when", "that"):
            raise NotUnderstoodError("refers to an earlier sentence")
