"""`gymc compare`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gymc.api.evaluate import evaluate
from gymc.evalgates.comparison import Comparison
from gymc.evaluation.comparing import Contender, compare_contenders
from gymc.progress import SILENT, Progress
from gymc.store.gym_folder import GymFolder


def compare(
    first: Contender,
    second: Contender,
    *,
    gym: GymFolder | str | Path | None = None,
    split: str | Sequence[str] | None = None,
    tasks: int | None = None,
    rollouts: int | None = None,
    temperature: float | None = None,
    max_new_tokens: int | None = None,
    progress: Progress = SILENT,
) -> Comparison:
    """Pair two policies task by task. Each is an evaluation, a run, a checkpoint, a model, a `Policy` or a URL.

    An evaluation, and the gates of a run, are read as they stand. Anything else is evaluated first, on the other's gym
    and under its conditions, or on `gym`. So is a run, if `gym` or any setting is given.
    """
    settings = {"split": split, "tasks": tasks, "rollouts": rollouts, "temperature": temperature}
    given = {
        name: value for name, value in (settings | {"max_new_tokens": max_new_tokens}).items() if value is not None
    }
    return compare_contenders(first, second, gym, given, partial(evaluate, progress=progress), progress)
