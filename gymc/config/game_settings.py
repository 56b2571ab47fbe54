"""The settings of the built-in games."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from gymc.config.section import Section

RewardMode = Literal["binary", "partial", "tinyzero", "cookbook", "cookbook-partial"]


class CountdownSettings(Section):
    reward_mode: RewardMode = Field("binary", description="Countdown: how an answer is read and what it earns.")
    few_shot: int = Field(0, ge=0, le=4, description="Countdown: worked examples before each puzzle.")


class NerdleSettings(Section):
    nerdle_form: Literal["game", "turn", "both"] = Field(
        "game", description="Nerdle: whole games, single turns from a history, or half of each."
    )
    tries: int = Field(8, ge=1, le=50, description="Nerdle: guesses in a whole game.")
    calculator: bool = Field(True, description="Nerdle: offer the calculator tool.")


class AlphabetSettings(Section):
    min_turns: int = Field(1, ge=1, le=15, description="Alphabet sort: fewest turns.")
    max_turns: int = Field(3, ge=1, le=15, description="Alphabet sort: most turns.")
    min_names_per_turn: int = Field(1, ge=1, le=20, description="Alphabet sort: fewest new names in a turn.")
    max_names_per_turn: int = Field(5, ge=1, le=20, description="Alphabet sort: most new names in a turn.")
    similarity_power: float = Field(4, gt=0, lt=1000, description="Alphabet sort: the power of the similarity.")
    power_per_turn: bool = Field(
        True, description="Alphabet sort: raise each turn's similarity to the power, and not their mean."
    )


class GameSettings(AlphabetSettings, NerdleSettings, CountdownSettings):
    gym_code: str | None = Field(
        None, description="Set by the build of your own gym, to the name and hash of its code."
    )
