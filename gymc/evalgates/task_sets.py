"""The sets of tasks that a gate can score: a gym's splits, and exams."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gymc.evalgates.sample import GATED, choose_tasks
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.types.gate import EXAM, GateResult
from gymc.types.task import SPLITS, Task


class TaskSets:
    """An exam is filed as the split `exam-NAME`. `exams` stand in for the gym's own."""

    def __init__(self, folder: GymFolder, exams: Mapping[str, Sequence[Task]] | None = None) -> None:
        self.folder = folder
        self.exams = dict(sorted((folder.exams() if exams is None else exams).items()))
        self.splits: dict[str, Sequence[Task]] = {split: folder.tasks(split) for split in SPLITS}
        self.splits |= {EXAM + name: tasks for name, tasks in self.exams.items()}
        self.by_id = {task.task_id: task for tasks in self.splits.values() for task in tasks}
        self.split_of = {task.task_id: split for split, tasks in self.splits.items() for task in tasks}

    def of_a_run(self, gate_tasks: int) -> dict[str, list[Task]]:
        """What a run's gates ask, in the ledger's order. An exam is asked whole."""
        sizes = dict.fromkeys(GATED, gate_tasks) | {EXAM + name: None for name in self.exams}
        return {split: choose_tasks(self.splits[split], most) for split, most in sizes.items() if self.splits[split]}


def gated_splits(splits: Iterable[str], *, at_an_end: bool, exams: bool) -> list[str]:
    """Those of a run's `splits` that one checkpoint answers. `exams` is the setting `gate_exams`."""
    return [split for split in splits if at_an_end or split == "holdout" or (exams and split.startswith(EXAM))]


def exam_gates(run: RunFolder) -> dict[str, list[GateResult]]:
    """By the name of each exam that the run has scored."""
    return {name: gates for name in sorted(run.gym.exams()) if (gates := run.gates(EXAM + name))}


def all_gates(run: RunFolder) -> list[GateResult]:
    """In the ledger's order."""
    places = {checkpoint.name: place for place, checkpoint in enumerate(run.manifest.checkpoints)}
    gates = [gate for own in (*map(run.gates, GATED), *exam_gates(run).values()) for gate in own]
    return sorted(gates, key=lambda gate: places[gate.checkpoint])
