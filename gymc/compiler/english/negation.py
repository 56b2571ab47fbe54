"""Affirm and deny a finite clause, such as the one after "if" or "unless"."""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import definite, existential, head_index, none_of, under_negation
from gymc.compiler.english.tokens import (
    COMMA,
    NotUnderstoodError,
    Words,
    find,
    has,
    low_at,
    opening,
    require_plain,
    starts,
    supplied,
    trim,
)
from gymc.compiler.english.verbs import not_the_case

_OPENERS = word_lists.DETERMINERS | word_lists.SUBJECT_PRONOUNS | {"there"}
_TAKE_INFINITIVES = {"needs", "wants", "wishes", "attempts", "tries", "plans", "starts", "fails"}
_NOBODY = {
    f"{some}{one}": no
    for some in ("some", "any")
    for one, no in (("one", "no one"), ("body", "nobody"), ("thing", "nothing"))
}
_DENYING = word_lists.NEGATIONS | {"cannot"}
_SCOPE_TAKERS = (
    word_lists.NEGATIONS | word_lists.RELATIVES | {"all", "each", "every", "both", "either", "one", "some", "more"}
)
_SCOPE_TAKERS |= {"several", "many", "few", "most"}


def finite_verb(words: Words) -> int | None:
    """Where the first word that can only be a finite verb stands."""
    return next((index for index in range(1, len(words)) if _is_finite(words, index)), None)


def _is_finite(words: Words, index: int) -> bool:
    low, following = words[index].low, low_at(words, index + 1)
    back = index - 1 - (index > 1 and lexicon.is_adverb(words[index - 1].low))
    before = words[back].low
    if before == "to" or before in word_lists.DETERMINERS - {"that", "this"} or not words[index].text.islower():
        return False
    if low in word_lists.AUXILIARIES:
        return True
    if before in word_lists.PREPOSITIONS or before == ",":
        return False
    takes_object = following in (word_lists.DETERMINERS - {"that"}) | word_lists.OBJECT_PRONOUNS
    after_person = before in word_lists.SUBJECT_PRONOUNS or lexicon.singular(before) in word_lists.PEOPLE
    if lexicon.is_third_person(low):
        takes_object = takes_object or (following == "to" and low in _TAKE_INFINITIVES)
        return not lexicon.is_noun(low) or takes_object or (after_person and not lexicon.is_plural(before))
    plain_verb = not lexicon.is_noun(low) and not lexicon.is_adjective(low)
    return lexicon.is_base_verb(low) and lexicon.is_plural(before) and (plain_verb or takes_object or after_person)


def is_clause(words: Words) -> bool:
    """Whether the words have a subject and a main verb, as against "operating a boat" or "a boat that is moored"."""
    verb = finite_verb(words)
    if verb is None:
        return False
    first = words[0].low
    if first not in _OPENERS and (
        first in word_lists.FUNCTION_WORDS
        or not first[0].isalpha()
        or any(test(first) for test in (lexicon.is_gerund, lexicon.is_participle, lexicon.is_adverb))
        or (lexicon.is_adjective(first) and low_at(words, 1) in word_lists.FUNCTION_WORDS | {","})
    ):
        return False
    return not has(words[1:verb], word_lists.RELATIVES) or finite_verb(words[verb + 1 :]) is not None


def leaves_out_be(words: Words) -> bool:
    """Whether a participle follows the subject at once, as after "and" in "must be emptied and the lids put back"."""
    own = words[
        : find(
            words,
            word_lists.AUXILIARIES | word_lists.MODALS | word_lists.PREPOSITIONS | word_lists.SUBORDINATORS | {","},
        )
    ]
    return any(
        lexicon.is_noun(noun.low) and (lexicon.is_participle(word.low) or word.low in ("set", "put", "cut", "shut"))
        for noun, word in pairwise(own)
    )


def embedded(sentence: Words) -> Words:
    """The sentence as it stands after "whether" or "that", where a comma sets off its opening phrase."""
    set_off = low_at(sentence, 0) in word_lists.SETTING_OPENERS and not opening(sentence, ("at least", "at most"))
    return [*[COMMA] * set_off, *lexicon.uncapitalised(sentence)]


def conjuncts(words: Words) -> list[Words]:
    """The clauses that "and" joins, each with a subject. Where the split is unsure, the whole stays one clause."""
    verb = finite_verb(words)
    if (
        verb is None
        or has(words, word_lists.NEGATIONS - {"not"})
        or _may_hold_a_verb(words[:verb])
        or has(words[:verb], {"not", ","} | word_lists.RELATIVES - {words[0].low})
    ):
        return [words]
    for index in range(verb + 1, len(words) - 2):
        pause = words[index].text == "," and low_at(words, index + 1) != "and"
        if pause or words[index].low in word_lists.SUBORDINATORS | {"or", "before", "after"}:
            break
        if words[index].low != "and" or index == verb + 1:
            continue
        left, right = trim(words[:index]), words[index + 1 :]
        if _is_finite(words, index + 1) and not has(left, {"not"}):
            return [left, *conjuncts([*definite(words[:verb]), *right])]
        if right[0].low in _OPENERS and is_clause(right):
            return [left, *conjuncts(right)]
    return [words]


