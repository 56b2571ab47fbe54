"""Draw the facts on which a spec is tested."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator

from gymc.compiler.rules.dimensions import DAY, WEEKDAYS, Exact, SpecUnit, day_of, places
from gymc.compiler.rules.evaluator import TRUE, Evaluator
from gymc.compiler.rules.judge import Question
from gymc.compiler.rules.nodes import ALWAYS, DATE
from gymc.compiler.rules.program import Facts, Program
from gymc.compiler.rules.search import TooHardError, box_of

PATIENCE = 250
"""Draws in a row that give nothing new, after which there is taken to be no more."""


class Drawer:
    """Draws values for the variables of one question."""

    def __init__(self, question: Question, rng: random.Random) -> None:
        self.question, self.rng = question, rng
        self.program: Program = question.program
        wanted = set(question.node.variables)
        while more := {n for name in wanted for n in self.program.variables[name].only_if.variables} - wanted:
            wanted |= more
        self.names = tuple(sorted(wanted, key=self.program.positions.__getitem__))
        self._everything = tuple(dict.fromkeys([*self.names, *question.variables]))
        self._by_months = any(node.op.endswith("months") for node in question.node.walk())

    def draw(self) -> Facts | None:
        facts: Facts = {}
        for name in self._everything:
            facts[name] = self._value(name, facts)
        if self.question.assumed is not ALWAYS and self.at(facts)(self.question.assumed) != TRUE:
            return None
        return {name: facts[name] for name in self.names}

    def _value(self, name: str, earlier: Facts) -> Exact:
        domain, variables, rng = self.program.told[name], self.program.variables, self.rng
        days = [value for other, value in earlier.items() if variables[other].node.kind == DATE]
        value = domain.pick(domain.ends, rng)
        if variables[name].node.kind == DATE and days and rng.random() < 0.9:  # One case's dates lie close together.
            value = days[-1] + rng.randint(-10, 50) * DAY
        elif variables[name].node.kind.sort in ("number", "date") and domain.marks and rng.random() < 0.3:
            value = domain.floor(rng.choice(domain.marks)) + rng.randint(-1, 1) * domain.step
        return value if domain.low <= value <= domain.high else domain.pick(domain.ends, rng)

    def at(self, facts: Facts) -> Evaluator:
        return Evaluator(box_of(facts, self._everything, self.program.declared))

    def tellable(self, facts: Facts) -> tuple[Facts, tuple[str, ...]] | None:
        """Without the variables whose `only if` does not hold, and the names of those that are left."""
        variables, names = self.program.variables, self.names
        # Readers differ on what is a month after 31 January.
        if self._by_months and any(variables[n].node.kind == DATE and day_of(v).day > 28 for n, v in facts.items()):
            return None
        # They also differ on the first business day after a Saturday.
        if any(variables[n].starts_business_days and day_of(v).weekday() >= len(WEEKDAYS) for n, v in facts.items()):
            return None
        doubtful = [n for n in names if variables[n].only_if is not ALWAYS and variables[n].always is None]
        while moot := [n for n in doubtful if n in names and self.at(facts)(variables[n].only_if) != TRUE]:
            names = tuple(name for name in names if name not in moot)
            facts = {name: value for name, value in facts.items() if name not in moot}
        return facts, names


def key_of(facts: Facts) -> tuple[tuple[str, int, int], ...]:
    return tuple(sorted((name, value.numerator, value.denominator) for name, value in facts.items()))


def amounts(question: Question, rng: random.Random) -> Iterator[tuple[Facts, Exact]]:
    """Cases with an answer that can be written exactly. No answer is let become the usual one."""
    drawer, node, seen, answers = Drawer(question, rng), question.node, set[object](), Counter[Exact]()
    unit, misses = node.unit or SpecUnit(), 0
    while misses < PATIENCE:
        misses += 1
        facts = drawer.draw()
        if facts is None or (kept := drawer.tellable(facts)) is None or key_of(kept[0]) in seen:
            continue
        try:
            found = list(question.answers(kept[0], question.program.conceivable, assuming=False))
        except TooHardError:
            misses += PATIENCE // 10
            continue
        if len(found) > 1 or (value := found[0]) is None or answers[value] >= 2 + len(seen) / 5:
            continue
        decimals = 2 if unit.standard == "money" else 3
        if value % DAY == 0 if node.kind == DATE else value >= 0 and places(unit.number(value), decimals) is not None:
            seen.add(key_of(kept[0]))
            answers[value] += 1
            misses = 0
            yield kept[0], value
