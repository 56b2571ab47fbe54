"""Typeset boat-club.md as boat-club.pdf, with a running head and page numbers. Needs the dev extra."""

from __future__ import annotations

import sys
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

SOURCE = Path(__file__).with_name("boat-club.md")

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, spaceAfter=5)
CLAUSE = ParagraphStyle("clause", BODY, leftIndent=36, firstLineIndent=-18)
HEADINGS = {
    "#" * level: ParagraphStyle(
        f"h{level}",
        fontName="Helvetica-Bold",
        fontSize=size,
        leading=size + 4,
        spaceBefore=size,
        spaceAfter=4,
        keepWithNext=True,
    )
    for level, size in ((1, 19), (2, 14), (3, 11))
}


def paragraph(line: str) -> Paragraph:
    marks, _, rest = line.partition(" ")
    if marks in HEADINGS:
        return Paragraph(escape(rest), HEADINGS[marks])
    return Paragraph(escape(line), CLAUSE if line.startswith("(") else BODY)


def decorate(canvas: Canvas, document: SimpleDocTemplate) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.drawRightString(A4[0] - 72, A4[1] - 40, "Club handbook, example edition")
    canvas.drawCentredString(A4[0] / 2, 36, f"Page {document.page}")


def main(out: Path) -> None:
    lines = [line for line in SOURCE.read_text("utf-8").splitlines() if line]
    document = SimpleDocTemplate(str(out), pagesize=A4, title=lines[0].removeprefix("# "), author="", invariant=True)
    document.build([paragraph(line) for line in lines], onFirstPage=decorate, onLaterPages=decorate)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SOURCE.with_suffix(".pdf"))
