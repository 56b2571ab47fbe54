"""A model's attempt at a task."""

from __future__ import annotations

from typing import Literal

from gymc.types.frozen import Frozen
from gymc.types.task import Split

Phase = Literal["train", "gate", "evaluation"]


class Reply(Frozen):
    """What a policy said to a prompt."""

    text: str
    tokens: int = 0
    truncated: bool = False
    """The token limit ended the reply, not the model."""


class Episode(Frozen):
    """One scored attempt: a row of the ledger."""

    phase: Phase
    step: int
    """The RL step. 0 before the first."""
    checkpoint: str | None = None
    """The weights that answered at a gate or in an evaluation."""
    split: Split
    task_id: str
    family: str
    sample: int = 0
    """The attempt's place in its group."""
    response: str
    tokens: int
    truncated: bool
    reward: float
    parts: dict[str, float]
    why: str
    answer: str | None
    scorer: str
    """The scorer's name and version."""
