"""Add exams to a gym, and keep their questions out of its training tasks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gymc.building.built import BuildRequest, Built
from gymc.building.reviewed import tasks_of
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.exams.exam_rows import read_exam
from gymc.compiler.tasks.exams.exam_tasks import exam_tasks, questions_of
from gymc.compiler.tasks.exams.overlap import repeating
from gymc.compiler.tasks.exams.stored_exams import exam_name, unresolved_warning
from gymc.compiler.tasks.retrieval import Retriever
from gymc.errors import InputError
from gymc.store.files import json_lines
from gymc.store.gym_folder import exam_file
from gymc.types.exam import ExamQuestion


def read_exams(request: BuildRequest) -> dict[str, list[ExamQuestion]]:
    """Those of the gym that is being replaced, and those of `--exam`, which replace any of the same name."""
    kept = request.earlier.exams(missing_ok=True) if request.earlier else {}
    exams, files = {name: questions_of(name, tasks) for name, tasks in kept.items()}, dict[str, Path]()
    for path in map(Path, request.config.exam):
        for source in (source.resolve() for source in request.sources if path.resolve() == source.resolve()):
            raise InputError(f"{source.name}: is both a source and an exam, which is never trained on. Give it once.")
        if (other := files.setdefault(exam_name(path).casefold(), path)).resolve() != path.resolve():
            raise InputError(f"{path}: would be stored under the same name as {other}. Rename one of them.")
        exams[exam_name(path)] = read_exam(path, note=request.progress.note)
    return dict(sorted(exams.items()))


def with_exams(built: Built, exams: Mapping[str, Sequence[ExamQuestion]]) -> Built:
    if not exams:
        return built
    if not built.rules and built.kind != "imported":
        raise InputError(f"--exam: {built.title} has no rules to ask about. Leave it out, or give --out a new folder.")
    retriever, train = Retriever(built.rules, built.language), built.splits["train"]
    files, reports, repeats = dict(built.files), {}, set[str]()
    for name, questions in exams.items():
        tasks, report = exam_tasks(name, questions, retriever, built.config, built.title)
        found = repeating(train, tasks)
        found |= {task.task_id for task in train if task.twin in found}
        files[exam_file(name)], repeats = json_lines(tasks), repeats | found
        reports[name] = report.model_copy(update={"train_left_out": len(found)})
    if len(repeats) == len(train):
        raise InputError("--exam: every train task nearly repeats one of its questions. Give other questions.")
    built = replace(built, files=files, splits=built.splits | {"train": [t for t in train if t.task_id not in repeats]})
    audit = built.audit
    coverage = audit.coverage and recounted(audit.coverage, built.rules, tasks_of(built), "repeats an exam question")
    warnings = (*audit.warnings, *(unresolved_warning(name, r) for name, r in reports.items() if r.unresolved))
    return replace(built, audit=audit.model_copy(update={"exams": reports, "coverage": coverage, "warnings": warnings}))
