"""Read a run's folder."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from gymc.config import TrainConfig, load_config
from gymc.errors import InputError
from gymc.store.files import read_model, read_models
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest
from gymc.types.frozen import Frozen
from gymc.types.gate import GateResult
from gymc.types.task import Split

MANIFEST = "run.json"
LEDGER = "ledger.jsonl"
METRICS = "metrics.jsonl"
UNTRAINED = "step-0"
"""The name of the checkpoint before any training."""


class StepMetrics(Frozen):
    """A row of `metrics.jsonl`. The fields that only RL has are null in the warm-up."""

    phase: Literal["warmup", "train"]
    step: int
    loss: float
    grad_norm: float
    learning_rate: float
    seconds: float
    reward: float | None = None
    accuracy: float | None = None
    parsed: float | None = None
    truncated: float | None = None
    answer_tokens: float | None = None
    constant_groups: int | None = None
    logprob_gap: float | None = None
    """Mean absolute difference between the sampler's and the loss's log-probabilities."""


def gate_file(checkpoint: str, split: Split) -> str:
    return f"gates/{checkpoint}.json" if split == "holdout" else f"gates/{checkpoint}.{split}.json"


def is_run(path: Path) -> bool:
    return (path / MANIFEST).is_file()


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
        return load_config(self.path / "config.toml").train

    def gates(self, split: Split = "holdout") -> list[GateResult]:
        """In the order in which they ran."""
        names = (gate_file(checkpoint.name, split) for checkpoint in self.manifest.checkpoints)
        return [read_model(GateResult, self.path / name) for name in names if name in self.manifest.files]

    def metrics(self) -> list[StepMetrics]:
        return read_models(StepMetrics, self.path / METRICS)
