"""Find what makes a sentence a duty, and put its many wordings into one: subject, modal, act."""

from __future__ import annotations

import re

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.tokens import (
    NotUnderstoodError,
    Words,
    find,
    has,
    low_at,
    opening,
    render,
    starts,
    supplied,
    trim,
)

_MOST_WORDS_SEARCHED = 500
_DUTY = re.compile(
    r"\b(must|shall|cannot|may (not|only|never)|may .* only|may \w+ no more than)\b"
    r"|(^|, )(no|nobody|neither|only)\b.* may\b"
    r"|\b(is|are) (strictly )?(prohibited|forbidden|unlawful|(required|obliged) to|not (allowed|permitted))\b"
    r"|\b(is|are) not to be\b|\b(is|are) (allowed|permitted) only\b"
    r"|\bwill (be required|not be (allowed|permitted)) to\b"
    r"|^(do not|never) |^no .* (is|are) (allowed|permitted)\b"
    r"|^(\w+ ){1,3}(?<!not )(has|have) to "
)
_BANS = ("prohibited", "forbidden", "not allowed", "not permitted", "unlawful")
_DUTIES = ("required to", "obliged to")
_FUTURES = (
    ("will be required to", "must", True),
    ("will not be allowed to", "must not", True),
    ("will not be permitted to", "must not", True),
    ("is not to be", "must not be", False),
    ("are not to be", "must not be", False),
)
_QUALIFYING = {"if", "when", "unless", "except"}


def modal_indices(words: Words) -> list[int]:
    """Where the modals stand. "May" inside a sentence is the month."""
    return [i for i, word in enumerate(words) if word.low in word_lists.MODALS and not (word.text == "May" and i > 0)]


def sets_a_duty(words: Words) -> bool:
    """Whether the words plainly require or forbid something, understood or not."""
    return _DUTY.search(render(words[:_MOST_WORDS_SEARCHED]).lower()) is not None


def with_one_modal(words: Words) -> tuple[Words, int]:
    """The sentence with a modal in its main clause alone, and where that stands."""
    words = words if modal_indices(words) else _paraphrased(words)
    modals = modal_indices(words)
    if not modals:
        raise NotUnderstoodError('has no "must", "shall" or "may not"')
    main = next((index for index in modals if words[index].low in word_lists.DUTY_MODALS), None)
    if main is None:
        main = next((index for index in modals if words[index].low != "cannot"), modals[0])
    words = list(words)
    for index in set(modals) - {main}:
        since = words[main + 1 if index > main else 0 : index]
        inner = has(since, word_lists.SUBORDINATORS | {"unless", "as"}) and low_at(words, index - 1) not in (
            "and",
            "or",
        )
        if not inner or words[index].low not in ("may", "cannot") or low_at(words, index + 1) == "not":
            raise NotUnderstoodError("has several modals")
        if words[index].low == "may":  # A scenario never prints a rule's modal.
            words[index] = words[index].as_("might" if low_at(words, index + 1) == "have" else "can")
    return words, main


def _paraphrased(words: Words) -> Words:
    """ "Guests are not allowed to swim" as "guests must not swim"."""
    if size := opening(words, ("do not", "never")):
        who = "you" if has(words, {"you", "your", "yourself"}) else "a person"
        return [*supplied(f"{who} must not"), *words[size:]] if words[0].text.istitle() else words
    for index, word in enumerate(words):
        if word.low in ("has", "have") and low_at(words, index + 1) == "to" and _is_plain_agent(words[:index]):
            return [*words[:index], *supplied("must"), *words[index + 2 :]]
        if index and (found := _in_the_future(words, index)) and not has(words[:index], word_lists.SUBORDINATORS):
            return found
        if word.low not in ("is", "are") or not index:
            continue
        subject, rest = words[:index], words[index + 1 + (low_at(words, index + 1) == "strictly") :]
        comma = max((i for i, each in enumerate(subject) if each.text == ","), default=-1)
        if has(subject[comma + 1 :], word_lists.SUBORDINATORS | {"unless"}):
            continue
        denied = has(subject[comma + 1 : comma + 2], {"no", "nobody", "neither"})
        if denied and opening(rest, ("allowed", "permitted")):
            if starts(rest[1:], "to"):
                return [*subject, *supplied("may"), *rest[2:]]
            return (_ban(subject[1:], rest[1:]) if comma < 0 else None) or words
        if size := opening(rest, _DUTIES):
            return [*subject, *supplied("must"), *rest[size:]] if _can_act(subject) and not denied else words
        if not denied and (size := opening(rest, _BANS)):
            return _ban(subject, rest[size:]) or words
    return words


