"""A PDF page's text as a reader sees it: without what is struck or drawn twice, and with symbols and form fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from gymc.compiler.reading.document import BOLD, PLAIN, Box
from gymc.compiler.reading.formats.omissions import PICTURE
from gymc.compiler.reading.formats.pdfannotations import annotations_of
from gymc.compiler.reading.formats.pdfdrawing import drawing_of, patches_over
from gymc.compiler.reading.formats.pdfstrikes import STRUCK, Characters, StrikeHeights, crossings, without_struck_words
from gymc.compiler.reading.formats.symbolfonts import as_shown
from gymc.compiler.reading.language.characters import clean
from gymc.compiler.reading.layout.glyphs import Glyphs
from gymc.compiler.reading.layout.page import Fragment, Page
from gymc.compiler.reading.layout.textlayer import TextLayer

_BLANK = "_.…"
"""What the place for a field's value is printed with."""
_SAME_PLACE = 0.2
"""In ems. Text that is printed again this near is a shadow, or bold."""


class PageText:
    """`report` is told of what is not read, or is left out."""

    def __init__(self, source: Any, textpage: Any, glyphs: Glyphs, form: Any, report: Callable[[str], None]) -> None:
        self._source, self._glyphs, self._report = source, glyphs, report
        self._drawing, self._annotations = drawing_of(source, textpage), annotations_of(source, form)
        for what in self._annotations.unread:
            report(what)
        if symbols := re.escape("".join(self._drawing.symbols)):
            glyphs.text = re.sub(f"[{symbols}]", lambda found: _symbol(glyphs, found.start()), glyphs.text)

    def read(self, layer: TextLayer, number: int) -> list[Page]:
        """The text that runs in each direction, the commonest first."""
        glyphs = self._glyphs
        pages = [self._upright(glyphs, layer, number, self._annotations.fields)]
        pages += [self._upright(glyphs.turned(way), layer, number, []) for way in sorted(glyphs.other_directions)]
        if any(_is_illustration(glyphs.upright(box), pages[0]) for box in self._drawing.pictures):
            self._report(PICTURE)
        return pages

    def _upright(self, glyphs: Glyphs, layer: TextLayer, number: int, fields: list[tuple[Box, str]]) -> Page:
        """The plain text of most pages is all there is. The others are measured, corrected and read again."""
        page = layer.read(glyphs, number)
        overlap = _drop_repeats(page) and not glyphs.is_invisible()
        heights = StrikeHeights(page.fragments)
        drawn = self._drawing.lines(lambda box: heights.meet(glyphs.upright(box))) + self._annotations.lines
        lines = list(filter(heights.hold, map(glyphs.upright, drawn)))
        if not (lines or overlap or fields or self._annotations.struck):
            return page
        characters = Characters(glyphs)
        crossed = crossings(lines, characters, glyphs.text)
        struck = crossed.struck + [
            each for box in self._annotations.struck for each in characters.covered_by(glyphs.upright(box))
        ]
        insets = [(glyphs.upright(box), value) for box, value in fields]
        gone = [
            each.place for box, _ in insets for each in characters.covered_by(box) if glyphs.text[each.place] in _BLANK
        ]
        for box, value, parts in crossed.fractions:
            insets += [] if set(parts) <= set(struck) else [(box, value)]
            gone += [each.place for each in parts]
        gone += self._painted_over(glyphs) if overlap else []
        if crossed.is_doubtful:
            self._report("words that a long line runs through were kept")
        if struck or gone or insets:
            stops = [each for each in struck if glyphs.text[each.place] in ".;:"]
            changes = {each.place: STRUCK for each in struck} | dict.fromkeys(gone, " ")
            page = layer.read(glyphs.edited(changes, [box for box, _ in insets]), number)
            overlap = _drop_repeats(page) and overlap
            for box, value in sorted(insets):
                _set_in(page, box, value)
            ended = {
                fragment
                for fragment in page.fragments
                if any(abs(each.right - fragment.right) + abs(each.baseline - fragment.baseline) < 2 for each in stops)
            }
            page.fragments = without_struck_words(page.fragments, ended)
        if struck:
            self._report("struck text was left out")
        if overlap:
            self._report("words are printed over other words, and both were kept")
        return page

    def _painted_over(self, glyphs: Glyphs) -> Iterator[int]:
        """The characters that a correction hides under a patch, before it prints others there."""
        patches = patches_over(self._source)
        for index in range(len(glyphs.text)):
            if boxes := patches.get(glyphs.drawn_by(index)):
                left, top, right, bottom = glyphs.box(index)
                x, y = (left + right) / 2, (top + bottom) / 2
                if any(box[0] < x < box[2] and box[1] < y < box[3] for box in map(glyphs.upright, boxes)):
                    yield index


