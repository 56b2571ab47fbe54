"""Put the evaluator's trace as a short argument: the rule, each fact against its clause, and the arithmetic."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gymc.compiler.english.phrasing import listing, sentence
from gymc.compiler.rules.dimensions import CLOCK, YEAR, Exact, SpecUnit, places, say_date
from gymc.compiler.rules.evaluator import Doubt, Evaluator
from gymc.compiler.rules.judge import Bench, YesOrNo
from gymc.compiler.rules.nodes import COMPARISONS, DATE, NO_OR_YES, TRUTH, Node
from gymc.compiler.rules.program import Provision
from gymc.compiler.rules.prose import Writer, noun_of, said
from gymc.compiler.rules.search import box_of
from gymc.compiler.rules.trace import Step, Tracer
from gymc.compiler.scenarios.queries import Case, Query
from gymc.compiler.scenarios.story_cases import is_background
from gymc.compiler.scenarios.telling import told, untold

QUOTED_WORDS = 40
"""A longer passage is named and not quoted."""
_ORDERS = (("less than", "more than"), ("before", "after"))
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_ROUNDED = {"round": "to the nearest", "round_up": "up to a multiple of", "round_down": "down to a multiple of"}
_FINDINGS = {
    "when": ("So {} does not apply.", "So {} applies."),
    "unless": ("So no exception to {} holds.", "So an exception to {} holds."),
    "must": ("That falls short of {}.", "That is what {} asks for."),
    "steps": ("That is not the order in {}.", "That is the order in {}."),
    "must not": ("That is what {} forbids.", "That is not what {} forbids."),
    "overrides": ("So {} does not take precedence.", "So {} takes precedence."),
}
"""For each kind of clause, what follows where its value is false and where it is true."""
_MARKER = re.compile(r"^\(\w{1,4}\) ", re.MULTILINE)


def argument(query: Query, case: Case, passage: str) -> str | None:
    """All that leads up to the answer. None for rules that are not in English."""
    logic, variables = query.logic, query.logic.program.variables
    is_constant = not logic.node.variables and not isinstance(logic, Bench)  # A lifted duty has no variables either.
    if is_constant or not all(variables[name].is_english for name in logic.node.variables):
        return None
    judgement = logic.judge(case.facts, logic.program.told) if isinstance(logic, Bench) else None
    missing = judgement.missing if judgement else ()
    rules = logic.rules if isinstance(logic, Bench) else logic.program.setters[logic.node.name]
    body = list(_Argument(query, case, missing).sentences(_trace(query, case)))
    if missing:
        gaps = [untold(variables[name], 0) for name in missing]
        body = [*(line for line in body if line not in gaps), *gaps, "The outcome turns on that."]
    elif isinstance(Evaluator(box_of(case.facts, logic.variables, logic.program.conceivable))(logic.node), Doubt):
        body.append("The facts that are not given would change nothing.")
    return " ".join([_opening(rules, passage), *(body or ["It sets no duty here."])])


def _opening(rules: Sequence[Provision], passage: str) -> str:
    citations = listing(list(dict.fromkeys(rule.citation for rule in rules)), "and")
    words = _MARKER.sub("", passage).split()
    if rules[1:] or len(words) > QUOTED_WORDS or "\n" in passage or not passage.endswith("."):
        return f"This comes under {citations}."
    return f"Under {citations}: “{' '.join(words)}”"


def _trace(query: Query, case: Case) -> Sequence[Step]:
    """A question about a duty is argued by the duty's clauses, as a verdict is."""
    logic, program = query.logic, query.logic.program
    if not isinstance(logic, YesOrNo) or not (duty := logic.rules[0]).is_duty:
        return logic.trace(case.facts)
    if not set(duty.act.variables).isdisjoint(logic.node.variables):
        return Bench(program, logic.rules).trace(case.facts)
    tracer = Tracer(program, box_of(case.facts, logic.variables, program.conceivable))
    clauses = [(duty, "when", duty.when), (duty, "unless", duty.unless)]
    clauses += [(other, other.sort, other.applies) for other in duty.overridden_by]
    return [step for rule, key, tree in clauses for step in tracer.steps(tree, rule, key)]


