"""Nerdle's secrets, the hints that a guess earns, and the secrets that hints leave.

A set of secrets is an int with one bit for each, so that a hint narrows it in a few microseconds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

CELLS = 8
RIGHT, ELSEWHERE, ABSENT = "012"


@cache
def secrets() -> tuple[str, ...]:
    """Every secret, sorted. Three operators, or two with five digits before the =, leave no cell for the result."""
    return tuple(sorted({equation for equation in (*_with_one_sign(), *_with_two_signs()) if len(equation) == CELLS}))


def _with_one_sign() -> Iterator[str]:
    """One operand has at most two digits. It and the result give the other."""
    for small in range(1, 100):
        for result in range(1000 if small < 10 else 100):
            if result > small:
                yield from (f"{small}+{result - small}={result}", f"{result - small}+{small}={result}")
            if result and result % small == 0:
                yield from (f"{small}*{result // small}={result}", f"{result // small}*{small}={result}")
            if result:
                yield f"{small * result}/{small}={result}"
            yield f"{small + result}-{small}={result}"


def _with_two_signs() -> Iterator[str]:
    one, two = range(1, 10), range(10, 100)
    for ranges in ((one, one, one), (two, one, one), (one, two, one), (one, one, two)):
        limit = 10 if two in ranges else 100
        for a, b, c in product(*ranges):
            for signs, top, bottom in (
                ("++", a + b + c, 1), ("+-", a + b - c, 1), ("+*", a + b * c, 1), ("+/", a * c + b, c),
                ("-+", a - b + c, 1), ("--", a - b - c, 1), ("-*", a - b * c, 1), ("-/", a * c - b, c),
                ("*+", a * b + c, 1), ("*-", a * b - c, 1), ("**", a * b * c, 1), ("*/", a * b, c),
                ("/+", a + b * c, b), ("/-", a - b * c, b), ("/*", a * c, b), ("//", a, b * c),
            ):  # fmt: skip
                if 0 <= top < limit * bottom and top % bottom == 0:
                    yield f"{a}{signs[0]}{b}{signs[1]}{c}={top // bottom}"


def feedback(secret: str, guess: str) -> str:
    """A mark for each cell: exact cells first, then the others from the left, each symbol of the secret used once."""
    unmatched = [symbol for symbol, guessed in zip(secret, guess, strict=True) if symbol != guessed]
    marks = ""
    for symbol, guessed in zip(secret, guess, strict=True):
        if symbol == guessed:
            marks += RIGHT
        elif guessed in unmatched:
            unmatched.remove(guessed)
            marks += ELSEWHERE
        else:
            marks += ABSENT
    return marks


def everything() -> int:
    return (1 << len(secrets())) - 1


@cache
def _sets() -> tuple[dict[tuple[int, str], int], dict[tuple[str, int], int]]:
    """The secrets by (cell, symbol), and by (symbol, a count that they reach)."""
    in_cell: dict[tuple[int, str], int] = defaultdict(int)
    at_least: dict[tuple[str, int], int] = defaultdict(int)
    for index, secret in enumerate(secrets()):
        bit = 1 << index
        for cell, symbol in enumerate(secret):
            in_cell[cell, symbol] |= bit
            at_least[symbol, secret.count(symbol, 0, cell + 1)] |= bit
    return in_cell, at_least


def narrowed(candidates: int, guess: str, marks: str) -> int:
    """Those of the candidates that would give the guess these marks."""
    in_cell, at_least = _sets()
    present = [symbol for symbol, mark in zip(guess, marks, strict=True) if mark != ABSENT]
    ruled_out = 0
    for cell, (symbol, mark) in enumerate(zip(guess, marks, strict=True)):
        if mark == RIGHT:
            candidates &= in_cell[cell, symbol]
        else:
            ruled_out |= in_cell[cell, symbol]
        if mark == ABSENT:
            ruled_out |= at_least[symbol, present.count(symbol) + 1]
        else:
            candidates &= at_least[symbol, present.count(symbol)]
    return candidates ^ (candidates & ruled_out)


def members(candidates: int) -> list[str]:
    every, found = secrets(), []
    while candidates:
        index = candidates.bit_length() - 1
        found.append(every[index])
        candidates ^= 1 << index
    return found[::-1]
