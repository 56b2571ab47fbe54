"""`gymc train` and `gymc run`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gymc.api.build import build
from gymc.config import Config, TrainConfig
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.files import next_vacant
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.training.extras import require_train_extra
from gymc.training.folders import with_warmup_of
from gymc.training.preflight import (
    RUNS,
    has_work_left,
    latest_run,
    new_folder,
    process_count,
    process_rank,
    require_trainable,
)
from gymc.training.tracking import Tracker
from gymc.verification.derived import write_evidence


def train(
    gym: GymFolder | str | Path,
    out: str | Path | None = None,
    config: TrainConfig | None = None,
    *,
    resume: bool = False,
    warmup_from: RunFolder | str | Path | None = None,
    trackers: Sequence[Tracker] = (),
    progress: Progress = SILENT,
) -> RunFolder:
    """Train an adapter by SFT and then RL, gate it, and write its card, in `out` or by default in `runs/GYM-N`.

    With `resume`, the run at `out`, or else the gym's latest, goes on from its last save with its own settings. A
    `config` with more `steps` extends it. With `warmup_from`, a new run takes that run's SFT, with its settings,
    and does not repeat it. Under torchrun or accelerate only the first process returns; the others exit when done.
    """
    require_train_extra()
    gym = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    gym.require_intact()
    config = config or TrainConfig()
    if process_rank():
        from gymc.training.launch import follow  # It imports torch, which takes seconds, so refusals come first.

        follow(gym)
    if resume:
        folder, source = Path(out) if out is not None else latest_run(gym), None
    else:
        folder = new_folder(out) or next_vacant(RUNS, gym.path.resolve().name)
        source = RunFolder(warmup_from) if isinstance(warmup_from, str | Path) else warmup_from
        config = with_warmup_of(source, gym, config) if source else config
        require_trainable(gym, config)
    if not resume or has_work_left(RunFolder(folder), gym, config):
        from gymc.training import launch

        if resume:
            launch.resume(folder, config, progress, trackers)
        else:
            launch.start(gym, folder, config, source, progress, trackers)
    write_evidence(RunFolder(folder), progress)
    return RunFolder(folder)


def run(
    source: str | Path | Sequence[str | Path],
    out: str | Path | None = None,
    config: Config | None = None,
    *,
    gym_out: str | Path | None = None,
    password: str | None = None,
    trackers: Sequence[Tracker] = (),
    progress: Progress = SILENT,
) -> RunFolder:
    """`build`, then `train`. What can be refused without a gym is refused before the build."""
    config = config or Config()
    require_train_extra()
    if process_count() > 1:
        raise InputError("`gymc run` would build the gym once in each process. Use `gymc build`, then `gymc train`.")
    if (folder := new_folder(out)) and gym_out and Path(gym_out).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{gym_out}: lies in the run's folder, which gets its own copy. Put --gym-out elsewhere.")
    gym = build(source, gym_out, config.build, password=password, progress=progress)
    return train(gym, out, config.train, trackers=trackers, progress=progress)
