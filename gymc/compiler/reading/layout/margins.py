"""Takes change bars and side notes out of the margins. Labels that hang there stay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.document import ITALIC
from gymc.compiler.reading.layout.page import Fragment, Page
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
            if outside and page.number is not None:  # a typed page's margins are only where its lines happen to end
                gone = _marks(outside, page, left, em)
                page.fragments = [each for each in page.fragments if each not in gone]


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