class _Argument:
    def __init__(self, query: Query, case: Case, missing: Sequence[str]) -> None:
        self._program, self._case, self._missing = query.logic.program, case, missing
        self._is_single = isinstance(query.logic, Bench) and len(query.logic.rules) == 1
        self._steps: dict[Node, Step] = {}

    def sentences(self, trace: Sequence[Step]) -> Iterator[str]:
        """No sentence comes twice, except a finding that follows new facts."""
        given, concluded, has_news = set[str](), set[object](), False
        for index, step in enumerate(trace):
            self._steps[step.node] = step
            if (line := self._line(step)) and line not in given:
                given.add(line)
                has_news = True
                yield line
            if self._ends_clause(step, trace[index + 1 :]) and (finding := self._finding(step)):
                is_bare = all(is_background(self._program.variables[name]) for name in step.node.variables)
                if not is_bare and (step.rule, step.node) not in concluded and (has_news or finding not in given):
                    concluded.add((step.rule, step.node))
                    given.add(finding)
                    has_news = False
                    yield finding

    @staticmethod
    def _ends_clause(step: Step, rest: Sequence[Step]) -> bool:
        """No later step of its clause takes it as an operand."""
        later = (each for each in rest if (each.rule, each.clause) == (step.rule, step.clause))
        return step.node.kind == TRUTH and not any(step.node in each.node.args for each in later)

    def _finding(self, step: Step) -> str:
        rule = step.rule
        if rule is None or step.value is None or (step.clause != "when" and rule.formula):
            return ""
        is_above = step.clause == "may" or (step.clause == rule.sort and self._is_application(step, rule))
        findings = _FINDINGS.get("overrides" if is_above else step.clause)
        name = "the rule" if self._is_single and rule.is_duty else rule.citation
        if findings and step.clause == rule.sort and not is_above and self._is_unsettled(rule.when):
            return f"{findings[int(step.value)].format(name)[:-1]}, if it applies."
        return findings[int(step.value)].format(name) if findings else ""

    def _is_unsettled(self, node: Node) -> bool:
        return node in self._steps and self._steps[node].value is None

    @staticmethod
    def _is_application(step: Step, rule: Provision) -> bool:
        """The step tells whether an overriding duty applies, and not whether it is kept."""
        return bool(rule.overrides) and set(step.node.variables).isdisjoint(rule.act.variables)

    def _line(self, step: Step) -> str:
        node = step.node
        if node.op == "variable":
            return self._fact(node)
        if step.value is None:
            return ""
        if node.op == "term":
            return sentence(f"so {Writer(self._program).clause(node, bool(step.value))}")
        if node.op == "amount":
            return self._result(node, step.value)
        if None in step.operands or any(arg.op == "literal" and not arg.name for arg in node.args):
            return ""  # A literal with no words is an item's place in its list.
        if node.op in COMPARISONS:
            return self._comparison(step)
        if node.kind.sort in ("truth", "choice") or node.op in ("first", "over") or not self._has_words(node):
            return ""
        if node.op in _ROUNDED and step.operands[0] == step.value:
            return ""
        verb = "=" if node.op in _SIGNS and all(arg.kind != DATE for arg in node.args) else "is"
        return sentence(f"{self._operation(step)} {verb} {self._words(node, step.value)}")

    def _fact(self, node: Node) -> str:
        variable, value = self._program.variables[node.name], self._case.facts.get(node.name)
        if value is None:
            return untold(variable, 0) if node.name in self._missing else ""
        if is_background(variable):
            return ""
        unit = self._case.units.get(node.name)
        return told(variable, value, unit) + (f" That is {self._words(node, value)}." if unit else "")

    def _result(self, node: Node, value: Exact) -> str:
        rule = self._program.setters[node.name][0]
        if node.words == NO_OR_YES and rule.says:
            holds = Node("among", TRUTH, (node,), options=frozenset({1}))
            return sentence(f"so {Writer(self._program).clause(holds, bool(value))}")
        if node.words:
            return f"For {rule.name.replace('_', ' ')}, {rule.citation} gives “{said(node, value)}”."
        return sentence(f"so {noun_of(rule)} is {self._words(node, value)}") if self._has_words(node) else ""

    def _comparison(self, step: Step) -> str:
        (left, right), (one, other) = step.node.args, step.operands
        assert one is not None and other is not None
        below, above = _ORDERS[left.kind == DATE or left.unit in (CLOCK, YEAR)]
        level = {"<": f"not {below}", ">=": f"not {below}", ">": f"not {above}", "<=": f"not {above}"}
        order = below if one < other else above if one > other else level.get(step.node.op, "equal to")
        first, second = self._operand(left, one), self._operand(right, other)
        if left.unit and left.unit.standard == "count":
            first, second = SpecUnit().say(one), SpecUnit().say(other)
        return sentence(f"{first} is {order} {second}")

    def _operation(self, step: Step) -> str:
        node = step.node
        parts = [self._operand(arg, value or 0) for arg, value in zip(node.args, step.operands, strict=True)]
        if node.op in _ROUNDED:
            return f"{parts[0]}, rounded {_ROUNDED[node.op]} {parts[1]},"
        if node.op in ("min", "max"):
            words = ("earliest", "latest") if node.kind == DATE else ("least", "greatest")
            words = (("earlier", "later") if node.kind == DATE else ("lesser", "greater")) if not parts[2:] else words
            return f"the {words[node.op == 'max']} of {listing(parts, 'and')}" if parts[1:] else parts[0]
        if node.op == "abs":
            return f"the size of {parts[0]}"
        if node.kind == DATE:
            return f"{parts[1]} {'after' if node.op[0] == '+' else 'before'} {parts[0]}"
        if node.args[0].kind == DATE:
            return f"the time from {parts[1]} to {parts[0]}"
        return f" {_SIGNS[node.op]} ".join(parts) if parts[1:] else f"{_SIGNS.get(node.op, '')}{parts[0]}"

    def _operand(self, node: Node, value: Exact) -> str:
        if node.op == "literal" and node.name and node.kind != DATE:
            return node.name
        if self._has_words(node) or node not in self._steps:
            return self._words(node, value)
        if node.op in ("amount", "first", "over"):
            return noun_of(self._program.setters[node.name][0]) if node.op == "amount" else "that"
        return f"({self._operation(self._steps[node])})"

    @staticmethod
    def _has_words(node: Node) -> bool:
        """A product of two measures has no unit of its own, so it is written out where it is used."""
        return node.unit is not None or not node.kind.dimension

    @staticmethod
    def _words(node: Node, value: Exact) -> str:
        if node.kind == DATE:
            return say_date(value)
        unit = node.unit or SpecUnit()
        if unit is CLOCK or places(number := unit.number(value), 3) is not None:
            return unit.say(value)
        return f"about {unit.say(unit.base(Fraction(round(number * 100), 100)))}"
