import io
import random

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.platypus import PageBreak, Spacer

from gymc.compiler.reading import read_rulebook
from tests.compiler.reading import harbour
from tests.compiler.reading.typesetting import HEIGHT, MARGIN, WIDTH, drawn, heads, lines, para, typeset
from tests.compiler.reading.views import assert_well_formed, labels, texts, tree

SUBJECTS = ["Each driver", "The clerk of the course", "A marshal", "Every entrant", "The timekeeper", "A mechanic"]
DUTIES = ["must sign the sheet", "may not enter the pit lane", "must carry a radio", "shall report any damage"]
TIMES = [
    "before the start",
    "within 15 minutes of the finish",
    "while the red flag is shown",
    "as Rule 2 requires",
    "at least 2.5 metres from the line",
    "unless the stewards agree",
    "after 1 May 2020",
    "as set out in 1.2 above",
]


def prose(generator, sentences):
    return " ".join(
        f"{generator.choice(SUBJECTS)} {generator.choice(DUTIES)} {' and '.join(generator.sample(TIMES, 2))}."
        for _ in range(sentences)
    )


def rulebook(seed=0, count=40, label=lambda n: f"{n // 7 + 1}.{n % 7 + 1}"):
    generator = random.Random(seed)
    return {label(n): prose(generator, generator.randint(1, 4)) for n in range(count)}


def story(rules, **options):
    return [para(text, hanging=label, **options) for label, text in rules.items()]


LABELS = {
    "dotted": lambda n: f"{n // 7 + 1}.{n % 7 + 1}",
    "prefixed": lambda n: f"T {n // 9 + 1}.{n % 9 // 3 + 1}.{n % 3 + 1}",
    "article": lambda n: f"Article {n + 1}",
    "sign": lambda n: f"§ 12.{2 * n + 1}",
    "plain": lambda n: str(n + 1),
}


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    seed=st.integers(0, 10_000),
    columns=st.integers(1, 3),
    size=st.sampled_from([8, 9, 10, 11]),
    scheme=st.sampled_from(sorted(LABELS)),
    setting=st.sampled_from(["hanging", "bold", "indented", "spaced"]),
    justified=st.booleans(),
    furnished=st.booleans(),
)
def test_any_page_design_gives_back_the_rules_that_were_set(
    tmp_path_factory, seed, columns, size, scheme, setting, justified, furnished
):
    rules = rulebook(seed, 45, LABELS[scheme])
    style = {"size": size, "justified": justified}
    if setting == "hanging" and scheme in ("dotted", "plain"):
        paragraphs = story(rules, **style)
    elif setting == "indented":
        paragraphs = [para(f"{label}. {text}", first=14, after=0, **style) for label, text in rules.items()]
    else:
        opening = "<b>{}</b>" if setting == "bold" else "{}."
        paragraphs = [para(f"{opening.format(label)} {text}", **style) for label, text in rules.items()]
    path = tmp_path_factory.mktemp("design") / "rules.pdf"
    path.write_bytes(typeset(paragraphs, columns=columns, decorate=heads if furnished else None, height=500))
    book = read_rulebook([path])
    assert texts(book) == rules
    assert_well_formed(book)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_clauses_survive_columns(read, columns):
    book = read(harbour.as_pdf(columns=columns, height=300))
    assert [(rule.label, rule.title, tree(rule)) for rule in book.rules] == harbour.RULES


def test_spans_and_the_manifest_say_where_a_rule_is(read):
    book = read(
        drawn(
            lines("1. Cars must stop.", "2. Cars must wait for the green light and for the", top=700),
            lambda canvas: None,
            lines("marshal's signal.", "3. Cars must go."),
        )
    )
    assert book.rules[1].text == "Cars must wait for the green light and for the marshal's signal."
    assert [rule.pages for rule in book.rules] == [(1,), (1, 3), (3,)]
    left, top, _, bottom = book.rules[0].spans[0].box
    assert left == MARGIN
    assert top < HEIGHT - 700 < bottom < top + 13
    assert [(page.page, page.method, page.rules) for page in book.pages] == [
        (1, "text", ("1", "2")),
        (2, "blank", ()),
        (3, "text", ("2", "3")),
    ]
    assert len({page.sha256 for page in book.pages}) == 3


