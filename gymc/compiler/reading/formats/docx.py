"""Word documents, as they read with every tracked change accepted. Heads, footnotes and comments are other parts."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN, Block, Document, Kind, ReadRequest
from gymc.compiler.reading.formats.markup import Paragraph, attach_captions, heading_rank, table_blocks
from gymc.compiler.reading.formats.wordstyles import Numbering, Properties, Styles, integer, is_on, name_of
from gymc.compiler.reading.language.characters import raised
from gymc.compiler.reading.limits import MAX_TEXT_BYTES
from gymc.errors import InputError

_WRAPPERS = frozenset(("sdt", "sdtContent", "ins", "moveTo", "hyperlink", "smartTag", "fldSimple", "customXml", "dir"))
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_TWIPS_PER_EM = 220


def read(request: ReadRequest) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(request.data)) as archive:
            main = next((name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)), "")
            names = (main, "word/styles.xml", "word/numbering.xml", "docProps/core.xml")
            document, styles, numbering, core = (_part(archive, name, request.name) for name in names)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"{request.name}: the DOCX archive is damaged or cut short; get a fresh copy") from error
    body = document.find("{*}body")
    if body is None:
        raise InputError(f"{request.name}: the DOCX has no document body; open it in Word and save it again")
    walker = _DocxWalker(Styles(styles), numbering)
    blocks = walker.blocks(body)
    walker.rank_by_size()
    return Document(attach_captions(blocks), (core.findtext("{*}title") or "").strip())


def _part(archive: zipfile.ZipFile, part: str, name: str) -> Any:
    """The root of one XML part, or an empty element if there is no such part."""
    if part not in archive.namelist():
        return etree.Element("absent")
    # zipfile never gives more than the size that an entry declares.
    if archive.getinfo(part).file_size > MAX_TEXT_BYTES:
        raise InputError(f"{name}: {part} expands to more than {MAX_TEXT_BYTES:,} bytes; split the document into parts")
    with archive.open(part) as stream:
        data = stream.read(MAX_TEXT_BYTES)
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))
    except etree.XMLSyntaxError as error:
        place = f"{part}, line {error.lineno}"
        raise InputError(f"{name}: {place} is damaged or nested too deep; open it in Word and save it again") from error


def _children(element: Any) -> Iterator[Any]:
    """Its children, looking through whatever only wraps them."""
    for child in element:
        if name_of(child) in _WRAPPERS:
            yield from _children(child)
        else:
            yield child


class _DocxWalker:
    def __init__(self, styles: Styles, numbering: Any) -> None:
        self._styles, self._numbering = styles, Numbering(numbering, styles)
        self._count = 0
        self._sizes: list[tuple[Block, int]] = []

    def blocks(self, parent: Any) -> list[Block]:
        blocks: list[Block] = []
        for element in _children(parent):
            if name_of(element) == "p":
                blocks += self._paragraph(element)
            elif name_of(element) == "tbl":
                number = self._count + 1
                rows = [
                    row for row in _children(element) if name_of(row) == "tr" and row.find("{*}trPr/{*}del") is None
                ]
                cells = [[self.blocks(cell) for cell in _children(row) if name_of(cell) == "tc"] for row in rows]
                blocks += table_blocks(cells, number)
        return blocks

    def rank_by_size(self) -> None:
        """Many authors make a heading by enlarging the type, and use no style."""
        seen: Counter[int] = Counter()
        for block, size in self._sizes:
            seen[size] += sum(len(line.text) for line in block.lines)
        usual = seen.most_common(1)[0][0] if seen else 1
        for block, size in self._sizes:
            block.small = size < 0.93 * usual
            is_short = sum(len(line.text) for line in block.lines) < 150
            if block.kind in (Kind.TEXT, Kind.HEADING) and block.rank < 1.1 and size > 1.12 * usual and is_short:
                block.kind, block.rank = Kind.HEADING, size / usual

    def _paragraph(self, element: Any) -> list[Block]:
        self._count += 1
        properties = self._styles.of_paragraph(element)
        paragraph, sizes = Paragraph(), []
        for run in _children(element):
            if name_of(run) in ("r", "oMath"):
                style = self._styles.of_run(run, properties)
                if not (is_on(style, "vanish") or is_on(style, "strike")) and self._add_run(paragraph, run, style):
                    sizes.append(integer(style.get("sz"), 22))
        if not sizes and element.find("{*}pPr/{*}rPr/{*}del") is not None:
            return []
        marker, list_properties = self._numbering.next_marker(properties)
        layout = list_properties | properties
        if len(marker) > 1 and not sizes:  # a number that has its line to itself
            paragraph.add(marker, PLAIN, self._count)
            marker = ""
        left = integer(layout.get("ind.left") or layout.get("ind.start"), 0) / _TWIPS_PER_EM
        level = integer(properties.get("outlineLvl"), 9)
        blocks = paragraph.take(rank=heading_rank(level + 1) if level < 9 else 0.0, marker=marker)
        for block in blocks:
            block.indent = block.hang = left
            if properties.get("name", "").startswith(("toc ", "index ", "table of ")):
                block.kind = Kind.ASIDE
            elif block.kind is Kind.HEADING and sum(len(line.text) for line in block.lines) > 200:
                block.kind, block.rank = Kind.TEXT, 0.0  # a heading style that was chosen for its numbering
            self._sizes.append((block, max(1, min(sizes, default=22))))
        if blocks:
            blocks[0].indent -= integer(layout.get("ind.hanging"), 0) / _TWIPS_PER_EM
        return blocks

    def _add_run(self, paragraph: Paragraph, run: Any, style: Properties) -> bool:
        """Adds the run's text, and says whether it had any."""
        face = BOLD if is_on(style, "b") else ITALIC if is_on(style, "i") else PLAIN
        has_text = False
        for child in run.iter("{*}t") if name_of(run) == "oMath" else run:
            name = name_of(child)
            if name in ("br", "cr"):
                paragraph.end_line(forced=True)
            elif text := child.text if name == "t" else _CHARACTERS.get(name):
                paragraph.add(raised(text) if style.get("vertAlign") == "superscript" else text, face, self._count)
                has_text = has_text or not text.isspace()
        return has_text
