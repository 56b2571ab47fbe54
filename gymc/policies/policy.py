"""The interface between a gym and whatever answers it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from gymc.types.episode import Reply
from gymc.types.task import Message


class Policy(Protocol):
    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterable[tuple[int, Reply]]:
        """One reply for each prompt, with the prompt's index, in any order. A policy never sees a task's answer."""
        ...
