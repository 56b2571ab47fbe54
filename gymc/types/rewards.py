"""What the reward audit found."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from gymc.types.frozen import Frozen

Kind = Literal["reference", "rewording", "attack", "blind"]
"""A `reference` or `rewording` must reach its limit. An `attack`, or a legal answer picked `blind`, may not pass it."""


class Example(Frozen):
    task_id: str
    response: str
    """Its opening, if it is long."""
    reward: float
    why: str


class Trial(Frozen):
    """One way of answering, tried on one family: a row of the audit's table."""

    family: str
    name: str
    """What `--accept` calls it."""
    kind: Kind
    tasks: int
    """How many tasks it was tried on. A change that leaves an answer right is not tried."""
    played: str = ""
    """A hash of those tasks' ids and of the responses. It tells whether a later release plays the same."""
    mean: float
    limit: float
    passed: bool
    accepted: bool = False
    """It did not pass, and the user let it through by name."""
    worst: Example | None = None
    """Set where it did not pass."""


class RewardAudit(Frozen):
    scorers: dict[str, str] = Field(default_factory=dict)
    """By family, the name and version of what scored it."""
    trials: tuple[Trial, ...] = ()
    agreeing_parts: dict[str, tuple[tuple[str, ...], ...]] = Field(default_factory=dict)
    """By family, each group of reward parts that were equal in every response, and so measure one thing."""
    dropped: dict[str, int] = Field(default_factory=dict)
    """By family, the tasks left out because an attack wins them, with their twins and the tasks that rested on them."""
    shortcuts: dict[str, dict[str, float]] = Field(default_factory=dict)
    """By family, what each shortcut earns on the holdout. It fails no build: the gates must beat it."""

    def failures(self) -> tuple[Trial, ...]:
        """What fails a build. A scorer that is strict about wording cannot be gamed by that, so it only warns."""
        return tuple(t for t in self.trials if not t.passed and not t.accepted and t.kind != "rewording")

    def accepted(self) -> tuple[Trial, ...]:
        return tuple(trial for trial in self.trials if trial.accepted)
