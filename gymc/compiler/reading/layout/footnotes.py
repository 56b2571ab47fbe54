"""Takes footnotes off the foot of each column, and their marks out of the text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from gymc.compiler.reading.language.characters import raised
from gymc.compiler.reading.layout.rows import Row

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NOTE_MARK = re.compile(rf"[{_RAISED}]+|[*†‡]+|\(?(\d{{1,3}})[.)]?(?=\s|[A-Z])")


def strip_footnotes(regions: Sequence[list[Row]], em: float) -> None:
    for _, on_page in groupby(regions, key=lambda rows: rows[0].region.page):
        columns = list(on_page)
        text_rows = [row for rows in columns for row in rows if row.size >= 0.93 * em]
        last_baseline = max((row.baseline for row in text_rows), default=0.0)
        for rows in columns:
            _strip_full_size_notes(rows, em)
            start = len(rows)
            while start and rows[start - 1].size < 0.93 * em:
                start -= 1
            if start == len(rows) or (
                rows[-1].baseline < last_baseline and rows[-1].baseline < 0.8 * rows[0].region.page.height
            ):
                continue
            notes = [index for index in range(start, len(rows)) if _is_note(rows[index], text_rows)]
            if notes:
                del rows[_first_line(rows, start, notes[0]) :]


def _strip_full_size_notes(rows: list[Row], em: float) -> None:
    """Notes may be as large as the text. Then each has a small mark above its line, which the text has cited."""
    marks = [
        at
        for at, row in enumerate(rows[:-1])
        if row.size < 0.8 * em and row.text.isdecimal() and row.indent < em and rows[at + 1].size >= 0.93 * em
    ]
    marks = [at for at in marks if rows[at + 1].baseline - rows[at].baseline < em]
    if marks and rows[-1].baseline > 0.75 * rows[0].region.page.height:
        notes = [at for at in marks if _take_mark(_uses(raised(rows[at].text), rows[: marks[0]]))]
        del rows[min(notes, default=len(rows)) :]


def _is_note(row: Row, text_rows: list[Row]) -> bool:
    """Whether the row begins a footnote. If so, its mark is taken out of the text."""
    if lettered := re.match(r"\([a-z]\)", row.text):
        # British statutes write `the Water Act 2003(a)`.
        cited = re.compile(rf"(?:(?<= (?:18|19|20)\d\d)|(?<=[a-z]{{3}}))(?!\(s\)){re.escape(lettered[0])}")
        return _take_mark([(other, use) for other in text_rows for use in cited.finditer(other.text)])
    found = _NOTE_MARK.match(row.text)
    if not found:
        return False
    mark = raised(found[1] or found[0])
    return _take_mark(_uses(mark, text_rows)) or mark == found[0]


def _uses(mark: str, text_rows: list[Row]) -> list[tuple[Row, re.Match[str]]]:
    pattern = re.compile(
        rf"(?<=[^\s{_RAISED}]) ?\(?(?<![*†‡]){re.escape(mark)}(?:(?<=\({re.escape(mark)})\))?(?![{_RAISED}*†‡])"
    )
    uses = [(other, use) for other in text_rows for use in pattern.finditer(other.text)]
    # Square metres are not footnote 2, unless nothing else is.
    uses.sort(key=lambda pair: bool(re.search(r"(?:\d|\b[ckm]?m|\bft|\bin|/s)$", pair[0].text[: pair[1].start()])))
    return uses


def _take_mark(uses: list[tuple[Row, re.Match[str]]]) -> bool:
    for row, use in uses[:1]:
        row.text = row.text[: use.start()] + row.text[use.end() :]
        row.faces = row.faces[: use.start()] + row.faces[use.end() :]
    return bool(uses)


def _first_line(rows: list[Row], start: int, first_note: int) -> int:
    """Small type set close above the first note is the end of a note from the page before."""
    at = first_note
    while at > start and rows[at].baseline - rows[at - 1].baseline < 1.8 * rows[at].size:
        at -= 1
    return at
