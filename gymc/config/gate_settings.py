"""What a run is held to."""

from __future__ import annotations

from pydantic import Field

from gymc.config.section import Section


class Standard(Section):
    """What a set of episodes must show to pass."""

    gate_min_gain: float = Field(0.0, ge=0, lt=1, description="The gain over step 0 must be shown to exceed this.")
    gate_min_reward: float = Field(0.0, ge=0, lt=1, description="The reward must be shown to exceed this, if above 0.")
    gate_max_regression: float = Field(
        0.02, ge=0, le=1, description="A gate fails if a family, or transfer, is shown to have lost more than this."
    )
    gate_max_errors: float = Field(
        0.05, ge=0, lt=1, description="A gate fails if a larger share of episodes are errors."
    )


class GateSettings(Standard):
    gate_every: int = Field(20, ge=1, description="RL steps between gates.")
    gate_tasks: int = Field(270, ge=2, description="Most holdout tasks that a gate scores.")
    gate_exams: bool = Field(False, description="Score the gym's exams at every gate, not only the first and last.")
    stop_on_fail: bool = Field(False, description="Stop training when a gate during RL fails.")
