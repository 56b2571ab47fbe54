"""The built-in scorers by name. A task family is scored by the scorer of its name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gymc.errors import ScorerError
from gymc.scorers.choices import score_altered, score_definition, score_locate
from gymc.scorers.cloze import score_cloze
from gymc.scorers.compute import score_compute
from gymc.scorers.games import GAME_SCORERS
from gymc.scorers.lexical import score_lexical
from gymc.scorers.order import score_order
from gymc.scorers.reading import Scorable, TaskRow
from gymc.scorers.scorer import Scorer
from gymc.scorers.statement.statement_score import score_statement
from gymc.scorers.verdict import score_verdict
from gymc.types.score import Score


def of_text(function: Callable[[Scorable, str], Score], version: int, family: str = "statement") -> Scorer:
    """A scorer that needs no more of a task than its reference, and so can score a row without a gym."""

    def of_reference(reference: Any, response: str | Sequence[str]) -> Score:
        text = str(reference) if type(reference) in (int, float) else reference
        if not isinstance(text, str) or not isinstance(response, str):
            raise ValueError('"reference" and "response" must be strings')
        return function(
            TaskRow(family, {"text": text, "verdict": None, "citations": []}, reference_response=text), response
        )

    return Scorer(function, version, of_reference)


SCORERS = {
    "verdict": Scorer(score_verdict, 2),
    "locate": Scorer(score_locate, 2),
    "altered": Scorer(score_altered, 2),
    "definition": Scorer(score_definition, 1),
    "order": Scorer(score_order, 1),
    "cloze": of_text(score_cloze, 2, "cloze"),
    "compute": of_text(score_compute, 1, "compute"),
    "procedure": of_text(score_statement, 1, "procedure"),
    "statement": of_text(score_statement, 1),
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
