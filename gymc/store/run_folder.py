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
CONFIG = "config.toml"
LOCK = ".lock"
UNTRAINED = "step-0"
"""The name of the checkpoint before any training."""
WARMED_UP = "warmup"
BORROWED = "borrowed-warmup"
"""Holds another run's warm-up until this run has its own checkpoint of it."""


class StepMetrics(Frozen):
    """A row of `metrics.jsonl`. The fields that only RL has are null in the warm-up.

    `reward`, `accuracy`, `parsed` and `parts` are plain means over the step's episodes that have no error, and null if
    it has none. `truncated`, `answer_tokens` and `turns` are means over the same episodes.
    """

    phase: Literal["warmup", "train"]
    step: int
    loss: float
    grad_norm: float
    learning_rate: float
    seconds: float
    tasks: tuple[str, ...] = ()
    """The step's task ids. In RL there is one for each group, in the ledger's order. Empty before release 0.3."""
    reward: float | None = None
    accuracy: float | None = None
    parsed: float | None = None
    truncated: float | None = None
    answer_tokens: float | None = None
    constant_groups: int | None = None
    """Groups that had nothing to compare: their rewards were equal, or fewer than two episodes had one."""
    logprob_gap: float | None = None
    """Mean absolute difference between the sampler's and the loss's log-probabilities."""
    parts: dict[str, float] | None = None
    """Each part of the reward, over the episodes that have it."""
    turns: float | None = None
    errors: int | None = None
    """Episodes with no reward, which were left out of their groups."""
    out_of_context: int | None = None
    """Those of the `errors` whose conversation outgrew the context."""
    entropy: float | None = None
    """Nats a token, estimated as the sampled tokens' mean negative log-probability."""
    kl: float | None = None
    """Nats a token from the base model, on the steps that measure it."""
    clipped: float | None = None
    """The share of trained tokens whose importance ratio was capped or clipped."""
    tokens_per_second: float | None = None
    """Sampled tokens in RL, and distinct tokens of prompts and answers in the warm-up."""


def gate_file(checkpoint: str, split: Split) -> str:
    return f"gates/{checkpoint}.json" if split == "holdout" else f"gates/{checkpoint}.{split}.json"


def is_run(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def is_stillborn(path: Path) -> bool:
    """Whether a run was killed here before it had written its manifest, and so before it had done any work."""
    own = {LOCK, "gym", BORROWED, CONFIG, LEDGER, METRICS, f".{CONFIG}.partial", f".{MANIFEST}.partial"}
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

    def gates(self, split: Split = "holdout") -> list[GateResult]:
        """In the order in which they ran."""
        names = (gate_file(checkpoint.name, split) for checkpoint in self.manifest.checkpoints)
        return [read_model(GateResult, self.path / name) for name in names if name in self.manifest.files]

    def metrics(self) -> list[StepMetrics]:
        return read_models(StepMetrics, self.path / METRICS)
