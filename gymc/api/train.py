"""`gymc train` and `gymc run`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from gymc.api.build import build
from gymc.config import LOCAL_SETTINGS, Config, TrainConfig, given
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.files import changed_files, next_vacant, require_vacant
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder, is_run, is_stillborn
from gymc.training.curriculum import Curriculum
from gymc.training.extras import require_train_extra
from gymc.training.ranks import process_count, process_rank
from gymc.training.tracking import Tracker
from gymc.training.warm_start import with_warmup_of
from gymc.verification.derived import write_evidence

RUNS = Path("runs")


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
    """Warm up and train an adapter, gate it, and write its card, in `out` or by default in `runs/GYM-N`.

    With `resume`, the run at `out`, or else the gym's latest, goes on from its last save with its own settings. A
    `config` with more `steps` extends it. With `warmup_from`, a new run takes that run's warm-up, with its settings,
    and does not repeat it. Under torchrun or accelerate only the first process returns; the others exit when done.
    """
    require_train_extra()
    gym = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    gym.require_intact()
    config = config or TrainConfig()
    # `launch` imports torch, which takes seconds and which a refusal and the other commands do without.
    if process_rank():
        from gymc.training import launch

        launch.assist(gym)
        raise SystemExit(0)

    if resume:
        earlier = RunFolder(out if out is not None else _latest_run(gym))
        folder = earlier.path
        if _has_work_left(earlier, gym, config):
            from gymc.training import launch

            launch.resume(folder, config, progress, trackers)
        elif process_count() > 1:
            raise InputError(f"{folder}: has no steps left for these processes. Give more --steps.")
    else:
        folder = _new_folder(out) or next_vacant(RUNS, gym.path.resolve().name)
        lender = RunFolder(warmup_from) if isinstance(warmup_from, str | Path) else warmup_from
        config = with_warmup_of(lender, gym, config) if lender else config
        require_trainable(gym, config)
        from gymc.training import launch

        launch.start(gym, folder, config, lender, progress, trackers)
    write_evidence(RunFolder(folder), progress)
    return RunFolder(folder)


def require_trainable(gym: GymFolder, config: TrainConfig) -> None:
    # `require_intact` leaves the card out, but the run keeps a copy of it too.
    for name in changed_files(gym.path, gym.manifest.card_files):
        raise InputError(f"{gym.path / name}: missing or changed since the build. Move it away and build again.")
    if not gym.manifest.counts.splits["holdout"]:
        raise InputError(f"{gym.path}: has no holdout tasks, so no gate could run. Build it from a longer rulebook.")
    Curriculum.of(gym, config)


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
    if (folder := _new_folder(out)) and gym_out and Path(gym_out).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{gym_out}: lies in the run's folder, which gets its own copy. Put --gym-out elsewhere.")
    gym = build(source, gym_out, config.build, password=password, progress=progress)
    return train(gym, out, config.train, trackers=trackers, progress=progress)


def _new_folder(out: str | Path | None) -> Path | None:
    if out is None:
        return None
    if is_run(Path(out)):
        raise InputError(f"{out}: holds a run already. Give --out a new folder, or go on with `gymc train --resume`.")
    if not is_stillborn(Path(out)):
        require_vacant(out)
    return Path(out)


def _latest_run(gym: GymFolder) -> Path:
    named = re.compile(rf"{re.escape(gym.path.resolve().name)}-(\d+)")
    runs = {int(found[1]): path for path in RUNS.glob("*") if (found := named.fullmatch(path.name)) and is_run(path)}
    if not runs:
        raise InputError(f"{RUNS}: holds no run of {gym.path} to resume. Name the run with --out.")
    return runs[max(runs)]


def _has_work_left(earlier: RunFolder, gym: GymFolder, config: TrainConfig) -> bool:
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
    free = ("model", *LOCAL_SETTINGS, *(["steps"] if longer else []))
    if changed := [f"{n} = {stored[n]}, not {v}" for n, v in asked.items() if n not in free and v != stored[n]]:
        those = "that setting" if len(changed) == 1 else "those settings"
        raise InputError(f"{earlier.path}: was started with {'; '.join(changed)}. Leave {those} out.")
    if longer and earlier.manifest.status == "stopped":
        raise InputError(f"{earlier.path}: a gate stopped it, so it cannot be extended. Start a new run.")
    if earlier.manifest.format_version == 1 and (longer or earlier.manifest.status == "unfinished"):
        raise InputError(f"{earlier.path}: an older gymc began it, with other steps and gates. Start a new run.")
    return longer or earlier.manifest.status == "unfinished"
