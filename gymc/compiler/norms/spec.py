"""`rules.yaml`: a gym's executable rules in a form that people can read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import yaml

from gymc.types.frozen import Frozen
from gymc.types.norm import Norm


class Spec(Frozen):
    format_version: Literal[1]
    norms: tuple[Norm, ...]


def dump_spec(norms: Sequence[Norm]) -> str:
    data = Spec(format_version=1, norms=tuple(norms)).model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120, default_flow_style=None)


def load_spec(text: str) -> tuple[Norm, ...]:
    return Spec.model_validate(yaml.safe_load(text)).norms
