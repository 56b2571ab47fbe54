"""How much of a rulebook the tasks reach, and where and why they do not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pydantic import Field

from gymc.compiler.extraction.extract import Skipped
from gymc.compiler.tasks.paragraph_coverage import KindCount, ParagraphRecord, by_kind, recounted_paragraphs
from gymc.compiler.tasks.passages import passages_of
from gymc.types.frozen import Frozen
from gymc.types.rule import Rule
from gymc.types.task import Task

_MODAL = re.compile(r"\b(?:must|shall|may\s+not)\b", re.IGNORECASE)


class Uncovered(Frozen):
    rule: str
    page: int | None
    lacks: str
    """`any task`, or `verdict tasks` for a rule with "must", "shall" or "may not"."""
    reason: str


class LeftOut(Frozen):
    """A drafted rule that gives no task."""

    rule: str | None
    """Its provision, if it cites one."""
    id: str
    """In `authored/drafts.yaml`."""
    reason: str
    disputed: tuple[str, ...] = ()
    """Cases on which the rule and a second opinion disagreed, with both answers."""


class AuthorCounts(Frozen):
    models: tuple[str, ...]
    accepted: int
    left_out: tuple[LeftOut, ...]


class Coverage(Frozen):
    rules: int
    rules_with_duties: int
    """Rules with an English sentence that plainly requires or forbids something."""
    rules_with_verdicts: int
    norms: int
    rules_without_tasks: tuple[str, ...]
    dropped_tasks: int
    """Repeats, and tasks that would have shown a transfer rule to training."""
    skipped: tuple[Skipped, ...]
    modal_rules: int = 0
    """Rules that contain "must", "shall" or "may not"."""
    modal_rules_with_verdicts: int = 0
    modal_share: float | None = None
    """The share of those rules that some verdict task applies. None if there are none."""
    twin_share: float | None = None
    """The share of verdict tasks that have a twin. None if there are none."""
    uncovered: tuple[Uncovered, ...] = ()
    kinds: dict[str, KindCount] = Field(default_factory=dict)
    """A document's paragraphs, by kind."""
    author: AuthorCounts | None = None
    """None if no model drafted rules for the gym."""
    paragraphs: tuple[ParagraphRecord, ...] = ()

    def with_paragraphs(self, paragraphs: Iterable[ParagraphRecord], tasks: Sequence[Task], cause: str) -> Coverage:
        counted = recounted_paragraphs(paragraphs, tasks, cause)
        return self.model_copy(update={"paragraphs": counted, "kinds": by_kind(counted)})


def coverage(
    rules: Sequence[Rule], tasks: Sequence[Task], *, norms: int, skipped: Sequence[Skipped], dropped: int, cause: str
) -> Coverage:
    """`cause` is the reason for a rule whose own text does not explain why it lacks tasks."""
    applied = {rule for task in tasks for rule in task.applicable_rules}
    verdicts = [task for task in tasks if task.family == "verdict"]
    judged = {rule for task in verdicts for rule in task.applicable_rules}
    modal = {rule.id for rule in rules if _MODAL.search(rule.text)}
    reasons: dict[str, list[str]] = {}
    for sentence in skipped:
        reasons.setdefault(sentence.rule, []).append(sentence.reason)

    uncovered = []
    for rule in rules:
        page = next(iter(rule.pages), None)
        if rule.id not in applied:
            reason = cause if passages_of(rule) else "has no sentence of text"
            uncovered.append(Uncovered(rule=rule.id, page=page, lacks="any task", reason=reason))
        elif rule.id in modal and rule.id not in judged:
            reason = "; ".join(dict.fromkeys(reasons.get(rule.id, ()))) or f"sets no duty that was read, or {cause}"
            uncovered.append(Uncovered(rule=rule.id, page=page, lacks="verdict tasks", reason=reason))
    return Coverage(
        rules=len(rules),
        rules_with_duties=len(judged | reasons.keys()),
        rules_with_verdicts=len(judged),
        norms=norms,
        rules_without_tasks=tuple(rule.id for rule in rules if rule.id not in applied),
        dropped_tasks=dropped,
        skipped=tuple(skipped),
        modal_rules=len(modal),
        modal_rules_with_verdicts=len(modal & judged),
        modal_share=_share(len(modal & judged), len(modal)),
        twin_share=_share(sum(bool(task.twin or task.original) for task in verdicts), len(verdicts)),
        uncovered=tuple(uncovered),
    )


def recounted(earlier: Coverage, rules: Sequence[Rule], tasks: Sequence[Task], cause: str) -> Coverage:
    """The coverage after some tasks were taken out for `cause`. Earlier gaps keep their reasons."""
    now = coverage(
        rules, tasks, norms=earlier.norms, skipped=earlier.skipped, dropped=earlier.dropped_tasks, cause=cause
    )
    known = {(gap.rule, gap.lacks): gap for gap in earlier.uncovered}
    gaps = tuple(known.get((gap.rule, gap.lacks), gap.model_copy(update={"reason": cause})) for gap in now.uncovered)
    kept = {"uncovered": gaps, "rules_with_duties": earlier.rules_with_duties, "author": earlier.author}
    return now.model_copy(update=kept).with_paragraphs(earlier.paragraphs, tasks, cause)


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
