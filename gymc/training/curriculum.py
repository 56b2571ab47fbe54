"""Which tasks a run trains on, and in which order. A step's tasks depend on its number alone, which resuming needs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.evalgates.statistics import scenario_of
from gymc.gyms.episodes import Attempt
from gymc.gyms.protocol import Gym
from gymc.seeds import digest, random_for
from gymc.store.gym_folder import GymFolder
from gymc.types.episode import Reply
from gymc.types.task import Message, Task

Item = TypeVar("Item")
OPEN_BINS = 16
"""Packing looks no further back than this, so that its time stays linear."""


def _grouped(items: Sequence[Item], key: Callable[[Item], str]) -> list[list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


@dataclass(frozen=True)
class Curriculum:
    """The train split in three parts that share no task and no twin."""

    trained: list[Task]
    validation: list[Task]
    """The same whatever the seed, so that runs can be compared on it."""
    shots: list[Task]

    @classmethod
    def of(cls, folder: GymFolder, config: TrainConfig) -> Curriculum:
        tasks = folder.tasks("train")
        families = sorted({task.family for task in tasks})
        for name in sorted(set(config.train_families) - set(families)):
            raise InputError(f"--train-families {name}: no train task is of it. Choose from {', '.join(families)}.")
        ranked = sorted({scenario_of(task) for task in tasks}, key=lambda pair: digest("validation", pair))
        aside = set(ranked[: max(1, round(config.validation_share * len(ranked))) if config.validation_share else 0])
        chosen = [task for task in tasks if task.family in (config.train_families or families)]
        rest = [task for task in chosen if scenario_of(task) not in aside]
        shots = _shots(rest, config.shots)
        shown = {scenario_of(task) for task in shots}
        trained = [task for task in rest if scenario_of(task) not in shown]
        if not trained:
            raise InputError(f"{folder.path}: no train task is left to train on. Lower --shots or --validation-share.")
        return cls(trained, [task for task in chosen if scenario_of(task) in aside], shots)

    def examples(self, gym: Gym) -> tuple[Message, ...]:
        """The shots as a conversation, each played by the gym's demonstration."""
        messages: list[Message] = []
        for task in self.shots:
            attempt = Attempt(gym, task)
            for text in gym.demonstration(task):
                if not attempt.over:
                    attempt.take(Reply(text=text))
            played = [message for message in attempt.state.messages if message.role != "system"]
            while played and played[-1].role != "assistant":
                played.pop()
            messages += played
        return tuple(messages)


def _shots(tasks: Sequence[Task], count: int) -> list[Task]:
    """One of each family before a second of any, and within a family one of each verdict first."""
    if not count:
        return []
    ranked = sorted(tasks, key=lambda task: digest("shot", task.task_id))

    def interleaved(groups: list[list[Task]]) -> list[Task]:
        places = ((n, number, task) for number, group in enumerate(groups) for n, task in enumerate(group))
        return [task for *_, task in sorted(places, key=lambda place: place[:2])]

    families = _grouped(ranked, lambda task: task.family)
    return interleaved([interleaved(_grouped(f, lambda task: str(task.answer.get("verdict")))) for f in families])[
        :count
    ]


class TaskOrder:
    """Endless shuffled passes over the tasks, for RL."""

    def __init__(self, tasks: Sequence[Task], size: int, *, seed: int) -> None:
        self._tasks, self._size, self._seed = tasks, min(size, len(tasks)), seed
        self._pass: tuple[int, list[Task]] = (-1, [])

    def at(self, step: int) -> list[Task]:
        """No task stands twice in a step: the end of a pass that would not fill one is left out."""
        number, place = divmod(step - 1, len(self._tasks) // self._size)
        if self._pass[0] != number:
            self._pass = (number, random_for(self._seed, "order", number).sample(self._tasks, len(self._tasks)))
        return self._pass[1][place * self._size : (place + 1) * self._size]


class SftOrder:
    """Endless passes in which tasks that share a long prefix come in bundles, since a step computes it once.

    Twins stay in one step: they differ only in what decides the answer. A step may be short to keep bundles whole.
    """

    def __init__(self, tasks: Sequence[Task], size: int, *, bundle: int, seed: int) -> None:
        self._size, self._bundle, self._seed = size, min(bundle, size), seed
        units = _grouped(tasks, scenario_of if size > 1 else lambda task: task.task_id)
        self._by_prefix = _grouped(units, lambda unit: _prefix(unit[0]))
        self._steps: list[list[Task]] = []
        self._passes = 0

    def at(self, step: int) -> list[Task]:
        while len(self._steps) < step:
            self._steps += self._next_pass()
        return self._steps[step - 1]

    def _next_pass(self) -> list[list[Task]]:
        rng = random_for(self._seed, "warm-up", self._passes)
        self._passes += 1
        bundles = [
            bundle for alike in self._by_prefix for bundle in _packed(rng.sample(alike, len(alike)), self._bundle)
        ]
        steps = _packed(rng.sample(bundles, len(bundles)), self._size)
        return rng.sample(steps, len(steps))


def _packed(units: Sequence[list[Task]], size: int) -> list[list[Task]]:
    """Bins of at most `size` tasks, or one unit. Each unit goes whole into the first bin that has room for it."""
    bins: list[list[Task]] = []
    roomy: list[list[Task]] = []
    for unit in units:
        bin_ = next((bin_ for bin_ in roomy if len(bin_) + len(unit) <= size), None)
        if bin_ is None:
            bins.append(bin_ := [])
            roomy.append(bin_)
        bin_ += unit
        roomy = [bin_ for bin_ in roomy[-OPEN_BINS:] if len(bin_) < size]
    return bins


def _prefix(task: Task) -> str:
    """The prompt up to the part that is the task's own."""
    text = "\n".join(message.content for message in task.prompt)
    return text[: text.rfind(task.scenario)] if task.scenario and task.scenario in text else text
