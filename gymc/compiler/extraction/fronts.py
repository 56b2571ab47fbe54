"""Tell the phrases that open a sentence from its subject."""

from __future__ import annotations

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import finite_verb, is_clause
from gymc.compiler.english.nouns import definite, existential, head_index
from gymc.compiler.english.subjects import NounSubject, names_a_person, read_subject
from gymc.compiler.english.tokens import (
    COMMA,
    NotUnderstoodError,
    Words,
    has,
    has_phrase,
    low_at,
    lows,
    starts,
    supplied,
    trim,
)

_MOST_COMMAS = 9  # Each comma doubles the readings to try.
_OPENERS = word_lists.SETTING_OPENERS | word_lists.CONDITION_MARKERS | {"unless", "except", "to"}
_SUBJECT_STARTS = word_lists.DETERMINERS - {"that", "this", "these", "those"} | word_lists.SUBJECT_PRONOUNS


def is_opener(words: Words) -> bool:
    yearly = (
        low_at(words, 0) in ("each", "every")
        and low_at(words, 1) in word_lists.TIME_UNITS
        and low_at(words, 2) in ("", ",")
    )
    return (low_at(words, 0) in _OPENERS and not starts(words, "at least")) or starts(words, "no later than") or yearly


def is_proviso(words: Words) -> bool:
    """ "Except as provided in …", "unless otherwise approved by …"."""
    plain = [low for low in lows(trim(words)) if low not in ("otherwise", "specifically", "expressly", "as")]
    return (
        len(plain) > 1
        and plain[0] in ("unless", "except")
        and plain[1] in word_lists.AUTHORISING | word_lists.PROVIDING
    )


def read_front(words: Words, *, pronoun_allowed: bool = False) -> tuple[list[Words], NounSubject]:
    """The phrases that stand before the subject, and the subject."""
    if not words:
        raise NotUnderstoodError("has no subject")
    if lows(words) == ["there"]:
        return [], NounSubject(lexicon.uncapitalised([words[0].as_("there")]), many=False, head="there")
    if not is_opener(words):
        return [], read_subject(words, pronoun_allowed=pronoun_allowed)
    problem = NotUnderstoodError("cannot tell where its subject begins")
    commas = [index for index, word in enumerate(words) if word.text == ","]
    if len(commas) > _MOST_COMMAS:
        raise problem
    # "If it rains, in June or in July, the guard" has one opener, so a clause is looked for first.
    needs_a_clause = words[0].low in ("if", "unless") and not is_proviso(words)
    for comma in sorted(commas, key=lambda comma: needs_a_clause and not is_clause(words[1:comma])):
        opener, rest = words[:comma], words[comma + 1 :]
        if _is_inside_a_series(opener, rest):
            continue
        try:
            later, subject = read_front(rest[starts(rest, "then") :], pronoun_allowed=pronoun_allowed or _names(opener))
        except NotUnderstoodError as error:
            problem = error
        else:
            return [opener, *later], subject
    if not commas and (start := _unmarked_subject(words)):
        opener = words[: start - (words[start - 1].low == "then")]
        return [opener], read_subject(words[start:], pronoun_allowed=pronoun_allowed or _names(opener))
    raise problem


def _is_inside_a_series(before: Words, after: Words) -> bool:
    """The first comma in "unless permitted by Federal, state or local law, boats"."""
    goes_on = low_at(after, 1) in word_lists.CONJUNCTIONS and has(after[:6], {","})
    return goes_on and is_proviso(before) and low_at(before, len(before) - 2) in word_lists.PREPOSITIONS


def with_aside_first(front: Words) -> Words:
    """ "While on duty, no guard" for "no guard, while on duty"."""
    commas = [index for index, word in enumerate(front) if word.text == ","]
    if len(commas) != 1 or is_opener(front) or low_at(front, commas[0] + 1) not in ("while", "during"):
        return front
    aside, subject = front[commas[0] + 1 :], front[: commas[0]]
    points_at_the_subject = has(
        aside, word_lists.SUBJECT_PRONOUNS | word_lists.OBJECT_PRONOUNS | {"his", "her", "their", "its"}
    )
    return front if points_at_the_subject else [*aside, COMMA, *subject]


