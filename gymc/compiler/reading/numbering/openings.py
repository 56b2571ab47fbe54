"""What a line begins with, before it is known whether that labels a provision or marks an item."""

from __future__ import annotations

from gymc.compiler.reading.numbering.labels import parse_label
from gymc.compiler.reading.numbering.markers import parse_marker


def opening_length(text: str) -> int:
    """The length of what looks like a label or a list marker at the start, or 0."""
    opening = parse_label(text) or parse_marker(text)
    return opening.end if opening else 0


def is_only_opening(text: str) -> bool:
    return 0 < opening_length(text) == len(text)
