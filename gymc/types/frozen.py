"""The base of every shared value."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """Immutable, and refuses unknown fields so that a typo is never dropped in silence."""

    model_config = ConfigDict(frozen=True, extra="forbid")
