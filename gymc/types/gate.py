"""What an evaluation found."""

from __future__ import annotations

from typing import Literal

from gymc.types.frozen import Frozen
from gymc.types.task import Split

Outcome = Literal["pass", "fail", "inconclusive"]


class Estimate(Frozen):
    """A mean and its interval. There is no interval when all tasks come from one rule."""

    mean: float
    low: float | None
    high: float | None


class Check(Frozen):
    name: str
    outcome: Outcome
    why: str
    difference: Estimate | None = None


class Summary(Frozen):
    """Results on a set of tasks."""

    tasks: int
    reward: Estimate
    accuracy: float
    parsed: float
    truncated: float
    blind_reward: float
    """The reward of the best policy that knows nothing of the rules."""


class GateResult(Frozen):
    format_version: Literal[1] = 1
    checkpoint: str
    step: int
    split: Split
    outcome: Outcome
    confidence: float
    """The level of every interval here."""
    overall: Summary
    families: dict[str, Summary]
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"
