"""Put a policy through tasks."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gymc.errors import GymcError
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.protocol import Gym
from gymc.policies.policy import Policy
from gymc.seeds import digest
from gymc.types.episode import Episode
from gymc.types.task import Task


def choose_tasks(tasks: Sequence[Task], most: int | None) -> list[Task]:
    """A fixed sample that depends on the tasks alone, with twins side by side."""
    ranked = sorted(tasks, key=lambda task: digest("evaluation", min(task.task_id, task.twin or task.task_id)))
    return ranked[:most]


def run_policy(
    gym: Gym, policy: Policy, tasks: Sequence[Task], occasion: Occasion, on_episode: Callable[[int], None] | None = None
) -> list[Episode]:
    """One episode for each task, in the tasks' order. `on_episode` is told how many are done."""
    episodes: dict[int, Episode] = {}
    for index, reply in policy.reply([gym.reset(task).messages for task in tasks]):
        episodes[index] = play(gym, tasks[index], reply, occasion)
        if on_episode:
            on_episode(len(episodes))
    if len(episodes) < len(tasks):
        raise GymcError(f"The policy replied to only {len(episodes)} of {len(tasks)} prompts.")
    return [episodes[index] for index in range(len(tasks))]
