"""One invented rulebook, and a writer for each format."""

import io
import textwrap

import docx
from docx.shared import Pt

from tests.compiler.reading.typesetting import heads, para, typeset

TITLE = "Eastmere Harbour Bye-laws"

# (label, title, clauses), or a chapter's heading. A clause is (depth, marker, words).
CONTENT = [
    "Chapter 1 General",
    (
        "Rule 1",
        "Application",
        [
            (
                0,
                "",
                "These bye-laws apply to every vessel inside the outer breakwater "
                "– whatever its flag – and to the café on the east pier.",
            )
        ],
    ),
    (
        "Rule 2",
        "Definitions",
        [
            (0, "(a)", "“Vessel” means any craft that is used, or can be used, to carry people or goods on water."),
            (0, "(b)", "“Fairway” means the buoyed channel between the harbour mouth and the lock."),
        ],
    ),
    "Chapter 2 Navigation",
    (
        "Rule 3",
        "Speed",
        [
            (0, "", "No person may drive a vessel in the fairway at more than 6 knots unless:"),
            (1, "(a)", "the vessel is answering a call for help; or"),
            (1, "(b)", "the harbour master has agreed in writing, and the vessel:"),
            (2, "(1)", "shows a flashing blue light; and"),
            (
                2,
                "(2)",
                "keeps at least 2.5 metres from every moored boat and from the pontoons that are listed in Rule 4(b).",
            ),
        ],
    ),
    (
        "Rule 4",
        "Mooring",
        [
            (
                0,
                "(a)",
                "A vessel must not be moored to a buoy, a beacon or a ladder. The master must move a vessel "
                "that was moored there before 1 March 2021 as soon as the harbour master asks.",
            ),
            (0, "(b)", "Visitors must use the north and the west pontoons."),
        ],
    ),
    (
        "Rule 5",
        "Reports",
        [
            (0, "", "A master who:"),
            (1, "(a)", "runs aground; or"),
            (1, "(b)", "spills more than 5 litres of fuel,"),
            (0, "", "must tell the harbour office within one hour."),
        ],
    ),
    (
        "Rule 6",
        "Swimming",
        [(0, "", "No person may swim in the fairway."), (0, "", "This does not bind a diver who works for the port.")],
    ),
]
RULES = [entry for entry in CONTENT if not isinstance(entry, str)]


def _written(title, chapter, rule, clause):
    yield title(TITLE)
    for entry in CONTENT:
        if isinstance(entry, str):
            yield chapter(entry)
        else:
            yield rule(f"{entry[0]}. {entry[1]}")
            yield from (clause(*each) for each in entry[2])


def _item(marker, words):
    return f"{marker} {words}".strip()


def as_text(width=72):
    def clause(depth, marker, words):
        indent = "    " * depth
        hang = indent + " " * (len(marker) + 1 if marker else 0)
        return textwrap.fill(_item(marker, words), width, initial_indent=indent, subsequent_indent=hang)

    return "\n\n".join(_written(str, str, str, clause)) + "\n"


def as_markdown():
    headings = [f"{'#' * level} {{}}".format for level in (1, 2, 3)]
    return "\n\n".join(_written(*headings, lambda _, marker, words: textwrap.fill(_item(marker, words), 80))) + "\n"


def as_html():
    headings = [f"<h{level}>{{}}</h{level}>".format for level in (1, 2, 3)]
    body = _written(
        *headings, lambda depth, marker, words: f'<p style="margin-left:{2 * depth}em">{_item(marker, words)}</p>'
    )
    return "<!doctype html>\n<html><body>\n" + "\n".join(body) + "\n</body></html>\n"


def as_docx():
    document = docx.Document()

    def clause(depth, marker, words):
        document.add_paragraph(f"{marker}\t{words}".strip()).paragraph_format.left_indent = Pt(24 * depth)

    document.sections[0].header.paragraphs[0].text = "Port of Eastmere"
    list(_written(*(lambda text, level=level: document.add_heading(text, level) for level in (0, 1, 2)), clause))
    return saved(document)


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def as_pdf(**options):
    headings = [lambda text, size=size: para(text, size=size, bold=True, after=8) for size in (16, 13, 11)]
    story = _written(*headings, lambda depth, marker, words: para(words, indent=14 * depth, hanging=marker))
    return typeset(story, **{"decorate": heads, "height": 330, "title": TITLE, **options})


WRITERS = {"pdf": as_pdf, "docx": as_docx, "html": as_html, "markdown": as_markdown, "text": as_text}
