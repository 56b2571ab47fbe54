"""The best that a policy can do without knowing the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gymc.types.task import Task


def blind_rewards(tasks: Sequence[Task]) -> list[float]:
    """For each task, the reward of its family's best constant answer, or constant place among the choices.

    The constant is chosen with sight of these tasks' answers, and is granted any citation, so it bounds guessing at
    random too.
    """
    answers = [(task.family, answer_key(task, task.answer["text"])) for task in tasks]
    best: dict[str, tuple[str, str]] = {}
    for answer, _ in Counter(answers).most_common():
        best.setdefault(answer[0], answer)
    return [float(answer == best[answer[0]]) for answer in answers]


def answer_key(task: Task, answer: str) -> str:
    """Equal for two answers that one constant policy would give."""
    return f"choice {task.choices.index(answer) + 1}" if answer in task.choices else answer.casefold()
