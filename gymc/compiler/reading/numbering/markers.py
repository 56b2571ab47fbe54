"""The markers of list items: `(a)`, `1.`, `iv)`, `•`."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from gymc.compiler.reading.numbering.numerals import HAN_DIGITS, from_han, from_letters, from_roman

BULLETS = "•◦▪▫■□●○‣⁃·∙◆◇►▸➢➤✓∗*–—-"
PARAGRAPH_STYLES = ("§ 1", "¹")
"""These number the paragraphs of an article, and never a list inside one."""

_COUNTER = r"\d{1,3}[a-zA-Z]?|[a-z]{1,6}|[A-Z]{1,5}"
_MARKER = re.compile(
    rf"\((?P<enclosed>{_COUNTER})\)(?=[\s(A-Z]|$)"
    rf"|(?P<open>{_COUNTER})(?P<close>\.\)|[.)°º])(?=\s|$)"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,3})+)\.?(?=\s)"
    r"|(?P<dashed>[IVXL]{1,7}) ?[-–](?=\s)"
    r"|§ ?(?P<signed>\d{1,2})(?:[º°o]\.?|\.|er\.?)?(?= [A-ZÀ-Þ])"
    r"|(?P<raised>[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]?)(?= ?[A-ZÀ-Þ])"
    rf"|(?P<circled>[①-⑳])|[(（](?P<wide>[{HAN_DIGITS}]{{1,3}}|\d{{1,3}}(?=）))[)）]|(?P<listed>[{HAN_DIGITS}]{{1,3}})、"
    rf"|[{BULLETS}](?=\s|$)|[•▪●]"
)


class Count(NamedTuple):
    """One way to read a marker."""

    style: str
    """The first marker of such a list, such as `(i)`."""
    value: float
    """0 for a bullet. An inserted item such as `(2a)` lies between its neighbours."""


class Marker(NamedTuple):
    printed: str
    counts: tuple[Count, ...]
    """Two for `(i)`, which is the ninth letter or the first numeral."""

    @property
    def end(self) -> int:
        return len(self.printed)


def parse_marker(text: str) -> Marker | None:
    """The marker that the text begins with."""
    found = _MARKER.match(text)
    return _read(found[0], *found.groups()) if found else None


@lru_cache(maxsize=4096)
def _read(printed: str, *groups: str | None) -> Marker | None:
    found = dict(zip(_MARKER.groupindex, groups, strict=True))
    if dotted := found["dotted"]:
        stem, _, last = dotted.rpartition(".")
        return Marker(printed, (Count(f"{stem}.1", int(last)),))
    if number := found["signed"] or found["raised"]:
        return Marker(printed, (Count("§ 1" if found["signed"] else "¹", int(unicodedata.normalize("NFKC", number))),))
    if number := found["circled"] or found["wide"] or found["listed"]:
        value = from_han(unicodedata.normalize("NFKC", number))
        first = "①" if found["circled"] else printed.replace(number, "1" if number.isdigit() else "一")
        return Marker(printed, (Count(first, value),))
    counter = found["enclosed"] or found["open"] or found["dashed"]
    if not counter:
        return Marker(printed, (Count(printed, 0),))
    counts = tuple(Count(printed.replace(counter, first), value) for first, value in _readings(counter))
    return Marker(printed, counts) if counts else None


def _readings(counter: str) -> list[tuple[str, float]]:
    if counter.isdigit():
        return [("1", int(counter))]
    if counter[0].isdigit():
        return [("1", int(counter[:-1]) + (from_letters(counter[-1]) or 0) / 100)]
    readings: list[tuple[str, float]] = []
    if len(counter) <= 3 and (letter := from_letters(counter)):
        readings.append(("a", letter))
        if len(counter) > 1:  # German counts aa, bb under a, b
            readings.append(("a" * len(counter), (letter - 1) % 26 + 1))
    if (roman := from_roman(counter)) and roman < 50:
        readings.append(("i", roman))
    return [(first.upper() if counter.isupper() else first, value) for first, value in readings]
