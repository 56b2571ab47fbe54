"""One HTTP exchange with a server, with its key kept out of whatever comes back."""

from __future__ import annotations

import json
import math
import os
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from gymc.endpoints.address import key_for, parse_address
from gymc.endpoints.wire import EndpointFault
from gymc.errors import InputError

CONNECT_SECONDS = 10
SHORTEST_SECRET = 6
"""A shorter key is a placeholder such as EMPTY, and hiding it would garble answers."""


class Unreachable(EndpointFault):
    """No connection could be made."""


@dataclass(frozen=True)
class Answer:
    status: int
    body: Any
    """Parsed JSON, or the text if it is not JSON."""
    retry_after: float | None


class Transport:
    def __init__(self, url: str, key_variable: str | None, timeout: float, log: str | Path | None) -> None:
        import openai  # Here, or every command would wait for it to load.

        self.address, self.timeout = parse_address(url), timeout
        key = key_for(self.address, key_variable)
        self.has_key = key is not None
        queried = [value for name, value in self.address.query.items() if "version" not in name]
        self._secrets = [secret for secret in (key, *queried) if secret and len(secret) >= SHORTEST_SECRET]
        self._log, self._writing = None if log is None else Path(log), threading.Lock()
        # The client adds these from the environment by itself, and they are meant for OpenAI alone.
        ambient = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        own = key is not None and key == os.environ.get("OPENAI_API_KEY")
        unsent = [] if own else ["OpenAI-Organization", "OpenAI-Project", *filter(None, ambient)]
        self._headers: dict[str, Any] = dict.fromkeys(unsent, openai.Omit())
        self._headers["Authorization"] = f"Bearer {key}" if key else openai.Omit()
        self._client = openai.OpenAI(
            base_url=self.address.base,
            api_key=key or "none",
            max_retries=0,
            default_query=self.address.query,
            timeout=openai.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not self.address.loopback),
        )

    def exchange(self, request: dict[str, Any] | None) -> Answer:
        """Post a chat request, or with None list the models. Raises Fault if no HTTP reply comes."""
        began = time.monotonic()
        try:
            answer = self._send(request)
        except EndpointFault as fault:
            self._record(request, began, {"error": str(fault)})
            raise
        # A refusal may quote part of the key.
        self._record(request, began, {"status": answer.status, "reply": None if answer.status == 401 else answer.body})
        return answer

    def _send(self, request: dict[str, Any] | None) -> Answer:
        import openai

        client = self._client.with_raw_response
        try:
            if request is None:
                response = client.models.list(extra_headers=self._headers).http_response
            else:
                response = client.chat.completions.create(**request, extra_headers=self._headers).http_response
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
                raise Unreachable(f"no connection ({self._hidden(str(error.__cause__)) or 'timed out'})") from None
            timed_out = isinstance(error, openai.APITimeoutError)
            raise EndpointFault(f"no reply in {self.timeout:g} s" if timed_out else "a broken connection") from None
        try:
            body = self._hidden(json.loads(response.text))
        except (ValueError, RecursionError):
            body = self._hidden(response.text)
        return Answer(response.status_code, body, _retry_after(response.headers))

    def _hidden(self, value: Any) -> Any:
        """Without secrets, and without the half characters that JSON allows and UTF-8 does not."""
        if isinstance(value, dict):
            return {self._hidden(name): self._hidden(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self._hidden(item) for item in value]
        if not isinstance(value, str):
            return value
        for secret in self._secrets:
            value = value.replace(secret, "[key]")
        return value.encode(errors="replace").decode()

    def _record(self, request: dict[str, Any] | None, began: float, outcome: dict[str, Any]) -> None:
        if self._log is not None and request is not None:
            row = {"request": self._hidden(request), **outcome, "seconds": round(time.monotonic() - began, 3)}
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._writing, self._log.open("a", encoding="utf-8") as file:
                file.write(json.dumps(row) + "\n")

    def refusal(self, status: int) -> InputError:
        cure = "Check the key." if self.has_key else "Name the environment variable that holds its key."
        return InputError(f"{self.address.base}: not authorised (HTTP {status}). {cure}")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds. The header holds a number of them, or a date."""
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        except ValueError:
            return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
