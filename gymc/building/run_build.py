"""A build on disk, from top to bottom: compile the source, apply reviews and exams, audit, and replace the gym."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gymc.building import from_document, from_game, from_spec, from_tasks
from gymc.building.auditing import audited
from gymc.building.authored_work import journal_of
from gymc.building.built import BuildRequest
from gymc.building.reviewed import reviewed
from gymc.building.with_exams import read_exams, with_exams
from gymc.building.writing import write_gym
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.gyms.kinds import require_own_settings
from gymc.gyms.weighted_reward import Reward, pinned
from gymc.progress import Progress
from gymc.store.files import write_text
from gymc.store.gym_folder import SPEC, GymFolder
from gymc.store.replacement import clear_staging, editable_files, replacing, require_replaceable
from gymc.store.reviews import REVIEWS, read_reviews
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


def run_build(
    sources: tuple[Path, ...], folder: Path, config: BuildConfig, password: str | None, progress: Progress
) -> None:
    clear_staging(folder)
    earlier = GymFolder(folder) if require_replaceable(folder) else None
    request, as_read = BuildRequest(sources, config, folder, earlier, password, progress), editable_files(folder)
    make = next((kind.make for kind in KINDS if kind.claims(sources)), from_document.make)
    # What is wrong with the input is better reported before the work than after it.
    read_reviews(folder)
    exams = read_exams(request)
    if make is from_document.make:
        require_own_settings("rulebook", config)
    if make in (from_game.make, from_tasks.make) and earlier and earlier.edited_spec() is not None:
        raise InputError(f"{folder / SPEC}: holds corrections that would be lost. Give --out a new folder.")
    if config.scorer:
        Reward(pinned(config.scorer))
    with _without_collection():
        built = audited(with_exams(reviewed(make(request), folder), exams))
        built.audit.require_passed(sources[0].name)
        for flag in ("endpoint", "batch", "authored") if make is not from_document.make else ():
            if getattr(config, flag):
                progress.note(f"--{flag} was not used: a model writes only for documents.")
        files = (from_document.kept_files(earlier) if earlier else {}) | built.files
        with replacing(folder, as_read) as staging:
            if REVIEWS in files:  # People go on editing it, so the manifest has no hash of it.
                write_text(staging / REVIEWS, files.pop(REVIEWS))
            write_gym(staging, replace(built, files=dict(sorted(files.items()))))
    remember_documents(sources)
    if make is from_document.make and (config.endpoint or config.batch):
        journal_of(folder).unlink(missing_ok=True)
    if earlier and earlier.manifest.title != built.title:
        progress.note(f"{folder} held the gym of {earlier.manifest.title}, which this build has replaced.")
