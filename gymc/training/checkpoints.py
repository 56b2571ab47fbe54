"""Write a run as it goes. Replacing `run.json` is the one step that makes a checkpoint or a savepoint count."""

from __future__ import annotations

import io
import os
import pickle
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from gymc.errors import InputError
from gymc.evalgates.ledger import Ledger
from gymc.evalgates.trained_on import TrainingRecord
from gymc.policies.local.model import ADAPTER_WEIGHTS
from gymc.store.files import append_lines, changed_files, json_line, json_text, read_models, sha256, write_text
from gymc.store.manifests import Checkpoint, Mark, Savepoint
from gymc.store.metrics import StepMetrics
from gymc.store.run_folder import CONFIG, LEDGER, METRICS, WARM_START, RunFolder, gate_file
from gymc.training.folders import update_manifest
from gymc.training.schedule import Stage
from gymc.training.tracking import Trackers
from gymc.training.trainer import Trainer
from gymc.types.episode import Episode
from gymc.types.gate import GateResult

OPTIMIZER = "optimizer.pt"
SAVEPOINTS = "savepoints"


def _read_optimizer(path: Path) -> Any:
    try:
        return torch.load(path, "cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
        raise InputError(f"{path}: missing or damaged. Restore it, or start a new run.") from None


class RunWriter:
    """Opening restores the trainer from the last save, and truncates the ledger and the metrics to that point."""

    def __init__(self, path: Path, trainer: Trainer, trackers: Trackers) -> None:
        self.path, self._trainer, self._trackers = path, trainer, trackers
        self.manifest = manifest = RunFolder(path).manifest
        self._gate_files: list[str] = []
        self._unsaved: dict[str, Any] | None = None
        saved = manifest.savepoint
        last: Mark | None = saved or (manifest.checkpoints[-1] if manifest.checkpoints else None)
        sizes = {LEDGER: last.ledger_bytes if last else 0, METRICS: last.metrics_bytes if last else 0}
        short = [
            name for name, size in sizes.items() if not (path / name).exists() or (path / name).stat().st_size < size
        ]
        for name in [*changed_files(path, manifest.files | (saved.files if saved else {})), *short]:
            raise InputError(f"{path / name}: missing or changed since the checkpoint. Restore it, or start a new run.")
        if last:
            folder = path / (SAVEPOINTS if saved else "checkpoints") / last.name
            trainer.restore(folder, _read_optimizer(folder / OPTIMIZER) if last.step else None)
        for name, size in sizes.items():
            os.truncate(path / name, size)
        self.ledger = Ledger(path / LEDGER, last.ledger_head if last else "")
        self._saved_at = time.monotonic()
        self._began = self._saved_at - (last.seconds if last else 0)

    def steps_left(self, stage: Stage) -> range:
        saved = self.manifest.savepoint
        if saved and saved.phase == stage.phase and saved.step in stage.steps:
            return range(saved.step + 1, stage.steps.stop)
        return stage.steps

    def add_step(self, metrics: StepMetrics, episodes: Sequence[Episode] = ()) -> None:
        if episodes:
            self.ledger.append(episodes)
        append_lines(self.path / METRICS, [json_line(metrics.model_dump())])
        self._unsaved = self._mark(f"{metrics.phase}-{metrics.step}", metrics.step) | {"phase": metrics.phase}
        self._trackers.tell(lambda tracker: tracker.step(metrics, episodes))

    def add_gate(self, result: GateResult) -> None:
        name = gate_file(result.checkpoint, result.split)
        write_text(self.path / name, json_text(result))
        self._gate_files.append(name)
        self._trackers.tell(lambda tracker: tracker.gate(result))

    def load_warm_start(self) -> None:
        folder, record = self.path / WARM_START, self.manifest.warmup_from
        for name in changed_files(folder, {ADAPTER_WEIGHTS: record.adapter_sha256 if record else ""}):
            raise InputError(f"{folder / name}: missing or changed since the run began. Start a new run.")
        self._trainer.restore(folder, None)
        rows = read_models(StepMetrics, folder / METRICS)
        append_lines(self.path / METRICS, [json_line(row.model_dump()) for row in rows])

    @property
    def minutes_unsaved(self) -> float:
        return (time.monotonic() - self._saved_at) / 60

    def save(self) -> None:
        """Keep the run as it stood after its latest step. A gate that has begun since will run again."""
        if self._unsaved is None:
            return
        with self._new_folder(self.path / SAVEPOINTS / self._unsaved["name"]) as folder:
            self._write_weights(folder, optimizer=True)
            files = self._hashes([file.relative_to(self.path).as_posix() for file in sorted(folder.iterdir())])
        self._commit([], savepoint=Savepoint(**self._unsaved, files=files))

    def checkpoint(self, stage: Stage) -> None:
        with self._new_folder(self.path / "checkpoints" / stage.name) as folder:
            self._write_weights(folder, optimizer=bool(stage.rl_step))
        earlier, record = self.manifest.checkpoints, Checkpoint(**self._mark(stage.name, stage.rl_step))
        self._commit([*self._gate_files, *self._names(folder)], checkpoints=(*earlier, record), savepoint=None)
        self._gate_files = []
        for old in earlier:
            (self.path / "checkpoints" / old.name / OPTIMIZER).unlink(missing_ok=True)

    def finish(self, *, stopped: bool) -> None:
        """The adapter is always the last checkpoint, never the one that scored best."""
        last = self.path / "checkpoints" / self.manifest.checkpoints[-1].name
        with self._new_folder(self.path / "adapter") as folder:
            shutil.copytree(last, folder, ignore=shutil.ignore_patterns(OPTIMIZER), dirs_exist_ok=True)
            self._trainer.model.save_tokenizer(folder)
            TrainingRecord.of_run(RunFolder(self.path), self._trainer.config.model).write(folder)
        self._commit([*self._names(folder), CONFIG, LEDGER, METRICS], status="stopped" if stopped else "finished")

    def _mark(self, name: str, step: int) -> dict[str, Any]:
        return {
            "name": name,
            "step": step,
            "ledger_head": self.ledger.head,
            "ledger_bytes": (self.path / LEDGER).stat().st_size,
            "metrics_bytes": (self.path / METRICS).stat().st_size,
            "seconds": round(time.monotonic() - self._began, 1),
        }

    @contextmanager
    def _new_folder(self, folder: Path) -> Iterator[Path]:
        """Its files are on the disk when the block ends. If the disk fills, the room that they took is given back."""
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir(parents=True)
            yield folder
            for file in filter(Path.is_file, folder.iterdir()):
                with file.open("rb+") as written:
                    os.fsync(written.fileno())
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def _write_weights(self, folder: Path, *, optimizer: bool) -> None:
        self._trainer.model.save_adapter(folder, self.manifest.model.name)
        if optimizer:
            # Through a buffer, so that a full disk is an OSError and not one of torch's own errors.
            torch.save(self._trainer.optimizer.state_dict(), state := io.BytesIO())
            (folder / OPTIMIZER).write_bytes(state.getbuffer())

    def _names(self, folder: Path) -> list[str]:
        files = sorted(file for file in folder.iterdir() if file.is_file() and file.name != OPTIMIZER)
        return [file.relative_to(self.path).as_posix() for file in files]

    def _hashes(self, names: list[str]) -> dict[str, str]:
        return {name: sha256(self.path / name) for name in names}

    def _commit(self, names: list[str], **changes: Any) -> None:
        manifest = update_manifest(self.path, self.manifest, files=self.manifest.files | self._hashes(names), **changes)
        self.manifest, self._unsaved, self._saved_at = manifest, None, time.monotonic()
        spent = [self.path / SAVEPOINTS]
        if manifest.savepoint:
            spent = [old for old in spent[0].iterdir() if old.name != manifest.savepoint.name]
        if len(manifest.checkpoints) > 1:
            spent.append(self.path / WARM_START)
        for folder in spent:
            shutil.rmtree(folder, ignore_errors=True)
