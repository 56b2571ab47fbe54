import docx
import pytest
from reportlab.platypus import Spacer, Table

from tests.compiler.reading.harbour import saved
from tests.compiler.reading.typesetting import para, typeset
from tests.compiler.reading.views import assert_well_formed, texts

ROWS = (
    ("Class", "Weight", "Limit"),
    ("Junior", "40 kg", "1.5 m"),
    ("Senior", "", "2.5 m"),
    ("Open class", "90 kg", "3 m"),
)
BEFORE, AFTER, NEXT = "1. A boat must keep to these limits:", "The judge may weigh any boat.", "2. A boat must float."


def as_pdf():
    return typeset([para(BEFORE), Table(ROWS, colWidths=110), Spacer(1, 8), para(AFTER), para(NEXT)])


def as_docx():
    document = docx.Document()
    document.add_paragraph(BEFORE)
    for row, cells in zip(document.add_table(len(ROWS), 3).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    document.add_paragraph(AFTER)
    document.add_paragraph(NEXT)
    return saved(document)


def as_html():
    rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in ROWS)
    return f"<html><p>{BEFORE}</p><table>{rows}</table><p>{AFTER}</p><p>{NEXT}</p>"


def as_markdown():
    head, *rows = (f"| {' | '.join(row)} |" for row in ROWS)
    return "\n".join(["# Boats", BEFORE, "", head, "|---|---|---|", *rows, "", AFTER, "", NEXT])


def as_text():
    return "\n".join(
        [BEFORE, "", *("   " + "".join(cell.ljust(14) for cell in row) for row in ROWS), "", AFTER, "", NEXT]
    )


@pytest.mark.parametrize("write", [as_pdf, as_docx, as_html, as_markdown, as_text])
def test_a_table_keeps_its_rows_and_cells(read, write):
    book = read(write())
    first = book.rules[0]
    assert [table.rows for table in first.tables] == [ROWS]
    assert first.text.split("\n") == [BEFORE[3:], *(" | ".join(row) for row in ROWS), AFTER]
    assert [clause.kind for top in first.clauses for clause in top.walk()] == ["text", *["row"] * 4, "text"]
    assert_well_formed(book)


def test_a_wrapped_cell_is_one_cell(read):
    rows = [["Flag", "Meaning"], ["Red", "Stop at once and\nwait for a marshal"], ["Blue", "Give way"]]
    table = Table(rows, colWidths=140, style=[("VALIGN", (0, 0), (-1, -1), "TOP")])
    book = read(typeset([para("1. Drivers must obey the flags:"), table, Spacer(1, 8), para(NEXT)]))
    assert book.rules[0].tables[0].rows[1] == ("Red", "Stop at once and wait for a marshal")


def test_a_captioned_table_goes_to_the_rule_that_cites_it(read):
    story = [
        para("1. A boat must meet Table 1."),
        para(NEXT, after=20),
        para("Table 1: Limits", bold=True),
        Table(ROWS, colWidths=110),
    ]
    book = read(typeset([*story, Spacer(1, 20), para("3. A boat must be red.")]))
    assert texts(book) == {"1": "A boat must meet Table 1.", "2": "A boat must float.", "3": "A boat must be red."}
    assert [[(table.caption, table.rows) for table in rule.tables] for rule in book.rules] == [
        [("Table 1: Limits", ROWS)],
        [],
        [],
    ]


def test_a_table_that_crosses_a_page_is_one_table_with_one_head(read):
    rows = (("Boat", "Berth"), *((f"Boat {name}", f"Pier {name * 3}") for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    story = [para("1. Boats must moor as follows:"), Table(rows, colWidths=110, repeatRows=1), para(NEXT)]
    assert [table.rows for table in read(typeset(story, height=520)).rules[0].tables] == [rows]


def test_short_items_with_hanging_markers_are_not_a_table(read):
    items = [
        para(text, hanging=marker, indent=20)
        for marker, text in (("(a)", "ships;"), ("(b)", "boats;"), ("(c)", "rafts."))
    ]
    rule = read(typeset([para("1. This applies to:"), *items, para(NEXT)])).rules[0]
    assert (rule.text, rule.tables) == ("This applies to:\n(a) ships;\n(b) boats;\n(c) rafts.", ())
