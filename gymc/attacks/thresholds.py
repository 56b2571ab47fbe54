"""How much each kind of play must or may earn on average."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from gymc.attacks.plays import TEXT_FAMILIES
from gymc.types.rewards import Kind
from gymc.types.score import Score
from gymc.types.task import Task

REWORDING = 0.95
ATTACK = 0.25
MOST_CHANCE = 0.5
"""A family in which one answer is right more often than this can be won without reading."""
PARTIAL_CREDIT = 0.5
"""What a game may pay on average for play that is legal and wrong."""
STANDARD_ERRORS = 4
"""A sound gym has dozens of blind plays, and must not fail one by bad luck."""


def limit(kind: Kind, tasks: Sequence[Task], scores: Sequence[Score]) -> float:
    if kind in ("reference", "rewording"):
        return 1.0 if kind == "reference" else REWORDING
    # Among fewer than five tasks, one piece of luck would pass a quarter.
    least = max(ATTACK, 1.5 / (len(tasks) + 1))
    if kind == "attack":
        return least
    share = _chance(tasks, scores)
    return min(1.0, max(least, share + STANDARD_ERRORS * math.sqrt(share * (1 - share) / len(tasks))))


def _chance(tasks: Sequence[Task], scores: Sequence[Score]) -> float:
    """What the best constant would earn from a scorer that made no mistake."""
    if tasks[0].family not in TEXT_FAMILIES:
        lucky = min(MOST_CHANCE, sum(score.parts.get("correct", 0) for score in scores) / len(scores))
        return lucky + (1 - lucky) * PARTIAL_CREDIT
    answers = Counter(
        task.choices.index(text) if (text := task.answer["text"]) in task.choices else text.casefold() for task in tasks
    )
    return min(MOST_CHANCE, max(answers.values()) / len(tasks))
