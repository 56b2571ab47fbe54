"""Which paragraphs of a document have computed tasks, of what kind each is, and why the others have none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from gymc.types.frozen import Frozen
from gymc.types.rule import Clause, Rule, Span
from gymc.types.task import Task

UNCLASSIFIED = "unclassified"
NOT_RULES = ("definition", "background", UNCLASSIFIED)
"""The kinds of paragraph that are not known to state a rule."""
NEEDS_AN_AUTHOR = "needs an author"
_CUES = {
    "duty": r"\b(?:must|shall|may not|cannot|(?:is|are) (?:required|prohibited|forbidden))\b|\bno [\w -]{1,60} may\b",
    "advice": r"\bshould\b",
    "permission or test": r"\b(?:may|can|allowed|permitted|entitled|eligible)\b",
    "amount": r"[$£€¥] ?\d|\d ?(?:dollars|euros|%)",
    "definition": r"\b(?:means|is defined as)\b",
}


class ParagraphRecord(Frozen):
    """A paragraph, a list item or a whole table."""

    rule: str
    path: str
    span: Span
    kind: str
    norms: tuple[str, ...] = ()
    """A task with one of these as its `norm` applies the paragraph."""
    reason: str | None = None
    """Why it has no computed task. None if it has some."""


class KindCount(Frozen):
    paragraphs: int
    computed: int
    """Those that have computed tasks."""


@dataclass(frozen=True)
class Treatment:
    """What a build made of some words of a provision."""

    start: int
    end: int
    kind: str | None
    norms: tuple[str, ...] = ()
    reason: str = ""


def paragraphs_of(
    provisions: Sequence[Rule], treatments: Mapping[str, Sequence[Treatment]], english: bool
) -> Iterator[ParagraphRecord]:
    """Where nothing was found, English wording suggests the kind. Each still has to be `recounted`."""
    for rule in provisions:
        for clause, span, cued in _paragraphs(rule, rule.clauses, UNCLASSIFIED):
            found = [each for each in treatments.get(rule.id, ()) if each.start < span.end and span.start < each.end]
            found.sort(key=lambda each: (not each.norms, each.kind in NOT_RULES))
            kind = next((each.kind for each in found if each.kind), cued if english else UNCLASSIFIED)
            stating = [each for each in found if kind in NOT_RULES or each.kind not in NOT_RULES]
            yield ParagraphRecord(
                rule=rule.id,
                path=clause.path,
                span=span,
                kind=kind,
                norms=tuple(dict.fromkeys(norm for each in found for norm in each.norms)),
                reason="; ".join(dict.fromkeys(each.reason for each in stating if each.reason)) or NEEDS_AN_AUTHOR,
            )


def _paragraphs(rule: Rule, clauses: Sequence[Clause], above: str) -> Iterator[tuple[Clause, Span, str]]:
    """An item with no cue of its own is of its lead-in's kind."""
    for kind, group in groupby(clauses, lambda clause: clause.kind):
        run = list(group)
        if kind == "row":
            yield run[0], rule.span(run[0].start, run[-1].end), "table"
        for clause in run:
            text = rule.text[clause.start : clause.end]
            cued = next((name for name, cue in _CUES.items() if re.search(cue, text, re.IGNORECASE)), above)
            if kind == "text" and text.strip():
                yield clause, rule.span(clause.start, clause.end), cued
            yield from _paragraphs(rule, clause.children, cued)


def recounted_paragraphs(
    paragraphs: Iterable[ParagraphRecord], tasks: Iterable[Task], cause: str
) -> tuple[ParagraphRecord, ...]:
    """`cause` is the reason for a paragraph that had computed tasks, and has none among `tasks`."""
    norms = {task.norm for task in tasks}
    return tuple(
        each.model_copy(update={"reason": (each.reason or cause) if norms.isdisjoint(each.norms) else None})
        for each in paragraphs
    )


def by_kind(paragraphs: Sequence[ParagraphRecord]) -> dict[str, KindCount]:
    """Those that state a rule come first."""
    counts, computed = Counter(p.kind for p in paragraphs), Counter(p.kind for p in paragraphs if p.reason is None)
    kinds = sorted(counts, key=lambda kind: (kind in NOT_RULES, -counts[kind], kind))
    return {kind: KindCount(paragraphs=counts[kind], computed=computed[kind]) for kind in kinds}


def stating_rules(kinds: Mapping[str, KindCount]) -> KindCount:
    counts = [count for kind, count in kinds.items() if kind not in NOT_RULES]
    return KindCount(paragraphs=sum(each.paragraphs for each in counts), computed=sum(each.computed for each in counts))
