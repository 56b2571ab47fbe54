"""What the build finds out about a spec by searching it: contradictions, gaps, and branches that are never reached."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, islice

from gymc.compiler.english.phrasing import listing
from gymc.compiler.rules.dimensions import Exact
from gymc.compiler.rules.evaluator import Interval
from gymc.compiler.rules.nodes import NEVER, TRUTH, Node, all_of, joined, negated
from gymc.compiler.rules.program import Demand, Facts, Program, Provision
from gymc.compiler.rules.prose import noun_of, stated
from gymc.compiler.rules.search import TooHardError, box_of, cells, find
from gymc.seeds import random_for

MOST_COMBINATIONS = 5000
PROBES = 60
"""Cases tried for a contradiction whose limits depend on other facts."""


@dataclass(frozen=True)
class Contradiction:
    rules: tuple[Provision, ...]
    holds: Node
    """Where no task may be written."""


@dataclass
class ConsistencyReport:
    warnings: list[str] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)


def review(program: Program) -> ConsistencyReport:
    checker = _Checker(program)
    # The extractor gives each rule variables of its own, and uses each once, so there is nothing to find in those.
    written = [rule for rule in program.rules if not rule.is_extracted]
    for rule in written:
        for check in (checker.reach, checker.permission, checker.amount):
            try:
                check(rule)
            except TooHardError:
                checker.warn(rule, f"{rule.label} is too intricate to check in full. Add worked examples for it.")
    shared = {name for rule in written for tree in rule.trees for name in tree.variables}
    duties = [demand for demand in program.demands if not demand.rule.is_advice]
    checker.duties([d for d in duties if not d.rule.is_extracted or shared.intersection(d.kept.variables)])
    return checker.review


class _Checker:
    def __init__(self, program: Program) -> None:
        self.program, self.review = program, ConsistencyReport()

    def warn(self, rule: Provision, message: str, *key: str | int) -> None:
        if (warning := self.program.file.say((*rule.place, *key), message)) not in self.review.warnings:
            self.review.warnings.append(warning)

    def witness(self, *conditions: Node) -> Facts | None:
        """Facts under which the conditions all hold, ordinary ones if there are any. None proves that none do."""
        goal = all_of(*conditions)
        goal = all_of(goal, self.program.assumed(goal.variables))
        for domains in (self.program.told, self.program.declared):
            if (cell := find(goal, box_of({}, goal.variables, domains), domains)) is not None:
                return {name: self._round(name, cell[name]) for name in goal.variables}
        return None

    def _round(self, name: str, interval: Interval) -> Exact:
        told, (low, high) = self.program.told[name], interval
        ordinary = told.ceiling(low)
        return ordinary if ordinary <= high else self.program.declared[name].floor(Fraction(low + high, 2))

    def example(self, facts: Facts) -> str:
        return f"for example where {', '.join(stated(self.program, facts))}" if facts else "in every case"

    def reach(self, rule: Provision) -> None:
        label, applies = rule.label, rule.applies
        if self.witness(rule.when) is None or (rule.sort == "term" and self.witness(rule.act) is None):
            return self.warn(rule, f"{label} never applies: no facts in range meet its condition. Correct it.", "when")
        if (facts := self.witness(applies)) is None:
            met = self.example(self.witness(rule.when) or {})
            return self.warn(rule, f"{label} never applies: it is excepted wherever its `when` holds, {met}.", "unless")
        demands = [demand for demand in self.program.demands if demand.rule is rule]
        binding = joined("or", (demand.binding for demand in demands)) if demands else rule.prevailing()
        if self.witness(binding) is None:
            others = listing([other.label for other in rule.overridden_by], "or")
            return self.warn(rule, f"{label} is never reached: {others} always overrides it, {self.example(facts)}.")
        for key, tree in (("when", rule.when), ("unless", rule.unless)):
            for index, branch in enumerate(tree.args if tree.op == "or" else [tree]):
                if self.witness(branch, rule.when) is None:
                    problem = f"branch {index + 1} of `{key}` in {label} is never reached: no facts in range meet it."
                    self.warn(rule, f"{problem} Correct it.", key, index)
        for demand in demands:
            if (facts := self.witness(demand.binding)) is not None and self.witness(demand.broken) is None:
                self.warn(rule, f"{label} asks for something that always holds, {self.example(facts)}.", rule.sort)
        if rule.formula is None or rule.formula.is_table:
            return None
        earlier, binding = NEVER, all_of(binding, rule.met) if rule.formula.otherwise else binding
        for index, row in enumerate(rule.formula.rows):
            if self.witness(binding, row.guard, negated(earlier)) is None:
                facts = self.witness(binding, row.guard)
                why = "no facts in range fit it" if facts is None else f"an earlier one fits, {self.example(facts)}"
                self.warn(rule, f"tier {index + 1} of {label} is never reached: {why}.", "tiers", index)
            earlier = joined("or", (earlier, row.guard))
        if rule.sort == "amount" and (facts := self.witness(binding, negated(earlier))) is not None:
            self.warn(rule, f"no tier of {label} fits, {self.example(facts)}. Add a last tier with no top.", "tiers")
        return None

    def amount(self, rule: Provision) -> None:
        if rule.formula is None:
            return
        setters = next(rules for rules in self.program.setters.values() if rule in rules)
        for other in setters[: setters.index(rule)]:
            assert other.formula
            differ = Node("!=", TRUTH, (rule.formula.value, other.formula.value))
            if (facts := self.witness(rule.prevailing(), other.prevailing(), differ)) is not None:
                problem = f"{other.label} and {rule.label} contradict each other on {noun_of(rule)}"
                self.warn(rule, f"{problem}, {self.example(facts)}. Say which `overrides` the other.")
        unset = negated(joined("or", (other.applies for other in setters)))
        if rule is setters[0] and rule.sort == "amount" and (facts := self.witness(unset)) is not None:
            self.warn(rule, f"no rule sets {noun_of(rule)}, {self.example(facts)}. Add one for the other cases.")

    def permission(self, rule: Provision) -> None:
        for demand in self.program.demands if rule.sort == "may" else ():
            ranked = demand.rule in (*rule.overrides, *rule.overridden_by)
            if not ranked and _conduct(rule.act) & _conduct(demand.kept):
                clash = all_of(rule.prevailing(), demand.broken)
                if (facts := self.witness(clash)) is not None:
                    self._contradiction([demand.rule, rule], clash, facts)

    def duties(self, demands: Sequence[Demand]) -> None:
        """Finds one, two or three demands that bind together and cannot be kept together."""
        found: list[set[Demand]] = []
        groups = _rivals(demands)
        for group in islice(groups, MOST_COMBINATIONS):
            rules = list(dict.fromkeys(demand.rule for demand in group))
            try:
                if (
                    not any(smaller <= set(group) for smaller in found)
                    and (facts := self._impossible(group)) is not None
                ):
                    found.append(set(group))
                    self._contradiction(rules, all_of(*(demand.binding for demand in group)), facts)
            except TooHardError:
                labels = listing([rule.label for rule in rules], "and")
                self.warn(rules[-1], f"{labels} could not be checked in full for contradictions.")
        if (unchecked := next(groups, None)) is not None:
            self.warn(unchecked[0].rule, "so many rules govern one fact that not all were checked for contradictions.")

    def _contradiction(self, rules: list[Provision], holds: Node, facts: Facts) -> None:
        self.review.contradictions.append(Contradiction(tuple(rules), holds))
        labels = listing([rule.label for rule in rules], "and")
        problem = "contradict each other" if len(rules) > 1 else "cannot be kept"
        cure = "Say which `overrides` the other, or narrow a `when`." if len(rules) > 1 else "Correct its limits."
        self.warn(rules[-1], f"{labels} {problem}, {self.example(facts)}. {cure} No task rests on such a case.")

    def _impossible(self, group: Sequence[Demand]) -> Facts | None:
        kept, binding = all_of(*(each.kept for each in group)), all_of(*(each.binding for each in group))
        conduct = {name for each in group for name in _conduct(each.kept)}
        domains = self.program.declared
        circumstances = [name for name in kept.variables if name not in conduct]
        for facts in self._cases(binding, circumstances):
            fixed = {name: facts[name] for name in circumstances}
            if find(kept, box_of(fixed, kept.variables, domains), domains) is None:
                return facts
        return None

    def _cases(self, binding: Node, circumstances: list[str]) -> Iterator[Facts]:
        """Facts under which the demands bind. One case is enough where their limits are fixed."""
        if not circumstances:
            yield from [facts] if (facts := self.witness(binding)) is not None else []
            return
        told = self.program.told
        goal = all_of(binding, self.program.assumed((*binding.variables, *circumstances)))
        names = tuple(dict.fromkeys([*goal.variables, *circumstances]))
        parts = islice((cell for value, cell in cells(goal, box_of({}, names, told), told) if value == 1), 6)
        rng = random_for("probes", names)
        for cell in parts:
            for _ in range(PROBES // 6):
                yield {name: rng.choice([*cell[name], told[name].pick(cell[name], rng)]) for name in names}


def _conduct(node: Node) -> set[str]:
    """The variables that a duty governs. In `paid >= fee`, that is `paid`."""
    if node.op in ("and", "or", "not", "term"):
        return {name for arg in node.args for name in _conduct(arg)}
    sides = sorted((arg for arg in node.args if arg.variables), key=lambda arg: arg.op == "amount")
    return set((sides[0] if sides else node).variables)


def _rivals(demands: Sequence[Demand]) -> Iterator[tuple[Demand, ...]]:
    conduct = {demand: _conduct(demand.kept) for demand in demands}
    yield from ((demand,) for demand in demands)
    yield from (pair for pair in combinations(demands, 2) if conduct[pair[0]] & conduct[pair[1]])
    # Limits on one number that can be kept two at a time can all be kept, so a third matters only to other demands.
    seen = set()
    for hub in demands:
        if not {hub.kept.op, negated(hub.kept).op} & {"variable", "<", "<=", ">", ">="}:
            near = [other for other in demands if other is not hub and conduct[other] & conduct[hub]]
            for pair in combinations(near, 2):
                if (key := frozenset([hub, *pair])) not in seen:
                    seen.add(key)
                    yield tuple(demand for demand in demands if demand in key)
