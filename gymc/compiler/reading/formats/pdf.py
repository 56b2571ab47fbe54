"""PDF: each page from its text layer where that is sound, and by OCR where it is not."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from gymc.compiler.reading.document import MINOR_RANK, Block, Document, Kind, PageReading, PasswordNeeded, ReadRequest
from gymc.compiler.reading.formats.omissions import Omissions
from gymc.compiler.reading.formats.pdfannotations import form_of
from gymc.compiler.reading.formats.pdfpage import PageText
from gymc.compiler.reading.formats.pdfsideways import in_reading_order
from gymc.compiler.reading.formats.pdfstreams import check_streams
from gymc.compiler.reading.formats.pdfstrikes import without_struck_lines
from gymc.compiler.reading.language.characters import letters
from gymc.compiler.reading.language.detection import is_garbage
from gymc.compiler.reading.layout.flow import blocks_of
from gymc.compiler.reading.layout.glyphs import Glyphs
from gymc.compiler.reading.layout.page import Page, level_sizes
from gymc.compiler.reading.layout.textlayer import TextLayer
from gymc.compiler.reading.limits import MAX_PAGE_CHARACTERS, MAX_PAGES
from gymc.compiler.reading.pageranges import describe_pages, parse_pages
from gymc.errors import InputError

_FEW_CHARACTERS = 200
_DRAWN_TEXT_OBJECTS = 300
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]")
_FILE_NAME = re.compile(
    r"\.(?:docx?|pdf|indd|qx[dp]|dvi|tex|odt|rtf)\b|^(?:untitled|\(?anonymous|microsoft word)|[\\/]\w+[\\/]", re.I
)


def read(request: ReadRequest) -> Document:
    with closing(_open(request)) as pdf, form_of(pdf) as form:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"{request.name}: it has {len(pdf):,} pages and the limit is {MAX_PAGES:,}; split it")
        numbers = parse_pages(request.pages, len(pdf), request.name)
        warnings = check_streams(request, numbers, encrypted=pdfium.FPDF_GetSecurityHandlerRevision(pdf) >= 0)
        pages: dict[int, list[Page]] = {}  # the text that runs in each direction
        readings: dict[int, PageReading] = {}
        unread: dict[int, bool] = {}  # whether nothing at all can be had without OCR
        reader = _PageReader(pdf, form, request.name)
        for done, number in enumerate(numbers, 1):
            pages[number], readings[number], essential = reader.read(number)
            if essential is not None:
                unread[number] = essential
            request.progress.update("Reading pages", done, len(numbers))
        if unread:
            warnings += _read_by_ocr(pdf, unread, request, pages, readings)
        omissions = reader.omissions
        blocks = without_struck_lines(blocks_of(in_reading_order(pages, reader.slanted, omissions)))
        omissions.add_unknown_characters(blocks)
        warnings += omissions.warnings(request.name)
        if pdfium.FPDF_GetFormType(pdf) == pdfium.FORMTYPE_XFA_FULL:
            warnings.append(f"{request.name}: it is an XFA form, whose fields were not read; print it to a new PDF.")
        _mark_bookmarked(blocks, pdf)
        return Document(blocks, _title(pdf), list(readings.values()), warnings)


def _open(request: ReadRequest) -> Any:
    if b"%%EOF" not in request.data[-100_000:].rstrip(b"\0 \r\n")[-4096:]:
        raise InputError(f"{request.name}: the PDF is cut short after {len(request.data):,} bytes; get a fresh copy")
    for password in dict.fromkeys((None, request.password)):
        try:
            return pypdfium2.PdfDocument(request.data, password=password)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pdfium.FPDF_ERR_SECURITY:
                raise InputError(
                    f"{request.name}: the PDF is locked by a rights manager; get an unlocked copy"
                ) from None
            if error.err_code != pdfium.FPDF_ERR_PASSWORD:
                raise InputError(
                    f"{request.name}: the PDF's structure is damaged or has no page; get a fresh copy"
                ) from None
    problem = "the password is wrong" if request.password else "the PDF needs a password"
    raise PasswordNeeded(f"{request.name}: {problem}; type it at the prompt, or set GYMC_PDF_PASSWORD")


class _PageReader:
    """Reads pages from their text layers, and keeps what was not read."""

    def __init__(self, pdf: Any, form: Any, name: str) -> None:
        self.omissions = Omissions("page")
        self.slanted: dict[int, list[tuple[str, float]]] = {}
        self._pdf, self._form, self._name, self._layer = pdf, form, name, TextLayer()

    def read(self, number: int) -> tuple[list[Page], PageReading, bool | None]:
        """With whether the page needs OCR: True if it must, False if it should, else None."""
        place = f"{self._name}, page {number}"
        try:
            with closing(self._pdf[number - 1]) as source:
                textpage = source.get_textpage()
                if textpage.count_chars() > MAX_PAGE_CHARACTERS:
                    raise InputError(f"{place}: over {MAX_PAGE_CHARACTERS:,} characters; leave it out with --pages")
                glyphs = Glyphs(source, textpage)
                digest = hashlib.sha256(glyphs.text.encode("utf-8", "replace")).hexdigest()
                reports: list[str] = []
                pages = PageText(source, textpage, glyphs, self._form, reports.append).read(self._layer, number)
                if glyphs.is_invisible():
                    level_sizes(pages[0])
                need = _need_of_ocr(source, glyphs.text)
        except pypdfium2.PdfiumError:
            raise InputError(f"{place}: it is damaged; get a fresh copy, or leave it out with --pages") from None
        if not need:
            self._check_direction(glyphs.text, number)
            self.slanted[number] = [(glyphs.text[at : at + 40].split()[0], size) for at, size in glyphs.slanted.items()]
            for what in reports:
                self.omissions.add(what, number)
        return pages, PageReading(number, digest, "text" if pages[0].fragments else "blank"), need

    def _check_direction(self, text: str, number: int) -> None:
        """A PDF stores glyphs by position, so the order of numbers and words in such a line is only a guess."""
        if count := len(_RIGHT_TO_LEFT.findall(text)):
            if count > max(20, 0.2 * sum(map(str.isalpha, text))):
                raise InputError(
                    f"{self._name}, page {number}: right-to-left text is not handled in a PDF; "
                    "give the rulebook as DOCX, HTML or text, or leave the page out with --pages"
                )
            self.omissions.add("right-to-left words may be out of order", number)


def _need_of_ocr(source: Any, text: str) -> bool | None:
    if is_garbage(text):
        return True
    if len(text) > _FEW_CHARACTERS:
        return None
    objects = list(source.get_objects(max_depth=4))
    width, height = source.get_size()
    bounds = [each.get_bounds() for each in objects if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) / max(1, width * height)
    if not text.strip():
        # Bounds inside a form are in the form's own units, so any image counts. Many paths may be outlined letters.
        has_glyphs = any(each.type == pdfium.FPDF_PAGEOBJ_TEXT for each in objects) and not text
        return True if bounds or has_glyphs or len(objects) > _DRAWN_TEXT_OBJECTS // 10 else None
    return False if covered > 0.6 else None


def _read_by_ocr(
    pdf: Any,
    unread: dict[int, bool],
    request: ReadRequest,
    pages: dict[int, list[Page]],
    readings: dict[int, PageReading],
) -> list[str]:
    """Replaces the pages that have no sound text, and gives the warnings."""
    from gymc.compiler.reading.ocr import engine, scans

    if not engine.is_installed():
        cure = "install gymc's `ocr` extra (pip install '.[ocr]')"
        if essential := [number for number, needed in unread.items() if needed]:
            raise InputError(
                f"{request.name}, {describe_pages(essential)}: no readable text layer; {cure}, or use --pages"
            )
        return [f"{request.name}, {describe_pages(unread)}: mostly a picture, which was not read; to read it, {cure}."]
    for page, reading in scans.read_scans(pdf, list(unread), request.progress):
        number = page.number or 0
        gained = sum(len(each.text) for each in page.fragments) - sum(
            len(each.text) for each in pages[number][0].fragments
        )
        if unread[number] or gained > _FEW_CHARACTERS:
            pages[number], readings[number] = [page], reading
    return scans.warnings_about([readings[number] for number in unread], request.name)


def _mark_bookmarked(blocks: list[Block], pdf: Any) -> None:
    """What the outline names is a heading, however it is set."""
    titles: defaultdict[int, set[str]] = defaultdict(set)
    for bookmark in pdf.get_toc():
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) is not None:
            try:
                titles[index + 1].add(letters(bookmark.get_title()))
            except UnicodeError:
                continue
    for block in blocks:
        if block.kind is Kind.TEXT and len(block.lines) <= 2 and (named := titles.get(block.lines[0].page or 0)):
            text = " ".join(line.text for line in block.lines)
            if letters(text) in named and not text.endswith((".", ";", ":", ",")):
                block.kind, block.rank = Kind.HEADING, MINOR_RANK


def _title(pdf: Any) -> str:
    try:
        title = " ".join(pdf.get_metadata_value("Title").split())
    except UnicodeError:
        return ""
    return "" if _FILE_NAME.search(title) else title
