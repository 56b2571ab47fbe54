"""Which tasks a run trains on, and in which order. That follows from the config and the ledger, as resuming needs."""

from __future__ import annotations

import heapq
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.evalgates.statistics import scenarios_among
from gymc.gyms.episodes import Attempt
from gymc.gyms.protocol import Gym, Script
from gymc.seeds import digest, random_for, seed_for
from gymc.store.gym_folder import GymFolder
from gymc.store.metrics import is_constant
from gymc.types.episode import Episode, Reply
from gymc.types.rule import Rule
from gymc.types.task import Message, Task

Item = TypeVar("Item")
OPEN_BINS = 16
"""Packing looks no further back than this, so that its time stays linear."""
LONGEST_WAIT = 8
"""In passes. The model changes, so no task is dropped for good."""


def _grouped(items: Sequence[Item], key: Callable[[Item], str]) -> list[list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def _stories_among(tasks: Sequence[Task]) -> Callable[[Task], str]:
    """A name that twins share, and so do all the variants of a story."""
    scenario_of = scenarios_among(tasks)
    return lambda task: task.story or scenario_of(task)


def by_story(tasks: Sequence[Task]) -> list[list[Task]]:
    return _grouped(tasks, _stories_among(tasks))


def places_by_story(tasks: Sequence[Task]) -> list[list[int]]:
    story_of = _stories_among(tasks)
    return _grouped(range(len(tasks)), lambda place: story_of(tasks[place]))


def twin_sets(tasks: Sequence[Task]) -> list[list[Task]]:
    """The tasks that share a step. A story's three versions do, each with any amended twin.

    A step of pairs has more of one answer than of another, and the pull towards that answer drowns what tells the
    versions apart. With one of each, it cancels.
    """
    sets, scenario_of = [], scenarios_among(tasks)
    for variants in by_story(tasks):
        plain = [task for task in variants if not task.original]
        if not variants[0].story or len({task.answer["text"] for task in plain}) != 3:
            sets += _grouped(variants, scenario_of)
            continue
        pairs = _grouped(plain, scenario_of)
        while pairs := sorted(filter(None, pairs), key=len):
            own = pairs.pop()
            for pair in pairs:
                for task in list(pair):
                    if all(task.answer["text"] != each.answer["text"] for each in own):
                        own.append(task)
                        pair.remove(task)
            sets.append(own + [task for task in variants if task.original in {each.task_id for each in own}])
    return sets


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
        story_of = _stories_among(tasks)
        ranked = sorted(set(map(story_of, tasks)), key=lambda name: digest("validation", name))
        aside = set(ranked[: max(1, round(config.validation_share * len(ranked))) if config.validation_share else 0])
        chosen = [task for task in tasks if task.family in (config.train_families or families)]
        rest = [task for task in chosen if story_of(task) not in aside]
        shots = _shots(rest, config.shots)
        shown = set(map(story_of, shots))
        trained = [task for task in rest if story_of(task) not in shown]
        if not trained:
            raise InputError(f"{folder.path}: no train task is left to train on. Lower --shots or --validation-share.")
        return cls(trained, [task for task in chosen if story_of(task) in aside], shots)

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
    """Endless shuffled passes over the tasks, for RL with `task_order = "shuffled"` and no refills."""

    def __init__(self, tasks: Sequence[Task], size: int, *, seed: int) -> None:
        self._tasks, self._size, self._seed = tasks, min(size, len(tasks)), seed
        self._pass: tuple[int, list[Task]] = (-1, [])

    def at(self, step: int) -> list[Task]:
        """No task stands twice in a step: the end of a pass that would not fill one is left out."""
        number, place = divmod(step - 1, len(self._tasks) // self._size)
        if self._pass[0] != number:
            self._pass = (number, random_for(self._seed, "order", number).sample(self._tasks, len(self._tasks)))
        return self._pass[1][place * self._size : (place + 1) * self._size]


class TaskQueue:
    """The tasks of each RL step, in endless shuffled passes that draw a set of twins, or a bundle of sets, whole.

    With `task_order = "adaptive"`, a set whose groups were all constant next comes up after 2 passes, then 4, then 8.
    The queue's whole state follows from the episodes that it was told of, so the ledger restores it.
    """

    def __init__(self, tasks: Sequence[Task], config: TrainConfig) -> None:
        self._config, together = config, config.task_order != "shuffled" and config.groups > 1
        plain = config.task_order == "shuffled" and not config.refills
        self._plain = TaskOrder(tasks, config.groups, seed=config.seed) if plain else None
        self._sets = twin_sets(tasks) if together else [[task] for task in tasks]
        if together and config.bundle > 1:
            self._sets = _bundles(self._sets, min(config.bundle, config.groups), random_for(config.seed, "bundles"))
        self._set_of = {task.task_id: number for number, twins in enumerate(self._sets) for task in twins}
        self._due = [self._place(number, 0) for number in range(len(self._sets))]
        self._waits, self._step = [1] * len(self._sets), 0

    def _place(self, number: int, due: int) -> tuple[int, int, int]:
        return due, seed_for(self._config.seed, "order", due, self._sets[number][0].task_id), number

    def draw(self) -> tuple[list[Task], list[list[Task]]]:
        """The next step's tasks, and the sets that follow them, for its refills. Nothing changes until `record`."""
        if self._plain:
            return self._plain.at(self._step + 1), []
        size = self._config.groups
        ahead = [self._sets[number] for *_, number in heapq.nsmallest(size * (2 + self._config.refills), self._due)]
        return take(ahead, size), ahead if self._config.refills else []

    def record(self, episodes: Iterable[Episode]) -> None:
        """Take note of the episodes of any number of steps, in the ledger's order."""
        for self._step, of_step in groupby(episodes, lambda episode: episode.step):
            constant: dict[int, bool] = {}
            for task_id, group in groupby(() if self._plain else of_step, lambda episode: episode.task_id):
                number = self._set_of[task_id]
                constant[number] = constant.get(number, True) and is_constant([episode.reward for episode in group])
            for number, idle in constant.items():
                longer = idle and self._config.task_order == "adaptive"
                self._waits[number] = min(2 * self._waits[number], LONGEST_WAIT) if longer else 1
                self._due[number] = self._place(number, self._due[number][0] + self._waits[number])


def take(sets: list[list[Task]], count: int, *, overshoot: bool = False) -> list[Task]:
    """Remove the first whole sets that make `count` tasks. One that would exceed it waits, unless it is the first."""
    taken: list[Task] = []
    for twins in list(sets):
        if len(taken) < count and (overshoot or not taken or len(taken) + len(twins) <= count):
            taken += twins
            sets.remove(twins)
    return taken


class Guesses:
    """Replies that have the right format and owe nothing to the task's answer, for `warmup_on = "format"`."""

    def __init__(self, gym: Gym, tasks: Sequence[Task], rules: Sequence[Rule], seed: int) -> None:
        self._gym, self._seed, self._rules = gym, seed, {rule.id: rule for rule in rules}
        self._families = {family[0].family: family for family in _grouped(tasks, lambda task: task.family)}

    def script(self, task: Task, step: int) -> Script:
        """A game's random guesser, or any of the task's choices, or the demonstration of any task of its family."""
        gym, rng = self._gym, random_for(self._seed, "guess", step, task.task_id)
        if guessed := gym.baselines(task, rng).get("random guesser"):
            return guessed
        if not task.choices:
            return gym.demonstration(rng.choice(self._families[task.family]))
        text = ", ".join(rng.sample(task.choices, len(task.choices) if task.family == "order" else 1))
        shown = sorted({*task.applicable_rules, *task.distractors} & self._rules.keys())
        if task.family == "verdict" and shown:
            rule = self._rules[rng.choice(shown)]
            paths = {"", *(clause.path for top in rule.clauses for clause in top.walk())}
            text += f": {rule.label}{rng.choice(sorted(paths))}"
        return (gym.typed(gym.reset(task), text),)


class SftOrder:
    """Endless passes in which tasks that share a long prefix come in bundles, since a step computes it once.

    Twins stay in one step: they differ only in what decides the answer. A step may be short to keep bundles whole.
    """

    def __init__(self, tasks: Sequence[Task], size: int, *, bundle: int, seed: int) -> None:
        self._size, self._bundle, self._seed = size, min(bundle, size), seed
        self._units = twin_sets(tasks) if size > 1 else [[task] for task in tasks]
        self._steps: list[list[Task]] = []
        self._passes = 0

    @classmethod
    def of(cls, tasks: Sequence[Task], config: TrainConfig) -> SftOrder:
        return cls(tasks, config.warmup_tasks, bundle=config.warmup_bundle, seed=config.seed)

    def at(self, step: int) -> list[Task]:
        while len(self._steps) < step:
            self._steps += self._next_pass()
        return self._steps[step - 1]

    def _next_pass(self) -> list[list[Task]]:
        rng = random_for(self._seed, "warm-up", self._passes)
        self._passes += 1
        bundles = _bundles(self._units, self._bundle, rng)
        steps = _packed(rng.sample(bundles, len(bundles)), self._size)
        return rng.sample(steps, len(steps))


def _bundles(units: Sequence[list[Task]], size: int, rng: random.Random) -> list[list[Task]]:
    """The units of each prefix, shuffled and packed."""
    by_prefix = _grouped(units, lambda unit: _prefix(unit[0]))
    return [bundle for alike in by_prefix for bundle in _packed(rng.sample(alike, len(alike)), size)]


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