def _symbol(glyphs: Glyphs, index: int) -> str:
    character, text = glyphs.text[index], glyphs.text
    opens_item = (not index or text[index - 1] == "\n") and text[index + 1 : index + 2].isspace()
    if character < " " or (opens_item and clean(character) == "•"):
        return character
    return as_shown(character, glyphs.font(index)[0].decode("latin-1"))


def _is_illustration(box: Box, page: Page) -> bool:
    """Larger than a logo, and no background to the text."""
    left, top, right, bottom = box
    if not page.fragments or (right - left) * (bottom - top) < 0.05 * page.width * page.height:
        return False
    return (
        sum(len(each.text) for each in page.fragments if left < each.left < right and top < each.baseline < bottom)
        < 100
    )


def _drop_repeats(page: Page) -> bool:
    """Keeps one printing of text that is drawn again in the same place. Says whether different words overlap."""
    ordered = sorted(page.fragments, key=attrgetter("baseline"))
    repeats: set[Fragment] = set()
    overlap = False
    for index, one in enumerate(ordered):
        for at in range(index + 1, min(len(ordered), index + 200)):
            other = ordered[at]
            if other.baseline - one.baseline > _SAME_PLACE * one.size:
                break
            shared = min(one.right, other.right) - max(one.left, other.left)
            if shared <= 0 or one in repeats or other in repeats or not 0.7 < one.size / other.size < 1.4:
                continue
            long, short = (other, one) if len(other.text) > len(one.text) else (one, other)
            if short.text in long.text and shared > short.width - 2 * _SAME_PLACE * short.size:
                repeats.add(short)
                if short.text == long.text and abs(short.left - long.left) > 0.05 and len(long.text) < 60:
                    long.faces = BOLD * len(long.text)
            else:
                is_word = re.search(r"\w", short.text.replace("_", "")) and re.search(r"\w", long.text.replace("_", ""))
                overlap |= bool(is_word) and shared > min(0.8 * short.width, 2 * short.size)
    if repeats:
        page.fragments = [each for each in page.fragments if each not in repeats]
    return overlap


def _set_in(page: Page, box: Box, value: str) -> None:
    """Puts a field's value or a fraction into the line that leaves room for it."""
    left, top, right, bottom = box
    first, *others = [words for line in value.splitlines() if (words := " ".join(clean(line).split()))] or [""]
    if not first:
        return
    level = [each for each in page.fragments if top < each.baseline < min(bottom, top + 2.5 * each.size) + 2]
    nearest = min(level, key=lambda each: max(each.left - right, left - each.right), default=None)
    size = (
        nearest.size
        if nearest
        else max(page.fragments, key=lambda each: len(each.text)).size
        if page.fragments
        else 10.0
    )
    baseline = nearest.baseline if nearest else min(bottom, top + 1.1 * size)
    row = [each for each in level if abs(each.baseline - baseline) < 0.3 * size]
    before = [each for each in row if each.left < left and -size < left - each.right < 1.2 * size][-1:]
    after = [each for each in row if each.right > right and -size < each.left - right < 1.2 * size][:1]
    pieces = [*before, Fragment(first, PLAIN * len(first), left, right, baseline, size), *after]
    line = Fragment("", "", pieces[0].left, pieces[-1].right, baseline, size)
    for piece in pieces:
        is_tight = not line.text or line.text[-1] in "($£€" or re.match(r"[.,;:)%](?!\d)", piece.text)
        line.text += piece.text if is_tight else f" {piece.text}"
        line.faces = line.faces.ljust(len(line.text) - len(piece.text), line.faces[-1:] or PLAIN) + piece.faces
    below = [
        Fragment(text, PLAIN * len(text), left, right, baseline + 1.15 * size * step, size)
        for step, text in enumerate(others, 1)
    ]
    at = min((page.fragments.index(each) for each in before + after), default=len(page.fragments))
    page.fragments = [each for each in page.fragments if each not in pieces]
    page.fragments[at:at] = [line, *below]
