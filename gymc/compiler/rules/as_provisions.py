"""A spec's rules as the `Rule`s that every gym has, with spans that give the spec's lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import PurePath

from gymc.compiler.english import word_lists
from gymc.compiler.rules.nodes import DATE
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.scenarios.prose import Writer
from gymc.types.norm import Norm
from gymc.types.rule import Clause, Link, Rule, Span

_MARKED = re.compile(r"(\(\w{1,4}\)) (.+)")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def rules_of(program: Program) -> dict[Provision, Rule]:
    writer = Writer(program)
    return {rule: _rule(program, rule, writer.lines(rule)) for rule in program.rules}


def _rule(program: Program, rule: Provision, lines: list[tuple[str, str]]) -> Rule:
    text, spans, clauses, items = "", [], list[Clause](), 0
    for marker, words in lines:
        key: tuple[str | int, ...] = ("text",) if rule.text else (rule.sort,)
        if marker:
            key, items = ("steps" if rule.steps else "tiers", items), items + 1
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
        source=PurePath(program.file.name).name,
        references=tuple(
            Link(start=text.rindex(other.label), end=text.rindex(other.label) + len(other.label), rule=other.label)
            for other in rule.overrides
        ),
        defines=(rule.name.replace("_", " "),) if rule.sort == "term" else (),
    )


def rules_from_passages(norms: Sequence[Norm], source: str) -> tuple[list[Rule], tuple[Norm, ...]]:
    """For norms that come without their document: rules made of their passages, and the norms with spans in those."""
    passages: dict[str, dict[str, Span]] = {}
    for norm in norms:
        own = passages.setdefault(norm.rule, {})
        start = max((span.end + 1 for span in own.values()), default=0)
        own.setdefault(norm.passage, Span(start=start, end=start + len(norm.passage)))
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
    moved = (
        {
            "spans": (passages[norm.rule][norm.passage],),
            "other_rules": tuple(name for name in norm.other_rules if name in passages),
        }
        for norm in norms
    )
    return rules, tuple(norm.model_copy(update=update) for norm, update in zip(norms, moved, strict=True))


def unprinted(rule: Provision) -> Iterator[str]:
    """The numbers on which a rule's logic turns, and which its author's `text` does not give."""
    if not rule.text:
        return
    printed = {_number(found) for found in _NUMBER.findall(rule.text)} | {0, 1}
    printed |= {word_lists.NUMBER_WORDS.get(word, 0) for word in re.findall(r"\w+", rule.text.lower())}
    for tree in rule.trees:
        for node in tree.walk(through_names=False):
            # Of a date, that is the day and the year. A month may be a word.
            numbers = _NUMBER.findall(node.name) if node.op == "literal" else []
            if not printed.issuperset(map(_number, numbers if node.kind == DATE else numbers[:1])):
                yield node.name


def _number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "")[:40])
