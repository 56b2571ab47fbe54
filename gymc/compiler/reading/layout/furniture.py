"""Takes running heads, page numbers and watermarks off the pages."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from operator import attrgetter

from gymc.compiler.reading.document import PLAIN
from gymc.compiler.reading.language.keywords import OF_WORDS, PAGE_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import ends_clause
from gymc.compiler.reading.layout.page import Fragment, Page, into_rows
from gymc.compiler.reading.numbering.labels import parse_label

_PAGE_NUMBER = re.compile(
    rf"[-–—(\[ ]*(?:{any_of(PAGE_WORDS)}\.? ?)?(?:\d{{1,4}}|[ivx]{{1,6}})"
    rf"(?: ?(?:{any_of(OF_WORDS)}|/) ?\d+)?[-–—)\] ]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d{1,6}")
_EDGE_ROWS = 5
_NEARBY = (-2, -1, 1, 2)
"""Facing pages have different heads, so a head comes back two pages on."""


@dataclass(slots=True)
class _EdgeRow:
    fragments: list[Fragment]
    text: str
    depth: float
    """Distance from the top or the bottom of the page."""
    apart: bool
    """Whether more than a line's spacing separates it from the next row inwards."""
    repeats: bool = False


def strip_furniture(pages: Sequence[Page], body_size: float) -> None:
    """Removes from each page what belongs to the page and not to the text."""
    _strip_watermarks(pages, body_size)
    for at_top in (True, False):
        edges = [_edge(page, at_top, body_size) for page in pages]
        for index, edge in enumerate(edges):
            for row in edge:
                row.repeats = any(
                    _same_head(row, other, step, pages[index].scanned)
                    for step in _NEARBY
                    if 0 <= index + step < len(edges)
                    for other in edges[index + step]
                )
        depths = _furniture_depths(edges, body_size)
        numbered = _up_to_page_numbers(pages, edges)
        for page, edge in zip(pages, edges, strict=True):
            outer = max(_furniture(page, edge, depths, body_size), numbered.get(page, []), key=len)
            if gone := {fragment for row in outer for fragment in row.fragments}:
                page.fragments = [fragment for fragment in page.fragments if fragment not in gone]


def _strip_watermarks(pages: Sequence[Page], body_size: float) -> None:
    def stamp(fragment: Fragment) -> tuple[str, int]:
        return fragment.text, round(fragment.baseline / 10)

    large = 1.6 * body_size
    seen = Counter(key for page in pages for key in {stamp(each) for each in page.fragments if each.size > large})
    for page in pages:
        page.fragments = [
            fragment
            for fragment in page.fragments
            if fragment.size <= large
            or not (seen[stamp(fragment)] >= max(2, len(pages) / 2) or _lies_across_text(fragment, page, body_size))
        ]


def _lies_across_text(fragment: Fragment, page: Page, body_size: float) -> bool:
    return (
        fragment.size > 3 * body_size
        and len(fragment.text) > 2
        and any(
            other.size < 1.2 * body_size
            and 0 <= fragment.baseline - other.baseline < 0.7 * fragment.size
            and other.left < fragment.right
            and fragment.left < other.right
            for other in page.fragments
        )
    )


def _edge(page: Page, at_top: bool, body_size: float) -> list[_EdgeRow]:
    """The rows nearest the top or the bottom, outermost first."""
    nearest = sorted(page.fragments, key=attrgetter("baseline"), reverse=not at_top)[: 5 * _EDGE_ROWS]
    inwards = into_rows(nearest)[:: 1 if at_top else -1]
    edge = []
    for index, row in enumerate(inwards[:_EDGE_ROWS]):
        depth = row[0].baseline if at_top else page.height - row[0].baseline
        if depth > 0.25 * page.height:
            break
        inner = inwards[index + 1][0] if index + 1 < len(inwards) else None
        is_number = len(row) == 1 and row[0].left > 0.4 * page.width and row[0].text.isdecimal()
        spacing = (1.25 if is_number else 1.6) * min(inner.size if inner else 0.0, row[0].size, body_size)
        apart = inner is None or abs(inner.baseline - row[0].baseline) > spacing
        edge.append(_EdgeRow(row, " ".join([each.text for each in row]), depth, apart))
    while len(edge) > 1 and not edge[-1].apart and not page.scanned:  # these run on into the text
        edge.pop()
    return edge


