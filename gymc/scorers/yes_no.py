"""Find where a response says yes, no or that the answer cannot be known."""

from __future__ import annotations

import re

from gymc.scorers.answers import SEVERAL, Mention, Reading, one_answer
from gymc.scorers.reading import Scorable, plain

_NAMES = {
    **dict.fromkeys(("yes", "true"), "yes"),
    **dict.fromkeys(("no", "false"), "no"),
    **dict.fromkeys(("unknown", "undetermined", "cannot be determined", "cannot tell", "it depends"), "unknown"),
    **dict.fromkeys(("not enough information", "insufficient information"), "unknown"),
}
ENDS_A_PHRASE = (
    r"(?=$|[^\w -]|-(?![a-z])| [^\w$€£\"“]| (?:because|since|as|and|or|nor|but|if|unless|under|per|according|given"
    r"|is (?:the|my|correct|right)|i|you|he|she|it|we|they|the|an?|this|that|there|yes|no|not|unknown)\b)"
)
"""Follows a word that is an answer, and not the "no" of "no idea" or the "never" of "never mind"."""

_TELL = r"(?:tell|say|know|determine|decide|answer)"
_FACTS = r"(?:information|details?|facts)"
_UNKNOWN = (
    rf"(?P<unknown>(?:(?:cannot|can't|can not|unable to|impossible to|not possible to|no way to) {_TELL}"
    r"|(?:cannot|can't|can not) be (?:determined|known|answered|decided)"
    rf"|(?:(?:do(?: not|n't) have|isn't|not) enough|insufficient) {_FACTS}(?: to {_TELL})?"
    rf"|need (?:more|further) {_FACTS}|more {_FACTS} (?:is|are) (?:needed|required)|(?:i|we)(?: would|'d)? need to know"
    r"|(?:it|that|this|answer) depends(?! on (?:the )?(?:circumstances|situation|context))(?: on)?"
    r"|undetermined|indeterminate)(?: if| whether| unless)?\b"
    r"|(?<! is )(?<! are )(?<! was )(?<! an )(?<! the )unknown\b(?! [a-z]+s\b)|(?<=answer is )unknown\b)"
)
_YES_NO = re.compile(
    rf"(?<![\w-])(?=[acdimntuwy])(?:{_UNKNOWN}|(?P<yes>yes|yeah|yep)\b|(?P<no>no|nope)(?!\. ?\d+\b){ENDS_A_PHRASE})"
)
_TRUE_FALSE = re.compile(
    rf"(?<![\w-])(?=[acdfimntuw])(?:{_UNKNOWN}|(?:(?P<no>false|untrue|(?:not|isn't) true)|(?P<yes>true)){ENDS_A_PHRASE}"
    r"(?! that))"
)
_NOT_KNOWN = re.compile(r"\b(?P<unknown>(?:is|are|'s|remains) (?:unknown|unclear)(?: if| whether)?)\b")
_CONDITIONAL = re.compile(r"\b(?:yes|no|true|false),? (?:if|unless|provided|when)\b|\bif [^.\n]{1,200}, (?:yes|no)\b")


def polarity(answer: str) -> str | None:
    """`yes`, `no` or `unknown` for a reference that means one of them."""
    return _NAMES.get(plain(answer).rstrip(".!"))


def yes_no_mentions(text: str, *, true_false: bool) -> list[Mention[str]]:
    """The question's own pair of words counts first: "Yes, it is false" answers a true-or-false question with false.

    "The date is unknown" is an answer only in a response that has no other.
    """
    patterns = (_TRUE_FALSE, _YES_NO) if true_false else (_YES_NO, _TRUE_FALSE)
    for pattern in (*patterns, _NOT_KNOWN):
        if found := [Mention(*match.span(), str(match.lastgroup)) for match in pattern.finditer(text)]:
            return found
    return []


def read_yes_no(task: Scorable, text: str, *, true_false: bool) -> Reading[str]:
    """The one of `yes`, `no` and `unknown` that a lower-case, tidied text asserts."""
    mentions = yes_no_mentions(text, true_false=true_false)
    reading = one_answer(task, text, mentions)
    if reading.value in ("yes", "no") and _CONDITIONAL.search(text, reading.sentence):
        later = {mention.value for mention in mentions if mention.start >= reading.sentence}
        return Reading(None, SEVERAL) if len(later) > 1 else reading
    return reading
