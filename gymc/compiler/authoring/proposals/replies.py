"""The stored replies, found by a hash of their prompts. So the prompts may never change."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from gymc.scorers.thinking import without_thinking
from gymc.seeds import digest
from gymc.types.frozen import Frozen

Schema = TypeVar("Schema", bound=BaseModel)


class RefusedError(Exception):
    """A proposal is not used. The message is the reason under which audit.json counts it."""


class Stored(Frozen):
    """A row of `proposals.jsonl`."""

    format_version: Literal[1] = 1
    request: str
    """A hash of the prompt."""
    model: str
    reply: str


class Replies:
    def __init__(self, known: Iterable[Stored]) -> None:
        self._known = {row.request: row for row in known}
        self.models: set[str] = set()
        """The names of the models whose replies were used."""

    def __bool__(self) -> bool:
        return bool(self._known)

    @property
    def rewordings(self) -> int:
        """How many replies reword a scenario. They are found by sentences that gymc no longer writes."""
        return sum('"sentences"' in row.reply for row in self._known.values())

    def to(self, prompts: Sequence[str]) -> list[str | None]:
        """None for a prompt that has no stored reply."""
        rows = [self._known.get(digest(prompt)) for prompt in prompts]
        self.models.update(row.model for row in rows if row)
        return [row.reply if row else None for row in rows]


def parsed(schema: type[Schema], reply: str | None) -> Schema:
    """The reply's JSON object, which may stand in a code fence, after thinking, or among words."""
    if reply is None:
        raise RefusedError("no reply")
    said = without_thinking(reply)
    try:
        value, _ = json.JSONDecoder().raw_decode(said, said.index("{"))
    except (ValueError, RecursionError):
        raise RefusedError("not valid JSON") from None
    if value.get("abstain") is True:
        raise RefusedError("the model abstained")
    try:
        return schema.model_validate({key: item for key, item in value.items() if key != "abstain"})
    except ValidationError:
        raise RefusedError("does not fit the schema") from None


def is_one_line(text: str) -> bool:
    """Plain prose: no line break, control character, markup or placeholder."""
    return text.isprintable() and not re.search(r"[<>{}\[\]`*_#|\\]", text)
