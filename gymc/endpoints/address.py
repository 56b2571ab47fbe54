"""Parse an endpoint's URL, and choose the API key to send to it."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from gymc.errors import InputError

_EXAMPLE = "Give the API's address, such as http://127.0.0.1:8000/v1."


@dataclass(frozen=True)
class Address:
    base: str
    """Without the query, which may hold a secret."""
    query: dict[str, str]
    origin: str
    loopback: bool


def parse_address(url: str) -> Address:
    """A bare host gets `/v1`, and the address of the chat route itself is taken as it stands."""
    try:
        parts = urlsplit(url.strip())
        host, port = parts.hostname, parts.port
    except ValueError:
        raise InputError(f"The endpoint's address is not a URL. {_EXAMPLE}") from None
    if "@" in parts.netloc:
        raise InputError("The endpoint's address holds a password. Put the key in an environment variable instead.")
    if parts.scheme not in ("http", "https") or not host or re.search(r"[\s\x00-\x1f]", parts.netloc + parts.path):
        raise InputError(f"{url.partition('?')[0].rpartition('@')[2]}: not an http or https address. {_EXAMPLE}")
    path = re.sub(r"(/chat/completions|(?<=/v1)/(models|completions))$", "", parts.path.rstrip("/") or "/v1")
    return Address(
        base=f"{parts.scheme}://{parts.netloc}{path}",
        query=dict(parse_qsl(parts.query)),
        origin=f"{parts.scheme}://{host}:{port or (443 if parts.scheme == 'https' else 80)}",
        loopback=host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d+){3}", host)),
    )


def key_for(address: Address, variable: str | None) -> str | None:
    """With no variable named, OPENAI_API_KEY goes only where the openai client itself would send it."""
    if variable is None:
        try:
            meant = parse_address(os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1")
        except InputError:
            return None
        if address.origin != meant.origin or not os.environ.get("OPENAI_API_KEY"):
            return None
        variable = "OPENAI_API_KEY"
    key = os.environ.get(variable, "").strip()
    if not key:
        # What does not look like a variable's name is probably the key itself.
        shown = variable if re.fullmatch(r"[A-Z][A-Z_]*\d{0,2}", variable) else "that was named for the key"
        raise InputError(f"The environment variable {shown} is not set. Set it, and give its name, not the key.")
    if not re.fullmatch(r"[!-~]+", key):
        raise InputError(f"The key in {variable} holds a space or a character that HTTP cannot carry. Set it again.")
    return key
