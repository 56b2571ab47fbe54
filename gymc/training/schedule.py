"""What a run does and in which order, worked out from its config alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gymc.config import TrainConfig
from gymc.seeds import random_for
from gymc.store.run_folder import UNTRAINED
from gymc.types.task import Task


@dataclass(frozen=True)
class Stage:
    """Some training steps, then a gate and a checkpoint."""

    name: str
    phase: Literal["warmup", "train"]
    steps: range

    @property
    def rl_step(self) -> int:
        return self.steps[-1] if self.phase == "train" and self.steps else 0


def stages(config: TrainConfig) -> list[Stage]:
    result = [Stage(UNTRAINED, "train", range(0))]
    if config.warmup_steps:
        result.append(Stage("warmup", "warmup", range(1, config.warmup_steps + 1)))
    for first in range(1, config.steps + 1, config.gate_every):
        last = min(first + config.gate_every - 1, config.steps)
        result.append(Stage(f"step-{last}", "train", range(first, last + 1)))
    return result


class TaskOrder:
    """Endless shuffled passes over the tasks. A step's tasks depend on its number alone, which resuming needs."""

    def __init__(self, tasks: Sequence[Task], size: int, *, seed: int, twins_together: bool) -> None:
        self._size, self._seed, self._count = min(size, len(tasks)), (seed, twins_together), len(tasks)
        units: dict[str, list[Task]] = {}
        for task in tasks:
            name = min(task.task_id, task.twin) if task.twin and twins_together else task.task_id
            units.setdefault(name, []).append(task)
        self._units = list(units.values())
        self._pass: tuple[int, list[Task]] = (-1, [])

    def at(self, step: int) -> list[Task]:
        """No task stands twice in a step: the end of a pass that would not fill one is left out."""
        number, place = divmod(step - 1, self._count // self._size)
        if self._pass[0] != number:
            units = random_for(self._seed, "order", number).sample(self._units, len(self._units))
            self._pass = (number, [task for unit in units for task in unit])
        return self._pass[1][place * self._size : (place + 1) * self._size]