def test_the_order_of_drawing_does_not_matter(read):
    placed = [
        (MARGIN + 240 * (n // 20), 760 - 13 * (n % 20), f"{n + 1}. Car {n + 1} must stop at its own marked box.")
        for n in range(40)
    ]
    random.Random(1).shuffle(placed)
    book = read(drawn(lambda canvas: [canvas.drawString(*each) for each in placed]))
    assert texts(book) == {str(n): f"Car {n} must stop at its own marked box." for n in range(1, 41)}


def slanted_watermark(canvas, _):
    canvas.saveState()
    canvas.setFont("Helvetica-Bold", 60)
    canvas.rotate(40)
    canvas.drawString(300, 100, "DRAFT COPY")
    canvas.restoreState()


def level_watermark(canvas, _):
    canvas.setFont("Helvetica-Bold", 50)
    canvas.drawCentredString(WIDTH / 2, 420, "SUPERSEDED")


def margin_marks(canvas, page):
    canvas.setFont("Helvetica", 7)
    canvas.drawString(20, 700 - 36 * page, "Amended 2019")
    canvas.setFont("Helvetica", 10)
    canvas.drawString(WIDTH - 50, 600 - 24 * page, "|")


def line_numbers(canvas, _):
    canvas.setFont("Times-Roman", 10)
    for line in range(28):
        canvas.drawRightString(50, HEIGHT - MARGIN - 10 - 24 * line, str(line + 1))


@pytest.mark.parametrize("decorate", [slanted_watermark, level_watermark, margin_marks, line_numbers])
def test_what_is_stamped_on_the_page_is_not_in_the_rules(read, decorate):
    rules = rulebook(count=60)
    assert texts(read(typeset(story(rules), decorate=decorate))) == rules


def test_footnotes_and_their_marks_are_left_out_but_square_metres_stay(read):
    def footnote(canvas, page):
        if page == 1:
            canvas.setFont("Times-Roman", 7)
            canvas.drawString(MARGIN, 70, "2 As amended by the meeting of 1998, which also")
            canvas.drawString(MARGIN, 62, "set the fee.")

    rules = rulebook(count=50)
    rules["1.1"] = "A pit of 20 m<super size=6>2</super> must be kept clear.<super size=6>2</super> It must be dry."
    expected = rules | {"1.1": "A pit of 20 m² must be kept clear. It must be dry."}
    assert texts(read(typeset(story(rules), decorate=footnote))) == expected


@pytest.mark.parametrize(
    "entry", ["Rule {n}. {title} . . . . . . . . . . {n}", "Rule {n}. {title}", "{n}. {title} {n}"]
)
def test_the_contents_and_the_index_hold_no_rules(read, entry):
    titles = dict(enumerate(["Entries", "Flags", "Fuel", "Timing", "Protests"], 1))
    pages = [
        para("Contents", bold=True),
        *(para(entry.format(n=n, title=title)) for n, title in titles.items()),
        PageBreak(),
    ]
    for n, title in titles.items():
        pages += [para(f"Rule {n}. {title}", bold=True), para(f"The stewards must rule on {title.lower()}.")]
    pages += [PageBreak(), para("Index", bold=True), *(para(f"{title}, {n}") for n, title in titles.items())]
    assert texts(read(typeset(pages))) == {
        f"Rule {n}": f"The stewards must rule on {title.lower()}." for n, title in titles.items()
    }


def test_a_heading_across_the_page_parts_the_columns_above_it_from_those_below(read):
    def page(canvas):
        for band, top in enumerate((760, 600)):
            for column in (0, 1):
                first = 12 * band + 6 * column + 1
                rules = [f"{n}. Car {n} must stop at its own marked box." for n in range(first, first + 6)]
                lines(*rules, top=top, left=MARGIN + 240 * column)(canvas)
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawCentredString(WIDTH / 2, 630, "Rules for the second day of racing")

    book = read(drawn(page))
    assert labels(book) == [str(n) for n in range(1, 25)]
    assert book.rules[12].headings == ("Rules for the second day of racing",)


def test_a_figure_does_not_break_the_sentence_around_it(read):
    pages = [
        para(
            "1. Cars must line up on the grid in the order of their qualifying "
            "times, and no car may stand closer to the car ahead than the"
        ),
        PageBreak(),
        para("pole", size=7, indent=150),
        Spacer(1, 40),
        para("Figure 1: The grid", centred=True, after=20),
        para("length of one box."),
        para("2. Cars must wait, as Figure 1 shows."),
    ]
    book = read(typeset(pages))
    assert book.rules[0].text.endswith("the car ahead than the length of one box.")
    assert book.rules[1].text == "Cars must wait, as Figure 1 shows."


def test_a_hyphen_at_a_line_end_stays_only_if_the_word_has_one(read):
    book = read(
        drawn(
            lines(
                "1. A thrower who is out-of-bounds must tell the oppo-",
                "sition. A catch that is made when the player is out-of-",
                "bounds is void, and the opposition must take a pre-",
                "and post-match count of the discs under Rule 104-",
                "A before any player leaves the field for the inter-",
                "val.",
                "2. The opposition may waive the interval.",
            )
        )
    )
    assert book.rules[0].text == (
        "A thrower who is out-of-bounds must tell the opposition. "
        "A catch that is made when the player is out-of-bounds "
        "is void, and the opposition must take a pre- and post-match count of the discs under Rule 104-A before any "
        "player leaves the field for the interval."
    )


def test_ligatures_are_spelt_out(read):
    assert read("1. The ﬁrst ﬂag is oﬃcial.\n2. It is red.").rules[0].text == "The first flag is official."


@pytest.mark.parametrize("piece", ["line", "letter"])
def test_bold_that_is_made_by_overprinting_is_read_once(read, piece):
    def page(canvas):
        for n, top in ((1, 760), (2, 700)):
            heading = f"Rule {n} Pitt Access"
            starts = range(len(heading)) if piece == "letter" else [0]
            for start in starts:
                for shift in (0, 0.3):
                    x = MARGIN + shift + canvas.stringWidth(heading[:start])
                    canvas.drawString(x, top, heading[start] if piece == "letter" else heading)
            canvas.drawString(MARGIN, top - 20, "All staff must keep off the track.")

    assert [(rule.label, rule.title) for rule in read(drawn(page)).rules] == [
        ("Rule 1", "Pitt Access"),
        ("Rule 2", "Pitt Access"),
    ]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_is_read_upright_and_its_boxes_are_as_displayed(read, degrees):
    upright = drawn(lines("1. Cars must stop.", "2. Cars must wait."))
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(upright))
    writer.pages[0].rotate(degrees)
    writer.write(shown_turned := io.BytesIO())
    writer.pages[0].transfer_rotation_to_content()
    writer.write(drawn_turned := io.BytesIO())
    left, top, right, bottom = read(upright).rules[0].spans[0].box
    expected = {
        90: (HEIGHT - bottom, left, HEIGHT - top, right),
        180: (WIDTH - right, HEIGHT - bottom, WIDTH - left, HEIGHT - top),
        270: (top, WIDTH - right, bottom, WIDTH - left),
    }
    for pdf in (shown_turned, drawn_turned):
        book = read(pdf.getvalue())
        assert texts(book) == {"1": "Cars must stop.", "2": "Cars must wait."}
        assert book.rules[0].spans[0].box == pytest.approx(expected[degrees], abs=0.3)


def test_a_bookmark_makes_a_heading_of_plain_type(read):
    def page(canvas):
        lines(
            "Who may enter",
            "",
            "Any member may enter a car.",
            "",
            "What a car must have",
            "",
            "A car must have brakes.",
        )(canvas)
        canvas.bookmarkPage("page")
        canvas.addOutlineEntry("Who may enter", "page")
        canvas.bookmarkPage("again")
        canvas.addOutlineEntry("What a car must have", "again")

    assert texts(read(drawn(page))) == {
        "Who may enter": "Any member may enter a car.",
        "What a car must have": "A car must have brakes.",
    }


def test_an_italic_heading_with_a_full_stop_is_not_the_end_of_the_rule_above(read):
    book = read(typeset([para("1. Stand still."), para("<i>To march by the flank.</i>"), para("2. Face right.")]))
    assert texts(book) == {"1": "Stand still.", "2": "Face right."}
    assert book.rules[1].headings == ("To march by the flank.",)


def test_a_soft_hyphen_that_is_printed_inside_a_label_is_a_hyphen(read):
    book = read(drawn(lines("§ 104. Boats must stop.", "§ 104\xadA. Boats must wait.", "§ 105. Boats must go.")))
    assert labels(book) == ["§ 104", "§ 104-A", "§ 105"]


def test_citations_that_begin_lines_are_not_taken_for_a_table_of_contents(read):
    rule = "{}. Every driver must stop at the line as\nRule 2 requires, and must then wait as\nRule 2 requires too."
    book = read("\n".join(rule.format(number) for number in range(1, 5)))
    assert [each.text for each in book.rules] == [rule[4:].replace("\n", " ")] * 4
