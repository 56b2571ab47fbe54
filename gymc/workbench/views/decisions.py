"""Decisions on a gym's rules and tasks."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from gymc.errors import InputError
from gymc.store.reviews import Decision, Kind, Review, record_review, withdraw_review
from gymc.types.frozen import Frozen
from gymc.workbench.catalog import Catalog
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View


class Reviewing(Frozen):
    kind: Kind
    id: str
    decision: Decision | None
    note: Annotated[str, Field(max_length=2000)] = ""


def review_list(gym: OpenGym) -> list[View]:
    """One is `absent` if the gym lacks its subject, as after a rejection, and `changed` if it has lapsed."""

    def standing(review: Review) -> str:
        item = (gym.rules if review.kind == "rule" else gym.folder.tasks_by_id).get(review.id)
        return "absent" if item is None else "stands" if gym.review_of(item) == review else "changed"

    return [{"review": review, "standing": standing(review)} for review in gym.reviews().values()]


def decide(shelf: Catalog, name: str, asked: Reviewing) -> View:
    gym = _writable(shelf, name)
    item = gym.rule(asked.id) if asked.kind == "rule" else gym.task(asked.id)
    record_review(gym.path, item, asked.decision, asked.note)
    return {"reviews": len(gym.reviews())}


def withdraw(shelf: Catalog, name: str, review: Review) -> View:
    gym = _writable(shelf, name)
    withdraw_review(gym.path, review)
    return {"reviews": len(gym.reviews())}


def _writable(shelf: Catalog, name: str) -> OpenGym:
    if not shelf.takes_reviews(name):
        raise InputError("This is a run's copy of its gym, which no build reads. Open the gym itself.")
    gym = shelf.gym(name)
    gym.reviews()  # Refuses a file that is a link to another place.
    return gym
