"""Ask a model each question once, and keep what it said, so that a rebuild needs no model."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from gymc.endpoints.client import Endpoint
from gymc.errors import GymcError
from gymc.progress import SILENT, Progress
from gymc.scorers.thinking import without_thinking
from gymc.seeds import digest
from gymc.store.files import append_lines, json_lines
from gymc.types.frozen import Frozen
from gymc.types.task import Message

MOST_TOKENS = 1024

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
    """`known` comes from the earlier gym. Each new reply goes to `journal` at once, and outlives an interruption."""

    def __init__(
        self,
        known: Iterable[Stored],
        endpoint: Endpoint | None = None,
        journal: Path | None = None,
        progress: Progress = SILENT,
    ) -> None:
        self._known = {row.request: row for row in (*known, *_recovered(journal))}
        self._endpoint, self._journal, self._progress = endpoint, journal, progress
        self.models: set[str] = set()
        """The names of the models whose replies were used."""

    def __bool__(self) -> bool:
        return bool(self._known or self._endpoint)

    def to(self, prompts: Sequence[str], stage: str) -> list[str | None]:
        """None for a prompt that has no stored reply, where there is no endpoint to ask."""
        missing = list(dict.fromkeys(prompt for prompt in prompts if digest(prompt) not in self._known))
        if missing and self._endpoint:
            self._fetch(self._endpoint, missing, stage)
        rows = [self._known.get(digest(prompt)) for prompt in prompts]
        self.models.update(row.model for row in rows if row)
        return [row.reply if row else None for row in rows]

    def _fetch(self, endpoint: Endpoint, prompts: Sequence[str], stage: str) -> None:
        messages = [(Message(role="user", content=prompt),) for prompt in prompts]
        errors = []
        for done, (index, reply) in enumerate(endpoint.chat_all(messages, max_tokens=MOST_TOKENS, temperature=0), 1):
            if reply.error is None and not reply.truncated:
                text = reply.text.encode(errors="replace").decode()
                row = Stored(request=digest(prompts[index]), model=endpoint.name, reply=text)
                self._known[row.request] = row
                if self._journal:
                    self._journal.parent.mkdir(parents=True, exist_ok=True)
                    # The first line end closes a row that a crash cut short.
                    append_lines(self._journal, ["\n", json_lines([row])])
            else:
                errors.append(reply.error or f"The reply was cut off at {MOST_TOKENS} tokens.")
            self._progress.update(stage, done, len(prompts))
        if len(errors) > len(prompts) / 2:
            raise GymcError(
                f"{endpoint.url}: {len(errors)} of {len(prompts)} requests failed. {errors[0]} "
                "The replies so far are kept: run the same command to go on."
            )
        if errors:
            self._progress.note(f"{len(errors)} requests to the model failed. The next build asks them again.")

    def text(self) -> str:
        """All that is known, in a fixed order. A reply that this build did not need was paid for all the same."""
        return json_lines(row for _, row in sorted(self._known.items()))


def _recovered(journal: Path | None) -> Iterable[Stored]:
    for line in journal.read_bytes().split(b"\n") if journal and journal.is_file() else ():
        try:
            yield Stored.model_validate_json(line)
        except ValidationError:
            continue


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
