"""Find what a reply puts between tags."""

from __future__ import annotations

import re
from collections.abc import Sequence

CUT_OFF = "The token limit cut the last reply off, so it does not count."


def blocks(text: str, tag: str) -> list[str]:
    """The text of each closed `<tag>`, in order. A tag that was opened twice starts at the second."""
    found, start = [], None
    for mark in re.finditer(f"<(/?){tag}>", text, re.IGNORECASE):
        if mark[1] and start is not None:
            found.append(text[start : mark.start()])
        start = None if mark[1] else mark.end()
    return found


def as_replies(response: str | Sequence[str]) -> Sequence[str]:
    return [response] if isinstance(response, str) else response
