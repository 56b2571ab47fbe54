"""What weights were trained on, as hashes that travel with them, so that no gate counts it as held out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import Field

from gymc.compiler.english.segmentation import comparable
from gymc.errors import InputError
from gymc.seeds import digest
from gymc.store.base_models import find_model
from gymc.store.files import json_text, read_model, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.types.frozen import Frozen
from gymc.types.gate import EXAM, TrainedOn
from gymc.types.task import Task

TRAINING_RECORD = "gymc_trained_on.json"
"""In the folder of an adapter or a merged model."""


class TrainingRecord(Frozen):
    format_version: Literal[3] = 3
    gyms: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """By each gym's hash, short hashes of its train tasks and of the rules that they apply."""

    def __or__(self, other: TrainingRecord) -> TrainingRecord:
        return TrainingRecord(gyms=self.gyms | other.gyms)

    @classmethod
    def beside(cls, weights: str | Path | None) -> TrainingRecord:
        """Empty for weights that have none."""
        path = Path(weights or "") / TRAINING_RECORD
        return read_model(cls, path) if weights and path.is_file() else cls()

    @classmethod
    def of_run(cls, run: RunFolder, hint: str | None = None) -> TrainingRecord:
        """Its whole train split, and whatever its base model had been trained on. `hint` is where that model is."""
        gym, base = run.gym, None
        with suppress(InputError):
            base = find_model(run.manifest.model, hint)
        rules, train = _rule_keys(gym), gym.tasks("train")
        keys = {key for task in train for key in _task_keys(task, rules)}
        keys |= {rules[name] for task in train for name in task.applicable_rules if name in rules}
        return cls.beside(base) | cls(gyms={gym.manifest.sha256: tuple(sorted(keys))})

    def write(self, folder: Path) -> None:
        write_text(folder / TRAINING_RECORD, json_text(self))

    def among(self, gym: GymFolder, asked: Mapping[str, Sequence[Task]]) -> dict[str, TrainedOn]:
        """For each held-out split of `asked` that it touches. A gym's own splits were audited when it was built."""
        found, rules = {}, _rule_keys(gym) if self.gyms else {}
        for split, tasks in asked.items():
            others = (keys for name, keys in self.gyms.items() if name != gym.manifest.sha256 or split.startswith(EXAM))
            if split != "train" and (seen := {key for keys in others for key in keys}):
                applied = {task.cluster for task in tasks} if split == "transfer" else ()
                count = sum(not seen.isdisjoint(_task_keys(task, rules)) for task in tasks)
                if count + (known := sum(rules.get(name) in seen for name in applied)):
                    found[split] = TrainedOn(tasks=count, rules=known)
        return found


def _rule_keys(gym: GymFolder) -> dict[str, str]:
    return {rule.id: digest(comparable(rule.text))[:14] for rule in gym.rules()}


def _task_keys(task: Task, rules: Mapping[str, str]) -> Iterator[str]:
    """Another build may tell the same facts of a rule in other words. In a game the answer is the puzzle."""
    yield digest(comparable(task.scenario) or task.task_id if "text" in task.answer else task.answer)[:14]
    if task.norm and task.facts:
        yield digest(rules.get(task.cluster), task.norm, task.facts)[:14]
