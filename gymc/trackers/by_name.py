"""The trackers that `--track` names. Each is also the name of its package and of gymc's extra."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib.util import find_spec

from gymc.errors import InputError
from gymc.trackers.tensorboard import TensorBoardTracker
from gymc.trackers.wandb import WandbTracker
from gymc.training.tracking import Tracker

TRACKERS: dict[str, Callable[[], Tracker]] = {"tensorboard": TensorBoardTracker, "wandb": WandbTracker}


def trackers_named(names: Iterable[str]) -> list[Tracker]:
    """A name may be several, with commas. One that is unknown or not installed is refused before any training."""
    wanted = dict.fromkeys(name.strip().lower() for listed in names for name in listed.split(",") if name.strip())
    for name in wanted:
        if name not in TRACKERS:
            raise InputError(f"--track {name}: no such tracker. Choose from {', '.join(TRACKERS)}.")
        # W&B leaves a folder called wandb, which passes for a package that has no code.
        if (found := find_spec(name)) is None or found.origin is None:
            raise InputError(f'--track {name}: it is not installed. In a gymc checkout, run: pip install ".[{name}]"')
    return [TRACKERS[name]() for name in wanted]
