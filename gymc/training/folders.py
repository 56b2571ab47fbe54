"""Claim a run's folder, lay it out, and open it again to extend the run."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomli_w
from filelock import FileLock, Timeout

from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.store.files import changed_files, json_text, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest
from gymc.store.run_folder import BORROWED, CONFIG, LEDGER, LOCK, MANIFEST, METRICS, RunFolder
from gymc.training.warm_start import copy_warmup


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so a killed run never has to be unlocked."""
    path.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{path}: another process is training here. Wait for it, or give --out a new folder."
        ) from None
    with held:
        yield


def create_run(
    path: Path, gym: GymFolder, config: TrainConfig, manifest: RunManifest, lender: RunFolder | None = None
) -> None:
    for left in ("gym", BORROWED):  # By a run that was killed in this function.
        shutil.rmtree(path / left, ignore_errors=True)
    gym.copy_to(path / "gym")
    _write_config(path, config.model_copy(update={"model": manifest.model.name}))
    for name in (LEDGER, METRICS):
        (path / name).touch()
    borrowed = copy_warmup(lender, path / BORROWED) if lender else None
    files = {name: sha256(path / name) for name in (CONFIG, "gym/gym.json")}
    update_manifest(path, manifest, files=files, warmup_from=borrowed)


def extend_run(run: RunFolder, steps: int) -> None:
    """Each write leaves a run that can be resumed: with the old end until the config is written, then with the new."""
    for name in changed_files(run.path, run.manifest.files):
        raise InputError(f"{run.path / name}: missing or changed since the run wrote it. Restore it.")
    old = run.config
    ends = tuple(step for step in (*old.extended_at, old.steps) if step)
    kept = {n: value for n, value in run.manifest.files.items() if n.startswith(("gym/", "checkpoints/", "gates/"))}
    update_manifest(run.path, run.manifest, status="unfinished", files=kept)
    _write_config(run.path, old.model_copy(update={"steps": steps, "extended_at": ends}))
    update_manifest(run.path, run.manifest, status="unfinished", files=kept | {CONFIG: sha256(run.path / CONFIG)})


def update_manifest(path: Path, manifest: RunManifest, **changes: object) -> RunManifest:
    manifest = manifest.model_copy(update=changes)
    write_text(path / MANIFEST, json_text(manifest))
    return manifest


def _write_config(path: Path, config: TrainConfig) -> None:
    settings = config.model_dump(exclude={"vllm_url"}, exclude_none=True)
    write_text(path / CONFIG, tomli_w.dumps({"format_version": 1, "train": settings}))
