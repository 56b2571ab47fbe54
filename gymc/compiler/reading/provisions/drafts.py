"""Shares a document's blocks out among its provisions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from gymc.compiler.reading.document import MINOR_RANK, Block, Kind
from gymc.compiler.reading.language.sentences import ends_clause, ends_sentence, is_title_case, reads_as_title
from gymc.compiler.reading.numbering.labels import Label
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.numbering.sequence import Candidate


@dataclass(slots=True, eq=False)
class Draft:
    """A label or a heading, and the blocks under it. With no text of its own it is only a heading."""

    label: Label | None
    opening: Block
    body: list[Block] = field(default_factory=list)
    title: str = ""
    above: tuple[Draft, ...] = ()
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


def into_drafts(blocks: Sequence[Block], labels: Sequence[Candidate]) -> list[Draft]:
    """One draft for each label and for each heading that is not inside a provision, after one for the front matter."""
    labelled = {candidate.index: candidate.label for candidate in labels}
    following = _next_labels(blocks, labelled)
    drafts = [Draft(None, Block([]))]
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
            current = _opened(Draft(label, block, [rest] if rest.text else []), drafts)
        elif _is_heading(block, index + 1 in labelled, blocks[index - 1]) and _closes(
            block, current, *following[index]
        ):
            current = _opened(Draft(None, block, title=block.text), drafts)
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
        elif blocks[index].kind in (Kind.TEXT, Kind.TABLE) and not blocks[index].caption:
            text_first = True
    return found[::-1]


def _is_heading(block: Block, before_label: bool, previous: Block) -> bool:
    """Type says so, or else a few words stand alone between a finished sentence and a label."""
    if block.kind is Kind.HEADING:
        return not block.runs_on
    text = block.text
    if block.kind is not Kind.TEXT or len(text) > 90 or block.runs_on or not reads_as_title(text) or parse_marker(text):
        return False
    if before_label and (ends_sentence(previous.text) or previous.kind is Kind.HEADING):
        return not ends_clause(text) or text.isupper()
    return False


def _closes(heading: Block, current: Draft, next_label: Label | None, text_first: bool) -> bool:
    """Whether a heading with no number ends the open provision, or is a subheading inside it."""
    if current.label is None:
        return True
    if not current.body and not current.has_children:
        return False  # the title of a label that has a line to itself
    if not current.is_provision or not text_first:
        return not (ends_sentence(heading.text) and heading.rank < MINOR_RANK and not is_title_case(heading.text))
    if current.opening.kind is Kind.HEADING and current.opening.rank >= MINOR_RANK:
        return heading.rank >= current.opening.rank
    if heading.rank >= MINOR_RANK:
        return True
    return next_label is None and not ends_clause(heading.text)


def _opened(draft: Draft, drafts: list[Draft]) -> Draft:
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


def _are_fellows(one: Draft, other: Draft) -> bool:
    if one.label is None or other.label is None:
        return False
    same_form = (one.label.word, len(one.label.parts)) == (other.label.word, len(other.label.parts))
    return same_form and bool(one.label.prefix) == bool(other.label.prefix) and not one.label.contains(other.label)


def _holds(outer: Draft, inner: Draft) -> bool:
    outer_rank, inner_rank = outer.opening.rank, inner.opening.rank
    if outer.label and inner.label:
        if outer.label.division is not None:
            return inner.label.division is None or inner.label.division > outer.label.division
        if inner.label.division is not None:
            return False
        if outer.label.word != inner.label.word:
            return outer_rank >= inner_rank and (bool(outer.label.word) or outer_rank > inner_rank)
        return outer.label.contains(inner.label)
    if outer.label:
        return outer_rank > inner_rank or (outer.label.division is not None and not outer_rank)
    return outer_rank > inner_rank or (inner.is_provision and outer_rank == inner_rank)


def _resumed(block: Block, current: Draft) -> Draft:
    """The draft that a block belongs to: text set flush after numbered items goes on with their lead-in."""
    if block.kind is not Kind.TEXT or block.runs_on or not current.body or parse_marker(block.text):
        return current
    while current.above and current.opening.kind is Kind.TEXT:
        parent = current.above[-1]
        leads_in = parent.is_provision and parent.opening.kind is Kind.TEXT and bool(parent.body)
        outdented = parent.opening.hang < current.opening.hang - 0.5 and block.indent <= parent.opening.hang + 0.5
        completes = block.text[0].islower() and ends_clause(current.body[-1].text.replace(",", ";"))
        if not leads_in or ends_sentence(parent.body[0].text) or not (outdented or completes):
            break
        current = parent
        if block.indent >= parent.opening.indent - 0.5:
            break
    return current