def disjuncts(words: Words) -> list[Words]:
    """The whole clauses that "or" joins. Where "and" or an inner clause makes its reach unsure, the whole stays one."""
    for index, word in enumerate(words):
        if word.low == "and" or (index and word.low in word_lists.SUBORDINATORS | {"before", "after"}):
            break
        if word.low != "or":
            continue
        repeated = low_at(words, index + 1) in ("if", "when")
        left, right = trim(words[:index]), words[index + 1 + repeated :]
        marked = repeated or low_at(words, index - 1) == "," or low_at(right, 0) in word_lists.SUBJECT_PRONOUNS
        whole = low_at(right, 0) in _OPENERS and is_clause(right) and (is_clause(left) or _may_hold_a_verb(left))
        if marked and whole and not has(right, {"and"}) and not has(left, {","}):
            return [left, *disjuncts(right)]
    return [words]


def joins_a_clause(words: Words, *, after_a_verb: bool = False) -> bool:
    """Whether "and" or "or" brings in a clause with a subject of its own."""
    return any(
        is_clause(words[index + 1 :]) and (not after_a_verb or _may_hold_a_verb(words[:index]))
        for index, word in enumerate(words)
        if word.low in word_lists.CONJUNCTIONS and low_at(words, index + 1) in _OPENERS - {"she"}
    )


def affirm_and_deny(words: Words, particular: Collection[str] = ()) -> tuple[Words, Words]:
    """`particular` holds nouns that the scenario goes on to speak of, so that "no guest" would deny too much."""
    affirmed, denied = _both_ways(words, particular)
    if starts(denied, "it is not the case") and has(words, _DENYING - {"without", "never"}):
        raise NotUnderstoodError("a negated condition cannot be reversed")
    return affirmed, denied


def _both_ways(words: Words, particular: Collection[str]) -> tuple[Words, Words]:
    require_plain(words)
    verb = finite_verb(words) if is_clause(words) else _only_possible_verb(words)
    if verb is None:
        raise NotUnderstoodError("a condition or exception is not a whole clause")
    if joins_a_clause(words[: find(words, word_lists.RELATIVES, 1)], after_a_verb=True):
        raise NotUnderstoodError('cannot tell how far "and" or "or" reaches')
    if any(
        word.low in word_lists.CONJUNCTIONS and low_at(words, i + 1) in word_lists.CONDITION_MARKERS
        for i, word in enumerate(words)
    ):
        raise NotUnderstoodError('cannot tell how far "and" or "or" reaches')
    if any(word.text == "," and _starts_afresh(words[index + 1 :]) for index, word in enumerate(words)):
        raise NotUnderstoodError("goes on after its condition or exception")
    if has(words, {"still", "also", "again"}):
        raise NotUnderstoodError("a condition or exception leans on what came before")
    if words[verb].low in ("is", "are") and low_at(words, verb + 1) == "to":
        raise NotUnderstoodError("a condition states an aim and not a fact")
    words = lexicon.uncapitalised(words)
    affirmed = existential(words)
    if starts(words, "any of") and not (lexicon.is_third_person(words[verb].low) or words[verb].low == "was"):
        affirmed[0] = words[0].as_("some")  # "Any of the lamps fail" has a plural verb.
    subject, auxiliary, rest = existential(words[:verb]), words[verb], words[verb + 1 :]
    links = [index for index in range(verb, len(words) - 1) if words[index].low in word_lists.CONJUNCTIONS | {","}]
    another_verb = any(_joins_a_verb(words, link) for link in links)
    if links[:1] == [verb + 1] and rest[0].low == "or" and not any(_joins_a_verb(words, link) for link in links[1:]):
        return affirmed, [*subject, *supplied("neither"), auxiliary, *supplied("nor"), *rest[1:]]
    if auxiliary.low == "cannot":
        auxiliary, rest = auxiliary.as_("can"), [*supplied("not"), *rest]
    negated = low_at(rest, 0) == "not"
    if verb == 1 and words[0].low in _NOBODY and not (negated or another_verb or has(rest, _DENYING)):
        return affirmed, [words[0].as_(_NOBODY[words[0].low]), *words[1:]]
    counted = any(w.low in word_lists.NUMBER_WORDS.keys() | _NOBODY or w.low.isdigit() for w in words[: min(verb, 3)])
    quantified = counted or has(words[1:verb], _SCOPE_TAKERS) or words[0].low in (_SCOPE_TAKERS | {"any"}) - {"that"}
    unsure = (
        quantified
        or _may_hold_a_verb(words[:verb])
        or has(words[:verb], {",", "and", "before", "after"} | word_lists.SUBORDINATORS - {words[0].low})
    )
    if another_verb or unsure or lexicon.is_adverb(words[verb - 1].low) or has(rest[negated:], _DENYING):
        return affirmed, not_the_case(words)
    if negated and none_of(words[:verb]):
        return affirmed, not_the_case(words)
    if negated:
        return affirmed, [*subject, *_without_not(auxiliary.low, existential(rest[1:]))]
    if words[0].low == "there" and verb == 1 and low_at(rest, 0) in ("a", "an", "any"):
        return affirmed, [*subject, auxiliary, *supplied("no"), *rest[1:]]
    if (nobody := none_of(words[:verb])) and words[head_index(words[:verb])].low not in particular:
        if has(rest, word_lists.UNIVERSAL - {"any"}):
            return affirmed, not_the_case(words)
        return affirmed, [*nobody, *words[verb:]]
    return affirmed, [*subject, *_with_not(auxiliary.low, under_negation(rest))]


