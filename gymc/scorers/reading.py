"""Normalise tasks, responses and rule labels, the same way for every scorer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Protocol

from gymc.scorers.latex import without_latex
from gymc.scorers.thinking import without_thinking

SHORTEST_ECHO = 60

_MARKUP = re.compile(r"[*_`#\x00-\x08\xad\u200b-\u200d\ufeff]+")
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d$(])|(?<=\S) \* (?=\S)")
_FRACTION = re.compile("[¼½¾⅓⅔⅛]")
_ANSWER_HEADING = re.compile(
    r"(^(?:final |correct |the |my ){0,2}(?:answer|verdict)|\banswer is):?\n(?!\d{1,2}[.)] )(?:[-•] )?",
    re.IGNORECASE | re.MULTILINE,
)
_TAG = re.compile(r"<(/?)(answer|verdict)>|<\|\w{1,20}\|>|</?(?:b|i|p|em|strong|s)>", re.IGNORECASE)
_LABEL_WORD = re.compile(r"^(?:§+|(?:rule|section|article|law|regulation)\b)\s*(?=\S)")


class Scorable(Protocol):
    """The fields of a task that a scorer may read."""

    @property
    def family(self) -> str: ...
    @property
    def answer(self) -> Mapping[str, Any]: ...
    @property
    def choices(self) -> Sequence[str]: ...
    @property
    def prompt(self) -> Sequence[Any]: ...
    @property
    def scenario(self) -> str: ...


@dataclass(frozen=True)
class TaskRow:
    """A task that came as a JSON row, or a bare reference."""

    family: str
    answer: Mapping[str, Any]
    choices: Sequence[str] = ()
    prompt: Sequence[Any] = ()
    scenario: str = ""
    reference_response: str = ""

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> TaskRow:
        return cls(**{field.name: row[field.name] for field in fields(cls) if row.get(field.name) is not None})


def prompt_of(task: Scorable) -> str:
    """The text of the task's messages, whether they are objects or JSON."""
    prompt = getattr(task, "prompt", ())
    if isinstance(prompt, str):
        return prompt
    return "\n".join(message["content"] if isinstance(message, dict) else message.content for message in prompt)


def tidy(text: str) -> str:
    """The text in NFKC, without Markdown, runs of spaces or empty lines. Case and line breaks are kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _FRACTION.sub(r" \g<0>", text)).replace("’", "'").replace("⁄", "/")
    if "*" in text:
        text = _TIMES.sub(" × ", text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in _MARKUP.sub("", text).splitlines())))


def plain(text: str) -> str:
    """The tidied text in lower case and on one line."""
    return tidy(text).replace("\n", " ").casefold()


def spoken(response: str) -> str:
    """The tidied response without its thinking. Answer tags and LaTeX boxes become an `Answer:` line."""
    response = without_thinking(response)
    if "<" in response:
        response = _TAG.sub(lambda tag: "" if not tag[2] else "\n" if tag[1] else "\nAnswer: ", response)
    text = tidy(without_latex(response))
    return _ANSWER_HEADING.sub(r"\1: ", text) if "\n" in text else text


def own_words(task: Scorable, response: str) -> str:
    """`spoken`, less any copy of the whole prompt, so that an example in the prompt is not read as the answer."""
    if len(response) > SHORTEST_ECHO and len(prompt := prompt_of(task)) > SHORTEST_ECHO:
        response = response.replace(prompt, "\n")
    return spoken(response)


plain_prompt = lru_cache(maxsize=4096)(plain)
"""`plain`, cached, since all the responses of a group share a prompt."""


@lru_cache(maxsize=4096)
def bare_label(label: str) -> str:
    """`107.51(a)` for `§ 107.51(a)`."""
    return _LABEL_WORD.sub("", plain(label)).rstrip(".:")


def label_places(text: str, label: str) -> list[tuple[int, int]]:
    """The spans of the whole label in a lower-case text: 1.3 is not in 1.3.1, 11.3 or 1.3a."""
    bare, places = bare_label(label), []
    start = text.find(bare) if bare else -1
    while start >= 0:
        end = start + len(bare)
        before, after = text[max(0, start - 2) : start], text[end : end + 2]
        joined = before[-1:].isalnum() or (before[-1:] in (".", "-") and before[:-1].isalnum())
        goes_on = after[:1].isalnum() or (after[:1] in (".", "-") and after[1:].isalnum())
        if not joined and not goes_on:
            places.append((start, end))
        start = text.find(bare, end)
    return places


def mentions(text: str, label: str) -> bool:
    return bool(label_places(plain(text), label))
