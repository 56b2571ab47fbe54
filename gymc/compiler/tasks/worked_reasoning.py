"""Give every computed task the argument that leads to its answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gymc.compiler.scenarios.queries import Case, Query
from gymc.compiler.scenarios.reasoning import argument
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.topic import Topic
from gymc.scorers.registry import score
from gymc.types.task import Task


@dataclass(frozen=True)
class Derivation:
    """How a task's answer was computed."""

    topic: Topic
    query: Query
    case: Case


def derivations(drafts: Iterable[Draft]) -> dict[str, Derivation]:
    """By task id. Of drafts that share an id, the last counts."""
    return {
        task.task_id: Derivation(draft.topic, draft.query, case)
        for draft in drafts
        if draft.topic and draft.query
        for task, case in zip(draft.tasks, draft.cases, strict=True)
    }


def with_reasoning(task: Task, query: Query, case: Case, passage: str) -> Task:
    """An argument that the task's scorer would not mark right in full is left out."""
    if (steps := argument(query, case, passage)) is None:
        return task
    text = f"{steps}\nAnswer: {task.reference_response.splitlines()[0]}"
    return task.model_copy(update={"reasoning": text if score(task, text).reward == 1 else None})


def worked(tasks: Sequence[Task], derived: Mapping[str, Derivation]) -> list[Task]:
    return [
        with_reasoning(task, how.query, how.case, how.topic.passage) if (how := derived.get(task.task_id)) else task
        for task in tasks
    ]
