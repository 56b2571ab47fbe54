"""What a computed task asks of some rules, and the case that it asks about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gymc.compiler.rules.dimensions import DAY, SpecUnit, places
from gymc.compiler.rules.judge import Bench, Question, YesOrNo
from gymc.compiler.rules.nodes import DATE, negated
from gymc.compiler.rules.program import Facts, Program, Provision
from gymc.compiler.rules.prose import said
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.scenarios.twins import MARGIN

YES_OR_NO = {"violates": "yes", "complies": "no", "undetermined": "unknown"}
OPEN = ("undetermined", "unknown")
"""The answers to a case that lacks a deciding fact."""


@dataclass(frozen=True)
class Case:
    facts: Facts
    units: Mapping[str, SpecUnit] = field(default_factory=dict)
    """Of the facts that are told in another unit than their own."""


@dataclass(frozen=True, eq=False)
class Query:
    family: str
    logic: Question
    """A `Bench` for a verdict or for yes or no. Otherwise its node is an amount or an outcome."""
    question: str = ""
    """Empty where conduct is judged: for a verdict, or for a story's own question whether it was all right."""

    @classmethod
    def of_conduct(cls, family: str, bench: Bench) -> Query:
        """As a `question`, its answer is yes where the verdict would be `complies`."""
        return cls(family, bench if family == "verdict" else YesOrNo(bench.program, bench.rules, negated(bench.node)))

    @classmethod
    def of_duty(cls, program: Program, rules: Sequence[Provision], question: str) -> Query:
        """Asked of the first rule before the act: "Must I?" of a duty, and "May I?" of a ban."""
        binding = rules[0].prevailing()
        condition = negated(binding) if rules[0].sort == "must not" else binding
        return cls("question", YesOrNo(program, rules, condition), question)

    def answer(self, case: Case) -> str | None:
        """The answer's text. None if it would rest on an assumption, a range, or the last digit of a conversion."""
        program, facts = self.logic.program, case.facts
        if any(not program.variables[name].sharp and facts[name] in program.told[name].marks for name in facts):
            return None
        nearby = [facts]
        for name, unit in case.units.items():
            if name in facts:
                nearby += ({**facts, name: unit.base(unit.number(facts[name]) * (1 + s * MARGIN))} for s in (-1, 1))
        try:
            answers = {self._answer(each) for each in nearby}
        except TooHardError:
            return None
        return answers.pop() if len(answers) == 1 else None

    def _answer(self, facts: Facts) -> str | None:
        logic, program = self.logic, self.logic.program
        plausible = logic.answers(facts, program.told)
        if isinstance(logic, Bench) and {0, 1} <= plausible.keys():
            return OPEN[self.family != "verdict"]
        found = list(logic.answers(facts, program.conceivable, assuming=False))
        if not plausible or len(found) != 1 or (value := found[0]) is None:
            return None
        if isinstance(logic, Bench):
            verdict = "violates" if value else "complies"
            return verdict if self.family == "verdict" else YES_OR_NO[verdict]
        unit = logic.node.unit or SpecUnit()
        if logic.node.kind == DATE:
            is_exact = value % DAY == 0
        else:
            is_exact = value >= 0 and places(unit.number(value), 2 if unit.standard == "money" else 3) is not None
        return said(logic.node, value) if is_exact else None
