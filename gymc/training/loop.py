"""The training loop: gate, warm up, gate, then RL with a gate every so many steps."""

from __future__ import annotations

from gymc.evalgates.evaluation import choose_tasks, run_policy
from gymc.evalgates.gates import CONFIDENCE, interim_confidence, judge
from gymc.evalgates.ledger import read_ledger
from gymc.gyms.episodes import Occasion
from gymc.policies.local.model import GreedyPolicy
from gymc.progress import OVERALL, Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import UNTRAINED, RunFolder
from gymc.training.journal import Journal
from gymc.training.learner import Learner
from gymc.training.schedule import Stage, TaskOrder, stages
from gymc.types.gate import GateResult
from gymc.types.task import Split

# Time for one task, in units of one gate task. They only shape the estimate of the time left.
WARMUP_COST = 2.0
RL_COST = 8.0


class Loop:
    def __init__(self, learner: Learner, journal: Journal, gym: GymFolder, progress: Progress) -> None:
        self.learner, self.journal, self.progress = learner, journal, progress
        self.config = config = learner.config
        self.tasks = gym.tasks_by_id
        splits: tuple[Split, ...] = ("holdout", "transfer")
        self.gate_tasks = {split: choose_tasks(gym.tasks(split), config.gate_tasks) for split in splits}
        train = gym.tasks("train")
        # Twins in one supervised batch differ only in what decides the answer, and share most of their tokens.
        self.warmup_order = TaskOrder(train, config.warmup_tasks, seed=config.seed, twins_together=True)
        self.rl_order = TaskOrder(train, config.groups, seed=config.seed, twins_together=False)
        self.untrained = [e for e in read_ledger(journal.ledger.path) if e.checkpoint == UNTRAINED]
        self.stages = stages(config)
        self.left = self.stages[len(journal.manifest.checkpoints) :]
        self.work_done, self.work = 0.0, sum(map(self._cost, self.left))

    def run(self) -> None:
        gates = RunFolder(self.journal.path).gates()
        stopped = bool(gates) and bool(self.left) and self._stops(gates[-1])
        for stage in [] if stopped else self.left:
            if stage.phase == "warmup":
                self._warm_up(stage)
            else:
                self._reinforce(stage)
            last = stage is self.stages[-1]
            confidence = CONFIDENCE if last or stage.name == UNTRAINED else interim_confidence(len(self.stages) - 2)
            result = self._gate(stage, "holdout", confidence)
            stopped = not last and self._stops(result)
            if self.gate_tasks["transfer"] and (last or stopped or stage.name == UNTRAINED):
                self._gate(stage, "transfer", confidence)
            self.journal.checkpoint(stage)
            if stopped:
                break
        self.journal.finish(stopped=stopped)

    def _stops(self, result: GateResult) -> bool:
        return self.config.stop_on_fail and result.step > 0 and result.outcome == "fail"

    def _warm_up(self, stage: Stage) -> None:
        for step in stage.steps:
            self.journal.add_metrics(self.learner.warmup_step(step, self.warmup_order.at(step)))
            self._advance("Warm-up", step, len(stage.steps), WARMUP_COST * self.config.warmup_tasks)
        # Adam's memory of another loss would only bend the first RL steps.
        self.learner.optimizer.state.clear()

    def _reinforce(self, stage: Stage) -> None:
        constant = 0
        for step in stage.steps:
            episodes, metrics = self.learner.rl_step(step, self.rl_order.at(step))
            self.journal.ledger.append(episodes)
            self.journal.add_metrics(metrics)
            constant += metrics.logprob_gap is None
            self._advance("RL", step, self.config.steps, RL_COST * self.config.groups)
        if stage.steps and constant == len(stage.steps):
            self.progress.note(
                f"Every group up to {stage.name} had a constant reward, so RL changed nothing. "
                "If the rewards are all 0, raise --warmup-steps or --max-new-tokens."
            )

    def _gate(self, stage: Stage, split: Split, confidence: float) -> GateResult:
        tasks = self.gate_tasks[split]
        policy = GreedyPolicy(self.learner.model, self.config.max_new_tokens, self.config.batch_tokens)
        occasion = Occasion("gate", stage.rl_step, split, stage.name)
        label = f"Gate {stage.name}, {split}"
        episodes = run_policy(
            self.learner.gym, policy, tasks, occasion, lambda n: self._advance(label, n, len(tasks), 1)
        )
        self.journal.ledger.append(episodes)
        if stage.name == UNTRAINED:
            self.untrained += episodes
        result = judge(self.tasks, episodes, None if stage.name == UNTRAINED else self.untrained, confidence)
        self.journal.add_gate(result)
        summary = result.overall
        self.progress.note(
            f"{label}: reward {summary.reward.mean:.2f}, guessing {summary.blind_reward:.2f}, {result.outcome}"
        )
        return result

    def _cost(self, stage: Stage) -> float:
        each = WARMUP_COST * self.config.warmup_tasks if stage.phase == "warmup" else RL_COST * self.config.groups
        at_an_end = stage in (self.stages[0], self.stages[-1])
        return each * len(stage.steps) + len(self.gate_tasks["holdout"]) + at_an_end * len(self.gate_tasks["transfer"])

    def _advance(self, label: str, done: int, total: int, cost: float) -> None:
        self.work_done += cost
        self.progress.update(OVERALL, min(self.work_done, self.work), self.work)
        self.progress.update(label, done, total)
