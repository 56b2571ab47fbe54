"""An evaluation under way, and what takes part in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gymc.evalgates.evaluation_folder import Conditions, Subject
from gymc.evalgates.playing import run_policy
from gymc.evalgates.reply_log import ReplyLog
from gymc.gyms.episodes import Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.types.episode import Episode
from gymc.types.task import Split, Task


@dataclass(frozen=True)
class EvalJob:
    gym: Gym
    conditions: Conditions
    tasks: Mapping[Split, Sequence[Task]]
    log: ReplyLog
    progress: Progress

    def occasion(self, split: Split) -> Occasion:
        return Occasion("evaluation", self.conditions.subject.step, split, self.conditions.subject.checkpoint)

    def answer(self, policy: Policy, occasion: Occasion) -> list[Episode]:
        tasks, rollouts, seed = self.tasks[occasion.split], self.conditions.rollouts, self.conditions.seed

        def show(done: int) -> None:
            self.progress.update(f"Evaluating {occasion.checkpoint}, {occasion.split}", done, len(tasks) * rollouts)

        return run_policy(self.gym, policy, tasks, occasion, show, rollouts=rollouts, seed=seed, log=self.log)

    def answer_all(self, policy: Policy) -> list[Episode]:
        return [episode for split in self.tasks for episode in self.answer(policy, self.occasion(split))]


class Candidate(ABC):
    """Something that can be evaluated."""

    subject: Subject
    place: str = ""

    def token_limit(self, tasks: Sequence[Task]) -> int | None:
        """The longest answer that it is allowed unless the user says otherwise. None if gymc has no say in that."""
        return None

    @abstractmethod
    def sit(self, sitting: EvalJob) -> list[Episode]:
        """Its episodes on every split, after those of any earlier checkpoint that it is measured against."""
