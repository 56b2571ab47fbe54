"""Pick the facts that a story tells, and vary its numbers afterwards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from gymc.compiler.rules.dimensions import CLOCK, DAY, YEAR, Exact, SpecUnit
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.nodes import DATE, TRUTH, Node
from gymc.compiler.rules.program import PRIVATE, Facts, Program, Provision, Variable
from gymc.compiler.rules.search import Domain
from gymc.compiler.scenarios.cases import Drawer, key_of
from gymc.compiler.scenarios.queries import OPEN, Case, Query
from gymc.compiler.scenarios.twins import Matcher

CANDIDATES = 8
"""Pairs that are drawn for each that is wanted."""
IDLE_FACT = 0.4
"""The share of stories that keep one fact on which the answer does not turn."""
EXCEPTIONS_TOLD = 2
"""Of a case's exceptions that do not hold, this many are told. A story need only not point to the others."""
SPREAD = Fraction(3, 10)
"""A number varies by up to this share of the value that its story was written for."""
ROUND_STEPS: tuple[tuple[int, Exact], ...] = ((1000, 50), (150, 5), (5, 1), (1, Fraction(1, 2)))
"""From each number up, the step between the values that people give."""
TRIES = 30


@dataclass(frozen=True)
class TwinSet:
    """Two cases that differ in one fact and in their answer, and the case in which that fact is unknown."""

    shared: Facts
    deciding: str
    values: tuple[Exact, Exact]
    """The greater first, so that their order says nothing of the answers."""

    def facts(self, version: int) -> Facts:
        """Version 2 lacks the deciding fact."""
        return self.shared | ({self.deciding: self.values[version]} if version < 2 else {})


def is_slot(program: Program, name: str) -> bool:
    """A number or a date, unless it is the length of a list, whose items the story has to tell one by one."""
    if program.variables[name].node.kind.sort not in ("number", "date"):
        return False
    return program.variables[name].of_list or not any(
        other.of_list and name in other.only_if.variables for other in program.variables.values()
    )


def is_background(variable: Variable) -> bool:
    """The extractor's stand-in for a clause that it cannot vary, such as an exception in another section."""
    return variable.always is not None and PRIVATE in variable.node.name


def answers_of(query: Query, twins: TwinSet, units: dict[str, SpecUnit] | None = None) -> list[str] | None:
    """Of each version that has one. None unless the first two are settled and differ."""
    first, second = (query.answer(Case(twins.facts(version), units or {})) for version in (0, 1))
    if first is None or second is None or first == second or first in OPEN or second in OPEN:
        return None
    if not isinstance(query.logic, Bench):
        return [first, second]
    # Where other facts are told only if the deciding one has some value, they would give it away.
    variables = query.logic.program.variables
    implied = any(twins.deciding in variables[name].only_if.variables for name in twins.shared)
    return [first, second] if implied else [first, second, OPEN[query.family != "verdict"]]


def twin_sets(query: Query, count: int, rng: random.Random) -> list[TwinSet]:
    """Each fact decides in turn. A rule with few cases has the same one again, to be told in another setting."""
    found = {}
    for one, other in _pairs(query, CANDIDATES * count, rng):
        differing = [name for name in one if one[name] != other.get(name)]
        if len(differing) == 1 and one.keys() == other.keys():
            low, high = sorted((one[differing[0]], other[differing[0]]))
            twins = TwinSet({name: one[name] for name in one if name not in differing}, differing[0], (high, low))
            if answers := answers_of(query, twins):
                twins = _rounded(query, _pruned(query, twins, rng))
                found[key_of(twins.facts(0)), twins.deciding] = twins, answers
    # Nobody asks whether it was all right to leave a forbidden thing undone.
    bans = {rule.act.name for rule in _rules(query) if rule.sort == "must not" and rule.act.op == "variable"}
    pool = [each for each in found.values() if each[0].deciding not in bans] or list(found.values())
    chosen, turns = list[TwinSet](), Counter[str]()
    while pool and len(chosen) < count:
        twins, answers = min(
            pool, key=lambda each: (chosen.count(each[0]), turns[each[0].deciding], sum(turns[a] for a in each[1]))
        )
        turns.update([twins.deciding, *answers])
        chosen.append(twins)
    return chosen


def _rules(query: Query) -> list[Provision]:
    logic = query.logic
    return logic.rules if isinstance(logic, Bench) else logic.program.setters[logic.node.name]


def _pairs(query: Query, most: int, rng: random.Random) -> Iterator[Sequence[Facts]]:
    if isinstance(query.logic, Bench):
        yield from (pair.facts for pair in Matcher(query.logic, rng).some(3 * most) if not pair.units)
        return
    drawer = Drawer(query.logic, rng)
    for _ in range(2 * most if query.logic.node.variables else 0):
        one, other, name = drawer.draw(), drawer.draw(), rng.choice(query.logic.node.variables)
        if one is not None and other is not None:
            first, second = drawer.tellable(one), drawer.tellable(one | {name: other[name]})
            if first and second:
                yield first[0], second[0]


