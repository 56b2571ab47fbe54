"""Shares a document's blocks out among its provisions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gymc.compiler.reading.document import MINOR_RANK, PLAIN, Block, Kind
from gymc.compiler.reading.language.keywords import ANNEX_WORDS, BACK_MATTER_WORDS, CLOSING_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import ends_clause, ends_sentence, is_title_case, reads_as_title
from gymc.compiler.reading.numbering.labels import Label, parse_label
from gymc.compiler.reading.numbering.markers import Marker, parse_marker
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step

_CLOSING = re.compile(rf"(?=[A-Z])(?i:{any_of(CLOSING_WORDS)})\b(?! [a-z\d])")


@dataclass(slots=True, eq=False)
class ProvisionDraft:
    """A label or a heading, and the blocks under it. With no text of its own it is only a heading."""

    label: Label | None
    opening: Block
    body: list[Block] = field(default_factory=list)
    title: str = ""
    above: tuple[ProvisionDraft, ...] = ()
    """The drafts that it stands under, outermost first."""
    has_children: bool = False
    floats: list[Block] = field(default_factory=list)
    """The captioned tables that are printed in or after its text."""

    @property
    def is_provision(self) -> bool:
        return self.label is not None and self.label.division is None

    @property
    def heading(self) -> str:
        return " ".join(filter(None, (self.label.printed if self.label else "", self.title)))


def into_drafts(blocks: Sequence[Block], labels: Sequence[LabelCandidate]) -> list[ProvisionDraft]:
    """One draft for each label and for each heading that is not inside a provision, after one for the front matter."""
    labelled = {candidate.index: candidate.label for candidate in labels}
    following = _next_labels(blocks, labelled)
    annexes = {label.printed.lower() for label in labelled.values() if label.word in ANNEX_WORDS}
    drafts = [ProvisionDraft(None, Block([]))]
    current = drafts[0]
    for index, block in enumerate(blocks):
        if block.kind in (Kind.ASIDE, Kind.CAPTION):
            continue
        if block.caption:
            current.floats.append(block)
        elif label := labelled.get(index):
            rest = block.cut(label.end)
            rest = rest.cut(2) if rest.text[:2] in ("- ", "– ", "— ", ": ") else rest
            rest.runs_on = False
            current = _opened(ProvisionDraft(label, block, [rest] if rest.text else []), drafts)
        elif (
            _is_heading(block, blocks[index - 1], *following[index])
            and not _names_annex(block, annexes)
            and _closes(block, current, *following[index])
        ):
            current = _opened(ProvisionDraft(None, block, title=block.text), drafts)
        elif current.is_provision and current.body and _CLOSING.match(block.text) and not block.runs_on:
            current = _opened(ProvisionDraft(None, block, [block]), drafts)
        else:
            current = _resumed(block, current)
            current.body.append(block)
    return drafts


def _next_labels(blocks: Sequence[Block], labelled: dict[int, Label]) -> list[tuple[Label | None, bool]]:
    """For each block the next label, and whether any text comes before that."""
    found: list[tuple[Label | None, bool]] = []
    label, text_first = None, False
    for index in reversed(range(len(blocks))):
        found.append((label, text_first))
        if index in labelled:
            label, text_first = labelled[index], False
        elif (block := blocks[index]).kind in (Kind.TEXT, Kind.TABLE) and not block.caption:
            text_first = text_first or not (len(block.text) < 90 and block.text.isupper())
    return found[::-1]


def _is_heading(block: Block, previous: Block, next_label: Label | None, text_first: bool) -> bool:
    """Type says so, or else a few words stand alone after a finished sentence, before a label or after the last."""
    if block.kind is Kind.HEADING:
        return not block.runs_on
    text = block.text
    if block.kind is not Kind.TEXT or len(text) > 90 or block.runs_on or not reads_as_title(text) or ": " in text:
        return False
    marker, marker_before = parse_marker(text), parse_marker(previous.text)
    if marker and (not is_title_case(text) or marker.counts[0].value < 2 or _is_same_list(marker_before, marker)):
        return False
    is_set_apart = text.isupper() or (PLAIN not in block.faces and text.endswith("."))
    if text[0] in "([" or (ends_clause(text) and not is_set_apart):
        return False
    follows_text = (
        ends_sentence(previous.text)
        or previous.text.endswith("]")
        or previous.kind is not Kind.TEXT
        or previous.text.isupper()
    )
    if next_label is None:
        return text_first and (follows_text or reads_as_title(previous.text)) and not previous.text.endswith(":")
    return follows_text and not text_first


def _names_annex(block: Block, annexes: set[str]) -> bool:
    """Whether the block only refers to an annex that begins elsewhere."""
    label = parse_label(block.text)
    return label is not None and label.printed.lower() in annexes


def _is_same_list(one: Marker | None, other: Marker) -> bool:
    return one is not None and any(mine.style == its.style for mine in one.counts for its in other.counts)


def _closes(heading: Block, current: ProvisionDraft, next_label: Label | None, text_first: bool) -> bool:
    """Whether a heading with no number ends the open provision, or is a subheading inside it."""
    if current.label is None:
        return True
    if not current.body and not current.has_children:
        return False  # the title of a label that has a line to itself
    if _is_only_text(heading, current, next_label) and not text_first:
        return False
    if not current.is_provision or not text_first:
        is_emphasis = ends_clause(heading.text) and heading.rank < MINOR_RANK and not reads_as_title(heading.text)
        return not is_emphasis
    if heading.text.lower().strip(".:") in BACK_MATTER_WORDS and next_label is None:
        return True
    if current.opening.kind is Kind.HEADING and current.opening.rank >= MINOR_RANK:
        is_lettered = heading.rank == current.opening.rank and parse_marker(heading.text) is not None
        return heading.rank >= current.opening.rank and not (
            is_lettered and next_label and _goes_on(current, next_label)
        )
    if heading.rank >= MINOR_RANK:
        return True
    return next_label is None and not ends_clause(heading.text)


def _goes_on(current: ProvisionDraft, next_label: Label) -> bool:
    """Whether the next label follows the open provision's, so that a lettered heading between them is inside it."""
    return current.label is not None and step(current.label, next_label) is LabelStep.NEXT


