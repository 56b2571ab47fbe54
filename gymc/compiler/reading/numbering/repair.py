"""Puts right the labels that OCR misread, from the hole that each leaves in the sequence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from gymc.compiler.reading.document import Block, Kind, Line
from gymc.compiler.reading.numbering.labels import Label
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step

_LOOK_ALIKES = str.maketrans("lI|!iOoSsBZz,$", "111110055822.§")
_LONGEST_HOLE = 4
_ALIKE, _NEARLY_THE_SAME = 0.7, 0.9


class _Hole(NamedTuple):
    """Labels that are missing, and the blocks where they would be."""

    labels: list[str]
    start: int
    end: int
    likeness: float
    """How like the label a block must begin: less where the labels on both sides prove that one is missing."""


def repair_labels(blocks: Sequence[Block], labels: Sequence[LabelCandidate]) -> list[str]:
    """Rewrites the start of each scanned block that looks like a label which is missing there. Gives the changes."""
    changes = []
    kinds = _by_kind(labels)
    doubtful = {each.index for members in kinds for at, each in enumerate(members) if _is_out_of_line(members, at)}
    settled = {each.index for each in labels} - doubtful
    for hole in (
        hole for members in kinds for hole in _holes([each for each in members if each.index in settled], len(blocks))
    ):
        start = hole.start
        for label in hole.labels:
            places = (at for at in range(start, hole.end) if at not in settled and _may_open(blocks[at]))
            matches = [(*_likeness(blocks[at], label), at) for at in places]
            likeness, length, at = max(matches, key=lambda match: match[0], default=(0.0, 0, 0))
            if likeness >= hole.likeness:
                if (seen := blocks[at].lines[0].text[:length].rstrip(".,:")) != label:
                    changes.append(f"{seen} → {label}")
                    _rewrite(blocks[at], length, label)
                settled.add(at)
                start = at + 1
    return changes


def _may_open(block: Block) -> bool:
    return block.scanned and block.kind in (Kind.TEXT, Kind.HEADING)


def _by_kind(labels: Sequence[LabelCandidate]) -> list[list[LabelCandidate]]:
    kinds: defaultdict[object, list[LabelCandidate]] = defaultdict(list)
    for each in labels:
        if each.label.division is None and each.label.printed[-1].isdigit():
            kinds[each.label.word, len(each.label.parts)].append(each)
    return list(kinds.values())


def _holes(members: list[LabelCandidate], block_count: int) -> Iterator[_Hole]:
    in_step = [pair for pair in pairwise(members) if step(pair[0].label, pair[1].label) is LabelStep.NEXT]
    if len(in_step) < 0.4 * (len(members) - 1):
        return  # this numbering skips by design
    for before, after in zip([None, *members], [*members, None], strict=True):
        start, end = before.index + 1 if before else 0, after.index if after else block_count
        is_sibling = before and after and before.label.parts[:-1] == after.label.parts[:-1]
        if before and not is_sibling and (before.label.word or len(before.label.parts) > 1):
            yield _Hole([_renumbered(before.label, before.label.parts[-1][0] + 1)], start, end, _NEARLY_THE_SAME)
        if after:
            numbers = range(before.label.parts[-1][0] + 1 if before and is_sibling else 1, after.label.parts[-1][0])
            if len(numbers) <= _LONGEST_HOLE:
                labels = [_renumbered(after.label, number) for number in numbers]
                yield _Hole(labels, start, end, _ALIKE if is_sibling else _NEARLY_THE_SAME)


def _is_out_of_line(members: list[LabelCandidate], at: int) -> bool:
    if not 0 < at < len(members) - 1:
        return False
    before, here, after = (each.label.parts for each in members[at - 1 : at + 2])
    return before < after and not before < here < after


def _renumbered(label: Label, number: int) -> str:
    return re.sub(r"\d+$", str(number), label.printed)


def _likeness(block: Block, label: str) -> tuple[float, int]:
    """How much the block's first words look like the label, and their length."""
    text = block.lines[0].text
    wanted = _shape(label)
    best = (0.0, 0)
    for word in list(re.finditer(r"\S+", text[:40]))[: label.count(" ") + 2]:
        rest = text[word.end() :].lstrip()
        if not rest[:1].islower() and not (block.runs_on and not word[0].endswith((".", ","))):
            best = max(best, (SequenceMatcher(None, _shape(text[: word.end()]), wanted).ratio(), word.end()))
    return best


def _shape(text: str) -> str:
    return text.translate(_LOOK_ALIKES).replace(" ", "").rstrip(".:").casefold()


def _rewrite(block: Block, length: int, label: str) -> None:
    first = block.lines[0]
    label += "." * (first.text[length - 1] in ".,")
    text, faces = label + first.text[length:], first.faces[0] * len(label) + first.faces[length:]
    block.replace_lines([Line(text, faces, first.page, first.box, first.number, first.glue), *block.lines[1:]])
