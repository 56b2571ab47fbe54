"""Find the answer in a response, the same way for every scorer."""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

_MARKUP = str.maketrans("", "", "*_`#")
_LABEL_WORD = re.compile(r"^(?:§+|(?:rule|section|article|law|regulation)\b)\s*(?=\S)")
_DOUBT = re.compile(
    r"\b(?:not|never|no|neither|nor|cannot|\w+n['’]t|doubt\w*|false|possibly|probably|(?:un)?likely|might|either|whether|if)\b"
)
_HEDGE = re.compile(r"\b(?:maybe|perhaps|not sure|unsure|i guess|(?<!whether )or not)\b")
_TAKEN_BACK = re.compile(r" ?\?|,? (?:no|not|nothing|none|neither|or)\b")
_CLAUSE_START = re.compile(r"[.!?;:] |, (?:so|thus|hence|therefore|and|which)\b|\btherefore\b")


class Scorable(Protocol):
    """The fields of a task that a scorer may read."""

    @property
    def family(self) -> str: ...
    @property
    def answer(self) -> Mapping[str, Any]: ...
    @property
    def choices(self) -> Sequence[str]: ...


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MARKUP).casefold().split())


def said(response: str) -> str:
    """The response without its thinking, Markdown or case. Thinking that never ends has said nothing."""
    return plain(response.rpartition("</think>")[2].partition("<think>")[0])


def bare_label(label: str) -> str:
    """`107.51(a)` for `§ 107.51(a)`."""
    return _LABEL_WORD.sub("", plain(label)).rstrip(".:")


def label_pattern(label: str) -> str:
    """Matches the label whole: 1.3 is not in 1.3.1, 11.3 or 1.3a."""
    return rf"(?<![\w.]){re.escape(bare_label(label))}(?!\w|[.-]\w)"


def word_patterns(choices: Sequence[str]) -> dict[str, str]:
    """Matches each choice as a word of its own: "exact" is not in "inexact" or "non-exact"."""
    return {choice: rf"(?<![\w-]){choice}\b" for choice in choices}


def mentions(text: str, label: str) -> bool:
    return re.search(label_pattern(label), plain(text)) is not None


def one_of(text: str, patterns: Mapping[str, str]) -> tuple[str | None, str]:
    """The one choice that the text asserts. Otherwise None, and what is wrong."""
    found = [choice for choice, pattern in patterns.items() if re.search(pattern, text)]
    if len(found) != 1:
        return None, "The response gives several answers." if found else "The response gives no answer."
    last = deque(re.finditer(patterns[found[0]], text), maxlen=1)[0]
    lead_up = _CLAUSE_START.split(text[max(0, last.start() - 200) : last.start()])[-1]
    if _HEDGE.search(text) or _DOUBT.search(lead_up) or _TAKEN_BACK.match(text, last.end()):
        return None, "The response hedges or denies its answer."
    return found[0], ""
