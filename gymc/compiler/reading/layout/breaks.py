"""Whether a printed line continues the paragraph above it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from statistics import mode

from gymc.compiler.reading.language.sentences import dangles, ends_clause
from gymc.compiler.reading.layout.rows import Row


class Join(Enum):
    BREAKS = auto()
    RUNS_ON = auto()
    """It is set as a continuation but begins like a label or a marker. Only the numbering can tell."""
    CONTINUES = auto()


@dataclass(frozen=True, slots=True)
class Habits:
    """How a document sets its paragraphs."""

    pitches: dict[int, float]
    """For each type size, the distance between two lines of one paragraph."""
    hanging: dict[bool, bool]
    """Whether items indent their following lines, for those that begin with a bracket (True) and for others."""


def learn_habits(rows: Sequence[Row]) -> Habits:
    steps: defaultdict[int, list[int]] = defaultdict(list)
    hangs: defaultdict[bool, list[bool]] = defaultdict(list)
    for above, row in pairwise(rows):
        mid_sentence = not (row.opening or row.text[0].isupper() or above.text[-1] in '.:;)]”"')
        if mid_sentence and above.room < 8 * row.size and above.region is row.region and above.size == row.size:
            if (step := row.baseline - above.baseline) < 3 * row.size:
                steps[round(row.size)].append(round(step * 2))
            if above.opening and above.text[above.opening - 1] in ".)":
                hangs[above.text[0] == "("].append(row.indent > above.indent + 0.5 * row.size)
    hanging = {kind: sum(seen) >= 0.7 * len(seen) for kind, seen in hangs.items()}
    return Habits({size: mode(seen) / 2 for size, seen in steps.items()}, hanging)


def join(rows: Sequence[Row], row: Row, habits: Habits, *, ran_on: bool) -> Join:
    """How `row` joins the paragraph so far. If that `ran_on`, its first row may be the middle of another."""
    above = rows[-1]
    # The commonest case by far: a word in lower case, just under a full line.
    if (
        above.room < row.size == above.size
        and 0 < row.baseline - above.baseline < 1.3 * row.size
        and -1 < row.indent - above.indent < 1
        and row.text[0].islower()
        and not (row.opening or row.bold or above.bold)
    ):
        return Join.CONTINUES
    seam = _Seam(rows, row, ran_on)
    if seam.changes_type() or seam.leaves_space(habits):
        return Join.BREAKS
    if row.opening:
        return Join.BREAKS if seam.is_set_as_item() else Join.RUNS_ON
    if above.bold and row.bold:  # a heading's lines are often centred, and seldom full
        return Join.BREAKS if seam.finished and seam.short else Join.CONTINUES
    return Join.BREAKS if seam.stops_short() or seam.changes_indent(habits) else Join.CONTINUES


class _Seam:
    """The evidence where one line meets the next."""

    def __init__(self, rows: Sequence[Row], row: Row, ran_on: bool) -> None:
        self.rows, self.above, self.row, self.ran_on = rows, rows[-1], row, ran_on
        above = self.above
        self.finished = ends_clause(above.text)
        self.dangles = dangles(above.text)
        self.goes_on = not self.finished and (self.dangles or row.text[0].islower())
        self.room = above.room
        if len(rows) > 1 and rows[-2].room > 6 * row.size:  # a narrow measure, as beside a picture
            self.room -= min(rows[-2].room, above.room)
        self.word = (row.right - row.left) * (len(row.text.partition(" ")[0]) + 1) / len(row.text)
        self.short = self.room > 1.2 * self.word + row.size
        """Whether the next word would have fitted."""
        self.shift = row.indent - above.indent
        self.tolerance = (1.2 if row.region.page.scanned else 0.5) * row.size

    def changes_type(self) -> bool:
        above, row = self.above, self.row
        if abs(above.size - row.size) > (0.2 if self.goes_on else 0.07) * row.size:
            return True
        if above.bold == row.bold or self.short:
            return above.bold != row.bold
        # A bold line beside a plain one may be emphasis that runs over the line's end.
        if above.bold:
            return row.faces[0] != above.faces[-1] and not (row.text[0].islower() and not row.opening)
        return self.finished or not (self.goes_on or above.faces[-1] == row.faces[0])

    def leaves_space(self, habits: Habits) -> bool:
        above, row = self.above, self.row
        if above.region is not row.region:
            return False
        is_lenient = row.region.page.scanned or (self.goes_on and not self.short and not row.opening)
        pitch = habits.pitches.get(round(row.size), 1.3 * row.size)
        return row.baseline - above.baseline > pitch + (0.45 if is_lenient else 0.17) * row.size + 0.25

    def is_set_as_item(self) -> bool:
        if self.above.bold and self.row.bold:
            return not self.dangles
        if self.short:
            return self.finished or not self.dangles or self.room > 2 * self.word + 3 * self.row.size
        is_level = abs(self.shift) <= self.tolerance
        return self.finished and (not is_level if len(self.rows) > 1 else is_level and bool(self.above.opening))

    def stops_short(self) -> bool:
        above = self.above
        if not self.short or self.goes_on:
            return False
        is_headline = len(self.rows) == 1 and above.text.isupper() != self.row.text.isupper()
        return self.finished or is_headline or self.room > 0.3 * (self.room + above.right - above.left)

    def changes_indent(self, habits: Habits) -> bool:
        first, row = self.rows[0], self.row
        is_item = bool(first.opening) and not self.ran_on
        is_comparable = first.region is row.region or self.above.text.endswith((",", ";"))
        is_left_of_marker = is_item and is_comparable and row.indent < first.indent - self.tolerance
        hangs = habits.hanging.get(first.text[0] == "(", first.opening == len(first.fragments[0].text))
        if is_left_of_marker and (hangs or (self.short and len(self.rows) == 1)):
            return True  # flush text after a list
        if len(self.rows) == 1:  # a first line may be indented, or may hang
            return False
        if self.shift < -self.tolerance:
            return self.short or not self.goes_on
        return self.shift > self.tolerance and not self.goes_on
