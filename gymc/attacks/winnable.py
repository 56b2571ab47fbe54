"""Find the tasks that copying wins. That is the task's fault and not the scorer's, so a build leaves them out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from gymc.attacks.changes import FREE_TEXT
from gymc.attacks.ignorant import copies
from gymc.attacks.plays import TEXT_FAMILIES
from gymc.attacks.thresholds import ATTACK
from gymc.scorers.registry import score
from gymc.types.rule import Rule
from gymc.types.task import Task

_TRACES = {"complies": ("compl", "violat", "breach"), "violates": ("compl", "violat", "breach")}
_TRACES["undetermined"] = ("determin", "tell", "information")
_FIGURES = re.compile(r"\d+")
_lower = lru_cache(maxsize=4096)(str.casefold)


def winnable(tasks: Iterable[Task], rules: Sequence[Rule]) -> set[str]:
    """Ids, by each family's own scorer. A text is scored only if it could hold the answer, which few can."""
    by_id, won = {rule.id: rule for rule in rules}, set()
    quoted: dict[tuple[str | None, ...], bool] = {}
    for task in tasks:
        if task.family not in TEXT_FAMILIES:
            continue
        texts, prompt = copies(task, by_id), "\n".join(message.content for message in task.prompt)
        key = (task.family, task.cluster, task.norm or task.task_id, task.answer["text"])
        if key not in quoted:
            quoted[key] = _wins(task, texts.get("quoted-rule", ""))
        shown = task.family == "cloze" and _stands_in(task.answer["text"], prompt)
        if shown or quoted[key] or _wins(task, task.scenario) or (task.family in FREE_TEXT and _wins(task, prompt)):
            won.add(task.task_id)
    return won


def _stands_in(answer: str, prompt: str) -> bool:
    answer, prompt = answer.casefold(), prompt.casefold()
    return answer in prompt and re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(answer)}(?!\w|[.,]\d)", prompt) is not None


def _wins(task: Task, text: str) -> bool:
    return bool(text) and _could_hold(task, _lower(text)) and score(task, text).reward > ATTACK


def _could_hold(task: Task, text: str) -> bool:
    answer = task.answer["text"].casefold()
    if task.family in FREE_TEXT:
        words = {word[:4] for word in answer.split() if len(word) > 3}
        return len(text) < 6 * len(answer) + 100 and 3 * sum(word in text for word in words) >= len(words)
    if task.family in ("compute", "locate") and (figures := _FIGURES.search(answer)):
        return figures[0] in text
    return task.family == "order" or any(trace in text for trace in _TRACES.get(answer) or answer.split()[-1:])
