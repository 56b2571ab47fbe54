"""Read a run's folder."""

from __future__ import annotations

from pathlib import Path

from gymc.config import TrainConfig, load_config
from gymc.errors import InputError
from gymc.store.files import read_model, read_models
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest
from gymc.store.metrics import StepMetrics
from gymc.types.gate import GateResult

MANIFEST = "run.json"
LEDGER = "ledger.jsonl"
METRICS = "metrics.jsonl"
CONFIG = "config.toml"
LOCK = ".lock"
UNTRAINED = "step-0"
"""The name of the checkpoint before any training."""
WARMED_UP = "warmup"
WARM_START = "borrowed-warmup"
"""Holds another run's warm-up until this run has its own checkpoint of it."""


def gate_file(checkpoint: str, split: str) -> str:
    return f"gates/{checkpoint}.json" if split == "holdout" else f"gates/{checkpoint}.{split}.json"


def is_run(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def was_killed_at_start(path: Path) -> bool:
    """Whether a run was killed here before it had written its manifest, and so before it had done any work."""
    own = {LOCK, "gym", WARM_START, CONFIG, LEDGER, METRICS, f".{CONFIG}.partial", f".{MANIFEST}.partial"}
    if not (path / LOCK).is_file() or {entry.name for entry in path.iterdir()} - own:
        return False
    return not any((path / name).is_file() and (path / name).stat().st_size for name in (LEDGER, METRICS))


class RunFolder:
    """A run that `train` wrote. It holds a copy of its gym, so it stays whole when that gym is rebuilt or moved."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        if not is_run(self.path):
            raise InputError(f"{path}: not a run, as it has no {MANIFEST}. Make one with `gymc train`.")
        self.manifest = read_model(RunManifest, self.path / MANIFEST)

    @property
    def gym(self) -> GymFolder:
        return GymFolder(self.path / "gym")

    @property
    def config(self) -> TrainConfig:
        return load_config(self.path / CONFIG).train

    def gates(self, split: str = "holdout") -> list[GateResult]:
        """In the order in which they ran."""
        names = (gate_file(checkpoint.name, split) for checkpoint in self.manifest.checkpoints)
        return [read_model(GateResult, self.path / name) for name in names if name in self.manifest.files]

    def metrics(self) -> list[StepMetrics]:
        return read_models(StepMetrics, self.path / METRICS)
