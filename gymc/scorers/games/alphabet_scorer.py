"""Alphabet sort: score the similarity of each turn's list to its reference."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from statistics import fmean
from typing import Any

from gymc.scorers.games.tags import as_replies, blocks
from gymc.scorers.thinking import without_thinking
from gymc.types.score import Score

TAGS = ("alphabetical_sorted", "combined_alphabetical_sorted")
LONGEST = 20
"""A list this many times as long as its reference is under 0.1 alike, and counts as 0 without the slow comparison."""

_NAME = re.compile(r"[^\n<]+")


def tag_of(turn: int) -> str:
    """Turns count from 0."""
    return TAGS[turn > 0]


def score_alphabet_sort(answer: Mapping[str, Any], replies: Sequence[str]) -> Score:
    """`answer["references"]` has each turn's list, a name a line. A turn with no reply is not alike at all."""
    references, power = answer["references"], answer.get("similarity_power", 4)
    tags = answer.get("tags") or [tag_of(turn) for turn in range(len(references))]
    if len(references) > 1 and replies and not any(replies[1:]):
        # One text may hold a whole episode, as `reference_response` does. In play, later names cannot be known by then.
        replies = _turns_in(replies[0])
    padded = [*replies, *[""] * len(references)]
    lists = [list(map(_lines, blocks(without_thinking(reply), tag))) for reply, tag in zip(padded, tags, strict=False)]
    alike = [_similarity(written, _lines(reference)) for written, reference in zip(lists, references, strict=True)]
    reward = fmean(s**power for s in alike) if answer.get("power_per_turn", True) else fmean(alike) ** power
    parts = {"correct": float(min(alike) == 1), "parsed": float(all(lists)), "similarity": fmean(alike)}
    notes = [
        f"{similarity:.3f}" if written else f"0 (no <{tag}>)"
        for similarity, written, tag in zip(alike, lists, tags, strict=True)
    ]
    why = "Every list is right." if parts["correct"] else f"Similarity by turn: {', '.join(notes)}."
    return Score(reward, parts, why, lists[-1][-1][:1000] if lists[-1] else None)


def _turns_in(text: str) -> list[str]:
    return re.split(f"(?=<{TAGS[1]}>)", without_thinking(text), flags=re.IGNORECASE)


def of_reference(reference: Any, response: str | Sequence[str]) -> Score:
    """One reference, or a list with one for each turn: text with or without its tags, or a list of names.

    An object holds that under `references`, beside `similarity_power` and `power_per_turn`.
    """
    settings = dict(reference) if isinstance(reference, Mapping) else {"references": reference}
    given = settings.get("references")
    if isinstance(given, str):
        given = [turn for turn in _turns_in(given) if turn.strip()]
    if not isinstance(given, list | tuple) or not given:
        raise ValueError("the reference must be a list that has the sorted names of each turn")
    if len(as_replies(response)) == 1 and all(isinstance(name, str) and _NAME.fullmatch(name) for name in given):
        given = [given]  # The names of one turn, since a later turn never has a single name.
    power = settings.get("similarity_power", 4)
    if (
        type(power) not in (int, float)
        or not 0 < power < 1000
        or type(settings.get("power_per_turn", True)) is not bool
    ):
        raise ValueError('"similarity_power" must be a positive number, and "power_per_turn" true or false')
    tags, references = zip(*(_untagged(each, turn) for turn, each in enumerate(given)), strict=True)
    return score_alphabet_sort(settings | {"references": references, "tags": tags}, as_replies(response))


def _untagged(reference: Any, turn: int) -> tuple[str, str]:
    if isinstance(reference, list | tuple) and all(isinstance(name, str) for name in reference):
        reference = "\n".join(reference)
    if not isinstance(reference, str) or not reference.strip():
        raise ValueError(f"the reference of turn {turn + 1} must be text or a list of names, and not empty")
    return next(((tag, found[-1]) for tag in TAGS if (found := blocks(reference, tag))), (tag_of(turn), reference))


def _lines(text: str) -> str:
    return "\n".join(stripped for line in text.lower().splitlines() if (stripped := line.strip()))


def _similarity(lists: Sequence[str], reference: str) -> float:
    """The last list's similarity. Several lists count only if each beats the one before, so guessing cannot pay."""
    best = -1.0
    for written in lists:
        if written == reference:
            alike = 1.0
        elif len(written) > LONGEST * len(reference):
            alike = 0.0
        else:
            # By default difflib ignores every common letter of a text from 200 characters on.
            alike = SequenceMatcher(None, written, reference, autojunk=False).ratio()
        if alike <= best:
            return 0.0
        best = alike
    return max(best, 0.0)
