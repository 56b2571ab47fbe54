"""The scorer of each task family."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gymc.scorers.reading import Scorable
from gymc.scorers.textual import score_altered, score_cloze, score_locate
from gymc.scorers.verdict import score_verdict
from gymc.types.score import Score


@dataclass(frozen=True)
class Scorer:
    function: Callable[[Scorable, str], Score]
    version: int
    """Raised whenever the reward of any response changes."""


SCORERS = {
    "verdict": Scorer(score_verdict, 1),
    "locate": Scorer(score_locate, 1),
    "altered": Scorer(score_altered, 1),
    "cloze": Scorer(score_cloze, 1),
}


def score(task: Scorable, response: str, *, truncated: bool = False) -> Score:
    """The reward for a response, with its reason. A truncated response earns nothing, as its end might take it back."""
    if truncated:
        return Score(0.0, {"parsed": 0.0, "correct": 0.0}, "The token limit cut the response off.")
    return SCORERS[task.family].function(task, response)


def scorer_name(family: str) -> str:
    return f"{family}/{SCORERS[family].version}"
