"""Expressions as trees. A tree can be built only if its units agree, so evaluation meets no mistakes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from gymc.compiler.rules import dimensions
from gymc.compiler.rules.dimensions import Dimension, Exact, SpecUnit
from gymc.compiler.rules.specfile import MistakeError

DEEPEST = 80
MOST_FACTORS = 64
"""A formula that squares an amount again and again would otherwise need more digits than memory holds."""

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_PERIODS = {dimensions.TIME: "", dimensions.CALENDAR: "months", dimensions.BUSINESS: "business"}
NO_OR_YES = ("no", "yes")
ROUNDINGS = ("round", "round_up", "round_down")


@dataclass(frozen=True)
class ValueType:
    sort: Literal["truth", "number", "date", "choice"]
    dimension: Dimension = ()

    def __str__(self) -> str:
        names = {"truth": "a condition", "date": "a date", "choice": "a choice"}
        return names.get(self.sort) or dimensions.described(self.dimension)


TRUTH, DATE, CHOICE, PLAIN = ValueType("truth"), ValueType("date"), ValueType("choice"), ValueType("number")


@dataclass(eq=False, slots=True)
class Node:
    """`op` is an operator or function of the language, or one of these:

    `literal`; `variable`; `among`, a choice that is one of the options numbered in `options`; `first`, whose
    arguments are condition, value, condition, value; `amount`, the same but all that hold must agree; `term`;
    `over`, a function of every item of a list, whose argument is `template` written out for each.
    """

    op: str
    kind: ValueType
    args: tuple[Node, ...] = ()
    name: str = ""
    """Of a variable, amount or term. For a literal, its words."""
    value: Exact = 0
    options: frozenset[int] = frozenset()
    unit: SpecUnit | None = None
    """In which the value is best told."""
    words: tuple[str, ...] = ()
    """The values of an outcome, which is an `amount` that is a choice."""
    template: Node | None = None
    variables: tuple[str, ...] = field(init=False)
    depth: int = field(init=False)
    factors: int = field(init=False)

    def __post_init__(self) -> None:
        own = [self.name] if self.op == "variable" else []
        self.variables = tuple(dict.fromkeys([*own, *(name for arg in self.args for name in arg.variables)]))
        self.depth = 1 + max((arg.depth for arg in self.args), default=0)
        factors = [arg.factors for arg in self.args] or [1]
        self.factors = sum(factors) if self.op in ("*", "/") else max(factors)

    def walk(self, *, through_names: bool = True) -> Iterator[Node]:
        """Each node once, this one first."""
        seen, waiting = set(), [self]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                yield node
                if through_names or node.op not in ("amount", "term"):
                    waiting += reversed(node.args)


ALWAYS, NEVER = Node("and", TRUTH), Node("or", TRUTH)
NOTHING = Node("first", PLAIN)
"""The cell of a table that gives no value."""


def bounded(node: Node) -> Node:
    if node.depth > DEEPEST or node.factors > MOST_FACTORS:
        raise MistakeError("this is nested too deeply, or multiplies too many values. Simplify it.")
    return node


def condition(node: Node) -> Node:
    if node.kind == CHOICE:
        raise MistakeError(f"{node.name} is a choice. Write `{node.name} is` and one of its options.")
    if node.kind != TRUTH:
        raise MistakeError(f"this gives {node.kind}, where a condition is needed. Compare it with a value.")
    return node


def joined(op: str, parts: Iterable[Node]) -> Node:
    """`and` or `or`."""
    args = tuple(condition(part) for part in parts if part is not (ALWAYS if op == "and" else NEVER))
    return args[0] if len(args) == 1 else Node(op, TRUTH, args) if args else ALWAYS if op == "and" else NEVER


def all_of(*parts: Node) -> Node:
    return joined("and", parts)


def negated(node: Node) -> Node:
    if node is ALWAYS or node is NEVER:
        return NEVER if node is ALWAYS else ALWAYS
    return node.args[0] if node.op == "not" else Node("not", TRUTH, (condition(node),))


def alike(verb: str, *args: Node) -> ValueType:
    """The kind that the values share."""
    first = args[0]
    for arg in args:
        if arg.kind.sort in ("truth", "choice"):
            raise MistakeError(f"cannot {verb} {arg.kind}. Use a number or a date here.")
        for bare, other in ((first, arg), (arg, first)):
            # 5 beside a percentage would mean 500%.
            unit = other.unit
            if _is_bare(bare) and unit and unit.standard != "count" and unit.words:
                raise MistakeError(f"{bare.name} needs a unit. Write {unit.say(unit.base(bare.value))}.")
        if arg.kind != first.kind:
            raise MistakeError(f"cannot {verb} {first.kind} and {arg.kind}. Check the units of both.")
    return first.kind


def _is_bare(node: Node) -> bool:
    return node.op == "literal" and node.kind == PLAIN and node.unit is None


def unit_of(args: Iterable[Node]) -> SpecUnit | None:
    return next((arg.unit for arg in args if arg.unit), None)


def applied(op: str, *args: Node) -> Node:
    """A comparison, a sum, a product or a function."""
    if op in COMPARISONS:
        alike("compare", *args)
        # With the limit last, as prose tells it.
        return Node(_MIRRORED.get(op, op), TRUTH, args[::-1]) if args[0].op == "literal" else Node(op, TRUTH, args)
    if op in ("min", "max"):
        return Node(op, alike("compare", *args), args, unit=unit_of(args))
    if any(arg.kind.dimension == dimensions.TEMPERATURE for arg in args):
        raise MistakeError("temperatures can be compared, but not added, multiplied or rounded. Compare them.")
    if DATE in (arg.kind for arg in args):
        return _dated(op, args)
    if op in ("*", "/"):
        return _product(op, *args)
    if op in ROUNDINGS and not (args[1].op == "literal" and args[1].value > 0):
        raise MistakeError("rounding needs a fixed step above 0, such as $0.01 or 1 m.")
    if op in ("+", "-") and any(_is_bare(arg) and arg.value == 1 for arg in args) and args[0].kind == args[1].kind:
        return Node(op, PLAIN, args, unit=unit_of(args))  # As in 1 + tax_rate.
    kind = alike("round" if op in ROUNDINGS else "add or subtract", *args)
    points = [arg.unit for arg in args if arg.unit in (dimensions.CLOCK, dimensions.YEAR)]
    if len(points) == 2:  # The time between two moments is no moment.
        return Node(op, kind, args, unit=dimensions.physical("minutes") if kind.dimension else None)
    return Node(op, kind, args, unit=points[0] if points else unit_of(args))


def _product(op: str, left: Node, right: Node) -> Node:
    for arg in (left, right):
        alike("multiply or divide", arg)
    if op == "/" and right.op == "literal" and right.value == 0:
        raise MistakeError("this divides by zero. Correct the divisor.")
    dimension = dimensions.combined(left.kind.dimension, right.kind.dimension, 1 if op == "*" else -1)
    known = [node.unit for side in (left, right) for node in side.walk(through_names=False) if node.unit]
    fitting = (unit for unit in known if unit.dimension == dimension and (dimension or unit.standard == "count"))
    return Node(op, ValueType("number", dimension), (left, right), unit=next(fitting, None))


def _dated(op: str, args: tuple[Node, ...]) -> Node:
    if op == "-" and args[0].kind == args[1].kind:
        return Node(op, ValueType("number", dimensions.TIME), args, unit=dimensions.physical("days"))
    day, period = (args[::-1] if op == "+" and args[0].kind != DATE else args) if len(args) == 2 else (*args, *args)
    if op not in ("+", "-") or day.kind != DATE or period.kind.dimension not in _PERIODS:
        raise MistakeError("a date takes only + or - with a period. Write, for example, start + 14 days.")
    counted = _PERIODS[period.kind.dimension]
    if period.op == "literal" and period.value % (1 if counted else dimensions.DAY):
        raise MistakeError(f"a date moves by whole days or months, and {period.name} is neither. Round it.")
    return Node(op + counted, DATE, (day, period))
