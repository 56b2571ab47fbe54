"""Writes a draft out as a rule: its text, and the place of every line and clause in it."""

from __future__ import annotations

import unicodedata
from typing import Literal

from gymc.compiler.reading.document import Block, Kind, Line
from gymc.compiler.reading.provisions.clauses import Item, nest
from gymc.compiler.reading.provisions.drafts import ProvisionDraft
from gymc.types.rule import Clause, Rule, Span, Table


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.spans: list[Span] = []
        self._length = 0

    def clauses(self, items: list[Item], path: str) -> tuple[Clause, ...]:
        written: list[Clause] = []
        for item in items:
            block = item.whole()
            if block.kind is Kind.TABLE:
                for line in block.lines:
                    written.append(
                        Clause(path=path, marker="", start=self._write([line]), end=self._length, kind="row")
                    )
                continue
            own_words = block.text[len(item.marker) :].lstrip()
            self._write(block.lines)
            end, own_path = self._length, path + _step(item)
            kind: Literal["text", "heading"] = "heading" if _is_subheading(item) else "text"
            children = self.clauses(item.children, own_path)
            written.append(
                Clause(
                    path=own_path, marker=item.marker, start=end - len(own_words), end=end, children=children, kind=kind
                )
            )
        return tuple(written)

    def _write(self, lines: list[Line]) -> int:
        """Adds one paragraph, and gives its start."""
        glue = "\n" if self.pieces else ""
        start = self._length + len(glue)
        for line in lines:
            self.pieces += (glue, line.text)
            begin = self._length + len(glue)
            self._length, glue = begin + len(line.text), line.glue
            self.spans.append(Span(start=begin, end=self._length, page=line.page, box=line.box, line=line.number))
        return start


def _is_subheading(item: Item) -> bool:
    return item.block.kind is Kind.HEADING and not item.ending.endswith((".", ";"))


def _step(item: Item) -> str:
    """What an item adds to a path: `(b)` whether it is printed `(b)`, `b.` or `b)`, and nothing for a bullet."""
    counter = unicodedata.normalize("NFKC", item.marker.strip("().°º§ -–（）、"))
    return f"({counter})" if item.count and item.count.value else ""


def write_rule(
    draft: ProvisionDraft, label: str, ids: dict[ProvisionDraft, str], source: str, floats: list[Block]
) -> Rule:
    writer = _Writer()
    clauses = writer.clauses(nest(draft.body), "")
    pages = {line.page for line in draft.opening.lines[:1]} | {span.page for span in writer.spans}
    return Rule(
        id=ids[draft],
        label=label,
        title=draft.title,
        text="".join(writer.pieces),
        pages=tuple(sorted(page for page in pages if page is not None)),
        spans=tuple(writer.spans),
        clauses=clauses,
        parent=next((ids[other] for other in reversed(draft.above) if other in ids), None),
        headings=tuple(other.heading for other in draft.above if other.title or (other.label and other not in ids)),
        source=source,
        tables=tuple(_table(block) for block in (*draft.body, *floats) if block.kind is Kind.TABLE),
    )


def _table(block: Block) -> Table:
    return Table(rows=block.rows, caption=block.caption, page=block.lines[0].page)
