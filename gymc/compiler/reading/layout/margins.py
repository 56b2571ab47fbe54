"""Takes line numbers, change bars and side notes out of the margins. Labels that hang there stay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gymc.compiler.reading.document import ITALIC
from gymc.compiler.reading.layout.page import Fragment, Page, into_rows
from gymc.compiler.reading.numbering.openings import opening_length

_PROSE_CHARACTERS = 30


def strip_margins(pages: Sequence[Page], em: float) -> None:
    alike: defaultdict[object, list[Page]] = defaultdict(list)
    for page in pages:
        alike[page.side, round(page.width)].append(page)
    for group in alike.values():
        prose = [
            each
            for page in group
            for each in page.fragments
            if len(each.text) > _PROSE_CHARACTERS and each.size > 0.93 * em
        ]
        if len(prose) < 4:
            continue
        left = sorted(each.left for each in prose)[len(prose) // 100]
        right = sorted(each.right for each in prose)[-1 - len(prose) // 5]
        for page in group:
            outside = [each for each in page.fragments if each.right < left or each.left > right + 0.3 * em]
            if outside:
                is_typed = page.number is None  # its margins are only where its lines happen to end
                gone = _line_numbers(outside, page) | (set() if is_typed else _marks(outside, page, left, em))
                page.fragments = [each for each in page.fragments if each not in gone]


def _line_numbers(outside: list[Fragment], page: Page) -> set[Fragment]:
    """Numbers on every line, or on every fifth."""
    numbers = sorted(
        (each for each in outside if each.text.isdecimal() and len(each.text) < 5), key=lambda each: each.baseline
    )
    if (
        len(numbers) < 3
        or max(each.right for each in numbers) - min(each.right for each in numbers) > 2 * numbers[0].size
    ):
        return set()
    steps = {int(below.text) - int(above.text) for above, below in pairwise(numbers)}
    if steps == {5}:
        return set(numbers)
    gaps = [below.baseline - above.baseline for above, below in pairwise(numbers)]
    beside = [
        row for row in into_rows(page.fragments) if numbers[0].baseline <= row[0].baseline <= numbers[-1].baseline
    ]
    # Numbered one-line rules look the same, but each of those is a whole sentence.
    sentences = sum(row[-1].text.endswith(".") for row in beside)
    is_dense = max(gaps) < 1.1 * min(gaps) or len(numbers) > 0.9 * len(beside)
    return set(numbers) if steps == {1} and len(numbers) >= 8 and is_dense and sentences < 0.7 * len(beside) else set()


def _marks(outside: list[Fragment], page: Page, left: float, em: float) -> set[Fragment]:
    outside_set = set(outside)
    inside = [each for each in page.fragments if each not in outside_set and each.size > 0.93 * em]
    marks = set()
    for fragment in outside:
        if fragment.right < left and opening_length(fragment.text):
            continue
        if not any(map(str.isalnum, fragment.text)) and len(fragment.text) <= 2:
            marks.add(fragment)
        elif fragment.size < 0.93 * em or page.scanned or fragment.faces[0] == ITALIC or fragment.text.isupper():
            beside = (each for each in inside if abs(each.baseline - fragment.baseline) < 3 * em)
            if any(len(each.text) > _PROSE_CHARACTERS for each in beside) and _is_clear_of(fragment, inside, em, page):
                marks.add(fragment)
    return marks


def _is_clear_of(fragment: Fragment, inside: list[Fragment], em: float, page: Page) -> bool:
    """No line of the page's text reaches it, and it is not a heading that has its line to itself."""
    rivals = [each for each in inside if not page.scanned or abs(each.baseline - fragment.baseline) < 0.6 * em]
    if any(each.left < fragment.right + 0.3 * em and fragment.left - 0.3 * em < each.right for each in rivals):
        return False
    return fragment.size < 0.93 * em or any(
        abs(each.baseline - fragment.baseline) < (0.9 if page.scanned else 0.5) * em for each in inside
    )
