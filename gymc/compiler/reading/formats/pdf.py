"""PDF."""

from __future__ import annotations

import hashlib

import pypdfium2

from gymc.compiler.reading.document import Document, PageReading, Request
from gymc.compiler.reading.layout.flow import blocks_of
from gymc.compiler.reading.layout.textlayer import TextLayer


def read(request: Request) -> Document:
    pdf = pypdfium2.PdfDocument(request.data, password=request.password)
    pages, readings = [], []
    for number, page in enumerate(pdf, 1):
        layer = TextLayer(page, page.get_textpage())
        pages.append(layer.read(number))
        readings.append(PageReading(number, hashlib.sha256(layer.text.encode("utf-8", "replace")).hexdigest()))
        page.close()
    return Document(blocks_of(pages), pdf.get_metadata_value("Title"), readings)
