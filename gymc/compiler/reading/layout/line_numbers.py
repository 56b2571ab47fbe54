"""Takes the line numbers of bills and drafts off the pages.

Line numbers and the labels of short rules look alike. Only a line number stands in the middle of a sentence.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.layout.page import Fragment, Page, into_rows
from gymc.compiler.reading.numbering.labels import parse_label
from gymc.compiler.reading.numbering.openings import is_only_opening

# Some legislatures put the page first: 3.12 or 3-12 is line 12 of page 3.
_LINE_NUMBER = re.compile(r"(?:line )?(?P<page>\d{1,4}[.\-])?(?P<line>\d{1,5})[.:]?(?: |$)")
_FEWEST = {1: 6, 5: 3, 10: 3}
"""For each step between printed numbers, how many in a row can prove that they count lines."""
_MID_SENTENCE = 0.25
"""The share of a column's numbers that must stand where no label could."""
_RULED = 15
_STOP = re.compile(r"[.;:—。；](?:\W|$)")
_DIGIT_EMS = 0.55


class _Number(NamedTuple):
    fragment: Fragment
    page: str
    line: int
    length: int
    """In characters, with the space after it."""


class _Printed(NamedTuple):
    """A line without its number."""

    text: str
    baseline: float
    right: float
    has_cells: bool


@dataclass(slots=True, eq=False)
class _Column:
    """Numbers that go up by equal steps, one under another."""

    page: Page
    step: int
    numbers: list[_Number]

    def is_in_line_with(self, number: _Number, em: float) -> bool:
        last = self.numbers[-1]
        return bool(last.page) == bool(number.page) and abs(last.fragment.left - number.fragment.left) < 1.5 * em


def strip_line_numbers(pages: Sequence[Page], em: float) -> None:
    """Removes numbers on every line, or on every fifth or tenth, in either margin and however close to the text."""
    columns = [column for page in pages for column in _columns(page, em)]
    proven = {column for column in columns if _counts_lines(column, em)}
    places = {(column.step, round(column.numbers[-1].fragment.left / em)): column for column in proven}.values()
    alike = [
        column
        for column in columns
        if any(other.step == column.step and other.is_in_line_with(column.numbers[-1], em) for other in places)
    ]
    # A page of short lines, or a last page, proves nothing alone, but is numbered as the others are.
    throughout = 2 * sum(len(each.numbers) for each in proven) > sum(len(each.numbers) for each in alike)
    last = 0
    for column in alike:
        is_next = column.numbers[0].line in (column.step, last + column.step)
        if column in proven or (throughout and is_next):
            _remove(column, em)
            last = column.numbers[-1].line


def _columns(page: Page, em: float) -> Iterator[_Column]:
    numbers = [
        _Number(fragment, found["page"] or "", int(found["line"]), found.end())
        for fragment in page.fragments
        if (found := _LINE_NUMBER.match(fragment.text))
    ]
    numbers.sort(key=lambda number: number.fragment.baseline)
    for step in _FEWEST:
        columns: list[_Column] = []
        awaiting: dict[tuple[str, int], list[_Column]] = {}
        for number in numbers:
            if number.line % step:
                continue
            waiting = awaiting.get((number.page, number.line), [])
            column = next((each for each in reversed(waiting[-8:]) if each.is_in_line_with(number, em)), None)
            if column:
                waiting.remove(column)
            else:
                columns.append(column := _Column(page, step, []))
            column.numbers.append(number)
            awaiting.setdefault((number.page, number.line + step), []).append(column)
        yield from columns
        numbers = [each.numbers[0] for each in columns if len(each.numbers) == 1]


def _counts_lines(column: _Column, em: float) -> bool:
    if len(column.numbers) < _FEWEST[column.step]:
        return False
    lines = _lines_beside(column, em)
    baselines = [line.baseline for line in lines]
    heights = [number.fragment.baseline for number in column.numbers]
    gaps = [below - above for above, below in pairwise(heights)]
    # Ruled paper has its numbers at even distances, wherever the text's lines fall.
    is_even = max(gaps) < 1.1 * min(gaps)
    if not lines or (len(lines) > 1.3 * column.step * len(heights) + 1 and not is_even):
        return False
    is_ruled = is_even and len(heights) >= _RULED and sum(line.has_cells for line in lines) < len(lines) / 4
    if sum(_STOP.search(line.text) is not None for line in lines[1:]) < 2 and not is_ruled:
        return False  # a list of phrases, one to a line
    full = 0.8 * sorted(line.right for line in lines)[-1 - len(lines) // 10]
    telling = []
    for height in heights:
        at = bisect_left(baselines, height - 0.4 * em)
        if at < len(lines) and baselines[at] < height + 0.4 * em:
            is_before_label = column.numbers[0].fragment.left < lines[at].right and _has_own_label(lines[at])
            telling.append(is_before_label or (at > 0 and _is_mid_sentence(lines[at - 1], lines[at], full)))
        elif is_ruled:
            telling.append(True)
    return sum(telling) >= max(2, _MID_SENTENCE * len(telling))


def _lines_beside(column: _Column, em: float) -> list[_Printed]:
    """From the line above the first number to the line of the last."""
    lengths = {number.fragment: number.length for number in column.numbers}
    top, bottom = column.numbers[0].fragment.baseline - 2.5 * em, column.numbers[-1].fragment.baseline + 0.5 * em
    words = [
        each for each in column.page.fragments if top < each.baseline < bottom and len(each.text) > lengths.get(each, 0)
    ]
    return [
        _Printed(
            " ".join(each.text[lengths.get(each, 0) :] for each in row),
            row[0].baseline,
            row[-1].right,
            _has_cells(row[1:] if is_only_opening(row[0].text) else row, em),
        )
        for row in into_rows(words)
    ]


def _has_cells(row: list[Fragment], em: float) -> bool:
    return any(
        after.left - before.right > 2 * em and min(len(before.text), len(after.text)) < 25
        for before, after in pairwise(row)
    )


def _is_mid_sentence(above: _Printed, line: _Printed, full: float) -> bool:
    if above.right < full or above.has_cells or len(above.text) < 25 or ends_clause(above.text):
        return False
    return (line.text[0].isalpha() and not line.text[0].isupper()) or dangles(above.text.lower().rstrip(","))


def _has_own_label(line: _Printed) -> bool:
    label = parse_label(line.text)
    return label is not None and bool(label.word and label.close)


def _remove(column: _Column, em: float) -> None:
    alone = {number.fragment for number in column.numbers if number.length == len(number.fragment.text)}
    column.page.fragments = [each for each in column.page.fragments if each not in alone]
    joined = [number for number in column.numbers if number.fragment not in alone]
    if not joined:
        return
    # Where the words begin was not measured. It is the same for every line, and other lines may show it.
    edge = max(number.fragment.left + number.length * _DIGIT_EMS * number.fragment.size for number in joined)
    numbered = {number.fragment for number in joined}
    near = [each.left for each in column.page.fragments if each not in numbered and -0.3 < (each.left - edge) / em < 1]
    edge = min(near, default=edge)
    for fragment, _, _, length in joined:
        fragment.text, fragment.faces = fragment.text[length:], fragment.faces[length:]
        fragment.left = min(edge, fragment.right)
