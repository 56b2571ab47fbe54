"""Words that are struck, deleted or moved away are no part of a rule. Underlines and table rules strike nothing."""

import io

import pypdf
import pytest
from PIL import Image
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, NumberObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Table

from tests.compiler.reading.typesetting import MARGIN, drawn, lines, para, typeset
from tests.compiler.reading.views import assert_well_formed, texts
from tests.compiler.reading.wordml import paragraph, run, word_file

BEFORE, AFTER = "Rule 2. A guest must leave within ", "14 days."
RULES = ["Rule 1. A member must sign the book.", f"{BEFORE}30{AFTER}", "Rule 3. A dog must wait outside."]
LEFT = MARGIN + stringWidth(BEFORE, "Helvetica", 10)
RIGHT, BASELINE = LEFT + stringWidth("30", "Helvetica", 10), 747
AMENDED, UNAMENDED = "A guest must leave within 14 days.", "A guest must leave within 3014 days."


def marked(mark):
    return drawn(lambda canvas: (lines(*RULES)(canvas), mark(canvas)))


def in_one_path(canvas):
    canvas.lines([(20, 300, 60, 300), (LEFT, BASELINE + 3, RIGHT, BASELINE + 3)])


def in_a_moved_form(canvas):
    canvas.beginForm("strike")
    canvas.line(0, 1, (RIGHT - LEFT) / 2, 1)
    canvas.endForm()
    canvas.transform(2, 0, 0, 1, LEFT, BASELINE + 2)
    canvas.doForm("strike")


def highlighted(canvas):
    canvas.setLineWidth(10)
    canvas.setStrokeColorRGB(1, 1, 0, 0.4)
    canvas.line(LEFT, BASELINE + 3, RIGHT, BASELINE + 3)


STRIKES = {
    "a line": lambda canvas: canvas.line(LEFT, BASELINE + 3, RIGHT, BASELINE + 3),
    "two lines": lambda canvas: [canvas.line(LEFT, BASELINE + up, RIGHT, BASELINE + up) for up in (2, 4)],
    "a thin rectangle": lambda canvas: canvas.rect(LEFT, BASELINE + 2.5, RIGHT - LEFT, 0.6, stroke=0, fill=1),
    "a thin picture": lambda canvas: canvas.drawImage(
        ImageReader(Image.new("L", (1, 1))), LEFT, BASELINE + 2.5, RIGHT - LEFT, 0.4
    ),
    "one path of several lines": in_one_path,
    "a form": in_a_moved_form,
}
OTHER_MARKS = {
    "an underline": lambda canvas: canvas.line(LEFT, BASELINE - 1, RIGHT, BASELINE - 1),
    "an overline": lambda canvas: canvas.line(LEFT, BASELINE + 8.5, RIGHT, BASELINE + 8.5),
    "a frame": lambda canvas: canvas.rect(LEFT, BASELINE - 2, RIGHT - LEFT, 11),
    "a highlight": highlighted,
    "a white line": lambda canvas: (canvas.setStrokeGray(1), STRIKES["a line"](canvas)),
}


@pytest.mark.parametrize("strike", STRIKES)
def test_a_pdf_strikes_by_drawing(read, strike):
    book = read(marked(STRIKES[strike]))
    assert book.rules[1].text == AMENDED
    assert book.report.warnings == ("rules, page 1: struck text was left out; check the original.",)


@pytest.mark.parametrize("mark", OTHER_MARKS)
def test_other_marks_strike_nothing(read, mark):
    book = read(marked(OTHER_MARKS[mark]))
    assert (book.rules[1].text, book.report.warnings) == (UNAMENDED, ())


def test_a_rule_across_the_whole_page_strikes_nothing_and_is_reported(read):
    book = read(marked(lambda canvas: canvas.line(20, BASELINE + 3, 570, BASELINE + 3)))
    assert book.rules[1].text == UNAMENDED
    assert "page 1: words that a long line runs through were kept" in book.report.warnings[0]


