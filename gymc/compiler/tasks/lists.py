"""A rulebook's lists, whether their items are clauses of one rule or numbered rules of their own."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.english.segmentation import comparable, sentences
from gymc.types.rule import Clause, Rule, Span

FEWEST, MOST = 3, 6
LONGEST = 220
"""Characters of one item."""

_CONNECTOR = re.compile(r"[;,](?: (?:and/or|\w{1,4}),?)?$|\.$| (?:and|or|und|oder)$")


@dataclass(frozen=True)
class Listed:
    """Some neighbouring items of one list."""

    rule: Rule
    path: str
    lead_in: str
    items: tuple[str, ...]
    """Without the marker, the capital or the closing "; and" that would tell an item's place."""
    passage: str
    spans: tuple[Span, ...]
    other_rules: tuple[str, ...]


def lists_of(rules: Sequence[Rule], transfer: Collection[str]) -> Iterator[Listed]:
    below: defaultdict[str | None, list[Rule]] = defaultdict(list)
    for rule in rules:
        below[rule.parent].append(rule)
    for rule in rules:
        for clause in (clause for top in rule.clauses for clause in top.walk()):
            rows = [(child.marker, rule.text[child.start : child.end], "") for child in clause.children]
            if all(child.kind == "text" and child.marker and not child.children for child in clause.children):
                yield from _parts(rule, clause, rows)
        children = below[rule.id]
        whole = all(not below[child.id] and not child.title and "\n" not in child.text for child in children)
        one_side = all((child.id in transfer) == (rule.id in transfer) for child in children)
        if rule.text.endswith(":") and len(rule.clauses) == 1 and whole and one_side:
            yield from _parts(rule, rule.clauses[0], [(child.label, child.text, child.id) for child in children])


def _parts(rule: Rule, clause: Clause, rows: list[tuple[str, str, str]]) -> Iterator[Listed]:
    """`rows` holds each item's marker, its words, and its id if it is a rule."""
    if len(rows) < FEWEST or not (bounds := sentences(rule, clause)):
        return
    start, end = bounds[-1]
    lead_in, count = rule.text[start:end], -(-len(rows) // MOST)
    for index in range(count):
        part = rows[index * len(rows) // count : (index + 1) * len(rows) // count]
        items = [_CONNECTOR.sub("", text.strip()) for _, text, _ in part]
        items = [item[:1].upper() + item[1:] for item in items]
        distinct = len({comparable(item) for item in items} - {""}) == len(items)
        if distinct and len(lead_in) <= 2 * LONGEST and not any(len(i) > LONGEST or "[Reserved]" in i for i in items):
            lines = [f"{clause.path} {lead_in}".strip(), *(f"{marker} {text}" for marker, text, _ in part)]
            span = rule.span(start, clause.children[-1].end if clause.children else end)
            others = tuple(name for *_, name in part if name)
            yield Listed(rule, clause.path, lead_in, tuple(items), "\n".join(lines), (span,), others)
