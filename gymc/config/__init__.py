"""Every setting, once. The TOML file, the flags and docs/settings.md are all made from these models."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from gymc.config.build_settings import BuildConfig
from gymc.config.section import Section, given
from gymc.config.train_settings import FORMAT_1_SETTINGS, LOCAL_SETTINGS, TrainConfig
from gymc.decoding import decode
from gymc.errors import InputError

__all__ = ["LOCAL_SETTINGS", "BuildConfig", "Config", "Section", "TrainConfig", "given", "load_config"]


class Config(Section):
    format_version: Literal[1, 3] = 3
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
    if table.get("format_version") == 1 and isinstance(table.get("train"), dict):
        table["train"] = FORMAT_1_SETTINGS | table["train"]
    try:
        return Config.model_validate(table)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        what = "no such setting under [build] or [train]" if problem["type"] == "extra_forbidden" else problem["msg"]
        raise InputError(f"{path}: {place}: {what}. `gymc run --help` lists the settings.") from None
