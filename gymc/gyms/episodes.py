"""Play one reply in a gym, and write down what came of it."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from gymc.errors import GymcError
from gymc.gyms.protocol import Gym
from gymc.types.episode import Episode, Phase, Reply
from gymc.types.task import Split, Task


@dataclass(frozen=True)
class Occasion:
    """Where in a run an episode belongs."""

    phase: Phase
    step: int
    split: Split
    checkpoint: str | None = None


def play(gym: Gym, task: Task, reply: Reply, occasion: Occasion, sample: int = 0) -> Episode:
    score = gym.step(gym.reset(task), reply).score
    if score is None:
        raise GymcError(f"Task {task.task_id} needs more than one turn, and only single-turn gyms can be played.")
    return Episode(
        **asdict(occasion),
        **asdict(score),
        task_id=task.task_id,
        family=task.family,
        sample=sample,
        response=reply.text,
        tokens=reply.tokens,
        truncated=reply.truncated,
        scorer=gym.scorer(task),
    )