def _same_head(row: _EdgeRow, other: _EdgeRow, step: int, scanned: bool) -> bool:
    label = parse_label(row.text)
    if scanned and not (label and label.word):
        return abs(row.depth - other.depth) < 25 and SequenceMatcher(None, row.text, other.text).ratio() > 0.8
    if abs(row.depth - other.depth) > 2:
        return False
    if row.text == other.text:
        return True
    if label and not label.word and len(row.text) > label.end and (label.close or len(label.parts) > 1):
        return False
    if label and label.word and len(row.fragments) == 1:
        return False  # provisions that start a page each, not a page number
    return any(
        (len(one.text) > 5 and one.text == two.text) or _counts_pages(one.text, two.text, step)
        for one in row.fragments
        for two in other.fragments
    )


def _counts_pages(one: str, two: str, step: int) -> bool:
    """Whether the texts differ only in numbers, one of which goes up with the page."""
    if _NUMBER.sub("", one) != _NUMBER.sub("", two) or (ends_clause(one) and len(one) > 6):
        return False
    return any(int(b) - int(a) == step for a, b in zip(_NUMBER.findall(one), _NUMBER.findall(two), strict=False))


def _furniture_depths(edges: list[list[_EdgeRow]], body_size: float) -> set[int]:
    """The distances from the edge at which most of what is printed is furniture."""
    at_depth: defaultdict[int, list[_EdgeRow]] = defaultdict(list)
    for edge in edges:
        for row in edge:
            for near in (-1, 0, 1):
                at_depth[round(row.depth) + near].append(row)

    def is_small_head(row: _EdgeRow) -> bool:
        return row.apart and row.fragments[0].size < 0.95 * body_size and not ends_clause(row.text)

    return {
        depth
        for depth, rows in at_depth.items()
        if sum(row.repeats for row in rows) >= 0.5 * len(rows)
        or sum(map(is_small_head, rows)) >= max(3, 0.8 * len(rows), 0.6 * len(edges))
    }


def _up_to_page_numbers(pages: Sequence[Page], edges: list[list[_EdgeRow]]) -> dict[Page, list[_EdgeRow]]:
    """On scans nothing keeps its place, but a number that counts the pages is furniture, with all beyond it."""
    by_offset: defaultdict[int, dict[Page, list[_EdgeRow]]] = defaultdict(dict)
    for index, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        for end, row in enumerate(edge[:3] if page.scanned else [], 1):
            for fragment in row.fragments:
                alone = len(row.fragments) == 1 or abs(fragment.left - page.width / 2) < 0.1 * page.width
                if alone and _PAGE_NUMBER.fullmatch(fragment.text) and (number := _NUMBER.search(fragment.text)):
                    by_offset[int(number[0]) - index][page] = edge[:end]
    return {page: rows for found in by_offset.values() if len(found) >= 3 for page, rows in found.items()}


def _furniture(page: Page, edge: list[_EdgeRow], depths: set[int], body_size: float) -> list[_EdgeRow]:
    """The outermost groups of rows that stand apart from the text and are mostly furniture."""

    def is_furniture(row: _EdgeRow) -> bool:
        return (row.repeats if page.scanned else round(row.depth) in depths) and not _opens_text(row)

    count = 0
    for end, row in enumerate(edge, 1):
        if not row.apart:
            continue
        group = edge[count:end]
        numbers_page = len(group) == 1 and count <= 1 and bool(_PAGE_NUMBER.fullmatch(row.text))
        if row.text[0] == "(" and row.fragments[0].left < 0.3 * page.width:
            numbers_page = False  # the marker of an item
        if not (numbers_page or sum(map(is_furniture, group)) > len(group) / 2):
            break
        count = end
        if _is_line_of_text(row, body_size) and not is_furniture(row):  # a full page reaches down to its foot
            return edge[: end - 1]
    if not count and edge and edge[0].repeats and is_furniture(first := edge[0]) and not ends_clause(first.text):
        # A head may be set close to the text, if it is plainly not a line of it.
        is_other_type = all(each.size != body_size or each.faces[-1] != PLAIN for each in first.fragments)
        return edge[:1] if is_other_type or sum(each.width for each in first.fragments) < 0.5 * page.width else []
    return edge[:count]


def _is_line_of_text(row: _EdgeRow, body_size: float) -> bool:
    return len(row.text) > 50 and len(row.fragments) <= 2 and row.fragments[-1].size == body_size and not row.repeats


def _opens_text(row: _EdgeRow) -> bool:
    """A sentence is the text's own, even where other pages have a head: a first page often has none."""
    return not row.repeats and len(row.text) > 40 and len(row.fragments) <= 2 and ends_clause(row.text[-1])
