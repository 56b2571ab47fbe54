"""A patient client for any OpenAI-compatible server."""

from __future__ import annotations

import math
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from gymc.endpoints.pool import concurrently
from gymc.endpoints.transport import Answer, Transport, Unreachable
from gymc.endpoints.wire import EndpointFault, message_rows, read_reply, server_says, tool_rows
from gymc.errors import InputError
from gymc.toolcalls import in_text_form
from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec

LONGEST_BACKOFF = 8.0
LONGEST_RETRY_AFTER = 300.0
DOWN_AFTER = 8
"""Requests in a row that ran out of tries. From then on each gets one try, until one succeeds."""

Value = TypeVar("Value")


class _Refused(EndpointFault):
    """The same request would be refused again."""


class Endpoint:
    """Safe to share between threads. It never has more than `concurrency` requests open.

    The key is read from the environment variable `key_variable`. With none named, OPENAI_API_KEY is sent to OpenAI, or
    to the host of OPENAI_BASE_URL, and no key to any other. `log` is a JSONL file of every request and reply.
    """

    def __init__(
        self,
        url: str,
        model: str | None = None,
        *,
        key_variable: str | None = None,
        timeout: float = 300.0,
        retries: int = 8,
        concurrency: int = 8,
        log: str | Path | None = None,
        backoff: float = 0.25,
    ) -> None:
        if not 0 < timeout < math.inf or retries < 0 or concurrency < 1:
            raise InputError(
                "An endpoint needs a finite timeout above 0, retries of 0 or more and a concurrency of 1 or more."
            )
        self._transport = Transport(url, key_variable, timeout, log)
        self.url = self._transport.address.base
        self.retries, self.concurrency, self.backoff = retries, concurrency, backoff
        self.faults: Counter[str] = Counter()
        """How often each fault was met, whether or not a later try got past it."""
        self._model = model
        self._slots, self._counting = threading.Semaphore(concurrency), threading.Lock()
        self._reached = self._answered = False
        self._failures, self._quiet_until = 0, 0.0
        self._unsupported: set[str] = set()
        self._accepted: set[str] = set()
        """Fields that the server has taken. A later complaint that names one is about that request alone."""

    @cached_property
    def model(self) -> str:
        """The one that was named, or the only one that the server offers."""
        if self._model:
            return self._model
        try:
            names = self._patiently(self._models)
        except EndpointFault as fault:
            raise InputError(f"{self.url}: lists no models ({fault}). Check the address, or name the model.") from None
        if len(names) > 1:
            listed = ", ".join(names[:5]) + ", …" * (len(names) > 5)
            raise InputError(f"{self.url}: serves {len(names)} models ({listed}). Name one.")
        return names[0]

    @property
    def name(self) -> str:
        """The model's name for an artifact: a server may call a model by its folder's whole path."""
        is_path = re.match(r"[/\\~.]|[A-Za-z]:[/\\]", self.model)
        return re.split(r"[/\\]", self.model.rstrip("/\\"))[-1] if is_path else self.model

    def chat(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        temperature: float,
        tools: Sequence[ToolSpec] = (),
        seed: int | None = None,
    ) -> Reply:
        """A failure is `Reply.error`. Raises InputError if the address, the key or the model's name is wrong."""
        model = self.model

        def ask() -> Reply:
            unsupported = set(self._unsupported)
            as_text = "tools" in unsupported
            request = {
                "model": model,
                "messages": message_rows(in_text_form(messages, tools) if as_text else messages),
                "max_completion_tokens" if "max_tokens" in unsupported else "max_tokens": max_tokens,
                "temperature": temperature,
                **({"tools": tool_rows(tools)} if tools and not as_text else {}),
                **({} if seed is None or "seed" in unsupported else {"seed": seed % 2**31}),
            }
            answer = self._exchange(request)
            complaint = server_says(answer.body) if answer.status in (400, 422) else ""
            if field := _unsupported_field(request.keys() - self._accepted, complaint):
                self._unsupported.add(field)
                return ask()
            unknown = re.search(rf"(requested|unknown model|invalid model)\W+{re.escape(model)}\b", complaint, re.I)
            if (answer.status in (404, 405) or unknown) and not self._answered:
                problem = f"HTTP {answer.status}{server_says(answer.body)}"
                raise InputError(f"{self.url}: {problem}. Check the address and the model's name, {model}.")
            reply = read_reply(_body(answer))
            self._answered = True
            self._accepted = self._accepted | request.keys()
            return reply

        try:
            return self._patiently(ask)
        except EndpointFault as fault:
            return fault.otherwise or Reply(text="", error=f"The endpoint gave {fault}.".replace(model, self.name))

    def chat_all(
        self,
        prompts: Sequence[Sequence[Message]],
        *,
        max_tokens: int,
        temperature: float,
        tools: Sequence[ToolSpec] = (),
        seed: int | None = None,
    ) -> Iterator[tuple[int, Reply]]:
        """Each prompt's index and reply, as they come. Prompt i is sampled with `seed` + i."""
        _ = self.model  # Asked for once, and not by each thread.

        def ask(index: int) -> Reply:
            own = None if seed is None else seed + index
            return self.chat(prompts[index], max_tokens=max_tokens, temperature=temperature, tools=tools, seed=own)

        return concurrently(ask, range(len(prompts)), self.concurrency)

    def _models(self) -> list[str]:
        body = _body(self._exchange(None))
        rows = body.get("data") if isinstance(body, dict) else None
        listed = [row.get("id") for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
        if not (names := [name for name in listed if isinstance(name, str) and name]):
            raise EndpointFault("an empty list", wait=0)
        return names

    def _exchange(self, request: dict[str, Any] | None) -> Answer:
        with self._slots:
            while (pause := self._quiet_until - time.monotonic()) > 0:
                time.sleep(pause)
            answer = self._transport.exchange(request)
        self._reached = True
        if answer.status == 401 or (answer.status == 403 and not self._answered):
            raise self._transport.refusal(answer.status)
        return answer

    def _patiently(self, ask: Callable[[], Value]) -> Value:
        """Raises the last Fault if every try has one."""
        tries = 0
        while True:
            try:
                value = ask()
            except EndpointFault as fault:
                tries += 1
                with self._counting:
                    self.faults[str(fault).partition(":")[0]] += 1
                if isinstance(fault, Unreachable) and not self._reached and tries > min(1, self.retries):
                    raise InputError(f"{self.url}: {fault}. Start the server, or check the address.") from None
                if isinstance(fault, _Refused):
                    raise
                if tries > self.retries or (self._failures >= DOWN_AFTER and fault.wait is None):
                    self._failures += fault.wait is None
                    raise
                if fault.wait is None:
                    time.sleep(min(LONGEST_BACKOFF, self.backoff * 2 ** min(tries - 1, 20)) * random.uniform(0.5, 1))
                else:  # A limit on the rate holds for every thread.
                    self._quiet_until = max(self._quiet_until, time.monotonic() + fault.wait)
            else:
                self._failures = 0
                return value


def _body(answer: Answer) -> Any:
    if answer.status == 200:
        return answer.body
    what = f"HTTP {answer.status}{server_says(answer.body)}"
    if answer.status < 500 and answer.status not in (408, 409, 425, 429):
        raise _Refused(what)
    if (answer.retry_after or 0) > LONGEST_RETRY_AFTER:
        raise _Refused(f"{what}, and asked for a wait of {answer.retry_after:.0f} s")
    raise EndpointFault(what, wait=answer.retry_after)


def _unsupported_field(fields: set[str], complaint: str) -> str | None:
    """A field that the server objects to, and that the request can do without."""
    signs = {"max_tokens": r"use .?max_completion_tokens", "seed": r"\bseed\b", "tools": r"\btool"}
    return next((field for field, sign in signs.items() if field in fields and re.search(sign, complaint, re.I)), None)
