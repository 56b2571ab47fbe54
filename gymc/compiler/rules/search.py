"""Make evaluation exact, by splitting what is unknown into cells until a tree has one value in each."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gymc.compiler.rules.dimensions import Exact, whole
from gymc.compiler.rules.evaluator import TRUE, Box, Doubt, Evaluator, Interval
from gymc.compiler.rules.nodes import Node

MOST_CELLS = 4000


class TooHardError(Exception):
    """The search was cut off. Nothing may be concluded from that."""


@dataclass(frozen=True)
class Domain:
    """The multiples of `step`, counted from `origin`, that lie from `low` to `high`."""

    low: Exact
    high: Exact
    step: Exact = 1
    origin: Exact = 0
    marks: tuple[Exact, ...] = ()
    """The values that rules compare it with, in order. Splitting at these first is quicker than halving."""

    @cached_property
    def ends(self) -> Interval:
        return self.ceiling(self.low), self.floor(self.high)

    def floor(self, value: Exact) -> Exact:
        return whole((value - self.origin) // self.step * self.step + self.origin)

    def ceiling(self, value: Exact) -> Exact:
        return whole(self.origin - (self.origin - value) // self.step * self.step)

    def pick(self, interval: Interval, rng: random.Random) -> Exact:
        return whole(interval[0] + rng.randint(0, (interval[1] - interval[0]) // self.step) * self.step)

    def marks_in(self, interval: Interval) -> list[Exact]:
        return [mark for mark in self.marks if interval[0] <= mark <= interval[1]]

    def split(self, interval: Interval) -> list[Interval]:
        low, high = interval
        marks = self.marks_in(interval)
        cut = marks[len(marks) // 2] if marks else None
        under = whole(low + (high - low) // self.step // 2 * self.step) if cut is None else self.floor(cut)
        on_a_mark = under == cut
        parts = [(low, under - self.step), (under, under)] if on_a_mark else [(low, under)]
        return [part for part in (*parts, (under + self.step, high)) if part[0] <= part[1]]


Domains = Mapping[str, Domain]


def cells(node: Node, box: Box, domains: Domains) -> Iterator[tuple[Exact | None, Box]]:
    """Parts that together make up `box`, the largest first, each with the tree's one value there, or None for none."""
    waiting = deque([box])
    for _ in range(MOST_CELLS):
        cell = waiting.popleft()
        evaluation = Evaluator(cell)
        result = evaluation(node)
        if not isinstance(result, Doubt) and result[0] == result[1]:
            yield result[0], cell
        elif about := (result if isinstance(result, Doubt) else evaluation.doubt(node)).about:
            name = about[0] if len(about) == 1 else max(about, key=lambda name: _promise(domains[name], cell[name]))
            waiting += ({**cell, name: part} for part in domains[name].split(cell[name]))
        else:
            yield None, cell
        if not waiting:
            return
    raise TooHardError


def _promise(domain: Domain, interval: Interval) -> tuple[bool, Fraction]:
    return bool(domain.marks_in(interval)), Fraction(interval[1] - interval[0], domain.high - domain.low)


def find(goal: Node, box: Box, domains: Domains) -> Box | None:
    """A part of `box` in which the condition holds throughout. None proves that it holds nowhere."""
    return next((cell for value, cell in cells(goal, box, domains) if value == TRUE[0]), None)


def box_of(known: Mapping[str, Exact], names: tuple[str, ...], domains: Domains) -> dict[str, Interval]:
    return {name: (known[name], known[name]) if name in known else domains[name].ends for name in names}
