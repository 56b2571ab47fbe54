"""An evaluation under way, and what takes part in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gymc.evalgates.evaluation_folder import Conditions, Subject
from gymc.evalgates.playing import run_policy
from gymc.evalgates.reply_log import ReplyLog
from gymc.evalgates.task_sets import TaskSets
from gymc.evalgates.without_rule import without_rule
from gymc.gyms.episodes import Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.types.episode import Episode
from gymc.types.gate import TrainedOn
from gymc.types.task import Task


@dataclass(frozen=True)
class EvalJob:
    gym: Gym
    conditions: Conditions
    sets: TaskSets
    log: ReplyLog
    progress: Progress

    @cached_property
    def tasks(self) -> Mapping[str, Sequence[Task]]:
        return self.conditions.chosen(self.sets)

    def questions(self) -> list[tuple[Occasion, Sequence[Task]]]:
        """All that the candidate itself is asked: each split, and then any that are asked without the rule."""
        again = self.conditions.chosen_without_rule(self.sets)
        name = without_rule(self.conditions.subject.checkpoint)
        return [(self.occasion(split), tasks) for split, tasks in self.tasks.items()] + [
            (replace(self.occasion(split), checkpoint=name), tasks) for split, tasks in again.items()
        ]

    def occasion(self, split: str) -> Occasion:
        return Occasion("evaluation", self.conditions.subject.step, split, self.conditions.subject.checkpoint)

    def answer(self, policy: Policy, occasion: Occasion, tasks: Sequence[Task]) -> list[Episode]:
        rollouts, seed = self.conditions.rollouts, self.conditions.seed

        def show(done: int) -> None:
            self.progress.update(f"Evaluating {occasion.checkpoint}, {occasion.split}", done, len(tasks) * rollouts)

        return run_policy(self.gym, policy, tasks, occasion, show, rollouts=rollouts, seed=seed, log=self.log)

    def answer_all(self, policy: Policy) -> list[Episode]:
        return [episode for asked in self.questions() for episode in self.answer(policy, *asked)]


class Candidate(ABC):
    """Something that can be evaluated."""

    subject: Subject
    place: str = ""
    temperature_refused = False

    def trained_on(self, gym: GymFolder, asked: Mapping[str, Sequence[Task]]) -> dict[str, TrainedOn]:
        """By split, as far as gymc can know."""
        return {}

    def token_limit(self, tasks: Sequence[Task]) -> int | None:
        """The longest answer that it is allowed unless the user says otherwise. None if gymc has no say in that."""
        return None

    @abstractmethod
    def episodes(self, job: EvalJob) -> list[Episode]:
        """Its episodes on every split, after those of any earlier checkpoint that it is measured against."""
