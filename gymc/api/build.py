"""`gymc build`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from gymc.building.run_build import run_build
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder


def build(
    source: str | Path | Sequence[str | Path],
    out: str | Path | None = None,
    config: BuildConfig | None = None,
    *,
    password: str | None = None,
    progress: Progress = SILENT,
) -> GymFolder:
    """Compile documents, a rule spec, a task file or a game's name into a gym at `out`, by default `gyms/NAME`.

    The same sources and config give the same bytes. If the build fails, an earlier gym at `out` is untouched.
    Its edited `rules.yaml`, its `reviews.json`, its exams and a model's replies that it holds are all honoured.
    """
    sources = [Path(source)] if isinstance(source, str | Path) else [Path(each) for each in source]
    if not sources:
        raise InputError("No source was given. Name a rulebook's file or folder, or a game.")
    folder = Path(out) if out is not None else default_folder(sources[0])
    run_build(tuple(sources), folder, config or BuildConfig(), password, progress)
    return GymFolder(folder)


def default_folder(source: Path) -> Path:
    if source.name == SPEC and (source.parent / MANIFEST).is_file():
        return source.parent
    # A source that is no file is a game, named as `nerdle` or as `games.py:Maze`.
    name = source.resolve().stem if source.exists() else source.name.rpartition(":")[2].lower()
    return Path("gyms") / (re.sub(r"[^\w.]+", "-", name).strip("-.") or "gym")
