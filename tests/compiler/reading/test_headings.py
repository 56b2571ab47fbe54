"""The book's title, and headings, tables and page feet that must not cost a rule its text."""

import pytest

from tests.compiler.reading.typesetting import drawn, lines, para, typeset
from tests.compiler.reading.views import labels, paths, texts

RULES = ["1. Riders must wear a helmet.", "2. Riders must stop at the gate."]


@pytest.mark.parametrize("stated", ["E", "© 2021 Pony Club", "Copyright 2021 Pony Club", "Document1", "3 May 2021"])
def test_a_stated_title_that_is_none_gives_way_to_the_printed_one(read, stated):
    story = [para("Pony Club Rules", size=18, bold=True), *map(para, RULES)]
    assert read(typeset(story, title=stated)).title == "Pony Club Rules"


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("Copyright (c) 2021 Pony Club", "riding"),
        ("# © Pony Club\n\n## Arena Rules", "Arena Rules"),
        ("# Version 3\n\n## Copyright Policy", "Copyright Policy"),
        ("# Introduction", "riding"),
    ],
)
def test_an_imprint_is_not_the_title(read, front, title):
    assert read("\n\n".join([front, *RULES]), name="riding.md").title == title


def test_a_rule_whose_text_looks_like_a_title_is_kept(read):
    book = read("## 1. Hats\n\nWear one.\n\n## 2. Boots\n\nLong Leather Boots\n\n## 3. Whips\n\nCarry none.", "a.md")
    assert texts(book) == {"1": "Wear one.", "2": "Long Leather Boots", "3": "Carry none."}


def test_a_lettered_subheading_as_large_as_the_heading_stays_in_its_rule(read):
    book = read(
        "## Rule 1 Falls\n\n## A. Riders\n\nThey must walk.\n\n## B. Ponies\n\nThey must rest.\n\n"
        "## Rule 2 Time\n\nThe clock must run.",
        name="a.md",
    )
    assert texts(book)["Rule 1"] == "A. Riders\nThey must walk.\nB. Ponies\nThey must rest."


def test_an_item_that_is_styled_as_a_heading_stays_in_its_rule(read):
    book = read("Rule 1. Riders must:\n\n## (a) salute; and\n\n(b) halt.\n\nRule 2. Ponies must rest.", name="a.md")
    assert texts(book)["Rule 1"] == "Riders must:\n(a) salute; and\n(b) halt."


@pytest.mark.parametrize("opening", ["## Tack\n\n**Riders must not:**", "## Rule 1 Riders Must Not:"])
def test_a_lead_in_that_is_set_as_a_heading_stays_with_its_list(read, opening):
    second = "## Rule 2 Rest" if "Rule" in opening else "## Rest"
    book = read(f"{opening}\n\n- use spurs on a pony.\n\n{second}\n\nPonies must rest at noon.", name="a.md")
    assert book.rules[0].text.lower().startswith("riders must not:\n")


def test_a_heading_that_is_printed_again_does_not_start_a_rule(read):
    book = read(
        "## Rule 1 Falls\n\nRiders must walk.\n\n## Rule 1 Falls (continued)\n\nPonies must rest.\n\n"
        "## Rule 2 Time\n\nThe clock must run.",
        name="a.md",
    )
    assert texts(book) == {"Rule 1": "Riders must walk.\nPonies must rest.", "Rule 2": "The clock must run."}


def test_the_words_after_a_title_and_its_dash_are_text_even_in_bold(read):
    book = read("**1. Falls.—Every**\n\nrider must walk.\n\n**2. Time.—The**\n\nclock must run.", name="a.md")
    assert [(rule.title, rule.text) for rule in book.rules] == [
        ("Falls", "Every rider must walk."),
        ("Time", "The clock must run."),
    ]


def test_the_signatures_are_not_part_of_the_last_rule(read):
    book = read("\n\n".join([*RULES, "Done at least twice, this is enough.", "Done at Exeter, 3 May 2021."]))
    assert texts(book)["2"] == "Riders must stop at the gate.\nDone at least twice, this is enough."


def test_a_paragraph_end_after_every_line_is_undone(read):
    first, second = "Every rider who enters the arena must show the steward a", "card for horse number {}."
    book = read("".join(f"<p>{n}. {first}</p><p>{second.format(n)}</p>" for n in range(1, 7)), name="a.html")
    assert texts(book) == {str(n): f"{first} {second.format(n)}" for n in range(1, 7)}


TABLE = (
    "| Area | No. | Requirement | Level |\n|---|---|---|---|\n"
    "| Yard | 1.1 | Sweep the yard every day. | Basic |\n| Barn | 1.2 | Lock the barn at dusk. | |\n"
)


def test_the_rows_of_a_table_of_requirements_are_rules(read):
    assert texts(read(TABLE, name="a.md")) == {
        "1.1": "Sweep the yard every day.\nArea: Yard\nLevel: Basic",
        "1.2": "Lock the barn at dusk.\nArea: Barn",
    }


def test_a_table_that_cites_rules_stays_a_table(read):
    book = read(f"1.1 Grooms must sweep.\n\n1.2 Grooms must lock up.\n\n1.3 The checks are:\n\n{TABLE}", name="a.md")
    assert (labels(book), len(book.rules[2].tables)) == (["1.1", "1.2", "1.3"], 1)


def test_a_line_close_above_the_foot_of_the_page_is_kept(read):
    def page(number):
        def draw(canvas):
            lines(f"{number}.1 Riders must stop at gate {number}.")(canvas)
            lines("Pony Club Rules", f"Page {number} of 4", top=60)(canvas)
            if number == 2:
                lines("2.2 Riders must lead their ponies across the road and into the yard.", top=73)(canvas)

        return draw

    assert labels(read(drawn(*map(page, range(1, 5))))) == ["1.1", "2.1", "2.2", "3.1", "4.1"]


def test_a_footnote_as_large_as_the_text_is_left_out(read):
    def page(canvas):
        lines("1. Riders must obey the Act", "2. Riders must stop at the gate.", pitch=30)(canvas)
        canvas.drawString(100, 80, "Passed in 1964, and since amended.")
        canvas.setFont("Helvetica", 6)
        canvas.drawString(70 + canvas.stringWidth("1. Riders must obey the Act", "Helvetica", 10), 763.5, "1")
        canvas.drawString(70, 85, "1")

    assert texts(read(drawn(page))) == {"1": "Riders must obey the Act", "2": "Riders must stop at the gate."}


def test_chinese_and_japanese_markers_nest(read):
    first = "第一条 会员应当：\n\n一、缴费：\n\n（一）年费；\n\n（二）会费。\n\n二、守时。"
    book = read(f"{first}\n\n第二条 须知：\n\n① 安静。\n\n② 整洁。")
    assert [paths(rule) for rule in book.rules] == [["", "(一)", "(一)(一)", "(一)(二)", "(二)"], ["", "(1)", "(2)"]]
