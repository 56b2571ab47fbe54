"""`reviews.json`: the rules and tasks of a gym that a person has approved or rejected."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock

from gymc.seeds import digest
from gymc.store.files import json_text, read_model, write_text
from gymc.types.frozen import Frozen
from gymc.types.rule import Rule
from gymc.types.task import Task

REVIEWS = "reviews.json"

Kind = Literal["rule", "task"]
Decision = Literal["approved", "rejected"]


class Review(Frozen):
    kind: Kind
    id: str
    content: str
    """A hash of what was reviewed. The entry lapses when that changes."""
    decision: Decision
    note: str = ""


class Reviews(Frozen):
    format_version: Literal[1] = 1
    entries: tuple[Review, ...] = ()

    def by_subject(self) -> dict[tuple[Kind, str, str], Review]:
        """Look up with `subject_of`. Of two entries on one subject, the later counts."""
        return {(entry.kind, entry.id, entry.content): entry for entry in self.entries}


def subject_of(item: Rule | Task) -> tuple[Kind, str, str]:
    """Kind, id and content. Other pages, distractors or templates leave it as it is; other words or answers do not."""
    if isinstance(item, Rule):
        return "rule", item.id, digest(item.label, item.title, item.text)
    return "task", item.task_id, digest(item.family, item.scenario, item.reference_response, item.answer)


def read_reviews(gym: str | Path) -> Reviews:
    """Empty for a gym that has no such file."""
    path = Path(gym) / REVIEWS
    return read_model(Reviews, path) if path.exists() else Reviews()


def write_reviews(gym: str | Path, reviews: Reviews) -> None:
    """A crash leaves the old file or the new."""
    entries = tuple(entry for _, entry in sorted(reviews.by_subject().items()))
    write_text(Path(gym) / REVIEWS, json_text(Reviews(entries=entries)))


def record_review(gym: str | Path, item: Rule | Task, decision: Decision | None, note: str = "") -> Reviews:
    """Set the decision on one rule or task, or with None withdraw it. Several reviewers may do so at once."""
    kind, name, content = subject = subject_of(item)
    with reviews_lock(gym):
        entries = read_reviews(gym).by_subject()
        entries.pop(subject, None)
        if decision is not None:
            entries[subject] = Review(kind=kind, id=name, content=content, decision=decision, note=note)
        write_reviews(gym, Reviews(entries=tuple(entries.values())))
        return read_reviews(gym)


def withdraw_review(gym: str | Path, review: Review) -> None:
    """By its entry, since a build leaves no rejected task to give to `record_review`."""
    with reviews_lock(gym):
        write_reviews(gym, Reviews(entries=tuple(each for each in read_reviews(gym).entries if each != review)))


def reviews_lock(gym: str | Path) -> BaseFileLock:
    folder = Path(gym).resolve()
    return FileLock(folder.with_name(f".{folder.name}.reviews.lock"))
