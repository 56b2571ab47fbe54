"""Each rule's executable form, from a gym's `rules.yaml`."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, takewhile
from pathlib import Path
from textwrap import dedent
from typing import Any

from yaml import safe_dump

from gymc.compiler.authoring.story_file import asks_of
from gymc.compiler.authoring.storytelling import MOST_RULES
from gymc.compiler.english.phrasing import sentence
from gymc.compiler.rules.as_provisions import provisions_in
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.corrections import variables_of
from gymc.compiler.rules.joining import Entries, join, read_entries
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.nodes import ALWAYS, NEVER, Node
from gymc.compiler.rules.program import PRIVATE, Program, Provision
from gymc.compiler.rules.prose import Writer
from gymc.compiler.rules.schema import RuleEntry, Spec, VariableEntry
from gymc.compiler.rules.trace_wording import limit_words
from gymc.compiler.tasks.spec_tasks import benches
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.types.rule import Rule, Span
from gymc.types.task import Task

_SHOWN_APART = {"id", "text", "quote", "provision", "other provisions", "spans", "cite", "when", "unless"}
Part = dict[str, Any]
"""A fact, with `words`, or a group of parts, with `need` and `of`."""


@dataclass(frozen=True)
class Form:
    """One rule of `rules.yaml`."""

    id: str
    line: int
    yaml: str
    """As it was written. For a rule of a document, with its variables and in today's format."""
    citation: str
    spans: tuple[Span, ...]
    clauses: tuple[tuple[str, Part], ...]
    """Each key of a document's rule that holds a condition. Of a spec's rules the YAML is read."""
    sets: str = ""
    """For a document's amount, outcome or term, the keys that give its value, as YAML."""


class Forms:
    """The rules of a gym's `rules.yaml` as it now stands. An earlier format is shown as it is converted."""

    def __init__(self, path: Path, rules: Sequence[Rule]) -> None:
        self.problem: str | None = None
        """Why the file cannot be read. A person may be in the middle of editing it."""
        self._by_rule: dict[str, list[tuple[Provision, RuleEntry]]] = {}
        if not path.is_file():
            return
        try:
            self._text = decode(path.read_bytes(), path.name)
            self._entries = join(provisions_in(rules), [read_entries(self._text, path.name)])
            self.program = self._entries.program()
        except InputError as error:
            self.problem = str(error)
            return
        for rule, entry in zip(self.program.rules, self._entries.spec.rules, strict=True):
            self._by_rule.setdefault(rule.anchor.provision if rule.anchor else rule.label, []).append((rule, entry))

    def of(self, rule_id: str) -> list[Form]:
        return [self._form(*each) for each in self._by_rule.get(rule_id, ())]

    def behind(self, task: Task) -> Provision | None:
        """The rule that gave the task's answer. A spec's tasks name it as `LABEL#KIND`."""
        rules = {rule.label: rule for own in self._by_rule.values() for rule, _ in own}
        norm = task.norm or ""
        return rules.get(norm) or rules.get(norm.rpartition("#")[0])

    def bench_of(self, rule: Provision) -> Bench:
        """The rules that a build judges together with this one."""
        return next((bench for bench in self._benches if rule in bench.rules), None) or Bench(self.program, [rule])

    def joint_benches(self, rule: Provision, subjects: Container[str]) -> Iterator[Bench]:
        """Duties of one provision, with this one first, of which a story tells together."""
        if rule.anchor is None:
            return
        duties = [each for each, _ in self._by_rule[rule.anchor.provision] if each.is_duty and each is not rule]
        for others in (each for count in range(1, MOST_RULES) for each in permutations(duties, count)):
            if asks_of("verdict", (each.label for each in (rule, *others))) in subjects:
                yield Bench(self.program, [rule, *others])

    @cached_property
    def _benches(self) -> list[Bench]:
        return list(benches(self.program, review(self.program).contradictions))

    @cached_property
    def counted(self) -> tuple[str, ...]:
        """The nouns that serve as units, such as guests."""
        entries = self._entries.spec.variables.values()
        return tuple(dict.fromkeys(each.counts for each in entries if isinstance(each, VariableEntry) and each.counts))

    def _form(self, rule: Provision, entry: RuleEntry) -> Form:
        entries, line = self._entries, self._entries.file.line(rule.place)
        if rule.anchor is None:
            first, *rest = self._text.splitlines()[line - 1 :]
            deeper = first[: len(first) - len(first.lstrip())] + " "
            own = takewhile(lambda text: text.startswith(deeper) or not text.strip(), rest)
            return Form(rule.label, line, dedent("\n".join([first, *own])).rstrip(), rule.label, (), ())
        alone = Spec().model_copy(update={"rules": (entry,), "variables": variables_of(entry, entries.spec)})
        judges = rule.is_duty or bool(entry.may)
        trees = {"when": rule.when, rule.sort: rule.act if judges else ALWAYS, "unless": rule.unless}
        keys = {} if judges else entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        value = {key: each for key, each in keys.items() if key not in _SHOWN_APART}
        sets = safe_dump(value, sort_keys=False, allow_unicode=True).rstrip() if value else ""
        shown = ((key, tree) for key, tree in trees.items() if tree is not ALWAYS and tree is not NEVER)
        clauses = tuple((key, _part(tree, self.program, entries)) for key, tree in shown)
        yaml = replace(entries, spec=alone).text().partition("\n")[2]
        return Form(rule.label, line, yaml, rule.citation, rule.anchor.spans, clauses, sets)


def _part(node: Node, program: Program, entries: Entries) -> Part:
    if node.op in ("and", "or"):
        parts = [_part(arg, program, entries) for arg in node.args]
        return {"need": "all" if node.op == "and" else "any", "of": parts}
    name = node.variables[0] if len(node.variables) == 1 else ""
    words = limit_words(node, program) or [sentence(Writer(program).clause(node))]
    entry = entries.spec.variables.get(name)
    span = entry.span if isinstance(entry, VariableEntry) and not entry.provision else None
    always = program.variables[name].always if name else None
    return {"words": words, "name": name.rpartition(PRIVATE)[2], "always": always, "spans": [span] if span else []}
