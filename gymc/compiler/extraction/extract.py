"""Turn the statements of a rulebook into norms, and say why the others were skipped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gymc.compiler.english.tokens import NotUnderstoodError, render
from gymc.compiler.extraction.context import Context
from gymc.compiler.extraction.list_items import read_rules, walk
from gymc.compiler.extraction.norm_builder import assemble
from gymc.compiler.extraction.statements import statements
from gymc.types.frozen import Frozen
from gymc.types.norm import Norm
from gymc.types.rule import Rule, Span


class Skipped(Frozen):
    """A sentence that sets a duty and has no norm."""

    rule: str
    span: Span
    text: str
    reason: str


@dataclass(frozen=True)
class Extraction:
    norms: tuple[Norm, ...]
    skipped: tuple[Skipped, ...]


def extract_norms(rules: Sequence[Rule]) -> Extraction:
    paragraphs = read_rules(rules)
    context = Context(rules, (sentence for items in paragraphs.values() for sentence in walk(items)))
    norms: list[Norm] = []
    skipped: list[Skipped] = []
    at_place: Counter[str] = Counter()
    for statement in (statement for items in paragraphs.values() for statement in statements(items)):
        own = statement.sources[-1]
        place = own.rule.id + own.clause.path
        at_place[place] += 1
        try:
            norms.append(assemble(f"{place}#{at_place[place]}", statement, context))
        except NotUnderstoodError as error:
            span = own.rule.span(own.start, own.end)
            skipped.append(Skipped(rule=own.rule.id, span=span, text=render(statement.words), reason=str(error)))
    return Extraction(tuple(norms), tuple(skipped))
