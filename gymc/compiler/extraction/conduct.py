"""Abstain on sentences that have the form of a duty but not its plain meaning."""

from __future__ import annotations

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import joins_a_clause, leaves_out_be
from gymc.compiler.english.numeric_limits import read_quantity
from gymc.compiler.english.subjects import NounSubject
from gymc.compiler.english.tokens import (
    NotUnderstoodError,
    Words,
    before_any,
    has,
    has_phrase,
    low_at,
    lows,
    require_plain,
)
from gymc.compiler.english.verbs import verb_indices

_DOUBTFUL = word_lists.DOUBTFUL_CONDUCT | word_lists.DOUBTFUL_AFTER_BE


def require_conduct(subject: NounSubject, modal: str, act: Words, *, forbidden: bool, has_tail: bool) -> None:
    require_plain(act)
    if has(act, word_lists.HEDGES):
        raise NotUnderstoodError("holds only as a rule of thumb")
    verbs = verb_indices(act)
    phrase = act[verbs[0] :]
    numeric = _has_quantity(act) and has(act, {"than", "least", "exceed", "most"})
    if _defines(subject, modal, phrase, numeric, forbidden) or (
        modal == "may" and _doubts(subject, act, phrase, numeric)
    ):
        raise NotUnderstoodError("may describe or define, and not direct, conduct")
    if not forbidden and _qualifies_for_something(phrase):
        raise NotUnderstoodError("sets a precondition or gives a reason, which is not a duty by itself")
    main = before_any(act, word_lists.SUBORDINATORS)
    negated_duty = has(main, word_lists.NEGATIONS - {"without"}) and not numeric
    if _denies_again(act) if forbidden else negated_duty:
        raise NotUnderstoodError("has a double or ambiguous negation")
    if len(verbs) > 1 and has(act, {"and"}) and (has_tail or forbidden):
        raise NotUnderstoodError('cannot tell how far "and" reaches')
    threatens = any(
        word.low == "or" and low_at(main, index + 1) in word_lists.PENALTIES for index, word in enumerate(main)
    )
    if threatens or joins_a_clause(main) or _goes_on(main):
        raise NotUnderstoodError("goes on to a second statement")


def _denies_again(ban: Words) -> bool:
    """A "not" that only picks out the object, as in "a boat that is not lit", is no second denial."""
    denials = [index for index, word in enumerate(ban) if word.low in ("until", "nor", "not", "neither", "cannot")]
    if len(denials) != 1 or ban[denials[0]].low != "not" or has(ban[denials[0] :], word_lists.CONJUNCTIONS | {","}):
        return bool(denials)
    relative, verb = (low_at(ban, denials[0] - back) for back in (2, 1))
    indefinite = has(ban[: denials[0]], word_lists.INDEFINITE)
    return not (indefinite and relative in ("that", "which", "who") and verb in word_lists.AUXILIARIES)


def _goes_on(act: Words) -> bool:
    """ "… and then play restarts", and "must be found and the sights set", which leaves its second "must be" out."""
    for index in (i for i, word in enumerate(act) if word.low == "and"):
        rest = lows(act[index + 1 :])
        if rest[:1] == ["then"] and len(rest) > 2 and lexicon.is_third_person(rest[2]):
            return True
        last = rest[-1 - lexicon.is_adverb(rest[-1])] if len(rest) > 2 else ""
        ends_in_a_participle = rest[:1] == ["the"] and (lexicon.is_participle(last) or last in ("set", "put", "cut"))
        after_the_verb = lexicon.is_participle(low_at(act, index - 1)) and not lexicon.is_participle(
            low_at(act, index + 1)
        )
        if act[0].low == "be" and (ends_in_a_participle or (after_the_verb and leaves_out_be(act[index + 1 :]))):
            return True
    return False


def _has_quantity(words: Words) -> bool:
    return any(read_quantity(words, index) for index in range(len(words)))


def _complement(phrase: Words) -> str:
    return next((low for low in lows(phrase[1:4]) if not lexicon.is_adverb(low)), "")


def _defines(subject: NounSubject, modal: str, phrase: Words, numeric: bool, forbidden: bool) -> bool:
    """ "The notice shall be deemed served" makes something so, and asks nothing of anyone."""
    verb, complement = phrase[0].low, _complement(phrase)
    if (
        verb in word_lists.NOT_CONDUCT
        or has(subject.words, set('"“‘'))
        or lexicon.singular(subject.head) in word_lists.WORDINGS
    ):
        return True
    if modal == "cannot":
        return not numeric
    learns = subject.is_person and verb == "become" and complement in ("familiar", "acquainted")
    if modal != "must" and not learns and (complement if verb == "be" else verb) in _DOUBTFUL:
        return True
    if verb == "be":
        kept = complement in word_lists.KEPT_STATES or " ".join(lows(phrase[1:3])) in word_lists.KEPT_STATES
        describes = modal == "shall" and not (lexicon.is_participle(complement) or numeric or kept)
        return describes or complement in word_lists.NOT_CONDUCT_AFTER_BE
    if verb == "have":
        granted = has(phrase[1:4], word_lists.POWERS) or (modal == "shall" and subject.is_person and not forbidden)
        perfect = complement == "been" or (lexicon.is_participle(complement) and not lexicon.is_noun(low_at(phrase, 2)))
        return complement == "to" or granted or perfect
    convenes = verb == "hold" and any(lexicon.singular(word.low) in word_lists.GATHERINGS for word in phrase[1:5])
    if modal == "shall" and verb in word_lists.ENTITLEMENTS and not (forbidden or convenes):
        return True
    return modal == "shall" and verb in word_lists.LEGAL_EFFECTS and not subject.is_person


def _doubts(subject: NounSubject, act: Words, phrase: Words, numeric: bool) -> bool:
    """ "The parcel may not arrive" is a warning, where "a guest may not smoke" is a ban."""
    verb = phrase[0].low
    if subject.negative or numeric:
        return False
    if has_phrase(act, "in some") or has(
        before_any(act, word_lists.SUBORDINATORS | word_lists.PREPOSITIONS), word_lists.DOUBTS
    ):
        return True
    if verb in ("be", "have"):
        return not lexicon.is_participle(_complement(phrase))
    return verb in word_lists.OUTCOMES or not (subject.is_person or verb in word_lists.DEEDS)


def is_attainment(aim: Words) -> bool:
    """Whether the aim is a benefit that one is free to go without, as in "to qualify" and "to be eligible"."""
    return low_at(aim, 0) in word_lists.ATTAINING | {"be"}


def _qualifies_for_something(phrase: Words) -> bool:
    """Someone who is 17 has not broken "must be 18 to vote"."""
    passive = phrase[0].low == "be" and lexicon.is_participle(_complement(phrase))
    for index in range(1, len(before_any(phrase, word_lists.SUBORDINATORS)) - 1):
        if phrase[index].low == "to" and lexicon.is_base_verb(phrase[index + 1].low):
            before = phrase[index - 1].low
            if before == "order" or _has_quantity(phrase[:index]):
                return True
            chosen = before in ("as", "either", "not") or (index == 1 and phrase[0].low not in ("have", "hold"))
            if chosen or has(phrase[:index], word_lists.FITNESS) or lexicon.is_participle(before):
                return False
            state = phrase[0].low in ("be", "have", "hold", "possess") and not passive
            return state or is_attainment(phrase[index + 1 :])
    return False
