"""Read a row in the Volume2Gym form, in TinyZero's, or in gymc's own."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from gymc.compiler.rules.specfile import suggestion
from gymc.compiler.tasks.draft import answer
from gymc.compiler.tasks.importing.cells import cell_text, encodable, rule_ids, structure_of
from gymc.compiler.tasks.importing.option_cells import lettered, option_columns, options_of, right_option
from gymc.compiler.tasks.importing.task_files import FileRow, Header
from gymc.config.prompt_settings import FAMILIES
from gymc.scorers.short_answer import is_short
from gymc.seeds import digest
from gymc.types.task import Message, Task

ORIGIN = "imported"
_AS_EXAM = "To test a model on questions and answers, give the file to --exam beside their rulebook."
_TELLING_COLUMNS = {"reference_response", "prompt", "scenario", "task_id", "target", "nums", "reward_model"}
HEADER = Header(
    lambda names: len(names & _TELLING_COLUMNS) > 1,
    f"no header of tasks. Name the columns prompt and reference_response, or target and nums. {_AS_EXAM}",
)
_VOLUME2GYM = {"task_id", "prompt", "scenario", "reference_response", "applicable_rules"}
_TINYZERO = {"target", "nums", "data_source", "prompt", "ability", "reward_model", "extra_info"}
_STRUCTURED = ("answer", "choices", "distractors", "spans", "facts")
_INTEGER = re.compile(r"[+-]?\d{1,12}(?:\.0{0,2}|(?:\.\d{1,15})?[eE]\+?\d\d?)?")
"""Not 1.000, which may be a thousand."""


@dataclass(frozen=True)
class Puzzle:
    """A Countdown puzzle that is yet to be solved."""

    target: int
    nums: tuple[int, ...]


def read(row: FileRow) -> tuple[Task | Puzzle, set[str]]:
    """What the row holds, and the names of its cells that are not kept."""
    cells = row.cells
    if cells.get("family") == "countdown" and "answer" in cells:
        return _puzzle(row, [structure_of(cells["answer"])]), cells.keys() - Task.model_fields.keys()
    if "family" in cells and "answer" in cells:
        return _own(row), cells.keys() - Task.model_fields.keys()
    if "reference_response" not in cells and cells.keys() & {"target", "nums", "reward_model"}:
        reward = structure_of(cells.get("reward_model"))
        truth = structure_of(reward.get("ground_truth")) if isinstance(reward, dict) else None
        return _puzzle(row, [cells, truth]), cells.keys() - _TINYZERO
    return _volume2gym(row), cells.keys() - _VOLUME2GYM - option_columns(row)


def _messages(row: FileRow) -> list[Message]:
    value = structure_of(row.cells.get("prompt"))
    listed = isinstance(value, list) and (value is row.cells["prompt"] or all(isinstance(m, dict) for m in value))
    if not listed:
        return [Message(role="user", content=text)] if (text := cell_text(row, "prompt")) else []
    if not all(
        isinstance(m, dict) and isinstance(m.get("role"), str) and isinstance(m.get("content"), str) for m in value
    ):
        raise row.error("prompt must be text, or a list of messages with a role and a content. Correct it.")
    return [Message(role=message["role"], content=encodable(row, message["content"])) for message in value]


def _volume2gym(row: FileRow) -> Task:
    prompt, scenario, reference = _messages(row), cell_text(row, "scenario"), cell_text(row, "reference_response")
    if not reference and {"question", "answer"} <= row.cells.keys():
        raise row.error(f"has no prompt and reference_response to train on. {_AS_EXAM}")
    if not reference:
        guess = suggestion("reference_response", row.cells.keys() - _VOLUME2GYM, "Add one, or remove the row.")
        raise row.error(f"has no reference_response. {guess.replace('Did you mean', 'Is it under')}")
    if scenario and not any(" ".join(scenario.split()) in " ".join(message.content.split()) for message in prompt):
        lead = prompt.pop().content + "\n\n" if prompt and prompt[-1].role == "user" else ""
        prompt.append(Message(role="user", content=lead + scenario))
    asked = [message.content for message in prompt if message.role == "user"]
    if not asked:
        raise row.error("has neither a prompt from the user nor a scenario. Add one, or remove the row.")
    key = answer(reference)
    if options := options_of(row, reference):
        key = answer(right_option(row, reference, options)) | {"options": options}
        reference = lettered(options)[options.index(key["text"])]
        if not all(option in asked[-1] for option in options):
            last = max(at for at, message in enumerate(prompt) if message.role == "user")
            prompt[last] = Message(role="user", content="\n".join((asked[-1], *lettered(options))))
    family = "question" if options or is_short(reference) else "statement"
    return Task(
        # Ids begin alike in both families, so that reviews of rows without an id keep their subject.
        task_id=cell_text(row, "task_id") or f"statement-{digest([m.content for m in prompt], reference)[:12]}",
        family=family,
        choices=tuple(options),
        prompt=tuple(prompt),
        scenario=scenario or asked[-1],
        reference_response=reference,
        applicable_rules=rule_ids(row),
        answer=key,
        origin=ORIGIN,
    )


def _own(row: FileRow) -> Task:
    family, known = cell_text(row, "family"), dict.fromkeys((*FAMILIES, "question", "statement"))
    if family not in known:
        cure = suggestion(family, known, "Build a game by its name instead.")
        raise row.error(f"tasks of the family {family} cannot be imported. {cure}")
    fields = {name: value for name, value in row.cells.items() if name in Task.model_fields}
    fields |= {name: structure_of(fields[name]) for name in _STRUCTURED if name in fields}
    fields |= {name: cell_text(row, name) for name in ("task_id", "scenario", "reference_response") if name in fields}
    try:
        task = Task.model_validate(
            fields | {"prompt": _messages(row), "applicable_rules": rule_ids(row), "origin": ORIGIN}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise row.error(f"{problem['loc'][0]}: {problem['msg']}. Correct it.") from None
    text, verdict, citations = (task.answer.get(key) for key in ("text", "verdict", "citations"))
    cited = isinstance(citations, list) and all(isinstance(each, str) for each in citations)
    if not (isinstance(text, str) and isinstance(verdict, str | None) and cited and task.prompt):
        raise row.error("needs a prompt, and an answer with text, verdict and citations. Correct it.")
    encodable(row, "".join([text, *task.answer["citations"], *task.choices, *task.facts, *task.distractors]))
    return task


def _puzzle(row: FileRow, records: list[Any]) -> Puzzle:
    """The columns and the ground truth may each give the puzzle, and must then agree."""
    puzzles = []
    for record in (record for record in records if isinstance(record, dict)):
        nums = record.get("nums", record.get("numbers"))
        if nums is not None and record.get("target") is not None:
            listed = re.split(r"[\s,;|]+", nums.strip("[]() ")) if isinstance(nums, str) else nums
            if not isinstance(listed, list | tuple):
                raise row.error("nums must be a list of whole numbers. Correct it.")
            puzzles.append(Puzzle(_integer(row, record["target"]), tuple(_integer(row, each) for each in listed)))
    if not puzzles:
        raise row.error("a Countdown row needs target and nums. Add what is missing, or remove the row.")
    if len({(puzzle.target, *sorted(puzzle.nums)) for puzzle in puzzles}) > 1:
        raise row.error("target and nums differ from reward_model's ground truth. Correct one of them.")
    return puzzles[0]


def _integer(row: FileRow, value: Any) -> int:
    text = str(value).strip().replace("−", "-")
    if not _INTEGER.fullmatch(text) or Fraction(text).denominator > 1:
        raise row.error(f"{text[:30]!r} is not a whole number, as target and nums must be. Correct it.")
    return int(Fraction(text))
