"""`gymc play`."""

from __future__ import annotations

import random
from pathlib import Path
from typing import Any

from gymc.errors import InputError
from gymc.gyms.episodes import Attempt
from gymc.gyms.kinds import open_gym
from gymc.seeds import random_for
from gymc.store.gym_folder import GymFolder
from gymc.types.task import Split


def start_episode(
    gym: GymFolder | str | Path,
    task: str | None = None,
    *,
    split: Split = "train",
    seed: int | None = None,
    **settings: Any,
) -> Attempt:
    """An episode of the task with this id, or of one drawn from `split`. Give it replies until it is `over`.

    `settings` are `harness`, and those of a game that leave its tasks as they are, such as `tries`.
    """
    folder = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    folder.require_intact()
    played = open_gym(folder, **settings)
    if task is not None:
        if task not in folder.tasks_by_id:
            raise InputError(f"{folder.path}: has no task {task}. Take a task_id from its data folder.")
        return Attempt(played, folder.tasks_by_id[task])
    if not (tasks := folder.tasks(split)):
        raise InputError(f"{folder.path}: has no {split} tasks. Choose another --split.")
    return Attempt(played, (random.Random() if seed is None else random_for(seed, "play")).choice(tasks))
