"""Nerdle: the reward of a whole game, or of one guess after a history."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gymc.scorers.games.arithmetic import tokens_of, value_of, with_plain_signs
from gymc.scorers.games.equations import CELLS, everything, feedback, narrowed
from gymc.scorers.games.tags import blocks
from gymc.scorers.thinking import without_thinking
from gymc.types.score import Score

CONSOLATION = {"format": 0.02, "valid": 0.04, "consistent": 0.09, "progress": 0.10}
"""The partial rewards of a lost game. Together they are half of the least that a win earns."""

_EQUATION = re.compile(r"([0-9]+(?:[-+*/][0-9]+)+)=([0-9]+)")


class Try(NamedTuple):
    guess: str | None
    fault: str
    """Why the guess earns no hints. Empty if it does."""


def read_try(reply: str, earlier: Sequence[str]) -> Try:
    """`earlier` holds the guesses that have had their hints."""
    found = {"".join(with_plain_signs(block).split()) for block in blocks(without_thinking(reply), "guess")}
    if len(found) != 1:
        return Try(None, "it has several guesses" if found else "it has no guess in <guess></guess>")
    guess = found.pop()
    if len(guess) != CELLS:
        return Try(guess[:40], f"it has {len(guess)} characters, not {CELLS}")
    return Try(guess, "it was guessed before" if guess in earlier else _fault(guess))


@lru_cache(maxsize=1 << 15)
def _fault(guess: str) -> str:
    if not (sides := _EQUATION.fullmatch(guess)):
        return "it is not a calculation with + - * /, then =, then a number"
    try:
        left, right = (value_of(tokens_of(side)) for side in sides.groups())
    except ValueError as fault:
        return str(fault)
    return "" if left == right else f"{sides[1]} is {left}, not {right}"


def candidates_after(secret: str, guesses: Sequence[str]) -> int:
    candidates = everything()
    for guess in guesses:
        candidates = narrowed(candidates, guess, feedback(secret, guess))
    return candidates


def tries_of(answer: Mapping[str, Any]) -> int:
    return 1 if answer["history"] else int(answer["tries"])


def score_nerdle(answer: Mapping[str, Any], replies: Sequence[str]) -> Score:
    """Each reply is a try, whatever it holds. Replies that call a tool are no tries, and must be left out.

    `answer["par"]` is what full marks take: in a whole game the most tries, and after a history the most secrets left.
    """
    secret, guesses, allowed = answer["secret"], list(answer["history"]), tries_of(answer)
    candidates = candidates_after(secret, guesses)
    before, tries, consistent = candidates.bit_count(), [], 0
    for reply in replies[:allowed]:
        guess, fault = this = read_try(reply, guesses)
        tries.append(this)
        if guess is not None and not fault:
            consistent += all(feedback(guess, old) == feedback(secret, old) for old in guesses)
            candidates = narrowed(candidates, guess, feedback(secret, guess))
            guesses.append(guess)
            if guess == secret:
                break
    solved, used, left = guesses[-1:] == [secret], len(tries), candidates.bit_count()
    # Shares of all the tries that an unsolved game had, so that stopping early cannot raise them.
    whole = used if solved else allowed
    parts = {
        "format": sum(each.guess is not None for each in tries) / whole,
        "valid": sum(not each.fault for each in tries) / whole,
        "consistent": consistent / whole,
        "progress": 1.0 if solved else _progress(before, left),
        "solved": float(solved),
        "guesses_used": whole / allowed,
    }
    last = next((each.guess for each in reversed(tries) if each.guess is not None), None)
    if answer["history"] and consistent:
        reward = 1.0 if left <= answer["par"] else 0.6 + 0.4 * parts["progress"] / _progress(before, answer["par"])
        why = "Solved." if solved else f"The guess agrees with every hint, and leaves {left} of {before} secrets."
    elif solved:
        reward = 0.5 + 0.5 * min(1, answer["par"] / used) * parts["valid"]
        wasted = sum(bool(each.fault) for each in tries)
        why = f"Solved on try {used}, where par is {answer['par']}." + (f" Tries wasted: {wasted}." if wasted else "")
    else:
        reward = sum(weight * parts[name] for name, weight in CONSOLATION.items())
        why = _why_not(tries, allowed, consistent, left)
    parsed = bool(tries) and all(each.guess is not None for each in tries)
    correct = consistent > 0 if answer["history"] else solved
    return Score(reward, {"correct": float(correct), "parsed": float(parsed), **parts}, why, last)


def _progress(before: int, left: int) -> float:
    """The share of the missing information that was gained."""
    return 1 - math.log(left) / math.log(before) if before > 1 else 0.0


def _why_not(tries: Sequence[Try], allowed: int, consistent: int, left: int) -> str:
    if allowed == 1 and tries:
        return f"The try is not valid: {tries[0].fault}." if tries[0].fault else "The guess misses, against the hints."
    valid = sum(not each.fault for each in tries)
    return (
        f"Not solved. Of {allowed} tries, {valid} were valid and {consistent} fitted the hints. Secrets left: {left}."
    )
