"""What the audit says of each paragraph, and of the author's work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gymc.compiler.authoring.authored_rules import STALE, AuthoredRules
from gymc.compiler.authoring.draft_specs import labels_of, shown_by
from gymc.compiler.authoring.excerpt_draft import DISPUTED, LEFT_OUT, UNWRITTEN, cited
from gymc.compiler.authoring.expressions import Fields, texts_in
from gymc.compiler.extraction.extract import Skipped
from gymc.compiler.reading import Rulebook
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.nodes import NO_OR_YES
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.tasks.coverage import AuthorCounts, Coverage, LeftOut
from gymc.compiler.tasks.paragraph_coverage import Treatment, paragraphs_of
from gymc.types.task import Task

NO_TASK = "has an executable rule, but no task of it is in the gym"
_KINDS = {"must": "duty", "must not": "duty", "steps": "duty", "should": "advice", "should not": "advice"}
_KINDS |= {"may": "permission or test", "amount": "amount", "outcome": "outcome", "term": "definition"}


def with_accounts(
    coverage: Coverage,
    rulebook: Rulebook,
    program: Program,
    benches: Sequence[Bench],
    authored: AuthoredRules,
    tasks: Sequence[Task],
) -> Coverage:
    treatments = _treatments(program, benches, authored, coverage.skipped)
    paragraphs = paragraphs_of(rulebook.rules, treatments, english=rulebook.language == "en")
    return coverage.model_copy(update={"author": _author_counts(authored)}).with_paragraphs(paragraphs, tasks, NO_TASK)


def _treatments(
    program: Program, benches: Sequence[Bench], authored: AuthoredRules, skipped: Sequence[Skipped]
) -> dict[str, list[Treatment]]:
    """By provision."""
    norms: dict[Provision, list[str]] = {}
    for own in (*(bench.rules for bench in benches), *program.setters.values()):
        for rule in program.with_support(own):
            norms.setdefault(rule, []).append(own[0].label)
    found: dict[str, list[Treatment]] = {}

    def note(provision: str, start: int, end: int, rule: Provision) -> None:
        treatment = Treatment(start, end, _kind(program, rule), tuple(norms.get(rule, ())), NO_TASK)
        found.setdefault(provision, []).append(treatment)

    by_label = {rule.label: rule for rule in program.rules}
    for rule in program.rules:
        for span in rule.anchor.spans if rule.anchor else ():
            note(rule.anchor.provision if rule.anchor else "", span.start, span.end, rule)
    for draft in authored.drafts:
        fragments, labels = draft.excerpt.fragments, labels_of(draft)
        untreated = {
            number: "was not accounted for by the author" for number in fragments if draft.excerpt.is_own(number)
        }
        others = [(n, kind, why or "states no rule") for n, kind, why in draft.set_aside() if kind != UNWRITTEN]
        others += [
            (n, "other rule", f"the author could not write it: {why}")
            for n, kind, why in draft.set_aside()
            if kind == UNWRITTEN
        ]
        for name, item in draft.rules.items():
            for number in filter(draft.excerpt.is_own, cited(item)):
                untreated.pop(number, None)
                if LEFT_OUT not in item and labels[name] in by_label:
                    note(
                        fragments[number].provision.id,
                        fragments[number].start,
                        fragments[number].end,
                        by_label[labels[name]],
                    )
                else:
                    others.append((number, _drafted_kind(item), str(item.get(LEFT_OUT, "was removed from rules.yaml"))))
        explained = {number for number, _, _ in others}
        rows = [*others, *((number, None, why) for number, why in untreated.items() if number not in explained)]
        for number, kind, why in rows:
            each = fragments[number]
            found.setdefault(each.provision.id, []).append(Treatment(each.start, each.end, kind, reason=why))
    drafted = {name for draft in authored.drafts for name in draft.excerpt.own}
    for sentence in (sentence for sentence in skipped if sentence.rule not in drafted):
        reason = f"the built-in extractor skipped it: {sentence.reason}"
        found.setdefault(sentence.rule, []).append(
            Treatment(sentence.span.start, sentence.span.end, None, reason=reason)
        )
    return found


def _kind(program: Program, rule: Provision) -> str | None:
    named = (program.named[name] for name, setters in program.setters.items() if rule in setters)
    if rule.sort == "outcome" and next(named).words == NO_OR_YES:
        return "permission or test"
    return "advice" if rule.is_advice else _KINDS.get(rule.sort)


def _drafted_kind(item: Fields) -> str:
    if "outcome" in item and item.get("is") in NO_OR_YES:
        return "permission or test"
    return next((kind for key, kind in _KINDS.items() if key in item), "other rule")


def _author_counts(authored: AuthoredRules) -> AuthorCounts | None:
    drafts = [draft for draft in authored.drafts if draft.excerpt.own]
    if not drafts:
        return None
    accepted = sum(LEFT_OUT not in rule for draft in drafts for rule in draft.rules.values())
    models = tuple(sorted({draft.model for draft in drafts}))
    return AuthorCounts(models=models, accepted=accepted, left_out=tuple(_left_out(authored)))


def _left_out(authored: AuthoredRules) -> Iterator[LeftOut]:
    for draft in authored.drafts:
        for name, rule in draft.rules.items():
            numbers = [number for number in shown_by(rule, draft.excerpt) if draft.excerpt.is_own(number)]
            if LEFT_OUT in rule and (numbers or rule[LEFT_OUT] != STALE):
                yield LeftOut(
                    rule=draft.excerpt.fragments[numbers[0]].provision.id if numbers else None,
                    id=name,
                    reason=str(rule[LEFT_OUT]),
                    disputed=tuple(texts_in(rule.get(DISPUTED, []))),
                )
