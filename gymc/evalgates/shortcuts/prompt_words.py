"""What a shortcut sees of a task: the words of its prompt."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, zip_longest

from gymc.types.task import Task

NEGATION = re.compile(r"\b(?:not?|never|cannot|nobody|none|neither|untrue|false|fails?)\b|n['’]t\b", re.I)
UNKNOWN = re.compile(r"\b(?:whether|unknown|unclear|not known|not stated|not recorded)\b", re.I)
NUMBER = re.compile(r"(?<![\w.§])(?<!§ )(?<!Rule )\d+(?:,\d{3})*(?:\.\d+)?")

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^\sa-z\d])|\n")
_STOCK = frozenset(
    """a an the of to in on at by for from with and or is are was were be been being has have had do does did it its
    that this these those not no any as must shall may can if unless than s t untrue false would say someone claims but
    whether known unknown unclear nobody record show case there fact""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> frozenset[str]:
    """Of the words of substance."""
    return frozenset(re.sub("(?:ies|ied|ing|es|ed|[sey])$", "", word)[:6] or word for word in set(words(text)) - _STOCK)


def likeness(text: str, other: str) -> float:
    """The share of the stems of `text` that `other` has."""
    return len(stems(text) & stems(other)) / max(1, len(stems(text)))


def most_like(texts: Iterable[str], other: str) -> str:
    """The one that shares most with `other` and has least besides. Empty if there is none."""
    return max(texts, key=lambda text: len(stems(text) & stems(other)) + likeness(text, other), default="")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def last_words(scenario: str) -> list[str]:
    """Its sentences, less any that the next one says again, as a correction does."""
    told = sentences(scenario)
    repeats = (likeness(later, earlier) > 0.9 and len(stems(later)) > 1 for earlier, later in pairwise(told))
    return [sentence for sentence, repeated in zip_longest(told, repeats) if not repeated]


def numbers(text: str) -> list[float]:
    return [float(found.replace(",", "")) for found in NUMBER.findall(text)]


def paragraphs(task: Task) -> list[str]:
    """The prompt without its scenario."""
    text = "\n\n".join(message.content for message in task.prompt)
    return "".join(text.rpartition(task.scenario or "\0")[::2]).split("\n\n")


def passage_of(task: Task) -> str:
    """An exam's passage, or else the paragraph of the prompt that is most like the scenario."""
    if "passage" in task.answer:
        return shown if (shown := str(task.answer["passage"])) in task.prompt[-1].content else ""
    found = paragraphs(task)
    return most_like([paragraph for paragraph in found if "\n" in paragraph] or found, task.scenario)
