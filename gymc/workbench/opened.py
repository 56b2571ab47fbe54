"""Gyms, runs and evaluations as the workbench holds them: read when needed, and again when their files change."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from pydantic import ValidationError

from gymc.compiler.authoring.author import Authoring
from gymc.compiler.authoring.authored_rules import authored_rules
from gymc.compiler.authoring.draft_file import DRAFTS
from gymc.compiler.authoring.excerpt_draft import ExcerptDraft
from gymc.compiler.authoring.story_file import STORIES, Story
from gymc.compiler.rules.as_provisions import provisions_in
from gymc.compiler.tasks.split_audit import Audit
from gymc.decoding import decode
from gymc.evalgates.evaluation_folder import RECORD, Record, read_finished, stored_tasks
from gymc.evalgates.sample import GATED
from gymc.evalgates.symptoms import Symptoms
from gymc.evalgates.task_sets import TaskSets
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.store import gym_folder, run_folder
from gymc.store.files import read_model, read_models, sha256
from gymc.store.gym_folder import EXAMS, SPEC, GymFolder, exam_file, split_file
from gymc.store.metrics import StepMetrics
from gymc.store.replacement import AUTHORED
from gymc.store.reviews import REVIEWS, Review, read_reviews, subject_of
from gymc.store.run_folder import CONFIG, LEDGER, METRICS, UNTRAINED, RunFolder, gate_file
from gymc.types.gate import EXAM, GateResult
from gymc.types.rule import Rule
from gymc.types.task import SPLITS, Task
from gymc.workbench.documents import find_document
from gymc.workbench.executable import Forms
from gymc.workbench.index import LedgerIndex
from gymc.workbench.pages import PdfPages
from gymc.workbench.pending import dropped_tasks
from gymc.workbench.safe_reads import Fresh, NotFoundError, enclosed, stamp

AUDIT = "audit.json"


class OpenGym:
    """One build of a gym."""

    def __init__(self, path: Path, documents: Sequence[Path] = ()) -> None:
        for name in (gym_folder.MANIFEST, "rules.jsonl", AUDIT, *map(split_file, SPLITS)):
            enclosed(path, name)
        self.path, self.folder = path, GymFolder(path)
        self.manifest = self.folder.manifest
        self.forms = Fresh(lambda: Forms(enclosed(path, SPEC), list(self.rules.values())), path / SPEC)
        self.reviews = Fresh(lambda: read_reviews(enclosed(path, REVIEWS).parent).by_subject(), path / REVIEWS)
        self.drafts = Fresh(self._drafts, path / AUTHORED / DRAFTS)
        self.dropped = Fresh(lambda: dropped_tasks(self.folder, self.reviews()), path / REVIEWS)
        self.played = cache(self._played)
        self._named, self._documents = documents, dict[str, PdfPages]()

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.folder.rules()}

    @cached_property
    def sets(self) -> TaskSets:
        """The splits and the exams."""
        for name in self.manifest.files:
            if name.startswith(EXAMS):
                enclosed(self.path, name)
        return TaskSets(self.folder)

    @cached_property
    def audit(self) -> Audit:
        return read_model(Audit, self.path / AUDIT)

    @cached_property
    def story_subjects(self) -> frozenset[str]:
        """The `asks` of the author's stories."""
        file = enclosed(self.path, AUTHORED + STORIES)
        return frozenset(story.asks for story in read_models(Story, file)) if file.is_file() else frozenset()

    @cached_property
    def tasks_by_rule(self) -> dict[str, list[Task]]:
        grouped: dict[str, list[Task]] = {}
        for task in self.folder.tasks_by_id.values():
            for rule in dict.fromkeys(task.applicable_rules):
                grouped.setdefault(rule, []).append(task)
        return grouped

    @property
    def edited_since_build(self) -> bool:
        spec = self.path / SPEC
        return spec.is_file() and sha256(spec) != self.manifest.files.get(SPEC)

    def rule(self, name: str) -> Rule:
        if name not in self.rules:
            raise NotFoundError(f"This gym has no rule {name}.")
        return self.rules[name]

    def task(self, name: str) -> Task:
        if name not in self.sets.by_id:
            raise NotFoundError(f"This gym has no task {name}.")
        return self.sets.by_id[name]

    def review_of(self, item: Rule | Task) -> Review | None:
        reviews = self.reviews()
        return reviews.get(subject_of(item)) if reviews else None

    def document_of(self, rule: Rule) -> PdfPages | None:
        """None if no PDF prints the rule, or the PDF is not on this machine."""
        sources = [source for source in self.manifest.sources if source.format == "pdf"]
        source = next((each for each in sources if rule.source in (each.name, "")), None)
        if source and source.sha256 not in self._documents:
            near = [self.path, *self.path.resolve().parents[:3], Path.cwd()]
            if found := find_document(source, self._named, near):
                self._documents[source.sha256] = PdfPages(found)
        return self._documents.get(source.sha256) if source else None

    def _drafts(self) -> tuple[ExcerptDraft, ...]:
        if not (file := enclosed(self.path, AUTHORED + DRAFTS)).is_file():
            return ()
        work = Authoring({DRAFTS: decode(file.read_bytes(), DRAFTS)})
        return authored_rules(provisions_in(self.rules.values()), self.manifest.language, work).drafts

    def _played(self, harness: bool) -> Gym:
        return open_gym(self.folder, harness=harness)


