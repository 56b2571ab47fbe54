"""Split one sentence into subject, modality, act, conditions and exceptions, or abstain."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import affirm_and_deny, conjuncts, disjuncts, finite_verb, is_clause
from gymc.compiler.english.nouns import article, head_index
from gymc.compiler.english.subjects import NounSubject
from gymc.compiler.english.tokens import (
    NotUnderstoodError,
    Words,
    before_any,
    confines,
    find,
    has,
    low_at,
    lows,
    opening,
    render,
    require_plain,
    split_words,
    starts,
    supplied,
    trim,
)
from gymc.compiler.extraction.conduct import is_attainment, require_conduct
from gymc.compiler.extraction.fronts import (
    is_opener,
    is_proviso,
    named_in,
    read_front,
    with_aside_first,
    with_series_joined,
)
from gymc.compiler.extraction.modals import with_one_modal
from gymc.compiler.extraction.trimming import trimmed

_EXCEPTING = ("unless", "except when", "except if", "except where", "except")
_RESTRICTING = ("only if", "only when", "only where")
_CONDITIONAL = ("if", "when", "whenever")
_ANAPHORIC = re.compile(
    r"(in|for|at|on|after|during) (this|that|these|those|such(?! an? )|either|any other|all other|which)\b"
)
_HOW_OR_WHEN = word_lists.PREPOSITIONS - {"of", "than", "as", "per", "to"} | {"while"}


@dataclass(frozen=True)
class Parse:
    subject: NounSubject
    forbidden: bool
    act: Words
    settings: list[Words] = field(default_factory=list)
    """When and where, such as "before each flight". A scenario repeats them as they stand."""
    purposes: list[Words] = field(default_factory=list)
    conditions: list[Words] = field(default_factory=list)
    exceptions: list[Words] = field(default_factory=list)
    provisos: list[Words] = field(default_factory=list)
    """Exceptions by reference: "except as provided in …", "unless otherwise approved by …"."""
    tail: Words | None = None
    """The condition or exception that ends the sentence, and that a list may finish."""
    tail_excepts: bool = False


def parse(words: Words, *, listed: bool = False, alone: bool = True) -> Parse:
    """`listed` says that a list finishes the sentence, and `alone` that no sentence of its paragraph is before it."""
    words, at = with_one_modal(_unbracketed(trimmed(words)))
    modal, front, rest = words[at].low, trim(words[:at]), words[at + 1 :]
    if modal not in word_lists.DUTY_MODALS | {"may", "cannot"}:
        raise NotUnderstoodError(f'"{modal}" is advice, not a duty')
    if at and words[at].text.istitle():
        raise NotUnderstoodError("reads as a title")
    if modal == "may" and starts(front, "only"):
        return _only_they_may(front[1:], rest)
    if starts(front, "neither") and not has(front, {"nor", "of"}):
        front = [front[0].as_("no"), *front[1:]]
    openers, subject = read_front(with_aside_first(front))
    subject = named_in(openers, subject, rest, alone=alone)
    openers = with_series_joined(openers)
    negated = modal == "cannot" or low_at(rest, 0) in ("not", "never")
    rest = rest[negated and modal != "cannot" :]
    if modal == "may" and not negated and (place := _no_more_than(rest)):
        rest, negated = [*rest[:place], *rest[place + 1 :]], True
    if subject.head == "there":
        subject, rest, negated = _there_is(subject, rest, negated)
    if low_at(rest, 0) == "," and (close := find(rest, {","}, 1)):
        openers, rest = [*openers, rest[1:close]], rest[close + 1 :]
    act, marker, tail = _split_tail(_with_only_last(rest), listed)
    restricted = marker.startswith("only")
    if confines(act):
        if negated or subject.negative or restricted:
            raise NotUnderstoodError("has a double or ambiguous negation")
        modal = "must"
    if restricted and modal != "may" and lows(act[:2]) not in (["be", "used"], ["be", "operated"]):
        raise NotUnderstoodError('"must … only" may limit the duty and not forbid the act')
    if negated and subject.many and subject.words[0].low == "all" and not starts(subject.words[1:], "of"):
        subject = replace(subject, words=subject.words[1:], universal=False)  # In a rule, "all must not" is "none may".
    if negated + subject.negative + restricted > 1 or (negated and (subject.universal or subject.counted)):
        raise NotUnderstoodError("has a double or ambiguous negation")
    forbidden = negated or subject.negative or restricted
    if modal == "may" and not forbidden:
        raise NotUnderstoodError("is a permission")
    act, aims = _split_aim(act) if not forbidden else (_before_for_until(act), [])
    if has(act[-1:], {"including", "particularly", "especially"}) or has(words, {"optional", "(optional)"}):
        raise NotUnderstoodError('has a qualification that is not understood: "including" or "optional"')
    result = Parse(subject, forbidden, act, purposes=aims)
    if marker and is_proviso(proviso := [*supplied(marker), *tail]):
        result.provisos.append(proviso)
    elif marker:
        result = replace(result, tail=tail, tail_excepts=marker not in _CONDITIONAL)
    require_conduct(subject, modal, act, forbidden=forbidden, has_tail=bool(marker))
    for opener in openers:
        _file_opener(result, opener)
    return result


def _unbracketed(words: Words) -> Words:
    """An exception that ends the sentence in brackets, as one that ends it without."""
    if not words or not words[-1].low.startswith(("(unless ", "(except ")):
        return words
    last = words[-1]
    inner = split_words(last.text, 1, len(last.text) - 1)
    return [
        *words[:-1],
        *(replace(w, start=last.start + w.start, end=last.start + w.end, rule=last.rule) for w in inner),
    ]


def _only_they_may(who: Words, act: Words) -> Parse:
    """ "Only the captain may call" forbids it to anyone who is not the captain."""
    openers, allowed = read_front(who)
    _, marker, _ = _split_tail(act, listed=False)
    singular = who[0].low in ("the", "a", "an") and not allowed.many
    if allowed.many and not has(who, word_lists.FUNCTION_WORDS | {","}) and who[-1].low == allowed.head:
        one = lexicon.uncapitalised([*who[:-1], who[-1].as_(lexicon.singular(allowed.head))])
        allowed, singular = replace(allowed, words=[*supplied(article(one[0])), *one]), True
    if (
        openers
        or marker
        or not (allowed.is_person and singular)
        or allowed.head in word_lists.BODIES
        or low_at(act, 0) in ("be", "not")
    ):
        raise NotUnderstoodError('has a qualification that is not understood: "only"')
    anyone = NounSubject(supplied("a person"), many=False, head="person")
    require_conduct(anyone, "must", act, forbidden=True, has_tail=False)
    return Parse(anyone, True, act, exceptions=[[*supplied("that person is"), *allowed.words]])


def _no_more_than(act: Words) -> int | None:
    """Where "no" stands in "hold no more than seven cards", which makes a ban of "may"."""
    return 1 if starts(act[1:], "no more than") and low_at(act, 0) != "be" else None


def _there_is(there: NounSubject, rest: Words, negated: bool) -> tuple[NounSubject, Words, bool]:
    if low_at(rest, 0) != "be" or len(rest) < 2:
        raise NotUnderstoodError("its subject is not a plain noun phrase")
    if rest[1].low == "no" and not negated and low_at(rest, 3) != "than":
        rest, negated = [rest[0], *rest[2:]], True
        if not rest[1:] or not lexicon.is_plural(rest[head_index(rest, 1)].low):
            rest = [rest[0], *supplied("some"), *rest[1:]]
    thing = rest[1 + opening(rest[1:], ("at least", "at most", "no more than", "more than")) :]
    if not thing:
        raise NotUnderstoodError("is not one whole sentence")
    nouns = before_any(thing, word_lists.PREPOSITIONS | word_lists.SUBORDINATORS)
    many = thing[0].low not in ("a", "an") and any(
        lexicon.is_plural(w.low) for w in (thing[head_index(thing)], nouns[-1])
    )
    return replace(there, many=many), rest, negated


def _with_only_last(rest: Words) -> Words:
    """ "May only swim if …" as "may swim only if …", where there is just one thing that "only" can mean."""
    if low_at(rest, 0) != "only":
        return rest
    rest = rest[1:]
    if (place := find(rest, {"if", "when"})) is None:
        phrases = [index for index, word in enumerate(rest) if word.low in _HOW_OR_WHEN]
        bare = phrases and (phrases[0] == 1 or (phrases[0] == 2 and rest[0].low == "be"))
        if not bare or len(phrases) > 1:
            raise NotUnderstoodError('has a qualification that is not understood: "only"')
        place = phrases[0]
    return [*rest[:place], *supplied("only"), *rest[place:]]


def _split_tail(words: Words, listed: bool) -> tuple[Words, str, Words]:
    for index in range(1, len(words)):
        size = opening(words[index:], (*_EXCEPTING, *_RESTRICTING, *_CONDITIONAL))
        if not size and words[index].low == "only" and low_at(words, index + 1) in _HOW_OR_WHEN:
            size = 1
        marker = render(words[index : index + size]).lower()
        if not size or (words[index - 1].low, marker) in word_lists.HARMLESS_PAIRS:
            continue
        act, tail = trim(words[:index]), words[index + size :]
        if marker == "except" and starts(tail, "that") and has(tail, {"can", "cannot", "might"}):
            raise NotUnderstoodError("has a permission as its exception")
        if marker not in _CONDITIONAL:
            return act, marker, _excepted(words[index:], size)
        asks = any(lexicon.base(word.low) in word_lists.ASKING for word in (*act[:2], *act[-1:]))
        inner = (
            has(act, word_lists.SUBORDINATORS | word_lists.SUBJECT_PRONOUNS - {"it"})
            or finite_verb(act[1:]) is not None
        )
        unsure = asks or inner or has(act[-1:], {"even", "and", "or", "until"} | word_lists.PREPOSITIONS)
        if not unsure and (listed or can_vary(tail)):
            return act, marker, tail
        # A "when" reads the same whatever it belongs to, so it can stay in the act.
        if marker == "if" or listed:
            raise NotUnderstoodError(f'cannot tell what "{marker}" belongs to')
    return words, "", []


def _excepted(words: Words, size: int) -> Words:
    """What follows the marker. "Except the team captains" is "except for" them, and no clause."""
    bare = size == 1 and words[0].low == "except" and low_at(words, 1) in word_lists.DETERMINERS - {"that"}
    return [*supplied("for" if bare else ""), *words[size:]]


def can_vary(clause: Words) -> bool:
    """Whether a scenario can say that it is so, and that it is not."""
    try:
        for part in (part for either in disjuncts(clause) for part in conjuncts(either)):
            affirm_and_deny(part)
    except NotUnderstoodError:
        return False
    return True


def _split_aim(act: Words) -> tuple[Words, list[Words]]:
    main = before_any(act, word_lists.SUBORDINATORS)
    place = next((index for index in range(1, len(main)) if starts(act[index:], "in order to")), None)
    if place is None or is_attainment(act[place + 3 :]):
        return act, []
    return trim(act[:place]), [act[place + 3 :]]


def _before_for_until(ban: Words) -> Words:
    """What must not happen until the bell rings must not happen before it rings."""
    place = find(ban, {"until"})
    if place is None or has(ban[:place], word_lists.SUBORDINATORS | {"to", "or", "and"}):
        return ban
    passive = ban[0].low == "be"
    verb = lexicon.base(low_at(ban, int(passive)))
    lasting = verb == "leave" and (
        passive
        or any(lexicon.is_adjective(w.low) and not lexicon.is_noun(w.low) for w in ban[1:place])
        or has(ban[:place], {"open", "on", "in", "running"})
    )
    if (
        verb not in word_lists.MOMENTARY
        or lasting
        or low_at(ban, place + 1) == "after"
        or has(ban[place:], {"and", "or"})
    ):
        return ban
    return [*trim(ban[:place]), ban[place].as_("before"), *ban[place + 1 :]]


def _file_opener(result: Parse, opener: Words) -> None:
    first = low_at(opener, 0)
    for_an_outcome = first == "for" and any(
        w.low == "to" and is_attainment(opener[n + 1 :]) for n, w in enumerate(opener)
    )
    if starts(opener, "in order for") or for_an_outcome:
        raise NotUnderstoodError("sets a precondition or gives a reason, which is not a duty by itself")
    if first in word_lists.CONDITION_MARKERS and _points_back(opener[1:]):
        raise NotUnderstoodError("refers to an earlier sentence")
    if is_proviso(opener):
        result.provisos.append(opener)
    elif size := opening(opener, _EXCEPTING):
        result.exceptions.append(_excepted(opener, size))
    elif first in word_lists.CONDITION_MARKERS and can_vary(opener[1:]):
        result.conditions.append(opener[1:])
    elif size := opening(opener, ("to", "in order to")):
        result.purposes.append(opener[size:])
    elif is_opener(opener) and not (
        has(opener[:3], word_lists.NOT_SETTINGS) or _ANAPHORIC.match(render(opener).lower())
    ):
        if starts(opener[1:], "such a") or starts(opener[1:], "such an"):
            opener = [opener[0], opener[1].as_("the"), *opener[3:]]
        setting = [
            word.as_("when") if word.low == "if" and _opens(opener, n) else word for n, word in enumerate(opener)
        ]
        require_plain(setting)
        if first == "if" and not (
            is_clause(opener[1:]) or low_at(opener, 1) in word_lists.DETERMINERS or _is_state(opener)
        ):
            raise NotUnderstoodError("a condition or exception is not a whole clause")
        result.settings.append(setting)
    else:
        raise NotUnderstoodError(f'has a qualification that is not understood: "{render(opener[:4])}"')


def _points_back(clause: Words) -> bool:
    first = low_at(clause, 0)
    return first in ("they", "so") or (first == "this" and not lexicon.is_noun(low_at(clause, 1)))


def _opens(opener: Words, index: int) -> bool:
    return not index or opener[index - 1].low in ("or", "and")


def _is_state(opener: Words) -> bool:
    """ "If in uniform", "if requested by the warden"."""
    word = low_at(opener, 1 + (low_at(opener, 1) == "not"))
    return word in word_lists.PREPOSITIONS or lexicon.is_participle(word)
