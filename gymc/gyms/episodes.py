"""Play replies in a gym, and write down what came of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat

from gymc.errors import GymcError, ScorerError
from gymc.gyms.protocol import Gym, Script, State
from gymc.types.episode import Episode, Phase, Reply, Turn
from gymc.types.score import Score
from gymc.types.task import Task

MOST_TURNS = 200
"""Stops a gym that never ends its episodes."""


@dataclass(frozen=True)
class Occasion:
    """Where in a run an episode belongs."""

    phase: Phase
    step: int
    split: str
    checkpoint: str | None = None


class Attempt:
    """An episode in progress. Give it replies until it is `over`."""

    def __init__(self, gym: Gym, task: Task) -> None:
        self.gym, self.task = gym, task
        self.state: State = gym.reset(task)
        self.error: str | None = None
        self._opening = len(self.state.messages)
        self._replies: list[Reply] = []

    @property
    def over(self) -> bool:
        return self.state.score is not None or self.error is not None

    def take(self, reply: Reply) -> None:
        self.error = reply.error
        if self.error is not None:
            return
        if len(self._replies) == MOST_TURNS:
            raise GymcError(f"Task {self.task.task_id} has not ended after {MOST_TURNS} turns. Give the gym a limit.")
        self._replies.append(reply)
        try:
            self.state = self.gym.step(self.state, reply)
        except ScorerError as error:
            self.error = str(error)
            self.state = State(self.task, (*self.state.messages, Turn.of(reply)))

    def episode(self, occasion: Occasion, sample: int = 0) -> Episode:
        score, replies = self.state.score, self._replies
        later = self.state.messages[self._opening :]
        simple = len(replies) <= 1 and not any(reply.tool_calls for reply in replies)
        return Episode(
            phase=occasion.phase,
            step=occasion.step,
            split=occasion.split,
            checkpoint=occasion.checkpoint,
            task_id=self.task.task_id,
            family=self.task.family,
            sample=sample,
            response=replies[-1].text if replies else "",
            tokens=sum(reply.tokens for reply in replies),
            truncated=any(reply.truncated for reply in replies),
            reward=score.reward if score else None,
            parts=score.parts if score else {},
            why=score.why if score else self.error or "",
            answer=score.answer if score else None,
            scorer=self.gym.scorer(self.task),
            transcript=() if simple else tuple(m if isinstance(m, Turn) else Turn(**m.model_dump()) for m in later),
            error=self.error,
        )


def _played(gym: Gym, task: Task, replies: Iterable[Reply]) -> Attempt:
    attempt = Attempt(gym, task)
    for reply in chain(replies, repeat(Reply(text=""))):
        attempt.take(reply)
        if attempt.over:
            break
    return attempt


def play(gym: Gym, task: Task, replies: Iterable[Reply], occasion: Occasion, sample: int = 0) -> Episode:
    """Replies after the end are ignored, and if there are too few, the rest are empty."""
    return _played(gym, task, replies).episode(occasion, sample)


def score_script(gym: Gym, task: Task, script: Script) -> Score:
    """Raises ScorerError where `play` would record one."""
    attempt = _played(gym, task, (Reply(text=text) for text in script))
    if attempt.state.score is None:
        raise ScorerError(attempt.error)
    return attempt.state.score
