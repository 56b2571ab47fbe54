"""Fill the slots of a story with names and values."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping

from gymc.compiler.rules.dimensions import CLOCK, TEMPERATURE, WEEKDAYS, YEAR, Exact, SpecUnit, day_of, say_date
from gymc.compiler.rules.nodes import DATE
from gymc.compiler.rules.program import Program, Variable
from gymc.compiler.scenarios.queries import Case

SLOT = re.compile(r"\{([^{}]*)\}")
VERSION = "{*}"
PARTS = (".1", ".2")
"""After a variable's name, these stand for two amounts that add up to its value."""
# fmt: off
NAMES = {
    "man": (
        "Aaron", "Amir", "Ben", "Carlos", "Daniel", "Diego", "Emeka", "Felix", "Hassan", "Henry", "Ivan", "Jamal",
        "Kenji", "Liam", "Luca", "Marcus", "Mateo", "Nikhil", "Omar", "Owen", "Pavel", "Ravi", "Tomasz", "Victor",
    ),
    "woman": (
        "Aisha", "Alice", "Amara", "Anna", "Carmen", "Chloe", "Dana", "Elena", "Emma", "Fatima", "Hannah", "Ingrid",
        "Julia", "Keiko", "Laura", "Leila", "Maria", "Mei", "Nadia", "Nora", "Priya", "Rosa", "Sofia", "Zoe",
    ),
}
# fmt: on


def spoken(variable: Variable, value: Exact, unit: SpecUnit | None = None) -> str:
    """A number with its unit, or a date."""
    if variable.node.kind == DATE:
        if not variable.is_english:
            return day_of(value).isoformat()
        weekday = f"{WEEKDAYS[day_of(value).weekday()]} " if variable.starts_business_days else ""
        return weekday + say_date(value)
    unit = unit or variable.node.unit or SpecUnit()
    words = (SpecUnit() if unit.standard == "count" else unit).say(value)
    return words if variable.is_english else words.replace(",", "")


def may_be_a_sum(program: Program, name: str, least: Exact) -> bool:
    """Lengths, times and money add up in a story. Speeds and rates do not."""
    node = program.variables[name].node
    is_amount = len(node.kind.dimension) == 1 and node.kind.dimension != TEMPERATURE and node.unit not in (CLOCK, YEAR)
    return is_amount and least >= 12 * (node.unit or SpecUnit()).factor


class Filler:
    """Makes the choices that twins have in common: the names, and the first part of a sum."""

    def __init__(self, program: Program, rng: random.Random) -> None:
        self._program, self._tenths = program, rng.randint(2, 6)
        self._names = {slot: rng.choice(names) for slot, names in NAMES.items()}

    def filled(self, text: str, version: str, case: Case, least: Mapping[str, Exact]) -> str:
        """`least` has each variable's lesser value among the twins. Raises KeyError for a slot with no value."""

        def words(found: re.Match[str]) -> str:
            name, dot, part = found[1].partition(".")
            if name in self._names and not dot:
                return self._names[name]
            value = case.facts[name]
            if dot:
                unit = self._program.variables[name].node.unit or SpecUnit()
                first = unit.base(unit.number(least[name]) * self._tenths // 10)
                value = {PARTS[0]: first, PARTS[1]: value - first}[dot + part]
            return spoken(self._program.variables[name], value, case.units.get(name))

        story = " ".join(SLOT.sub(words, text.replace(VERSION, version)).split())
        variables = [self._program.variables[name] for name in least]
        has_holidays = any(variable.starts_business_days and variable.is_english for variable in variables)
        return f"{story} (No public holiday falls near these dates.)" if has_holidays else story
