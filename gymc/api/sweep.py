"""`gymc sweep`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gymc.api.train import train
from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.files import next_vacant
from gymc.store.gym_folder import GymFolder
from gymc.training.extras import require_train_extra
from gymc.training.preflight import process_count
from gymc.training.sweeps import Sweep, grid_of, run_sweep

__all__ = ["Sweep", "sweep"]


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
    folder = Path(out) if out is not None else next_vacant(Path("sweeps"), gym.path.resolve().name)
    return run_sweep(train, gym, grid_of(config, vary, seeds), config, folder, resume, progress), folder
