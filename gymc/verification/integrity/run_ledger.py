"""Hold a run's ledger to what its metrics, gates and checkpoints record. No order is derived from code."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from gymc.evalgates.ledger import LedgerRow, ledger_rows
from gymc.evalgates.run_summary import Totals
from gymc.evalgates.task_sets import TaskSets, all_gates
from gymc.evalgates.without_rule import without_rule
from gymc.store.metrics import StepMetrics, episode_metrics
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, UNTRAINED, RunFolder, gate_file
from gymc.types.episode import OUT_OF_CONTEXT, Episode
from gymc.verification.checklist import Mismatch, require_same
from gymc.verification.integrity.gate_figures import require_consistent

LEAST_REWARD = -0.1


def is_silent(episode: Episode) -> bool:
    """Whether it ended in an error before the policy had said anything."""
    return episode.error is not None and not (episode.transcript or episode.response or episode.tokens)


def require_sound(place: str, episode: Episode, sets: TaskSets) -> None:
    """What is true of any ledger row, whatever scored it."""
    task = sets.by_id.get(episode.task_id)
    if task is None or (task.family, sets.split_of[task.task_id]) != (episode.family, episode.split):
        raise Mismatch(f"{place} is of a task that the gym's {episode.split} split lacks.")
    if (episode.reward is None) != (episode.error is not None):
        raise Mismatch(f"{place} must have a reward or an error, and not both.")
    if episode.reward is not None and not (LEAST_REWARD <= episode.reward <= 1 and "correct" in episode.parts):
        raise Mismatch(f"{place} has a score that no scorer gives.")


class LedgerWalk:
    """Reads the ledger once, keeps only the gates' episodes, and shows each row to `on_row`."""

    def __init__(self, run: RunFolder, sets: TaskSets, on_row: Callable[[LedgerRow], None]) -> None:
        self._run, self._sets, self._on_row, self._config = run, sets, on_row, run.config
        self._rows, self._mark = ledger_rows(run.path / LEDGER), {"ledger_head": "", "ledger_bytes": 0}
        self._silent: dict[tuple[str, bool], bool] = {}
        self.totals = Totals()
        self.at_gates: dict[tuple[str | None, str], list[Episode]] = {}

    def walk(self) -> None:
        run, config, metrics, marks = self._run, self._config, self._run.metrics(), self._run.manifest.checkpoints
        stopped = run.manifest.status == "stopped"
        if stopped and not (config.stop_on_fail and run.gates()[-1].outcome == "fail"):
            raise Mismatch(f"{run.path / MANIFEST}: says that a gate stopped the run, but none did.")
        if marks[0].name != UNTRAINED or not (stopped or marks[-1].step == config.steps):
            raise Mismatch(f"{run.path / MANIFEST}: its checkpoints are not those that {CONFIG} asks for.")
        due = [("warmup", step + 1) for step in range(config.warmup_steps)]
        due += [("train", step + 1) for step in range(marks[-1].step)]
        if [(row.phase, row.step) for row in metrics] != due:
            raise Mismatch(f"{run.path / METRICS}: does not have one row for each of the {len(due)} steps, in order.")
        sizes = [0, *accumulate(map(len, (run.path / METRICS).read_bytes().splitlines(keepends=True)))]
        gates, done = all_gates(run), 0
        for mark in marks:
            for row in metrics[done : (done := 0 if mark is marks[0] else config.warmup_steps + mark.step)]:
                self._step(row)
            here = [gate for gate in gates if gate.checkpoint == mark.name]
            counts = {(mark.name, gate.split): gate.overall.episodes or gate.overall.tasks for gate in here}
            counts |= {(without_rule(mark.name), g.split): g.without_rule.episodes for g in here if g.without_rule}
            for (name, split), count in counts.items():
                self.at_gates[name, split] = [self._next(("gate", mark.step, split, name), "", 0) for _ in range(count)]
            for gate in here:
                require_consistent(run.path / gate_file(mark.name, gate.split), gate, self.at_gates)
            if (mark.name, "holdout") not in self.at_gates:
                raise Mismatch(f"{run.path / MANIFEST}: lists no gate at {mark.name}.")
            if mark is marks[-1] and (extra := next(self._rows, None)):
                raise Mismatch(f"{run.path / LEDGER}: line {extra.line} stands after the run's last episode.")
            found = self._mark | {"metrics_bytes": sizes[done]}
            stored = mark.model_dump(include=set(found))
            require_same(run.path / MANIFEST, stored, found, "the records give", f"checkpoint {mark.name}")

    def _step(self, row: StepMetrics) -> None:
        place, groups = f"{row.phase} step {row.step}", []
        if any(self._sets.split_of.get(task) != "train" for task in row.tasks):
            raise Mismatch(f"{self._run.path / METRICS}: {place} has a task that is not in train.")
        if not row.tasks and self._run.manifest.format_version > 2:
            raise Mismatch(f"{self._run.path / METRICS}: {place} does not name its tasks.")
        # Before format 3 only the number of groups was recorded.
        for task in (row.tasks or [""] * self._config.groups) if row.phase == "train" else ():
            group = [self._next(occasion := ("train", row.step, "train", None), task, 0)]
            groups.append(group + [self._next(occasion, group[0].task_id, n) for n in range(1, self._config.samples)])
        found = {name: value for name, value in episode_metrics(groups).items() if name in row.model_fields_set}
        require_same(self._run.path / METRICS, row.model_dump(include=set(found)), found, "the ledger gives", place)

    def _next(self, occasion: tuple[str, int, str, str | None], task: str, sample: int) -> Episode:
        row, (phase, step, split, checkpoint) = next(self._rows, None), occasion
        episode, place = row and row.episode, f"{self._run.path / LEDGER}: {f'line {row.line}' if row else 'its end'}"
        found = episode and (episode.phase, episode.step, episode.split, episode.checkpoint, episode.sample)
        if not row or not episode or found != (*occasion, sample) or task not in ("", episode.task_id):
            what = f"sample {sample} of step {step}" if phase == "train" else f"the {split} gate at {checkpoint}"
            raise Mismatch(f"{place} should be the episode of {what}{f' on task {task}' * bool(task)}.")
        require_sound(place, episode, self._sets)
        # An error leaves the means, so a bad episode must not pass for one. In training a policy fails only when the
        # context is full, and a prompt that fills it does so every time.
        rewritten = (checkpoint or "").endswith(without_rule(""))
        if episode.error is not None and not episode.error.startswith(OUT_OF_CONTEXT):
            if not (self._sets.folder.manifest.config.scorer or self._sets.folder.manifest.config.gym_code):
                raise Mismatch(f"{place} has an error that training never records.")
        elif self._silent.setdefault((episode.task_id, rewritten), is_silent(episode)) != is_silent(episode):
            raise Mismatch(f"{place} and an earlier one disagree on whether their prompt fits the context.")
        self._on_row(row)
        self.totals.add(row)
        self._mark = {"ledger_head": row.hash, "ledger_bytes": row.end}
        return episode
