"""What stands outside the main numbering: annexes, rules with numbers of their own, and citations of both."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.keywords import ANNEX_WORDS
from gymc.compiler.reading.language.sentences import has_modal
from gymc.compiler.reading.numbering.extent import FEW_RULES, Chain, Extent
from gymc.compiler.reading.numbering.inner_lists import without_inner_lists
from gymc.compiler.reading.numbering.labels import Part, parse_lettered
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, find_sequence, runs, step


def later_rules(marked: Chain, plain: Chain, extent: Extent) -> Chain:
    """Bare numbers that count rules from 1 under a heading of their own, as in an annex, however little they govern."""
    free = [each for each in plain if marked and each.index > marked[0].index and not extent.holder(marked, each)]
    found = runs(find_sequence(list(without_inner_lists(free, extent))))
    found = [run for run in found if len(run) >= FEW_RULES and run[0].label.parts == ((1, ""),)]
    found = [run for run in found if extent.lays_down(run) and extent.is_closed(run, marked)]
    # Short runs that start again under heading after heading are the notes to figures and tables.
    return [member for run in found if len(found) < FEW_RULES or len(run) > 2 * FEW_RULES for member in run]


def lettered_rules(chosen: Chain, blocks: Sequence[Block], extent: Extent) -> Chain:
    """Headings lettered A, B, C that stand after the numbered rules and lay down more."""
    after = chosen[-1].index + 1 if chosen else len(blocks)
    run: Chain = []
    for index, block in enumerate(blocks[after:], after):
        label = parse_lettered(block.text) if block.kind is Kind.HEADING else None
        if label and label.parts == ((len(run) + 1, ""),):
            run.append(LabelCandidate(index, label, 1.0, True, block.rank, block.indent))
    if len(run) < FEW_RULES or extent.holder(chosen, run[0]):
        return []
    ends = [*(member.index for member in run[1:]), extent.end(run[-1], len(blocks))]
    texts = (blocks[member.index : end] for member, end in zip(run, ends, strict=True))
    return run if sum(any(has_modal(block.text) for block in text) for text in texts) > 0.7 * len(run) else []


def without_cited_annexes(divisions: Chain, chosen: Chain) -> Chain:
    """Drops an annex that is named, as in the contents, before or amid rules, and has its place further on."""
    kept: Chain = []
    lowest_later: dict[tuple[str, str], tuple[Part, ...]] = {}
    for division in reversed(divisions):
        label = division.label
        if label.word in ANNEX_WORDS:
            at = bisect_left(chosen, division.index, key=lambda other: other.index)
            goes_on = 0 < at < len(chosen) and step(chosen[at - 1].label, chosen[at].label) is LabelStep.NEXT
            later = lowest_later.get((label.word, label.prefix))
            if later is not None and later <= label.parts and (goes_on or not at):
                continue
            lowest_later[label.word, label.prefix] = min(later or label.parts, label.parts)
        kept.append(division)
    return kept[::-1]


def without_strays(chosen: Chain, divisions: Chain, blocks: Sequence[Block]) -> Chain:
    """Drops a number on the cover before the real first one, and headings that an annex cites out of order."""
    if len(chosen) > 2 and not chosen[0].label.word and chosen[0].label.parts == chosen[1].label.parts:
        chosen = chosen[chosen[0].style != chosen[1].style == chosen[2].style :]
    annexes = (each.index for each in divisions if each.label.word in ANNEX_WORDS)
    start = next((index for index in annexes if chosen and index > chosen[0].index), None)
    if start is None:
        return chosen
    used = {member.label.printed: blocks[member.index].text[:25] for member in chosen if member.index < start}
    annexed = [member for member in chosen if member.index > start]
    cited = sum(each.heading and used.get(each.label.printed) == blocks[each.index].text[:25] for each in annexed)
    if 2 * cited < len(annexed):  # the annex numbers rules of its own, or amends these
        return chosen
    return [member for member in chosen if member.index < start or member.label.printed not in used]
