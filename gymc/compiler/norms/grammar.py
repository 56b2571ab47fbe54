"""Split one sentence into subject, modality, act, conditions and exceptions, or abstain."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from gymc.compiler.english import lexicon, tables
from gymc.compiler.english.clauses import is_clause
from gymc.compiler.english.nouns import Subject, read_subject
from gymc.compiler.english.words import (
    NotUnderstoodError,
    Words,
    find,
    has,
    low_at,
    lows,
    render,
    require_plain,
    starts,
    supplied,
    trim,
)
from gymc.compiler.norms.conduct import require_conduct

_MOST_COMMAS = 7  # Each comma doubles the readings to try.
_MOST_WORDS_SEARCHED = 500
_TAIL_MARKERS = ("unless", "only if", "only when", "except when", "except if", "except where", "if", "when", "whenever")
_DUTY = re.compile(
    r"\b(must|shall|cannot|may (not|only|never)|may .* only (if|when))\b|(^|, )(no|nobody|neither|only)\b.* may\b"
    r"|\b(is|are) (prohibited|forbidden|required to|not (allowed|permitted))\b|^(do not|never) "
)
_PARAPHRASES = {"required to": "must", "not allowed to": "must not", "not permitted to": "must not"}
_ANAPHORIC = re.compile(r"(in|for|at|on|after|during) (this|that|these|those|such|either|both|any|all other|which)\b")


@dataclass(frozen=True)
class Parse:
    subject: Subject
    forbidden: bool
    act: Words
    settings: list[Words] = field(default_factory=list)
    """When and where, such as "before each flight"."""
    purposes: list[Words] = field(default_factory=list)
    conditions: list[Words] = field(default_factory=list)
    exceptions: list[Words] = field(default_factory=list)
    provisos: list[Words] = field(default_factory=list)
    """Exceptions by reference: "except as provided in …", "unless otherwise approved by …"."""
    tail: Words | None = None
    """The condition or exception that ends the sentence, and that a list may finish."""
    tail_excepts: bool = False


def modal_indices(words: Words) -> list[int]:
    """Where the modals stand. "May" inside a sentence is the month."""
    return [i for i, word in enumerate(words) if word.low in tables.MODALS and not (word.text == "May" and i > 0)]


def sets_a_duty(words: Words) -> bool:
    """Whether the words plainly require or forbid something, understood or not."""
    return _DUTY.search(render(words[:_MOST_WORDS_SEARCHED]).lower()) is not None


def _with_modal(words: Words) -> Words:
    """ "Guests are not allowed to swim" as "guests must not swim"."""
    if modal_indices(words):
        return words
    for index, word in enumerate(words):
        for phrase, modal in _PARAPHRASES.items():
            main = not has(words[:index], tables.RELATIVES | tables.CONDITION_MARKERS | {"unless"})
            if word.low in ("is", "are") and starts(words[index + 1 :], phrase) and main:
                return [*words[:index], *supplied(modal), *words[index + 1 + len(phrase.split()) :]]
    return words


def parse(words: Words) -> Parse:
    words = _with_modal(words)
    modals = modal_indices(words)
    if len(modals) != 1:
        raise NotUnderstoodError("has several modals" if modals else 'has no "must", "shall" or "may not"')
    modal, rest = words[modals[0]].low, words[modals[0] + 1 :]
    if modal not in tables.DUTY_MODALS | {"may", "cannot"}:
        raise NotUnderstoodError(f'"{modal}" is advice, not a duty')
    if modals[0] and words[modals[0]].text.istitle():
        raise NotUnderstoodError("reads as a title")
    openers, subject = _read_front(trim(words[: modals[0]]))
    negated = modal == "cannot" or low_at(rest, 0) in ("not", "never")
    rest = rest[negated and modal != "cannot" :]
    only = low_at(rest, 0) == "only"
    rest = rest[only or low_at(rest, 0) == "also" :]
    if low_at(rest, 0) == "," and (close := find(rest, {","}, 1)):
        openers, rest = [*openers, rest[1:close]], rest[close + 1 :]
    act, marker, tail = _split_tail(rest)
    if only and marker in ("if", "when"):
        marker = f"only {marker}"
    elif only:
        raise NotUnderstoodError('has a qualification that is not understood: "only"')
    restricted = marker.startswith("only")
    if restricted and modal != "may":
        raise NotUnderstoodError('"must … only if" may limit the duty and not forbid the act')
    if negated + subject.negative + restricted > 1 or (subject.universal and negated):
        raise NotUnderstoodError("has a double or ambiguous negation")
    forbidden = negated or subject.negative or restricted
    if modal == "may" and not forbidden:
        raise NotUnderstoodError("is a permission")
    result = Parse(subject, forbidden, act)
    if marker and _is_proviso(rest[len(act) :]):
        openers.append(trim(rest[len(act) :]))
    elif marker:
        result = replace(result, tail=tail, tail_excepts=marker.split()[0] in ("unless", "only", "except"))
    require_conduct(subject, "must" if restricted else modal, act, forbidden=forbidden, has_tail=bool(marker))
    for opener in openers:
        _file_opener(result, opener)
    return result


def _read_front(words: Words) -> tuple[list[Words], Subject]:
    """The phrases that stand before the subject, each closed by a comma, and the subject."""
    if not words:
        raise NotUnderstoodError("has no subject")
    if not is_opener(words):
        return [], read_subject(words)
    problem = NotUnderstoodError("cannot tell where its subject begins")
    if lows(words).count(",") > _MOST_COMMAS:
        raise problem
    for comma in (index for index, word in enumerate(words) if word.text == ","):
        opener, rest = words[:comma], words[comma + 1 :]
        conditional = opener[0].low in tables.CONDITION_MARKERS and is_clause(opener[1:])
        if opener[0].low in ("if", "unless") and not (is_clause(opener[1:]) or _is_proviso(opener)):
            continue
        try:
            if conditional and not is_opener(rest):
                return [opener], read_subject(rest[starts(rest, "then") :], pronoun_allowed=True)
            later, subject = _read_front(rest)
        except NotUnderstoodError as error:
            problem = error
        else:
            return [opener, *later], subject
    raise problem


def is_opener(words: Words) -> bool:
    return low_at(words, 0) in tables.SETTING_OPENERS | tables.CONDITION_MARKERS | {"unless", "except", "to"} or starts(
        words, "no later than"
    )


def _is_proviso(words: Words) -> bool:
    plain = [low for low in lows(trim(words)) if low not in ("otherwise", "specifically", "expressly", "as")]
    return len(plain) > 1 and plain[0] in ("unless", "except") and plain[1] in tables.AUTHORISING | tables.PROVIDING


def _split_tail(words: Words) -> tuple[Words, str, Words]:
    for index in range(1, len(words)):
        marker = next((m for m in (*_TAIL_MARKERS, "except as") if starts(words[index:], m)), None)
        if marker is None:
            continue
        act, tail = trim(words[:index]), words[index + len(marker.split()) :]
        if marker == "except as" and not _is_proviso(words[index:]):
            break
        asks = any(lexicon.base(word.low) in tables.ASKING for word in (*act[:2], *act[-1:]))
        embedded = has(act, tables.RELATIVES) or has(act[-1:], {"even", "as", "and", "or"})
        if marker in ("if", "when", "whenever") and (asks or embedded):
            raise NotUnderstoodError(f'cannot tell what "{marker}" belongs to')
        return act, marker, tail
    return words, "", []


def _file_opener(result: Parse, opener: Words) -> None:
    first = low_at(opener, 0)
    if _is_proviso(opener):
        result.provisos.append(opener)
    elif first == "unless":
        result.exceptions.append(opener[1:])
    elif first in tables.CONDITION_MARKERS and not (first == "when" and lexicon.is_gerund(low_at(opener, 1))):
        result.conditions.append(opener[1:])
    elif first == "to" or starts(opener, "in order to"):
        result.purposes.append(opener[1 if first == "to" else 3 :])
    elif (
        first != "except"
        and is_opener(opener)
        and not (has(opener[:3], tables.NOT_SETTINGS) or _ANAPHORIC.match(render(opener).lower()))
    ):
        require_plain(opener[1:])
        result.settings.append(opener)
    else:
        raise NotUnderstoodError(f'has a qualification that is not understood: "{render(opener[:4])}"')
