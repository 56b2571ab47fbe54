"""Write a rule's logic in English, so that the words say all that the logic does and no more."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gymc.compiler.english.phrasing import denial, listing, modal, sentence
from gymc.compiler.rules.dimensions import CLOCK, YEAR, Exact, SpecUnit, day_of
from gymc.compiler.rules.nodes import ALWAYS, COMPARISONS, DATE, NEVER, NO_OR_YES, NOTHING, ROUNDINGS, TRUTH, Node
from gymc.compiler.rules.program import PRIVATE, Facts, Formula, Program, Provision, Variable

_NUMBERS = {
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
    "==": "exactly ",
    "!=": "other than ",
}
_DATES = {
    "<": "before ",
    "<=": "no later than ",
    ">": "after ",
    ">=": "no earlier than ",
    "==": "",
    "!=": "a day other than ",
}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_IMPERSONAL = {"must": "required", "must not": "forbidden", "may": "permitted"}
_ADVISING = {"must": "should", "it is required": "it is advised", "it is forbidden": "it is not advised"}
_BINDING = re.compile(rf"\b(?:{'|'.join(_ADVISING)})\b")
_OVER = {
    "sum": "the sum, over the items, of",
    "max": "the greatest, over the items, of",
    "min": "the least, over the items, of",
}
_ARITHMETIC = {"+": "plus", "-": "minus", "*": "multiplied by", "/": "divided by"}
_ROUNDED = {
    "round": "rounded to the nearest {}, with halves rounded up",
    "round_up": "rounded up to a multiple of {}",
    "round_down": "rounded down to a multiple of {}",
}


def noun_of(rule: Provision) -> str:
    if rule.sort == "outcome" and rule.question:
        return f"the answer to “{rule.question}”"
    name = rule.name.replace("_", " ")
    return name if name.startswith("the ") else f"the {name}"


def said(node: Node, value: Exact) -> str:
    """An amount or outcome as an answer gives it."""
    if node.words:
        return node.words[int(value)]
    return day_of(value).isoformat() if node.kind == DATE else (node.unit or SpecUnit()).say(value)


def stated(program: Program, facts: Facts, units: Mapping[str, SpecUnit] | None = None) -> list[str]:
    """Each fact as `name = value`."""

    def words(variable: Variable, value: Exact) -> str:
        if variable.node.kind == TRUTH:
            return "true" if value else "false"
        if variable.choices:
            return variable.choices[int(value)]
        return (
            units[variable.node.name].say(value)
            if units and variable.node.name in units
            else said(variable.node, value)
        )

    names = sorted(facts, key=program.positions.__getitem__)
    return [f"{name.rpartition(PRIVATE)[2]} = {words(program.variables[name], facts[name])}" for name in names]


class Writer:
    def __init__(self, program: Program) -> None:
        self._program = program

    def lines(self, rule: Provision) -> list[tuple[str, str]]:
        """The rule's paragraphs and list items, each with its marker."""
        if rule.text:
            lines = [("", " ".join(line.split())) for line in rule.text.splitlines() if line.strip()]
        else:
            lines = self._written(rule)
        if rule.steps:
            lines += [(f"({number})", sentence(step)) for number, step in enumerate(rule.steps, 1)]
        if rule.overrides:
            others = listing([other.label for other in rule.overrides], "and")
            verb = "does" if len(rule.overrides) == 1 else "do"
            plain = f"Where {rule.label} applies, {others} {verb} not."
            lines.append(("", f"What {rule.label} permits is no breach of {others}." if rule.sort == "may" else plain))
        return lines

    def _written(self, rule: Provision) -> list[tuple[str, str]]:
        if rule.sort == "term":
            term = f"“{sentence(rule.name.replace('_', ' '))[:-1]}”"
            meaning = [f"{term} means {rule.means.rstrip('.')}."] if rule.means else []
            test = [sentence(f"{self._term(rule)} if, and only if, {self.clause(rule.act)}")] * (rule.act is not ALWAYS)
            return [("", " ".join(meaning + test))]
        opening = (
            "" if rule.when is ALWAYS else f"if {self.clause(rule.when)}, {'then ' * (',' in self.clause(rule.when))}"
        )
        ending = "" if rule.unless is NEVER else f"This rule does not apply if {self.clause(rule.unless)}."
        if rule.formula:
            lead, items, after = self._formula(noun_of(rule), rule.formula)
        elif rule.steps:
            scope = "" if rule.unless is NEVER else f"unless {self.clause(rule.unless)}, "
            return [("", sentence(f"{opening}{scope}these steps must be taken in this order:"))]
        else:
            lead, items, after = self._duty(rule.act, rule.sort), [], ""
            lead = _BINDING.sub(lambda found: _ADVISING[found[0]], lead) if rule.is_advice else lead
        if rule.formula and rule.formula.otherwise:
            unless = "" if rule.unless is NEVER else f"That does not hold if {self.clause(rule.unless)}. "
            ending = f"{unless}In every other case it is {self.value(rule.formula.otherwise)}."
        closing = " ".join(filter(None, [after, ending]))
        if not items:
            return [("", f"{sentence(opening + lead)} {closing}".strip())]
        marked = [(f"({_letters(at)})", item + ";."[at == len(items) - 1]) for at, item in enumerate(items)]
        return [("", sentence(opening + lead)), *marked, *([("", closing)] if closing else [])]

    def _duty(self, act: Node, word: str) -> str:
        if act.op == "not" and word != "may":
            return self._duty(act.args[0], "must" if word == "must not" else "must not")
        if act.op == ("and" if word == "must" else "or") and all(arg.op not in ("and", "or") for arg in act.args):
            return ", and ".join(self._duty(arg, word) for arg in act.args)
        if act.op in (*COMPARISONS, "among") and act.args[0].op in ("variable", "amount") and self._noun(act.args[0]):
            return f"{self._noun(act.args[0])} {word} be {self._complement(act, act.op)}"
        clause = self.clause(act)
        simple = modal(clause, word) if act.op in ("variable", "term", "among") else None
        return simple or f"it is {_IMPERSONAL[word]} that {clause}"

    def _formula(self, noun: str, formula: Formula) -> tuple[str, list[str], str]:
        words = {"max": "raised to {} if it is less", "min": "lowered to {} if it is more", **_ROUNDED}
        if formula.value.kind == DATE:
            words = {"max": "moved to {} if it is earlier", "min": "moved to {} if it is later"}
        steps = [words[op].format(self.value(node, inner=True)) for op, node in formula.adjustments]
        after = f"The result is {', and then '.join(steps)}." if steps else ""
        rows = formula.rows
        if formula.by and formula.graduated:
            items = []
            for below, row in zip([None, *rows], rows, strict=False):
                ends = [f"above {self.value(below.top)}"] if below and below.top else []
                ends += [f"up to {self.value(row.top)}"] if row.top else []
                part = f"the part of {self.value(formula.by, inner=True)} {' and '.join(ends)}" if ends else "the whole"
                items.append(f"{self.value(row.value, inner=True)} on {part}")
            return f"{noun} is the sum of:", items, after
        if len(rows) == 1 and rows[0].guard is ALWAYS:
            return f"{noun} is {self.value(rows[0].value)}", [], after
        cases = ["otherwise" if row.guard is ALWAYS else f"if {self.clause(row.guard)}" for row in rows]
        items = [f"{case}, {self.value(row.value)}" for case, row in zip(cases, rows, strict=True)]
        return f"{noun} is given by the first of these that fits:", items, after

    def clause(self, node: Node, holds: bool = True, depth: int = 0) -> str:
        if node.op == "not":
            return self.clause(node.args[0], not holds, depth)
        if node.op in ("and", "or"):
            word = "and" if (node.op == "and") == holds else "or"
            parts = [self.clause(arg, holds, depth + 1) for arg in node.args]
            if depth == 0:
                plain = len(parts) == 2 and not any(f" {link} " in part for part in parts for link in ("and", "or"))
                return f"{'' if plain else ','} {word} ".join(parts)
            return f"({f' {word} '.join(parts)})"
        if node.op in COMPARISONS:
            subject = self.value(node.args[0], inner=node.args[0].op in ROUNDINGS)
            return f"{subject} is {self._complement(node, node.op if holds else _OPPOSITE[node.op])}"
        if node.op == "term":
            said = self._term(self._program.setters[node.name][0])
            return said if holds else denial(said)
        if node.op == "among" and (outcome := node.args[0]).words:
            says = next(filter(None, (rule.says for rule in self._program.setters[outcome.name])), "")
            if says and outcome.words == NO_OR_YES:
                return says if holds else denial(says)
            return f"{self._noun(outcome)} is {'' if holds else 'other than '}{self._complement(node, 'among')}"
        variable = self._program.variables[(node.args[0] if node.op == "among" else node).name]
        if node.op == "among":
            options = [at for at in range(len(variable.choices)) if (at in node.options) == holds]
            if not options or (not holds and len(options) > len(node.options)):
                return denial(self.clause(node))
            return variable.says.replace("{}", listing([variable.choice_words[at] for at in options], "or"))
        return variable.says if holds else variable.denies or denial(variable.says)

    def _term(self, rule: Provision) -> str:
        return rule.says or f"the term “{rule.name.replace('_', ' ')}” applies"

    def _noun(self, node: Node) -> str:
        """Empty for a choice whose words do not follow "is"."""
        if node.op == "amount":
            return noun_of(self._program.setters[node.name][0])
        variable = self._program.variables[node.name]
        return variable.noun if not variable.choices or variable.says == f"{variable.noun} is {{}}" else ""

    def _complement(self, node: Node, op: str) -> str:
        if op == "among":
            words = node.args[0].words or self._program.variables[node.args[0].name].choice_words
            return listing([words[at] for at in sorted(node.options)], "or")
        subject, limit = node.args
        moment = subject.unit in (CLOCK, YEAR)
        bound = said(subject, limit.value) if subject.unit is YEAR and limit.op == "literal" else self.value(limit)
        return (_DATES if (moment and op != "!=") or subject.kind == DATE else _NUMBERS)[op] + bound

    def value(self, node: Node, *, inner: bool = False) -> str:
        """`inner` brackets a formula that other words might be taken to continue."""
        if node.op == "literal":
            return node.name
        if node.op in ("variable", "amount"):
            return self._noun(node)
        if node is NOTHING:
            return "there is no value"
        if node.template and node.name == "count":
            return f"the number of items for which ({self.clause(node.template)})"
        if node.template:
            return f"{_OVER[node.name]} {self.value(node.template, inner=True)}"
        text = self._operation(node, [self.value(arg, inner=True) for arg in node.args])
        return f"({text})" if inner else text

    def _operation(self, node: Node, parts: list[str]) -> str:
        op, first = node.op, node.args[0]
        if op in ROUNDINGS:
            return f"{parts[0]}, {_ROUNDED[op].format(parts[1])}"
        if op in ("min", "max"):
            words = (
                ("earlier", "later", "earliest", "latest")
                if node.kind == DATE
                else ("lesser", "greater", "least", "greatest")
            )
            return f"the {words[(op == 'max') + 2 * (len(parts) > 2)]} of {listing(parts, 'and')}"
        if op == "abs":
            return f"the absolute value of {parts[0]}"
        if node.kind == DATE:
            return f"{parts[1]} {'after' if op[0] == '+' else 'before'} {parts[0]}"
        if first.kind == DATE:
            return f"the number of days from {parts[1]} to {parts[0]}"
        if op == "*" and first.op == "literal" and first.name.endswith("%"):
            return f"{parts[0]} of {parts[1]}"
        in_a_row = {first.op, op} <= {"+", "-"} or (first.op == op == "*" and not first.args[0].name.endswith("%"))
        in_a_row = in_a_row and first.args[0].kind != DATE
        return f"{self.value(first) if in_a_row else parts[0]} {_ARITHMETIC[op]} {parts[1]}"


def _letters(index: int) -> str:
    return chr(ord("a") + index % 26) * (index // 26 + 1)
