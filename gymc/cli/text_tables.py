"""Figures in aligned columns."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len

from gymc.types.gate import Estimate

SCALE = 21
"""The cells of a drawn interval, from 0 to 1."""
NOTHING = "–"


def two(value: float | None, sign: str = "") -> str:
    return NOTHING if value is None or math.isnan(value) else f"{round(value, 2) + 0.0:{sign}.2f}"


def share(value: float | None) -> str:
    if value is None or math.isnan(value):
        return NOTHING
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"


def bounds(estimate: Estimate, sign: str = "") -> str:
    return "" if estimate.low is None else f"{two(estimate.low, sign)} to {two(estimate.high, sign)}"


def change(estimate: Estimate) -> str:
    return two(estimate.mean, "+") + ("" if estimate.low is None else f" ({bounds(estimate, '+')})")


def level(confidence: float) -> str:
    return f"{100 * confidence:.4g}%"


def drawn(estimate: Estimate, rival: float) -> str:
    """`····|···━━●━━····`: where the rival stands, and the reward with its interval."""
    if math.isnan(estimate.mean):
        return ""

    def cell(value: float) -> int:
        return round(min(1.0, max(0.0, value)) * (SCALE - 1))

    cells = ["·"] * SCALE
    if estimate.low is not None and estimate.high is not None:
        for place in range(cell(estimate.low), cell(estimate.high) + 1):
            cells[place] = "━"
    cells[cell(rival)] = "|"
    cells[cell(estimate.mean)] = "●"
    return "".join(cells)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def table(rows: Sequence[Mapping[str, str]], left: Sequence[str] = ()) -> Iterator[str]:
    """The keys are the headings. The first column and those in `left` align left, and an empty column is left out."""
    first, *rest = rows[0]
    columns = [first, *(name for name in rest if any(row[name] not in ("", NOTHING) for row in rows))]
    lines = [{name: name for name in columns}, *rows]
    widths = {name: max(cell_len(line[name]) for line in lines) for name in columns}
    for line in lines:
        gaps = {name: " " * (widths[name] - cell_len(line[name])) for name in columns}
        cells = (line[name] + gaps[name] if name in (first, *left) else gaps[name] + line[name] for name in columns)
        yield ("  " + "  ".join(cells)).rstrip()
