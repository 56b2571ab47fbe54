"""Real PDFs in many layouts, set by ReportLab."""

import io

import pypdfium2
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

WIDTH, HEIGHT = A4
MARGIN = 70


def para(text, *, size=10, bold=False, indent=0, first=0, hanging="", after=5, justified=False, centred=False):
    """A paragraph. `hanging` is a label or a marker set to the left of it."""
    style = ParagraphStyle(
        "style",
        fontName="Times-Bold" if bold else "Times-Roman",
        fontSize=size,
        leading=1.2 * size,
        leftIndent=indent + (3.6 * size if hanging else 0),
        bulletIndent=indent,
        bulletFontName="Times-Roman",
        bulletFontSize=size,
        firstLineIndent=first,
        spaceAfter=after,
        alignment=4 if justified else 1 if centred else 0,
        allowWidows=1,
        allowOrphans=1,
    )
    return Paragraph(text, style, bulletText=hanging or None)


def typeset(story, *, columns=1, gutter=18, decorate=None, height=HEIGHT, **options):
    """`decorate(canvas, page_number)` draws whatever belongs to the page and not to the text."""
    width = (WIDTH - 2 * MARGIN - gutter * (columns - 1)) / columns
    frames = [
        Frame(MARGIN + column * (width + gutter), MARGIN + 20, width, height - 2 * MARGIN - 20, 0, 0, 0, 0)
        for column in range(columns)
    ]
    out = io.BytesIO()
    document = BaseDocTemplate(out, pagesize=(WIDTH, height), invariant=1, **options)
    document.addPageTemplates(
        PageTemplate("page", frames, lambda canvas, _: decorate and decorate(canvas, document.page))
    )
    document.build(list(story))
    return out.getvalue()


def heads(canvas, page):
    top = canvas._pagesize[1]
    canvas.setFont("Helvetica", 8)
    canvas.drawString(MARGIN, top - 45, "Harbour Bye-laws" if page % 2 else "Port of Eastmere")
    canvas.drawRightString(WIDTH - MARGIN, top - 45, f"Rule {3 * page}")
    canvas.drawCentredString(WIDTH / 2, 40, f"- {page} -")


def drawn(*pages):
    """A PDF with a page for each function, which draws on its canvas."""
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=A4, invariant=1)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def lines(*texts, top=760, left=MARGIN, pitch=13):
    def draw(canvas):
        for index, text in enumerate(texts):
            canvas.drawString(left, top - pitch * index, text)

    return draw


def photographed(pdf, *, page=0, degrees=0.0):
    """Draws a page of the PDF as a picture with no text layer."""
    image = pypdfium2.PdfDocument(pdf)[page].render(scale=2.5, grayscale=True).to_pil()
    image = image.rotate(degrees, Image.Resampling.BICUBIC, expand=degrees % 180 == 90, fillcolor=255)

    def draw(canvas):
        size = (image.width / 2.5, image.height / 2.5)
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(image), 0, 0, *size)

    return draw
