"""Text that runs across a page's own direction. Tables and prose are read in their place, and stamps are not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from gymc.compiler.reading.document import Box
from gymc.compiler.reading.formats.omissions import Omissions
from gymc.compiler.reading.layout.page import Fragment, Page, body_size, into_rows

_EDGE = 0.08
"""The share of a page, along its sides, where printers and libraries put their stamps."""
_STAMPED_PAGES = 3
_UNREAD = "words set at an angle were not read"


def in_reading_order(
    directions: Mapping[int, Sequence[Page]], slanted: Mapping[int, Sequence[tuple[str, float]]], omissions: Omissions
) -> list[Page]:
    """The parts of every page, each upright. A page's `directions` begin with its commonest.

    `slanted` has the text and size of what runs in no direction of the page's sides.
    """
    mains = [pages[0] for pages in directions.values()]
    if not any(slanted.values()) and all(len(pages) == 1 for pages in directions.values()):
        return mains
    largest = 1.8 * body_size([page for page in mains if not page.scanned])  # anything larger is a watermark
    directions = {number: _upright_first(pages, largest) for number, pages in directions.items()}
    seen = Counter(
        words
        for number, pages in directions.items()
        for words in {_words(each.text) for page in pages[1:] for each in page.fragments}
        | {_words(text) for text, _ in slanted.get(number, ())}
    )
    stamps = {words for words, count in seen.items() if count >= max(2, min(_STAMPED_PAGES, len(mains)))}
    parts: list[Page] = []
    for number, (main, *others) in directions.items():
        turned: list[Page] = []
        unread = [text for text, size in slanted.get(number, ()) if size < largest]
        for other in others:
            groups = _groups(other, largest)
            if any(_is_content(rows, stamps) for rows in groups):
                read = [rows for rows in groups if len(rows) > 1 or _words(rows[0][0].text) not in stamps]
                fragments = [each for rows in read for row in rows for each in row]
                turned += [replace(other, fragments=fragments)] if fragments else []
            else:
                loose = [each for rows in groups for row in rows for each in row]
                unread += [each.text for each in _set_column_heads(main, other, loose)]
        if any(_words(text) not in stamps and re.search(r"\w\w", text) for text in unread):
            omissions.add(_UNREAD, number)
        parts += _around(main, turned)
    return parts


def _words(text: str) -> str:
    """What is the same in each printing of a stamp. A bare number is none."""
    return re.sub(r"[\W\d_]+", "", text) or text


def _upright_first(pages: Sequence[Page], largest: float) -> list[Page]:
    """A page may hold more of a sideways table than of the text that leads to it."""
    upright = [page for page in pages[1:] if not page.turns]
    has_text = any(_is_content(rows, set()) for page in upright for rows in _groups(page, largest))
    return sorted(pages, key=lambda page: page.turns > 0) if has_text else list(pages)


def _groups(page: Page, largest: float) -> list[list[list[Fragment]]]:
    """The rows that stand close under one another, less watermarks and what runs along the page's edge."""
    inner = (each for each in page.fragments if _EDGE < (each.baseline - 0.3 * each.size) / page.height < 1 - _EDGE)
    groups: list[list[list[Fragment]]] = []
    for row in into_rows(each for each in inner if each.size < largest):
        if not groups or row[0].baseline - groups[-1][-1][0].baseline > 4 * row[0].size:
            groups.append([])
        groups[-1].append(row)
    return groups


def _is_content(rows: list[list[Fragment]], stamps: set[str]) -> bool:
    """Whether they are a table or hold a sentence, which the lettering of a figure does not."""
    divided = [row for row in rows if len(row) > 1]
    aligned = sum(
        sum(any(cell.left < other.right and other.left < cell.right for other in above) for cell in row) > 1
        for above, row in pairwise(divided)
    )
    lines = (each.text for row in rows for each in row if _words(each.text) not in stamps)
    return 3 * aligned >= max(1, len(rows) - 1) or any(len(text.split()) > 7 - 3 * text.endswith(".") for text in lines)


def _box(page: Page, fragments: Sequence[Fragment]) -> Box:
    top, bottom = min(each.baseline - 0.8 * each.size for each in fragments), max(each.baseline for each in fragments)
    return page.displayed((min(each.left for each in fragments), top, max(each.right for each in fragments), bottom))


def _set_column_heads(main: Page, other: Page, fragments: list[Fragment]) -> list[Fragment]:
    """Sets upright the turned words that stand on a table's columns, and gives back the rest."""
    if main.turns or other.turns % 2 == 0 or not fragments:
        return fragments
    rows, rest = into_rows(main.fragments), []
    heads: dict[Fragment, Fragment] = {}  # by the cell under each
    for fragment in sorted(fragments, key=lambda each: each.baseline):
        (left, _, right, bottom), size = _box(other, [fragment]), fragment.size
        under = next((row for row in rows if len(row) > 1 and 0.5 * size < row[0].baseline - bottom < 6 * size), [])
        cell = min(under, key=lambda each: max(each.left - right, left - each.right), default=None)
        if cell is None or max(cell.left - right, left - cell.right) > 1.5 * size:
            rest.append(fragment)
        elif head := heads.get(cell):
            head.text, head.faces = f"{head.text} {fragment.text}", f"{head.faces} {fragment.faces}"
        else:
            corner = [row[0] for row in rows if row[-1].right < left and 0 < cell.baseline - row[0].baseline < 3 * size]
            baseline = corner[-1].baseline if corner else cell.baseline - 1.6 * size
            heads[cell] = replace(fragment, left=cell.left, right=cell.right, baseline=baseline, size=cell.size)
    if len(heads) < 2:
        return fragments
    main.fragments += heads.values()
    return rest


def _around(main: Page, turned: list[Page]) -> Iterator[Page]:
    """The upright text is cut where a turned part has the page's width to itself. Otherwise that part follows it."""
    last = []
    for part in sorted(turned, key=lambda part: _box(part, part.fragments)[1]):
        _, top, _, bottom = _box(part, part.fragments)
        if main.turns or any(top < each.baseline < bottom for each in main.fragments):
            last.append(part)
            continue
        yield replace(main, fragments=[each for each in main.fragments if each.baseline <= top])
        yield part
        main = replace(main, fragments=[each for each in main.fragments if each.baseline > top])
    yield from (main, *last)
