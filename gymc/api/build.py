"""`gymc build`."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gymc.building import from_document, from_game, from_spec, from_tasks
from gymc.building.auditing import audited
from gymc.building.built import BuildRequest
from gymc.building.reviewed import reviewed
from gymc.building.writing import write_gym
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.gyms.kinds import require_own_settings
from gymc.gyms.weighted_reward import Reward, pinned
from gymc.progress import SILENT, Progress
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder, replacing, require_replaceable
from gymc.store.reviews import read_reviews
from gymc.workbench.documents import remember_documents

KINDS = (from_game, from_spec, from_tasks)
"""Whatever none of these claims is read as a document."""


@contextmanager
def _without_collection() -> Iterator[None]:
    """A build makes millions of objects and next to no cycles, so looking for cycles would take a third of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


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
    Its edited `rules.yaml`, its `reviews.json` and a model's replies that it holds are all honoured.
    """
    sources = [Path(source)] if isinstance(source, str | Path) else [Path(each) for each in source]
    if not sources:
        raise InputError("No source was given. Name a rulebook's file or folder, or a game.")
    config = config or BuildConfig()
    folder = Path(out) if out is not None else default_folder(sources[0])
    earlier = GymFolder(folder) if require_replaceable(folder) else None
    make = next((kind.make for kind in KINDS if kind.claims(sources)), from_document.make)
    read_reviews(folder)  # What is wrong with the input is better reported before the work than after it.
    if make is from_document.make:
        require_own_settings("rulebook", config)
    if config.scorer:
        Reward(pinned(config.scorer))
    with _without_collection():
        built = audited(
            reviewed(make(BuildRequest(tuple(sources), config, folder, earlier, password, progress)), folder)
        )
        built.audit.require_passed(sources[0].name)
        if config.endpoint and make is not from_document.make:
            progress.note("--endpoint was not asked anything: a model proposes only for documents.")
        files = (from_document.kept_files(earlier) if earlier else {}) | built.files
        with replacing(folder) as staging:
            write_gym(staging, replace(built, files=dict(sorted(files.items()))))
    remember_documents(sources)
    if from_document.PROPOSALS in built.files:
        from_document.journal_of(folder).unlink(missing_ok=True)
    if earlier and earlier.manifest.title != built.title:
        progress.note(f"{folder} held the gym of {earlier.manifest.title}, which this build has replaced.")
    return GymFolder(folder)


def default_folder(source: Path) -> Path:
    if source.name == SPEC and (source.parent / MANIFEST).is_file():
        return source.parent
    # A source that is no file is a game, named as `nerdle` or as `games.py:Maze`.
    name = source.resolve().stem if source.exists() else source.name.rpartition(":")[2].lower()
    return Path("gyms") / (re.sub(r"[^\w.]+", "-", name).strip("-.") or "gym")
