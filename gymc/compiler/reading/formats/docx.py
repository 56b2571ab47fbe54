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
from gymc.compiler.reading.formats.math_markup import word_equation
from gymc.compiler.reading.formats.omissions import Omissions
from gymc.compiler.reading.formats.wordruns import RunReader
from gymc.compiler.reading.formats.wordstyles import (
    Numbering,
    Properties,
    Styles,
    attribute,
    integer,
    is_on,
    name_of,
    properties_of,
)
from gymc.compiler.reading.language.characters import raised
from gymc.compiler.reading.limits import MAX_TEXT_BYTES
from gymc.errors import InputError

_WRAPPERS = frozenset(("sdt", "sdtContent", "ins", "moveTo", "hyperlink", "smartTag", "customXml", "dir", "bdo"))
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
    walker = _DocxWalker(Styles(styles), numbering, body)
    blocks = walker.blocks(body)
    walker.rank_by_size()
    walker.omissions.add_unknown_characters(blocks, walker.pages)
    title = (core.findtext("{*}title") or "").strip()
    return Document(attach_captions(blocks), title, warnings=walker.omissions.warnings(request.name))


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
        name = name_of(child)
        if name == "sdt" and is_on(properties_of(child.find("{*}sdtPr")), "showingPlcHdr"):
            continue  # the prompt of a form field that is not filled in
        if name == "AlternateContent":
            for choice in child[:1]:
                yield from _children(choice)
        elif name in _WRAPPERS or (name == "fldSimple" and child.find(".//{*}t") is not None):
            yield from _children(child)
        else:
            yield child


def _parts(element: Any, tag: str) -> list[Any]:
    """A table's rows or a row's cells, less those whose deletion is tracked."""
    parts = (part for part in _children(element) if name_of(part) == tag)
    return [part for part in parts if part.find("{*}trPr/{*}del") is None and part.find("{*}tcPr/{*}cellDel") is None]


def _runs_into_next(paragraph: Any) -> bool:
    """Whether its paragraph mark is deleted or moved away."""
    return any(name_of(each) in ("del", "moveFrom") for each in paragraph.iterfind("{*}pPr/{*}rPr/*"))


def _is_struck(style: Properties) -> bool:
    return is_on(style, "strike") or is_on(style, "dstrike")


class _DocxWalker:
    def __init__(self, styles: Styles, numbering: Any, body: Any) -> None:
        self.omissions = Omissions("about page")
        self.pages: list[int] = []
        """The page of each paragraph so far, as Word last laid it out, or else by the forced breaks."""
        self._styles, self._numbering = styles, Numbering(numbering, styles, self._report)
        self._runs = RunReader(self._report)
        self._page = 1
        self._was_laid_out = body.find(".//{*}lastRenderedPageBreak") is not None
        self._sizes: list[tuple[Block, int]] = []

    def blocks(self, parent: Any) -> list[Block]:
        blocks: list[Block] = []
        joined: list[Any] = []
        for element in _children(parent):
            name = name_of(element)
            if name == "p":
                joined.append(element)
            if joined and (name == "tbl" or (name == "p" and not _runs_into_next(element))):
                blocks += self._paragraph(joined)
                joined = []
            if name == "tbl":
                number = len(self.pages) + 1
                cells = [[self.blocks(cell) for cell in _parts(row, "tc")] for row in _parts(element, "tr")]
                blocks += table_blocks(cells, number)
            elif name == "altChunk":
                self._report("a document inserted into this one was not read")
        return blocks + self._paragraph(joined) if joined else blocks

    def _report(self, what: str) -> None:
        self.omissions.add(what, self._page)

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

    def _paragraph(self, elements: list[Any]) -> list[Block]:
        """One paragraph, which several elements make up where the marks between them are deleted."""
        self.pages.append(self._page)
        paragraph, has_struck = Paragraph(), False
        sizes: list[int] = []
        properties: Properties = {}
        for element in elements:
            # The last mark sets the layout, but words that had a number keep one.
            own = self._styles.of_paragraph(element)
            if not (sizes and properties.get("numId", "0") != "0" and own.get("numId", "0") == "0"):
                properties = own
            for run in _children(element):
                self._turn_pages(run)
                style = self._styles.of_run(run, own)
                text = "" if is_on(style, "vanish") else self._text(run, style)
                if _is_struck(style):
                    paragraph.strike(text)
                    has_struck |= bool(text.strip())
                elif text:
                    self._add(paragraph, text, style)
                    sizes += [integer(style.get("sz"), 22)] * (not text.isspace())
        self._runs.end_paragraph()
        last = elements[-1]
        if not sizes and (_runs_into_next(last) or is_on(properties_of(last.find("{*}pPr/{*}rPr")), "vanish")):
            return []
        marker, list_properties = self._numbering.next_marker(properties)
        if has_struck and not sizes:  # Word still counts it, so the later numbers stay as they are shown.
            return []
        layout = list_properties | properties
        if len(marker) > 1 and not sizes:  # a number that has its line to itself
            paragraph.add(marker, PLAIN, len(self.pages))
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

    def _turn_pages(self, run: Any) -> None:
        if self._was_laid_out:
            self._page += len(run.findall("{*}lastRenderedPageBreak"))
        else:
            self._page += sum(attribute(each, "type") == "page" for each in run.iterfind("{*}br"))

    def _text(self, run: Any, style: Properties) -> str:
        def in_equation(part: Any) -> str:
            own = self._styles.of_run(part, style)
            return "" if _is_struck(own) or is_on(own, "vanish") else self._runs.text(part, own)

        match name_of(run):
            case "r":
                return self._runs.text(run, style)
            case "oMath" | "oMathPara":
                text = word_equation(run, in_equation)
                return f" {text} " if name_of(run) == "oMathPara" else text
            case "fldSimple":
                return self._runs.field(attribute(run, "instr"), style)
        return ""

    def _add(self, paragraph: Paragraph, text: str, style: Properties) -> None:
        face = BOLD if is_on(style, "b") else ITALIC if is_on(style, "i") else PLAIN
        for index, line in enumerate(text.split("\n")):
            if index:
                paragraph.end_line(forced=True)
            paragraph.add(raised(line) if style.get("vertAlign") == "superscript" else line, face, len(self.pages))
