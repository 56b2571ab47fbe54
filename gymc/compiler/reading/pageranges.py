"""Page ranges, as users write them and as messages print them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from gymc.errors import InputError

_RANGE = re.compile(r"(\d{1,9})?(?:(-|–|\.\.)(\d{1,9})?)?")


def parse_pages(text: str | None, count: int, name: str) -> list[int]:
    """The pages that `3-9,12,20-` names, in order. All of them for None."""
    chosen: set[int] = set()
    for piece in ("-" if text is None else re.sub(r"\s", "", text)).split(","):
        found = _RANGE.fullmatch(piece)
        if not piece or not found:
            raise InputError(f"{name}: --pages {text!r} is not a page range; write it like 3-9,12,20-")
        first = int(found[1] or 1)
        last = int(found[3] or count) if found[2] else first
        if not 1 <= first <= last <= count:
            raise InputError(f"{name}: --pages {piece} does not fit its pages; give a rising range within 1-{count}")
        chosen.update(range(first, last + 1))
    return sorted(chosen)


def describe_pages(numbers: Iterable[int]) -> str:
    """`page 3`, or `pages 1-4, 9`."""
    ordered = sorted(numbers)
    runs = [[page for _, page in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"pages {ranges}" if len(ordered) > 1 else f"page {ranges}"
