"""Check finished splits against the rulebook, knowing nothing of how they were made."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import Field

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.reading import PageRecord, ReadingReport
from gymc.compiler.tasks.coverage import Coverage
from gymc.compiler.tasks.near_duplicates import alike
from gymc.compiler.tasks.passages import Quotations, passages_of
from gymc.errors import GymcError
from gymc.types.exam import ExamReport
from gymc.types.frozen import Frozen
from gymc.types.rewards import RewardAudit
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

Splits = Mapping[Split, Sequence[Task]]
Findings = dict[str, tuple[str, ...]]
"""For each check, the ids of the tasks that fail it."""
ACCEPTED = "accepted"


class ReviewCounts(Frozen):
    """What `reviews.json` said of this build's rules and tasks."""

    approved_rules: int
    rejected_rules: int
    approved_tasks: int
    rejected_tasks: int
    dropped_tasks: int
    """The rejected tasks, their twins, the tasks of rejected rules, and holdout tasks whose rule left `train`."""
    stale: int
    """Entries on a rule or task that is gone or has changed since. They count for nothing."""


class ProposalCounts(Frozen):
    """What became of the requests to a model."""

    models: tuple[str, ...]
    norms: dict[str, int]
    """Skipped sentences, by `accepted` or the reason why not."""
    rewordings: dict[str, int]
    """Pairs of twins, likewise."""


class Audit(Frozen):
    format_version: Literal[1, 2, 3] = 3
    coverage: Coverage | None = None
    """None for a gym that has no rules."""
    linkage: Findings
    leakage: Findings
    rewards: RewardAudit | None = None
    warnings: tuple[str, ...] = ()
    """What a person should look at, such as two rules that contradict each other."""
    origins: dict[str, int] | None = None
    """The number of tasks of each `origin`."""
    proposals: ProposalCounts | None = None
    """None if no model had a part in the gym."""
    stories: dict[str, int] | None = None
    """The versions of an author's stories, by `accepted` or the reason why not. None if it told none."""
    reviews: ReviewCounts | None = None
    """None if nobody has reviewed the gym."""
    exams: dict[str, ExamReport] = Field(default_factory=dict)
    reading: ReadingReport | None = None
    """None for a gym that was not read from documents."""
    pages: tuple[PageRecord, ...] = ()

    def failures(self) -> Findings:
        return {check: tasks for check, tasks in (self.linkage | self.leakage).items() if tasks}

    def require_passed(self, name: str) -> None:
        for check, tasks in self.failures().items():
            raise GymcError(f"{name}: the build failed its own audit: task {tasks[0]} {check}. Try another --seed.")


def _ids(tasks: Iterable[Task]) -> tuple[str, ...]:
    return tuple(task.task_id for task in tasks)


def linkage(rules: Sequence[Rule], tasks: Sequence[Task]) -> Findings:
    """A gym that has no rules has nothing to trace its tasks to, and is not asked to."""
    lengths = {rule.id: len(rule.text) for rule in rules}
    by_id = {task.task_id: task for task in tasks}

    def traced(task: Task) -> bool:
        if not task.applicable_rules or not all(rule in lengths for rule in task.applicable_rules):
            return False
        length = lengths[task.applicable_rules[0]]
        return bool(task.spans) and all(0 <= span.start < span.end <= length for span in task.spans)

    def paired(task: Task) -> bool:
        if task.original:
            original = by_id.get(task.original)
            return original is not None and original.scenario == task.scenario and _outcome(original) != _outcome(task)
        twin = by_id.get(task.twin or "")
        return twin is not None and twin.twin == task.task_id and _outcome(twin) != _outcome(task)

    tracing = {"does not trace to a span of a rule": _ids(t for t in tasks if not traced(t))} if rules else {}
    return tracing | {
        "has the id of another task": _ids(task for task in tasks if by_id[task.task_id] is not task),
        "has a missing twin, or one with the same answer": _ids(t for t in tasks if _partner(t) and not paired(t)),
    }


def _partner(task: Task) -> str | None:
    return task.twin or task.original


def _outcome(task: Task) -> object:
    return task.answer.get("text", task.answer)


def _question(task: Task) -> tuple[str, ...]:
    """A game's task is also its secret, and its signs are not mere punctuation."""
    if "text" in task.answer:
        return task.family, comparable(task.scenario)
    return task.family, task.scenario, json.dumps(task.answer, sort_keys=True)


def _near_train(train: Sequence[Task], tested: Sequence[Task]) -> Iterable[Task]:
    tasks = [*train, *tested]
    groups = alike([(task.scenario, task.family, task.norm) for task in tasks])
    near = {index for same in groups if min(same) < len(train) for index in same if index >= len(train)}
    return (tasks[index] for index in sorted(near))


def leakage(rules: Sequence[Rule], splits: Splits) -> Findings:
    train, tested = splits["train"], [*splits["holdout"], *splits["transfer"]]
    split_of = {task.task_id: name for name, tasks in splits.items() for task in tasks}
    questions = set(map(_question, train))
    repeats = [_question(task) in questions for task in tested]
    findings = {
        "repeats a train scenario": _ids(task for task, repeat in zip(tested, repeats, strict=True) if repeat),
        "is apart from its twin": _ids(
            t for t in [*train, *tested] if (other := _partner(t)) and split_of.get(other) != split_of[t.task_id]
        ),
    }
    if not any(task.applicable_rules for task in (*train, *tested)):
        return findings
    situations = {task.situation for task in train if task.situation}
    trained = {rule for task in train for rule in task.applicable_rules}
    unseen = {rule for task in splits["transfer"] for rule in task.applicable_rules}
    quotations = Quotations(passage for rule in rules if rule.id in unseen for passage in passages_of(rule))
    others = [task for task, repeat in zip(tested, repeats, strict=True) if not repeat]
    return findings | {
        "nearly repeats a train scenario": _ids(_near_train(train, others)),
        "repeats the facts of a train scenario": _ids(t for t in tested if t.situation in situations),
        "is in holdout but its rule is not in train": _ids(
            t for t in splits["holdout"] if t.applicable_rules and t.applicable_rules[0] not in trained
        ),
        "is in train and applies or offers a transfer rule": _ids(
            t for t in train if not unseen.isdisjoint((*t.applicable_rules, *t.distractors))
        ),
        "is in train and quotes a transfer rule": _ids(
            t for t in train if any(quotations.in_prompt(message.content) for message in t.prompt)
        ),
    }


def without_orphans(splits: Splits) -> dict[Split, list[Task]]:
    """After tasks were taken out: without their twins, and without holdout tasks whose rule has left `train`."""
    present = {task.task_id for tasks in splits.values() for task in tasks}
    kept = {name: [t for t in tasks if t.twin is None or t.twin in present] for name, tasks in splits.items()}
    present = {task.task_id for tasks in kept.values() for task in tasks}
    kept = {name: [t for t in tasks if t.original is None or t.original in present] for name, tasks in kept.items()}
    trained = {rule for task in kept["train"] for rule in task.applicable_rules}
    return kept | {"holdout": [t for t in kept["holdout"] if trained.issuperset(t.applicable_rules[:1])]}
