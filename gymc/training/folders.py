"""Lock a run's folder, create it, with another run's SFT warm-up if asked, and reopen it to extend the run."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomli_w
from filelock import FileLock, Timeout

from gymc.config import TrainConfig, given
from gymc.config.train_settings import WARMUP_SETTINGS
from gymc.errors import InputError
from gymc.store.files import changed_files, json_lines, json_text, keep_line_ends, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest, WarmStart
from gymc.store.metrics import StepMetrics
from gymc.store.run_folder import CONFIG, LEDGER, LOCK, MANIFEST, METRICS, WARM_START, WARMED_UP, RunFolder

SFT_FOLDER = f"checkpoints/{WARMED_UP}"
WEIGHTS = "adapter_model.safetensors"


@contextmanager
def locked(path: Path) -> Iterator[None]:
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
    path: Path, gym: GymFolder, config: TrainConfig, manifest: RunManifest, source: RunFolder | None = None
) -> None:
    for left in ("gym", WARM_START):  # By a run that was killed in this function.
        shutil.rmtree(path / left, ignore_errors=True)
    gym.copy_to(path / "gym")
    _write_config(path, config.model_copy(update={"model": manifest.model.name}))
    for name in (LEDGER, METRICS):
        (path / name).touch()
    warm_start = copy_warmup(source, path / WARM_START) if source else None
    files = {name: sha256(path / name) for name in (CONFIG, "gym/gym.json")}
    update_manifest(path, manifest, files=files, warmup_from=warm_start)
    keep_line_ends(path)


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
    settings = config.model_dump(exclude={"vllm_url", "minutes"}, exclude_none=True)
    write_text(path / CONFIG, tomli_w.dumps({"format_version": 3, "train": settings}))


def has_warmup(run: RunFolder) -> bool:
    return f"{SFT_FOLDER}/{WEIGHTS}" in run.manifest.files


def with_warmup_of(source: RunFolder, gym: GymFolder, config: TrainConfig) -> TrainConfig:
    """`config` with the settings of the source's SFT warm-up, which the new run will record as its own."""
    if not has_warmup(source):
        raise InputError(f"{source.path}: has no warm-up checkpoint. Give --warmup-from a run that is past its own.")
    if source.manifest.gym_sha256 != gym.manifest.sha256:
        raise InputError(f"{source.path}: was warmed up on another gym. Train on its copy, {source.gym.path}.")
    own = {name: value for name, value in source.manifest.files.items() if name.startswith(f"{SFT_FOLDER}/")}
    for name in changed_files(source.path, own):
        raise InputError(f"{source.path / name}: missing or changed since the run wrote it. Restore it.")
    theirs = {name: getattr(source.config, name) for name in WARMUP_SETTINGS}
    for name, value in given(config).items():
        if name in theirs and value != theirs[name]:
            raise InputError(
                f"{source.path}: was warmed up with {name} = {theirs[name]}, not {value}. Leave that setting out."
            )
    return TrainConfig.model_validate({"dtype": source.manifest.dtype} | given(config) | theirs)


def copy_warmup(source: RunFolder, folder: Path) -> WarmStart:
    folder.mkdir()
    for name in (WEIGHTS, "adapter_config.json"):
        shutil.copyfile(source.path / SFT_FOLDER / name, folder / name)
    checkpoint = next(checkpoint for checkpoint in source.manifest.checkpoints if checkpoint.name == WARMED_UP)
    with (source.path / METRICS).open("rb") as file:  # The source may still be writing the rest.
        rows = [StepMetrics.model_validate_json(line) for line in file.read(checkpoint.metrics_bytes).splitlines()]
    write_text(folder / METRICS, json_lines(rows))
    return source.manifest.warmup_from or WarmStart(
        run=source.path.resolve().name,
        seed=source.config.seed,
        ledger_head=checkpoint.ledger_head,
        adapter_sha256=sha256(folder / WEIGHTS),
        seconds=round(sum(row.seconds for row in rows), 1),
    )
