"""How a gym is scored and audited."""

from __future__ import annotations

from pydantic import Field

from gymc.config.section import Names, Section, Weights


class RewardSettings(Section):
    scorer: Weights = Field(
        default_factory=dict,
        description="Scorers and their weights, such as default=3,mine.py:brief=1. NAME@FAMILY is for one family."
        " Each family's own if unset.",
    )
    accept: Names = Field(
        (), description="Attacks that may beat their limit, as NAME or NAME@FAMILY. The card says so."
    )
