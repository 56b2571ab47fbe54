"""Score a verdict and its citation."""

from __future__ import annotations

import re

from gymc.scorers.reading import Scorable, bare_label, label_pattern, one_of, said, word_patterns
from gymc.types.score import Score

CITATION_SHARE = 0.2

_CLAUSES = r"(?: ?\(\w{1,5}\)){0,8}"
_ANY_CITATION = re.compile(r"(?:§ ?|\b(?:rule|section|article|law) )(\d[\w.-]{0,20})")
_NUMBER_BEFORE = re.compile(r"[\d)][ ,;/]+(?:and |or )?$")
_NUMBER_AFTER = re.compile(r"[ ,;/]+(?:and |or )?\d")
# Other words for a verdict. They never count as the answer, but one that contradicts the answer is a second answer.
_PARAPHRASE = re.compile(
    r"\b(?:(?P<undetermined>cannot be determined|indeterminate|cannot tell)"
    r"|(?P<violates>(?:not|\w+n['’]t) (?:comply|compliant)|non-?compliant|(?<!not )(?:an?|in) (?:violation|breach))"
    r"|(?P<complies>(?:not|\w+n['’]t) violate|(?:no|not an?) (?:violation|breach)|compliant|in compliance))\b"
)


def score_verdict(task: Scorable, response: str) -> Score:
    """A wrong verdict earns nothing, whatever it cites."""
    text = said(response)
    verdict, problem = one_of(_PARAPHRASE.sub("", text), word_patterns(task.choices))
    if verdict is not None and any(found.lastgroup != verdict for found in _PARAPHRASE.finditer(text)):
        verdict, problem = None, "The response gives several answers."
    parts = {"parsed": float(verdict is not None), "correct": 0.0, "citation": 0.0}
    if verdict is None:
        return Score(0.0, parts, problem)
    if verdict != task.answer["verdict"]:
        return Score(0.0, parts, f"The verdict is {task.answer['verdict']}, not {verdict}.", verdict)
    citations = task.answer["citations"]
    if _cites(text, citations):
        return Score(1.0, parts | {"correct": 1.0, "citation": 1.0}, "Right verdict and citation.", verdict)
    why = f"Right verdict, but it should cite {citations[0]} alone."
    return Score(1 - CITATION_SHARE, parts | {"correct": 1.0}, why, verdict)


def _cites(text: str, accepted: list[str]) -> bool:
    """At least one citation, and none but the accepted ones."""
    rule = re.sub(rf"{_CLAUSES}$", "", accepted[0]) or accepted[0]
    found = list(re.finditer(label_pattern(rule) + _CLAUSES, text))
    cited = {match[0].replace(" ", "") for match in found}
    others = any(number.rstrip(".") not in bare_label(rule).split() for number in _ANY_CITATION.findall(text)) or any(
        _NUMBER_BEFORE.search(text[max(0, match.start() - 12) : match.start()])
        or _NUMBER_AFTER.match(text, match.end())
        for match in found
    )
    return bool(cited) and not others and cited <= {bare_label(citation).replace(" ", "") for citation in accepted}