def with_series_joined(openers: list[Words]) -> list[Words]:
    """ "When it rains, when it snows, or when it is dark" is one condition with three alternatives."""
    for index, opener in enumerate(openers):
        closes = has_phrase(opener, ", or")
        repeats = any(
            w.low == "or" and low_at(opener, n + 1) in word_lists.CONDITION_MARKERS for n, w in enumerate(opener)
        )
        conditions = [low_at(each, 0) in word_lists.CONDITION_MARKERS for each in openers[: index + 1]]
        if (closes or repeats) and any(conditions[:-1]):
            if not (repeats and all(conditions)):
                raise NotUnderstoodError('cannot tell how far "and" or "or" reaches')
            earlier = [word for each in openers[:index] for word in (*each, COMMA, *supplied("or"))]
            return [[*earlier, *opener], *openers[index + 1 :]]
    return openers


def _names(opener: Words) -> bool:
    """Whether the opener has a subject of its own, for a pronoun to stand for."""
    return low_at(opener, 1) not in word_lists.SUBJECT_PRONOUNS - {"you"} and is_clause(opener[1:])


def has_rival(pronoun: str, predicate: Words) -> bool:
    """Whether the predicate holds a noun that the pronoun could stand for as well as for the subject."""
    nouns = [
        word.low
        for index, word in enumerate(predicate[1:], 1)
        if lexicon.is_noun(word.low) and predicate[index - 1].low not in word_lists.MODALS | {"not", "to"}
    ]
    if pronoun == "they":
        return any(map(lexicon.is_plural, nouns))
    if pronoun == "it":
        return any(not lexicon.is_plural(noun) and not lexicon.is_participle(noun) for noun in nouns)
    return any(map(names_a_person, nouns))


def named_in(openers: list[Words], subject: NounSubject, act: Words, *, alone: bool) -> NounSubject:
    """ "The guest" for "they" after "if a guest falls". Abstains where the pronoun could be something else."""
    pronoun = subject.head
    if pronoun not in word_lists.SUBJECT_PRONOUNS - {"you"}:
        return subject
    clause = next((opener[1:] for opener in reversed(openers) if _names(opener)), [])
    verb = finite_verb(clause) or 0
    if verb and clause[0].low != "there" and not has(clause[: head_index(clause[:verb]) + 2], word_lists.CONJUNCTIONS):
        named = read_subject(definite(existential(clause[: head_index(clause[:verb]) + 1])))
        acts = named.is_person or named.head in word_lists.BODIES
        passive = has(act[:2], {"be"}) and any(lexicon.is_participle(word.low) for word in act[1:3])
        if pronoun == "it":
            fits = alone and not named.is_person and not named.many
        else:
            fits = (acts or named.many) if pronoun == "they" else named.is_person and not named.many
        # A thing that is acted on is no rival as the doer of the next act. A person is.
        rest = clause[verb:]
        fits = fits and not (has_rival(pronoun, rest) if passive else has_rival("he", rest) and pronoun != "it")
        if fits and not named.negative:
            return named
    raise NotUnderstoodError(f'cannot tell what "{pronoun}" stands for')


def _unmarked_subject(words: Words) -> int | None:
    """Where the subject begins after an opener that no comma closes, as in "after a foul the thrower"."""
    if words[-1].low in word_lists.SUBJECT_PRONOUNS and len(words) > 3 and not has(words[-2:], {"or"}):
        return len(words) - 1
    if has(words, word_lists.RELATIVES):
        return None
    for index in range(len(words) - 2, 1, -1):
        before = words[index - 1].low
        governed = before in word_lists.FUNCTION_WORDS - {"it"} or lexicon.is_gerund(before)
        if words[index].low in _SUBJECT_STARTS and not governed:
            conditional = words[0].low in word_lists.CONDITION_MARKERS | {"unless"}
            return index if not conditional or is_clause(words[1:index]) else None
    short_phrase = (
        len(words) == 4 and words[0].low in word_lists.PREPOSITIONS and words[1].low in word_lists.DETERMINERS
    )
    return 3 if short_phrase and lexicon.is_plural(words[2].low) and lexicon.is_plural(words[3].low) else None
