"""Guess a verdict by matching each sentence to a clause of the passage, and counting negations."""

from __future__ import annotations

import operator
import re
from functools import lru_cache
from typing import NamedTuple

from gymc.evalgates.shortcuts.prompt_words import NEGATION, UNKNOWN, last_words, likeness, numbers, stems, words

RELEVANT = 0.4
"""A sentence with a smaller share of its words in the passage is taken for an aside."""

_CUE = re.compile(
    r"(?P<exception>\b(?:unless|except(?! as)|does not apply|only (?:if|when)|provided that)\b)"
    r"|(?P<condition>\b(?<!as )(?<!even )(?:if|when|whenever|while)\b|^where\b)"
    r"|(?P<item>\n|; |, (?=[^,\n]*\b(?:must|shall|may)\b))",
    re.I,
)
_MODAL = re.compile(r"\b(?:must|shall|may|should|cannot|required|prohibited)\b", re.I)
_BAN = re.compile(
    r"\b(?:(?:must|shall|may|should) (?:not|never)|cannot|prohibited"
    r"|may(?=[^.;]* only (?:if|when))|(?:no|neither) [^.;]*?\b(?:may|shall))\b",
    re.I,
)
_UNPUNCTUATED = re.compile(
    r"(?<=\S )(?:the|an?) (?:\w+ ){1,4}(?:must|shall|may)\b.*|(?<=, )[a-z]+ (?:that|the|an?) .*\.$"
)
_JOIN = re.compile(r"\b(and|or)\s*$", re.MULTILINE)
_PURPOSE = re.compile(r"[^A-Z]{0,12}To ")
_LIMITS = (
    (r"at least|(?:no|not) (?:less|fewer|lower)|minimum|\bor more", operator.ge),
    (r"at most|(?:no|not) (?:more|later|higher|greater)|within|up to|maximum|\bor less", operator.le),
    (r"less than|fewer than|\bunder (?=\d)|below|lower than|closer than", operator.lt),
    (r"more than|exceed|\bover (?=\d)|above|greater than|higher than|faster", operator.gt),
)


class Match(NamedTuple):
    role: str
    """Of the clause that some sentences are most like: `condition`, `exception`, `duty` or `ban`."""
    truth: bool | None
    """Whether they affirm that clause. None if they say that this is unknown."""


def guess(found: list[Match], passage: str) -> str:
    """A breach needs the conditions met, the duty broken and no exception. "And" and "or" are taken as they come."""
    told: dict[str, list[bool | None]] = {role: [] for role in ("condition", "exception", "duty", "ban")}
    for match in found:
        told[match.role].append(match.truth)
    texts = {role: "\n".join(text for own, text in _clauses(passage) if own == role) for role in told}
    joins = {role: set(_JOIN.findall(text)) for role, text in texts.items()}
    needs = [*told["ban"]]
    if told["condition"]:
        needs.append(_joined(told["condition"], every=joins["condition"] != {"or"}))
    for role, every in (("exception", joins["exception"] == {"and"}), ("duty", joins["duty"] != {"or"})):
        if told[role]:
            needs.append(None if (held := _joined(told[role], every=every)) is None else not held)
    breach = _joined(needs, every=True)
    return "undetermined" if breach is None else "violates" if breach else "complies"


def _joined(truths: list[bool | None], *, every: bool) -> bool | None:
    """In three-valued logic."""
    return (not every) if (not every) in truths else None if None in truths else every


def matches(scenario: str, passage: str) -> list[Match]:
    clauses, left = _clauses(passage), set(_clauses(passage))
    told: dict[tuple[str, str], list[bool | None]] = {}
    for sentence in last_words(scenario):
        if re.match(r"No (?:other )?exception", sentence):
            left = set()
        elif likeness(sentence, passage) >= RELEVANT and "rule covers" not in sentence:
            role, clause = max(clauses, key=lambda each: likeness(sentence, each[1]) + likeness(each[1], sentence))
            unknown = len(UNKNOWN.findall(sentence)) > len(UNKNOWN.findall(clause))
            told.setdefault((role, clause), []).append(None if unknown else _affirms(sentence, clause, role))
            left.discard((role, clause))
    found = [
        Match(role, _joined(truths, every=" and " in clause or " or " not in clause))
        for (role, clause), truths in told.items()
    ]
    # Where some of a list of exceptions are told, the others are unknown.
    untold = any(role == "exception" and likeness(text, scenario) < 0.7 and len(stems(text)) > 2 for role, text in left)
    return found + [Match("exception", None)] * (untold and any(match.role == "exception" for match in found))


@lru_cache(maxsize=1024)
def _clauses(passage: str) -> list[tuple[str, str]]:
    """The role and the words of each. The passage's first line is its heading."""
    text = passage.partition("\n")[2] or passage
    cues = list(_CUE.finditer(text))
    clauses, role, main = [], "", "ban" if _BAN.search(text) else "duty"
    for cue, end in zip([None, *cues], [*(cue.start() for cue in cues), len(text)], strict=True):
        clause = text[cue.end() if cue else 0 : end]
        if cue and cue.lastgroup != "item":
            role = role if role == "exception" else str(cue.lastgroup)
        elif _MODAL.search(clause) or not role:
            role = (
                ("ban" if _BAN.search(text[end - len(clause) : end + 10]) else "duty")
                if _MODAL.search(clause)
                else main
            )
        if role == "condition" and (duty := _UNPUNCTUATED.search(clause)):
            clauses.append((role, clause[: duty.start()]))
            role, clause = main, duty[0]
        clauses.append(("condition" if _PURPOSE.match(clause) and not _MODAL.search(clause) else role, clause))
    return clauses


def _affirms(sentence: str, clause: str, role: str) -> bool:
    told, limits = numbers(sentence), numbers(clause)
    tests = [test for pattern, test in _LIMITS if re.search(pattern, clause)]
    if told and limits and tests and not any(re.search(pattern, sentence) for pattern, _ in _LIMITS):
        return bool(tests[0](([number for number in told if number not in limits] or told)[0], limits[-1]))
    # A negation that the sentence only repeats from the clause does not count.
    plain = _BAN.sub(lambda ban: NEGATION.sub("", ban[0], 1), clause) if role == "ban" else clause
    negated = (words(plain[found.end() :])[:4] for found in NEGATION.finditer(plain))
    repeated = sum(likeness(" ".join(following), sentence) >= 0.5 for following in negated)
    return (len(NEGATION.findall(sentence)) - repeated) % 2 == 0
