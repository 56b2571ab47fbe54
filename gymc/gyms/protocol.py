"""A gym is stateless: all that an episode knows is in its State."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from gymc.types.episode import Reply
from gymc.types.score import Score
from gymc.types.task import Message, Task


@dataclass(frozen=True)
class State:
    task: Task
    messages: tuple[Message, ...]
    """What the policy is shown."""
    score: Score | None = None
    """Set when the episode is over."""


class Gym(Protocol):
    def reset(self, task: Task) -> State: ...

    def step(self, state: State, action: Reply) -> State: ...

    def scorer(self, task: Task) -> str:
        """The name and version of what scores the task, for the ledger."""
        ...
