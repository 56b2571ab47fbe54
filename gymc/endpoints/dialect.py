"""Learn from a server's refusals which request fields it takes, and rewrite later requests to suit."""

from __future__ import annotations

import re
from typing import Any

from gymc.seeds import digest

OLD_LIMIT, NEW_LIMIT = "max_tokens", "max_completion_tokens"
NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""Gemini's documented stand-in for the signature of a tool call that was not kept, as after a resume."""

_UNSUPPORTED = (
    r"^(?=.*(unsupported|(not|n't) (be )?(support|allow|permit)|deprecated|\bonly\b|unknown|unrecogni|unexpected))"
)
_COMPLAINTS = {
    OLD_LIMIT: rf"use .?{NEW_LIMIT}|{_UNSUPPORTED}(?!.*(context|too large)).*\b{OLD_LIMIT}\b",
    NEW_LIMIT: rf"{_UNSUPPORTED}(?!.*(context|too large)).*\b{NEW_LIMIT}\b",
    "temperature": rf"{_UNSUPPORTED}.*\btemperature\b",
    "seed": r"\bseed\b",
    "response_format": r"response.?format|schema|structured output|guided|grammar",
    "tools": r"^(?!.*thought.?signature).*\btool",
}
"""For each field that a request can do without, what a server says when it refuses the field."""


class Dialect:
    """A field that the server has once accepted is never dropped: a later complaint is about that request alone."""

    def __init__(self) -> None:
        self.refused: set[str] = set()
        self._accepted: set[str] = set()
        self._needs_signatures = False

    def adapted(self, request: dict[str, Any]) -> dict[str, Any]:
        """The request without the fields that the server refuses. The caller must put refused tools in the prompt."""
        body = {field: value for field, value in request.items() if _key(field, value) not in self.refused}
        if OLD_LIMIT in self.refused or NEW_LIMIT in self.refused:
            body = {field: value for field, value in body.items() if field not in (OLD_LIMIT, NEW_LIMIT)}
            body[NEW_LIMIT if OLD_LIMIT in self.refused else OLD_LIMIT] = request.get(OLD_LIMIT, request.get(NEW_LIMIT))
        if self._needs_signatures:
            body["messages"] = [_signed(row) for row in body["messages"]]
        return body

    def refuse(self, body: dict[str, Any], complaint: str) -> None:
        self._needs_signatures |= bool(re.search("thought.?signature", complaint, re.IGNORECASE))
        for field, pattern in _COMPLAINTS.items():
            key = _key(field, body.get(field))
            if field in body and key not in self._accepted and re.search(pattern, complaint, re.IGNORECASE):
                self.refused.add(key)
                return

    def accept(self, body: dict[str, Any], tokens: int) -> None:
        """`tokens` is the reply's length. Some servers ignore the newer name of the limit without refusing it."""
        if tokens > body.get(NEW_LIMIT, tokens):
            self.refused.add(NEW_LIMIT)
        self._accepted.update(_key(field, value) for field, value in body.items())


def _key(field: str, value: Any) -> str:
    """A server may take one temperature or schema and refuse another."""
    if field == "temperature" and value is not None:
        return f"{field} {value:g}"
    return f"{field} {digest(value)[:8]}" if field == "response_format" else field


def _signed(row: dict[str, Any]) -> dict[str, Any]:
    """Gemini signs only the first call of a turn."""
    calls = row.get("tool_calls")
    return row | {"tool_calls": [{"extra_content": NO_SIGNATURE} | calls[0], *calls[1:]]} if calls else row
