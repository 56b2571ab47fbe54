"""One document's blocks to its provisions."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.hyphens import mend_hyphens
from gymc.compiler.reading.language.sentences import dangles, ends_clause, reads_as_title
from gymc.compiler.reading.numbering.contents import set_contents_aside
from gymc.compiler.reading.numbering.gaps import find_gaps
from gymc.compiler.reading.numbering.label_weights import find_candidates
from gymc.compiler.reading.numbering.labels import parse_enclosed
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.numbering.pattern import labels_matching, split_at_matches
from gymc.compiler.reading.numbering.repair import repair_labels
from gymc.compiler.reading.numbering.schemes import choose_labels
from gymc.compiler.reading.numbering.sequence import LabelCandidate, runs
from gymc.compiler.reading.provisions.drafts import ProvisionDraft, into_drafts
from gymc.compiler.reading.provisions.notes import is_reserved, without_notes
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
    characters: int = 0
    unassigned: int = 0


def extract(blocks: list[Block], pattern: re.Pattern[str] | None = None) -> FoundProvisions:
    found = FoundProvisions()
    blocks = split_at_matches(blocks, pattern) if pattern else blocks
    mend_hyphens(blocks)
    set_contents_aside(blocks)
    labels = labels_matching(blocks, pattern) if pattern else _inferred_labels(blocks, found)
    drafts = into_drafts(blocks, labels)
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
    found.first_heading = _first_heading(blocks, labels)
    found.floats = [(draft, table) for draft in drafts for table in draft.floats]
    found.characters = sum(len(block.text) for draft in drafts for block in draft.body)
    found.unassigned = found.characters - sum(len(block.text) for _, draft in found.provisions for block in draft.body)
    return found


def _inferred_labels(blocks: list[Block], found: FoundProvisions) -> list[LabelCandidate]:
    labels = choose_labels(blocks, find_candidates(blocks))
    if any(block.scanned for block in blocks) and (changes := repair_labels(blocks, labels)):
        found.repaired = changes
        labels = choose_labels(blocks, find_candidates(blocks))
    if not labels:
        enclosed = choose_labels(blocks, find_candidates(blocks, parse_enclosed))
        return enclosed if len(runs(enclosed)) == 1 else []
    return labels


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


def _first_heading(blocks: list[Block], labels: list[LabelCandidate]) -> str:
    """The most prominent heading near the start that is not a provision's, or else a short first line."""
    provisions = {each.index for each in labels if each.label.division is None}
    shown = [at for at, block in enumerate(blocks[:1000]) if block.kind is not Kind.ASIDE and at not in provisions]
    front = [at for at in shown[:40] if at < min(provisions, default=len(blocks))]
    headings = [at for at in front if blocks[at].kind is Kind.HEADING and 3 < len(blocks[at].text) < 200]
    if not headings:
        first = blocks[front[0]].text if front else ""
        return first if reads_as_title(first) and not ends_clause(first) else ""
    at = max(headings, key=lambda at: blocks[at].rank)
    title = blocks[at].text
    while dangles(title) and (at := at + 1) in headings:
        title += " " + blocks[at].text
    return title
