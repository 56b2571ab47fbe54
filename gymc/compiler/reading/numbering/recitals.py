"""Sets aside the numbered recitals of a statute or a contract, which give reasons and lay nothing down."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.keywords import RECITAL_WORDS
from gymc.compiler.reading.numbering.labels import Label, parse_enclosed, parse_label


def set_recitals_aside(blocks: Sequence[Block]) -> list[Label]:
    """Gives their labels. They run from "Whereas" to where the numbering begins again, and stay if it never does."""
    headings = (
        at for at, block in enumerate(blocks) if block.lines[-1].text[:40].lower().strip(" :,") in RECITAL_WORDS
    )
    start = next((at for at in headings if blocks[at].kind is not Kind.ASIDE), len(blocks))
    recitals: list[Label] = []
    last = start
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        label = parse_enclosed(block.text) or parse_label(block.text)
        if not label or block.kind is Kind.ASIDE or block.small:
            continue
        if not label.word and label.parts == ((len(recitals) + 1, ""),) and block.kind is Kind.TEXT:
            if recitals or at - start <= 2:
                recitals.append(label)
                last = at
        elif all(number == 1 for number, _ in label.parts) and not block.runs_on:
            for recital in blocks[start + 1 : last + 1] if recitals else ():
                recital.kind = Kind.ASIDE
            return recitals
    return []