def _starts_afresh(words: Words) -> bool:
    """ "In which case …", or "and notify …", which goes back to the modal."""
    verb = low_at(words, 1)
    commands = lexicon.is_base_verb(verb) and low_at(words, 2) in word_lists.FUNCTION_WORDS | word_lists.OBJECT_PRONOUNS
    return has(words[:2], {"which", "whereupon"}) or (low_at(words, 0) in word_lists.CONJUNCTIONS and commands)


def _only_possible_verb(words: Words) -> int | None:
    """ "Lands" is a noun too, but in "if the disc lands outside" nothing else can be the verb."""
    if low_at(words, 0) not in word_lists.DETERMINERS or has(
        words[1:], word_lists.SUBORDINATORS | word_lists.CONJUNCTIONS | {","}
    ):
        return None
    free = [index for index in range(2, len(words)) if words[index - 1].low not in word_lists.FUNCTION_WORDS]
    if finite_verb(words) is not None or any(lexicon.is_participle(words[index].low) for index in free):
        return None
    verbs = [index for index in free if _agrees(words[index - 1].low, words[index].low)]
    return verbs[0] if len(verbs) == 1 and not has(words[: verbs[0]], word_lists.PREPOSITIONS) else None


def _agrees(noun: str, verb: str) -> bool:
    return lexicon.is_base_verb(verb) if lexicon.is_plural(noun) else lexicon.is_third_person(verb)


def _may_hold_a_verb(words: Words) -> bool:
    """Counts the doubtful ones too, such as "moves" in "the marker moves beyond the line"."""
    for index in range(1, len(words) - 1):
        before, low = words[index - 1].low, words[index].low
        if _agrees(before, low) and before not in word_lists.FUNCTION_WORDS and words[index + 1].low != "of":
            return True
    return finite_verb(words) is not None


def _joins_a_verb(words: Words, link: int) -> bool:
    following = words[link + 1].low
    if words[link].text == "," and following in word_lists.CONJUNCTIONS and low_at(words, link + 2) in _OPENERS:
        return True  # It may be a clause whose verb looks like something else.
    own_words = words[link : find(words, word_lists.RELATIVES, link + 2)]
    return finite_verb(own_words) is not None or (
        lexicon.is_third_person(following) and following[:-1] in word_lists.MOSTLY_VERBS
    )


def _with_not(verb: str, rest: Words) -> Words:
    following = next((word.low for word in rest if not lexicon.is_adverb(word.low)), "")
    perfect = following == "been" or lexicon.is_participle(following)
    if verb in ("has", "have", "had") and perfect and _describes_next_noun(rest):
        perfect = False
    if verb in word_lists.AUXILIARIES - {"has", "have", "had", "does", "do", "did"} or (
        verb.startswith("ha") and perfect
    ):
        return [*supplied("cannot" if verb == "can" else f"{verb} not"), *rest]
    if verb in ("does", "do", "did") and lexicon.is_base_verb(following) and following != "business":
        return [*supplied(f"{verb} not"), *rest]
    support = "did" if verb in ("had", "did") else "does" if lexicon.is_third_person(verb) else "do"
    return [*supplied(f"{support} not {lexicon.base(verb)}"), *rest]


def _describes_next_noun(rest: Words) -> bool:
    """ "Has written permission" is a thing had; "has written the report" is a thing done."""
    return (
        rest[0].low in ("written", "lighted", "signed", "printed") and low_at(rest, 1) not in word_lists.FUNCTION_WORDS
    )


def _without_not(auxiliary: str, rest: Words) -> Words:
    if not rest or low_at(rest, 0) in ("yet", "already"):
        raise NotUnderstoodError("a negated condition cannot be reversed")
    if auxiliary != "does":
        return rest if auxiliary == "do" else [*supplied(auxiliary), *rest]
    verb = next((index for index, word in enumerate(rest) if not lexicon.is_adverb(word.low)), 0)
    if has(rest, word_lists.CONJUNCTIONS) or not lexicon.is_base_verb(rest[verb].low):
        return [*supplied("does"), *rest]
    return [*rest[:verb], rest[verb].as_(lexicon.present(rest[verb].low, many=False)), *rest[verb + 1 :]]
