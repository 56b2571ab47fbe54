"""A gym at a glance, and one rule with its pages, its executable form and its scenarios."""

from __future__ import annotations

from collections import Counter

from gymc.compiler.authoring.excerpt_draft import LEFT_OUT
from gymc.errors import InputError
from gymc.types.rule import Rule
from gymc.workbench.opened import OpenGym
from gymc.workbench.search import Search
from gymc.workbench.views import View
from gymc.workbench.views.decisions import review_list
from gymc.workbench.views.tasks import sets_of

MOST_ALIKE = 40
"""Tasks of one family and norm that a rule's view shows. A spec can make thousands."""


def overview(gym: OpenGym) -> View:
    audit = gym.audit
    return {
        "sources": gym.manifest.sources,
        "sha256": gym.manifest.sha256,
        "coverage": audit.coverage,
        "rewards": audit.rewards,
        "warnings": [*(audit.reading.warnings if audit.reading else ()), *audit.warnings],
        "gaps": audit.reading.gaps if audit.reading else (),
        "reviews": review_list(gym),
        "exams": audit.exams,
        "left_out": _left_out(gym),
        "applied_reviews": audit.reviews,
        "rules": listing(gym),
    }


def _left_out(gym: OpenGym) -> int | None:
    """How many drafted rules give no task. None if the drafts cannot be read, which their own view explains."""
    try:
        return sum(LEFT_OUT in rule for draft in gym.drafts() for rule in draft.rules.values())
    except InputError:
        return None


def listing(gym: OpenGym) -> list[View]:
    rows, dropped = [], gym.dropped()
    for rule in gym.rules.values():
        families = Counter(task.family for task in gym.tasks_by_rule.get(rule.id, ()))
        review = gym.review_of(rule)
        rows.append(
            {
                "id": rule.id,
                "label": rule.label,
                "title": rule.title or rule.text[:90],
                "heading": rule.headings[-1] if rule.headings else "",
                "tasks": families.total(),
                "computed": families["verdict"] + families["compute"] + families["question"],
                "dropped": sum(task.task_id in dropped for task in gym.tasks_by_rule.get(rule.id, ())),
                "decision": review and review.decision,
            }
        )
    return rows


def search(gym: OpenGym, words: str) -> list[View]:
    wanted = Search(words, gym.rules.values())
    found = {rule.id for rule in gym.rules.values() if wanted.finds([rule.id], rule.label, rule.title, rule.text)}
    return [row for row in listing(gym) if row["id"] in found]


def rule_view(gym: OpenGym, name: str, chosen: str | None = None) -> View:
    """The task `chosen` is among its `sets`, however many the rule has."""
    rule, forms, coverage = gym.rule(name), gym.forms(), gym.audit.coverage
    tasks, seen = [], Counter[tuple[str, str | None]]()
    for task in gym.tasks_by_rule.get(rule.id, ()):
        seen[task.family, task.norm] += 1
        if seen[task.family, task.norm] <= MOST_ALIKE or task.task_id == chosen:
            tasks.append(task)
    return {
        "rule": rule,
        "review": gym.review_of(rule),
        "source": _source(gym, rule),
        "forms": [vars(form) for form in forms.of(rule.id)],
        "forms_problem": forms.problem,
        "edited": gym.edited_since_build,
        "skipped": [sentence for sentence in coverage.skipped if sentence.rule == rule.id] if coverage else [],
        "uncovered": [gap for gap in coverage.uncovered if gap.rule == rule.id] if coverage else [],
        "sets": sets_of(gym, tasks),
        "tasks": seen.total(),
        "dropped": len(gym.dropped().keys() & {task.task_id for task in gym.tasks_by_rule.get(rule.id, ())}),
    }


def _source(gym: OpenGym, rule: Rule) -> View:
    """The pages that print the rule, or why only its text can be shown."""
    name = rule.source or next((source.name for source in gym.manifest.sources), "")
    if not rule.pages:
        return {"name": name, "pages": []}
    try:
        if (document := gym.document_of(rule)) is None:
            raise InputError(f"{name} was not found. To see its pages, give it to `gymc view` with --source.")
        return {"name": name, "pages": [{"number": n, **document.sheet(n)._asdict()} for n in rule.pages]}
    except InputError as error:
        return {"name": name, "pages": [], "problem": str(error)}