def _is_only_text(block: Block, current: ProvisionDraft, next_label: Label | None) -> bool:
    """A few plain words between a provision's heading and the next one's are its text, however like a title."""
    if block.kind is not Kind.TEXT or not current.is_provision or current.opening.rank < MINOR_RANK:
        return False
    is_bare = all(other.kind is Kind.HEADING for other in current.body)
    return is_bare and bool(current.label and next_label and _same_form(current.label, next_label))


def _opened(draft: ProvisionDraft, drafts: list[ProvisionDraft]) -> ProvisionDraft:
    chain = [*drafts[-1].above, drafts[-1]] if len(drafts) > 1 else []
    # Whatever lies below a fellow of the new draft is closed, even if it looks as though it could hold it.
    fellow = next((depth for depth, other in enumerate(chain) if _are_fellows(other, draft)), len(chain))
    del chain[fellow:]
    while chain and not _holds(chain[-1], draft):
        chain.pop()
    draft.above = tuple(chain)
    if chain:
        chain[-1].has_children = True
    drafts.append(draft)
    return draft


def _are_fellows(one: ProvisionDraft, other: ProvisionDraft) -> bool:
    return one.label is not None and other.label is not None and _same_form(one.label, other.label)


def _same_form(one: Label, other: Label) -> bool:
    same_depth = (one.word, len(one.parts)) == (other.word, len(other.parts))
    return same_depth and bool(one.prefix) == bool(other.prefix) and not one.contains(other)


def _holds(outer: ProvisionDraft, inner: ProvisionDraft) -> bool:
    outer_rank, inner_rank = outer.opening.rank, inner.opening.rank
    if outer.label and inner.label:
        if outer.label.division is not None:
            if inner.label.division is None:
                return True
            return inner.label.division > outer.label.division and (
                outer_rank >= inner_rank or outer_rank >= MINOR_RANK
            )
        if inner.label.division is not None:
            return False
        if outer.label.word != inner.label.word:
            return outer_rank >= inner_rank and (bool(outer.label.word) or outer_rank > inner_rank)
        heads_it = bool(outer.label.prefix) and outer_rank > inner_rank  # as C 1 does 1.1
        return outer.label.contains(inner.label) or (heads_it and replace(outer.label, prefix="").contains(inner.label))
    if outer.label:
        is_lettered = outer_rank == inner_rank > 0 and bool(outer.label.word) and parse_marker(inner.title) is not None
        return outer_rank > inner_rank or is_lettered or (outer.label.division is not None and not outer_rank)
    return outer_rank > inner_rank or (inner.is_provision and outer_rank == inner_rank)


def _resumed(block: Block, current: ProvisionDraft) -> ProvisionDraft:
    """The draft that a block belongs to: text set flush after numbered items goes on with their lead-in."""
    if block.kind is not Kind.TEXT or block.runs_on or not current.body or parse_marker(block.text):
        return current
    while current.above and _leads_in(parent := current.above[-1]) and current.opening.kind is Kind.TEXT:
        is_indented = current.opening.indent > parent.opening.indent + 0.5
        outdented = is_indented and block.indent <= min(parent.opening.hang, current.opening.indent) + 0.5
        completes = block.text[0].islower() and current.body[-1].text.endswith((",", ";"))
        if not (outdented or completes):
            break
        current = parent
        if block.indent >= parent.opening.indent - 0.5:
            break
    return current


def _leads_in(draft: ProvisionDraft) -> bool:
    if not draft.is_provision or draft.opening.kind is not Kind.TEXT or not draft.body:
        return False
    text = draft.body[0].text
    return not ends_sentence(text) and (not reads_as_title(text) or (ends_clause(text) and not is_title_case(text)))
