"""The training loop: gate, warm up, gate, then RL with a gate every so many steps."""

from __future__ import annotations

from gymc.progress import OVERALL, Progress
from gymc.store.gym_folder import GymFolder
from gymc.training.checkpoints import Journal
from gymc.training.curriculum import Curriculum, TaskOrder, WarmupOrder
from gymc.training.gating import Gating
from gymc.training.interrupts import Interrupts
from gymc.training.learner import Learner
from gymc.training.schedule import Stage, stages
from gymc.training.symptoms import Symptoms

# Time for one task, in units of one gate task. They only shape the estimate of the time left.
WARMUP_COST = 2.0
RL_COST = 8.0


class Loop:
    def __init__(self, learner: Learner, journal: Journal, gym: GymFolder, progress: Progress) -> None:
        self.learner, self.journal, self.progress = learner, journal, progress
        self.config = config = learner.config
        self.gating = Gating(gym, learner.gym, config, journal, progress)
        tasks = Curriculum.of(gym, config).trained
        self.warmup_order = WarmupOrder(tasks, config.warmup_tasks, bundle=config.warmup_bundle, seed=config.seed)
        self.rl_order = TaskOrder(tasks, config.groups, seed=config.seed)
        self.symptoms, self.interrupts = Symptoms(config), Interrupts(progress)
        self.left = stages(config)[len(journal.manifest.checkpoints) :]
        self.work_done, self.work = 0.0, sum(map(self._cost, self.left))

    def run(self) -> None:
        stopped = bool(self.left) and self.gating.has_stopped()
        with self.interrupts.deferred():
            for stage in [] if stopped else self.left:
                if stage.phase == "warmup":
                    self._warm_up(stage)
                else:
                    self._reinforce(stage)
                stopped = self.gating.hold(stage, self.learner.policy(), self._advance)
                self.journal.checkpoint(stage)
                self.interrupts.deliver()
                if stopped:
                    break
            self.journal.finish(stopped=stopped)

    def _warm_up(self, stage: Stage) -> None:
        if self.journal.manifest.warmup_from:
            self.journal.take_borrowed_warmup()
            return
        for step in self.journal.steps_left(stage):
            self.journal.add_step(self.learner.warmup_step(step, self.warmup_order.at(step)))
            self._advance("Warm-up", step, len(stage.steps), WARMUP_COST * self.config.warmup_tasks)
        # Adam's memory of another loss would only bend the first RL steps.
        self.learner.forget_momentum()

    def _reinforce(self, stage: Stage) -> None:
        for step in self.journal.steps_left(stage):
            episodes, metrics = self.learner.rl_step(step, self.rl_order.at(step))
            self.journal.add_step(metrics, episodes)
            for warning in self.symptoms.after(metrics, episodes):
                self.progress.note(warning)
            self._advance("RL", step, self.config.steps, RL_COST * self.config.groups)

    def _advance(self, label: str, done: int, total: int, cost: float = 1.0) -> None:
        """Called after each step and each episode of a gate, when the weights are whole and may be saved."""
        self.work_done += cost
        self.progress.update(OVERALL, min(self.work_done, self.work), self.work)
        self.progress.update(label, done, total)
        if self.interrupts.pending or self.journal.minutes_unsaved >= self.config.save_minutes:
            self.journal.save()
            self.interrupts.deliver()

    def _cost(self, stage: Stage) -> float:
        warming = 0 if self.journal.manifest.warmup_from else WARMUP_COST * self.config.warmup_tasks
        each = warming if stage.phase == "warmup" else RL_COST * self.config.groups
        return each * len(self.journal.steps_left(stage)) + self.gating.episodes_at(stage)
