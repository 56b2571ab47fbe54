"""Tells the lists inside plainly numbered provisions from the provisions."""

from __future__ import annotations

from collections.abc import Iterator

from gymc.compiler.reading.language.sentences import ends_sentence
from gymc.compiler.reading.numbering.extent import Chain, Extent
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step


def without_inner_lists(plain: Chain, extent: Extent) -> Iterator[LabelCandidate]:
    """Leaves out each list that starts at 1 under a numbered paragraph, indented or straight after its colon."""
    outer: LabelCandidate | None = None
    item: LabelCandidate | None = None
    for each in plain:
        if outer and not each.heading and each.headings_before == outer.headings_before and not outer.heading:
            item = each if _is_inner(each, item, outer, extent.text_before(each)) else None
        else:
            item = None
        if not item:
            outer = each if each.weight > 0 else outer
            yield each


def _is_inner(each: LabelCandidate, item: LabelCandidate | None, outer: LabelCandidate, before: str) -> bool:
    is_first = each.label.parts == ((1, ""),)
    if each.indent > outer.indent + 1.3:
        return is_first or item is not None
    if item is None:
        return is_first and each.index == outer.index + 1 and bool(outer.label.close) and before.endswith(":")
    resumes = step(outer.label, each.label) is LabelStep.NEXT and (ends_sentence(before) or each.style != item.style)
    return abs(each.indent - item.indent) < 1 and step(item.label, each.label) is LabelStep.NEXT and not resumes
