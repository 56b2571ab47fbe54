"""One row of a gym."""

from __future__ import annotations

from typing import Any, Literal, get_args

from gymc.types.frozen import Frozen
from gymc.types.rule import Span

Split = Literal["train", "holdout", "transfer"]
SPLITS: tuple[Split, ...] = get_args(Split)


class Message(Frozen):
    role: str
    content: str


class Task(Frozen):
    task_id: str
    family: str
    prompt: tuple[Message, ...]
    scenario: str
    """The part of the prompt that is particular to this task."""
    reference_response: str
    applicable_rules: tuple[str, ...]
    """Rule ids. The first is the rule that the answer comes from. A game has none."""
    answer: dict[str, Any]
    """What the family's scorer compares a response with."""
    twin: str | None = None
    """The id of the task that differs by one fact and has another answer."""
    choices: tuple[str, ...] = ()
    """Every legal answer, where the family has a fixed number of them."""
    distractors: tuple[str, ...] = ()
    """Ids of the other rules that the prompt shows."""
    spans: tuple[Span, ...] = ()
    """The words of the first applicable rule that the task rests on."""
    norm: str | None = None
    """The id of the norm whose evaluation gave the answer."""
    facts: tuple[str, ...] = ()
    """What that norm was evaluated on, each as `name = value`. A fact that is not listed was unknown."""
    origin: str = "built-in"
    """What wrote the task."""
    reasoning: str | None = None
    """A worked argument that ends in the answer, where the answer was computed."""
    amended: str | None = None
    """What was changed in the rule, if the prompt shows a rule that is not the book's."""
    original: str | None = None
    """For an amended task, the id of the one with the same scenario under the real rule. Their answers differ."""

    story: str | None = None
    """The id of the author's story that the scenario is a variant of."""

    @property
    def situation(self) -> tuple[str, ...] | None:
        """Tasks of one situation share a split. It is the story, or else the case, which is always worded alike."""
        return (self.story,) if self.story else (self.norm, *self.facts) if self.norm else None

    @property
    def cluster(self) -> str:
        """Tasks of one cluster succeed and fail together. It is the rule, or in a game the task itself."""
        return self.applicable_rules[0] if self.applicable_rules else self.task_id
