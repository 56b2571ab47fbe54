"""What the shortcuts earn on a set of tasks. They are played in the gym, so they meet the real scorer."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gymc.evalgates.blind_baselines import Guessing, best_of, reward_for
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.shortcuts.answering import Shortcuts
from gymc.evalgates.statistics import average
from gymc.gyms.protocol import Gym, Script
from gymc.types.task import Task

COMMONEST = "commonest answer"
MOST_AUDITED = 500


def script_for(gym: Gym, task: Task, answer: str) -> Script:
    """A right answer is granted the rest of the reference, such as its citation."""
    return gym.demonstration(task) if answer == task.answer["text"] else (answer,)


class ShortcutRewards:
    """Where a shortcut has no answer it guesses. The best is chosen for each family with sight of the answers."""

    def __init__(self, gym: Gym, tasks: Sequence[Task], shortcuts: Shortcuts) -> None:
        self.guessing = guessing = Guessing(gym, tasks)
        self._rewards: dict[str, dict[str, float]] = {}
        for task in tasks:
            for name, answer in shortcuts.answers(task).items():
                self._rewards.setdefault(name, {})[task.task_id] = reward_for(gym, task, script_for(gym, task, answer))
            if task.origin == "exam":
                self._rewards.setdefault(COMMONEST, {})[task.task_id] = guessing.best_constant[task.task_id]
        self.families = {task.family for task in tasks if any(task.task_id in own for own in self._rewards.values())}
        """Those that some shortcut answers."""
        self.best: dict[str, float] = {}
        """For each task, the reward of the shortcut or the guess that does best in its family."""
        self.best_name: dict[str, str] = {}
        for family, blind in guessing.best_name.items():
            ids = [task.task_id for task in tasks if task.family == family]
            rivals = self._on(ids) | {blind: {task: guessing.best[task] for task in ids}}
            self.best_name[family] = best_of(rivals)
            self.best |= rivals[self.best_name[family]]

    def _on(self, ids: Collection[str]) -> dict[str, dict[str, float]]:
        tried = {name: own for name, own in self._rewards.items() if not own.keys().isdisjoint(ids)}
        return {name: {task: own.get(task, self.guessing.best[task]) for task in ids} for name, own in tried.items()}

    def table(self, ids: Collection[str]) -> dict[str, float]:
        """Each shortcut's reward on these tasks, best first."""
        means = {name: average(list(own.values())) for name, own in self._on(ids).items()}
        return dict(sorted(means.items(), key=lambda item: -item[1]))


def by_family(gym: Gym, train: Sequence[Task], held_out: Sequence[Task]) -> dict[str, dict[str, float]]:
    """For a gym's audit. Best first, with `guessing` among them. Empty for a game."""
    tasks = choose_tasks([task for task in held_out if "text" in task.answer], MOST_AUDITED)
    rewards, table = ShortcutRewards(gym, tasks, Shortcuts(train)), {}
    for family in sorted(rewards.families, key=lambda family: (family != "verdict", family)):
        ids = [task.task_id for task in tasks if task.family == family]
        means = rewards.table(ids) | {"guessing": average([rewards.guessing.best[task] for task in ids])}
        table[family] = dict(sorted(means.items(), key=lambda item: -item[1]))
    return table
