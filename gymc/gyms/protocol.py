"""A gym is stateless: all that an episode knows is in its State."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gymc.types.episode import Reply
from gymc.types.score import Score
from gymc.types.task import Message, Task
from gymc.types.tool import ToolSpec

Script = Sequence[str]
"""A policy's replies to one task, turn by turn."""


@dataclass(frozen=True)
class State:
    task: Task
    messages: tuple[Message, ...]
    """What the policy is shown: the opening, then a `Turn` for each message since."""
    score: Score | None = None
    """Set when the episode is over."""


class Gym(ABC):
    def reset(self, task: Task) -> State:
        return State(task, task.prompt)

    @abstractmethod
    def step(self, state: State, action: Reply) -> State:
        """The same state and action always give the same next state. Raises ScorerError if scoring fails."""

    @abstractmethod
    def scorer(self, task: Task) -> str:
        """The name and version of what scores the task, for the ledger."""

    def tools(self) -> tuple[ToolSpec, ...]:
        return ()

    def most_turns(self, task: Task) -> int:
        """The replies that an episode may take, by which training sizes its rounds."""
        return len(self.demonstration(task))

    def demonstration(self, task: Task) -> Script:
        """Replies that play the task well, for the warm-up and the audit."""
        return (task.reference_response,)

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        """By name, legal play that knows nothing, beyond the constant answers and the echo that every gym gets."""
        return {}

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        """By name, play that must earn next to nothing, beyond the attacks that every gym gets."""
        return {}

    def typed(self, state: State, text: str) -> str:
        """The reply that a person means by `text`, which may lack the tags that a model has to write."""
        return text
