"""Lists of items. What a rule says of one item is written out for each, so the evaluator needs no loop."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from gymc.compiler.rules import nodes
from gymc.compiler.rules.nodes import ALWAYS, PLAIN, TRUTH, Node
from gymc.compiler.rules.program import Variable
from gymc.compiler.rules.schema import VariableEntry
from gymc.compiler.rules.specfile import MistakeError, SpecFile
from gymc.compiler.rules.variables import identifier

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class ItemLists:
    """Adds each item's own variables to `variables`: `weight_2` is the `weight` of the second."""

    def __init__(self, entries: Mapping[str, VariableEntry], variables: dict[str, Variable], file: SpecFile) -> None:
        self._variables, self._list_of, self._positions = variables, dict[str, str](), set[str]()
        self._written: dict[tuple[Node, int], Node] = {}
        for key, entry in entries.items():
            with file.at("variables", key, "of"):
                if entry.of or entry.type == "position":
                    self._declare(identifier(key), entry)
        for place in range(1, len(ORDINALS) + 1):
            for name, counter in self._list_of.items():
                if name not in self._positions and place <= self._longest(counter):
                    if f"{name}_{place}" in variables:
                        raise file.error(
                            ("variables", name), f"an item's {name} is called {name}_{place}. Rename that."
                        )
                    variables[f"{name}_{place}"] = self._of_item(variables[name], variables[counter], place)

    def _declare(self, name: str, entry: VariableEntry) -> None:
        counter, variable = self._variables.get(identifier(entry.of or "_")), self._variables[name]
        unit = counter.node.unit if counter and not counter.of_list else None
        if not (counter and unit and unit.standard == "count" and 0 < (counter.high or 0) <= len(ORDINALS)):
            raise MistakeError(f"`of` needs a variable with `counts` and a `max` up to {len(ORDINALS)}. Name one.")
        self._list_of[name], variable.of_list = counter.node.name, True
        if entry.type == "position":
            self._positions.add(name)
            variable.low, variable.high = 1, counter.high
            variable.noun = entry.name or f"the number of the {unit.named(many=False)} in its list"
            variable.says = entry.says or f"it is {unit.named(many=False)} number {{}}"

    def _longest(self, counter: str) -> int:
        return int(self._variables[counter].high or 0)

    def _of_item(self, variable: Variable, counter: Variable, place: int) -> Variable:
        assert counter.node.unit
        noun = counter.node.unit.named(many=False)

        def worded(text: str) -> str:
            new, found = re.subn(rf"\b([Tt]he) ({re.escape(noun)})\b", rf"\1 {ORDINALS[place - 1]} \2", text, count=1)
            return new if found or not text else f"{text.rstrip('.')} ({noun} {place})"

        node = replace(variable.node, name=f"{variable.node.name}_{place}")
        texts = {key: worded(getattr(variable, key)) for key in ("noun", "says", "denies", "unknown")}
        return replace(variable, node=node, **texts)  # type: ignore[arg-type]

    def restrict(self) -> None:
        """An item is told only if the list is that long. Call this once each variable has its own `only_if`."""
        for name, counter in self._list_of.items():
            for place in range(1, self._longest(counter) + 1) if name not in self._positions else ():
                exists = Node(">=", TRUTH, (self._variables[counter].node, _number(place)))
                own = self._for(self._variables[name].only_if, place)
                self._variables[f"{name}_{place}"].only_if = nodes.all_of(exists, own)

    def over(self, function: str, template: Node) -> Node:
        counters = {self._list_of[name] for name in template.variables if name in self._list_of}
        if len(counters) != 1:
            cure = "Use variables that are `of` one list, or put `, ` between two or more values."
            raise MistakeError(f"{function} of one value goes over the items of a list. {cure}")
        counter = self._variables[counters.pop()].node
        items = [self._for(template, place) for place in range(1, self._longest(counter.name) + 1)]
        if function == "count":
            items = [Node("first", PLAIN, (nodes.condition(item), _number(1), ALWAYS, _number(0))) for item in items]
        kind = nodes.alike(f"take the {function} of", items[0])
        unit = counter.unit if function == "count" else template.unit
        rows: list[Node] = []
        for length in range(function in ("min", "max"), len(items) + 1):
            if function in ("min", "max"):
                value = Node(function, kind, tuple(items[:length]))
            else:
                value = reduce(lambda total, item: nodes.applied("+", total, item), items[1:length], items[0])
            rows += Node("==", TRUTH, (counter, _number(length))), value if length else _number(0)
        return Node("over", kind, (Node("first", kind, tuple(rows)),), function, unit=unit, template=template)

    def _for(self, node: Node, place: int) -> Node:
        if self._list_of.keys().isdisjoint(node.variables):
            return node
        if node.op == "variable":
            return _number(place) if node.name in self._positions else self._variables[f"{node.name}_{place}"].node
        if (node, place) not in self._written:
            self._written[node, place] = replace(node, args=tuple(self._for(arg, place) for arg in node.args))
        return self._written[node, place]


def _number(value: int) -> Node:
    """It has no words, as no rule prints it."""
    return Node("literal", PLAIN, value=value)