class _Replay:
    """The trainer's warnings, which no file holds, given again from the steps that it recorded."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._symptoms: Symptoms | None = None
        self._steps: list[StepMetrics] = []
        self._warnings: list[str] = []

    def warnings(self, run: OpenRun) -> list[str]:
        """Reads only the steps that are new, unless a resume has cut the run back."""
        with self._lock:
            steps, index = [row for row in run.metrics() if row.phase == "train"], run.index()
            if self._symptoms is None or steps[: len(self._steps)] != self._steps:
                self._symptoms, self._steps, self._warnings = Symptoms(run.config()), [], []
            for row in steps[len(self._steps) :]:
                episodes = index.episodes("step = ? AND phase = 'train'", [row.step])
                self._warnings += self._symptoms.after(row, list(episodes.values()))
                self._steps.append(row)
            return list(self._warnings)


class OpenRun:
    """A run, which may still be training."""

    def __init__(self, path: Path, documents: Sequence[Path] = ()) -> None:
        self.path = path
        self.folder = Fresh(lambda: RunFolder(enclosed(path, run_folder.MANIFEST).parent), path / run_folder.MANIFEST)
        self.config = Fresh(lambda: RunFolder(enclosed(path, CONFIG).parent).config, path / CONFIG)
        self.gym = Fresh(lambda: OpenGym(enclosed(path, "gym"), documents), path / "gym" / gym_folder.MANIFEST)
        self._gates: dict[str, Fresh[GateResult]] = {}
        self._metrics: tuple[bytes, list[StepMetrics]] = b"", []
        self._index: LedgerIndex | None = None
        self._lock = threading.Lock()
        self._replay = _Replay()

    @property
    def stamp(self) -> str:
        return stamp(self.path / name for name in (run_folder.MANIFEST, METRICS, LEDGER))

    @property
    def last_written(self) -> float:
        files = (self.path / name for name in (run_folder.MANIFEST, METRICS, LEDGER))
        return max(file.stat().st_mtime for file in files if file.exists())

    def index(self) -> LedgerIndex:
        """Up to date with the ledger."""
        ledger = enclosed(self.path, LEDGER)
        with self._lock:
            self._index = self._index or LedgerIndex(ledger)
        self._index.update(self._rule_of)
        return self._index

    def warnings(self) -> list[str]:
        return self._replay.warnings(self)

    def _rule_of(self, task_id: str) -> str | None:
        task = self.gym().sets.by_id.get(task_id)
        return task.applicable_rules[0] if task and task.applicable_rules else None

    def gates(self) -> list[GateResult]:
        """In the order in which they ran."""
        manifest = self.folder().manifest
        splits = [*GATED, *(EXAM + name for name in self.gym().sets.exams)]
        names = [gate_file(checkpoint.name, split) for checkpoint in manifest.checkpoints for split in splits]
        return [self._gate(name) for name in names if name in manifest.files]

    def gate(self, checkpoint: str | None, split: str) -> GateResult:
        """With no `checkpoint`, the latest on that split."""
        for gate in reversed(self.gates()):
            if gate.split == split and checkpoint in (None, gate.checkpoint):
                return gate
        raise NotFoundError(f"This run has held no gate on {split}{f' at {checkpoint}' if checkpoint else ' yet'}.")

    def _gate(self, name: str) -> GateResult:
        if name not in self._gates:
            self._gates[name] = Fresh(lambda: read_model(GateResult, enclosed(self.path, name)), self.path / name)
        return self._gates[name]()

    def metrics(self) -> list[StepMetrics]:
        """Parses only the rows that are new. One that is half written waits for the next call."""
        data = enclosed(self.path, METRICS).read_bytes()
        data = data[: data.rfind(b"\n") + 1]
        known, rows = self._metrics if data.startswith(self._metrics[0]) else (b"", [])
        try:
            rows = [*rows, *map(StepMetrics.model_validate_json, data[len(known) :].splitlines())]
        except ValidationError:
            return self.folder().metrics()  # It names the damaged line.
        self._metrics = data, rows
        return rows


class OpenEvaluation:
    """An evaluation, which may be unfinished."""

    def __init__(self, path: Path, documents: Sequence[Path] = ()) -> None:
        self.path = path
        self.record = Fresh(self._record, path / RECORD)
        self.gym = Fresh(lambda: OpenGym(enclosed(path, "gym"), documents), path / "gym" / gym_folder.MANIFEST)
        self.tasks = Fresh(self._tasks, path / RECORD)
        self.index = Fresh(self._index, path / LEDGER)

    def _record(self) -> Record:
        record = read_model(Record, enclosed(self.path, RECORD))
        return read_finished(self.path)[0] if record.findings else record

    def _tasks(self) -> TaskSets:
        conditions = self.record().conditions
        self.gym()  # Refuses files that are links to another place, as the loop below does.
        for name in conditions.exams:
            enclosed(self.path, exam_file(name))
        return stored_tasks(self.path, conditions)

    def _index(self) -> LedgerIndex:
        index = LedgerIndex(enclosed(self.path, LEDGER))
        index.update(lambda _: None)
        return index

    def untrained_reward(self, split: str) -> float | None:
        """Each task weighs the same, whatever its rollouts."""
        means = "SELECT avg(reward) AS mean FROM episodes WHERE checkpoint = ? AND split = ? GROUP BY task"
        reward: float | None = self.index().select(f"SELECT avg(mean) AS mean FROM ({means})", [UNTRAINED, split])[0][
            "mean"
        ]
        return reward
