"""A user's own gym: one plain class in one Python file."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from gymc.config import BuildConfig
from gymc.errors import InputError, ScorerError
from gymc.gyms.game import Game
from gymc.gyms.generation import DEFAULT_TASKS, Findings, Splits, game_task, repeats, sizes
from gymc.gyms.protocol import Script
from gymc.gyms.tools import Toolbox
from gymc.progress import Progress
from gymc.seeds import digest, random_for
from gymc.store.user_code import find_code
from gymc.types.score import Score
from gymc.types.task import Split, Task

FAMILY = "custom"
REQUIRED = ("task", "score", "demonstration")
MOST_MOVES = 100
PATIENCE = 2000
"""Repeats in a row, after which a gym is taken to have no more tasks."""


class CustomGym(Game):
    def __init__(self, pin: str) -> None:
        self.pin, self.name = pin, pin.rpartition("#")[0]
        kind = find_code(pin)
        if missing := [method for method in REQUIRED if not callable(getattr(kind, method, None))]:
            raise InputError(f"{self.name}: has no method {missing[0]}. A gym needs {', '.join(REQUIRED)}.")
        try:
            self._own = kind() if isinstance(kind, type) else kind
            self.toolbox = Toolbox(*getattr(self._own, "tools", ()))
        except Exception as error:
            raise InputError(
                f"{self.name}: could not be set up ({error}). It must take no arguments, and `tools` be functions."
            ) from error
        self.toolbox.specs()  # Refuses a function that cannot be a tool now, and not in the middle of a run.
        self.title = str(getattr(self._own, "title", self.name.rpartition(":")[2]))
        self._most = getattr(self._own, "max_turns", 10)
        if not isinstance(self._most, int) or not 0 < self._most <= MOST_MOVES:
            raise InputError(f"{self.name}: max_turns is {self._most!r}. Make it a number from 1 to {MOST_MOVES}.")

    def _ask(self, method: str, *arguments: Any) -> Any:
        try:
            return getattr(self._own, method)(*arguments)
        except Exception as error:
            raise ScorerError(f"{self.name}: {method} raised {type(error).__name__}: {error}") from error

    def most_moves(self, task: Task) -> int:
        return self._most if hasattr(self._own, "respond") else 1

    def respond(self, task: Task, moves: Sequence[str]) -> str | None:
        if len(moves) >= self._most or not hasattr(self._own, "respond"):
            return None
        told = self._ask("respond", deepcopy(task.answer), list(moves))
        if not isinstance(told, str | None):
            raise ScorerError(f"{self.name}: respond must return text, or None to end the episode.")
        return told

    def score(self, task: Task, moves: Sequence[str]) -> Score:
        if not moves:
            return Score(0.0, {"correct": 0.0, "parsed": 0.0}, "There is no reply to score.")
        result = self._ask("score", deepcopy(task.answer), list(moves))
        score = result if isinstance(result, Score) else Score(result, {}, f"{self.name} gives it {result}.")
        numbers = (score.reward, *score.parts.values())
        if not all(isinstance(n, int | float) and math.isfinite(n) for n in numbers) or not 0 <= score.reward <= 1:
            raise ScorerError(f"{self.name}: score must return a number from 0 to 1, or a Score that has one.")
        parts = {"correct": score.reward == 1, "parsed": bool(moves[-1].strip())} | score.parts
        answer = moves[-1].strip()[:200] or None if score.answer is None else str(score.answer)
        return Score(float(score.reward), {name: float(n) for name, n in parts.items()}, str(score.why), answer)

    def scorer(self, task: Task) -> str:
        return self.pin

    def demonstration(self, task: Task) -> Script:
        return self._script("demonstration", self._ask("demonstration", deepcopy(task.answer)))

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        return self._scripts("baselines", task, rng)

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        return self._scripts("attacks", task, rng)

    def _scripts(self, method: str, task: Task, rng: random.Random) -> Mapping[str, Script]:
        named = self._ask(method, deepcopy(task.answer), rng) if hasattr(self._own, method) else {}
        if not isinstance(named, Mapping):
            raise InputError(f"{self.name}: {method} must return a dict of names and lists of replies.")
        return {str(name): self._script(method, replies) for name, replies in named.items()}

    def _script(self, method: str, replies: Any) -> Script:
        replies = [replies] if isinstance(replies, str) else replies
        if not isinstance(replies, list | tuple) or not replies or not all(isinstance(r, str) for r in replies):
            raise InputError(f"{self.name}: {method} must give replies as text, or as a list of texts.")
        return tuple(replies)

    def draw(self, rng: random.Random) -> Task:
        try:
            drawn = self._ask("task", rng)
            prompt, answer = drawn if isinstance(drawn, tuple) and len(drawn) == 2 else (None, None)
            if not isinstance(prompt, str) or not isinstance(answer, dict):
                raise InputError(f"{self.name}: task must return a prompt and a dict, such as ('2 + 2?', {{'n': 4}}).")
            # As it will be read back, so that the gym sees the same before it is stored and after.
            answer = json.loads(json.dumps(answer, allow_nan=False))
            task = game_task(FAMILY, [prompt, answer], prompt, prompt, "", answer)
            return task.model_copy(update={"reference_response": self.demonstration(task)[-1], "origin": self.name})
        except (TypeError, ValueError) as error:
            raise InputError(f"{self.name}: the answer of a task is not JSON ({error}). Use plain values.") from None
        except ScorerError as error:
            raise InputError(f"{error}. Correct that method.") from error


def split_tasks(config: BuildConfig, progress: Progress) -> dict[Split, list[Task]]:
    """`transfer` is empty, as only its author knows what would be new to a gym."""
    gym, total = CustomGym(str(config.gym_code)), config.tasks or DEFAULT_TASKS
    found: dict[str, Task] = {}
    index = fruitless = 0
    while len(found) < total and fruitless < PATIENCE:
        task = gym.draw(random_for(config.seed, FAMILY, index))
        index, fruitless = index + 1, fruitless + 1 if task.task_id in found else 0
        found[task.task_id] = task
        progress.update("Writing tasks", len(found), total)
    tasks = sorted(found.values(), key=lambda task: digest(config.seed, task.task_id))
    if len(tasks) < (config.tasks or 2):
        raise InputError(f"{gym.name}: makes only {len(tasks)} different tasks. Make more, or lower --tasks.")
    if gym.draw(random_for(config.seed, FAMILY, 0)).task_id != next(iter(found)):
        raise InputError(f"{gym.name}: task gives different tasks for one seed. Draw from its `rng` alone.")
    if len({frozenset(task.answer) for task in tasks}) > 1:
        raise InputError(f"{gym.name}: its answers have different keys, so no one table holds them. Give each all.")
    train = sizes(len(tasks), config.holdout_share)["train"]
    return {"train": tasks[:train], "holdout": tasks[train:], "transfer": []}


def leakage(splits: Splits) -> Findings:
    return {
        "repeats the prompt and the answer of another task": repeats(
            splits, lambda task: digest(task.prompt[-1].content, task.answer)
        )
    }
