"""A spec's entries → a `Program`. Every mistake that can be seen without searching is found here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import PurePath

from gymc.compiler.rules import dimensions, nodes
from gymc.compiler.rules.formulas import formula_of, spelt, words_of
from gymc.compiler.rules.item_lists import ItemLists
from gymc.compiler.rules.nodes import CHOICE, NO_OR_YES, TRUTH, Node, all_of, joined, negated
from gymc.compiler.rules.outline import labelled, outline
from gymc.compiler.rules.parser import Scope, parse
from gymc.compiler.rules.program import PRIVATE, Demand, Program, Provision, Variable, WorkedExample
from gymc.compiler.rules.schema import ExampleEntry, Group, Spec, Test, VariableEntry
from gymc.compiler.rules.specfile import MistakeError, Place, SpecFile, suggestion
from gymc.compiler.rules.variables import constant, declared, domains, identifier, value_of

LONGEST_CHAIN = 15
"""Amounts and terms that each use the next."""


def program_of(spec: Spec, file: SpecFile, origins: Mapping[str, str] | None = None, language: str = "en") -> Program:
    """`origins` says what wrote each rule, by its label."""
    program = _Loader(spec, file).program()
    for rule in program.rules:
        rule.origin = (origins or {}).get(rule.label, rule.origin)
        for name in (name for tree in rule.trees for name in tree.variables if rule.anchor):
            program.variables[name].is_english, program.variables[name].in_document = language == "en", True
    return program


class _Loader:
    def __init__(self, spec: Spec, file: SpecFile) -> None:
        self.spec, self.file = spec, file
        entries = {key: entry for key, entry in spec.variables.items() if isinstance(entry, VariableEntry)}
        self.conditional = {key: entry.only_if for key, entry in entries.items() if entry.only_if}
        counts = (entry.counts for key, entry in entries.items() if entry.counts and PRIVATE not in key)
        self.counted = tuple(dict.fromkeys(counts))
        self.variables: dict[str, Variable] = {}
        for key, entry in spec.variables.items():
            variable = declared(file, key, entry, self.counted)
            if self.variables.setdefault(variable.node.name, variable) is not variable:
                raise file.error(("variables", key), f"two variables are called {variable.node.name}. Rename one.")
        self.lists = ItemLists(entries, self.variables, file)
        self.rules = outline(spec, file)
        self.entries = dict(zip(self.rules, spec.rules, strict=True))
        self.setters = self._setters()
        self.named: dict[str, Node] = {}
        self.chain: list[str] = []
        choices = {name: variable.choices for name, variable in self.variables.items()}
        self.scope = Scope(
            self.resolve, choices, self.counted, frozenset([*self.variables, *self.setters]), self.lists.over
        )

    def _setters(self) -> dict[str, list[Provision]]:
        setters: dict[str, list[Provision]] = {}
        for rule in self.rules:
            if rule.sort in ("amount", "outcome") or (rule.sort == "term" and self.entries[rule].is_):
                with self.file.at(*rule.place, rule.sort):
                    name = identifier(rule.name).lower()
                    others = setters.setdefault(name, [])
                    if name in self.variables or (others and (rule.sort == "term" or rule.sort != others[0].sort)):
                        raise MistakeError(f"{name} is already the name of something else. Rename one of them.")
                    others.append(rule)
        return setters

    def program(self) -> Program:
        for name in self.setters:
            self.resolve(name)
        for rule in self.rules:
            if rule.is_duty or rule.sort == "may":
                self._fill(rule)
        for key, test in self.conditional.items():
            self.variables[identifier(key)].only_if = self.condition(test, ("variables", key, "only if"))
        self.lists.restrict()
        for node in Node("and", TRUTH, tuple(tree for rule in self.rules for tree in rule.trees)).walk():
            for name in node.args[0].variables if node.op.endswith("business") else ():
                self.variables[name].starts_business_days = self.variables[name].node.kind == nodes.DATE
        assumptions = tuple(self.condition(test, ("assume", at)) for at, test in enumerate(self.spec.assume))
        with self.file.at("variables"):
            told, within, beyond = domains(self.variables, (tree for rule in self.rules for tree in rule.trees))
        return Program(
            file=self.file,
            title=self.spec.title or PurePath(self.file.name).stem,
            variables=self.variables,
            rules=tuple(self.rules),
            demands=tuple(demand for rule in self.rules if rule.is_duty for demand in demands_of(rule)),
            named=self.named,
            setters=self.setters,
            assumptions=assumptions,
            examples=tuple(self._example(entry, ("examples", at)) for at, entry in enumerate(self.spec.examples)),
            told=told,
            declared=within,
            conceivable=beyond,
        )

    def resolve(self, word: str) -> Node:
        if word in self.variables:
            return self.variables[word].node
        name = word.lower()
        if name not in self.setters:
            cure = suggestion(word, [*self.variables, *self.setters], "Declare it under `variables`.")
            raise MistakeError(f"`{word}` is not a variable, an amount or a term. {cure}")
        if name in self.chain:
            raise MistakeError(f"{' uses '.join([*self.chain[self.chain.index(name) :], name])}. Break the circle.")
        if len(self.chain) > LONGEST_CHAIN:
            raise MistakeError(f"more than {LONGEST_CHAIN} amounts each use the next. Merge some of them.")
        if name not in self.named:
            self.chain.append(name)
            self.named[name] = self._named(name, self.setters[name])
            self.chain.pop()
        node = self.named[name]
        return Node("among", TRUTH, (node,), options=frozenset({1})) if node.words == NO_OR_YES else node

    def _words(self, name: str) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(word for rule in self.setters[name] for word in words_of(self.entries[rule])))
        return NO_OR_YES if set(words) <= set(NO_OR_YES) else words

    def _named(self, name: str, setters: list[Provision]) -> Node:
        for rule in setters:
            self._fill(rule)
        if setters[0].sort == "term":
            return Node("term", TRUTH, (setters[0].act,), name)
        values = [rule.formula.value for rule in setters if rule.formula]
        args = tuple(part for rule, value in zip(setters, values, strict=True) for part in (rule.prevailing(), value))
        question = next(filter(None, (rule.question for rule in setters)), "")
        for rule in setters:
            rule.question = question
        if setters[0].sort == "outcome":
            if self._words(name) == NO_OR_YES and not question:
                raise self.file.error(setters[0].place, "an outcome of yes or no needs its `question`. Add one.")
            return Node("amount", CHOICE, args, name, words=self._words(name))
        unit = nodes.unit_of(values)
        for rule, value in zip(setters, values, strict=True):
            with self.file.at(*rule.place, "amount"):
                kind = nodes.alike("give one amount as both", values[0], value)
            with self.file.at(*rule.place, "unit"):
                if words := self.entries[rule].unit:
                    unit = dimensions.unit_named(words, self.counted)
                    if kind.sort != "number" or unit.dimension != kind.dimension:
                        raise MistakeError(f"this amount is {kind}, which {words} does not measure. Correct the unit.")
        return Node("amount", kind, args, name, unit=unit if unit and unit.dimension == kind.dimension else None)

    def _fill(self, rule: Provision) -> None:
        entry, place = self.entries[rule], rule.place
        if entry.when:
            rule.when = self.condition(entry.when, (*place, "when"))
        if entry.unless:
            rule.unless = self.condition(entry.unless, (*place, "unless"), "or")
        if rule.sort in ("amount", "outcome"):
            cell = self.read if rule.sort == "amount" else partial(self._outcome, identifier(rule.name).lower())
            rule.formula = formula_of(entry, self.file, place, self.read, cell, rule.met)
        elif rule.sort == "steps":
            rule.act = self._right_order(rule)
        elif test := entry.must or entry.must_not or entry.should or entry.should_not or entry.may or entry.is_:
            key: str = "is" if rule.sort == "term" else rule.sort
            key = key.replace("must", "should") if entry.should or entry.should_not else key
            rule.act = self.condition(test, (*place, key), "or" if rule.sort in ("must not", "may") else "and")

    def _outcome(self, name: str, text: Test, place: Place) -> Node:
        if not isinstance(text, str):
            raise self.file.error(place, "an outcome is yes, no or some words. Put a condition under `when`.")
        return Node("literal", CHOICE, name=spelt(text), value=self._words(name).index(spelt(text)))

    def _right_order(self, rule: Provision) -> Node:
        """The order in which the steps are taken is a choice between the right one and those with one step moved."""
        steps = list(rule.steps)
        orders = [steps]
        for old, step in enumerate(steps):
            rest = steps[:old] + steps[old + 1 :]
            orders += ([*rest[:new], step, *rest[new:]] for new in range(len(steps)))
        told = tuple(dict.fromkeys(", then ".join(order) for order in orders))
        node = Node("variable", CHOICE, name=f"order in {rule.label}")
        unknown = "The order in which the steps are taken is not known."
        self.variables[node.name] = Variable(node, "", "these steps are taken: {}", "", unknown, told, told)
        return Node("among", TRUTH, (node,), options=frozenset({0}))

    def condition(self, test: Test, place: Place, listed: str = "and") -> Node:
        with self.file.at(*place):
            return nodes.condition(self.read(test, place, listed))

    def read(self, test: Test, place: Place, listed: str = "and") -> Node:
        """`listed` is what joins the items of a list."""
        with self.file.at(*place):
            if isinstance(test, str):
                return parse(test, self.scope)
            if not isinstance(test, Group):
                return nodes.bounded(joined(listed, (self.condition(t, (*place, i)) for i, t in enumerate(test))))
            if len(test.model_fields_set) != 1:
                raise MistakeError("a group has one of `all`, `any` and `not`. Nest the others inside it.")
            if test.not_:
                return negated(self.condition(test.not_, (*place, "not"), "or"))
            key, op = ("all", "and") if test.all else ("any", "or")
            parts = (self.condition(part, (*place, key, at)) for at, part in enumerate(test.all or test.any))
            return nodes.bounded(joined(op, parts))

    def _example(self, entry: ExampleEntry, place: Place) -> WorkedExample:
        given, amounts = {}, {}
        for key, text in entry.given.items():
            with self.file.at(*place, "given", key):
                if (name := identifier(key)) not in self.variables:
                    raise MistakeError(f"`{key}` is not a variable. {suggestion(name, self.variables)}")
                given[name] = value_of(self.variables[name], text, self.counted)
        for key, text in (entry.amounts | entry.outcomes).items():
            with self.file.at(*place, "amounts" if key in entry.amounts else "outcomes", key):
                known = [name for name, node in self.named.items() if node.op == "amount"]
                if (name := identifier(key).lower()) not in known:
                    raise MistakeError(f"no rule sets `{key}`. {suggestion(name, known, 'Name an `amount`.')}")
                words = self.named[name].words
                if words and spelt(text) not in words:
                    raise MistakeError(f"`{text}` is not a value of {name}. {suggestion(text, words)}")
                amounts[name] = words.index(spelt(text)) if words else constant(text, self.named[name], self.counted)
        if not (entry.verdict or (amounts and not entry.by)):
            raise self.file.error(place, "an example needs something to check. Give it `verdict` or `amounts`.")
        with self.file.at(*place, "rules"):
            rules = tuple(labelled(name, self.rules) for name in entry.rules)
        with self.file.at(*place, "by"):
            by = labelled(entry.by, self.rules) if entry.by else None
        return WorkedExample(place, given, rules, entry.verdict, by, amounts)


def demands_of(rule: Provision) -> Iterator[Demand]:
    parts = list(_conjuncts(negated(rule.act) if rule.sort == "must not" else rule.act))

    def reaches(other: Provision, part: Node) -> bool:
        spoken_of = set(other.act.variables)
        return other.sort != "may" or bool(spoken_of & set(part.variables)) or not spoken_of & set(rule.act.variables)

    for part in parts:
        excusers = [other for other in rule.overridden_by if reaches(other, part)]
        binding = rule.prevailing(excusers)
        yield Demand(rule, binding, part, tuple(excusers), all_of(binding, negated(part)))


def _conjuncts(node: Node) -> Iterator[Node]:
    if node.op == "and":
        yield from (part for arg in node.args for part in _conjuncts(arg))
    elif node.op == "not" and node.args[0].op == "or":
        yield from (part for arg in node.args[0].args for part in _conjuncts(negated(arg)))
    else:
        yield node
