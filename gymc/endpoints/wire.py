"""Conversations and replies in the chat completions format."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from gymc.toolcalls import in_text_form
from gymc.types.episode import Reply, Turn
from gymc.types.task import Message
from gymc.types.tool import ToolCall, ToolSpec

AT_ONCE = {"retry-after-ms": "1"}
"""For a fault in the model's output, which waiting would not cure."""


@dataclass
class EndpointFault(Exception):
    """A try that gave no usable reply. The openai client decides from `status` and `headers` whether to retry."""

    what: str
    status: int = 502
    headers: dict[str, str] = field(default_factory=dict)
    otherwise: Reply | None = None
    """The reply to use if the last try has this fault too."""

    def __str__(self) -> str:
        return self.what

    @property
    def kind(self) -> str:
        return self.what.partition(":")[0]


def tool_rows(tools: Sequence[ToolSpec]) -> list[dict[str, Any]]:
    return [{"type": "function", "function": tool.model_dump()} for tool in tools]


def message_rows(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """The messages for a request. An unpaired tool call or result goes as text, since servers refuse it."""
    rows: list[dict[str, Any]] = []
    ids: list[str] = []
    for place, message in enumerate(messages):
        calls = message.tool_calls if isinstance(message, Turn) else ()
        results = sum(1 for _ in takewhile(lambda later: later.role == "tool", messages[place + 1 :]))
        if calls and len(calls) == results:
            ids = [call.id or f"call{place:03}{number:02}" for number, call in enumerate(calls)]
            listed = [_call_row(call, name) for call, name in zip(calls, ids, strict=True)]
            rows.append({"role": message.role, "content": message.content, "tool_calls": listed})
        elif message.role == "tool" and ids:
            rows.append({"role": "tool", "content": message.content, "tool_call_id": ids.pop(0)})
        else:
            rows.append(in_text_form([message], ())[0].model_dump())
    return rows


def _call_row(call: ToolCall, name: str) -> dict[str, Any]:
    try:
        sound = isinstance(json.loads(call.arguments), dict)
    except (ValueError, RecursionError):
        sound = False
    # A server parses earlier calls for its chat template, and would refuse the rest of the episode.
    arguments = call.arguments if sound else json.dumps({"malformed": call.arguments})
    return {"id": name, "type": "function", "function": {"name": call.name, "arguments": arguments}}


def read_reply(body: Any) -> Reply:
    """Raises EndpointFault unless the body holds an answer. Reasoning in a field of its own is left out."""
    choices = _field(body, "choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    message, finish = _field(choice, "message"), _field(choice, "finish_reason")
    if not isinstance(message, dict):
        raise EndpointFault(f"a reply with no choices{server_says(body)}")
    if finish in ("error", "abort"):
        raise EndpointFault("a reply that the server broke off")
    usage = _field(body, "usage")
    tokens = _field(usage, "completion_tokens")
    reply = Reply(
        text=_text(message.get("content")) or _text(message.get("refusal")),
        tokens=tokens if isinstance(tokens, int) and tokens > 0 else 0,
        truncated=finish == "length",
        tool_calls=_calls(message.get("tool_calls")),
    )
    reasoned = (
        message.get("reasoning_content")
        or message.get("reasoning")
        or _field(_field(usage, "completion_tokens_details"), "reasoning_tokens")
    )
    if reply.text.strip() or reply.tool_calls or (reasoned and reply.truncated):
        return reply
    if reasoned:
        raise EndpointFault("reasoning with no answer", headers=AT_ONCE)
    silent = reply.truncated or (finish == "stop" and message.get("content") == "" and reply.tokens == 1)
    raise EndpointFault("an empty reply", headers=AT_ONCE, otherwise=reply if silent or reply.text else None)


def model_names(body: Any) -> list[str]:
    rows = _field(body, "data")
    if not (names := [name for row in (rows if isinstance(rows, list) else []) if (name := _text(_field(row, "id")))]):
        raise EndpointFault("an empty list")
    return names


def server_says(body: Any) -> str:
    """The message in an error's body, after a colon."""
    error = _field(body, "error")
    said = _field(error, "message") or error or _field(body, "detail") or _field(body, "message")
    return f": {' '.join(str(said).split())[:200].rstrip('.')}" if said else ""


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(_text(_field(part, "text")) for part in content if _field(part, "type") == "text")
    return content if isinstance(content, str) else ""


def _calls(rows: Any) -> tuple[ToolCall, ...]:
    """Malformed arguments are the model's mistake and are kept. A call with no name is a fault of the server."""
    calls = []
    for row in rows if isinstance(rows, list) else [rows] if rows else []:
        function = _field(row, "function")
        name, arguments = _field(function, "name"), _field(function, "arguments")
        if not isinstance(name, str) or not name:
            raise EndpointFault("a tool call with no name", headers=AT_ONCE)
        written = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
        calls.append(ToolCall(id=_text(row.get("id")), name=name, arguments=written or "{}"))
    return tuple(calls)
