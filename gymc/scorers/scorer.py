"""A scorer's entry in the registry: its function and version."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gymc.scorers.reading import Scorable
from gymc.types.score import Score


@dataclass(frozen=True)
class Scorer:
    function: Callable[[Scorable, str], Score]
    version: int
    """Raised whenever the reward of any response changes."""
    of_reference: Callable[[Any, str | Sequence[str]], Score] | None = None
    """Scores a row's `(reference, response)` with no task, for `gymc score --scorer`. ValueError for a bad row."""
