"""Tells an editor's notes from the text of a provision."""

from __future__ import annotations

import re

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.keywords import HISTORY_WORDS, NOTE_HEADINGS, NOTE_OPENINGS, RESERVED_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import reads_as_title
from gymc.compiler.reading.numbering.markers import parse_marker

_OPENING = re.compile(any_of(NOTE_OPENINGS), re.IGNORECASE)
_HISTORY = re.compile(rf"\b{any_of(HISTORY_WORDS)}\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b|\d+[-/]\d+[-/]\d\d\b")
_BRACKETED_END = re.compile(r"(?:^|(?<=[.;:] ))(?:\[[^\[\]]+\](?: ?\])?|\((?:[^()]|\([^()]*\))+\))\.?$")
_RESERVED = re.compile(
    rf"\W*{any_of(RESERVED_WORDS)}(?:\W*$|[\])]|[.,]? (?:by|par|por|durch|pel[ao]|\d|Pub|Eff))", re.IGNORECASE
)


def is_reserved(body: list[Block]) -> bool:
    """Whether all that is left is `[Reserved]`, `(weggefallen)` or `Repealed by …`, perhaps with a title."""
    kept = body if len(body) == 1 else without_notes(body)
    text = " ".join(block.text for block in kept[:3])
    if len(kept) > 2 or len(text) > 250:
        return False
    bracket = max(text.rfind("["), text.rfind("("))
    after_title = bracket > 0 and reads_as_title(text[:bracket].strip()) and not parse_marker(text)
    return bool(_RESERVED.match(text) or (after_title and _RESERVED.match(text, bracket)))


def without_notes(body: list[Block]) -> list[Block]:
    """The blocks of a provision, less its amendment history and the notes that follow it."""
    kept, in_note = [], False
    for block in body:
        if len(block.text) < 40 and block.text.lower().rstrip(":") in NOTE_HEADINGS:
            break
        history = _history_start(block)
        in_note = history == 0 or bool(_OPENING.match(block.text)) or (in_note and block.small)
        if not in_note:
            kept.append(block if history is None else block.cut(0, history))
    return kept


def _history_start(block: Block) -> int | None:
    if block.text.startswith("[") and "]" not in block.text and _HISTORY.match(block.text, 1):
        return 0  # the printer lost the closing bracket
    if block.kind is Kind.TABLE or not block.text.endswith(("]", ")", "].", ").")):
        return None
    found = _BRACKETED_END.search(block.text, max(0, len(block.text) - 3000))
    if found and _YEAR.search(found[0]) and (_HISTORY.search(found[0]) or found[0][0] == "["):
        is_pointer = found[0][1:].lower().startswith("see ")
        return None if is_pointer else found.start()
    return None
