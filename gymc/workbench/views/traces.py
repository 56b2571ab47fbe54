"""A task's facts, and the steps by which the evaluator gets from them to its answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from gymc.compiler.rules.judge import Bench, Question, YesOrNo
from gymc.compiler.rules.program import PRIVATE, Facts, Provision
from gymc.compiler.rules.prose import said
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.rules.specfile import MistakeError
from gymc.compiler.rules.trace_wording import worded_facts, worded_steps
from gymc.compiler.rules.variables import value_of
from gymc.compiler.scenarios.queries import YES_OR_NO
from gymc.types.task import Task
from gymc.workbench.executable import Forms
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View

_ALLOWED = {"complies": "yes", "violates": "no", "undetermined": "unknown"}


class _NoTraceError(Exception):
    """Says why, as a clause."""


def trace_view(gym: OpenGym, name: str) -> View:
    """The rules are run again, so a trace is given only where they still give the task's own answer."""
    task = gym.task(name)
    stated = [fact.partition(" = ")[::2] for fact in task.facts]
    # These two families may end their facts with what they ask. Elsewhere `asked` is a variable like any other.
    ends_in_a_note = task.family in ("compute", "procedure") and stated and stated[-1][0] == "asked"
    try:
        return _traced(gym, task, stated[:-1] if ends_in_a_note else stated)
    except (_NoTraceError, MistakeError, TooHardError) as error:
        cause = error if isinstance(error, _NoTraceError) else "its facts do not fit rules.yaml as it now stands"
        facts = [{"words": key, "value": text} for key, text in stated]
        return {"facts": facts, "steps": [], "answer": None, "problem": f"There is no trace, as {cause}."}


def _traced(gym: OpenGym, task: Task, stated: Sequence[tuple[str, str]]) -> View:
    forms = gym.forms()
    if task.amended:
        raise _NoTraceError("its rule is amended, and rules.yaml holds only the real one")
    if (rule := forms.behind(task)) is None:
        raise _NoTraceError("rules.yaml cannot be read" if forms.problem else "rules.yaml does not have its rule")
    asked = list(_questions(gym, rule, task))
    # One that has a use for every fact is the likeliest. Some tasks also state facts that no rule needs.
    asked.sort(key=lambda each: len({key for key, _ in stated} - set(map(_key, each[0].variables))))
    failures = []
    for question, words in asked:
        try:
            return _worked(forms, question, words, task, stated)
        except _NoTraceError as failure:
            failures.append(failure)
    raise failures[0]


def _questions(gym: OpenGym, rule: Provision, task: Task) -> Iterator[tuple[Question, Mapping[str, str] | None]]:
    """What the task may ask, which it does not record, each with the task's words for the verdicts.

    With None for those, the task only rests on the question, and has an answer of another kind.
    """
    forms = gym.forms()
    program, binding = forms.program, rule.prevailing()
    if name := next((name for name, setters in program.setters.items() if rule in setters), None):
        yield Question(program, program.named[name]), {}
        return
    if task.family not in ("verdict", "question"):
        yield YesOrNo(program, [rule], binding), None
        return
    if task.family == "question":
        yield YesOrNo(program, [rule], binding), _ALLOWED if rule.sort == "must not" else YES_OR_NO
    for bench in (forms.bench_of(rule), *forms.joint_benches(rule, gym.story_subjects)):
        yield bench, _ALLOWED if task.family == "question" else {}


def _worked(
    forms: Forms, question: Question, words: Mapping[str, str] | None, task: Task, stated: Sequence[tuple[str, str]]
) -> View:
    told = _told(question, stated)
    facts = {name: value_of(forms.program.variables[name], text, forms.counted) for name, text in told.items()}
    answer = None if words is None else _answer(question, facts, words)
    if answer is not None and answer != task.answer.get("text"):
        raise _NoTraceError(f"rules.yaml as it now stands gives {answer}, which is not the task's answer")
    return {
        "facts": worded_facts(question, told),
        "steps": worded_steps(question, facts),
        "answer": answer,
        "problem": None,
    }


def _key(name: str) -> str:
    """A task's facts lack the prefix that tells one rule's own variables from another's."""
    return name.rpartition(PRIVATE)[2]


def _told(question: Question, stated: Sequence[tuple[str, str]]) -> dict[str, str]:
    """By variable. Facts that share a key are stated in the order of their variables."""
    told: dict[str, str] = {}
    for key in dict(stated):
        names = sorted((n for n in question.variables if _key(n) == key), key=question.program.positions.__getitem__)
        texts = [text for own, text in stated if own == key]
        if names and len(names) != len(texts):
            raise _NoTraceError(f"two of its rules have a fact called {key}")
        told.update(zip(names, texts, strict=False))
    return told


def _answer(question: Question, facts: Facts, words: Mapping[str, str]) -> str:
    if isinstance(question, Bench):
        judgement = question.judge(facts)
        return words.get(judgement.verdict, judgement.verdict) if judgement else "no verdict"
    values = list(question.answers(facts, question.program.declared))
    return said(question.node, values[0]) if len(values) == 1 and values[0] is not None else "unknown"
