"""One document's blocks to its provisions."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.hyphens import mend_hyphens
from gymc.compiler.reading.language.sentences import ends_clause
from gymc.compiler.reading.numbering.back_index import set_index_aside
from gymc.compiler.reading.numbering.contents import set_contents_aside
from gymc.compiler.reading.numbering.gaps import find_gaps
from gymc.compiler.reading.numbering.label_weights import find_candidates
from gymc.compiler.reading.numbering.labels import parse_enclosed
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.numbering.pattern import labels_matching, split_at_matches
from gymc.compiler.reading.numbering.recitals import set_recitals_aside
from gymc.compiler.reading.numbering.repair import repair_labels
from gymc.compiler.reading.numbering.rivals import numbering_warnings, pattern_option
from gymc.compiler.reading.numbering.schemes import choose_labels
from gymc.compiler.reading.numbering.sequence import LabelCandidate, runs
from gymc.compiler.reading.provisions.book_title import printed_title
from gymc.compiler.reading.provisions.cleanup import (
    demote_false_headings,
    join_typed_lines,
    set_repeated_headings_aside,
)
from gymc.compiler.reading.provisions.drafts import ProvisionDraft, into_drafts
from gymc.compiler.reading.provisions.notes import is_reserved, without_notes
from gymc.compiler.reading.provisions.table_rules import unfold_rule_tables
from gymc.compiler.reading.provisions.titles import take_titles


@dataclass(slots=True)
class FoundProvisions:
    """What one document yields."""

    provisions: list[tuple[str, ProvisionDraft]] = field(default_factory=list)
    """Each with its label."""
    numbered: bool = True
    first_heading: str = ""
    floats: list[tuple[ProvisionDraft, Block]] = field(default_factory=list)
    """Each captioned table, and the draft that it is printed under."""
    gaps: list[str] = field(default_factory=list)
    reserved: list[str] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    characters: int = 0
    unassigned: int = 0


def extract(blocks: list[Block], pattern: re.Pattern[str] | None = None) -> FoundProvisions:
    found = FoundProvisions()
    blocks = join_typed_lines(blocks)
    blocks = split_at_matches(blocks, pattern) if pattern else blocks
    mend_hyphens(blocks)
    demote_false_headings(blocks)
    set_index_aside(blocks)
    set_contents_aside(blocks)
    set_repeated_headings_aside(blocks)
    blocks = unfold_rule_tables(blocks)
    labels = labels_matching(blocks, pattern) if pattern else _inferred_labels(blocks, found)
    drafts = into_drafts(blocks, labels)
    if not pattern:
        found.warnings += numbering_warnings(blocks, labels, _owners(drafts, labels))
    for draft in drafts:
        if draft.label and is_reserved(draft.body):
            found.reserved.append(draft.label.printed)
            draft.body = []
        draft.body = without_notes(draft.body)
    take_titles(drafts)
    if labels or pattern:
        only_divisions = not any(draft.is_provision for draft in drafts)
        labelled = [draft for draft in drafts if draft.body and (draft.is_provision or only_divisions)]
        found.provisions = [(draft.label.printed, draft) for draft in labelled if draft.label]
        found.gaps = find_gaps([candidate.label for candidate in labels])
    else:
        found.numbered, found.provisions = False, _unnumbered(drafts)
    found.first_heading = printed_title(blocks, labels)
    found.floats = [(draft, table) for draft in drafts for table in draft.floats]
    found.characters = sum(len(block.text) for draft in drafts for block in draft.body)
    found.unassigned = found.characters - sum(len(block.text) for _, draft in found.provisions for block in draft.body)
    return found


def _inferred_labels(blocks: list[Block], found: FoundProvisions) -> list[LabelCandidate]:
    if len(recitals := set_recitals_aside(blocks)) > 1:
        found.warnings.append(
            f"recitals {recitals[0].printed} to {recitals[-1].printed} are left out; "
            f"to make them the rules, give {pattern_option(recitals[0])}."
        )
    labels = choose_labels(blocks, find_candidates(blocks))
    if any(block.scanned for block in blocks) and (changes := repair_labels(blocks, labels)):
        found.repaired = changes
        labels = choose_labels(blocks, find_candidates(blocks))
    if not labels:
        enclosed = choose_labels(blocks, find_candidates(blocks, parse_enclosed))
        return enclosed if len(runs(enclosed)) == 1 else []
    return labels


def _owners(drafts: list[ProvisionDraft], labels: list[LabelCandidate]) -> dict[Block, str]:
    """The label, or in an unnumbered document the heading, that each block of a provision stands under."""
    holders = [draft for draft in drafts if draft.is_provision] or drafts[bool(labels) :]
    return {block: draft.heading for draft in holders for block in draft.body}


def _unnumbered(drafts: list[ProvisionDraft]) -> list[tuple[str, ProvisionDraft]]:
    """A provision for each heading that has text. With no more than a title, one for each paragraph and its list."""
    headed = [draft for draft in drafts if draft.title and _says_something(draft.body)]
    if len(headed) > 1:
        return [(draft.title, draft) for draft in headed]
    paragraphs: list[ProvisionDraft] = []
    for draft in drafts:
        for index, block in enumerate(draft.body):
            is_item = block.kind is Kind.TABLE or parse_marker(block.text) is not None
            if index and (block.runs_on or (is_item and not parse_marker(paragraphs[-1].opening.text))):
                paragraphs[-1].body.append(block)
            else:
                paragraphs.append(ProvisionDraft(None, block, [block], above=(*draft.above, draft)))
    said = [paragraph for paragraph in paragraphs if _says_something(paragraph.body)]
    return [(f"¶ {number}", paragraph) for number, paragraph in enumerate(said, 1)]


def _says_something(body: list[Block]) -> bool:
    sentence = re.compile(r"[^\W\d_]{2}\W* [^\W\d_]+\W* \w|[\u3040-\u9fff]{6}")
    return any(sentence.search(block.text) and (ends_clause(block.text) or block.text.count(" ") > 4) for block in body)
