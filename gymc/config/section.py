"""What every group of settings shares."""

from __future__ import annotations

from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, NonNegativeFloat

from gymc.types.frozen import Frozen


class Section(Frozen):
    model_config = ConfigDict(allow_inf_nan=False)


def _names(value: Any) -> Any:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def _weights(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    pairs = (item.rpartition("=") if "=" in item else (item, "", "1") for item in _names(value))
    return {name.strip(): weight for name, _, weight in pairs}


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
"""A list in TOML, and `a,b` as a flag."""
Weights = Annotated[dict[str, NonNegativeFloat], BeforeValidator(_weights)]
"""A table in TOML, and `a=2,b=1` as a flag. A name alone weighs 1."""


def _paths(value: Any) -> Any:
    listed = [value] if isinstance(value, str | PurePath) else value
    if not isinstance(listed, list | tuple):
        return value
    return [str(each) if isinstance(each, PurePath) else each for each in listed]


Paths = Annotated[tuple[str, ...], BeforeValidator(_paths), "repeatable"]
"""A list in TOML. As a flag it is given once for each path, which may hold a comma."""


def given(section: Section) -> dict[str, Any]:
    """The settings that someone chose, as against the defaults."""
    return section.model_dump(exclude_unset=True)
