"""Apply people's reviews to a gym of any kind."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

from gymc.building.built import Built
from gymc.building.review_migration import moved_reviews
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.split_audit import ReviewCounts, without_orphans
from gymc.errors import InputError
from gymc.store.files import json_text
from gymc.store.gym_folder import MANIFEST, GymFolder
from gymc.store.reviews import REVIEWS, Reviews, read_reviews, subject_of
from gymc.types.rule import Rule
from gymc.types.task import Task


def reviewed(built: Built, folder: Path) -> Built:
    """Without what `reviews.json` in `folder` rejects. Tasks only go, so every other keeps its split."""
    reviews = read_reviews(folder)
    if not reviews.entries:
        return built
    if (folder / MANIFEST).is_file() and (moved := moved_reviews(reviews, GymFolder(folder), built)):
        reviews = Reviews(entries=tuple(moved.get(entry, entry) for entry in reviews.entries))
        built = replace(built, files=built.files | {REVIEWS: json_text(reviews)})
    entries = reviews.by_subject()
    named = {(kind, name) for kind, name, _ in entries}
    items: list[Rule | Task] = [rule for rule in built.rules if ("rule", rule.id) in named]
    items += [task for task in tasks_of(built) if ("task", task.task_id) in named]
    standing = [entries[subject] for subject in map(subject_of, items) if subject in entries]
    rules, tasks = (
        {entry.id for entry in standing if (entry.kind, entry.decision) == (kind, "rejected")}
        for kind in ("rule", "task")
    )
    splits = {
        name: [task for task in split if task.task_id not in tasks and rules.isdisjoint(task.applicable_rules)]
        for name, split in built.splits.items()
    }
    result = replace(built, splits=without_orphans(splits))
    if built.splits["train"] and not result.splits["train"]:
        raise InputError(f"{folder / REVIEWS}: rejects every train task. Withdraw some of its entries.")
    coverage = built.audit.coverage
    coverage = coverage and recounted(coverage, built.rules, tasks_of(result), f"was rejected in {REVIEWS}")
    tally = Counter((entry.kind, entry.decision) for entry in standing)
    counts = ReviewCounts(
        approved_rules=tally["rule", "approved"],
        rejected_rules=len(rules),
        approved_tasks=tally["task", "approved"],
        rejected_tasks=len(tasks),
        dropped_tasks=len(tasks_of(built)) - len(tasks_of(result)),
        stale=len(entries) - len(standing),
    )
    return replace(result, audit=result.audit.model_copy(update={"reviews": counts, "coverage": coverage}))


def tasks_of(built: Built) -> list[Task]:
    return [task for tasks in built.splits.values() for task in tasks]
