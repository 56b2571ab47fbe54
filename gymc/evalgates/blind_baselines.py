"""What a policy can earn without knowing the rules. Each is played in the gym, so it meets the real scorer."""

from __future__ import annotations

import json
import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from gymc.errors import ScorerError
from gymc.evalgates.statistics import PerTask, average
from gymc.gyms.episodes import Attempt, score_script
from gymc.gyms.protocol import Gym, Script
from gymc.seeds import random_for
from gymc.types.episode import Reply
from gymc.types.task import Task

SOLVER = "solver"
"""Play that knows the game. It is shown, and need not be beaten."""
BEST_CONSTANT = "best constant"
COMMONEST = 3
"""How many answers are tried as constants in a family that has no choices."""


def answer_key(task: Task, answer: str) -> str:
    """Equal for two answers that one constant policy would give."""
    return f"choice {task.choices.index(answer) + 1}" if answer in task.choices else answer.casefold()


def right_key(task: Task) -> str:
    text = task.answer.get("text")
    return answer_key(task, text) if isinstance(text, str) else json.dumps(task.answer, sort_keys=True)


def echo_script(gym: Gym, task: Task) -> Script:
    """Says back whatever it was last told."""
    attempt, script = Attempt(gym, task), []
    while not attempt.over:
        script.append(attempt.state.messages[-1].content)
        attempt.take(Reply(text=script[-1]))
    return script


def random_script(gym: Gym, task: Task, family: Sequence[Task], rng: random.Random) -> Script:
    """One of the task's choices, or else the reference of another task of its family."""
    if _has_choices(task):
        return (rng.choice(task.choices),)
    others = [other for other in rng.sample(family, min(2, len(family))) if other is not task]
    return gym.demonstration(others[0]) if others else ()


def _has_choices(task: Task) -> bool:
    return task.answer.get("text") in task.choices


class Guessing:
    """The blind policies' rewards on a set of tasks.

    Constants are chosen with sight of the answers, and a right constant is granted the rest of the reference, such as
    its citation. Both favour the blind policy, so the bar is never too low.
    """

    def __init__(self, gym: Gym, tasks: Sequence[Task]) -> None:
        self._gym, self._tasks = gym, {task.task_id: task for task in tasks}
        self._demonstration = cache(lambda task_id: tuple(gym.demonstration(self._tasks[task_id])))
        self._constants: dict[str, dict[str, PerTask]] = {}
        self._others: dict[str, dict[str, float]] = {}
        self.best: dict[str, float] = {}
        """For each task, the reward of the policy that does best in its family."""
        self.best_name: dict[str, str] = {}
        self.best_constant: dict[str, float] = {}
        for family in sorted({task.family for task in tasks}):
            self._add([task for task in tasks if task.family == family])
        solved = self._others.pop(SOLVER, None)
        self.ceilings = {SOLVER: average(list(solved.values()))} if solved else {}

    def table(self, task_ids: Collection[str]) -> dict[str, float]:
        """Each policy's reward on these tasks, best first. Over several families, only the best constants."""
        families = {self._tasks[task].family for task in task_ids}
        policies = self._constants[families.pop()] if len(families) == 1 else {BEST_CONSTANT: self.best_constant}
        means = {
            name: average([rewards[task] for task in task_ids])
            for name, rewards in (policies | self._others).items()
            if task_ids and all(task in rewards for task in task_ids)
        }
        return dict(sorted(means.items(), key=lambda item: -item[1]))

    def _add(self, tasks: Sequence[Task]) -> None:
        chooses = all(map(_has_choices, tasks))
        constants = self._each_choice(tasks) if chooses else self._commonest(tasks)
        others: dict[str, dict[str, float]] = {}
        for task in tasks:
            rng = random_for("baselines", task.task_id)
            scripts = {"echo": echo_script(self._gym, task), **self._gym.baselines(task, rng)}
            if "text" not in task.answer:
                scripts.setdefault(SOLVER, self._demonstration(task.task_id))
            rewards = {name: reward_for(self._gym, task, script) for name, script in scripts.items()}
            if chooses:
                own = [constant[task.task_id] for constant in list(constants.values())[: len(task.choices)]]
                rewards.setdefault("random", average(own))
            elif "text" in task.answer and "random" not in rewards:
                rewards["random"] = reward_for(self._gym, task, random_script(self._gym, task, tasks, rng))
            for name, reward in rewards.items():
                others.setdefault(name, {})[task.task_id] = reward
                self._others.setdefault(name, {})[task.task_id] = reward
        rivals = constants | {name: rewards for name, rewards in others.items() if name != SOLVER}
        best = self.best_name[tasks[0].family] = best_of(rivals)
        self.best |= {task.task_id: rivals[best].get(task.task_id, 0.0) for task in tasks}
        self._constants[tasks[0].family] = constants
        self.best_constant |= constants[best_of(constants)]

    def _each_choice(self, tasks: Sequence[Task]) -> dict[str, PerTask]:
        constants: dict[str, PerTask] = {}
        for place in range(max(len(task.choices) for task in tasks)):
            said = {task.task_id: task.choices[min(place, len(task.choices) - 1)] for task in tasks}
            name = f"always {said[tasks[0].task_id]}" if len(set(said.values())) == 1 else f"always choice {place + 1}"
            constants[name] = {
                task.task_id: self._constant(task, (said[task.task_id],), said[task.task_id] == task.answer["text"])
                for task in tasks
            }
        return constants

    def _commonest(self, tasks: Sequence[Task]) -> dict[str, PerTask]:
        keys = {task.task_id: right_key(task) for task in tasks}
        constants: dict[str, PerTask] = {}
        for rank, (key, count) in enumerate(Counter(keys.values()).most_common(COMMONEST), 1):
            if rank > 1 and count == 1:
                break
            source = next(task for task in tasks if keys[task.task_id] == key)
            text = source.answer.get("text")
            name = (
                f"always {text}"
                if isinstance(text, str) and len(text) <= 24
                else "constant answer" + f" {rank}" * (rank > 1)
            )
            script = self._demonstration(source.task_id)
            constants[name] = {task.task_id: self._constant(task, script, keys[task.task_id] == key) for task in tasks}
        return constants

    def _constant(self, task: Task, script: Script, right: bool) -> float:
        return reward_for(self._gym, task, self._demonstration(task.task_id) if right else script)


def reward_for(gym: Gym, task: Task, script: Script) -> float:
    """Never below 0: a penalty for form is one that a baseline can avoid."""
    try:
        return max(0.0, score_script(gym, task, script).reward)
    except ScorerError:
        return 0.0


def best_of(policies: Mapping[str, PerTask]) -> str:
    return max(policies, key=lambda name: round(sum(policies[name].values()), 6))
