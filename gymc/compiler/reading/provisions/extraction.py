"""One document's blocks to its rules."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from gymc.compiler.reading.document import Document, Kind
from gymc.compiler.reading.language.hyphens import mend_hyphens
from gymc.compiler.reading.numbering.candidates import find_candidates
from gymc.compiler.reading.numbering.contents import set_contents_aside
from gymc.compiler.reading.numbering.schemes import choose_labels
from gymc.compiler.reading.provisions.assembly import write_rule
from gymc.compiler.reading.provisions.drafts import Draft, into_drafts
from gymc.compiler.reading.provisions.notes import is_reserved, without_notes
from gymc.compiler.reading.provisions.titles import take_titles
from gymc.types.rule import Rule


def extract(document: Document, source: str) -> list[Rule]:
    blocks = document.blocks
    mend_hyphens(blocks)
    set_contents_aside(blocks)
    drafts = into_drafts(blocks, choose_labels(blocks, find_candidates(blocks)))
    for draft in drafts:
        draft.body = without_notes(draft.body)
        if draft.body and is_reserved(" ".join(b.text for b in draft.body[:2])):
            draft.body = []
    take_titles(drafts)
    rules = []
    ids: dict[Draft, str] = {}
    seen: Counter[str] = Counter()
    for draft in drafts:
        if draft.label and draft.is_provision and draft.body:
            label = draft.label.printed
            seen[label] += 1
            ids[draft] = label if seen[label] == 1 else f"{label} ({seen[label]})"
            parent = next((ids[other] for other in reversed(draft.above) if other in ids), None)
            headings = tuple(other.heading for other in draft.above if other.title)
            rules.append(write_rule(draft, id=ids[draft], label=label, parent=parent, headings=headings, source=source))
    return rules
