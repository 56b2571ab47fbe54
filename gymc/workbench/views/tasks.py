"""Tasks as a list, and as twins with their difference marked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from pydantic import NonNegativeInt

from gymc.types.frozen import Frozen
from gymc.types.task import Task
from gymc.workbench.opened import OpenGym
from gymc.workbench.safe_reads import NotFoundError
from gymc.workbench.search import Search
from gymc.workbench.views import PAGE_ROWS, View

Pieces = list[tuple[str, bool]]
"""A text in pieces, each with whether the other text lacks it."""

SHORTEST_ID = 6
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*|\s+|.")


class TaskFilter(Frozen):
    family: str | None = None
    split: str | None = None
    rule: str | None = None
    text: str = ""
    page: NonNegativeInt = 0


def difference(first: str, second: str) -> tuple[Pieces, Pieces]:
    """Word by word."""
    words = _WORD.findall(first), _WORD.findall(second)
    sides: tuple[Pieces, Pieces] = [], []
    edits = SequenceMatcher(lambda word: word.isspace(), *words, autojunk=False).get_opcodes()
    for place, (edit, *bounds) in enumerate(edits):
        for pieces, own, start, end in zip(sides, words, bounds[::2], bounds[1::2], strict=True):
            text = "".join(own[start:end])
            changed = edit != "equal" or (text.isspace() and 0 < place < len(edits) - 1)
            if pieces and pieces[-1][1] == changed:
                text = pieces.pop()[0] + text
            if text:
                pieces.append((text, changed))
    return sides


def question_of(task: Task) -> str | None:
    """The prompt of a multiple-choice task, whose scenario and reference say little without the options."""
    has_options = task.choices and not task.twin and task.family not in ("verdict", "question")
    return task.prompt[-1].content if "options" in task.answer or has_options else None


def described(gym: OpenGym, task: Task) -> View:
    """An evaluation may hold an exam that its gym lacks. Such a task has no split."""
    rule = gym.rules.get(task.applicable_rules[0]) if task.applicable_rules else None
    original = gym.folder.tasks_by_id.get(task.original or "")
    return task.model_dump(exclude={"prompt", "distractors"}) | {
        "split": gym.sets.split_of.get(task.task_id),
        "real_answer": original and original.answer.get("text"),
        "question": question_of(task),
        "dropped": gym.dropped().get(task.task_id),
        "review": gym.review_of(task),
        "rule": rule and rule.model_dump(include={"id", "label", "title"}),
        "page": next((span.page for span in task.spans), None),
    }


def sets_of(gym: OpenGym, tasks: Sequence[Task]) -> list[list[View]]:
    """Each task alone or beside its twin. Those whose answer is computed come first, and amended ones last."""
    sets, placed = [], set()
    for task in sorted(
        tasks, key=lambda task: (bool(task.amended), task.family != "verdict", task.norm is None, task.family)
    ):
        if task.task_id in placed:
            continue
        twin = gym.folder.tasks_by_id.get(task.twin or "")
        pair = sorted([task, twin], key=lambda each: each.reference_response) if twin else [task]
        marked = difference(*(each.scenario for each in pair)) if twin else ([(task.scenario, False)],)
        sets.append([described(gym, each) | {"pieces": pieces} for each, pieces in zip(pair, marked, strict=True)])
        placed |= {each.task_id for each in pair}
    return sets


def task_list(gym: OpenGym, wanted: TaskFilter) -> View:
    """An exam's questions are listed only where it is the split that is asked for."""
    search, typed = Search(wanted.text, gym.rules.values()), wanted.text.strip()

    def matches(task: Task) -> bool:
        if wanted.family not in (None, task.family) or wanted.rule not in (None, *task.applicable_rules):
            return False
        # An id is mostly a hash, in which any short word or number would be found.
        is_named = typed == task.task_id or (len(typed) >= SHORTEST_ID and typed in task.task_id)
        return is_named or search.finds(task.applicable_rules, task.family, task.scenario, task.reference_response)

    if wanted.split is not None and wanted.split not in gym.sets.splits:
        raise NotFoundError(f"This gym has no split or exam {wanted.split}.")
    pool = gym.folder.tasks_by_id.values() if wanted.split is None else gym.sets.splits[wanted.split]
    tasks = list(filter(matches, pool))
    shown = tasks[wanted.page * PAGE_ROWS : (wanted.page + 1) * PAGE_ROWS]
    return {"total": len(tasks), "page_rows": PAGE_ROWS, "rows": [described(gym, task) for task in shown]}