def _pruned(query: Query, twins: TwinSet, rng: random.Random) -> TwinSet:
    """Without the facts on which neither answer turns, as nobody who asks would think to give them all."""
    variables, names = query.logic.program.variables, rng.sample(list(twins.shared), len(twins.shared))
    is_lenient = rng.random() < IDLE_FACT
    for name in sorted(names, key=lambda name: -len(variables[name].only_if.variables)):
        fewer = replace(twins, shared={other: value for other, value in twins.shared.items() if other != name})
        is_needed = any(name in variables[other].only_if.variables for other in fewer.facts(0))
        if not is_needed and variables[name].always is None and answers_of(query, fewer):
            twins, is_lenient = twins if is_lenient else fewer, False
    return twins


def unsaid_facts(query: Query, twins: TwinSet) -> list[str]:
    """The exceptions that do not hold and that a story need not mention."""
    rules, variables = query.logic.program.with_support(_rules(query)), query.logic.program.variables
    own = [rule for rule in rules if not rule.overrides]
    exceptions = set(_required(rule.unless for rule in own)) | set(_required(r.when for r in rules if r.overrides))
    exceptions -= {name for rule in own for tree in (rule.when, rule.act) for name in tree.variables}
    absent = [name for name, value in twins.shared.items() if not value and variables[name].node.kind == TRUTH]
    varied = [name for name in absent if name in exceptions and variables[name].always is None]
    return [name for name in absent if variables[name].always is not None] + varied[EXCEPTIONS_TOLD:]


def _required(trees: Iterable[Node]) -> Iterator[str]:
    """The booleans whose truth helps one of the conditions to hold."""
    for tree in trees:
        if tree.op == "variable":
            yield tree.name
        elif tree.op in ("and", "or"):
            yield from _required(tree.args)


def varied(query: Query, twins: TwinSet, rng: random.Random, *, convert: bool) -> tuple[TwinSet, dict[str, SpecUnit]]:
    """Other numbers near the story's own, and with `convert` one of them in another unit. Its own if none will do."""
    program = query.logic.program
    slots = [name for name in twins.facts(0) if is_slot(program, name)]
    convertible = [name for name in slots if program.variables[name].also and convert]

    def attempt() -> tuple[TwinSet, dict[str, SpecUnit]]:
        units = {name: rng.choice(program.variables[name].also) for name in rng.sample(convertible, bool(convertible))}

        def moved(name: str, value: Exact) -> Exact:
            return _near(program, name, value, units.get(name), rng) if name in slots else value

        shared = {name: moved(name, value) for name, value in twins.shared.items()}
        high, low = (moved(twins.deciding, value) for value in twins.values)
        return TwinSet(shared, twins.deciding, (high, low)), units

    for other, units in islice(iter(attempt, None), TRIES if slots else 0):
        if _is_like(query, other, twins, units):
            return other, units
    return twins, {}


def _round_values(program: Program, name: str, value: Exact) -> Domain:
    """People say 16 minutes and 2.5 hours, where a rule's own grid may have 15.1 and 2.3."""
    variable, domain = program.variables[name], program.told[name]
    unit = variable.node.unit
    if variable.step or unit is None or unit in (CLOCK, YEAR) or variable.node.kind == DATE:
        return domain
    number = abs(unit.number(value))
    step = next((step for least, step in ROUND_STEPS if number >= least), 0) * unit.factor
    return replace(domain, step=step) if step and step % domain.step == 0 else domain


def _rounded(query: Query, twins: TwinSet) -> TwinSet:
    """The deciding values move apart, so each stays on its side of the limit."""
    program = query.logic.program
    for name in (name for name in twins.facts(0) if is_slot(program, name)):
        high, low = (twins.facts(version)[name] for version in (0, 1))
        high, low = _round_values(program, name, high).ceiling(high), _round_values(program, name, low).floor(low)
        change = {"values": (high, low)} if name == twins.deciding else {"shared": twins.shared | {name: high}}
        other = replace(twins, **change)
        twins = other if _is_like(query, other, twins, {}) else twins
    return twins


def _is_like(query: Query, other: TwinSet, twins: TwinSet, units: dict[str, SpecUnit]) -> bool:
    """Whether a story of `twins` can tell `other`: it has the same facts to tell, and the same verdicts."""
    drawer = Drawer(query.logic, random.Random(0))
    if not all((kept := drawer.tellable(facts)) and kept[0] == facts for facts in map(other.facts, (0, 1))):
        return False
    after = answers_of(query, other, units)
    return bool(after) and (not isinstance(query.logic, Bench) or after == answers_of(query, twins))


def _near(program: Program, name: str, value: Exact, unit: SpecUnit | None, rng: random.Random) -> Exact:
    domain, node = _round_values(program, name, value), program.variables[name].node
    is_count = node.unit is not None and node.unit.standard == "count"
    if value == domain.origin or (is_count and value == 1):  # None, one and several take different words.
        return value
    fixed = 6 * DAY if node.kind == DATE else DAY // 16 if node.unit is CLOCK else 2 if node.unit is YEAR else 0
    reach = fixed or (SPREAD * abs(Fraction(value - domain.origin)) // domain.step + 1) * domain.step
    least = domain.origin + domain.step * (1 + is_count) if value > domain.origin else domain.ends[0]
    low, high = max(domain.ends[0], least, domain.ceiling(value - reach)), min(domain.ends[1], value + reach)
    value = domain.pick((low, high), rng) if low <= high else value
    if unit is None:
        return value
    number = unit.number(value)
    return unit.base(round(number, 0 if abs(number) >= 20 else 1 if abs(number) >= 2 else 3))
