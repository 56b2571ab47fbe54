"""Puts right the labels that OCR misread, from the hole that each leaves in the sequence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from gymc.compiler.reading.document import Block, Kind, Line
from gymc.compiler.reading.numbering.labels import Label
from gymc.compiler.reading.numbering.sequence import Candidate, Step, step

_LOOK_ALIKES = str.maketrans("lI|!iOoSsBZz,$", "111110055822.§")
_LONGEST_HOLE = 4
_ALIKE = 0.7


def repair_labels(blocks: Sequence[Block], labels: Sequence[Candidate]) -> list[str]:
    """Rewrites the start of each scanned block that looks like a label which is missing there. Gives the changes."""
    changes = []
    for expected, start, end in _holes(labels, len(blocks)):
        for label in expected:
            matches = [(*_likeness(blocks[at], label), at) for at in range(start, end) if _may_open(blocks[at])]
            likeness, length, at = max(matches, key=lambda match: match[0], default=(0.0, 0, 0))
            if likeness >= _ALIKE:
                if (seen := blocks[at].lines[0].text[:length]).rstrip(".,:") != label:
                    changes.append(f"{seen.rstrip('.,:')} → {label}")
                    _rewrite(blocks[at], length, label)
                start = at + 1
    return changes


def _may_open(block: Block) -> bool:
    return block.scanned and block.kind in (Kind.TEXT, Kind.HEADING)


def _holes(labels: Sequence[Candidate], block_count: int) -> Iterator[tuple[list[str], int, int]]:
    """The labels that are missing between two that their neighbours vouch for, and the blocks where they must be."""
    kinds: defaultdict[object, list[Candidate]] = defaultdict(list)
    for each in labels:
        if each.label.division is None and each.label.printed[-1].isdigit():
            kinds[each.label.word, len(each.label.parts)].append(each)
    for members in kinds.values():
        in_step = [pair for pair in pairwise(members) if step(pair[0].label, pair[1].label) is Step.NEXT]
        if len(in_step) < 0.4 * (len(members) - 1):
            continue  # this numbering skips by design
        sure = [each for at, each in enumerate(members) if not _is_out_of_line(members, at)]
        for before, after in zip([None, *sure], [*sure, None], strict=True):
            start, end = before.index + 1 if before else 0, after.index if after else block_count
            is_sibling = before and after and before.label.parts[:-1] == after.label.parts[:-1]
            if before and not is_sibling and (before.label.word or len(before.label.parts) > 1):
                yield [_renumbered(before.label, before.label.parts[-1][0] + 1)], start, end
            if after:
                numbers = range(before.label.parts[-1][0] + 1 if before and is_sibling else 1, after.label.parts[-1][0])
                if len(numbers) <= _LONGEST_HOLE:
                    yield [_renumbered(after.label, number) for number in numbers], start, end


def _is_out_of_line(members: list[Candidate], at: int) -> bool:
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
