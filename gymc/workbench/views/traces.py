"""A task's facts, and the steps by which the evaluator gets from them to its answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gymc.compiler.english.phrasing import sentence
from gymc.compiler.rules.dimensions import Exact
from gymc.compiler.rules.judge import Bench, Question, YesOrNo
from gymc.compiler.rules.nodes import TRUTH, Node
from gymc.compiler.rules.program import PRIVATE, Facts, Program, Provision
from gymc.compiler.rules.prose import Writer, said
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.rules.specfile import MistakeError
from gymc.compiler.rules.trace import Step
from gymc.compiler.rules.variables import value_of
from gymc.types.task import Task
from gymc.workbench.executable import Forms, limit_words
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View


class _NoTraceError(Exception):
    """Says why, as a clause."""


def trace_view(gym: OpenGym, name: str) -> View:
    """The rules are run again, so a trace is given only where they still give the task's own answer."""
    task = gym.task(name)
    stated = [fact.partition(" = ")[::2] for fact in task.facts]
    try:
        return _traced(gym.forms(), task, [(key, text) for key, text in stated if key != "asked"])
    except (_NoTraceError, MistakeError, TooHardError) as error:
        cause = error if isinstance(error, _NoTraceError) else "its facts do not fit rules.yaml as it now stands"
        facts = [{"words": key, "value": text} for key, text in stated]
        return {"facts": facts, "steps": [], "answer": None, "problem": f"There is no trace, as {cause}."}


def _traced(forms: Forms, task: Task, stated: Sequence[tuple[str, str]]) -> View:
    if task.amended:
        raise _NoTraceError("its rule is amended, and rules.yaml holds only the real one")
    if (rule := forms.behind(task)) is None:
        raise _NoTraceError("rules.yaml cannot be read" if forms.problem else "rules.yaml does not have its rule")
    program = forms.program
    question = _question(forms, rule, task)
    told = _told(question, stated)
    facts = {name: value_of(program.variables[name], text, forms.counted) for name, text in told.items()}
    answer = _answer(question, facts)
    if answer is not None and answer != task.answer.get("text"):
        raise _NoTraceError(f"rules.yaml as it now stands gives {answer}, which is not the task's answer")
    # A variable of one rule has a sentence, and no noun but one made of its long name.
    own = {n: replace(v, noun=n.rpartition(PRIVATE)[2]) for n, v in program.variables.items() if PRIVATE in n}
    writer = Writer(replace(program, variables=program.variables | own))
    nodes = [program.variables[name].node for name in question.node.variables]
    return {
        "facts": [
            {"words": _words(program, writer, node), "value": told.get(node.name)}
            for node in sorted(nodes, key=lambda node: program.positions[node.name])
        ],
        "steps": [
            {
                "rule": step.rule and step.rule.citation,
                "clause": step.clause,
                "words": _working(program, writer, step),
                "value": _shown(step.node, step.value),
            }
            for step in question.trace(facts)
            if _says_something(step)
        ],
        "answer": answer,
        "problem": None,
    }


def _question(forms: Forms, rule: Provision, task: Task) -> Question:
    """A task on a duty that asks for no verdict rests on whether the duty binds."""
    program = forms.program
    if name := next((name for name, setters in program.setters.items() if rule in setters), None):
        return Question(program, program.named[name])
    return forms.bench_of(rule) if task.family == "verdict" else YesOrNo(program, [rule], rule.prevailing())


def _told(question: Question, stated: Sequence[tuple[str, str]]) -> dict[str, str]:
    """By variable. A task's facts lack the prefix that tells one rule's own variables from another's."""
    told: dict[str, str] = {}
    for key, text in stated:
        names = [name for name in question.variables if name.rpartition(PRIVATE)[2] == key]
        if len(names) > 1:
            raise _NoTraceError(f"two of its rules have a fact called {key}")
        told |= dict.fromkeys(names, text)
    return told


def _answer(question: Question, facts: Facts) -> str | None:
    if isinstance(question, YesOrNo):
        return None
    if isinstance(question, Bench):
        judgement = question.judge(facts)
        return judgement.verdict if judgement else "no verdict"
    values = list(question.answers(facts, question.program.declared))
    return said(question.node, values[0]) if len(values) == 1 and values[0] is not None else "unknown"


def _says_something(step: Step) -> bool:
    """A figure is among the facts already, and under `must not` a denial only repeats the step before."""
    op = step.node.op
    return op != "first" and (op != "variable" or step.node.kind == TRUTH) and (op, step.clause) != ("not", "must not")


def _words(program: Program, writer: Writer, node: Node) -> str:
    if len(node.variables) == 1 and PRIVATE in node.variables[0]:
        if words := limit_words(node, program):
            return "".join(words)
        if node.op == "variable":
            return sentence(program.variables[node.name].says.replace("{}", "…"))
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
