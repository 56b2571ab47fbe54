"""Read the declarations of variables, and work out the values that each can take."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import lcm

from gymc.compiler.english.phrasing import embedded
from gymc.compiler.rules import dimensions, nodes
from gymc.compiler.rules.dimensions import DAY, Exact, SpecUnit
from gymc.compiler.rules.evaluator import Doubt, Evaluator
from gymc.compiler.rules.nodes import CHOICE, DATE, TRUTH, Node, ValueType
from gymc.compiler.rules.parser import KEYWORDS, Scope, parse
from gymc.compiler.rules.program import Variable
from gymc.compiler.rules.schema import VariableEntry
from gymc.compiler.rules.search import Domain
from gymc.compiler.rules.specfile import MistakeError, SpecFile, suggestion

VAST = 10**6
"""Where no `max` is given, values go up to this many times the largest that scenarios tell."""
FIRST_DAY = date(2026, 1, 1).toordinal() * DAY
TRUTHS = {"yes": 1, "true": 1, "on": 1, "no": 0, "false": 0, "off": 0}

_KEYS = {
    "boolean": {"denies", "always"},
    "choice": {"choices", "name"},
    "number": {"unit", "counts", "also", "min", "max", "step", "name", "sharp"},
    "integer": {"unit", "counts", "also", "min", "max", "step", "name", "sharp"},
    "money": {"currency", "min", "max", "step", "name", "sharp"},
    "date": {"min", "max", "name", "sharp"},
    "year": {"min", "max", "name", "sharp"},
    "time": {"min", "max", "step", "name", "sharp"},
    "position": {"name"},
}
_COMMON_KEYS = {"type", "says", "unknown", "only_if", "of", "cite", "span", "provision"}
_IMPLIED = {"choices": "choice", "currency": "money", "counts": "integer"} | dict.fromkeys(
    ("unit", "min", "max"), "number"
)


def identifier(name: str) -> str:
    """`late fee` is `late_fee` in an expression."""
    result = re.sub(r"[\s-]+", "_", name.strip())
    if not result.isidentifier() or result in KEYWORDS:
        raise MistakeError(f"`{name}` cannot be a name. Use letters, digits and _, and no word such as `and` or `min`.")
    return result


def declared(file: SpecFile, key: str, entry: VariableEntry | str, counted: tuple[str, ...]) -> Variable:
    if isinstance(entry, str):
        entry = VariableEntry.model_validate({"type" if entry in _KEYS else "says": entry})
    implied = (sort for field, sort in _IMPLIED.items() if getattr(entry, field) is not None)
    sort: str = entry.type or [*implied, "boolean"][0]
    for stray in sorted(entry.model_fields_set - _KEYS[sort] - _COMMON_KEYS):
        raise file.error(("variables", key, stray), f"a {sort} takes no `{stray}`. Remove it, or set `type`.")
    with file.at("variables", key):
        name = identifier(key)
    noun = embedded(entry.name or _noun(name.replace("_", " "), sort, entry))
    says = embedded(entry.says or ("" if sort == "boolean" else f"{noun} is {{}}"))
    with file.at("variables", key, "says"):
        if sort == "boolean" and (" " not in says or "{}" in says):
            raise MistakeError(f"{name} needs a clause that tells it, with no {{}}. Write `{name}: the gate is open`.")
        if sort != "boolean" and says.count("{}") != 1:
            raise MistakeError("`says` needs one {} where the value goes. Write, for example, the boat is {} long.")
    with file.at("variables", key, *{"unit", "currency"} & entry.model_fields_set):
        unit = _unit(sort, entry)
    kind = {"boolean": TRUTH, "choice": CHOICE, "date": DATE}.get(sort) or ValueType("number", unit.dimension)
    node = Node("variable", kind, name=name, unit=unit if kind.sort == "number" else None)
    grains = {
        "number": None,
        "integer": dimensions.whole(unit.factor),
        "money": Fraction(1, 100),
        "date": DAY,
        "time": 60,
    }
    grain = grains.get(sort, 1)
    variable = Variable(node, noun, says, embedded(entry.denies or ""), entry.unknown or "", grain=grain)
    variable.is_named = bool(entry.name) or not entry.says
    variable.always, variable.sharp, variable.citation = entry.always, entry.sharp, entry.cite or ""
    if sort == "choice":
        variable.choices = tuple(entry.choices or ())
        variable.choice_words = tuple(entry.choices.values()) if isinstance(entry.choices, dict) else variable.choices
        if not 2 <= len(set(variable.choice_words)) == len(variable.choices):
            raise file.error(("variables", key, "choices"), "a choice needs two or more options. List each once.")
    with file.at("variables", key, "also"):
        variable.also = _other_units(unit, entry.also, sort)
    for bound, attribute in (("min", "low"), ("max", "high"), ("step", "step")):
        with file.at("variables", key, bound):
            if text := getattr(entry, bound):
                setattr(
                    variable, attribute, value_of(variable, text, counted) - (unit.offset if bound == "step" else 0)
                )
    if sort == "time" and variable.high is None:
        variable.high = DAY - 60
    with file.at("variables", key, "step"):
        if variable.step is not None and (variable.step <= 0 or dimensions.places(variable.step / unit.factor) is None):
            raise MistakeError("`step` must be above 0, and a short decimal in the variable's own unit. Correct it.")
    if variable.low is not None and variable.high is not None and variable.low >= variable.high:
        raise file.error(("variables", key, "max"), "`max` must be above `min`. Correct one of them.")
    return variable


def _noun(words: str, sort: str, entry: VariableEntry) -> str:
    if sort == "position":
        return "its position"
    if sort == "date" and not {"date", "day", "deadline"} & set(words.lower().split()):
        return f"the {words} date"
    return f"the number of {words}" if entry.counts and "number" not in words else f"the {words}"


def _unit(sort: str, entry: VariableEntry) -> SpecUnit:
    if sort == "money":
        return dimensions.money(entry.currency or "$")
    if sort in ("year", "time"):
        return dimensions.YEAR if sort == "year" else dimensions.CLOCK
    if entry.counts:
        return dimensions.count(entry.counts)
    return dimensions.unit_named(entry.unit) if entry.unit else SpecUnit()


def _other_units(unit: SpecUnit, names: tuple[str, ...] | None, sort: str) -> tuple[SpecUnit, ...]:
    usual = (
        [dimensions.OTHER_UNITS[unit.standard]] if sort == "number" and unit.standard in dimensions.OTHER_UNITS else []
    )
    others = tuple(dimensions.unit_named(name) for name in (usual if names is None else names))
    for other in others:
        if other.dimension != unit.dimension:
            raise MistakeError(
                f"{other.words} does not measure {dimensions.described(unit.dimension)}. Name a unit that does."
            )
    return others


def constant(text: str, like: Node, counted: tuple[str, ...]) -> Exact:
    """A value of the same kind as `like`. A bare number is taken in its unit."""

    def refuse(name: str) -> Node:
        raise MistakeError(f"`{name}` is not a fixed value. Write a number, or a date such as 2026-03-31.")

    node = parse(text, Scope(refuse, counted=counted))
    if isinstance(value := Evaluator({})(node), Doubt):
        raise MistakeError(f"`{text}` divides by zero. Correct it.")
    if node.kind == nodes.PLAIN and node.unit is None and like.unit:
        return like.unit.base(value[0])
    nodes.alike("compare", like, node)
    return value[0]


def value_of(variable: Variable, text: str, counted: tuple[str, ...]) -> Exact:
    name = variable.node.name
    if variable.node.kind == TRUTH:
        if text.lower() not in TRUTHS:
            raise MistakeError(f"{name} is a boolean, and `{text}` is not. Write yes or no.")
        return TRUTHS[text.lower()]
    if variable.choices:
        if text not in variable.choices:
            raise MistakeError(f"`{text}` is not a choice of {name}. {suggestion(text, variable.choices)}")
        return variable.choices.index(text)
    value = constant(text, variable.node, counted)
    if variable.grain is not None and value % variable.grain:
        raise MistakeError(f"{name} cannot be divided as finely as {text}. Round it, or set `type: number`.")
    return value


def domains(variables: Mapping[str, Variable], trees: Iterable[Node]) -> list[dict[str, Domain]]:
    """The told, declared and conceivable values of each variable."""
    everything = list(Node("and", TRUTH, tuple(trees)).walk())
    limits: dict[str, list[Node]] = {name: [] for name in variables}
    for name, other in _comparisons(everything):
        limits[name].append(other)
    marks = {name: _values([other for other in others if not other.variables], {}) for name, others in limits.items()}
    told = {name: _told(variable, marks[name], marks[name]) for name, variable in variables.items()}
    for name, variable in variables.items():  # One that is compared with a formula must reach that formula's values.
        if variable.node.kind.sort == "number" and any(other.variables for other in limits[name]):
            middle = {key: each.floor(Fraction(each.low + each.high, 2)) for key, each in told.items()}
            told[name] = _told(variable, marks[name], _values(limits[name], middle))
    # A continuous variable is searched on a grid so fine that it holds every number that the spec prints.
    printed = [node.value for node in everything if node.op == "literal"] + [each.step for each in told.values()]
    fine = Fraction(1, VAST * lcm(*(value.denominator for value in printed), 180))
    within, beyond = {}, {}
    for name, variable in variables.items():
        domain = told[name]
        if variable.node.kind == DATE:
            domain = replace(domain, low=DAY, high=date.max.toordinal() * DAY)
        elif variable.node.kind == TRUTH:
            domain = Domain(0, 1, marks=(0, 1))
        elif variable.node.kind.sort == "number":
            reach = VAST * max(max(value, -value) for value in (domain.low, domain.high, *domain.marks))
            negative = min([domain.low, *domain.marks]) < 0
            domain = replace(domain, low=-reach if negative else 0, high=reach, step=variable.grain or fine)
        low, high = variable.low, variable.high
        beyond[name] = replace(domain, high=domain.high + 1) if variable.choices else domain  # One that is not listed.
        within[name] = replace(
            domain, low=domain.low if low is None else low, high=domain.high if high is None else high
        )
    return [told, within, beyond]


def _comparisons(everything: list[Node]) -> Iterator[tuple[str, Node]]:
    for node in everything:
        if node.op in nodes.COMPARISONS:
            yield from ((one.name, other) for one, other in (node.args, node.args[::-1]) if one.op == "variable")


def _values(trees: list[Node], facts: Mapping[str, Exact]) -> tuple[Exact, ...]:
    evaluation = Evaluator({name: (value, value) for name, value in facts.items()})
    return tuple(sorted({value[0] for value in map(evaluation, trees) if isinstance(value, tuple)}))


def _told(variable: Variable, marks: tuple[Exact, ...], landmarks: tuple[Exact, ...]) -> Domain:
    kind, low, high = variable.node.kind, variable.low, variable.high
    if kind in (TRUTH, CHOICE):
        options = tuple(range(len(variable.choices) or 2))
        fixed = variable.always
        return Domain(0, options[-1], marks=options) if fixed is None else Domain(int(fixed), int(fixed))
    given = [value for value in (low, high) if value is not None]
    if kind == DATE:
        around = [*landmarks, *given]
        first, last = (min(around) - 60 * DAY, max(around) + 60 * DAY) if around else (FIRST_DAY, FIRST_DAY + 364 * DAY)
        return Domain(first if low is None else low, last if high is None else high, DAY, marks=marks)
    unit = variable.node.unit or SpecUnit()
    if unit is dimensions.CLOCK:
        return Domain(low or 0, high or DAY, variable.step or 60, marks=marks)
    if unit is dimensions.YEAR:
        around = [*landmarks, *given] or [dimensions.day_of(FIRST_DAY).year]
        return Domain(min(around) - 6 if low is None else low, max(around) + 6 if high is None else high, marks=marks)
    numbers = [unit.number(value) for value in (*landmarks, *given)]
    largest = max(map(abs, numbers), default=0) or Fraction(250 if unit.standard == "money" else 10)
    decimals = max([0, *(dimensions.places(unit.number(value), 3) or 0 for value in (*marks, *given))])
    usual = Fraction(1, 10 ** (decimals + (variable.grain is None and largest * 10**decimals <= 20))) * unit.factor
    step = variable.step or dimensions.whole(max(usual, variable.grain or 0))
    if low is None:
        low = unit.base(-2 * largest) if min(numbers, default=1) < 0 else unit.base(0) + step * (0 not in numbers)
    if high is None:
        high = unit.base(min(2 * largest, 100) if unit.words in ("%", "percent") and largest < 100 else 2 * largest)
    domain = Domain(low, high, step, unit.offset, marks)
    if domain.ends[0] >= domain.ends[1]:
        raise MistakeError(f"{variable.node.name} has fewer than two values. Widen `min` and `max`, or lessen `step`.")
    return domain
