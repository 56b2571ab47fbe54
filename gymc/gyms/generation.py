"""Generate a game's tasks, split them, and check the splits for leakage."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from gymc.errors import InputError
from gymc.seeds import digest
from gymc.types.task import Message, Split, Task

Splits = Mapping[Split, Sequence[Task]]
Findings = dict[str, tuple[str, ...]]
"""For each check, the ids of the tasks that fail it."""

DEFAULT_TASKS = 2000


def game_task(family: str, key: object, prompt: str, scenario: str, reference: str, answer: dict[str, Any]) -> Task:
    """Two tasks have one id if they have one `key`."""
    return Task(
        task_id=f"{family}-{digest(key)[:16]}",
        family=family,
        prompt=(Message(role="user", content=prompt),),
        scenario=scenario,
        reference_response=reference,
        applicable_rules=(),
        answer=answer,
    )


def sizes(total: int, holdout_share: float, transfer_share: float = 0) -> dict[Split, int]:
    transfer = round(total * transfer_share)
    holdout = max(1, round((total - transfer) * holdout_share))
    if total - transfer - holdout < 1:
        raise InputError(f"{total} tasks leave none for training. Raise --tasks, or lower --holdout-share.")
    return {"train": total - transfer - holdout, "holdout": holdout, "transfer": transfer}


def repeats(splits: Splits, key: Callable[[Task], Hashable]) -> tuple[str, ...]:
    """The tasks whose key an earlier task has, in any split."""
    first: dict[Hashable, int] = {}
    tasks = (task for tasks in splits.values() for task in tasks)
    return tuple(task.task_id for place, task in enumerate(tasks) if first.setdefault(key(task), place) != place)


def seen_in_train(splits: Splits, marks: Callable[[Task], Iterable[Hashable]]) -> tuple[str, ...]:
    """The transfer tasks that share a mark with a train task."""
    trained = {mark for task in splits["train"] for mark in marks(task)}
    return tuple(task.task_id for task in splits["transfer"] if not trained.isdisjoint(marks(task)))
