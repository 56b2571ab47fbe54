"""How much of a document's text each label governs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from gymc.compiler.reading.document import MINOR_RANK, Block, Kind
from gymc.compiler.reading.language.sentences import ends_sentence, has_modal
from gymc.compiler.reading.numbering.labels import parse_lettered
from gymc.compiler.reading.numbering.openings import opening_length
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step

FEW_RULES = 3
"""Fewer labels in sequence than this may be chance."""

Chain = list[LabelCandidate]


def in_order(*chains: Chain) -> Chain:
    return sorted({member for chain in chains for member in chain}, key=lambda member: member.index)


class Extent:
    """How much of the text stands under which labels."""

    def __init__(self, blocks: Sequence[Block], divisions: Chain) -> None:
        self._blocks = blocks
        self._before = [0, *accumulate(len(block.text) * (block.kind is Kind.TEXT) for block in blocks)]
        self._divisions = {division.index for division in divisions}
        headings = (index for index, block in enumerate(blocks) if block.kind is Kind.HEADING)
        self._stops = sorted({*self._divisions, *headings})

    def end(self, member: LabelCandidate, limit: int) -> int:
        """Where its text ends, at `limit` if no heading closes it sooner."""
        rank = max(self._blocks[member.index].rank, MINOR_RANK)
        for at in range(bisect_right(self._stops, member.index), bisect_left(self._stops, limit)):
            heading = self._blocks[stop := self._stops[at]]
            is_lettered = member.label.word and heading.rank == member.rank and parse_lettered(heading.text)
            if stop in self._divisions or (heading.rank >= rank and not (is_lettered and limit < len(self._blocks))):
                return stop
        return limit

    def lengths(self, chain: Chain) -> list[int]:
        limits = [*(member.index for member in chain[1:]), len(self._blocks)]
        found = [
            self._before[self.end(each, to)] - self._before[each.index] for each, to in zip(chain, limits, strict=False)
        ]
        if len(found) > 1:  # nothing closes the last of a list, however short the list is
            found[-1] = min(found[-1], max(3 * max(found[:-1]), self._with_own_list(chain)))
        return found

    def _with_own_list(self, chain: Chain) -> int:
        """The length of the last member up to the end of a list that plainly belongs to it, or 0."""
        last, blocks = chain[-1], self._blocks
        near = range(last.index + 1, min(last.index + 4, len(blocks)))
        first = next((at for at in near if opening_length(blocks[at].text)), None)
        if first is None or step(chain[-2].label, last.label) is not LabelStep.NEXT:
            return 0
        completes = blocks[first - 1].text.endswith((":", "—")) or not ends_sentence(blocks[first].text)
        if not (completes or (last.label.word and len(chain) >= FEW_RULES)):
            return 0
        others = (at for at in range(first, len(blocks)) if not (blocks[at].runs_on or opening_length(blocks[at].text)))
        return self._before[next(others, len(blocks))] - self._before[last.index]

    def lays_down(self, run: Chain) -> bool:
        """Whether most of the members say what must or may be done."""
        return sum(has_modal(self._blocks[member.index].text) for member in run) > len(run) / 2

    def is_closed(self, run: Chain, others: Chain) -> bool:
        """Whether a heading or another label ends the last member before it takes in text that is not its own."""
        last = run[-1]
        limit = next((other.index for other in others if other.index > last.index), len(self._blocks))
        return self._before[self.end(last, limit)] - self._before[last.index] <= 3 * max(self.lengths(run)[:-1])

    def text_before(self, member: LabelCandidate) -> str:
        return self._blocks[member.index - 1].text

    def share(self, chain: Chain) -> float:
        return sum(self.lengths(chain)) / max(1, self._before[-1])

    def holder(self, chain: Chain, member: LabelCandidate) -> LabelCandidate | None:
        """The one of the chain in whose text the member stands."""
        at = bisect_left(chain, member.index, key=lambda other: other.index)
        return chain[at - 1] if at and self.end(chain[at - 1], member.index) == member.index else None
