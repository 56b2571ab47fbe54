"""A client for any OpenAI-compatible server."""

from __future__ import annotations

import math
import re
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from gymc.endpoints.pool import concurrently
from gymc.endpoints.wire import EndpointFault, message_rows, model_names, read_reply, tool_rows
from gymc.errors import InputError
from gymc.toolcalls import in_text_form
from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec

DOWN_AFTER = 8
"""Requests in a row that ran out of tries. From then on each gets one try, until one succeeds."""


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
        from gymc.endpoints.transport import Transport  # Here, or every command would wait for openai to load.

        self._transport = Transport(url, key_variable, timeout, backoff, None if log is None else Path(log))
        self.url = self._transport.address.base
        self.retries, self.concurrency, self.backoff = retries, concurrency, backoff
        self.faults = self._transport.faults
        """How often each fault was met, whether or not a later try got past it."""
        self._model = model
        self._slots = threading.Semaphore(concurrency)
        self._answered, self._failures = False, 0
        self._unsupported: set[str] = set()
        self._accepted: set[str] = set()
        """Fields that the server has taken. A later complaint that names one is about that request alone."""

    @cached_property
    def model(self) -> str:
        """The model that was named, or the only one that the server offers."""
        if self._model:
            return self._model
        try:
            names = model_names(self._exchange(None))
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
        model, unsupported = self.model, set(self._unsupported)
        as_text = "tools" in unsupported
        request = {
            "model": model,
            "messages": message_rows(in_text_form(messages, tools) if as_text else messages),
            "max_completion_tokens" if "max_tokens" in unsupported else "max_tokens": max_tokens,
            "temperature": temperature,
            **({"tools": tool_rows(tools)} if tools and not as_text else {}),
            **({} if seed is None or "seed" in unsupported else {"seed": seed % 2**31}),
        }
        try:
            reply = read_reply(self._exchange(request))
        except EndpointFault as fault:
            complaint = str(fault) if fault.status in (400, 422) else ""
            if field := _unsupported_field(request.keys() - self._accepted, complaint):
                self._unsupported.add(field)
                self._transport.forget(fault)
                return self.chat(messages, max_tokens=max_tokens, temperature=temperature, tools=tools, seed=seed)
            unknown = re.search(rf"(requested|unknown model|invalid model)\W+{re.escape(model)}\b", complaint, re.I)
            if (fault.status in (404, 405) or unknown) and not self._answered:
                raise InputError(f"{self.url}: {fault}. Check the address and the model's name, {model}.") from None
            return fault.otherwise or Reply(text="", error=f"The endpoint gave {fault}.".replace(model, self.name))
        self._answered, self._accepted = True, self._accepted | request.keys()
        return reply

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

    def _exchange(self, request: dict[str, Any] | None) -> Any:
        try:
            with self._slots:
                body = self._transport.exchange(request, self.retries if self._failures < DOWN_AFTER else 0)
        except EndpointFault as fault:
            if fault.status == 401 or (fault.status == 403 and not self._answered):
                cure = "Check the" if self._transport.has_key else "Name the environment variable that holds its"
                raise InputError(f"{self.url}: not authorised (HTTP {fault.status}). {cure} key.") from None
            self._failures = self._failures + 1 if fault.status >= 500 and not fault.headers else 0
            raise
        self._failures = 0
        return body


def _unsupported_field(fields: set[str], complaint: str) -> str | None:
    """A field that the server objects to, and that the request can do without."""
    signs = {"max_tokens": r"use .?max_completion_tokens", "seed": r"\bseed\b", "tools": r"\btool"}
    return next((field for field, sign in signs.items() if field in fields and re.search(sign, complaint, re.I)), None)
