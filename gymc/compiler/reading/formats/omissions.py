"""What a file shows and the reader does not read, as warnings that say where."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.pageranges import describe_pages

PICTURE = "a picture was not read"
_UNKNOWN_CHARACTER = re.compile(r"[\ue000-\uf8ff\ufffd]")
_MOST_LINES = 10


class Omissions:
    """`unit` is what the format's places are: page, line, or `about page` where pages are only estimated."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._places: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, what: str, place: int) -> None:
        self._places[what].add(place)

    def add_unknown_characters(self, blocks: Sequence[Block], pages: Sequence[int] = ()) -> None:
        """`pages` gives the page of each line number, for a format whose lines do not know their own."""
        for line in (line for block in blocks if block.kind is not Kind.ASIDE for line in block.lines):
            if not line.text.isascii() and _UNKNOWN_CHARACTER.search(line.text):
                number = line.number or 1
                self.add("a symbol could not be read", line.page or (pages[number - 1] if pages else number))

    def warnings(self, name: str) -> list[str]:
        """Pictures come last, as most hold no rule."""
        kinds = sorted(self._places, key=lambda what: what == PICTURE)
        return [f"{name}, {self._where(self._places[what])}: {what}; check the original." for what in kinds]

    def _where(self, places: set[int]) -> str:
        named = sorted(places)[: _MOST_LINES if self._unit == "line" else None]
        more = f" and {len(places) - len(named)} more" if len(named) < len(places) else ""
        return describe_pages(named).replace("page", self._unit) + more
