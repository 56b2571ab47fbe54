"""A request for JSON, its body in the chat completions format, and the JSON in its reply."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gymc.endpoints.wire import encodable
from gymc.scorers.thinking import without_thinking
from gymc.seeds import digest
from gymc.types.task import Message

INSTRUCTION = "Reply with one JSON value that fits this JSON Schema, and nothing else:"
BYTES_PER_TOKEN = 4
_NOT_STRICT = {"allOf", "oneOf", "not", "if", "dependentRequired", "dependentSchemas", "prefixItems", "uniqueItems"}
_FENCE = re.compile(r"^[ \t]*```[a-z]*\s*(?=[\[{])", re.IGNORECASE | re.MULTILINE)
_OBJECT = re.compile(r'\{\s*["}]')
_ARRAY = re.compile(r'\[\s*["\[{\]\d-]')


@dataclass(frozen=True)
class JsonRequest:
    """Requests that differ only in `max_tokens` share one reply. For a second sample, change the step or a message."""

    step: str
    messages: Sequence[Message]
    schema: Mapping[str, Any]
    """Also shown in the system message, since many servers ignore a schema or enforce it without showing it."""
    max_tokens: int
    """Includes a reasoning model's thinking."""
    temperature: float | None = None
    """Best left unset: reasoning models refuse it, and a batch file cannot be sent again without it."""

    @cached_property
    def key(self) -> str:
        return digest(self.step, self._rows, self.temperature)

    @cached_property
    def prompt_tokens(self) -> int:
        """An estimate."""
        return sum(estimated_tokens(row["content"]) + 4 for row in self._rows)

    @cached_property
    def _rows(self) -> list[dict[str, str]]:
        rows = [{"role": message.role, "content": message.content} for message in self.messages]
        own = f"{rows.pop(0)['content']}\n\n" if rows and rows[0]["role"] == "system" else ""
        schema = json.dumps(self.schema, ensure_ascii=False, separators=(",", ":"))
        return list(encodable([{"role": "system", "content": f"{own}{INSTRUCTION}\n{schema}"}, *rows]))

    def body(self, model: str | None, limit: int) -> dict[str, Any]:
        name = re.sub(r"[^A-Za-z0-9_-]", "_", self.step)[:64]
        schema = {"name": name, "schema": encodable(dict(self.schema)), "strict": is_strict(self.schema)}
        return {
            **({"model": model} if model else {}),
            "messages": self._rows,
            "max_completion_tokens": limit,
            **({} if self.temperature is None else {"temperature": self.temperature}),
            "response_format": {"type": "json_schema", "json_schema": schema},
        }


@dataclass(frozen=True)
class JsonReply:
    value: Any
    """The parsed JSON, or None if there is an error. It has not been checked against the schema."""
    text: str
    """What the model wrote, without its thinking. Empty if it gave no whole reply."""
    model: str
    """The model that replied, as the server names it."""
    error: str | None = None


def estimated_tokens(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


def is_strict(schema: Mapping[str, Any]) -> bool:
    """Whether OpenAI can enforce the schema: it is of an object, and every object requires all its fields and no more.

    Asked to enforce any other, OpenAI refuses the request. vLLM enforces a schema either way.
    """
    return schema.get("type") == "object" and _is_closed(schema)


def _is_closed(schema: Any) -> bool:
    if not isinstance(schema, Mapping) or _NOT_STRICT & schema.keys() or not {"type", "$ref", "anyOf"} & schema.keys():
        return False
    fields, kind = schema.get("properties", {}), schema.get("type", ())
    if "object" in kind and (
        schema.get("additionalProperties") is not False or {*fields} - {*schema.get("required", ())}
    ):
        return False
    inner = [*fields.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    return all(map(_is_closed, [*inner, schema.get("items")] if "array" in kind else inner))


def answer_of(text: str) -> str:
    """The reply without thinking. In a reply that opens with JSON, a thinking tag is part of a string, and stays."""
    for opening in (re.match(r"\s*(```[a-z]*\s*)?", text), re.search(r"</think>\s*(```[a-z]*\s*)?", text)):
        with suppress(ValueError):
            if opening and not text[_decoded(text, opening.end())[1] :].strip("` \t\r\n"):
                return text[opening.end() :].strip("` \t\r\n")
    return without_thinking(text).strip()


def json_in(answer: str, schema: Mapping[str, Any]) -> Any:
    """The JSON that is the whole answer, or in its last code fence, or the first among its words.

    Raises ValueError if that is broken. A whole object inside a broken one is never taken for the answer.
    """
    with suppress(ValueError):
        value, end = _decoded(answer, 0)
        if end == len(answer):
            return value
    if fences := list(_FENCE.finditer(answer)):
        return _decoded(answer, fences[-1].end())[0]
    opening = (_ARRAY if schema.get("type") == "array" else _OBJECT).search(answer)
    if opening is None or answer[: opening.start()].count("{") > answer[: opening.start()].count("}"):
        raise ValueError("no JSON")
    return _decoded(answer, opening.start())[0]


def _decoded(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite).raw_decode(text, start)
        return encodable(value), end
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value
