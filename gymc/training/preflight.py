"""What is checked before a run starts or resumes. Nothing here imports torch, so a refusal comes at once."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from gymc.config import LOCAL_SETTINGS, TrainConfig, given
from gymc.errors import InputError
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.store.files import changed_files, require_vacant
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder, is_run, was_killed_at_start
from gymc.training.curriculum import Curriculum
from gymc.types.task import Task

RUNS = Path("runs")


def require_trainable(gym: GymFolder, config: TrainConfig) -> None:
    # `require_intact` leaves the card out, but the run keeps a copy of it too.
    for name in changed_files(gym.path, gym.manifest.card_files):
        raise InputError(f"{gym.path / name}: missing or changed since the build. Move it away and build again.")
    if not gym.manifest.counts.splits["holdout"]:
        raise InputError(f"{gym.path}: has no holdout tasks, so no gate could run. Build it from a longer rulebook.")
    tasks = Curriculum.of(gym, config).trained
    if config.advantage == "maxrl":
        if config.normalize_advantages:
            raise InputError(
                "--advantage maxrl divides by the mean, and --normalize-advantages by the deviation. Give one."
            )
        if (reward := _reward_for_nothing(open_gym(gym, harness=config.harness), tasks)) < 0:
            raise InputError(
                f"--advantage maxrl needs rewards of 0 or more, and here giving no answer earns {reward:g}. "
                "Use --advantage centered."
            )


def _reward_for_nothing(gym: Gym, tasks: Sequence[Task]) -> float:
    """The least that empty replies earn in any family. A gym's only negative reward is for giving no answer."""
    one_of_each = {task.family: task for task in tasks}.values()
    return min(play(gym, task, (), Occasion("train", 0, "train")).reward or 0.0 for task in one_of_each)


def new_folder(out: str | Path | None) -> Path | None:
    if out is None:
        return None
    if is_run(Path(out)):
        raise InputError(f"{out}: holds a run already. Give --out a new folder, or go on with `gymc train --resume`.")
    if not was_killed_at_start(Path(out)):
        require_vacant(out)
    return Path(out)


def latest_run(gym: GymFolder) -> Path:
    named = re.compile(rf"{re.escape(gym.path.resolve().name)}-(\d+)")
    runs = {int(found[1]): path for path in RUNS.glob("*") if (found := named.fullmatch(path.name)) and is_run(path)}
    if not runs:
        raise InputError(f"{RUNS}: holds no run of {gym.path} to resume. Name the run with --out.")
    return runs[max(runs)]


def has_work_left(earlier: RunFolder, gym: GymFolder, config: TrainConfig) -> bool:
    """Refuses to go on with another gym or recipe, and names every difference."""
    if gym.manifest.sha256 != earlier.manifest.gym_sha256:
        old, new = earlier.gym.manifest.contents, gym.manifest.contents
        differing = ", ".join(name for name in sorted(old | new) if old.get(name) != new.get(name))
        raise InputError(
            f"{gym.path}: is not the gym of {earlier.path}: it differs in {differing}. "
            f"Resume with the run's copy, {earlier.gym.path}."
        )
    earlier.gym.require_intact()
    stored, asked = earlier.config.model_dump(), given(config)
    longer = asked.get("steps", 0) > stored["steps"]
    free = ("model", "minutes", *LOCAL_SETTINGS, *(["steps"] if longer else []))
    if changed := [f"{n} = {stored[n]}, not {v}" for n, v in asked.items() if n not in free and v != stored[n]]:
        those = "that setting" if len(changed) == 1 else "those settings"
        raise InputError(f"{earlier.path}: was started with {'; '.join(changed)}. Leave {those} out.")
    if longer and earlier.manifest.status == "stopped":
        raise InputError(f"{earlier.path}: a gate stopped it, so it cannot be extended. Start a new run.")
    if earlier.manifest.format_version == 1 and (longer or earlier.manifest.status == "unfinished"):
        raise InputError(f"{earlier.path}: an older gymc began it, with other steps and gates. Start a new run.")
    if not (left := longer or earlier.manifest.status == "unfinished") and process_count() > 1:
        raise InputError(f"{earlier.path}: has no steps left for these processes. Give more --steps.")
    return left


def process_count() -> int:
    launched = "RANK" in os.environ and "MASTER_ADDR" in os.environ
    return int(os.environ.get("WORLD_SIZE", "1")) if launched else 1


def process_rank() -> int:
    """0 for the one process that reads and writes the run's folder."""
    return int(os.environ["RANK"]) if process_count() > 1 else 0
