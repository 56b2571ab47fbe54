"""Nests a provision's paragraphs and list items."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.sentences import dangles, ends_clause, ends_sentence, introduces
from gymc.compiler.reading.limits import MAX_CLAUSE_DEPTH
from gymc.compiler.reading.numbering.markers import PARAGRAPH_STYLES, Count, Marker, parse_marker

_INLINE_FIRST = re.compile(r"(?:(?<=[.:] )|(?<=—)|(?<=— ))\((?:1|a|i|A)\) ")
_CITATION = re.compile(r"(?:\(\w{1,4}\))+(?:[,;.]| of )")
_LOOK_AHEAD = 40
_NEVER = float("inf")


@dataclass(slots=True, eq=False)
class Item:
    """A clause in the making."""

    block: Block
    marker: str = ""
    count: Count | None = None
    children: list[Item] = field(default_factory=list)
    continuations: list[Block] = field(default_factory=list)
    """The blocks after the first that turned out to be more of the same paragraph."""

    @property
    def ending(self) -> str:
        return (self.continuations[-1] if self.continuations else self.block).text

    def whole(self) -> Block:
        if not self.continuations:
            return self.block
        return self.block.with_lines(line for block in (self.block, *self.continuations) for line in block.lines)


def nest(body: Sequence[Block]) -> list[Item]:
    """The blocks as a tree. A line that only looks like an item is joined to the paragraph that it continues."""
    blocks = list(_one_marker_each(body))
    markers = [None if block.kind is Kind.TABLE else parse_marker(block.text) for block in blocks]
    root = Item(Block([]))
    path = [root]  # from the root to the latest item
    for index, (block, marker) in enumerate(zip(blocks, markers, strict=True)):
        ahead = list(filter(None, markers[index + 1 : index + _LOOK_AHEAD]))
        place = _place_marked(block, marker, path, ahead) if marker else None
        if marker and place:
            depth, item = place[0], Item(block, marker.printed, place[1])
        elif block.runs_on and len(path) > 1 and path[-1].block.kind is not Kind.TABLE:
            path[-1].continuations.append(block)
            continue
        else:
            depth, item = _place_unmarked(block, path, ahead), Item(block)
        del path[min(depth, MAX_CLAUSE_DEPTH) :]
        path[-1].children.append(item)
        path.append(item)
    return root.children


def _one_marker_each(body: Sequence[Block]) -> Iterator[Block]:
    """Cuts `(a)(1) Text` and `(a) Title. (1) Text`, where a second item shows that a list begins there."""
    for index, block in enumerate(body):
        for _ in range(MAX_CLAUSE_DEPTH):
            marker = parse_marker(block.text) if block.kind is Kind.TEXT else None
            rest = block.text[marker.end :].lstrip() if marker else ""
            if marker and not block.runs_on and (inner := parse_marker(rest)) and _opens_list(inner, marker):
                at = len(block.text) - len(rest)
            elif (found := _INLINE_FIRST.search(block.text, 0, 200)) and _is_followed(found[0], body[index + 1 :]):
                at = found.start()
            else:
                break
            yield block.cut(0, at)
            block = block.cut(at)
            block.runs_on = False
        yield block


def _opens_list(inner: Marker, outer: Marker) -> bool:
    return inner.printed.endswith(")") and inner.printed != outer.printed and any(c.value == 1 for c in inner.counts)


def _is_followed(printed: str, later: Sequence[Block]) -> bool:
    first = parse_marker(printed)
    styles = {count.style for count in first.counts if count.value == 1} if first else set()
    markers = (parse_marker(block.text) for block in later[:_LOOK_AHEAD])
    values = (count.value for marker in markers if marker for count in marker.counts if count.style in styles)
    return next(values, None) == 2


def _follows(before: Count | None, after: Count) -> bool:
    if before is None or before.style != after.style:
        return False
    return after.value == 0 or (after.value > before.value and int(after.value) - int(before.value) <= 1)


def _place_marked(block: Block, marker: Marker, path: list[Item], ahead: list[Marker]) -> tuple[int, Count] | None:
    """The depth of the item and the reading of its marker. None if it is not an item."""
    options: list[tuple[float, int, Count]] = []
    for count in marker.counts:
        # A list is confirmed when the next marker of its style is the next in order.
        next_alike = next((other for each in ahead for other in each.counts if other.style == count.style), None)
        confirmed = next_alike is not None and _follows(count, next_alike)
        at_once = bool(ahead) and any(_follows(count, other) for other in ahead[0].counts)
        support = confirmed + 2.0 * at_once * (len(marker.counts) > 1)
        for depth, sibling in _open_lists(path):
            if sibling.count and sibling.count.style == count.style:
                offset = min(3.0, max(0.0, abs(block.indent - sibling.block.indent) - 0.8))
                if _follows(sibling.count, count):
                    options.append(
                        (4 + support + 0.01 * depth - offset * (2 if count.value == 0 else 0.6), depth, count)
                    )
                elif count.value > sibling.count.value:
                    options.append((1 + support - offset - 0.05 * (count.value - sibling.count.value), depth, count))
        if count.value <= 1:
            options.append(
                (
                    2.5 + support + _invites(path[-1]) * (1.6 if count.value else 0),
                    _new_list_depth(block, count, path),
                    count,
                )
            )
        elif confirmed or marker.printed[0] == "(":
            options.append((support - 0.5, _new_list_depth(block, count, path), count))
    if not options:
        return None
    score, depth, count = max(options, key=lambda option: option[0])
    return (depth, count) if score >= _needed(block, marker, path[-1]) else None


def _needed(block: Block, marker: Marker, last: Item) -> float:
    """How well a marker must fit: a line that runs on from an unfinished sentence usually begins with a citation."""
    if _CITATION.match(block.text) and not ends_clause(last.ending) and last.block.lines:
        return _NEVER
    if not block.runs_on:
        return -1.0 if marker.printed[0] == "(" or marker.printed[-1] == ")" else 0.4
    before, rest = last.ending, block.text[marker.end :]
    if ends_clause(before):
        return 2.4
    cites = bool(re.match(r"\(|[,.;)]| (?:of|or|and|through|to|above|below)\b|$", rest))
    if cites or marker.printed in "-–—" or (dangles(before) and not before.endswith((",", " and", " or"))):
        return _NEVER
    return 3.5 if last.count is None else 3.9


def _open_lists(path: list[Item]) -> Iterator[tuple[int, Item]]:
    """The last item of each list that may still go on, with its depth."""
    for depth, parent in enumerate(path, 1):
        for child in reversed(parent.children[-_LOOK_AHEAD:]):
            if child.count:
                yield depth, child
                break


def _new_list_depth(block: Block, count: Count, path: list[Item]) -> int:
    last = path[-1]
    if count.style in PARAGRAPH_STYLES:
        return 1
    if last.count is None and len(path) > 1:
        leads_in = last.block.kind is not Kind.TABLE and introduces(last.ending)
        return len(path) if leads_in else len(path) - 1
    depth = len(path)
    while depth > 1 and path[depth - 1].count and block.indent < path[depth - 1].block.indent - 0.8:
        if ends_clause(last.ending) and not ends_sentence(last.ending) and not last.ending.endswith(";"):
            break
        depth -= 1
    restarts = last.count and last.count.style == count.style and block.indent < last.block.indent + 0.8
    return min(depth, len(path) - 1) if restarts and not last.ending.endswith((":", "—")) else depth


def _place_unmarked(block: Block, path: list[Item], ahead: list[Marker]) -> int:
    """The depth of a paragraph with no marker: inside the item before it, or flush after that item's list."""
    marked = [depth for depth, item in enumerate(path) if item.count]
    if block.kind is Kind.HEADING or len(path) == 1:
        return 1
    if not marked:
        return 2 if path[1].ending.endswith((":", "—")) and block.indent > path[1].block.indent + 0.5 else 1
    innermost = path[marked[-1]]
    is_invited = _invites(innermost) and block.indent >= innermost.block.indent - 0.5
    if is_invited or block.kind is Kind.TABLE:
        return marked[-1] + 1
    for depth in reversed(marked):
        item = path[depth]
        list_goes_on = bool(ahead) and any(_follows(item.count, count) for count in ahead[0].counts if count.value)
        if item.block.hang > item.block.indent + 0.5:
            is_inside = block.indent > item.block.indent + 0.5
        else:  # with no indents to go by, it ends the innermost list
            is_inside = item is not innermost and (depth == 1 or not ends_sentence(innermost.ending))
        if is_inside or list_goes_on:
            return depth + 1
    return 1


def _invites(item: Item) -> bool:
    """Whether its words, if it has any, call for something under them."""
    return item.ending.endswith((":", "—", "–")) or item.ending == item.marker
