"""The scorers of the built-in games: pure functions of a task's `answer` and the replies to it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gymc.scorers.games import alphabet_scorer, countdown_scorer, nerdle_scorer
from gymc.scorers.scorer import Scorer
from gymc.types.score import Score

OF_REPLIES: dict[str, Callable[[Mapping[str, Any], Sequence[str]], Score]] = {
    "countdown": countdown_scorer.score_countdown,
    "nerdle": nerdle_scorer.score_nerdle,
    "alphabet-sort": alphabet_scorer.score_alphabet_sort,
}

GAME_SCORERS: dict[str, Scorer] = {
    "countdown": Scorer(
        lambda task, text: countdown_scorer.score_countdown(task.answer, [text]), 2, countdown_scorer.of_reference
    ),
    "nerdle": Scorer(lambda task, text: nerdle_scorer.score_nerdle(task.answer, [text]), 2),
    "alphabet-sort": Scorer(
        lambda task, text: alphabet_scorer.score_alphabet_sort(task.answer, [text]), 2, alphabet_scorer.of_reference
    ),
}


def game_scorer_name(family: str, settings: Mapping[str, Any]) -> str:
    """`nerdle/1 tries=8`: the version, and every setting that changes the reward."""
    named = (f"{name}={value if isinstance(value, str) else json.dumps(value)}" for name, value in settings.items())
    return " ".join([f"{family}/{GAME_SCORERS[family].version}", *named])


def settings_in(scorer: str) -> dict[str, Any]:
    """The settings that a ledger row's `scorer` names. They stand in for those in the task's `answer`."""
    settings = {}
    for name, _, text in (word.partition("=") for word in scorer.split()[1:] if "=" in word):
        try:
            settings[name] = json.loads(text)
        except ValueError:
            settings[name] = text
    return settings
