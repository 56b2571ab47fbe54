"""An evaluation as a folder: what was asked, of what, and what came of it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gymc.config.gate_settings import Standard
from gymc.errors import GymcError, InputError
from gymc.evalgates.gates import Gatekeeper, History, worst_of
from gymc.evalgates.opinions import Opinion
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.task_sets import TaskSets
from gymc.evalgates.without_rule import with_other_passages
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.seeds import digest
from gymc.store.files import read_model, read_models
from gymc.store.gym_folder import GymFolder, exam_file
from gymc.store.manifests import Inside, Versioned
from gymc.types.frozen import Frozen
from gymc.types.gate import EXAM, GateResult, Look, Outcome, Summary, TrainedOn
from gymc.types.task import Task

RECORD = "evaluation.json"
RESULT = "result.json"
OPINIONS = "opinions.jsonl"
REPLIES = "replies.jsonl"


class Subject(Frozen):
    """What answered."""

    kind: Literal["run", "model", "endpoint", "policy", "baseline", "program"]
    name: str
    identity: str
    """A hash that tells it from others of its name."""
    checkpoint: str
    """What its episodes are filed under."""
    step: int = 0
    look: Look = Look()
    rl_from: str | None = None


class Conditions(Frozen):
    """All that shapes an evaluation. A stopped one goes on only under the same."""

    subject: Subject
    gym_sha256: str
    gym_settings: dict[str, Any] = Field(default_factory=dict)
    harness: bool = False
    """The policy worked as an agent, with tools and many steps. That does not compare with a plain answer."""
    splits: tuple[str, ...] = Field(min_length=1)
    """Those that were asked for. An exam is `exam-NAME`."""
    beside: tuple[str, ...] = ()
    """Those that were scored because a check needs them."""
    tasks: int | None
    rollouts: int
    temperature: float
    max_new_tokens: int | None
    seed: int
    standard: Standard
    declared_tasks: int | None = None
    """The size of sample that may pass, besides a whole split."""
    exams: dict[str, str] = Field(default_factory=dict)
    """By name, a hash of each exam's tasks. The folder keeps them in `exams/`."""
    closed_book: bool = False
    without_rule: bool = False
    """Tasks that apply a rule were asked again with unrelated passages."""
    trained_on: dict[str, TrainedOn] = Field(default_factory=dict)
    """By split."""

    def chosen(self, sets: TaskSets) -> dict[str, list[Task]]:
        """The declared sample of an exam is all of it."""
        whole = self.tasks == self.declared_tasks
        return {
            split: choose_tasks(sets.splits[split], None if whole and split.startswith(EXAM) else self.tasks)
            for split in (*self.splits, *self.beside)
        }

    def chosen_without_rule(self, sets: TaskSets) -> dict[str, list[Task]]:
        chosen, splits = self.chosen(sets), self.splits if self.without_rule else ()
        return {split: tasks for split in splits if (tasks := with_other_passages(chosen[split], sets.folder.rules()))}

    def gym(self, folder: GymFolder) -> Gym:
        return open_gym(folder, harness=self.harness, **self.gym_settings)


class Findings(Frozen):
    outcome: Outcome
    """The worst among the splits that were asked for. `train` counts only where it is the only one."""
    overall: Summary
    """Of all the splits that were asked for, together."""
    splits: dict[str, GateResult]


class Record(Versioned):
    """`evaluation.json`."""

    gym: str
    """Its title."""
    conditions: Conditions
    place: str = ""
    """A hash of an endpoint's address."""
    judge: str | None = None
    """The model that gave the second opinion."""
    temperature_refused: bool = False
    """The endpoint sampled at a temperature of its own."""
    findings: Findings | None = None
    """None until every episode is in."""
    files: dict[Inside, str] = Field(default_factory=dict)
    """SHA-256 of each."""
    sha256: str = ""
    """Of every other field. Set when it is finished, from format 3."""

    def sealed(self) -> Record:
        return self.model_copy(update={"sha256": _seal(self.model_dump_json())})


def _seal(text: str | bytes) -> str:
    """Of the JSON as it is stored, so that a field which a later release adds does not change it."""
    return digest(json.loads(text) | {"sha256": ""})


def is_evaluation(path: Path) -> bool:
    return (path / RECORD).is_file()


def read_finished(path: Path) -> tuple[Record, Findings]:
    record = read_model(Record, path / RECORD)
    if record.findings is None:
        raise InputError(f"{path}: the evaluation is unfinished. Give its command again to go on.")
    if (record.sha256 or record.format_version > 2) and record.sha256 != _seal((path / RECORD).read_bytes()):
        raise GymcError(f"{path / RECORD}: changed since the evaluation wrote it. Restore it.")
    return record, record.findings


def stored_tasks(path: Path, conditions: Conditions) -> TaskSets:
    return TaskSets(
        GymFolder(path / "gym"), {name: read_models(Task, path / exam_file(name)) for name in conditions.exams}
    )


def exam_hash(tasks: Sequence[Task]) -> str:
    return digest([(task.task_id, task.prompt[-1].content, task.reference_response) for task in tasks])


def deciding(splits: Sequence[str]) -> list[str]:
    return [split for split in splits if split != "train"] or list(splits)


def find(sets: TaskSets, conditions: Conditions, history: History, opinions: Iterable[Opinion]) -> Findings:
    subject, results = conditions.subject, {}
    keeper = Gatekeeper.of(sets, conditions.gym(sets.folder), conditions.standard, subject.rl_from)
    given = {(opinion.task_id, opinion.sample): opinion.accepts for opinion in opinions if opinion.accepts is not None}
    for split, tasks in conditions.chosen(sets).items():
        declared = conditions.tasks == conditions.declared_tasks or len(tasks) == len(sets.splits[split])
        trained_on = conditions.trained_on.get(split)
        results[split] = keeper.judge(
            history, subject.checkpoint, split, subject.look, given, trained_on=trained_on, declared=declared
        )
    asked = [episode for split in conditions.splits for episode in history[subject.checkpoint, split]]
    return Findings(
        outcome=worst_of(results[split].outcome for split in deciding(conditions.splits)),
        overall=keeper.summariser(asked, subject.look, given)(asked),
        splits=results,
    )
