"""How a source becomes a gym."""

from __future__ import annotations

from pathlib import PurePath
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from gymc.config.game_settings import GameSettings
from gymc.config.prompt_settings import PromptSettings, known_families
from gymc.config.reward_settings import RewardSettings
from gymc.config.section import Paths, Section, Weights

Folder = Annotated[str, BeforeValidator(lambda path: str(path) if isinstance(path, PurePath) else path)]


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
    amended_share: float = Field(
        0.6, ge=0, le=1, description="Share of the computed cases or pairs that are tried for an amended twin."
    )
    passages_per_rule: int = Field(10, ge=1, description="Most sentences of one rule that get tasks without parsing.")
    rights: str | None = Field(None, description="Your statement of the source's rights, for the dataset card.")

    def makes(self, family: str) -> bool:
        return not self.mix or self.mix.get(family, 0) > 0


class AuthorSettings(Section):
    endpoint: str | None = Field(
        None, description="An OpenAI-compatible URL whose model is the author. It is sent the rulebook."
    )
    batch: Folder | None = Field(None, description="A folder through which the author is reached by batch files.")
    authored: Folder | None = Field(None, description="A gym's authored folder, or a copy, to take the work from.")
    endpoint_model: str | None = Field(None, description="The model to ask at the endpoint, or to name in a batch.")
    endpoint_key_variable: str | None = Field(None, description="The environment variable that holds its key.")
    author_requests: int | None = Field(None, ge=0, description="Most requests that one command sends to the author.")
    author_tokens: int | None = Field(None, ge=0, description="Most tokens that one command spends on the author.")
    draft_words: int = Field(1500, ge=1, description="About how many words of the rulebook one request drafts.")
    revisions: int = Field(2, ge=0, le=5, description="How often the author may revise a draft that fails a check.")
    stories_per_rule: int = Field(3, ge=0, description="Sets of twins that the author tells for each rule.")
    reword_share: float = Field(0.25, ge=0, le=1, description="Has no effect: the author's stories replace rewording.")


class ExamSettings(Section):
    exam: Paths = Field(
        (), description="A CSV, XLSX or JSONL file of questions to test on and never train on. May be repeated."
    )
    exam_words: int = Field(600, ge=1, description="How many words retrieval may show with a question of an exam.")


class BuildConfig(GameSettings, RewardSettings, ExamSettings, AuthorSettings, PromptSettings, SourceSettings):
    """The settings of `build`."""

    def stored(self) -> BuildConfig:
        """Without local paths, and without the endpoint, whose URL may hold a secret."""
        endpoint = dict.fromkeys(("endpoint", "endpoint_model", "endpoint_key_variable", "batch", "authored"))
        # These change no task once the work is stored, and a rebuild without them must give the same bytes.
        asking = ("author_requests", "author_tokens", "draft_words", "revisions")
        defaults = {name: AuthorSettings.model_fields[name].default for name in asking}
        return self.model_copy(update=endpoint | defaults | {"exam": ()})
