"""Wrap a user's function as a scorer, and combine several scores by weight."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, SupportsFloat, TypeVar

from gymc.errors import InputError, ScorerError
from gymc.scorers.reading import Scorable
from gymc.scorers.registry import SCORERS, of_text
from gymc.scorers.scorer import Scorer
from gymc.types.score import Score

DEFAULT = "default"
"""Among weights, the scorer of the task's own family."""

ScoringFunction = Callable[[Any, str], "Score | SupportsFloat"]
F = TypeVar("F", bound=ScoringFunction)

REGISTERED: dict[str, Scorer] = {}


def register_scorer(function: F, name: str | None = None, *, version: int = 1) -> F:
    """Make `function(task, response)` a scorer that settings can name, in this process. Also a decorator.

    It returns a number from 0 to 1, or a Score. Raise `version` when its rewards change.
    """
    name = name or function.__name__
    if name == DEFAULT or name in SCORERS or not name.replace("-", "_").isidentifier():
        raise InputError(f"{name}: a built-in scorer's name, or not a name at all. Give the scorer another.")
    REGISTERED[name] = of_text(checked(function, name), version)
    return function


def checked(function: ScoringFunction, name: str) -> Callable[[Scorable, str], Score]:
    """Wraps the function so that an exception or a bad result raises ScorerError and is never a reward."""

    def score(task: Scorable, response: str) -> Score:
        try:
            result = function(task, response)
        except (Exception, SystemExit) as error:
            raise ScorerError(f"The scorer {name} raised {type(error).__name__}: {error}") from error
        given = result if isinstance(result, Score) else Score(result, {}, "")  # type: ignore[arg-type]
        if not _is_number(given.reward) or not 0 <= given.reward <= 1:
            raise ScorerError(f"The scorer {name} returned {given.reward!r:.60}, and not a number from 0 to 1.")
        if not isinstance(given.parts, Mapping) or not all(map(_is_number, given.parts.values())):
            raise ScorerError(f"The scorer {name} returned parts that are not names with finite numbers.")
        parts = {"parsed": bool(response.strip()), "correct": given.reward == 1, **given.parts}
        return Score(
            float(given.reward),
            {str(part): float(value) for part, value in parts.items()},
            str(given.why) or f"{name} gives it {float(given.reward):g}.",
            None if given.answer is None else str(given.answer),
        )

    return score


def _is_number(value: Any) -> bool:
    """Whether it is a finite number or a NumPy bool, which is not a Real."""
    return (isinstance(value, Real) or type(value).__name__.startswith("bool")) and math.isfinite(value)


def combined(scores: Mapping[str, tuple[float, Score]]) -> Score:
    """The weighted mean, with each score as a part. The default, or else the heaviest, says what is correct."""
    if len(scores) == 1:
        return next(iter(scores.values()))[1]
    total = sum(weight for weight, _ in scores.values())
    reward = sum(weight * score.reward for weight, score in scores.values()) / total
    _, lead = scores.get(DEFAULT) or max(scores.values(), key=lambda entry: entry[0])
    parts = {name: score.reward for name, (_, score) in scores.items()} | lead.parts
    return Score(min(1.0, reward), parts, " ".join(score.why for _, score in scores.values()), lead.answer)
