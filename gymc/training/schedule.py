"""The stages and learning rates of a run, which follow from its config alone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gymc.config import TrainConfig
from gymc.store.run_folder import UNTRAINED, WARMED_UP

WARMUP_RAMP = 5
CONTRAST_LEFT = 0.2


@dataclass(frozen=True)
class Stage:
    """Some training steps, then a gate and a checkpoint."""

    name: str
    phase: Literal["warmup", "train"]
    steps: range

    @property
    def rl_step(self) -> int:
        return self.steps[-1] if self.phase == "train" and self.steps else 0


def _ends(config: TrainConfig) -> list[int]:
    return sorted({step for step in config.extended_at if step < config.steps} | {config.steps})


def stages(config: TrainConfig) -> list[Stage]:
    result = [Stage(UNTRAINED, "train", range(0))]
    if config.warmup_steps:
        result.append(Stage(WARMED_UP, "warmup", range(1, config.warmup_steps + 1)))
    gates = sorted({0, *range(0, config.steps, config.gate_every), *_ends(config)})
    return result + [Stage(f"step-{last}", "train", range(before + 1, last + 1)) for before, last in pairwise(gates)]


def warmup_rate(config: TrainConfig, step: int) -> float:
    """SFT's learning rate rises for a few steps, and then falls linearly."""
    return config.warmup_learning_rate * min(step / WARMUP_RAMP, 1 - (step - 1) / config.warmup_steps)


def _contrast_left(step: int, steps: int) -> float:
    """A contrast falls by the same factor at each step, as the answers themselves must be right in the end."""
    return float(CONTRAST_LEFT ** (step / steps))


def contrast_weight(config: TrainConfig, step: int) -> float:
    return config.warmup_contrast * _contrast_left(step, max(1, config.warmup_steps))


def _planned_end(config: TrainConfig, step: int) -> int:
    """Each step keeps the schedule under which it was first planned, however often the run is extended."""
    return next((end for end in _ends(config) if end >= step), step)


def rl_contrast(config: TrainConfig, step: int) -> float:
    return config.contrast * _contrast_left(step, _planned_end(config, step))


def rl_rate(config: TrainConfig, step: int) -> float:
    if step <= config.ramp_steps:
        return config.learning_rate * step / config.ramp_steps
    done = (step - 1 - config.ramp_steps) / (_planned_end(config, step) - config.ramp_steps)
    shares = {"constant": 1.0, "linear": 1 - done, "cosine": (1 + math.cos(math.pi * done)) / 2}
    return config.learning_rate * shares[config.schedule]
