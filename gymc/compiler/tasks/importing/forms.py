"""Read a row in the Volume2Gym form, in TinyZero's, or in gymc's own."""

from __future__ import annotations

import ast
import json
import re
import warnings
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from gymc.compiler.rules.specfile import suggestion
from gymc.compiler.tasks.draft import answer
from gymc.compiler.tasks.importing.task_files import FileRow
from gymc.config.prompt_settings import FAMILIES
from gymc.seeds import digest
from gymc.types.task import Message, Task

ORIGIN = "imported"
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
        return _puzzle(row, [_structure(cells["answer"])]), cells.keys() - Task.model_fields.keys()
    if "family" in cells and "answer" in cells:
        return _own(row), cells.keys() - Task.model_fields.keys()
    if "reference_response" not in cells and cells.keys() & {"target", "nums", "reward_model"}:
        reward = _structure(cells.get("reward_model"))
        truth = _structure(reward.get("ground_truth")) if isinstance(reward, dict) else None
        return _puzzle(row, [cells, truth]), cells.keys() - _TINYZERO
    return _statement(row), cells.keys() - _VOLUME2GYM


def _structure(value: Any) -> Any:
    """A list or a table that a CSV cell holds as JSON, or as Python prints it. Anything else is left as it is."""
    if not isinstance(value, str) or value[:1] not in ("[", "{", "("):
        return value
    # numpy prints no commas, and Python would join the strings of ['a' 'b'].
    spelled = re.sub(r"(?<=['}])\s+(?=['{])", ", ", value) if value.startswith(("['", "[{'")) else value
    spelled = re.sub(r"array\((\[[\d\s,-]*\])\)", r"\1", spelled)
    for parse, text in ((json.loads, value), (ast.literal_eval, spelled)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return value


def _text(row: FileRow, name: str) -> str:
    value = row.cells.get(name, "")
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise row.error(f"{name} must be text. Correct it.")
    return _encodable(row, str(value).strip())


def _encodable(row: FileRow, text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise row.error("holds half of a surrogate pair, which is no character. Remove it.")
    return text


def _messages(row: FileRow) -> list[Message]:
    value = _structure(row.cells.get("prompt"))
    listed = isinstance(value, list) and (value is row.cells["prompt"] or all(isinstance(m, dict) for m in value))
    if not listed:
        return [Message(role="user", content=text)] if (text := _text(row, "prompt")) else []
    if not all(
        isinstance(m, dict) and isinstance(m.get("role"), str) and isinstance(m.get("content"), str) for m in value
    ):
        raise row.error("prompt must be text, or a list of messages with a role and a content. Correct it.")
    return [Message(role=message["role"], content=_encodable(row, message["content"])) for message in value]


def _rule_ids(row: FileRow) -> tuple[str, ...]:
    value = _structure(row.cells.get("applicable_rules", []))
    if isinstance(text := row.cells.get("applicable_rules"), str) and "'" not in text and '"' not in text:
        value = re.split(r"[;,|\n]", text.strip("[]"))  # Read as numbers, 1.10 would be 1.1.
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int | float) for item in items):
        raise row.error("applicable_rules must be a list of rule ids. Correct it.")
    return tuple(dict.fromkeys(filter(None, (_encodable(row, " ".join(str(item).split())) for item in items))))


def _statement(row: FileRow) -> Task:
    prompt, scenario, reference = _messages(row), _text(row, "scenario"), _text(row, "reference_response")
    if not reference:
        guess = suggestion("reference_response", row.cells.keys() - _VOLUME2GYM, "Add one, or remove the row.")
        raise row.error(f"has no reference_response. {guess.replace('Did you mean', 'Is it under')}")
    if scenario and not any(" ".join(scenario.split()) in " ".join(message.content.split()) for message in prompt):
        lead = prompt.pop().content + "\n\n" if prompt and prompt[-1].role == "user" else ""
        prompt.append(Message(role="user", content=lead + scenario))
    asked = [message.content for message in prompt if message.role == "user"]
    if not asked:
        raise row.error("has neither a prompt from the user nor a scenario. Add one, or remove the row.")
    return Task(
        task_id=_text(row, "task_id") or f"statement-{digest([m.content for m in prompt], reference)[:12]}",
        family="statement",
        prompt=tuple(prompt),
        scenario=scenario or asked[-1],
        reference_response=reference,
        applicable_rules=_rule_ids(row),
        answer=answer(reference),
        origin=ORIGIN,
    )


def _own(row: FileRow) -> Task:
    family, known = _text(row, "family"), (*FAMILIES, "statement")
    if family not in known:
        cure = suggestion(family, known, "Build a game by its name instead.")
        raise row.error(f"tasks of the family {family} cannot be imported. {cure}")
    fields = {name: value for name, value in row.cells.items() if name in Task.model_fields}
    fields |= {name: _structure(fields[name]) for name in _STRUCTURED if name in fields}
    fields |= {name: _text(row, name) for name in ("task_id", "scenario", "reference_response") if name in fields}
    try:
        task = Task.model_validate(
            fields | {"prompt": _messages(row), "applicable_rules": _rule_ids(row), "origin": ORIGIN}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise row.error(f"{problem['loc'][0]}: {problem['msg']}. Correct it.") from None
    text, verdict, citations = (task.answer.get(key) for key in ("text", "verdict", "citations"))
    cited = isinstance(citations, list) and all(isinstance(each, str) for each in citations)
    if not (isinstance(text, str) and isinstance(verdict, str | None) and cited and task.prompt):
        raise row.error("needs a prompt, and an answer with text, verdict and citations. Correct it.")
    _encodable(row, "".join([text, *task.answer["citations"], *task.choices, *task.facts, *task.distractors]))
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
