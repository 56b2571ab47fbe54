"""Pick the cases that would show a fault in a rule: for each of its tests, two that differ only by that test."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from gymc.compiler.rules.dimensions import DAY, Exact, SpecUnit, places
from gymc.compiler.rules.evaluator import TRUE, Box, Evaluator
from gymc.compiler.rules.judge import Question
from gymc.compiler.rules.nodes import COMPARISONS, DATE, TRUTH, Node, joined
from gymc.compiler.rules.program import Facts
from gymc.compiler.rules.search import TooHardError, box_of, cells
from gymc.compiler.scenarios.cases import Drawer, key_of

MOST_CASES = 24
DRAWS = 60
PLAIN_CASES = 2
"""Drawn at random, for the arithmetic of an amount."""


def probes(question: Question, rng: random.Random) -> list[tuple[Facts, Exact]]:
    """Cases with their answers. This is MC/DC coverage, with each limit met from both sides a step apart."""
    return _Prober(question, rng).cases()


class _Prober:
    def __init__(self, question: Question, rng: random.Random) -> None:
        self._question, self._program, self._rng = question, question.program, rng
        self._drawer, self._root = Drawer(question, rng), question.node
        self._found: dict[object, tuple[Facts, Exact]] = {}

    def cases(self) -> list[tuple[Facts, Exact]]:
        tops = self._root.args if self._root.op == "amount" else (self._root,)
        nodes = [self._root, *(node for top in tops for node in top.walk(through_names=False))]
        tests = [(node, arg) for node in nodes if node is self._root or node.op != "amount" for arg in node.args]
        tests = list(dict.fromkeys(pair for pair in [(self._root, self._root), *tests] if _is_test(pair[1])))
        self._rng.shuffle(tests)
        tests.sort(key=lambda pair: pair[1].op not in COMPARISONS)
        plain = PLAIN_CASES if self._root.kind.sort in ("number", "date") else 0
        for drawn in self._starts():
            if (plain or not tests) and self._add([drawn]):
                plain = max(0, plain - 1)
            waiting = [drawn]
            while waiting and len(self._found) < MOST_CASES:  # A case that was added is reused, to keep them few.
                facts = waiting.pop()
                for parent, test in list(tests):
                    if len(self._found) < MOST_CASES and (pair := self._decided_by(parent, test, facts)):
                        tests.remove((parent, test))
                        waiting += [each for each in pair if each != facts]
            if len(self._found) >= MOST_CASES or (self._found and not tests and not plain):
                break
        # Where each limit borders on cases that have no answer, no pair lies across one.
        for drawn in self._starts() if self._root.variables else ():
            if len({value for _, value in self._found.values()}) > 1:
                break
            if (case := self._settled(drawn)) and all(case[1] != value for _, value in self._found.values()):
                self._add([drawn])
        return list(self._found.values())

    def _starts(self) -> Iterator[Facts]:
        """Random cases. Every other one is moved to a region of some answer, as chance seldom finds the rare ones."""
        domains, regions, tree = self._program.told, dict[Exact | None, list[Box]](), self._root
        if tree.kind.sort in ("number", "date"):
            tree = joined("or", tree.args[::2])  # Where the amount is set at all.
        with suppress(TooHardError):
            for value, cell in islice(cells(tree, box_of({}, self._question.variables, domains), domains), 200):
                regions.setdefault(value, []).append(cell)
        answered = [own for value, own in regions.items() if value is not None and (value or tree is self._root)]
        for turn in range(DRAWS):
            drawn = (facts for _ in range(20) if (facts := self._drawer.draw()) is not None)
            if (facts := next(drawn, None)) is not None:
                cell = self._rng.choice(self._rng.choice(answered)) if answered and not turn % 2 else {}
                outside = (name for name in facts if name in cell and not cell[name][0] <= facts[name] <= cell[name][1])
                yield facts | {name: domains[name].pick(cell[name], self._rng) for name in outside}

    def _decided_by(self, parent: Node, test: Node, facts: Facts) -> list[Facts] | None:
        for name in self._rng.sample(test.variables, min(3, len(test.variables))):
            if name in facts and (values := self._across(test, facts, name)):
                pair = [facts | {name: value} for value in values]
                one, other = map(self._drawer.at, pair)
                if all(one(node) != other(node) for node in (parent, self._root)) and self._add(pair):
                    return pair
        return None

    def _across(self, test: Node, facts: Facts, name: str) -> tuple[Exact, Exact] | None:
        """Two values of the variable, as close as can be told, of which one passes the test."""
        domain, variable = self._program.told[name], self._program.variables[name]

        def at(value: Exact) -> object:
            return Evaluator(box_of(facts | {name: value}, test.variables, self._program.declared))(test)

        low, high = domain.ends
        if variable.node.kind.sort in ("truth", "choice") or at(low) == at(high):
            others = [value for value in domain.marks if low <= value <= high and at(value) != at(facts[name])]
            return (facts[name], self._rng.choice(others)) if others else None
        below = at(low)
        while high - low > domain.step:
            middle = low + (high - low) // domain.step // 2 * domain.step
            low, high = (middle, high) if at(middle) == below else (low, middle)
        if not variable.sharp:
            low, high = low - domain.step * (low in domain.marks), high + domain.step * (high in domain.marks)
        return low, high

    def _add(self, cases: list[Facts]) -> bool:
        """All of them, if each could be a task: it can be told, and what is told settles an exact answer."""
        settled = [each for facts in cases if (each := self._settled(facts))]
        if len({value for _, value in settled}) < len(cases):
            return False
        self._found |= {key_of(facts): (facts, value) for facts, value in settled}
        return True

    def _settled(self, facts: Facts) -> tuple[Facts, Exact] | None:
        question, variables = self._question, self._program.variables
        if any(not variables[name].sharp and facts[name] in self._program.told[name].marks for name in facts):
            return None
        if facts.keys() >= {*question.assumed.variables} and self._drawer.at(facts)(question.assumed) != TRUE:
            return None
        if (kept := self._drawer.tellable(facts)) is None:
            return None
        try:
            values = list(question.answers(kept[0], self._program.conceivable, assuming=False))
        except TooHardError:
            return None
        return (kept[0], values[0]) if len(values) == 1 and values[0] is not None and self._fits(values[0]) else None

    def _fits(self, value: Exact) -> bool:
        if self._root.kind.sort != "number":
            return self._root.kind != DATE or value % DAY == 0
        unit = self._root.unit or SpecUnit()
        return value >= 0 and places(unit.number(value), 2 if unit.standard == "money" else 3) is not None


def _is_test(node: Node) -> bool:
    return node.kind == TRUTH and bool(node.variables) and node.op not in ("and", "or", "first")
