"""What an evaluation used, in order: each fact, comparison and sum, with its value and the clause that it is in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gymc.compiler.rules.dimensions import Exact
from gymc.compiler.rules.evaluator import FALSE, TRUE, Box, Doubt, Evaluator
from gymc.compiler.rules.nodes import ALWAYS, NEVER, Node
from gymc.compiler.rules.program import Program, Provision


@dataclass(frozen=True)
class Step:
    """One part of a rule, worked out. It comes after the steps that gave its operands."""

    rule: Provision | None
    clause: str
    """The key that it stands under, such as `when`. The last step of `must` or `must not` is true if it is kept."""
    node: Node
    """A fact, or an operation. `prose.Writer` puts it in words, and `prose.said` its value."""
    operands: tuple[Exact | None, ...]
    """The value of each of `node.args`."""
    value: Exact | None
    """In base units, with 0 and 1 for false and true. None if it is unknown."""


class Tracer:
    """Leaves out what did not count: the other parts of a settled `and` or `or`, and tiers after the one that fits."""

    def __init__(self, program: Program, box: Box) -> None:
        self._setters, self.value = program.setters, Evaluator(box)
        self._explained: set[Node] = set()

    def steps(self, node: Node, rule: Provision | None = None, clause: str = "") -> Iterator[Step]:
        """An amount or term is explained once, under the rules that set it."""
        if node.op == "literal" or node is ALWAYS or node is NEVER:
            return
        if node.op in ("amount", "term") and node not in self._explained:
            self._explained.add(node)
            yield from self._named(node)
        for arg in self._used(node):
            yield from self.steps(arg, rule, clause)
        yield Step(rule, clause, node, tuple(map(self._exact, node.args)), self._exact(node))

    def _named(self, node: Node) -> Iterator[Step]:
        setters = self._setters[node.name]
        if node.op == "term":
            yield from self.steps(node.args[0], setters[0], "term")
            return
        for setter, guard, formula in zip(setters, node.args[::2], node.args[1::2], strict=True):
            yield from self.steps(guard, setter, "when")
            if self.value(guard) != FALSE:
                yield from self.steps(formula, setter, setter.sort)

    def _used(self, node: Node) -> Iterator[Node]:
        if node.op == "first":
            for guard, formula in zip(node.args[::2], node.args[1::2], strict=True):
                yield guard
                if self.value(guard) != FALSE:
                    yield formula
                    return
        elif node.op in ("and", "or") and self.value(node) == (FALSE if node.op == "and" else TRUE):
            yield from (arg for arg in node.args if self.value(arg) == self.value(node))
        elif node.op not in ("amount", "term"):
            yield from node.args

    def _exact(self, node: Node) -> Exact | None:
        result = self.value(node)
        return None if isinstance(result, Doubt) or result[0] != result[1] else result[0]
