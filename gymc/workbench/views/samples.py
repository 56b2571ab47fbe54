"""A run's episodes: those that a filter keeps, and one in full."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from gymc.errors import InputError
from gymc.evalgates.without_rule import with_other_passages, without_rule
from gymc.types.episode import Episode, Phase
from gymc.types.frozen import Frozen
from gymc.types.task import Message, Task
from gymc.workbench.opened import OpenRun
from gymc.workbench.views import PAGE_ROWS, View
from gymc.workbench.views.tasks import described

Count = Annotated[int, Field(ge=0, lt=10**12)]
BINS = 10
OPENING = 160
"""Characters of a response that a list shows."""

_CONDITIONS = {
    **{name: f"{name} = ?" for name in ("phase", "step", "checkpoint", "split", "family", "rule", "task")},
    "group": "grp = ?",
    "least": "reward >= ?",
    "most": "reward <= ?",
    "text": "(SELECT response LIKE ? ESCAPE '\\' FROM responses WHERE responses.line = episodes.line)",
}
_OUTCOMES = {
    "right": "correct >= 1",
    "wrong": "correct < 1",
    "unparsed": "parsed < 1",
    "cut off": "truncated",
    "error": "reward IS NULL",
}
_ORDERS = {
    "newest": "line DESC",
    "oldest": "line",
    "lowest": "reward NULLS LAST, line",
    "highest": "reward DESC, line DESC",
}


class SampleFilter(Frozen):
    phase: Phase | None = None
    step: Count | None = None
    group: Count | None = None
    checkpoint: str | None = None
    split: str | None = None
    family: str | None = None
    rule: str | None = None
    task: str | None = None
    least: float | None = None
    most: float | None = None
    text: Annotated[str, Field(max_length=1000)] | None = None
    outcome: Literal["right", "wrong", "unparsed", "cut off", "error"] | None = None
    order: Literal["newest", "oldest", "lowest", "highest"] = "newest"
    page: Count = 0

    def where(self) -> tuple[str, list[Any]]:
        given = self.model_dump(include=set(_CONDITIONS), exclude_none=True)
        if self.text is not None:
            given["text"] = "%" + "".join(f"\\{sign}" if sign in "\\%_" else sign for sign in self.text) + "%"
        conditions = [*(_CONDITIONS[name] for name in given), _OUTCOMES.get(self.outcome or "", "1")]
        return " AND ".join(conditions), list(given.values())


def sample_list(run: OpenRun, wanted: SampleFilter) -> View:
    """`bins` counts rewards by tenths. The first also has those below 0, and the last those of 1."""
    index, (where, values) = run.index(), wanted.where()
    tallies = index.select(f"SELECT reward, count(*) AS episodes FROM episodes WHERE {where} GROUP BY reward", values)
    scored = [(row["reward"], row["episodes"]) for row in tallies if row["reward"] is not None]
    total, counted, bins = sum(row["episodes"] for row in tallies), sum(number for _, number in scored), [0] * BINS
    for reward, number in scored:
        bins[int(min(BINS - 1, max(0, reward * BINS)))] += number
    order = _ORDERS[wanted.order]
    skipped = wanted.page * PAGE_ROWS
    rows = index.select(
        f"SELECT page.*, substr(response, 1, {OPENING}) AS response FROM"
        f" (SELECT * FROM episodes WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?) AS page"
        f" JOIN responses USING (line) ORDER BY {order}",
        [*values, max(0, min(PAGE_ROWS, total - skipped)), skipped],  # So it stops at the last row that there is.
    )
    return {
        "total": total,
        "errors": total - counted,
        "mean": sum(reward * number for reward, number in scored) / counted if counted else None,
        "bins": bins,
        "damaged": index.damaged,
        "checkpoints": [checkpoint.name for checkpoint in run.folder().manifest.checkpoints],
        "page_rows": PAGE_ROWS,
        "rows": rows,
    }


def sample_view(run: OpenRun, line: int) -> View:
    """With the rest of its group, and every gate's answer to the same task."""
    index, gym = run.index(), run.gym()
    episode = index.episode(line)
    task = gym.task(episode.task_id)
    number = index.select("SELECT grp FROM episodes WHERE line = ?", [line])[0]["grp"]
    group = index.episodes("step = ? AND grp = ?", [episode.step, number])
    return {
        "line": line,
        "episode": episode,
        "task": described(gym, task),
        "prompt": _opening(run, _as_asked(run, task, episode)),
        "group": number,
        "peers": _briefly(group),
        "history": _briefly(index.episodes("task = ? AND phase != 'train'", [task.task_id])),
    }


def _as_asked(run: OpenRun, task: Task, episode: Episode) -> Task:
    """With the unrelated passage, if it was asked without its rule."""
    if not (episode.checkpoint or "").endswith(without_rule("")):
        return task
    folder = run.gym().folder
    asked = run.gym().sets.of_a_run(run.config().gate_tasks)[episode.split]
    return next((each for each in with_other_passages(asked, folder.rules()) if each.task_id == task.task_id), task)


def _opening(run: OpenRun, task: Task) -> tuple[Message, ...]:
    try:
        return run.gym().played(run.config().harness).reset(task).messages
    except InputError:  # The gym needs code that this user has not named. Its stored prompt can still be read.
        return task.prompt


def _briefly(episodes: dict[int, Episode]) -> list[View]:
    fields = {"checkpoint", "sample", "reward", "why"}
    return [
        {"line": line, "response": each.response[:OPENING], **each.model_dump(include=fields)}
        for line, each in episodes.items()
    ]
