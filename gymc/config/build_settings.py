"""How a source becomes a gym."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, Field

from gymc.config.game_settings import GameSettings
from gymc.config.prompt_settings import PromptSettings, known_families
from gymc.config.reward_settings import RewardSettings
from gymc.config.section import Paths, Section, Weights


def _usable(mix: dict[str, float]) -> dict[str, float]:
    if mix and not any(mix.values()):
        raise ValueError("give some family a weight above 0")
    return dict(sorted(known_families(mix).items()))


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"{name!r} is not an encoding. Give one such as utf-8, cp1252 or shift_jis") from None
    return name


class SourceSettings(Section):
    seed: int = Field(0, description="Seed of every random choice.")
    pages: str | None = Field(None, description="Read only these PDF pages, such as 3-20,25.")
    label_pattern: str | None = Field(None, description="A regular expression that matches the rules' labels.")
    language: str | None = Field(None, description="The document's language as a two-letter code. Detected if unset.")
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        None, description="The encoding of the source's text files, such as cp1250. Detected if unset."
    )
    tasks: int | None = Field(None, ge=1, description="How many tasks to make. As many as the source gives if unset.")
    mix: Annotated[Weights, AfterValidator(_usable)] = Field(
        default_factory=dict,
        description="The families to make and their weights, such as verdict=3,cloze=1. All that there is if unset.",
    )
    holdout_share: float = Field(0.25, gt=0, lt=1, description="Share of the trained rules' tasks kept for holdout.")
    transfer_share: float = Field(0.2, ge=0, lt=1, description="Share of the rules kept out of training altogether.")
    twins_per_norm: int = Field(8, ge=1, description="Most pairs of verdict tasks for one executable norm.")
    passages_per_rule: int = Field(10, ge=1, description="Most sentences of one rule that get tasks without parsing.")
    rights: str | None = Field(None, description="Your statement of the source's rights, for the dataset card.")

    def makes(self, family: str) -> bool:
        return not self.mix or self.mix.get(family, 0) > 0


class ProposalSettings(Section):
    endpoint: str | None = Field(
        None,
        description="An OpenAI-compatible URL whose model proposes norms and rewords scenarios. It sees the rules.",
    )
    endpoint_model: str | None = Field(None, description="The model to ask there, if the endpoint serves several.")
    endpoint_key_variable: str | None = Field(None, description="The environment variable that holds its key.")
    reword_share: float = Field(0.25, ge=0, le=1, description="Share of the verdict pairs that the model rewords.")


class ExamSettings(Section):
    exam: Paths = Field(
        (), description="A CSV, XLSX or JSONL file of questions to test on and never train on. May be repeated."
    )
    exam_words: int = Field(600, ge=1, description="How many words retrieval may show with a question of an exam.")


class BuildConfig(GameSettings, RewardSettings, ExamSettings, ProposalSettings, PromptSettings, SourceSettings):
    """The settings of `build`."""

    def stored(self) -> BuildConfig:
        """Without local paths, and without the endpoint, whose URL may hold a secret."""
        endpoint = dict.fromkeys(("endpoint", "endpoint_model", "endpoint_key_variable"))
        return self.model_copy(update=endpoint | {"exam": ()})