def _in_the_future(words: Words, index: int) -> Words | None:
    """ "Drivers will be required to stop", and "boats are not to be left"."""
    for phrase, modal, needs_an_agent in _FUTURES:
        if starts(words[index:], phrase) and (_can_act(words[:index]) or not needs_an_agent):
            rest = words[index + phrase.count(" ") + 1 :]
            return [*words[:index], *supplied(modal), *rest] if needs_an_agent or _is_done(rest) else None
    return None


def _is_done(rest: Words) -> bool:
    """ "Is not to be confused with" and "is not to be found" forbid nothing."""
    verb = low_at(rest, 0)
    return lexicon.is_participle(verb) and lexicon.base(verb) in word_lists.DEEDS | word_lists.MOMENTARY - {"take"}


def _is_plain_agent(words: Words) -> bool:
    short = 0 < len(words) <= 3 and not has(
        words, word_lists.FUNCTION_WORDS - {"a", "an", "the", "each", "every", "all", "you"}
    )
    return short and _can_act(words[-1:])


def _can_act(subject: Words) -> bool:
    """ "A key is required to open the door" asks nothing of the key."""
    nouns = [lexicon.singular(word.low) for word in subject]
    return any(noun in word_lists.PEOPLE | {"you"} or noun.endswith(word_lists.AGENT_ENDINGS) for noun in nouns)


def _ban(subject: Words, rest: Words) -> Words | None:
    ban = supplied("must not")
    if [word.low for word in subject] == ["it"]:
        to = find(rest, {"to"})
        if to is None or (to and rest[0].low != "for"):
            return None
        who = rest[1:to] if to else supplied("a person")
        return [*who, *ban, *rest[to + 1 :]]
    if starts(rest, "to"):
        return [*subject, *ban, *rest[1:]]
    if starts(rest, "from"):
        return (act := _as_verb(rest[1:], sure=True)) and [*subject, *ban, *act]
    if rest and trim(rest)[0].low not in word_lists.PREPOSITIONS - {"by", "under", "as"} | _QUALIFYING:
        return None
    if starts(subject, "the") and low_at(subject, 2) == "of" and subject[1].low in word_lists.NOUNS_OF_ACTION:
        act = [subject[1].as_(word_lists.NOUNS_OF_ACTION[subject[1].low]), *subject[3:]]
        return None if has(act, {"and"}) else [*supplied("a person"), *ban, *trim(act), *rest]
    if lexicon.is_gerund(subject[0].low):
        return (act := _as_verb(subject)) and [*supplied("a person"), *ban, *act, *rest]
    if has(subject, word_lists.DETERMINERS | word_lists.SUBJECT_PRONOUNS | {"and", ","}):
        return None
    return [*supplied("there must not be"), *lexicon.uncapitalised(subject), *rest]


def _as_verb(phrase: Words, *, sure: bool = False) -> Words | None:
    """ "Feed the swans" for "feeding the swans". None for "walking sticks", unless it is `sure` to be an act."""
    if not phrase or not lexicon.is_gerund(phrase[0].low) or any(lexicon.is_gerund(w.low) for w in phrase[1:]):
        return None
    verb, following = lexicon.base(phrase[0].low), low_at(phrase, 1)
    activity = verb in word_lists.ACTIVITIES and (not following or following in word_lists.PREPOSITIONS - {"of"})
    return [phrase[0].as_(verb), *phrase[1:]] if sure or activity or following in word_lists.DETERMINERS else None
