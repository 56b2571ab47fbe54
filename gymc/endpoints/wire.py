"""Conversations and replies in the chat completions format."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from gymc.scorers.thinking import without_thinking
from gymc.toolcalls import in_text_form, read_calls
from gymc.types.episode import Reply, Turn
from gymc.types.task import Message
from gymc.types.tool import ToolCall, ToolSpec

AT_ONCE = {"retry-after-ms": "1"}
"""For a fault in the model's output, which waiting would not cure."""
UNNAMED = "gymc"
"""Starts the id of a tool call that came with none."""
CHEAP_TOKENS = 64
"""A reply that was cut off empty is asked for again only if it cost no more. A longer one was hidden reasoning."""

_CUT_OFF = re.compile("length|max_tokens|model_length|model_context_window_exceeded")
_FILTERED = re.compile("content_filter|safety|sensitive|recitation|prohibited_content|refusal|guardrail")
_BROKEN_OFF = re.compile("error|abort|network_error|insufficient_system_resource")
_CHANNELS = re.compile(
    r"\s*(<\|(start|channel)\|>|to=functions\.|analysis.*assistantfinal)|.*<\|end\|><\|start\|>assistant", re.DOTALL
)


@dataclass
class EndpointFault(Exception):
    """A try that gave no usable reply. The openai client decides from `status` and `headers` whether to retry."""

    what: str
    status: int = 502
    headers: dict[str, str] = field(default_factory=dict)
    otherwise: Reply | None = None
    """The reply to use if the last try has this fault too."""
    body: Any = None
    """Of the server's response."""

    def __str__(self) -> str:
        return self.what

    @property
    def kind(self) -> str:
        return self.what.partition(":")[0]

    @property
    def is_outage(self) -> bool:
        """Whether the server failed, as opposed to refusing this request or giving a bad reply to it."""
        return self.status in (408, 429) or (self.status >= 500 and self.headers != AT_ONCE)


class Filtered(EndpointFault):
    """The provider's content filter stopped the reply. It would again, and the text so far is not an answer."""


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
            ids = [call.id or f"{UNNAMED}{place:03}{number:02}" for number, call in enumerate(calls)]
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
    message, finish = message_of(body), _text(_field(_choice(body), "finish_reason")).lower()
    if _FILTERED.match(finish):
        raise Filtered("a reply that its content filter blocked", status=451)
    if not message and not _CUT_OFF.match(finish):
        raise EndpointFault(f"a reply with no choices{server_says(body)}")
    if _BROKEN_OFF.match(finish):
        raise EndpointFault("a reply that the server broke off")
    usage = _field(body, "usage")
    text, calls = _text(message.get("content")) or _text(message.get("refusal")), _calls(message.get("tool_calls"))
    if channels := _CHANNELS.match(text):  # gpt-oss, from a server that does not parse its output.
        text, calls = without_thinking(text), calls or tuple(call for call in read_calls(text) if call.name)
    reply = Reply(
        text=text, tokens=_count(usage, "completion_tokens"), truncated=bool(_CUT_OFF.match(finish)), tool_calls=calls
    )
    reasoned = (
        channels
        or message.get("reasoning_content")
        or message.get("reasoning")
        or _count(_field(usage, "completion_tokens_details"), "reasoning_tokens")
    )
    if text.strip() or calls or (reply.truncated and (reasoned or not 0 < token_usage(body)[1] <= CHEAP_TOKENS)):
        return reply
    if reasoned:
        raise EndpointFault("reasoning with no answer", headers=AT_ONCE)
    silent = reply.truncated or (finish == "stop" and message.get("content") == "" and reply.tokens == 1)
    raise EndpointFault("an empty reply", headers=AT_ONCE, otherwise=reply if silent or reply.text else None)


def message_of(body: Any) -> dict[str, Any]:
    message = _field(_choice(body), "message")
    return message if isinstance(message, dict) else {}


def token_usage(body: Any) -> tuple[int, int]:
    """Prompt and completion tokens, or 0 where none are reported. Gemini counts its thinking only in the total."""
    usage = _field(body, "usage")
    prompt = _count(usage, "prompt_tokens")
    return prompt, max(_count(usage, "completion_tokens"), _count(usage, "total_tokens") - prompt if prompt else 0)


def model_of(body: Any) -> str:
    return without_folders(_text(_field(body, "model")))


def without_folders(model: str) -> str:
    """A server may call a model by its folder's whole path, which no artifact may hold."""
    return re.split(r"[/\\]", model.rstrip("/\\"))[-1] if re.match(r"[/\\~.]|[A-Za-z]:[/\\]", model) else model


def model_names(body: Any) -> list[str]:
    rows = _field(body, "data")
    if not (names := [name for row in (rows if isinstance(rows, list) else []) if (name := _text(_field(row, "id")))]):
        raise EndpointFault("an empty list")
    return names


def server_says(body: Any) -> str:
    """The message in an error's body, after a colon."""
    body = _unwrapped(body)
    error = _field(body, "error")
    error = _field(error, "error") or error  # vLLM's batch output nests it.
    said = _field(error, "message") or error or _field(body, "detail") or _field(body, "message")
    return f": {' '.join(str(said).split())[:300].rstrip('.')}" if said else ""


def is_out_of_credit(body: Any) -> bool:
    """By the error's code, since Gemini words a passing rate limit as OpenAI words an empty account."""
    error = _field(_unwrapped(body), "error")
    return "insufficient_quota" in (_field(error, "code"), _field(error, "type"))


def encodable(value: Any, secrets: Sequence[str] = ()) -> Any:
    """The JSON value without the secrets, and without the lone surrogates that JSON allows and UTF-8 does not."""
    if isinstance(value, dict):
        return {encodable(name, secrets): encodable(item, secrets) for name, item in value.items()}
    if isinstance(value, list):
        return [encodable(item, secrets) for item in value]
    if not isinstance(value, str):
        return value
    for secret in secrets:
        value = value.replace(secret, "[key]")
    return value.encode(errors="replace").decode()


def _unwrapped(value: Any) -> Any:
    """Gemini puts an error in a list of one."""
    return value[0] if isinstance(value, list) and value else value


def _choice(body: Any) -> Any:
    choices = _field(body, "choices")
    return choices[0] if isinstance(choices, list) and choices else None


def _count(usage: Any, name: str) -> int:
    count = _field(usage, name)
    return count if isinstance(count, int) and count > 0 else 0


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
