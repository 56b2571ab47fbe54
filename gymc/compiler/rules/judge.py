"""Verdicts and amounts on facts that may be partly unknown. Every computed label comes from here.

A verdict is `undetermined` exactly when one way of filling in the unknown facts complies and another violates.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.rules.dimensions import Exact
from gymc.compiler.rules.evaluator import FALSE, TRUE, Box, Evaluator
from gymc.compiler.rules.nodes import ALWAYS, TRUTH, Node, joined, negated
from gymc.compiler.rules.program import Facts, Program, Provision
from gymc.compiler.rules.search import Domains, box_of, cells, find
from gymc.compiler.rules.trace import Step, Tracer
from gymc.types.norm import Verdict


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    rules: tuple[Provision, ...]
    """The rule that decided, then others that it is as fair to cite."""
    clause: str
    """The key of that rule which decided: `must`, `must not`, `may`, `steps`, `when` or `unless`."""
    missing: tuple[str, ...] = ()
    """Where undetermined, variables on which the verdict turns."""


class Question:
    """A tree, with the assumptions that bear on it."""

    def __init__(self, program: Program, node: Node) -> None:
        self.program, self.node = program, node
        self.assumed = program.assumed(node.variables)
        self.variables = tuple(dict.fromkeys([*node.variables, *self.assumed.variables]))

    def answers(self, facts: Facts, domains: Domains, *, assuming: bool = True) -> dict[Exact | None, Box]:
        """The values that the tree can take, up to two of them, each with facts that give it. None is no value."""
        found: dict[Exact | None, Box] = {}
        box = box_of(facts, self.variables, domains)
        # An amount may have another value at every point, and then no cell but a point is ever settled.
        is_open = self.node.kind != TRUTH and not facts.keys() >= set(self.node.variables)
        corners = [{name: (ends[end], ends[end]) for name, ends in box.items()} for end in (0, 1) if is_open]
        for value, cell in (each for part in (*corners, box) for each in cells(self.node, part, domains)):
            if value not in found and (part := find(self.assumed if assuming else ALWAYS, cell, domains)) is not None:
                found[value] = part
                if len(found) - (None in found) == 2:
                    break
        return found

    def trace(self, facts: Facts) -> tuple[Step, ...]:
        """The facts, clauses and arithmetic that give the value, in the order in which they are needed."""
        return tuple(self._steps(Tracer(self.program, box_of(facts, self.variables, self.program.conceivable))))

    def _steps(self, tracer: Tracer) -> Iterator[Step]:
        return tracer.steps(self.node)


class Bench(Question):
    """Judges by some duties and permissions together. Where one of `contradictions` holds, there is no verdict."""

    def __init__(self, program: Program, rules: Sequence[Provision], contradictions: Iterable[Node] = ()) -> None:
        self.rules = list(rules)
        self.demands = [demand for demand in program.demands if demand.rule in self.rules]
        breach = joined("or", (demand.broken for demand in self.demands))
        sound = negated(joined("or", contradictions))
        super().__init__(program, breach if sound is ALWAYS else Node("first", TRUTH, (sound, breach)))
        self._applies = {rule: rule.applies for demand in self.demands for rule in (demand.rule, *demand.excusers)}

    def judge(self, facts: Facts, domains: Domains | None = None) -> Judgement | None:
        """None if the facts break an assumption, or the rules contradict each other or lack an amount."""
        domains = domains or self.program.declared
        found = self.answers(facts, domains)
        if 0 in found and 1 in found:
            return self._undetermined(*({name: (low, low) for name, (low, _) in found[key].items()} for key in (0, 1)))
        if len(found) != 1 or None in found:
            return None
        # Reasons that hold whatever is unknown are preferred to those that hold in one way of filling it in.
        reasons = self._breach if 1 in found else self._compliance
        point = {name: (low, low) for name, (low, _) in next(iter(found.values())).items()}
        return reasons(Evaluator(box_of(facts, self.variables, domains))) or reasons(Evaluator(point))

    def _steps(self, tracer: Tracer) -> Iterator[Step]:
        """For each duty its condition, its act, its exceptions and the rules above it, until one rules out a breach."""
        for demand in self.demands:
            rule = demand.rule
            clauses = [(rule, "when", rule.when, FALSE), (rule, rule.sort, demand.kept, TRUE)]
            clauses += [(rule, "unless", rule.unless, TRUE)]
            clauses += [(other, other.sort, self._applies[other], TRUE) for other in demand.excusers]
            for owner, key, tree, excuses in clauses:
                yield from tracer.steps(tree, owner, key)
                if tracer.value(tree) == excuses:
                    break

    def _breach(self, value: Evaluator) -> Judgement | None:
        broken = tuple(dict.fromkeys(demand.rule for demand in self.demands if value(demand.broken) == TRUE))
        return Judgement("violates", broken, broken[0].sort) if broken else None

    def _compliance(self, value: Evaluator) -> Judgement | None:
        excusing, kept, idle = (list[tuple[Provision, str]]() for _ in range(3))
        for demand in self.demands:
            rule, is_kept = demand.rule, value(demand.kept) == TRUE
            # The topmost exception comes first, since it sets the others aside.
            above = [other for other in demand.excusers if value(self._applies[other]) == TRUE]
            above.sort(key=lambda other: -len(other.overrides))
            if above:
                needed = not is_kept and value(self._applies[rule]) != FALSE
                (excusing if needed else idle).extend((other, other.sort) for other in (*above, rule))
            elif value(rule.when) == FALSE:
                idle.append((rule, "when"))
            elif value(rule.unless) == TRUE:
                (idle if is_kept else excusing).append((rule, "unless"))
            elif is_kept:
                kept.append((rule, rule.sort))
        if not (reasons := [*excusing, *kept] or idle):
            return None
        return Judgement("complies", tuple(dict.fromkeys(rule for rule, _ in reasons)), reasons[0][1])

    def _undetermined(self, complying: Box, violating: Box) -> Judgement:
        """Changes one fact at a time from the complying case, to find one on which the verdict turns."""
        before = dict(complying)
        for name in self.variables:
            after = {**before, name: violating[name]}
            if Evaluator(after)(self.node) == TRUE:
                break
            before = after
        breach = self._breach(Evaluator(after))
        assert breach
        compliance = self._compliance(Evaluator(before))
        rules = list(dict.fromkeys([*breach.rules, *(compliance.rules if compliance else ())]))
        clauses = [
            (rule, key)
            for rule in rules
            for key, tree in ((rule.sort, rule.act), ("when", rule.when), ("unless", rule.unless))
            if name in tree.variables
        ]
        cited = tuple(dict.fromkeys([*(rule for rule, _ in clauses), *breach.rules]))
        return Judgement("undetermined", cited, clauses[0][1] if clauses else breach.clause, (name,))


def deciding_facts(trace: Sequence[Step], judgement: Judgement) -> list[str]:
    """The facts of the deciding rule that settled its verdict, or that are missing."""
    steps = [step for step in trace if step.rule is judgement.rules[0]]
    facts = [step for step in steps if step.node.op == "variable"]
    if judgement.verdict == "undetermined":
        return [step.node.name for step in facts if step.value is None]
    clause = judgement.clause if judgement.verdict == "violates" or not steps else steps[-1].clause
    return [step.node.name for step in facts if step.clause == clause and step.value is not None]


class YesOrNo(Bench):
    """Whether a condition holds, in a bench's terms, so that twins can be found for it. `violates` stands for yes."""

    def __init__(self, program: Program, rules: Sequence[Provision], condition: Node) -> None:
        Question.__init__(self, program, condition)
        self.rules = list(rules)

    def _breach(self, value: Evaluator) -> Judgement:
        return Judgement("violates", tuple(self.rules), "is")

    def _compliance(self, value: Evaluator) -> Judgement:
        return Judgement("complies", tuple(self.rules), "is")

    def _steps(self, tracer: Tracer) -> Iterator[Step]:
        return tracer.steps(self.node, self.rules[0])
