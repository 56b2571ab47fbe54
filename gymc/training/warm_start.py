"""Start from another run's warm-up, where doing it again would give the same."""

from __future__ import annotations

import shutil
from pathlib import Path

from gymc.config import TrainConfig, given
from gymc.config.train_settings import WARMUP_SETTINGS
from gymc.errors import InputError
from gymc.store.files import changed_files, json_lines, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import BorrowedWarmup
from gymc.store.run_folder import METRICS, WARMED_UP, RunFolder, StepMetrics

FOLDER = f"checkpoints/{WARMED_UP}"
WEIGHTS = "adapter_model.safetensors"


def has_warmup(run: RunFolder) -> bool:
    return f"{FOLDER}/{WEIGHTS}" in run.manifest.files


def with_warmup_of(lender: RunFolder, gym: GymFolder, config: TrainConfig) -> TrainConfig:
    """`config` with the settings of the lender's warm-up, which the new run will record as its own."""
    if not has_warmup(lender):
        raise InputError(f"{lender.path}: has no warm-up checkpoint. Give --warmup-from a run that is past its own.")
    if lender.manifest.gym_sha256 != gym.manifest.sha256:
        raise InputError(f"{lender.path}: was warmed up on another gym. Train on its copy, {lender.gym.path}.")
    own = {name: value for name, value in lender.manifest.files.items() if name.startswith(f"{FOLDER}/")}
    for name in changed_files(lender.path, own):
        raise InputError(f"{lender.path / name}: missing or changed since the run wrote it. Restore it.")
    theirs = {name: getattr(lender.config, name) for name in WARMUP_SETTINGS}
    for name, value in given(config).items():
        if name in theirs and value != theirs[name]:
            raise InputError(
                f"{lender.path}: was warmed up with {name} = {theirs[name]}, not {value}. Leave that setting out."
            )
    return TrainConfig.model_validate({"dtype": lender.manifest.dtype} | given(config) | theirs)


def copy_warmup(lender: RunFolder, folder: Path) -> BorrowedWarmup:
    folder.mkdir()
    for name in (WEIGHTS, "adapter_config.json"):
        shutil.copyfile(lender.path / FOLDER / name, folder / name)
    checkpoint = next(checkpoint for checkpoint in lender.manifest.checkpoints if checkpoint.name == WARMED_UP)
    with (lender.path / METRICS).open("rb") as file:  # The lender may still be writing the rest.
        rows = [StepMetrics.model_validate_json(line) for line in file.read(checkpoint.metrics_bytes).splitlines()]
    write_text(folder / METRICS, json_lines(rows))
    return lender.manifest.warmup_from or BorrowedWarmup(
        run=lender.path.resolve().name,
        seed=lender.config.seed,
        ledger_head=checkpoint.ledger_head,
        adapter_sha256=sha256(folder / WEIGHTS),
        seconds=round(sum(row.seconds for row in rows), 1),
    )
