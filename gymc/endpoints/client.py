"""A client for any OpenAI-compatible server."""

from __future__ import annotations

import math
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from gymc.endpoints.dialect import Dialect
from gymc.endpoints.pool import concurrently
from gymc.endpoints.signatures import Signatures
from gymc.endpoints.wire import (
    EndpointFault,
    Filtered,
    message_of,
    message_rows,
    model_names,
    read_reply,
    tool_rows,
    without_folders,
)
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
        self._dialect, self._signatures = Dialect(), Signatures()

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
        """The model's name without any folder, for an artifact."""
        return without_folders(self.model)

    @property
    def refused_temperatures(self) -> list[float]:
        """Those that the server refused. Requests for them were sampled at the server's own temperature."""
        return sorted(float(key.split()[1]) for key in set(self._dialect.refused) if key.startswith("temperature "))

    def chat(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        temperature: float,
        tools: Sequence[ToolSpec] = (),
        seed: int | None = None,
    ) -> Reply:
        """A failure is `Reply.error`. Raises InputError for a wrong address, key or model, or an empty account."""
        model, rows = self.model, message_rows(messages)

        def request() -> dict[str, Any]:
            as_text = "tools" in self._dialect.refused
            return {
                "model": model,
                "messages": message_rows(in_text_form(messages, tools)) if as_text else self._signatures.restored(rows),
                "max_tokens": max_tokens,
                "temperature": temperature,
                **({"tools": tool_rows(tools)} if tools else {}),
                **({} if seed is None else {"seed": seed % 2**31}),
            }

        try:
            body = self._negotiate(request)
        except EndpointFault as fault:
            return fault.otherwise or Reply(text="", error=f"The endpoint gave {fault}.".replace(model, self.name))
        self._signatures.keep(rows, message_of(body))
        return read_reply(body)

    def complete(self, request: dict[str, Any]) -> Any:
        """The body of the reply to a whole request body, even if it is empty or filtered. Raises EndpointFault."""
        try:
            return self._negotiate(lambda: request)
        except EndpointFault as fault:
            if fault.otherwise or isinstance(fault, Filtered):
                return fault.body
            raise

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

    def _negotiate(self, request: Callable[[], dict[str, Any]]) -> Any:
        """Sends the request, and again without each field that the server refuses."""
        sent = self._dialect.adapted(request())
        try:
            body = self._exchange(sent)
        except EndpointFault as fault:
            complaint = str(fault) if fault.status in (400, 422) else ""
            self._dialect.refuse(sent, complaint)
            if complaint and self._dialect.adapted(request()) != sent:
                self._transport.forget(fault)
                return self._negotiate(request)
            model = self.model
            unknown = re.search(rf"(requested|unknown model|invalid model)\W+{re.escape(model)}\b", complaint, re.I)
            if (fault.status in (404, 405) or unknown) and not self._answered:
                raise InputError(f"{self.url}: {fault}. Check the address and the model's name, {model}.") from None
            raise
        self._answered = True
        self._dialect.accept(sent, read_reply(body).tokens)
        return body

    def _exchange(self, request: dict[str, Any] | None) -> Any:
        try:
            with self._slots:
                body = self._transport.exchange(request, self.retries if self._failures < DOWN_AFTER else 0)
        except EndpointFault as fault:
            # Gemini and xAI refuse a key with a 400.
            bad_key = fault.status == 400 and re.search(
                r"API key (not valid|expired)|(valid|incorrect) API key", str(fault), re.I
            )
            if fault.status == 401 or bad_key or (fault.status == 403 and not self._answered):
                cure = "Check the" if self._transport.has_key else "Name the environment variable that holds its"
                raise InputError(f"{self.url}: not authorised (HTTP {fault.status}). {cure} key.") from None
            self._failures = self._failures + 1 if fault.status >= 500 and not fault.headers else 0
            raise
        self._failures = 0
        return body
