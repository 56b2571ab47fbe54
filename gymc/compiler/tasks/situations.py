"""Where a duty stands in its provision, and a situation in which it binds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gymc.compiler.english.segmentation import all_sentences
from gymc.compiler.rules.evaluator import TRUE, Evaluator
from gymc.compiler.rules.nodes import COMPARISONS, TRUTH, Node, all_of, negated
from gymc.compiler.rules.program import Anchor, Facts, Program, Provision, Variable
from gymc.compiler.rules.prose import stated
from gymc.compiler.rules.search import box_of
from gymc.compiler.scenarios.telling import told
from gymc.compiler.tasks.draft import place
from gymc.types.rule import Rule


@dataclass(frozen=True)
class Situation:
    """The conditions as met and the exceptions as not."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    """The sentences that a scenario tells before the act, and those that it tells after."""
    values: Facts
    facts: tuple[str, ...]

    def told(self, act: str = "") -> str:
        return " ".join(filter(None, (*self.before, act, *self.after)))


def place_of(rule: Rule, anchor: Anchor) -> str:
    """Names the anchor's sentences for a closed-book prompt, which must say what is judged."""
    path = anchor.citation.removeprefix(rule.label) if anchor.citation.startswith(rule.label) else ""
    sentences = [(s, e) for clause, s, e in all_sentences(rule) if clause.path == path and clause.kind == "text"]
    own = [n for n, (s, e) in enumerate(sentences, 1) if any(s < span.end and span.start < e for span in anchor.spans)]
    if len(own) in (0, len(sentences)):
        return place(rule, path)
    return f"{place(rule, path)}, sentence{'s' if own[1:] else ''} {', '.join(map(str, own))}"


def only_act(program: Program, duty: Provision) -> Variable | None:
    """The duty's variable, if it asks only for one boolean, or for one number to keep one fixed limit."""
    act = duty.act
    if act.op in COMPARISONS[:4] and act.args[1].op == "literal" and act.args[0].kind.sort == "number":
        act = act.args[0]
    return program.variables[act.name] if act.op == "variable" else None


def situations(program: Program, duty: Provision, act: Variable) -> Iterator[Situation]:
    """Each way of meeting the conditions with booleans alone, such that the verdict turns on the act."""
    variables, position = program.variables, program.positions
    applies = all_of(duty.when, negated(duty.unless))
    always = {n: int(bool(variables[n].always)) for n in applies.variables if variables[n].always is not None}
    for way in _ways(duty.when, 1):
        values = way | next(_ways(duty.unless, 0), {}) | always
        # A fact that speaks of the act, or of something that was not told, cannot be stated before the question.
        goal = all_of(applies, *(variables[name].only_if for name in values))
        if act.node.name not in values and Evaluator(box_of(values, goal.variables, program.conceivable))(goal) == TRUE:
            names = sorted(values, key=position.__getitem__)
            sentences = tuple(told(variables[name], values[name]) for name in names)
            cut = sum(position[name] < position[act.node.name] for name in names)
            yield Situation(sentences[:cut], sentences[cut:], values, tuple(stated(program, values)))


def _ways(node: Node, truth: int) -> Iterator[Facts]:
    if node.op == "variable" and node.kind == TRUTH:
        yield {node.name: truth}
    elif node.op == "not":
        yield from _ways(node.args[0], 1 - truth)
    elif node.op == ("or" if truth else "and"):
        for arg in node.args:
            yield from _ways(arg, truth)
    elif node.op in ("and", "or"):
        ways = [list(_ways(arg, truth)) for arg in node.args]
        for turn in range(max(map(len, ways), default=1) if all(ways) else 0):
            yield {name: value for own in ways for name, value in own[turn % len(own)].items()}
