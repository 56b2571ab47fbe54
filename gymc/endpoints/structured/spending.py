"""Count requests and tokens, forecast them, and hold them under caps."""

from __future__ import annotations

import threading
from dataclasses import dataclass

from gymc.errors import GymcError, InputError

PROMPT_MARGIN = 2
"""A prompt is held against the cap at this multiple of its estimate, until the server reports its size."""


class CapReached(GymcError):
    """The next request could pass a cap, and was not sent."""


@dataclass(frozen=True)
class Usage:
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    estimated: bool = False
    """Some of the tokens were estimated from the length of the text."""

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            self.requests + other.requests,
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
            self.estimated or other.estimated,
        )


@dataclass(frozen=True)
class Forecast:
    """What a list of requests would cost, if no reply is cut off."""

    requests: int
    """Those with no stored reply, each counted once."""
    stored: int
    prompt_tokens: int
    """An estimate."""
    most_completion_tokens: int
    """The sum of the token limits."""

    def __str__(self) -> str:
        stored = f" ({self.stored:,} more already answered)" if self.stored else ""
        return (
            f"{self.requests:,} request{'s' * (self.requests != 1)}{stored}: about {self.prompt_tokens:,} tokens in,"
            f" and at most {self.most_completion_tokens:,} out"
        )


class Caps:
    """Each request reserves the most that it can cost before it is sent. Safe to share between threads."""

    def __init__(self, requests: int | None, tokens: int | None) -> None:
        if any(cap is not None and cap < 0 for cap in (requests, tokens)):
            raise InputError("A cap on requests or tokens cannot be negative. Give 0 or more.")
        self._most_requests, self._most_tokens = requests, tokens
        self.is_set = requests is not None or tokens is not None
        self._requests = self._tokens = self._open = 0
        self._changed = threading.Condition()

    def reserve(self, prompt_tokens: int, limit: int) -> int:
        """The tokens reserved, which the caller must `settle`. Waits while open requests may yet leave room."""
        wanted = PROMPT_MARGIN * prompt_tokens + limit
        with self._changed:
            while self._most_tokens is not None and self._tokens + wanted > self._most_tokens:
                if not self._open:
                    raise _reached(f"{self._most_tokens:,} tokens")
                self._changed.wait()
            if self._most_requests is not None and self._requests >= self._most_requests:
                raise _reached(f"{self._most_requests:,} requests")
            self._requests, self._tokens, self._open = self._requests + 1, self._tokens + wanted, self._open + 1
        return wanted

    def settle(self, reserved: int, used: int) -> None:
        with self._changed:
            self._tokens, self._open = self._tokens - reserved + used, self._open - 1
            self._changed.notify_all()


def _reached(cap: str) -> CapReached:
    return CapReached(f"The next request could pass the cap of {cap}. The replies so far are kept: raise it to go on.")
