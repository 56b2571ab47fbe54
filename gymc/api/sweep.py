"""`gymc sweep`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from gymc.api.train import require_trainable, train
from gymc.cards.escaping import escape, interval
from gymc.config import LOCAL_SETTINGS, TrainConfig, given
from gymc.config.train_settings import WARMUP_SETTINGS
from gymc.errors import GymcError, InputError
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.statistics import Estimator
from gymc.progress import SILENT, Progress
from gymc.store.files import json_text, next_vacant, read_model, require_vacant, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder, is_run
from gymc.training.curriculum import Curriculum
from gymc.training.extras import require_train_extra
from gymc.training.grid import Cell, cells
from gymc.training.ranks import process_count
from gymc.training.warm_start import has_warmup
from gymc.types.episode import Episode
from gymc.types.frozen import Frozen
from gymc.types.gate import Estimate
from gymc.types.task import Task

SWEEPS = Path("sweeps")
MANIFEST, TABLE = "sweep.json", "sweep.md"
CONFIDENCE = 0.95


class SweepRow(Frozen):
    """One combination of settings, over all the seeds."""

    settings: dict[str, str]
    runs: tuple[str, ...]
    """Folders under the sweep's `runs/`."""
    reward: Estimate | None = None
    """On the validation tasks, each averaged over the seeds. None if any of its runs failed."""
    by_seed: tuple[float, ...] = ()
    errors: int = 0
    """Validation episodes that have no reward."""
    failure: str | None = None


class Sweep(Frozen):
    """`sweep.json`."""

    format_version: Literal[2] = 2
    gym_sha256: str
    shared: dict[str, Any]
    """The settings that were given to every run."""
    validation_tasks: int
    rows: tuple[SweepRow, ...] = ()
    """The best first."""

    @property
    def chosen(self) -> SweepRow | None:
        return self.rows[0] if self.rows and self.rows[0].reward else None

    def table(self) -> list[dict[str, str]]:
        return [
            row.settings
            | {
                "validation reward": interval(row.reward) or f"failed: {row.failure}",
                "by seed": ", ".join(f"{reward:.2f}" for reward in row.by_seed),
                "errors": str(row.errors or ""),
                "chosen": "yes" if row is self.chosen else "",
            }
            for row in self.rows
        ]


def sweep(
    gym: GymFolder | str | Path,
    vary: Mapping[str, Sequence[Any]],
    out: str | Path | None = None,
    config: TrainConfig | None = None,
    *,
    seeds: Sequence[int] = (),
    resume: bool = False,
    progress: Progress = SILENT,
) -> tuple[Sweep, Path]:
    """Train every combination in `vary` with every seed, and rank them on a part of train that none is trained on.

    Returns the result and its folder: `out`, or by default `sweeps/GYM-N`. Runs that have one warm-up share it. With
    `resume`, what is done in `out` is kept, so values and seeds may be added. The holdout has no part in the choice.
    """
    require_train_extra()
    if process_count() > 1:
        raise InputError("A sweep runs in one process. Start it without torchrun or accelerate.")
    if resume and out is None:
        raise InputError("--resume: name the sweep with --out.")
    gym, config = gym if isinstance(gym, GymFolder) else GymFolder(gym), config or TrainConfig()
    gym.require_intact()
    grid = cells(config, vary, seeds)
    for cell in grid:
        require_trainable(gym, cell.config)
    tasks = choose_tasks(Curriculum.of(gym, grid[0].config).validation, config.gate_tasks)
    if not tasks:
        raise InputError(f"{gym.path}: no task of these families is set aside. Raise --validation-share.")
    shared = config.model_dump(mode="json", exclude_unset=True, exclude={"model", "seed", *LOCAL_SETTINGS})
    shared |= {"model": Path(config.model).name} if config.model else {}
    result = Sweep(gym_sha256=gym.manifest.sha256, shared=shared, validation_tasks=len(tasks))
    folder = Path(out) if out is not None else next_vacant(SWEEPS, gym.path.resolve().name)
    _open(folder, result, resume)

    outcomes: dict[str, list[Episode] | str] = {}
    for number, cell in enumerate(grid, 1):
        progress.note(f"Run {number} of {len(grid)}: {cell.name}")
        try:
            outcomes[cell.name] = _validated(cell, grid, gym, folder, tasks, progress)
        except InputError:
            raise
        except GymcError as error:  # A setting that diverges or runs out of memory is a result too.
            progress.note(f"Failed: {error}")
            outcomes[cell.name] = str(error).replace(str(folder), ".").partition(". ")[0]
    alike = {str(cell.settings): [other for other in grid if other.settings == cell.settings] for cell in grid}
    rows = [_row(runs, outcomes, Estimator(gym.tasks_by_id, CONFIDENCE)) for runs in alike.values()]
    rows.sort(key=lambda row: (row.reward is None, -row.reward.mean if row.reward else 0))
    result = result.model_copy(update={"rows": tuple(rows)})
    write_text(folder / MANIFEST, json_text(result))
    write_text(folder / TABLE, _markdown(result))
    return result, folder


