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
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.seeds import digest
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Versioned
from gymc.types.frozen import Frozen
from gymc.types.gate import GateResult, Look, Outcome, Summary
from gymc.types.task import Split, Task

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
    splits: tuple[Split, ...] = Field(min_length=1)
    """Those that were asked for."""
    beside: tuple[Split, ...] = ()
    """Those that were scored because a check needs them."""
    tasks: int | None
    rollouts: int
    temperature: float
    max_new_tokens: int | None
    seed: int
    standard: Standard

    def chosen(self, gym: GymFolder) -> dict[Split, list[Task]]:
        return {split: choose_tasks(gym.tasks(split), self.tasks) for split in (*self.splits, *self.beside)}

    def gym(self, folder: GymFolder) -> Gym:
        return open_gym(folder, harness=self.harness, **self.gym_settings)


class Findings(Frozen):
    outcome: Outcome
    """The worst among the splits that were asked for. `train` counts only where it is the only one."""
    overall: Summary
    """Of all the splits that were asked for, together."""
    splits: dict[Split, GateResult]


class Record(Versioned):
    """`evaluation.json`."""

    gym: str
    """Its title."""
    conditions: Conditions
    place: str = ""
    """A hash of an endpoint's address."""
    judge: str | None = None
    """The model that gave the second opinion."""
    findings: Findings | None = None
    """None until every episode is in."""
    files: dict[Literal["ledger.jsonl", "result.json", "opinions.jsonl"], str] = Field(default_factory=dict)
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


def deciding(splits: Sequence[Split]) -> list[Split]:
    return [split for split in splits if split != "train"] or list(splits)


def find(gym: GymFolder, conditions: Conditions, history: History, opinions: Iterable[Opinion]) -> Findings:
    subject = conditions.subject
    keeper = Gatekeeper(conditions.gym(gym), gym.tasks_by_id, gym.rules(), conditions.standard, subject.rl_from)
    given = {(opinion.task_id, opinion.sample): opinion.accepts for opinion in opinions if opinion.accepts is not None}
    results = {
        split: keeper.judge(history, subject.checkpoint, split, subject.look, given)
        for split in (*conditions.splits, *conditions.beside)
    }
    asked = [episode for split in conditions.splits for episode in history[subject.checkpoint, split]]
    return Findings(
        outcome=worst_of(results[split].outcome for split in deciding(conditions.splits)),
        overall=keeper.summariser(asked, subject.look, given)(asked),
        splits=results,
    )
