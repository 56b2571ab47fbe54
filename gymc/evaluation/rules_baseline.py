"""The gym's own rules sit an exam: a model reads the facts out of each question, and the rules answer or abstain."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Literal

from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.errors import InputError
from gymc.evaluation.fact_reading import UNKNOWN, FactReader, Inquiry, QueryRun, Reading, has_executable_rules
from gymc.progress import SILENT, Progress
from gymc.scorers.registry import score
from gymc.scorers.short_answer import score_answer
from gymc.store.files import is_vacant, json_lines, json_text, write_text
from gymc.store.gym_folder import GymFolder
from gymc.types.frozen import Frozen
from gymc.types.task import Task

REPLIES = "replies.jsonl"


class RulesAnswer(Frozen):
    """A row of `answers.jsonl`."""

    task_id: str
    answer: str | None
    """None where the rules abstain."""
    reference: str
    right: bool
    runs: tuple[str, ...]
    """Each query with its facts and its value, or why it gave none."""


class ExamResult(Frozen):
    questions: int
    answered: int
    right: int

    def __str__(self) -> str:
        accuracy = f", and {self.right} of those are right ({self.right / self.answered:.0%})" if self.answered else ""
        return f"The rules answer {self.answered} of {self.questions} ({self.answered / self.questions:.0%}){accuracy}"


class RulesResult(Frozen):
    """`rules-baseline.json`."""

    format_version: Literal[3] = 3
    gym_sha256: str
    models: tuple[str, ...]
    """Those that read the facts."""
    exams: dict[str, ExamResult]


def sit_exams(
    gym: GymFolder,
    exams: Mapping[str, Sequence[Task]],
    source: Endpoint | BatchFolder,
    out: Path,
    progress: Progress = SILENT,
) -> RulesResult:
    """Writes the result, each answer and the model's replies to `out`. The same call goes on where it stopped."""
    if not has_executable_rules(gym):
        raise InputError(f"--baseline rules: {gym.path} has no executable rules. Build it with an author or a spec.")
    if not (is_vacant(out) or (out / REPLIES).is_file()):
        raise InputError(f"{out}: exists and holds something else. Give --out a new folder.")
    tasks = sorted((task for own in exams.values() for task in own), key=lambda task: task.applicable_rules)
    inquiries = [Inquiry(task.scenario, task.answer.get("options", ()), task.applicable_rules) for task in tasks]
    readings = FactReader(gym).read(inquiries, source, out / REPLIES, progress)
    answers = {task.task_id: _answer(task, reading) for task, reading in zip(tasks, readings, strict=True)}
    results = {}
    for name, own in exams.items():
        rows = [answers[task.task_id] for task in own]
        given = sum(row.answer is not None for row in rows)
        results[name] = ExamResult(questions=len(rows), answered=given, right=sum(row.right for row in rows))
    models = tuple(sorted({reading.model for reading in readings if reading.model}))
    result = RulesResult(gym_sha256=gym.manifest.sha256, models=models, exams=results)
    write_text(out / "answers.jsonl", json_lines(answers[task.task_id] for own in exams.values() for task in own))
    write_text(out / "rules-baseline.json", json_text(result))
    return result


def _answer(task: Task, reading: Reading) -> RulesAnswer:
    """The one answer that the runs give. If they give two, the rules abstain."""
    found = {each for run in reading.runs for each in _meant(task, run)}
    decided = found - {UNKNOWN} or found & set(task.choices)
    answer = decided.pop() if len(decided) == 1 else None
    right = answer is not None and score(task, answer).reward == 1
    notes = (*map(_note, reading.runs), *reading.problems)
    return RulesAnswer(task_id=task.task_id, answer=answer, reference=task.reference_response, right=right, runs=notes)


def _note(run: QueryRun) -> str:
    return f"{run.query.words} {json.dumps(run.told, ensure_ascii=False)} → {' or '.join(run.values) or 'no value'}"


def _meant(task: Task, run: QueryRun) -> set[str]:
    if len(run.values) != 1:
        return {UNKNOWN} if run.values else set()
    letters = dict(zip(ascii_uppercase, task.answer.get("options", ()), strict=False))
    if run.query.values:
        legal = letters or task.choices
        return {run.meant} if run.meant and (not legal or run.meant in legal) else set()
    if not task.choices:
        return {run.values[0]}
    computed = task.model_copy(update={"answer": {"text": run.values[0]}, "choices": ()})
    return {letter for letter, option in letters.items() if score_answer(computed, option).reward == 1}
