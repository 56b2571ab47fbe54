"""The gates of a run: which tasks they score, when they stop it, and what they record."""

from __future__ import annotations

from collections.abc import Callable

from gymc.config import TrainConfig
from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.gates import Gatekeeper, history_of, rl_start
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.playing import run_policy
from gymc.evalgates.task_sets import TaskSets, gated_splits
from gymc.evalgates.trained_on import TrainingRecord
from gymc.evalgates.without_rule import final_other_passages, without_rule
from gymc.gyms.episodes import Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import UNTRAINED, WARMED_UP, RunFolder
from gymc.training.checkpoints import RunWriter
from gymc.training.schedule import Stage, stages
from gymc.types.gate import GateResult, Look
from gymc.types.task import Task

Advance = Callable[[str, int, int], None]
"""Told a label, and how many of how many episodes are done."""


class Gating:
    def __init__(self, folder: GymFolder, gym: Gym, config: TrainConfig, writer: RunWriter, progress: Progress) -> None:
        self.gym, self.config, self.writer, self.progress = gym, config, writer, progress
        sets, run = TaskSets(folder), RunFolder(writer.path)
        self.keeper = Gatekeeper.of(sets, gym, config, rl_start(config.warmup_steps))
        self.gate_tasks = sets.of_a_run(config.gate_tasks)
        self.other_passages = final_other_passages(self.gate_tasks, folder, config.harness)
        self.trained_on = TrainingRecord.of_run(run, config.model).among(folder, self.gate_tasks)
        self.history = history_of(e for e in read_ledger(writer.ledger.path) if e.checkpoint in (UNTRAINED, WARMED_UP))
        self.earlier = run.gates()
        self.stages = stages(config)

    def has_stopped(self) -> bool:
        """Whether the last gate on record ended the run."""
        return bool(self.earlier) and self._stops(self.earlier[-1])

    def episodes_at(self, stage: Stage) -> int:
        final = not self._later(stage)
        again = self.other_passages.values() if final and stage.name != UNTRAINED else ()
        return sum(map(len, [*(self.gate_tasks[split] for split in self._splits(stage, final)), *again]))

    def run(self, stage: Stage, policy: Policy, advance: Advance) -> bool:
        """Run and record the gates that end `stage`. True if they stop the run."""
        look = next_look([gate.look for gate in self.earlier], self._later(stage))

        def play(name: str, split: str, tasks: list[Task]) -> None:
            if (name, split) not in self.history:
                occasion, label = Occasion("gate", stage.rl_step, split, name), f"Gate {name}, {split}"
                episodes = run_policy(self.gym, policy, tasks, occasion, lambda done: advance(label, done, len(tasks)))
                self.writer.ledger.append(episodes)
                self.history[name, split] = episodes

        # The final gate on the holdout rests on transfer too. Any other decides whether the run ends here.
        for split in self.gate_tasks if look.final else ["holdout"]:
            play(stage.name, split, self.gate_tasks[split])
        for split, tasks in self.other_passages.items() if look.final and stage.name != UNTRAINED else ():
            play(without_rule(stage.name), split, tasks)
        self.earlier.append(self._record(stage, "holdout", look))
        stopped = self._stops(self.earlier[-1])
        for split in self._splits(stage, look.final or stopped)[1:]:
            play(stage.name, split, self.gate_tasks[split])
            self._record(stage, split, look)
        return stopped

    def _splits(self, stage: Stage, last: bool) -> list[str]:
        return gated_splits(self.gate_tasks, at_an_end=last or stage.name == UNTRAINED, exams=self.config.gate_exams)

    def _later(self, stage: Stage) -> int:
        """How many gates are planned after this stage's."""
        if stage.name == UNTRAINED:
            return len(self.stages) - 1
        return sum(other.rl_step > stage.rl_step for other in self.stages)

    def _stops(self, result: GateResult) -> bool:
        return self.config.stop_on_fail and result.step > 0 and result.outcome == "fail" and not result.look.final

    def _record(self, stage: Stage, split: str, look: Look) -> GateResult:
        result = self.keeper.judge(self.history, stage.name, split, look, trained_on=self.trained_on.get(split))
        self.writer.add_gate(result)
        summary = result.overall
        failed = next((f" ({check.name})" for check in result.checks if check.outcome == "fail"), "")
        outcome = "untrained" if stage.name == UNTRAINED else result.outcome + failed
        outcome += ", on recall alone" * result.recall_only
        figures = f"reward {summary.reward.mean:.2f}, best shortcut {summary.shortcut_reward:.2f}"
        self.progress.note(f"Gate {stage.name}, {split}: {figures}, {outcome}")
        return result
