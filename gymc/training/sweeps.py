"""Train every combination of some settings with every seed, and rank them on a validation part of train."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path, PurePath
from statistics import fmean
from typing import Any, Literal

from pydantic import ValidationError

from gymc.cards.escaping import escape, interval
from gymc.config import LOCAL_SETTINGS, TrainConfig, given
from gymc.config.train_settings import FORMAT_1_SETTINGS, WARMUP_SETTINGS
from gymc.errors import GymcError, InputError
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.statistics import Estimator
from gymc.progress import Progress
from gymc.store.files import json_text, read_model, require_vacant, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder, is_run
from gymc.training.curriculum import Curriculum
from gymc.training.folders import has_warmup
from gymc.training.preflight import require_trainable
from gymc.types.episode import Episode
from gymc.types.frozen import Frozen
from gymc.types.gate import Estimate

Train = Callable[..., RunFolder]
"""`gymc.train`, which stands above this layer as it also writes the evidence."""
MANIFEST, TABLE = "sweep.json", "sweep.md"
CONFIDENCE = 0.95
VALIDATION_SHARE = 0.2
FIXED = {
    "seed": "Give the seeds to --seeds.",
    "validation_share": "All runs must be compared on the same tasks.",
    "train_families": "All runs must be compared on the same tasks.",
    "vllm_url": "It does not change a run's result.",
}


@dataclass(frozen=True)
class SweepTrial:
    settings: dict[str, str]
    """The varied ones, as they are shown."""
    config: TrainConfig

    @property
    def name(self) -> str:
        """The name of its run's folder."""
        parts = [f"{name}={value}" for name, value in (self.settings | {"seed": str(self.config.seed)}).items()]
        return re.sub(r"[^\w=,.+-]", "_", ",".join(parts))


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

    format_version: Literal[2, 3] = 3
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


def run_sweep(
    train: Train,
    gym: GymFolder,
    grid: list[SweepTrial],
    config: TrainConfig,
    folder: Path,
    resume: bool,
    progress: Progress,
) -> Sweep:
    for trial in grid:
        require_trainable(gym, trial.config)
    tasks = choose_tasks(Curriculum.of(gym, grid[0].config).validation, config.gate_tasks)
    if not tasks:
        raise InputError(f"{gym.path}: no task of these families is set aside. Raise --validation-share.")
    shared = config.model_dump(mode="json", exclude_unset=True, exclude={"model", "seed", *LOCAL_SETTINGS})
    shared |= {"model": Path(config.model).name} if config.model else {}
    result = Sweep(gym_sha256=gym.manifest.sha256, shared=shared, validation_tasks=len(tasks))
    if _open(folder, result, resume).format_version == 2:  # Added runs must train as the earlier ones did.
        result = result.model_copy(update={"format_version": 2})
        grid = [SweepTrial(t.settings, TrainConfig.model_validate(FORMAT_1_SETTINGS | given(t.config))) for t in grid]

    outcomes: dict[str, list[Episode] | str] = {}
    for number, trial in enumerate(grid, 1):
        progress.note(f"Run {number} of {len(grid)}: {trial.name}")
        path, ledger = folder / "runs" / trial.name, folder / "validation" / f"{trial.name}.jsonl"
        try:
            if not ledger.is_file():
                source = None if is_run(path) else _warm_start(trial, grid, folder)
                run = train(gym, path, trial.config, resume=is_run(path), warmup_from=source, progress=progress)
                from gymc.training.trained import validate  # Imports torch.

                write_text(partial := ledger.with_suffix(".partial"), "")
                Ledger(partial).append(validate(run, trial.config, tasks, progress))
                partial.replace(ledger)
            outcomes[trial.name] = list(read_ledger(ledger))
        except InputError:
            raise
        except GymcError as error:  # A setting that diverges or runs out of memory is a result too.
            progress.note(f"Failed: {error}")
            outcomes[trial.name] = str(error).replace(str(folder), ".").partition(". ")[0]
    alike = {str(trial.settings): [other for other in grid if other.settings == trial.settings] for trial in grid}
    rows = [_row(runs, outcomes, Estimator(gym.tasks_by_id, CONFIDENCE)) for runs in alike.values()]
    rows.sort(key=lambda row: (row.reward is None, -row.reward.mean if row.reward else 0))
    result = result.model_copy(update={"rows": tuple(rows)})
    write_text(folder / MANIFEST, json_text(result))
    write_text(folder / TABLE, _markdown(result))
    return result


