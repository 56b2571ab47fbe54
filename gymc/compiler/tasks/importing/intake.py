"""Turn rows into split tasks, and keep account of every row that is changed or left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.importing.forms import ORIGIN, Puzzle, read
from gymc.compiler.tasks.importing.task_files import FileRow
from gymc.compiler.tasks.splits import split_rows
from gymc.config import BuildConfig
from gymc.progress import Progress
from gymc.seeds import digest
from gymc.types.frozen import Frozen
from gymc.types.task import Split, Task

Solver = Callable[[int, Sequence[int]], Task | None]
"""Gives a puzzle's task, or None if it has no solution. Raises ValueError for numbers that make no puzzle."""


class Dropped(Frozen):
    """A row of `dropped.jsonl`."""

    file: str
    place: str
    reason: str
    repeats: str | None = None
    """The place of the row that was kept."""


@dataclass
class Intake:
    rows: int = 0
    splits: dict[Split, list[Task]] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def drop(self, row: FileRow, reason: str, kept: FileRow | None = None) -> None:
        repeats = f"{kept.file.name}: {kept.place}" if kept else None
        self.dropped.append(Dropped(file=row.file.name, place=row.place, reason=reason, repeats=repeats))

    @property
    def warnings(self) -> list[str]:
        reasons = Counter(each.reason for each in self.dropped)
        lost = [f"{count} of {self.rows} rows left out, as each {reason}." for reason, count in reasons.items()]
        return [*(f"{line} dropped.jsonl lists them." for line in lost), *self.notes]


def take_in(
    rows: Iterable[FileRow],
    solve: Solver,
    winnable: Callable[[list[Task]], set[str]],
    config: BuildConfig,
    progress: Progress,
) -> Intake:
    """Each row ends as one task in `splits`, or as one entry in `dropped`.

    `winnable` gives the ids of the tasks that a copy of the prompt wins.
    """
    intake = Intake()
    items = _distinct(rows, intake)
    if config.tasks:  # By lot, and with twins side by side.
        items.sort(key=lambda pair: digest(config.seed, "import", _lot(pair[1])))
    tasks: dict[str, tuple[FileRow, Task]] = {}
    renamed = 0
    for done, (row, item) in enumerate(items, 1):
        if config.tasks and len(tasks) >= config.tasks and not (isinstance(item, Task) and item.twin in tasks):
            intake.drop(row, "is beyond --tasks")
        elif isinstance(item, Task) and winnable([item]):
            intake.drop(row, "is won by copying its prompt")
        elif task := item if isinstance(item, Task) else _solved(row, item, solve, intake):
            if task.task_id in tasks:
                renamed += 1
                task = task.model_copy(update={"task_id": f"{task.task_id}-{digest(_content(task))[:8]}"})
            tasks[task.task_id] = row, task
        progress.update("Importing rows", done, len(items))
    if renamed:
        intake.notes.append(f"{renamed} rows had the task_id of a different row, and were given a suffix.")
    intake.splits = _split(list(_paired({name: task for name, (_, task) in tasks.items()}, intake)), config)
    placed = {task.task_id for split in intake.splits.values() for task in split}
    for name, (row, _) in tasks.items():
        if name not in placed:
            intake.drop(row, "nearly repeats a transfer row without naming its rule")
    if config.transfer_share and not intake.splits["transfer"]:
        intake.notes.append(
            "transfer is empty: the rows name too few rules, or rows and near-duplicates link them all."
        )
    return intake


def _distinct(rows: Iterable[FileRow], intake: Intake) -> list[tuple[FileRow, Task | Puzzle]]:
    first: dict[object, tuple[FileRow, Task | Puzzle]] = {}
    unkept: set[str] = set()
    for row in rows:
        item, others = read(row)
        intake.rows += 1
        unkept |= others
        bare = FileRow(row.file, row.place, {})
        if (kept := first.setdefault(_content(item), (bare, item))[0]) is not bare:
            what = "puzzle, in some order of its numbers" if isinstance(item, Puzzle) else "row"
            intake.drop(row, f"repeats an earlier {what}", kept)
    if unkept:
        intake.notes.append(f"Columns that are not kept: {', '.join(map(ascii, sorted(unkept)))}.")
    tasks = (item for _, item in first.values() if isinstance(item, Task))
    answers = {(tuple(m.content for m in task.prompt), comparable(task.reference_response)) for task in tasks}
    if disputed := sum(count > 1 for count in Counter(prompt for prompt, _ in answers).values()):
        intake.notes.append(f"{disputed} prompts have several different references. All are kept, in one split.")
    return list(first.values())


def _content(item: Task | Puzzle) -> tuple[object, ...]:
    if isinstance(item, Puzzle):
        return item.target, *sorted(item.nums)
    return tuple(m.content for m in item.prompt), item.reference_response, tuple(sorted(item.applicable_rules))


def _lot(item: Task | Puzzle) -> object:
    return min(item.task_id, item.twin) if isinstance(item, Task) and item.twin else _content(item)


def _solved(row: FileRow, puzzle: Puzzle, solve: Solver, intake: Intake) -> Task | None:
    try:
        task = solve(puzzle.target, puzzle.nums)
    except ValueError as error:
        raise row.error(f"{error}. Correct the row, or remove it.") from None
    if task is None:
        intake.drop(row, "is a puzzle with no solution")
    return task and task.model_copy(update={"origin": ORIGIN})


def _paired(tasks: dict[str, Task], intake: Intake) -> Iterator[Task]:
    def is_lone(task: Task) -> bool:
        twin = tasks.get(task.twin or "")
        return twin is None or twin.twin != task.task_id or twin.answer.get("text") == task.answer.get("text")

    lone = {name for name, task in tasks.items() if task.twin and is_lone(task)}
    if lone:
        intake.notes.append(
            f"{len(lone)} rows name a twin that is missing or has their answer. They are kept with none."
        )
    return (task.model_copy(update={"twin": None}) if name in lone else task for name, task in tasks.items())


def _split(tasks: list[Task], config: BuildConfig) -> dict[Split, list[Task]]:
    """Transfer holds some of the rules, and of puzzles some of the targets, as in the game."""
    targets = {task.answer["target"] for task in tasks if task.family == "countdown"}
    count = min(round(config.transfer_share * len(targets)), max(0, len(targets) - 1))
    unseen = set(sorted(targets, key=lambda target: digest(config.seed, "transfer", target))[:count])
    transfer = {t.task_id: t for t in tasks if t.family == "countdown" and t.answer["target"] in unseen}
    rest = {task.task_id: task for task in tasks if task.task_id not in transfer}
    # A rule that a prompt offers as a distractor has to be on the side of that prompt's own rule.
    widened = [t.model_copy(update={"applicable_rules": t.applicable_rules + t.distractors}) for t in rest.values()]
    widened_splits = split_rows(
        widened, holdout_share=config.holdout_share, transfer_share=config.transfer_share, seed=config.seed
    )
    splits = {name: [rest[task.task_id] for task in split] for name, split in widened_splits.items()}
    splits["transfer"] += transfer.values()
    return splits
