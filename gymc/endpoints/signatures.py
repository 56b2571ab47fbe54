"""Send back the opaque signatures that a reasoning model attaches to its tool calls, as Gemini requires."""

from __future__ import annotations

from typing import Any

from gymc.endpoints.wire import UNNAMED
from gymc.seeds import digest

FIELDS = ("extra_content", "reasoning_details")
"""Where Google and OpenRouter put a signature, on a message or on one of its calls."""


class Signatures:
    """Held in memory, so that they reach no ledger. Each is filed under the conversation that led to it."""

    def __init__(self) -> None:
        self._known: dict[str, list[dict[str, Any]]] = {}

    def keep(self, rows: list[dict[str, Any]], message: dict[str, Any]) -> None:
        """`message` is the server's reply to the conversation `rows`."""
        if isinstance(calls := message.get("tool_calls"), list):
            found = [{name: part[name] for name in FIELDS if part.get(name)} for part in (message, *calls)]
            if any(found):
                self._known[_key(rows, calls)] = found

    def restored(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        signed = list(rows)
        for place, row in enumerate(rows if self._known else ()):
            if (calls := row.get("tool_calls")) and (found := self._known.get(_key(rows[:place], calls))):
                calls = [call | extra for call, extra in zip(calls, found[1:], strict=True)]
                signed[place] = row | found[0] | {"tool_calls": calls}
        return signed


def _key(earlier: list[dict[str, Any]], calls: list[dict[str, Any]]) -> str:
    named = [
        name for call in calls if isinstance(name := call.get("id"), str) and name and not name.startswith(UNNAMED)
    ]
    return digest([row["content"] for row in earlier], named, [call["function"]["name"] for call in calls])
