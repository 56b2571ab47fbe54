"""The built-in scorers by name. A task family is scored by the scorer of its name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from gymc.errors import ScorerError
from gymc.scorers.choices import score_altered, score_definition, score_locate
from gymc.scorers.cloze import score_cloze
from gymc.scorers.compute import score_compute
from gymc.scorers.games import GAME_SCORERS
from gymc.scorers.lexical import score_lexical
from gymc.scorers.order import score_order
from gymc.scorers.reading import Scorable, TaskRow, plain
from gymc.scorers.scorer import Scorer
from gymc.scorers.short_answer import score_answer
from gymc.scorers.statement.statement_score import score_statement
from gymc.scorers.verdict import score_verdict
from gymc.types.score import Score


def of_text(function: Callable[[Scorable, str], Score], version: int, family: str = "statement") -> Scorer:
    """A scorer that needs no more of a task than its reference, and so can score a row without a gym.

    The reference is a text, or `{"text", "choices"}`.
    """

    def of_reference(reference: Any, response: str | Sequence[str]) -> Score:
        given = reference if isinstance(reference, Mapping) else {"text": reference}
        text, choices = _as_text(given.get("text")), given.get("choices") or []
        if text is None or not isinstance(response, str):
            raise ValueError('"reference" and "response" must be strings')
        if not isinstance(choices, list) or None in map(_as_text, choices):
            raise ValueError('"choices" must be a list of strings')
        options = [str(_as_text(choice)) for choice in choices]
        answer = {"text": _chosen(text, options), "options": options, "verdict": None, "citations": []}
        return function(TaskRow(family, answer, options, reference_response=text), response)

    return Scorer(function, version, of_reference)


def _as_text(value: Any) -> str | None:
    """A spreadsheet or pandas makes a number of "400", and a boolean of "true"."""
    return str(value) if isinstance(value, str | int | float) else None


def _chosen(reference: str, options: Sequence[str]) -> str:
    """The option that a reference names, by its text or else by its letter."""
    named = dict(zip(ascii_lowercase, options, strict=False)) | {plain(option): option for option in options}
    if not options or reference in options:
        return reference
    if option := named.get(plain(reference)) or named.get(plain(reference).strip("(.)")):
        return option
    raise ValueError(f'the reference {reference!r:.60} is not among "choices". Give the text or the letter of one')


SCORERS = {
    "verdict": Scorer(score_verdict, 3),
    "locate": Scorer(score_locate, 3),
    "altered": Scorer(score_altered, 3),
    "definition": Scorer(score_definition, 2),
    "order": Scorer(score_order, 2),
    "cloze": of_text(score_cloze, 3, "cloze"),
    "compute": of_text(score_compute, 2, "compute"),
    "question": of_text(score_answer, 1, "question"),
    "answer": of_text(score_answer, 1, "question"),
    "procedure": of_text(score_statement, 2, "procedure"),
    "statement": of_text(score_statement, 2),
    "lexical": of_text(score_lexical, 1),
    **GAME_SCORERS,
}


def score(task: Scorable | Mapping[str, Any], response: str, *, truncated: bool = False) -> Score:
    """The reward that the task's family gives a response, with its reason. The task may be a JSON row."""
    scorable = TaskRow.of(task) if isinstance(task, Mapping) else task
    return cut_off() if truncated else scorer_of(scorable.family).function(scorable, response)


def cut_off() -> Score:
    """A truncated response earns nothing, as its end might have taken it back."""
    return Score(0.0, {"parsed": 0.0, "correct": 0.0}, "The token limit cut the response off.")


def scorer_of(family: str) -> Scorer:
    if family not in SCORERS:
        raise ScorerError(f"The family {family} has no scorer of its own. Name one with --scorer.")
    return SCORERS[family]


def scorer_name(family: str) -> str:
    return f"{family}/{scorer_of(family).version}"
