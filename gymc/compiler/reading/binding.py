"""Binds the files' provisions into one rulebook: ids, tables, links, the page manifest and the report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.language.detection import detect_language
from gymc.compiler.reading.provisions.book_title import choose_title
from gymc.compiler.reading.provisions.naming import unique_ids
from gymc.compiler.reading.provisions.references import Linked, link_references
from gymc.compiler.reading.provisions.rule_builder import write_rule
from gymc.compiler.reading.provisions.table_owners import tables_of
from gymc.compiler.reading.provisions.terms import link_terms
from gymc.compiler.reading.rulebook import PageRecord, ReadingReport, Rulebook
from gymc.compiler.reading.volumes import Volume
from gymc.types.rule import Rule

_MUCH_UNASSIGNED = 0.4


def bind(volumes: Sequence[Volume], language: str | None, warnings: list[str]) -> Rulebook:
    rules = _write_rules(volumes)
    above = (other for volume in volumes for _, draft in volume.found.provisions for other in draft.above)
    references = link_references(
        rules, [other.label for other in above if other.label and other.is_provision and not other.body]
    )
    defined, terms = link_terms(rules)
    rules = [
        rule.model_copy(
            update={
                "references": tuple(references.links[rule.id]),
                "defines": tuple(defined.get(rule.id, ())),
                "terms": tuple(terms.links[rule.id]),
            }
        )
        for rule in rules
    ]
    return Rulebook(
        title=choose_title(volumes[0].title, volumes[0].found.first_heading, volumes[0].file.name),
        language=language or detect_language(" ".join(rule.text[:500] for rule in rules[:200])),
        sources=tuple(volume.file for volume in volumes),
        rules=tuple(rules),
        pages=_manifest(volumes, rules),
        report=_report(volumes, references, terms, warnings),
    )


def _write_rules(volumes: Sequence[Volume]) -> list[Rule]:
    ids = unique_ids([provision for volume in volumes for provision in volume.found.provisions])
    rules = []
    for volume in volumes:
        floats = tables_of([draft for _, draft in volume.found.provisions], volume.found.floats)
        rules += [
            write_rule(draft, label, ids, volume.file.name, floats[draft]) for label, draft in volume.found.provisions
        ]
    return rules


def _manifest(volumes: Sequence[Volume], rules: Sequence[Rule]) -> tuple[PageRecord, ...]:
    on_page: defaultdict[tuple[str, int | None], list[str]] = defaultdict(list)
    for rule in rules:
        for number in rule.pages or (None,):
            on_page[rule.source, number].append(rule.id)
    return tuple(
        PageRecord(
            source=volume.file.name,
            page=page.page,
            sha256=page.sha256,
            method=page.method,
            confidence=page.confidence,
            rules=tuple(on_page[volume.file.name, page.page]),
        )
        for volume in volumes
        for page in volume.pages
    )


def _report(volumes: Sequence[Volume], references: Linked, terms: Linked, warnings: list[str]) -> ReadingReport:
    found = [volume.found for volume in volumes]
    unassigned = sum(each.unassigned for each in found) / max(1, sum(each.characters for each in found))
    warnings = [
        *warnings,
        *(f"{volume.file.name}: {warning}" for volume in volumes for warning in volume.found.warnings),
        *(
            f"{volume.file.name} has no numbering, so its headings and paragraphs are the rules; "
            "if it has labels, describe them with --label-pattern."
            for volume in volumes
            if not volume.found.numbered
        ),
    ]
    if unassigned > _MUCH_UNASSIGNED:
        warnings.append(
            f"{unassigned:.0%} of the text is in no rule; if rules are missing, try --pages or --label-pattern."
        )
    return ReadingReport(
        numbering="numbered" if any(each.numbered for each in found) else "headings",
        gaps=tuple(gap for each in found for gap in each.gaps),
        reserved=tuple(label for each in found for label in each.reserved),
        repaired_labels=tuple(change for each in found for change in each.repaired),
        unassigned_share=round(unassigned, 4),
        unresolved_references=tuple(dict.fromkeys(references.unresolved)),
        ambiguous_references=tuple(dict.fromkeys(references.ambiguous)),
        unresolved_terms=tuple(terms.unresolved),
        ambiguous_terms=tuple(terms.ambiguous),
        warnings=tuple(warnings),
    )
