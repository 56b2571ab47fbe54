"""Abstain on sentences that have the form of a duty but not its plain meaning."""

from __future__ import annotations

from gymc.compiler.english import lexicon, tables
from gymc.compiler.english.clauses import joins_a_clause
from gymc.compiler.english.nouns import Subject
from gymc.compiler.english.quantities import read_quantity
from gymc.compiler.english.verbs import verb_indices
from gymc.compiler.english.words import NotUnderstoodError, Words, find, has, low_at, lows, require_plain


def require_conduct(subject: Subject, modal: str, act: Words, *, forbidden: bool, has_tail: bool) -> None:
    require_plain(act)
    if has(act, tables.HEDGES):
        raise NotUnderstoodError("holds only as a rule of thumb")
    verbs = verb_indices(act)
    phrase = act[verbs[0] :]
    numeric = _has_quantity(act) and has(act, {"than", "least", "exceed", "most"})
    if _defines(subject, modal, phrase, numeric) or (modal == "may" and _doubts(subject, phrase, numeric)):
        raise NotUnderstoodError("may describe or define, and not direct, conduct")
    if not forbidden and _qualifies_for_something(phrase):
        raise NotUnderstoodError("sets a precondition or gives a reason, which is not a duty by itself")
    main = act[: find(act, tables.RELATIVES)]
    negated_duty = has(main, tables.NEGATIONS - {"without"}) and not numeric
    if has(act, {"until", "nor", "not", "neither"}) if forbidden else negated_duty:
        raise NotUnderstoodError("has a double or ambiguous negation")
    if len(verbs) > 1 and has(act, {"and"}) and (has_tail or forbidden):
        raise NotUnderstoodError('cannot tell how far "and" reaches')
    threatens = any(word.low == "or" and low_at(main, index + 1) in tables.PENALTIES for index, word in enumerate(main))
    if threatens or joins_a_clause(main):
        raise NotUnderstoodError("goes on to a second statement")


def _has_quantity(words: Words) -> bool:
    return any(read_quantity(words, index) for index in range(len(words)))


def _complement(phrase: Words) -> str:
    return next((low for low in lows(phrase[1:4]) if not lexicon.is_adverb(low)), "")


def _defines(subject: Subject, modal: str, phrase: Words, numeric: bool) -> bool:
    """ "The notice shall be deemed served" makes something so, and asks nothing of anyone."""
    verb, complement = phrase[0].low, _complement(phrase)
    if (
        verb in tables.NOT_CONDUCT
        or has(subject.words, set('"“‘'))
        or lexicon.singular(subject.head) in tables.WORDINGS
    ):
        return True
    if modal == "cannot":
        return not numeric
    if verb == "be":
        describes = modal == "shall" and not lexicon.is_participle(complement) and not numeric
        return describes or complement in tables.NOT_CONDUCT_AFTER_BE
    if verb == "have":
        return complement == "to" or has(phrase[1:4], tables.POWERS)
    return modal == "shall" and verb in tables.LEGAL_EFFECTS and not subject.is_person


def _doubts(subject: Subject, phrase: Words, numeric: bool) -> bool:
    """ "The parcel may not arrive" is a warning, where "a guest may not smoke" is a ban."""
    verb = phrase[0].low
    if subject.negative or numeric:
        return False
    if verb in ("be", "have"):
        return not lexicon.is_participle(_complement(phrase))
    return verb in tables.OUTCOMES or not (subject.is_person or verb in tables.DEEDS)


def _qualifies_for_something(phrase: Words) -> bool:
    """Someone who is 17 has not broken "must be 18 to vote"."""
    for index in range(1, len(phrase) - 1):
        if phrase[index].low == "to" and lexicon.is_base_verb(phrase[index + 1].low):
            before = phrase[index - 1].low
            if before == "order" or _has_quantity(phrase[:index]):
                return True
            if before in tables.FITNESS or lexicon.is_participle(before):
                return False
            return phrase[0].low in ("be", "have", "hold", "possess") or phrase[index + 1].low in tables.ATTAINING
    return False
