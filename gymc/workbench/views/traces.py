"""A task's facts, and the steps by which the evaluator gets from them to its answer."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.compiler.rules.judge import Bench, Question, YesOrNo
from gymc.compiler.rules.program import PRIVATE, Facts, Provision
from gymc.compiler.rules.prose import said
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.rules.specfile import MistakeError
from gymc.compiler.rules.trace_wording import worded_facts, worded_steps
from gymc.compiler.rules.variables import value_of
from gymc.types.task import Task
from gymc.workbench.executable import Forms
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
    return {
        "facts": worded_facts(question, told),
        "steps": worded_steps(question, facts),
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
