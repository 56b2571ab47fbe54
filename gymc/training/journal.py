"""Write a run as it goes. Replacing `run.json` is the one step that makes a checkpoint count."""

from __future__ import annotations

import io
import os
import pickle
import shutil
import time
from pathlib import Path
from typing import Any

import tomli_w
import torch

from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.evalgates.ledger import Ledger
from gymc.store.files import append_lines, changed_files, json_line, json_text, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Checkpoint, RunManifest
from gymc.store.run_folder import LEDGER, MANIFEST, METRICS, RunFolder, StepMetrics, gate_file
from gymc.training.learner import Learner
from gymc.training.schedule import Stage
from gymc.types.gate import GateResult

OPTIMIZER = "optimizer.pt"


def create_run(path: Path, gym: GymFolder, config: TrainConfig, manifest: RunManifest) -> None:
    gym.copy_to(path / "gym")
    settings = config.model_dump() | {"model": manifest.model.name}
    write_text(path / "config.toml", tomli_w.dumps({"format_version": 1, "train": settings}))
    for name in (LEDGER, METRICS):
        (path / name).touch()
    files = {name: sha256(path / name) for name in ("config.toml", "gym/gym.json")}
    write_text(path / MANIFEST, json_text(manifest.model_copy(update={"files": files})))


def _read_optimizer(path: Path) -> Any:
    try:
        return torch.load(path, "cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
        raise InputError(f"{path}: missing or damaged. Restore it, or start a new run.") from None


class Journal:
    """Takes up a run at its last checkpoint. What was written after that is cut off, and will be written again."""

    def __init__(self, path: Path, learner: Learner) -> None:
        self.path, self._learner = path, learner
        self.manifest = RunFolder(path).manifest
        self._pending: list[str] = []
        last = self.manifest.checkpoints[-1] if self.manifest.checkpoints else None
        sizes = {LEDGER: last.ledger_bytes if last else 0, METRICS: last.metrics_bytes if last else 0}
        short = [
            name for name, size in sizes.items() if not (path / name).exists() or (path / name).stat().st_size < size
        ]
        for name in [*changed_files(path, self.manifest.files), *short]:
            raise InputError(f"{path / name}: missing or changed since the checkpoint. Restore it, or start a new run.")
        for name, size in sizes.items():
            os.truncate(path / name, size)
        self.ledger = Ledger(path / LEDGER, last.ledger_head if last else "")
        self._began = time.monotonic() - (last.seconds if last else 0)
        if last:
            folder = path / "checkpoints" / last.name
            learner.model.load_adapter(folder)
            if last.step:
                learner.optimizer.load_state_dict(_read_optimizer(folder / OPTIMIZER))

    def add_metrics(self, metrics: StepMetrics) -> None:
        append_lines(self.path / METRICS, [json_line(metrics.model_dump())])

    def add_gate(self, result: GateResult) -> None:
        name = gate_file(result.checkpoint, result.split)
        write_text(self.path / name, json_text(result))
        self._pending.append(name)

    def checkpoint(self, stage: Stage) -> None:
        folder = self.path / "checkpoints" / stage.name
        folder.mkdir(parents=True, exist_ok=True)
        self._learner.model.save_adapter(folder, self.manifest.model.name)
        self._pending += self._names(folder)
        if stage.rl_step:
            # Through a buffer, so that a full disk is an OSError and not one of torch's own errors.
            torch.save(self._learner.optimizer.state_dict(), state := io.BytesIO())
            (folder / OPTIMIZER).write_bytes(state.getbuffer())
        record = Checkpoint(
            name=stage.name,
            step=stage.rl_step,
            ledger_head=self.ledger.head,
            ledger_bytes=(self.path / LEDGER).stat().st_size,
            metrics_bytes=(self.path / METRICS).stat().st_size,
            seconds=round(time.monotonic() - self._began, 1),
        )
        earlier = self.manifest.checkpoints
        self._commit(checkpoints=(*earlier, record))
        for old in earlier:
            (self.path / "checkpoints" / old.name / OPTIMIZER).unlink(missing_ok=True)

    def finish(self, *, stopped: bool) -> None:
        """The adapter is always the last checkpoint, never the one that scored best."""
        last = self.path / "checkpoints" / self.manifest.checkpoints[-1].name
        shutil.copytree(last, self.path / "adapter", ignore=shutil.ignore_patterns(OPTIMIZER), dirs_exist_ok=True)
        self._learner.model.chat.tokenizer.save_pretrained(self.path / "adapter")
        self._pending += [*self._names(self.path / "adapter"), LEDGER, METRICS]
        self._commit(status="stopped" if stopped else "finished")

    def _names(self, folder: Path) -> list[str]:
        files = sorted(file for file in folder.iterdir() if file.is_file() and file.name != OPTIMIZER)
        return [file.relative_to(self.path).as_posix() for file in files]

    def _commit(self, **changes: Any) -> None:
        files = self.manifest.files | {name: sha256(self.path / name) for name in self._pending}
        self.manifest = self.manifest.model_copy(update=changes | {"files": files})
        write_text(self.path / MANIFEST, json_text(self.manifest))
        self._pending = []
