"""Finds, among the things that look like labels, those that count upwards together."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import TypeVar

from gymc.compiler.reading.document import MINOR_RANK
from gymc.compiler.reading.numbering.labels import Label

_LOOK_BACK = 12
_SMALL_GAP = 12

Trait = TypeVar("Trait")


class LabelStep(Enum):
    NEXT = auto()
    GAP = auto()
    LEAP = auto()
    RESTART = auto()
    STRAY = auto()


@dataclass(slots=True, eq=False)
class LabelCandidate:
    """A block that begins with what may be a label."""

    index: int
    label: Label
    weight: float
    """The evidence of its layout and its wording, for it or against."""
    emphasised: bool = False
    rank: float = 0.0
    """Its prominence if it is a heading."""
    indent: float = 0.0
    headings_before: int = 0
    """How many headings the document has had so far: numbering seldom restarts without one."""

    @property
    def heading(self) -> bool:
        return self.rank > 0

    @property
    def style(self) -> tuple[bool, str]:
        return self.emphasised, self.label.close[:1]


def step(before: Label, after: Label) -> LabelStep:
    """How the numbering gets from one label to the other."""
    old, new = before.last or before.parts, after.parts
    if before.prefix != after.prefix:
        return LabelStep.RESTART if _is_first(new[-1][0]) else LabelStep.STRAY
    shared = 0
    while shared < min(len(old), len(new)) and old[shared] == new[shared]:
        shared += 1
    if shared == len(new) or (shared < len(old) and new[shared] < old[shared]):
        return LabelStep.RESTART if new[-1][0] <= 1 and not new[-1][1] and new != old else LabelStep.STRAY
    advance = new[shared][0] - (old[shared][0] if shared < len(old) else 0)
    below_are_first = all(_is_first(number) for number, _ in new[shared + 1 :])
    if below_are_first and (advance <= 1 or (new[shared][0] > 100 and new[shared][0] % 100 <= 1 and advance <= 101)):
        return LabelStep.NEXT
    return (
        LabelStep.GAP
        if advance <= _SMALL_GAP and all(n <= _SMALL_GAP for n, _ in new[shared + 1 :])
        else LabelStep.LEAP
    )


def _is_first(number: int) -> bool:
    return number % 100 <= 1


def find_sequence(candidates: Sequence[LabelCandidate], style: tuple[bool, str] | None = None) -> list[LabelCandidate]:
    """The candidates that are best explained as one numbering.

    Labels of one depth are printed alike, so a candidate in another style gets in only by filling a hole. `style` is
    learnt from the candidates unless it is given.
    """
    candidates = candidates if style else _fitting_headings(candidates)
    weights = [candidate.weight for candidate in candidates]
    first_try = [] if style else _best_chain(candidates, weights)
    usual = _usual(first_try, lambda candidate: candidate.style)
    headings = _usual(first_try, lambda candidate: candidate.heading)
    for index, candidate in enumerate(candidates):
        depth = len(candidate.label.parts)
        if expected := style or usual.get(depth):
            odd_face, odd_close = (a != b for a, b in zip(expected, candidate.style, strict=True))
            if odd_face and (style or expected[0]):
                weights[index] -= 3.2
            elif odd_close:
                weights[index] -= 3.2 if style else 1.2
            elif headings.get(depth) and not candidate.heading:
                weights[index] -= 1.5
            elif expected[0]:
                weights[index] += 1.0
    return _without_excursions(_best_chain(candidates, weights))


def _fitting_headings(candidates: Sequence[LabelCandidate]) -> list[LabelCandidate]:
    """Between two headings that are numbered one after the other, only a number between theirs can be a label."""
    large = [candidate for candidate in candidates if candidate.rank >= MINOR_RANK]
    headings = large if len(large) > 3 else [candidate for candidate in candidates if candidate.heading]
    in_step = [pair for pair in pairwise(headings) if step(pair[0].label, pair[1].label) is LabelStep.NEXT]
    if len(in_step) < max(3, len(headings) / 2):
        return list(candidates)
    kept = []
    for candidate in candidates:
        at = bisect_left(in_step, candidate.index, key=lambda pair: pair[0].index) - 1
        if at >= 0 and candidate.index < in_step[at][1].index:
            before, after = (heading.label for heading in in_step[at])
            if candidate.label.prefix == before.prefix and not before.parts < candidate.label.parts < after.parts:
                continue
        kept.append(candidate)
    return kept


def _usual(chain: list[LabelCandidate], trait: Callable[[LabelCandidate], Trait]) -> dict[int, Trait]:
    """For each depth, the trait that nearly all its labels share."""
    traits: defaultdict[int, Counter[Trait]] = defaultdict(Counter)
    for candidate in chain:
        traits[len(candidate.label.parts)][trait(candidate)] += 1
    commonest = {depth: (*seen.most_common(1)[0], seen.total()) for depth, seen in traits.items()}
    return {depth: value for depth, (value, count, total) in commonest.items() if count >= max(2, 0.75 * total)}


def _link(before: LabelCandidate, after: LabelCandidate) -> float:
    headed = after.headings_before > before.headings_before
    bare = not after.label.word and not after.label.prefix and len(after.label.parts) == 1
    moved = bare and not (before.heading or after.heading) and abs(after.indent - before.indent) > 1.3
    match step(before.label, after.label):
        case LabelStep.NEXT:
            return 2.0 - 1.0 * moved
        case LabelStep.GAP:
            return (0.0 if bare else 0.7) - 2.0 * moved
        case LabelStep.LEAP:
            return -1.5 if bare else -0.3
        case LabelStep.RESTART:
            return -0.5 if headed or not bare else -6.0 - 6.0 * moved
        case LabelStep.STRAY if after.label.parts == ((1, ""),) and after.headings_before > before.headings_before + 1:
            return -0.5  # the last article had only a Section 1
        case LabelStep.STRAY:
            return -2.0 if headed else -5.0 if bare else -3.0


def _best_chain(candidates: Sequence[LabelCandidate], weights: Sequence[float]) -> list[LabelCandidate]:
    """The heaviest path. Each candidate is tried after the last few, the best so far, and its own predecessors."""
    scores: list[float] = []
    links: list[int | None] = []
    latest: dict[tuple[str, tuple[int, ...]], int] = {}
    best = 0
    for index, candidate in enumerate(candidates):
        prefix, numbers = candidate.label.prefix, tuple(number for number, _ in candidate.label.parts)
        key = (prefix, (*numbers[:-1], numbers[-1] - 1))
        earlier = {*range(max(0, index - _LOOK_BACK), index), best, latest.get(key, best)} - {index}
        score, link = (0.0 if _is_first(numbers[-1]) else -1.0), None
        for other in sorted(earlier):
            # No link is worth more than 2, which spares most of the comparisons.
            if scores[other] + 2 > score and (through := scores[other] + _link(candidates[other], candidate)) > score:
                score, link = through, other
        scores.append(score + weights[index])
        links.append(link)
        if (held := latest.get((prefix, numbers))) is None or scores[index] >= scores[held]:
            latest[prefix, numbers] = index
        if scores[index] > scores[best]:
            best = index
    chain: list[LabelCandidate] = []
    at = best if scores and scores[best] > -1 else None
    while at is not None:
        chain.append(candidates[at])
        at = links[at]
    return chain[::-1]


def runs(chain: Sequence[LabelCandidate]) -> list[list[LabelCandidate]]:
    """The chain, cut wherever the numbers stop going up."""
    found = [[chain[0]]] if chain else []
    for before, after in pairwise(chain):
        if step(before.label, after.label) in (LabelStep.RESTART, LabelStep.STRAY):
            found.append([])
        found[-1].append(after)
    return found


def _without_excursions(chain: list[LabelCandidate]) -> list[LabelCandidate]:
    """Drops a list inside a provision: 7, then 1 2 3, then 8."""
    kept: list[LabelCandidate] = []
    left_at: list[int] = []  # the lengths of `kept` at which the numbers last stopped going up
    for candidate in chain:
        move = step(kept[-1].label, candidate.label) if kept else LabelStep.NEXT
        if move is not LabelStep.NEXT and move is not LabelStep.RESTART:
            for length in reversed(left_at[-8:]):
                resumes = step(kept[length - 1].label, candidate.label) is LabelStep.NEXT
                if resumes and (len(candidate.label.parts) == 1 or len(kept) - length <= _SMALL_GAP):
                    del kept[length:]
                    left_at, move = [other for other in left_at if other < length], LabelStep.NEXT
                    break
        if move in (LabelStep.RESTART, LabelStep.STRAY):
            left_at.append(len(kept))
        kept.append(candidate)
    return kept