def grid_of(config: TrainConfig, vary: Mapping[str, Sequence[Any]], seeds: Sequence[int]) -> list[SweepTrial]:
    vary = {name.removeprefix("--").replace("-", "_"): values for name, values in vary.items()}
    for name, values in vary.items():
        if name not in TrainConfig.model_fields:
            raise InputError(f"--vary {name}: no such setting. `gymc train --help` lists them.")
        if name in FIXED:
            raise InputError(f"--vary {name}: cannot be varied. {FIXED[name]}")
        if isinstance(values, str) or not values:
            raise InputError(f"--vary {name}: has no list of values. Write {name}=A,B.")
    if given(config).get("validation_share") == 0:
        raise InputError("--validation-share 0: a sweep chooses on that part of train. Give a share above 0.")
    shared = {"validation_share": VALIDATION_SHARE} | given(config)
    found = [
        _trial(shared | {"seed": seed}, dict(zip(vary, values, strict=True)))
        for values in product(*vary.values())
        for seed in seeds or [config.seed]
    ]
    names = [trial.name for trial in found]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"--vary or --seeds: two runs would both be {name}. Give each value once.")
    if any(trial.config.minutes for trial in found):
        raise InputError("--minutes: in a sweep the runs' lengths would differ by chance. Give --steps.")
    if any(trial.config.stop_on_fail for trial in found):
        raise InputError("--stop-on-fail: in a sweep it would let the holdout decide. Leave it out.")
    return found


def _trial(shared: dict[str, Any], varied: dict[str, Any]) -> SweepTrial:
    try:
        config = TrainConfig.model_validate(shared | varied)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"--vary {problem['loc'][0]}={problem['input']}: {problem['msg']}.") from None
    # A model's folder is private, and only its last part is shown.
    return SweepTrial({name: PurePath(str(getattr(config, name))).name for name in varied}, config)


def _open(folder: Path, planned: Sweep, resume: bool) -> Sweep:
    """The sweep that the folder holds."""
    if not (folder / MANIFEST).is_file():
        if resume:
            raise InputError(f"{folder}: not a sweep, as it has no {MANIFEST}. Leave --resume out to start one.")
        require_vacant(folder)
        write_text(folder / MANIFEST, json_text(planned))
        return planned
    if not resume:
        raise InputError(f"{folder}: holds a sweep already. Give --out a new folder, or add --resume.")
    stored = read_model(Sweep, folder / MANIFEST)
    if stored.gym_sha256 != planned.gym_sha256:
        raise InputError(f"{folder}: is a sweep of another gym. Give --out a new folder.")
    for name in sorted(stored.shared | planned.shared):
        if (old := stored.shared.get(name, "unset")) != (new := planned.shared.get(name, "unset")):
            raise InputError(f"{folder}: was started with {name} = {old}, not {new}. Give the same settings.")
    return stored


def _warm_start(trial: SweepTrial, grid: Sequence[SweepTrial], folder: Path) -> RunFolder | None:
    def warmup(other: SweepTrial) -> list[object]:
        return [given(other.config).get(name) for name in (*WARMUP_SETTINGS, "model", "dtype", "seed")]

    paths = (folder / "runs" / other.name for other in grid if warmup(other) == warmup(trial))
    return next(filter(has_warmup, map(RunFolder, filter(is_run, paths))), None)


def _row(runs: Sequence[SweepTrial], outcomes: Mapping[str, list[Episode] | str], estimator: Estimator) -> SweepRow:
    row = SweepRow(settings=runs[0].settings, runs=tuple(trial.name for trial in runs))
    by_task: dict[str, list[float]] = {}
    by_seed, errors = [], 0
    for outcome in (outcomes[trial.name] for trial in runs):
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
