"""A spec's rules as the `Rule`s that every gym has, with spans that give the spec's lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import PurePath

from gymc.compiler.english import word_lists
from gymc.compiler.rules.dimensions import CLOCK
from gymc.compiler.rules.nodes import DATE
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.rules.prose import Writer
from gymc.compiler.rules.schema import Spec
from gymc.types.rule import Clause, Link, Rule, Span

_MARKED = re.compile(r"(\(\w{1,4}\)) (.+)")
_CONTINENTAL = re.compile(r"\d+(?:[ .\xa0\u202f]\d{3})*(?:,\d+)?")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def rules_of(program: Program, provisions: Sequence[Rule] = ()) -> dict[Provision, Rule]:
    """A rule that names one of a document's `provisions` has that one. Each of the others is written out."""
    writer, by_id = Writer(program), {rule.id: rule for rule in provisions}
    return {
        rule: by_id[rule.anchor.provision] if rule.anchor else _rule(program, rule, writer.lines(rule))
        for rule in program.rules
    }


def provisions_in(rules: Iterable[Rule]) -> list[Rule]:
    """A gym's rules without those that were written out from a spec, which have lines in it."""
    return [r for r in rules if not (r.source.lower().endswith((".yaml", ".yml")) and r.spans and r.spans[0].line)]


def _rule(program: Program, rule: Provision, lines: list[tuple[str, str]]) -> Rule:
    text, spans, clauses, items = "", [], list[Clause](), 0
    for marker, words in lines:
        key: tuple[str | int, ...] = ("text",) if rule.text else (rule.sort,)
        if marker:
            key, items = (
                ("steps" if rule.steps else "table" if rule.formula and rule.formula.is_table else "tiers", items),
                items + 1,
            )
        elif found := _MARKED.fullmatch(words):
            marker, words = found.groups()
        start = len(text)
        text += f"{marker} {words}\n".lstrip()
        spans.append(Span(start=start, end=len(text) - 1, line=program.file.line((*rule.place, *key))))
        clause = Clause(path=marker, marker=marker, start=len(text) - 1 - len(words), end=len(text) - 1)
        if marker and clauses and not clauses[-1].marker:
            clauses[-1] = clauses[-1].model_copy(update={"children": (*clauses[-1].children, clause)})
        else:
            clauses.append(clause)
    return Rule(
        id=rule.label,
        label=rule.label,
        title=rule.title,
        text=text.rstrip(),
        pages=(),
        spans=tuple(spans),
        clauses=tuple(clauses),
        source=PurePath(program.file.source(rule.place)[0].name).name,
        references=tuple(
            Link(start=text.rindex(other.label), end=text.rindex(other.label) + len(other.label), rule=other.label)
            for other in rule.overrides
        ),
        defines=(rule.name.replace("_", " "),) if rule.sort == "term" else (),
    )


def rules_from_passages(spec: Spec, source: str) -> tuple[list[Rule], Spec]:
    """For rules without their document: provisions made of their passages, and the spec with spans in those."""
    passages: dict[str, dict[str, Span]] = {}
    entries = list(spec.rules)
    named = {entry.provision for entry in entries}
    for index, entry in enumerate(entries):
        if entry.provision and (text := entry.text or " ".join(entry.quote)):
            own = passages.setdefault(entry.provision, {})
            start = max((span.end + 1 for span in own.values()), default=0)
            span = own.setdefault(text, Span(start=start, end=start + len(text)))
            others = tuple(name for name in entry.other_provisions if name in named)
            update = {"text": text, "spans": (span,), "quote": (), "other_provisions": others}
            entries[index] = entry.model_copy(update=update)
    rules = [
        Rule(
            id=name,
            label=name,
            title="",
            text="\n".join(own),
            pages=(),
            spans=tuple(own.values()),
            clauses=tuple(Clause(path="", marker="", start=span.start, end=span.end) for span in own.values()),
            source=source,
        )
        for name, own in passages.items()
    ]
    return rules, spec.model_copy(update={"rules": tuple(entries)})


def unprinted(rule: Provision) -> Iterator[str]:
    """The numbers on which a rule's logic turns, and which its author's `text` does not give."""
    if not rule.text or (rule.anchor and not rule.anchor.is_quoted):  # A correction may depart from the print.
        return
    printed = {_number(found) for found in _NUMBER.findall(rule.text)} | {0, 1}
    printed |= {
        _number(re.sub(r"[ .\xa0\u202f]", "", found).replace(",", ".")) for found in _CONTINENTAL.findall(rule.text)
    }
    printed |= {word_lists.NUMBER_WORDS.get(word, 0) for word in re.findall(r"\w+", rule.text.lower())}
    for tree in rule.trees:
        for node in tree.walk(through_names=False):
            # Of a date, that is the day and the year. A month may be a word.
            numbers = _NUMBER.findall(node.name) if node.op == "literal" and node.unit is not CLOCK else []
            if not printed.issuperset(map(_number, numbers if node.kind == DATE else numbers[:1])):
                yield node.name


def _number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "")[:40])
