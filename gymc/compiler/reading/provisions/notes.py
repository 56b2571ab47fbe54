"""Tells an editor's notes from the text of a provision."""

from __future__ import annotations

import re

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.words import HISTORY_WORDS, NOTE_HEADINGS, NOTE_OPENINGS, RESERVED_WORDS

_OPENING = re.compile(any_of(NOTE_OPENINGS), re.IGNORECASE)
_HISTORY = re.compile(rf"\b{any_of(HISTORY_WORDS)}\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b|\d+[-/]\d+[-/]\d\d\b")
_BRACKETED_END = re.compile(r"(?:^|(?<=[.;:] ))(?:\[[^\[\]]+\](?: ?\])?|\((?:[^()]|\([^()]*\))+\))\.?$")
_RESERVED = re.compile(
    rf"\W*{any_of(RESERVED_WORDS)}(?:\W*$|[\])]|[.,]? (?:by|par|por|durch|pel[ao]|\d|Pub|Eff))", re.IGNORECASE
)


def is_reserved(text: str) -> bool:
    """Whether this is all that is left of a provision: `[Reserved]`, `(weggefallen)`, `Repealed by …`."""
    return len(text) < 250 and _RESERVED.match(text) is not None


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
    if block.kind is Kind.TABLE or not block.text.endswith(("]", ")", "].", ").")):
        return None
    found = _BRACKETED_END.search(block.text, max(0, len(block.text) - 3000))
    if found and _YEAR.search(found[0]) and (_HISTORY.search(found[0]) or found[0][0] == "["):
        is_pointer = found[0][1:].lower().startswith("see ")
        return None if is_pointer else found.start()
    return None
