"""Every setting, once. The TOML file, the flags and docs/settings.md are all made from these models."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError

from gymc.decoding import decode
from gymc.errors import InputError
from gymc.types.frozen import Frozen


class Section(Frozen):
    model_config = ConfigDict(allow_inf_nan=False)


class BuildConfig(Section):
    seed: int = Field(0, description="Seed of every random choice.")
    pages: str | None = Field(None, description="Read only these PDF pages, such as 3-20,25.")
    label_pattern: str | None = Field(None, description="A regular expression that matches the rules' labels.")
    language: str | None = Field(None, description="The document's language as a two-letter code. Detected if unset.")
    holdout_share: float = Field(0.25, gt=0, lt=1, description="Share of the trained rules' tasks kept for holdout.")
    transfer_share: float = Field(0.2, ge=0, lt=1, description="Share of the rules kept out of training altogether.")
    twins_per_norm: int = Field(8, ge=1, description="Most pairs of verdict tasks for one executable norm.")
    passages_per_rule: int = Field(3, ge=1, description="Most passages of one rule that get tasks without parsing.")
    rights: str | None = Field(None, description="Your statement of the source's rights, for the dataset card.")


class TrainConfig(Section):
    model: str | None = Field(None, description="A Hugging Face model id or a folder. Chosen by the hardware if unset.")
    seed: int = Field(0, description="Seed of every random choice.")
    warmup_steps: int = Field(60, ge=0, description="Supervised steps on the train references, before RL.")
    warmup_tasks: int = Field(8, ge=1, description="Tasks in a supervised step.")
    warmup_learning_rate: float = Field(5e-4, gt=0, description="Peak learning rate of the warm-up.")
    steps: int = Field(20, ge=0, description="RL steps.")
    groups: int = Field(4, ge=1, description="Tasks in an RL step.")
    samples: int = Field(8, ge=2, description="Answers sampled for each task.")
    temperature: float = Field(0.9, gt=0, description="Sampling temperature in RL. Gates decode greedily.")
    max_new_tokens: int = Field(24, ge=1, description="Longest answer, in tokens.")
    learning_rate: float = Field(4e-5, gt=0, description="Learning rate of RL.")
    lora_rank: int = Field(32, ge=1, description="Rank of the adapter on every linear layer.")
    lora_alpha: int = Field(64, ge=1, description="Scale of the adapter.")
    batch_tokens: int = Field(2048, ge=1, description="Most tokens in memory at once. Lower it to use less memory.")
    device: Literal["auto", "cuda", "mps", "cpu"] = Field("auto", description="Where the model runs.")
    dtype: Literal["auto", "bfloat16", "float32"] = Field("auto", description="Precision of the base model.")
    gate_every: int = Field(20, ge=1, description="RL steps between gates.")
    gate_tasks: int = Field(270, ge=2, description="Most holdout tasks that a gate scores.")
    stop_on_fail: bool = Field(False, description="Stop training when a gate during RL fails.")


LOCAL_SETTINGS = ("device", "batch_tokens")
"""They suit a machine and are no part of the recipe, so a resumed run may change them."""


class Config(Section):
    format_version: Literal[1] = 1
    build: BuildConfig = BuildConfig()
    train: TrainConfig = TrainConfig()


def load_config(path: str | Path) -> Config:
    """Read a TOML file with the optional tables `[build]` and `[train]`."""
    try:
        table = tomllib.loads(decode(Path(path).read_bytes(), path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a TOML config file.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}. Correct that line.") from None
    try:
        return Config.model_validate(table)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        what = "no such setting under [build] or [train]" if problem["type"] == "extra_forbidden" else problem["msg"]
        raise InputError(f"{path}: {place}: {what}. `gymc run --help` lists the settings.") from None


def given(section: Section) -> dict[str, Any]:
    """The settings that someone chose, as against the defaults."""
    return section.model_dump(exclude_unset=True)
