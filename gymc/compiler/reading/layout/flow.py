"""The whole of layout analysis, in order."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.compiler.reading.document import Block
from gymc.compiler.reading.layout.columns import into_regions
from gymc.compiler.reading.layout.floats import lift_floats
from gymc.compiler.reading.layout.footnotes import strip_footnotes
from gymc.compiler.reading.layout.furniture import strip_furniture
from gymc.compiler.reading.layout.line_numbers import strip_line_numbers
from gymc.compiler.reading.layout.margins import strip_margins
from gymc.compiler.reading.layout.page import Page, body_size
from gymc.compiler.reading.layout.paragraphs import into_blocks
from gymc.compiler.reading.layout.rows import measured_rows
from gymc.compiler.reading.layout.tables import mark_tables


def blocks_of(pages: Sequence[Page]) -> list[Block]:
    """The pages' text as blocks in reading order."""
    em = body_size(pages)
    strip_line_numbers(pages, em)
    strip_furniture(pages, em)
    strip_margins(pages, em)
    regions = measured_rows(into_regions(pages, em), em)
    strip_footnotes(regions, em)
    for rows in regions:
        mark_tables(rows, em)
    return lift_floats(into_blocks([row for rows in regions for row in rows], em))
