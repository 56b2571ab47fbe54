"""What a scorer returns."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """A dataclass and not a pydantic model, because scorers use the standard library alone."""

    reward: float
    """In [0, 1]."""
    parts: dict[str, float]
    """`correct` and `parsed` for every task family, and any parts of the family's own."""
    why: str
    answer: str | None = None
    """The answer that the scorer read in the response, if it found exactly one."""
