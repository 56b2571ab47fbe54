"""The whole of layout analysis, in order."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.compiler.reading.document import Block
from gymc.compiler.reading.layout.columns import into_regions
from gymc.compiler.reading.layout.furniture import strip_furniture
from gymc.compiler.reading.layout.page import Page, commonest_size
from gymc.compiler.reading.layout.paragraphs import into_blocks
from gymc.compiler.reading.layout.rows import measured_rows


def blocks_of(pages: Sequence[Page]) -> list[Block]:
    """The pages' text as blocks in reading order."""
    em = commonest_size(fragment for page in pages for fragment in page.fragments)
    strip_furniture(pages, em)
    regions = measured_rows(into_regions(pages, em), em)
    return into_blocks([row for rows in regions for row in rows], em)
