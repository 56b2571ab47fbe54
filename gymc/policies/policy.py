"""The interface between a gym and whatever answers it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec


class Policy(Protocol):
    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterable[tuple[int, Reply]]:
        """One reply for each prompt, with the prompt's index, in any order. A policy never sees a task's answer."""
        ...


@runtime_checkable
class CachingPolicy(Policy, Protocol):
    """A policy that keeps a cache from one turn to the next, of a limited size."""

    def capacity(self) -> int | None:
        """How many conversations like those of its last call the cache holds. None for any number."""
        ...


@runtime_checkable
class ToolPolicy(Policy, Protocol):
    """A policy with its own way of offering tools. Any other is shown them as text."""

    def reply_with_tools(
        self, prompts: Sequence[Sequence[Message]], tools: Sequence[ToolSpec]
    ) -> Iterable[tuple[int, Reply]]: ...
