"""Scores the one reply that a task takes, with the copy of gymc's scorers beside it and nothing installed."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from gymc_scorer.errors import ScorerError
from gymc_scorer.scorers.games import OF_REPLIES, settings_in
from gymc_scorer.scorers.games.tags import CUT_OFF
from gymc_scorer.scorers.reading import TaskRow
from gymc_scorer.scorers.registry import SCORERS, cut_off, score
from gymc_scorer.scorers.user_scorers import DEFAULT, checked, combined
from gymc_scorer.types.score import Score

__all__ = ["Referee", "ScorerError"]


class Referee:
    def __init__(self, task: dict[str, Any], export: dict[str, Any]) -> None:
        self._task, self._export = TaskRow.of(task), export

    def take(self, text: str, truncated: bool) -> Score:
        task = self._task
        if task.family in OF_REPLIES:
            answer = task.answer | settings_in(self._export["scorers"][task.family])
            result = OF_REPLIES[task.family](answer, [] if truncated else [text])
            return replace(result, why=f"{CUT_OFF} {result.why}") if truncated else result
        if truncated:
            return cut_off()
        terms = {}
        for name, weight in self._export["weights"][task.family].items():
            function = score if name == DEFAULT else checked(SCORERS[name].function, name)
            terms[name] = weight, function(task, text)
        return combined(terms)
