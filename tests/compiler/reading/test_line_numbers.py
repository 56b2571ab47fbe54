import textwrap

import pytest

from tests.compiler.reading.typesetting import drawn
from tests.compiler.reading.views import labels, texts

ANIMALS = ["pony", "goat", "heifer", "ram", "donkey", "sow", "llama", "mule", "calf", "ewe", "colt"]
SECTIONS = {
    f"Sec. {n}": f"An exhibitor who brings a {animal} to the show must give the steward its papers within {5 * n} "
    f"minutes of arriving at the ground, and must keep the {animal} in its pen until the class is called."
    for n, animal in enumerate(ANIMALS, 1)
}
LINES = [line for label, text in SECTIONS.items() for line in textwrap.wrap(f"{label}. {text}", 58)]
PAGES = [LINES[at : at + 21] for at in range(0, len(LINES), 21)]

NUMBERINGS = {
    "by page": lambda page, line: str(line),
    "running": lambda page, line: str(21 * (page - 1) + line),
    "page and line": lambda page, line: f"{page}.{line}",
    "page-line": lambda page, line: f"{page}-{line}",
    "with a stop": lambda page, line: f"{line}.",
    "with a word": lambda page, line: f"line {line}",
    "every fifth": lambda page, line: "" if line % 5 else str(line),
}


@pytest.mark.parametrize("gap", [1, 2, 6])
@pytest.mark.parametrize("number", NUMBERINGS.values(), ids=NUMBERINGS)
def test_the_line_numbers_of_a_text_file_are_left_out(read, number, gap):
    numbered = [
        f"{number(page, at):>7}{' ' * gap}{line}"
        for page, lines in enumerate(PAGES, 1)
        for at, line in enumerate(lines, 1)
    ]
    book = read("\n".join(numbered))
    assert (texts(book), book.report.warnings) == (SECTIONS, ())


@pytest.mark.parametrize("right_edge", [60, 96, 420], ids=["margin", "close", "right"])
@pytest.mark.parametrize("number", NUMBERINGS.values(), ids=NUMBERINGS)
def test_the_line_numbers_of_a_pdf_are_left_out(read, number, right_edge):
    def page(index):
        def draw(canvas):
            for at, line in enumerate(PAGES[index], 1):
                canvas.drawRightString(right_edge, 780 - 24 * at, number(index + 1, at))
                canvas.drawString(100, 780 - 24 * at, line)

        return draw

    assert texts(read(drawn(*map(page, range(len(PAGES)))))) == SECTIONS


@pytest.mark.parametrize("form", ["{n} ", "{n}   ", "4.{n} "])
@pytest.mark.parametrize("stop", [".", ""])
def test_one_line_rules_are_not_taken_for_numbered_lines(read, form, stop):
    rules = [f"{form.format(n=n)}Exhibitors must wash the {kind} first{stop}" for n, kind in enumerate(ANIMALS, 1)]
    assert labels(read("\n".join(rules))) == [form.format(n=n).strip() for n in range(1, 12)]


def test_a_list_of_long_phrases_keeps_its_numbers(read):
    items = [f"{n}. the name and the address of whoever bred the {kind}," for n, kind in enumerate(ANIMALS, 1)]
    book = read("\n".join(["Rule 1. Exhibitors must pay.", "Rule 2. The entry form must give:", *items]))
    assert [clause.marker for clause in book.rules[1].clauses[0].children] == [f"{n}." for n in range(1, 12)]


def test_line_numbers_that_are_not_removed_are_warned_of(read):
    book = read("\n".join(f"{at}. {line}" for at, line in enumerate(LINES, 1)), name="bill.md")
    assert "begin in mid-sentence, as at line numbers" in book.report.warnings[0]


def test_a_column_of_points_beside_labelled_lines_is_kept(read):
    rows = [f"{f'Rule {n}. Late {kind}.':30}{n}" for n, kind in enumerate(ANIMALS, 1)]
    book = read("\n".join(["1.1 Exhibitors must be on time.", "", "1.2 These points are lost:", "", *rows]))
    assert book.rules[-1].text.endswith("11")
