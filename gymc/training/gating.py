"""The gates of a run: which tasks they score, when they stop it, and what they record."""

from __future__ import annotations

from collections.abc import Callable

from gymc.config import TrainConfig
from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.gates import Gatekeeper, history_of, rl_start
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.playing import run_policy
from gymc.evalgates.sample import GATED, choose_tasks
from gymc.gyms.episodes import Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import UNTRAINED, WARMED_UP, RunFolder
from gymc.training.checkpoints import RunWriter
from gymc.training.schedule import Stage, stages
from gymc.types.gate import GateResult, Look
from gymc.types.task import Split

Advance = Callable[[str, int, int], None]
"""Told a label, and how many of how many episodes are done."""


class Gating:
    def __init__(self, folder: GymFolder, gym: Gym, config: TrainConfig, writer: RunWriter, progress: Progress) -> None:
        self.gym, self.config, self.writer, self.progress = gym, config, writer, progress
        self.keeper = Gatekeeper(gym, folder.tasks_by_id, folder.rules(), config, rl_start(config.warmup_steps))
        self.gate_tasks = {split: choose_tasks(folder.tasks(split), config.gate_tasks) for split in GATED}
        self.history = history_of(e for e in read_ledger(writer.ledger.path) if e.checkpoint in (UNTRAINED, WARMED_UP))
        self.earlier = RunFolder(writer.path).gates()
        self.stages = stages(config)

    def has_stopped(self) -> bool:
        """Whether the last gate on record ended the run."""
        return bool(self.earlier) and self._stops(self.earlier[-1])

    def episodes_at(self, stage: Stage) -> int:
        at_an_end = stage.name == UNTRAINED or not self._later(stage)
        return len(self.gate_tasks["holdout"]) + at_an_end * len(self.gate_tasks["transfer"])

    def run(self, stage: Stage, policy: Policy, advance: Advance) -> bool:
        """Run and record the gates that end `stage`. True if they stop the run."""
        look = next_look([gate.look for gate in self.earlier], self._later(stage))
        transfers = bool(self.gate_tasks["transfer"])
        self._play(stage, "holdout", policy, advance)
        if transfers and look.final:  # The final gate has a check on transfer.
            self._play(stage, "transfer", policy, advance)
        self.earlier.append(self._record(stage, "holdout", look))
        stopped = self._stops(self.earlier[-1])
        if transfers and (look.final or stopped or stage.name == UNTRAINED):
            self._play(stage, "transfer", policy, advance)
            self._record(stage, "transfer", look)
        return stopped

    def _later(self, stage: Stage) -> int:
        """How many gates are planned after this stage's."""
        if stage.name == UNTRAINED:
            return len(self.stages) - 1
        return sum(other.rl_step > stage.rl_step for other in self.stages)

    def _stops(self, result: GateResult) -> bool:
        return self.config.stop_on_fail and result.step > 0 and result.outcome == "fail" and not result.look.final

    def _play(self, stage: Stage, split: Split, policy: Policy, advance: Advance) -> None:
        if (stage.name, split) not in self.history:
            tasks, label = self.gate_tasks[split], f"Gate {stage.name}, {split}"
            occasion = Occasion("gate", stage.rl_step, split, stage.name)
            episodes = run_policy(self.gym, policy, tasks, occasion, lambda done: advance(label, done, len(tasks)))
            self.writer.ledger.append(episodes)
            self.history[stage.name, split] = episodes

    def _record(self, stage: Stage, split: Split, look: Look) -> GateResult:
        result = self.keeper.judge(self.history, stage.name, split, look)
        self.writer.add_gate(result)
        summary = result.overall
        failed = next((f" ({check.name})" for check in result.checks if check.outcome == "fail"), "")
        outcome = "the baseline" if stage.name == UNTRAINED else result.outcome + failed
        figures = f"reward {summary.reward.mean:.2f}, guessing {summary.blind_reward:.2f}"
        self.progress.note(f"Gate {stage.name}, {split}: {figures}, {outcome}")
        return result
