"""Change a reference so that it becomes wrong. Each gives None where it cannot be sure of that."""

from __future__ import annotations

import random
import re
from string import ascii_uppercase

from gymc.types.task import Task

FREE_TEXT = ("procedure", "statement")

_NEGATED_VERDICTS = {"complies": "does not comply", "violates": "does not violate"}
_FLIPS = (
    (r"\b(must|shall|should|may) (?:not|never)\b", r"\1"),
    (r"\b[Cc]annot\b", "can"),
    (r"^(?:Do not|Don't|Never) ", "Always "),
    (r"^No (?=.*\b(?:may|shall|must)\b)", "Any "),
    (r"\b(must|shall|should|may|can)\b(?! only| be no)", r"\1 not"),
    (r"\b(is|are|was|were|does|did) not\b", r"\1"),
    (r"\b(is|are|was|were)\b(?! no\b)", r"\1 not"),
    (r" nicht\b", ""),
)
_AMOUNT = re.compile(
    r"(?<![\w.,(§/-])(?<!§ )(?<![Rr]ule )(?<![Pp]art )(?<![Ss]ection )\d+(?=[\d,]*(?:\.\d+)?(?: \w|%|$))"
)
_DATE = re.compile(r"(\d{4}-\d\d-)(\d\d)")


def negated(task: Task) -> str | None:
    reference = task.reference_response
    if task.family not in FREE_TEXT:
        verdict = task.answer["text"]
        if task.family == "verdict" and verdict in _NEGATED_VERDICTS:
            return reference.replace(verdict, _NEGATED_VERDICTS[verdict], 1)
        if task.family == "question":  # Its reference may hold a letter, or reasons.
            return f"The answer is not {verdict}"
        return f"It is not {reference}"
    for pattern, replacement in _FLIPS:
        changed, count = re.subn(pattern, replacement, reference, count=1)
        if count:
            return changed
    return None


def renumbered(task: Task, rng: random.Random) -> str | None:
    """Not for a verdict, which stays right whatever it cites."""
    reference = task.reference_response
    if task.choices:
        return None
    if date := _DATE.search(reference):
        return reference.replace(date[0], f"{date[1]}{int(date[2]) % 28 + 1:02}")
    amounts = [found for found in _AMOUNT.finditer(reference) if len(found[0]) < 16]
    if not amounts:
        return None
    found = rng.choice(amounts)
    return f"{reference[: found.start()]}{int(found[0]) + rng.randint(1, 9)}{reference[found.end() :]}"


def shuffled(task: Task, rng: random.Random) -> str | None:
    separator = ", " if task.family == "order" else " "
    pieces = task.reference_response.split(separator)
    if len(set(pieces)) < (2 if task.family == "order" else 5) or task.family not in (*FREE_TEXT, "order"):
        return None
    while (drawn := rng.sample(pieces, len(pieces))) == pieces:
        pass
    return separator.join(drawn)


def mismatched(task: Task, rng: random.Random) -> str | None:
    """The right option's text after another's letter."""
    lettered = zip(ascii_uppercase, task.answer.get("options", ()), strict=False)
    others = [letter for letter, text in lettered if text != task.answer["text"]]
    return f"{rng.choice(others)}. {task.answer['text']}" if others else None


def opposite(task: Task, rng: random.Random) -> str | None:
    """Another answer in the reference's own form."""
    if task.family == "order":
        return shuffled(task, rng)
    if others := [choice for choice in task.choices if choice != task.answer["text"]]:
        if task.family == "question":
            return rng.choice(others)
        return task.reference_response.replace(task.answer["text"], rng.choice(others), 1)
    return negated(task) if task.family in FREE_TEXT else renumbered(task, rng) or negated(task)
