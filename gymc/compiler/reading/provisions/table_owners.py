"""Gives each captioned table to the provisions that it belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.document import Block
from gymc.compiler.reading.language.keywords import TABLE_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.provisions.drafts import ProvisionDraft

_NAME = re.compile(rf"\b{any_of(TABLE_WORDS)}s? ([A-Z]{{0,2}}\.?\d+(?:[.-]\d+)*)", re.IGNORECASE)


def tables_of(
    provisions: Sequence[ProvisionDraft], floats: Sequence[tuple[ProvisionDraft, Block]]
) -> defaultdict[ProvisionDraft, list[Block]]:
    """A table floats, so it goes to those that cite it, and only failing that to the one that it is printed under."""
    tables: defaultdict[ProvisionDraft, list[Block]] = defaultdict(list)
    named: defaultdict[str, list[Block]] = defaultdict(list)
    for _, table in floats:
        if name := _NAME.match(table.caption):
            named[name[1]].append(table)
    for draft in provisions if named else ():
        for number in dict.fromkeys(name for block in draft.body for name in _NAME.findall(block.text)):
            if namesakes := named.get(number):  # table numbers restart too
                nearest = min(namesakes, key=lambda table: abs(_place(table) - _place(draft.opening)))
                tables[draft] += [
                    table
                    for table in namesakes
                    if table.caption == nearest.caption and abs(_place(table) - _place(nearest)) <= 3
                ]
    cited = {table for found in tables.values() for table in found}
    for draft, table in floats:
        if table not in cited:
            tables[draft].append(table)
    return tables


def _place(block: Block) -> int:
    return block.lines[0].page or block.lines[0].number or 0
