"""An exam for a gym that is already built."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from gymc.compiler.tasks.exams.exam_rows import read_exam
from gymc.compiler.tasks.exams.exam_tasks import exam_tasks, questions_of
from gymc.compiler.tasks.retrieval import Retriever
from gymc.errors import InputError
from gymc.store.gym_folder import GymFolder
from gymc.types.exam import ExamReport
from gymc.types.task import Task

MOST_LISTED = 8


def exam_name(path: Path) -> str:
    """The file's name without its suffix, as far as any file system takes it."""
    return re.sub(r"[^\w.]+", "-", path.stem).strip("-.") or "exam"


def exam_for(
    gym: GymFolder, exam: str | Path, *, closed_book: bool = False, note: Callable[[str], None] | None = None
) -> tuple[str, list[Task]]:
    """The name and the tasks of an exam that the gym holds, or of a file's questions set on its rules."""
    stored, config = gym.exams(), gym.manifest.config
    if (name := str(exam)) in stored:
        if not closed_book:
            return name, stored[name]
        questions = questions_of(name, stored[name])
    elif Path(exam).is_file():
        name, questions = exam_name(Path(exam)), read_exam(Path(exam), note=note)
    else:
        held = f"or one of {', '.join(stored)}" if stored else "as the gym holds none"
        raise InputError(f"--exam {exam}: no such file or exam. Give a CSV, XLSX or JSONL file, {held}.")
    config = config.model_copy(update={"book": "closed"}) if closed_book else config
    retriever = Retriever(gym.rules(), gym.manifest.language)
    tasks, report = exam_tasks(name, questions, retriever, config, gym.manifest.title)
    if note and report.unresolved:
        note(unresolved_warning(name, report))
    return name, tasks


def unresolved_warning(name: str, report: ExamReport) -> str:
    labels = list(report.unresolved)
    more = f" and {len(labels) - MOST_LISTED} more" * (len(labels) > MOST_LISTED)
    return f"Exam {name} cites what names no one rule of the book: {', '.join(labels[:MOST_LISTED])}{more}."
