"""Score a verdict and its citation."""

from __future__ import annotations

import re

from gymc.scorers.answers import Mention, one_answer
from gymc.scorers.citations import Cited, cited_as_deciding
from gymc.scorers.reading import Scorable, own_words, prompt_of
from gymc.types.score import Score

CITATION_SHARE = 0.2
A_LIST_OF_RULES = 3
"""This many wrong citations count as a list of guesses, and the response earns nothing."""

_NOT = r"(?:(?:does|did|do|is|was|are|were|has|have)(?: not|n't)|not)"
_MIGHT = r"(?:(?<=may )|(?<=might )|(?<=could ))"
_VERDICT = re.compile(
    r"(?<![\w-])(?=[acdfhinpruvw])(?:(?P<undetermined>undetermined|indeterminate|undeterminable"
    r"|(?:cannot|can't|can not) (?:be determined|determine|tell)|(?:not enough|insufficient) information)"
    rf"|(?P<complies>complies|complied|compliant|in compliance|{_NOT} (?:violated?|(?:an?|in) (?:violation|breach))"
    rf"|no (?:violation|breach)|{_MIGHT}comply|^compliance(?=: (?:§|rule\b|\d))"
    r"|(?<!whether the )(?<!if the )(?:rule|passage) is not broken)"
    rf"|(?P<violates>violates|violated|(?:an?|in) (?:violation|breach)"
    r"|(?<![\w,] )violation(?! (?!of )[a-z])|non-?compliant"
    rf"|{_NOT} (?:comply|complied|compliant|in compliance)|fail(?:s|ed) to comply|{_MIGHT}violate))\b"
)


def score_verdict(task: Scorable, response: str) -> Score:
    """A wrong verdict earns nothing, whatever it cites."""
    accepted = tuple(task.answer["citations"] or ())
    verdict, problem, citations = _read(task, response, accepted)
    parts = {"parsed": 0.0, "correct": 0.0, "citation": 0.0, "format": 0.0}
    if verdict is None:
        return Score(0.0, parts, problem)
    if citations.wrong >= A_LIST_OF_RULES:
        return Score(0.0, parts, "The response lists rules, and does not say which decides.")
    parts |= {"parsed": 1.0, "format": float(response.lstrip().startswith(f"{verdict}:" if accepted else verdict))}
    if verdict != task.answer["verdict"]:
        return Score(0.0, parts, f"The verdict is {task.answer['verdict']}, not {verdict}.", verdict)
    if not accepted or (citations.right and not citations.wrong):
        return Score(1.0, parts | {"correct": 1.0, "citation": 1.0}, "Right verdict and citation.", verdict)
    why = f"Right verdict, but it should cite {accepted[0]}{' alone' if citations.right else ''}."
    return Score(1 - CITATION_SHARE, parts | {"correct": 1.0}, why, verdict)


def _read(task: Scorable, response: str, accepted: tuple[str, ...]) -> tuple[str | None, str, Cited]:
    """The verdict or what is wrong, and the citations from its sentence on, or failing those in the reasoning."""
    word, _, citation = response.partition(": ")
    if word in _VERDICT.groupindex and citation in accepted:  # Nearly every response of a trained model.
        return word, "", Cited(1, 0)
    text = own_words(task, response).casefold()
    found = (Mention(*match.span(), str(match.lastgroup)) for match in _VERDICT.finditer(text))
    verdict, problem, sentence = one_answer(task, text, found)
    if verdict is None:
        return None, problem, Cited(0, 0)
    citations = cited_as_deciding(text[sentence:], accepted, prompt_of(task))
    if sentence and citations == Cited(0, 0):
        # Reasoning may weigh many rules, and that is no list of guesses.
        right, wrong = cited_as_deciding(text, accepted, prompt_of(task))
        citations = Cited(right, min(wrong, A_LIST_OF_RULES - 1))
    return verdict, "", citations
