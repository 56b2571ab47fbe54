"""Evaluate a tree on facts that may be only partly known.

Each variable lies in a closed interval, which is one point where it is known. Truth is 0 or 1, and a choice is its
number. The result is an interval that holds every possible value, or a `Doubt`. It may be more doubtful than the facts
warrant, as with `x > 5 or x <= 5`, but is never wrong: `search.py` makes it exact.
"""

from __future__ import annotations

import calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from gymc.compiler.rules.dimensions import DAY, Exact, business_days_from, day_of, whole
from gymc.compiler.rules.nodes import Node

Interval = tuple[Exact, Exact]
Box = Mapping[str, Interval]
TRUE: Interval = (1, 1)
FALSE: Interval = (0, 0)


@dataclass(frozen=True, slots=True)
class Doubt:
    about: tuple[str, ...] = ()
    """The variables that could settle it. With none, there is no value: a division by zero, or no rule that sets it."""


Result = Interval | Doubt
NO_VALUE = Doubt()


class Evaluator:
    """The values of trees on one set of facts. An amount or term that several of them use is worked out once."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._named: dict[Node, Result] = {}

    def __call__(self, node: Node) -> Result:
        op = node.op
        if op == "variable":
            low, high = interval = self._box[node.name]
            return Doubt(node.variables) if node.kind.sort == "truth" and low != high else interval
        if op == "literal":
            return node.value, node.value
        if op in ("and", "or"):
            return self._connective(node, FALSE if op == "and" else TRUE)
        if op == "first":
            return self._first(node)
        if op in ("amount", "term"):
            if node not in self._named:
                self._named[node] = self._amount(node) if op == "amount" else self(node.args[0])
            return self._named[node]
        values = []
        for arg in node.args:
            if isinstance(value := self(arg), Doubt):
                return value
            values.append(value)
        result = _among(node, *values) if op == "among" else _OPERATIONS[op](*values)
        return self.doubt(node) if result is None else result

    def doubt(self, node: Node) -> Doubt:
        return Doubt(tuple(name for name in node.variables if self._box[name][0] != self._box[name][1]))

    def _connective(self, node: Node, decisive: Interval) -> Result:
        result: Result = TRUE if decisive is FALSE else FALSE
        for arg in node.args:
            value = self(arg)
            if isinstance(value, Doubt):
                result = result if isinstance(result, Doubt) and result.about else value
            elif value == decisive:
                return decisive
        return result

    def _first(self, node: Node) -> Result:
        for guard, formula in zip(node.args[::2], node.args[1::2], strict=True):
            if (fits := self(guard)) != FALSE:
                return fits if isinstance(fits, Doubt) else self(formula)
        return NO_VALUE

    def _amount(self, node: Node) -> Result:
        values = []
        for guard, formula in zip(node.args[::2], node.args[1::2], strict=True):
            if (fits := self(guard)) != FALSE:
                if isinstance(value := fits if isinstance(fits, Doubt) else self(formula), Doubt):
                    return value
                values.append(value)
        if len(values) == 1 or len({end for value in values for end in value}) == 1:
            return values[0]
        return self.doubt(node) if any(low != high for low, high in values) else NO_VALUE


def _among(node: Node, choice: Interval) -> Interval | None:
    inside = {option in node.options for option in range(int(choice[0]), int(choice[1]) + 1)}
    return None if len(inside) > 1 else TRUE if True in inside else FALSE


def _less(left: Interval, right: Interval) -> Interval | None:
    return TRUE if left[1] < right[0] else FALSE if left[0] >= right[1] else None


def _equal(left: Interval, right: Interval) -> Interval | None:
    if left[1] < right[0] or right[1] < left[0]:
        return FALSE
    return TRUE if left[0] == left[1] == right[0] == right[1] else None


def _not(truth: Interval | None) -> Interval | None:
    return None if truth is None else FALSE if truth[0] else TRUE


def _times(left: Interval, right: Interval) -> Interval:
    if left[0] is left[1] and right[0] is right[1]:
        product = whole(left[0] * right[0])
        return product, product
    if left[0] >= 0 and right[0] >= 0:
        return whole(left[0] * right[0]), whole(left[1] * right[1])
    corners = [one * other for one in left for other in right]
    return min(corners), max(corners)


def _divided(left: Interval, right: Interval) -> Interval | None:
    return None if right[0] <= 0 <= right[1] else _times(left, (1 / Fraction(right[1]), 1 / Fraction(right[0])))


def _rounding(multiples: Callable[[Exact, Exact], int]) -> Callable[[Interval, Interval], Interval]:
    return lambda value, step: (multiples(value[0], step[0]) * step[0], multiples(value[1], step[0]) * step[0])


def _shifted(moment: Exact, months: Exact) -> int:
    """A day that the later month lacks becomes its last."""
    day = day_of(moment)
    year, month = divmod(day.year * 12 + day.month - 1 + months // 1, 12)
    if not date.min.year <= year <= date.max.year:
        return (date.min if year < date.min.year else date.max).toordinal() * DAY
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1])).toordinal() * DAY


def _worked(moment: Exact, days: Exact) -> int:
    return business_days_from(day_of(moment), days // 1).toordinal() * DAY


_OPERATIONS: dict[str, Callable[..., Interval | None]] = {
    "not": _not,
    "<": _less,
    ">": lambda left, right: _less(right, left),
    "<=": lambda left, right: _not(_less(right, left)),
    ">=": lambda left, right: _not(_less(left, right)),
    "==": _equal,
    "!=": lambda left, right: _not(_equal(left, right)),
    "+": lambda left, right: (left[0] + right[0], left[1] + right[1]),
    "-": lambda left, right: (left[0] - right[1], left[1] - right[0]),
    "*": _times,
    "/": _divided,
    "+months": lambda day, months: (_shifted(day[0], months[0]), _shifted(day[1], months[1])),
    "-months": lambda day, months: (_shifted(day[0], -months[1]), _shifted(day[1], -months[0])),
    "+business": lambda day, count: (_worked(day[0], count[0]), _worked(day[1], count[1])),
    "-business": lambda day, count: (_worked(day[0], -count[1]), _worked(day[1], -count[0])),
    "over": lambda value: value,
    "min": lambda *values: (min(low for low, _ in values), min(high for _, high in values)),
    "max": lambda *values: (max(low for low, _ in values), max(high for _, high in values)),
    "abs": lambda value: (max(0, value[0], -value[1]), max(-value[0], value[1])),
    "round": _rounding(lambda value, step: (2 * value + step) // (2 * step)),
    "round_up": _rounding(lambda value, step: -(-value // step)),
    "round_down": _rounding(lambda value, step: value // step),
}
