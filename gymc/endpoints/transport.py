"""HTTP to an OpenAI-compatible server. The openai client retries, and keys are hidden from what comes back."""

from __future__ import annotations

import json
import os
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from queue import Empty
from typing import Any

import httpx2
import openai

from gymc.endpoints.address import key_for, parse_address
from gymc.endpoints.pool import concurrently
from gymc.endpoints.wire import EndpointFault, encodable, is_out_of_credit, read_reply, server_says
from gymc.errors import InputError

CONNECT_SECONDS = 10
SHORTEST_SECRET = 6
"""A shorter key is a placeholder such as EMPTY, and hiding it would garble answers."""


class _ScaledBackoff(openai.OpenAI):
    backoff = 0.5
    """Seconds before the first retry. The client's own is 0.5, and it has no argument for it."""

    def _calculate_retry_timeout(self, remaining_retries: int, options: Any, response_headers: Any = None) -> float:
        wait = super()._calculate_retry_timeout(remaining_retries, options, response_headers)
        return wait if self._parse_retry_after_header(response_headers) else wait * self.backoff / 0.5


class Transport(openai.DefaultHttpxClient):
    """The HTTP client under the openai client, which calls `send` once for each try."""

    def __init__(self, url: str, key_variable: str | None, timeout: float, backoff: float, log: Path | None) -> None:
        self.address, self._seconds = parse_address(url), timeout
        super().__init__(follow_redirects=False, trust_env=not self.address.loopback)
        key = key_for(self.address, key_variable)
        self.has_key, self._reached = key is not None, False
        self.faults: Counter[str] = Counter()
        queried = [value for name, value in self.address.query.items() if "version" not in name]
        self._secrets = [secret for secret in (key, *queried) if secret and len(secret) >= SHORTEST_SECRET]
        self._log, self._lock = log, threading.Lock()
        # The client adds these from the environment by itself, and they are meant for OpenAI alone.
        ambient = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        own = key is not None and key == os.environ.get("OPENAI_API_KEY")
        unsent = [] if own else ["OpenAI-Organization", "OpenAI-Project", *filter(None, ambient)]
        self._overrides: dict[str, Any] = dict.fromkeys(unsent, openai.Omit())
        self._overrides["Authorization"] = f"Bearer {key}" if key else openai.Omit()
        self._client = _ScaledBackoff(
            base_url=self.address.base,
            api_key=key or "none",
            default_query=self.address.query,
            timeout=openai.Timeout(timeout, connect=min(timeout / 2, CONNECT_SECONDS)),
            http_client=self,
        )
        self._client.backoff = backoff

    def exchange(self, request: dict[str, Any] | None, retries: int) -> Any:
        """The body of the reply to a chat request, or with None the list of models. Raises the last try's fault."""
        options: openai.RequestOptions = {"headers": self._overrides, "max_retries": retries}
        try:
            if request is None:
                return self._client.get("/models", cast_to=httpx2.Response, options=options).json()
            return self._client.post("/chat/completions", body=request, cast_to=httpx2.Response, options=options).json()
        except openai.APIStatusError as error:
            raise error.response.extensions["fault"] from None

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        """Gives a failed try an error status, so that the client also retries a 200 that holds no answer."""
        try:
            return httpx2.Response(200, content=json.dumps(self._try(request)), request=request)
        except EndpointFault as fault:
            with self._lock:
                self.faults[fault.kind] += 1
            return httpx2.Response(fault.status, headers=fault.headers, request=request, extensions={"fault": fault})

    def forget(self, fault: EndpointFault) -> None:
        """Stop counting a refusal that only showed what the server supports."""
        with self._lock:
            self.faults -= Counter([fault.kind])

    def _try(self, request: httpx2.Request) -> Any:
        began = time.monotonic()
        try:
            # In a thread, since the HTTP library times each read, and a server can drip bytes for ever.
            ((_, (response, text)),) = concurrently(self._receive, [request], 1, self._seconds)
        except (httpx2.RequestError, Empty) as error:
            what = f"no reply in {self._seconds:g} s" if isinstance(error, httpx2.TimeoutException | Empty) else None
            if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                what = f"no connection ({self._hidden(str(error)) or 'timed out'})"
                if not self._reached:
                    raise InputError(f"{self.address.base}: {what}. Start the server, or check the address.") from None
            self._record(request, began, {"error": (what := what or "a broken connection")})
            raise EndpointFault(what) from None
        self._reached, status = True, response.status_code
        try:
            body = self._hidden(json.loads(text))
        except (ValueError, RecursionError):
            body = self._hidden(text)
        # A refusal may quote part of the key.
        self._record(request, began, {"status": status, "reply": None if status == 401 else body})
        if status == 402 or is_out_of_credit(body):
            raise InputError(
                f"{self.address.base}: the account is out of credit (HTTP {status}{server_says(body)})."
                " Add some, and give the same command again."
            )
        if status != 200:
            advice = {name: value for name, value in response.headers.items() if "retry" in name}
            raise EndpointFault(f"HTTP {status}{server_says(body)}", status=max(status, 300), headers=advice)
        try:
            if request.method == "POST":
                read_reply(body)
        except EndpointFault as fault:
            fault.body = body
            raise
        return body

    def _receive(self, request: httpx2.Request) -> tuple[httpx2.Response, str]:
        """Hangs up on a body that is still arriving after the timeout, so that the server stops work on it."""
        deadline, parts = time.monotonic() + self._seconds, []
        with closing(super().send(request, stream=True)) as response:
            for part in response.iter_text():
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("still arriving")
                parts.append(part)
        return response, "".join(parts)

    def _hidden(self, value: Any) -> Any:
        return encodable(value, self._secrets)

    def _record(self, request: httpx2.Request, began: float, outcome: dict[str, Any]) -> None:
        if self._log is not None and request.method == "POST":
            sent = self._hidden(json.loads(request.content))
            row = {"request": sent, **outcome, "seconds": round(time.monotonic() - began, 3)}
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._lock, self._log.open("a", encoding="utf-8") as file:
                file.write(json.dumps(row) + "\n")
