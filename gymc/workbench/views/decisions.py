"""Decisions on a gym's rules and tasks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from gymc.errors import InputError
from gymc.store.reviews import (
    Decision,
    Kind,
    Review,
    Reviews,
    read_reviews,
    reviews_lock,
    subject_of,
    withdraw_review,
    write_reviews,
)
from gymc.types.frozen import Frozen
from gymc.types.rule import Rule
from gymc.types.task import Task
from gymc.workbench.catalog import Catalog
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View

Note = Annotated[str, Field(max_length=2000)]


class Reviewing(Frozen):
    kind: Kind
    id: str
    decision: Decision | None
    note: Note | None = ""
    """None keeps the note that there is."""
    was: Decision | None = None
    """The decision that the page showed. If another stands by now, it is left as it is."""


class Noting(Frozen):
    kind: Kind
    id: str
    note: Note


def review_list(gym: OpenGym) -> list[View]:
    """One is `absent` if the gym lacks its subject, as after a rejection, and `changed` if it has lapsed."""

    def standing(review: Review) -> str:
        item = (gym.rules if review.kind == "rule" else gym.folder.tasks_by_id).get(review.id)
        return "absent" if item is None else "stands" if gym.review_of(item) == review else "changed"

    return [{"review": review, "standing": standing(review)} for review in gym.reviews().values()]


def decide(catalog: Catalog, name: str, asked: Reviewing) -> View:
    def revise(standing: Review | None, content: str) -> Review | None:
        if standing and asked.was not in (None, standing.decision):
            raise InputError(f"{asked.id} has been {standing.decision} elsewhere since this page showed it.")
        note = asked.note if asked.note is not None else standing.note if standing else ""
        if asked.decision is None:
            return None
        return Review(kind=asked.kind, id=asked.id, content=content, decision=asked.decision, note=note)

    return _revised(_writable(catalog, name), asked.kind, asked.id, revise)


def annotate(catalog: Catalog, name: str, asked: Noting) -> View:
    """Changes the note and never the decision, which another tab may have changed."""

    def revise(standing: Review | None, _: str) -> Review:
        if standing is None:
            raise InputError(f"{asked.id} has no review to hold it. Approve or reject it first.")
        return standing.model_copy(update={"note": asked.note})

    return _revised(_writable(catalog, name), asked.kind, asked.id, revise)


def _revised(gym: OpenGym, kind: Kind, name: str, revise: Callable[[Review | None, str], Review | None]) -> View:
    """`revise` gets the review that stands and the hash of its subject, while no one else can write."""
    item: Rule | Task = gym.rule(name) if kind == "rule" else gym.task(name)
    if kind == "task" and name not in gym.folder.tasks_by_id:
        raise InputError(f"{name} is an exam's question, which no build drops. Edit the exam's file.")
    subject = subject_of(item)
    with reviews_lock(gym.path):
        entries = read_reviews(gym.path).by_subject()
        review = revise(entries.pop(subject, None), subject[2])
        write_reviews(gym.path, Reviews(entries=(*entries.values(), *filter(None, [review]))))
    return {"reviews": len(gym.reviews())}


def withdraw(catalog: Catalog, name: str, review: Review) -> View:
    gym = _writable(catalog, name)
    withdraw_review(gym.path, review)
    return {"reviews": len(gym.reviews())}


def _writable(catalog: Catalog, name: str) -> OpenGym:
    if not catalog.takes_reviews(name):
        raise InputError("This is a run's copy of its gym, which no build reads. Open the gym itself.")
    gym = catalog.gym(name)
    gym.reviews()  # Refuses a file that is a link to another place.
    return gym