@pytest.mark.parametrize(
    ("kind", "flags", "text", "warning"),
    [
        ("/StrikeOut", 4, AMENDED, "struck text"),
        ("/StrikeOut", 2, UNAMENDED, ""),
        ("/Underline", 4, UNAMENDED, ""),
        ("/Highlight", 4, UNAMENDED, ""),
        ("/Caret", 4, UNAMENDED, "an annotation inserts"),
    ],
)
def test_a_pdf_strikes_by_annotation(read, kind, flags, text, warning):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(drawn(lines(*RULES))))
    low, high = BASELINE - 3, BASELINE + 10
    entries = {
        "/Subtype": NameObject(kind),
        "/F": NumberObject(flags),
        "/Rect": ArrayObject(map(FloatObject, (LEFT - 30, low - 15, RIGHT + 30, high + 15))),
        "/QuadPoints": ArrayObject(map(FloatObject, (LEFT, high, RIGHT, high, LEFT, low, RIGHT, low))),
    }
    writer.add_annotation(0, DictionaryObject({NameObject(key): value for key, value in entries.items()}))
    writer.write(out := io.BytesIO())
    book = read(out.getvalue())
    assert book.rules[1].text == text
    assert [warning in each for each in book.report.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("justified", [False, True])
def test_a_redline_of_any_length_reads_as_the_amended_text(read, columns, justified):
    old = "unless the warden has first been asked and has said in writing that it may be done on that day "
    story, expected = [], {}
    for number in range(1, 25):
        struck = " ".join((old * 4).split()[: 3 * number])
        text = f"A guest must <strike>not</strike> moor a boat <strike>{struck}</strike> <u>at berth {number}</u>"
        label = f"<strike>Rule {number + 1}.</strike> Rule {number}." if number % 2 else f"Rule {number}."
        story.append(para(f"{label} {text} <strike>or nearby</strike>.", justified=justified))
        if number % 5 == 0:
            story.append(para(f"<strike>Rule {number + 2}. A guest may swim {old * 2}.</strike>"))
        expected[f"Rule {number}"] = f"A guest must moor a boat at berth {number}."
    book = read(typeset(story, columns=columns))
    assert texts(book) == expected
    assert_well_formed(book)


def test_a_ruled_table_loses_only_its_struck_cells_and_rows(read):
    rows = [
        ("Boat", "Length", "Fee"),
        ("Dinghy", "4 m", "<strike>10</strike> 12"),
        ("<strike>Canoe</strike>", "<strike>3 m</strike>", "<strike>5</strike>"),
        ("Yacht", "<strike>9 m</strike>", "30"),
        ("Barge", "20 m", "70"),
    ]
    table = Table([[para(cell) for cell in row] for row in rows], 120, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    book = read(typeset([*map(para, RULES), para("Rule 4. An owner must pay these fees."), table]))
    assert book.rules[3].tables[0].rows == (rows[0], ("Dinghy", "4 m", "12"), ("Yacht", "", "30"), rows[4])


def test_words_that_are_painted_over_give_way_to_the_correction(read):
    def correct(canvas, patch):
        canvas.setFillGray(1)
        canvas.rect(MARGIN, BASELINE - 3, 300, 12, stroke=0, fill=patch)
        canvas.setFillGray(0)
        canvas.drawString(MARGIN, BASELINE, "Rule 2. A guest may stay for a month.")

    assert read(marked(lambda canvas: correct(canvas, 1))).rules[1].text == "A guest may stay for a month."
    assert "page 1: words are printed over" in read(marked(lambda canvas: correct(canvas, 0))).report.warnings[0]


def page(css, words):
    return f"<html><style>{css}</style><p>{RULES[0]}</p><p class=rule>{BEFORE}{words}{AFTER}</p><p>{RULES[2]}</p>"


@pytest.mark.parametrize(
    ("css", "words"),
    [
        ("", "<del>30</del>"),
        ("", '<span style="TEXT-DECORATION: underline line-through red">3<b>0</b></span>'),
        ("", '<span class="text-decoration-line-through">30</span>'),
        ("#a { text-decoration-line: line-through }", "<i id=a>30</i>"),
        ("p.rule > .a.b, q:unknown { text-decoration: line-through }", '<i class="b a">30</i>'),
        ("@media screen { [data-state=old] { text-decoration: line-through } }", "<i data-state=old>30</i>"),
        (".a { text-decoration: line-through !important } p i.a { text-decoration: none }", "<i class=a>30</i>"),
        (".a { text-decoration: line-through }", '<i class=a><b style="text-decoration: none">30</b></i>'),
        ("", "3\u03360\u0336"),
    ],
)
def test_html_strikes_by_tag_or_by_any_selector(read, css, words):
    assert read(page(css, words)).rules[1].text == AMENDED


@pytest.mark.parametrize(
    "css",
    [
        ".a { text-decoration: underline }",
        "div .a { text-decoration: line-through }",
        ".a:hover, .a::after { text-decoration: line-through }",
        "@media print { .a { text-decoration: line-through } }",
        "p .a { text-decoration: none } .a { text-decoration: line-through }",
    ],
)
def test_css_that_does_not_apply_strikes_nothing(read, css):
    assert read(page(css, "<i class=a>30</i>")).rules[1].text == UNAMENDED


def test_a_class_that_a_linked_sheet_may_strike_is_reported(read):
    assert "line 1: text whose class suggests" in read(page("", "<i class=deleted>30</i>")).report.warnings[0]


def test_html_strikes_whole_rules_rows_and_preformatted_words(read):
    book = read(
        "<html><style>.x{text-decoration:line-through}</style><p>Rule 1. A member must pay these fees.</p><table>"
        "<tr><td>Dinghy<td>12<tr class=x><td>Canoe<td>5<tr><td>Yacht<td><s>20</s>30</table>"
        "<del><p>Rule 2. A guest may swim.</p></del><strike><p>Rule 2. A guest may dive.</p></strike>"
        "<p class=x>Rule 2. A guest may row.<pre>Rule 2. A guest must <del>not </del>sign the book.</pre>"
    )
    assert texts(book) == {
        "Rule 1": "A member must pay these fees.\nDinghy | 12\nYacht | 30",
        "Rule 2": "A guest must sign the book.",
    }


@pytest.mark.parametrize(
    "words",
    [
        *("~~30~~", "~~30 ~~", "~~(30)~~", "~~**30** or\n40~~ ", "~30~ ", "{--30--}", "<strike>30</strike>"),
        *('<span style="text-decoration:line-through"><span>3</span>0</span>', '<span class="old">30</span>'),
    ],
)
def test_markdown_strikes(read, words):
    text = f"<style>.old{{text-decoration:line-through}}</style>\n\n{RULES[0]}\n\n{BEFORE}{words}{AFTER}\n"
    assert read(text, name="a.md").rules[1].text == AMENDED


def test_markdown_strikes_whole_paragraphs_and_keeps_other_tildes(read):
    kept = "A boat of ~5 m to ~9 m must carry H~2~O and `~~oars~~`."
    book = read(f"{RULES[0]}\n\n<del>\n\nRule 2. A guest may swim.\n\n</del>\n\nRule 2. {kept}\n", name="a.md")
    assert texts(book) == {"Rule 1": "A member must sign the book.", "Rule 2": kept.replace("`", "")}


STYLES = (
    '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="Older"><w:basedOn w:val="Old"/></w:style>'
    '<w:style w:styleId="Twice"><w:rPr><w:dstrike/></w:rPr></w:style>'
)
FIRST, LAST = paragraph(run("A member must sign the book.")), paragraph(run("A dog must wait outside."))


@pytest.mark.parametrize(
    ("properties", "text"),
    [
        ("<w:strike/>", AMENDED),
        ('<w:dstrike w:val="true"/>', AMENDED),
        ('<w:rStyle w:val="Older"/>', AMENDED),
        ('<w:rStyle w:val="Twice"/>', AMENDED),
        ('<w:rStyle w:val="Old"/><w:strike w:val="0"/>', UNAMENDED),
        ("<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>", UNAMENDED),
    ],
)
def test_word_strikes_by_run_or_by_style(read, properties, text):
    second = paragraph(run("A guest must leave within "), run("30", properties), run(AFTER))
    assert read(word_file(FIRST, second, LAST, styles=STYLES)).rules[1].text == text


def test_a_struck_paragraph_keeps_its_number_to_itself(read):
    struck = paragraph(run("A guest may swim."), properties='<w:pStyle w:val="Twice"/>')
    book = read(word_file(FIRST, FIRST, struck, LAST, styles=STYLES))
    assert [rule.label for rule in book.rules] == ["Rule 1", "Rule 2", "Rule 4"]


@pytest.mark.parametrize("numbered", [False, True])
def test_paragraphs_whose_marks_are_deleted_are_one(read, numbered):
    deleted = "<w:rPr><w:del/></w:rPr>"
    parts = (
        paragraph(run("A guest must "), properties=deleted),
        paragraph(run("leave "), "<w:del><w:r><w:delText>soon.</w:delText></w:r></w:del>", properties=deleted),
        paragraph(run("within 14 days."), numbered=numbered),
    )
    book = read(word_file(FIRST, *parts, LAST))
    assert list(texts(book).items())[1:] == [("Rule 2", AMENDED), ("Rule 3", "A dog must wait outside.")]


def test_what_is_moved_stands_only_where_it_went(read):
    words = run("A guest must leave.")
    gone = paragraph(f"<w:moveFrom>{words}</w:moveFrom>", properties="<w:rPr><w:moveFrom/></w:rPr>")
    come = paragraph(f"<w:moveTo>{words}</w:moveTo>", properties="<w:rPr><w:moveTo/></w:rPr>")
    assert texts(read(word_file(gone, FIRST, come, LAST, gone))) == {
        "Rule 1": "A member must sign the book.",
        "Rule 2": "A guest must leave.",
        "Rule 3": "A dog must wait outside.",
    }
