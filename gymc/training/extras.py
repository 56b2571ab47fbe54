"""Say which extra is missing before any work is done."""

from __future__ import annotations

from importlib.util import find_spec

from gymc.errors import InputError

TRAIN_MODULES = ("torch", "transformers", "peft", "accelerate", "psutil")


def require_train_extra() -> None:
    if missing := [module for module in TRAIN_MODULES if find_spec(module) is None]:
        raise InputError(
            f"Running a model needs the train extra ({missing[0]} is not installed). "
            'In a gymc checkout, run: pip install ".[train]"'
        )
