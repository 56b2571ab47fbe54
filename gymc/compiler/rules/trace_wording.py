"""A case's facts and the evaluator's steps, in words for a person to check."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from gymc.compiler.english.phrasing import sentence
from gymc.compiler.rules.dimensions import Exact
from gymc.compiler.rules.judge import Question
from gymc.compiler.rules.nodes import COMPARISONS, TRUTH, Node
from gymc.compiler.rules.program import PRIVATE, Facts, Program
from gymc.compiler.rules.prose import Writer, said
from gymc.compiler.rules.trace import Step
from gymc.types.frozen import Frozen

_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}


class WordedFact(Frozen):
    words: str
    value: str | None
    """None if it is unknown."""


class WordedStep(Frozen):
    rule: str | None
    clause: str
    words: str
    value: str | None


def worded_facts(question: Question, told: Mapping[str, str]) -> tuple[WordedFact, ...]:
    """Each variable of the question, with its value as `told` has it."""
    program, writer = question.program, _writer(question.program)
    names = sorted(question.node.variables, key=program.positions.__getitem__)
    return tuple(
        WordedFact(words=_words(program, writer, program.variables[name].node), value=told.get(name)) for name in names
    )


def worded_steps(question: Question, facts: Facts) -> tuple[WordedStep, ...]:
    writer = _writer(question.program)
    return tuple(
        WordedStep(
            rule=step.rule.citation if step.rule else None,
            clause=step.clause,
            words=_working(question.program, writer, step),
            value=_shown(step.node, step.value),
        )
        for step in question.trace(facts)
        if _says_something(step)
    )


def limit_words(node: Node, program: Program) -> list[str] | None:
    """A comparison of a variable with a limit: the variable's own sentence, before and after the limit."""
    if node.op not in COMPARISONS or node.args[0].op != "variable" or node.args[1].op != "literal":
        return None
    before, _, after = sentence(program.variables[node.args[0].name].says).partition("{}")
    return [before, f"{_SIGNS.get(node.op, node.op)}\N{NO-BREAK SPACE}{said(node.args[0], node.args[1].value)}", after]


def _writer(program: Program) -> Writer:
    """A variable of one rule has a sentence, and no noun but one made of its long name."""
    own = {n: replace(v, noun=n.rpartition(PRIVATE)[2]) for n, v in program.variables.items() if PRIVATE in n}
    return Writer(replace(program, variables=program.variables | own))


def _says_something(step: Step) -> bool:
    """A figure is among the facts already, and under `must not` a denial only repeats the step before."""
    op = step.node.op
    return op != "first" and (op != "variable" or step.node.kind == TRUTH) and (op, step.clause) != ("not", "must not")


def _words(program: Program, writer: Writer, node: Node) -> str:
    if len(node.variables) == 1 and PRIVATE in node.variables[0] and (words := limit_words(node, program)):
        return "".join(words)
    variable = program.variables[node.name] if node.op == "variable" else None
    if variable and (PRIVATE in node.name or (variable.choices and not variable.is_named)):
        return sentence(variable.says.replace("{}", "…"))
    if node.kind == TRUTH:
        return sentence(writer.clause(node))
    return sentence(writer.value(node) or program.variables[node.name].noun).rstrip(".")


def _working(program: Program, writer: Writer, step: Step) -> str:
    """With the value of each operand that the rule does not fix."""
    operands = list(zip(step.node.args, step.operands, strict=True))
    if any(node.op == "first" for node in step.node.walk(through_names=False)):  # Tiers have no short wording.
        values, op = [_shown(node, value) or "unknown" for node, value in operands], step.node.op
        return f"{op}({', '.join(values)})" if op[0].isalpha() else f" {op} ".join(values)
    used = [
        _shown(node, value) or "unknown"
        for node, value in operands
        if node.op != "literal" and node.kind.sort in ("number", "date") and step.node.op != "amount"
    ]
    words = _words(program, writer, step.node)
    return f"{words.rstrip('.')} (here {', '.join(used)})" if used else words


def _shown(node: Node, value: Exact | None) -> str | None:
    return None if value is None else ("true" if value else "false") if node.kind == TRUTH else said(node, value)