def _open(folder: Path, planned: Sweep, resume: bool) -> None:
    if not (folder / MANIFEST).is_file():
        if resume:
            raise InputError(f"{folder}: not a sweep, as it has no {MANIFEST}. Leave --resume out to start one.")
        require_vacant(folder)
        write_text(folder / MANIFEST, json_text(planned))
        return
    if not resume:
        raise InputError(f"{folder}: holds a sweep already. Give --out a new folder, or add --resume.")
    stored = read_model(Sweep, folder / MANIFEST)
    if stored.gym_sha256 != planned.gym_sha256:
        raise InputError(f"{folder}: is a sweep of another gym. Give --out a new folder.")
    for name in sorted(stored.shared | planned.shared):
        if (old := stored.shared.get(name, "unset")) != (new := planned.shared.get(name, "unset")):
            raise InputError(f"{folder}: was started with {name} = {old}, not {new}. Give the same settings.")


def _validated(
    cell: Cell, grid: Sequence[Cell], gym: GymFolder, folder: Path, tasks: Sequence[Task], progress: Progress
) -> list[Episode]:
    path, ledger = folder / "runs" / cell.name, folder / "validation" / f"{cell.name}.jsonl"
    if not ledger.is_file():
        lender = None if is_run(path) else _lender(cell, grid, folder)
        run = train(gym, path, cell.config, resume=is_run(path), warmup_from=lender, progress=progress)
        from gymc.training.trained import validate  # Imports torch.

        episodes = validate(run, cell.config, tasks, lambda done: progress.update("Validation", done, len(tasks)))
        partial = ledger.with_suffix(".partial")
        write_text(partial, "")
        Ledger(partial).append(episodes)
        partial.replace(ledger)
    return list(read_ledger(ledger))


def _lender(cell: Cell, grid: Sequence[Cell], folder: Path) -> RunFolder | None:
    def warmup(other: Cell) -> list[object]:
        return [given(other.config).get(name) for name in (*WARMUP_SETTINGS, "model", "dtype", "seed")]

    paths = (folder / "runs" / other.name for other in grid if warmup(other) == warmup(cell))
    return next(filter(has_warmup, map(RunFolder, filter(is_run, paths))), None)


def _row(runs: Sequence[Cell], outcomes: Mapping[str, list[Episode] | str], estimator: Estimator) -> SweepRow:
    row = SweepRow(settings=runs[0].settings, runs=tuple(cell.name for cell in runs))
    by_task: dict[str, list[float]] = {}
    by_seed, errors = [], 0
    for outcome in (outcomes[cell.name] for cell in runs):
        if isinstance(outcome, str):
            return row.model_copy(update={"failure": outcome})
        rewards = {episode.task_id: episode.reward for episode in outcome if episode.reward is not None}
        failed = len(outcome) - len(rewards)
        # A mean over the tasks that did not fail would favour the settings under which the hard ones do.
        if failed > runs[0].config.gate_max_errors * len(outcome):
            return row.model_copy(update={"failure": f"{failed} of {len(outcome)} validation episodes are errors"})
        for task, reward in rewards.items():
            by_task.setdefault(task, []).append(reward)
        by_seed.append(fmean(rewards.values()))
        errors += failed
    level = estimator.level({task: fmean(values) for task, values in by_task.items()})
    return row.model_copy(update={"reward": level, "by_seed": tuple(by_seed), "errors": errors})


def _markdown(result: Sweep) -> str:
    rows = result.table()
    lines = [list(map(escape, rows[0])), ["---"] * len(rows[0]), *(list(map(escape, row.values())) for row in rows)]
    return (
        f"# Sweep\n\nGreedy reward on {result.validation_tasks} train tasks that no run was trained on, with a "
        f"{CONFIDENCE:.0%} interval over tasks. The best row owes part of its lead to being chosen, so report its "
        "runs' gates on the holdout, which had no part in the choice.\n\n"
    ) + "".join(f"| {' | '.join(line)} |\n" for line in lines)
