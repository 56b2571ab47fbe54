"""Read an exam's rows as people save them, and refuse what could be read in two ways."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from gymc.compiler.tasks.importing.cells import cell_text, rule_ids
from gymc.compiler.tasks.importing.option_cells import LETTER, inline_options, option_columns, options_of, right_option
from gymc.compiler.tasks.importing.task_files import FileRow, Header, read_rows
from gymc.types.exam import ExamQuestion

COLUMNS = {
    "question": ("question", "questions", "question_text", "stem", "prompt", "scenario"),
    "answer": (
        *("answer", "correct_answer", "right_answer", "expected_answer", "correct", "correct_option"),
        *("correct_choice", "answer_key", "key", "solution", "reference", "reference_response"),
    ),
    "rules": ("rules", "rule", "citations", "citation", "sections", "section", "applicable_rules"),
    "passage": ("passage", "context"),
    "id": ("id", "question_id", "task_id"),
}
"""The names that each column may have. Where a row has several, the first of a list wins over the rest."""

HEADER = Header(
    lambda names: all(names.intersection(COLUMNS[needed]) for needed in ("question", "answer")),
    "no header of an exam. Name the columns question and answer.",
)


def read_exam(path: Path, encoding: str | None = None, note: Callable[[str], None] | None = None) -> list[ExamQuestion]:
    """Every row, in order. A row without an id is numbered by its place."""
    questions: dict[str, ExamQuestion] = {}
    places: dict[str, str] = {}
    unread: set[str] = set()
    for number, row in enumerate(read_rows(path, HEADER, encoding, note), 1):
        question = _question(row, str(number))
        if places.setdefault(question.id, row.place) != row.place:
            raise row.error(f"has the id {question.id}, as {places[question.id]} has. Give each row its own.")
        questions[question.id] = question
        unread |= row.cells.keys() - {_column(row, meaning) for meaning in COLUMNS} - option_columns(row)
    if unread and note:
        note(f"{path}: columns that are not read: {', '.join(map(ascii, sorted(unread)))}.")
    return list(questions.values())


def _question(row: FileRow, number: str) -> ExamQuestion:
    text, key = (cell_text(row, _column(row, meaning)) for meaning in ("question", "answer"))
    for name, value in (("question", text), ("answer", key)):
        if not value:
            raise row.error(f"has no {name}. Add one, or remove the row.")
    options = options_of(row, key)
    if not options and LETTER.fullmatch(key):
        text, options = inline_options(text)
    return ExamQuestion(
        id=cell_text(row, _column(row, "id")) or number,
        text=text,
        answer=right_option(row, key, options) if options else key,
        options=tuple(options),
        cited=rule_ids(row, _column(row, "rules")),
        passage=cell_text(row, _column(row, "passage")),
    )


def _column(row: FileRow, meaning: str) -> str:
    """The name under which the row has it."""
    names = [name for name in COLUMNS[meaning] if name in row.cells]
    if len(names) > 1 and names[0] != meaning:
        raise row.error(f"both {names[0]} and {names[1]} could be the {meaning}. Call the right column {meaning}.")
    return names[0] if names else meaning
