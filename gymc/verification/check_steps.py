"""Hold a run's ledger and metrics to the course that its config sets: which episodes, in which order, at which rate."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import fmean
from typing import Any

from gymc.evalgates.gates import History
from gymc.evalgates.ledger import LedgerRow, ledger_rows
from gymc.evalgates.run_summary import Totals
from gymc.evalgates.sample import GATED, choose_tasks
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Checkpoint
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, RunFolder, StepMetrics
from gymc.training.curriculum import Curriculum, TaskOrder
from gymc.training.schedule import Stage, rl_rate, stages, warmup_rate
from gymc.types.episode import Episode
from gymc.types.task import SPLITS, Split
from gymc.verification.checklist import Mismatch, require_same
from gymc.verification.replay import Replay, is_silent

# As the trainer has them, in modules that import torch.
SAME_REWARD = 1e-9
OUT_OF_CONTEXT = "Out of context"


class Course:
    """Walks the ledger once. `exact` is False where an older gymc chose the tasks, so only their number is known."""

    def __init__(self, run: RunFolder, gym: GymFolder, replay: Replay, *, exact: bool) -> None:
        self._run, self._gym, self._replay, self._exact, self._config = run, gym, replay, exact, run.config
        self._rows, self._last = ledger_rows(run.path / LEDGER), (0, "")
        self._split_of = {task.task_id: split for split in SPLITS for task in gym.tasks(split)}
        self._silent: dict[str, bool] = {}
        self.totals = Totals()
        self.at_gates: dict[tuple[str | None, str], list[Episode]] = {}

    def walk(self) -> History:
        run, config = self._run, self._config
        planned, metrics = self._stages(), run.metrics()
        due = [(stage.phase, step) for stage in planned for step in stage.steps]
        if [(row.phase, row.step) for row in metrics] != due:
            raise Mismatch(f"{run.path / METRICS}: does not have one row for each of the {len(due)} steps, in order.")
        order = TaskOrder(Curriculum.of(self._gym, config).trained, config.groups, seed=config.seed)
        asked = {split: [t.task_id for t in choose_tasks(self._gym.tasks(split), config.gate_tasks)] for split in GATED}
        gates = {(gate.checkpoint, split): gate for split in GATED for gate in run.gates(split)}
        sizes = [0, *accumulate(map(len, (run.path / METRICS).read_bytes().splitlines(keepends=True)))]
        done = 0
        for stage, checkpoint in zip(planned, run.manifest.checkpoints, strict=True):
            for row in metrics[done : (done := done + len(stage.steps))]:
                tasks = order.at(row.step) if row.phase == "train" else []
                groups = [list(self._group(row.step, task.task_id)) for task in tasks]
                self._check_metrics(row, groups)
            for split in GATED:
                if gate := gates.get((stage.name, split)):
                    names = asked[split] if self._exact else [""] * (gate.overall.episodes or gate.overall.tasks)
                    self.at_gates[stage.name, split] = [
                        self._next("gate", stage.rl_step, split, stage.name, name, 0) for name in names
                    ]
                elif split == "holdout":
                    raise Mismatch(f"{run.path / MANIFEST}: lists no gate at {stage.name}.")
            if stage is planned[-1] and (extra := next(self._rows, None)):
                raise Mismatch(f"{run.path / LEDGER}: line {extra.line} stands after the run's last episode.")
            self._check_mark(checkpoint, stage, sizes[done])
        return self.at_gates

    def _stages(self) -> list[Stage]:
        run = self._run
        planned, names = stages(self._config), [checkpoint.name for checkpoint in run.manifest.checkpoints]
        stopped = run.manifest.status == "stopped"
        if not names or names != [stage.name for stage in (planned[: len(names)] if stopped else planned)]:
            raise Mismatch(f"{run.path / MANIFEST}: its checkpoints are not those that {CONFIG} asks for.")
        if stopped and not (self._config.stop_on_fail and [gate.outcome for gate in run.gates()][-1:] == ["fail"]):
            raise Mismatch(f"{run.path / MANIFEST}: says that a gate stopped the run, but none did.")
        return planned[: len(names)]

    def _group(self, step: int, task_id: str) -> Iterator[Episode]:
        return (self._next("train", step, "train", None, task_id, sample) for sample in range(self._config.samples))

    def _next(self, phase: str, step: int, split: Split, checkpoint: str | None, task_id: str, sample: int) -> Episode:
        row = next(self._rows, None)
        if row is None or not self._is_due(row.episode, (phase, step, split, checkpoint, sample), task_id):
            what = f"sample {sample} of step {step}" if phase == "train" else f"the {split} gate at {checkpoint}"
            what += f" on task {task_id}" * self._exact
            place = f"line {row.line} should be" if row else "ends without"
            raise Mismatch(f"{self._run.path / LEDGER}: {place} the episode of {what}.")
        self._replay.check(row)
        self._check_error(row)
        self.totals.add(row)
        self._last = row.end, row.hash
        return row.episode

    def _is_due(self, episode: Episode, occasion: tuple[object, ...], task_id: str) -> bool:
        if (episode.phase, episode.step, episode.split, episode.checkpoint, episode.sample) != occasion:
            return False
        return episode.task_id == task_id if self._exact else self._split_of.get(episode.task_id) == episode.split

    def _check_error(self, row: LedgerRow) -> None:
        """An error leaves the means, so a bad episode must not pass for one.

        In training a policy fails only when the context is full, and a prompt that fills it does so every time.
        """
        episode = row.episode
        own_code = self._gym.manifest.config.scorer or self._gym.manifest.config.gym_code
        if episode.error is not None and not episode.error.startswith(OUT_OF_CONTEXT):
            if not own_code and self._exact:
                raise Mismatch(f"{self._run.path / LEDGER}: line {row.line} has an error that training never records.")
        elif self._silent.setdefault(episode.task_id, is_silent(episode)) != is_silent(episode):
            raise Mismatch(
                f"{self._run.path / LEDGER}: line {row.line} and an earlier one disagree on whether the prompt of"
                f" task {episode.task_id} fits the context."
            )

    def _check_metrics(self, row: StepMetrics, groups: Sequence[Sequence[Episode]]) -> None:
        expected = step_figures(groups)
        if self._exact:
            expected["learning_rate"] = (rl_rate if groups else warmup_rate)(self._config, row.step)
        else:  # An older row has fewer fields.
            expected = {name: value for name, value in expected.items() if name in row.model_fields_set}
        stored = row.model_dump(include=set(expected))
        basis = f"the ledger and {CONFIG} give"
        place = f"{row.phase} step {row.step}"
        require_same(self._run.path / METRICS, stored, _as_stored(expected, stored), basis, place)

    def _check_mark(self, checkpoint: Checkpoint, stage: Stage, metrics_bytes: int) -> None:
        end, head = self._last
        found = {"step": stage.rl_step, "ledger_head": head, "ledger_bytes": end, "metrics_bytes": metrics_bytes}
        stored = checkpoint.model_dump(include=set(found))
        require_same(self._run.path / MANIFEST, stored, found, "the records give", f"checkpoint {stage.name}")


def step_figures(groups: Sequence[Sequence[Episode]]) -> dict[str, Any]:
    """The metrics of a step that its episodes decide. A warm-up step has no episodes, and none of these."""
    episodes = [episode for group in groups for episode in group]
    scored = [episode for episode in episodes if episode.reward is not None]
    names = sorted({name for episode in scored for name in episode.parts})
    parts = {name: fmean([e.parts[name] for e in scored if name in e.parts]) for name in names}
    rewards = [[episode.reward for episode in group if episode.reward is not None] for group in groups]

    def mean(values: Sequence[float]) -> float | None:
        return fmean(values) if values else None

    figures = {
        "reward": mean([reward for own in rewards for reward in own]),
        "accuracy": parts.get("correct"),
        "parsed": parts.get("parsed"),
        "parts": parts or None,
        "truncated": mean([episode.truncated for episode in scored]),
        "answer_tokens": mean([episode.tokens for episode in scored]),
        "turns": mean([sum(turn.role == "assistant" for turn in episode.transcript) or 1 for episode in scored]),
        "errors": len(episodes) - len(scored),
        "out_of_context": sum((episode.error or "").startswith(OUT_OF_CONTEXT) for episode in episodes),
        "constant_groups": sum(not own or max(own) - min(own) <= SAME_REWARD for own in rewards),
    }
    return figures if groups else dict.fromkeys(figures)


def _as_stored(expected: Any, stored: Any) -> Any:
    """`expected`, but with the stored number wherever the two differ only as two machines' arithmetic may."""
    if isinstance(expected, dict) and isinstance(stored, dict):
        return {name: _as_stored(value, stored.get(name)) for name, value in expected.items()}
    close = isinstance(expected, float) and isinstance(stored, float) and math.isclose(expected, stored, rel_tol=1e-12)
    return stored if close else expected
