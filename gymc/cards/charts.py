"""Line and interval charts as SVG.

A plotting library's bytes change with its version and its fonts, so a plot that it drew could only be checked by its
hash. These are the same on every machine, and `verify` draws them again.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from textwrap import wrap
from typing import Literal, NamedTuple

WIDE, NARROW = 760, 350
"""Widths in pixels. The second is legible on a phone."""
TOP, BOTTOM = 76, 292
"""Of the plot, under a note and a legend of one line each."""
LINE_HEIGHT = 17
LETTER = 6.6
"""The width of a letter, near enough to lay out the legend and to thin out labels."""
BLUE, ORANGE, GREY, INK, GRID = "#0072b2", "#d55e00", "#777777", "#222222", "#e6e6e6"


class Point(NamedTuple):
    x: float
    y: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    points: Sequence[Point]
    style: Literal["line", "joined dots", "dots", "dashed", "levels"]


def round_ticks(low: float, high: float, least_step: float = 0.01) -> list[float]:
    """At most eight round numbers that span the range."""
    steps = (digit * 10**power / 100 for power in range(320) for digit in (1, 2, 5))
    step = next(step for step in steps if step >= least_step and (high - low) / step <= 6)
    first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
    return [round(number * step, 9) for number in range(first, max(last, first + 1) + 1)]


def chart(
    title: str, note: str, series: Sequence[Series], x: Sequence[str] | str, top: float | None = None, width: int = WIDE
) -> str:
    """`x` names the places 0, 1, 2… or is the title of a numeric axis. The y axis spans 0, `top` and every point."""
    series = [each for each in series if each.points]
    points = [point for each in series for point in each.points]
    heights = [0.0, top or 0.0, *(value for point in points for value in point[1:] if value is not None)]
    y_ticks = round_ticks(min(heights), max(heights))
    # A narrow chart has no room to indent its heading.
    left, right, indent = (56, width - 20, 56) if width >= WIDE else (42, width - 14, 10)
    notes = wrap(note, (right - indent) // 6)
    legend, foot = _legend(series, indent, right, 40 + LINE_HEIGHT * len(notes))
    bottom = BOTTOM + foot - (40 + LINE_HEIGHT)
    height, box = bottom + 48, (left, right, bottom)
    if isinstance(x, str):
        ticks = round_ticks(0, max((point.x for point in points), default=1), least_step=1)
        frame, labels = _Frame(ticks[0], ticks[-1], y_ticks[0], y_ticks[-1], box), [(t, f"{t:.0f}") for t in ticks]
    else:
        frame, labels = _Frame(-0.5, len(x) - 0.5, y_ticks[0], y_ticks[-1], box), _thinned(x, right - left)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">',
        f"<title>{_plain(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
        _text(indent, 22, title, 'font-size="15" font-weight="bold"'),
        *(_text(indent, 40 + LINE_HEIGHT * row, line, f'fill="{GREY}"') for row, line in enumerate(notes)),
        *legend,
        *(_line([(left, frame.y(tick)), (right, frame.y(tick))], GRID, 1) for tick in y_ticks),
        *(_text(left - 8, frame.y(tick) + 4, f"{tick:g}", 'text-anchor="end"') for tick in y_ticks),
        *(_text(frame.x(place), bottom + 18, label, 'text-anchor="middle"') for place, label in labels),
        *([_text((left + right) / 2, bottom + 38, x, 'text-anchor="middle"')] if isinstance(x, str) else []),
        *(mark for each in series for mark in _marks(each, frame)),
        "</svg>\n",
    ]
    return "\n".join(parts)


@dataclass(frozen=True)
class _Frame:
    left: float
    right: float
    bottom: float
    top: float
    box: tuple[int, int, int]
    """The plot's left, right and bottom edges, in pixels."""

    def x(self, value: float) -> float:
        left, right, _ = self.box
        return left + (value - self.left) / (self.right - self.left) * (right - left)

    def y(self, value: float) -> float:
        return self.box[2] - (value - self.bottom) / (self.top - self.bottom) * (BOTTOM - TOP)


def _thinned(names: Sequence[str], room: int) -> list[tuple[float, str]]:
    """As many labels as fit, the last among them."""
    every = math.ceil((max(map(len, names)) + 1) * LETTER * len(names) / room)
    return [(float(place), names[place]) for place in range(len(names) - 1, -1, -every)][::-1]


def _marks(series: Series, frame: _Frame) -> Iterator[str]:
    places, colour = [(frame.x(point.x), frame.y(point.y)) for point in series.points], series.colour
    if series.style == "levels" or (series.style == "dashed" and len(places) == 1):
        reach = min(40, (frame.x(1) - frame.x(0)) * 0.4)
        yield from (_line([(x - reach, y), (x + reach, y)], colour, dashed=True) for x, y in places)
        return
    if series.style != "dots":
        yield _line(places, colour, dashed=series.style == "dashed")
    if series.style in ("dots", "joined dots") or len(places) == 1:
        for (x, y), point in zip(places, series.points, strict=True):
            if point.low is not None and point.high is not None:
                low, high = frame.y(point.low), frame.y(point.high)
                yield _line([(x - 3, low), (x + 3, low), (x, low), (x, high), (x - 3, high), (x + 3, high)], colour, 1)
            yield _dot(x, y, colour)


def _legend(series: Sequence[Series], left: int, right: int, y: int) -> tuple[list[str], int]:
    """Its marks, and the height at which its last row stands."""
    x, marks = float(left), []
    for each in series:
        if x > left and x + 25 + LETTER * len(each.label) > right:
            x, y = left, y + LINE_HEIGHT
        if each.style != "dots":
            marks.append(_line([(x, y), (x + 20, y)], each.colour, dashed=each.style in ("dashed", "levels")))
        if each.style in ("dots", "joined dots"):
            marks.append(_dot(x + 10, y, each.colour))
        marks.append(_text(x + 25, y + 4, each.label))
        x += 40 + LETTER * len(each.label)
    return marks, y


def _line(places: Sequence[tuple[float, float]], colour: str, width: float = 1.6, *, dashed: bool = False) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>'


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{" " if style else ""}{style}>{_plain(text)}</text>'


def _plain(text: str) -> str:
    """XML has no way to hold most control characters."""
    return escape("".join(letter for letter in text if letter >= " " and letter not in "\ufffe\uffff"))
