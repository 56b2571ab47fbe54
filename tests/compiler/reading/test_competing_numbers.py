"""Books in which something other than the rules is numbered too."""

import shlex

import pytest

from tests.compiler.reading.views import labels, texts

TOPICS = ["Oars", "Buoys", "Crews", "Lanes", "Flags", "Wash", "Starts", "Coxes", "Hulls", "Bells", "Kit", "Fog"]


def paragraphs(*parts):
    return "\n\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def suggested_pattern(book):
    (warning,) = book.report.warnings
    _, pattern = shlex.split(warning[warning.index("--label-pattern") :].removesuffix("."))
    return pattern


@pytest.mark.parametrize("item", ["({})", "{}.", "{})"])
@pytest.mark.parametrize("rule", ["Rule {}.", "{}.", "2.{}"])
@pytest.mark.parametrize("place", [2, 4])
def test_a_long_list_stays_inside_its_rule_in_a_short_book(read, rule, item, place):
    rules = [f"{rule.format(n)} Crews must check the {TOPICS[n].lower()}." for n in range(1, 5)]
    rules[place - 1 : place] = [
        f"{rule.format(place)} Crews must not borrow these:",
        *(f"{item.format(n)} The spare rigger on shelf {n};" for n in range(1, 49)),
        f"{item.format(49)} The trailer.",
    ]
    book = read(paragraphs(rules))
    assert labels(book) == [rule.format(n).rstrip(".") for n in range(1, 5)]
    assert len(book.rules[place - 1].clauses[0].children) == 49


def test_the_warning_about_a_long_list_gives_a_pattern_that_makes_it_the_rules(read):
    text = paragraphs(
        "Section 1. This order applies to the lake.\n\nSection 2. It starts in May.\n\nSection 3. The rules are:",
        [f"({n}) Crews must check the {topic.lower()}." for n, topic in enumerate(TOPICS, 1)],
    )
    assert labels(read(text)) == ["Section 1", "Section 2", "Section 3"]
    assert labels(read(text, label_pattern=suggested_pattern(read(text)))) == [f"({n})" for n in range(1, 13)]


ARTICLES = [
    f"Article {n}\n\n{topic}\n\n1. This Order lays down how the {topic.lower()} are checked on each regatta day, "
    f"and by whom, and at what cost.\n\n2. Crews must check the {topic.lower()}."
    for n, topic in enumerate(TOPICS[:4], 1)
]


def recitals(form):
    return [f"{form.format(n)} Rowing has grown, and lane {n} should be made safe for all." for n in range(1, 61)]


@pytest.mark.parametrize("form", ["({})", "{}."])
def test_recitals_are_left_out_and_named(read, form):
    text = paragraphs("Whereas:", recitals(form), "HAS ADOPTED THIS ORDER:", ARTICLES)
    book = read(text)
    assert labels(book) == ["Article 1", "Article 2", "Article 3", "Article 4"]
    first = form.format(1).rstrip(".")
    assert f"recitals {first} to " in book.report.warnings[0]
    assert labels(read(text, label_pattern=suggested_pattern(book)))[0] == first


def test_recitals_with_nothing_after_them_are_the_rules(read):
    assert len(read(paragraphs("Whereas:", recitals("({})"))).rules) == 60


def test_articles_after_a_long_numbered_preamble_are_not_lost(read):
    assert labels(read(paragraphs(recitals("{}."), ARTICLES)))[-4:] == [f"Article {n}" for n in range(1, 5)]


NUMBERS = [f"{chapter}.{n}" for chapter in (1, 2, 3) for n in (1, 2, 3, 4)]
BODY = [f"{label} Crews must check the {topic.lower()}." for label, topic in zip(NUMBERS, TOPICS, strict=True)]
RULES = dict(rule.split(" ", 1) for rule in BODY)
ALPHABETICAL = sorted(zip(TOPICS, NUMBERS, strict=True))


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        ("# Index", "{topic}, {label}"),
        ("# Index", "{label} {topic}"),
        ("# Appendix E: Index of rules", "{label} {topic}, checking of"),
        ("# Index", "{label} {topic}, when allowed."),
        ("# Index", "{topic} . . . . . . . . . . . . . . . . {label}, 3.4"),
        ("SUBJECT INDEX", "{topic}\n\n{label}, 3.4"),
        ("# Where to look", "{label} {topic}"),
    ],
)
def test_an_index_that_cites_the_rules_holds_none(read, heading, entry):
    index = [entry.format(topic=topic, label=label) for topic, label in ALPHABETICAL]
    assert texts(read(paragraphs(BODY, heading, index), name="a.md")) == RULES


def test_rules_after_an_index_are_read(read):
    index = [f"{topic}, {label}" for topic, label in ALPHABETICAL]
    book = read(paragraphs(BODY, "# Index", index, "# Late changes", "4.1 Wear a hat.\n\n4.2 Bring water."), "a.md")
    assert texts(book) == RULES | {"4.1": "Wear a hat.", "4.2": "Bring water."}


def test_an_annex_that_is_named_at_the_front_does_not_hold_the_rules(read):
    text = paragraphs(
        "Appendix E Juniors", BODY, "Appendix E Juniors", "1.1 Juniors must swim.\n\n1.2 Parents may watch."
    )
    book = read(text)
    assert [rule.id for rule in book.rules if "Appendix" in f"{rule.id}{rule.headings}"] == [
        "Appendix E, 1.1",
        "Appendix E, 1.2",
    ]


def test_plainly_numbered_guidelines_after_the_appendices_are_rules(read):
    body = [rule + " The umpire must watch while they do so." * 6 for rule in BODY]
    guidelines = [f"{n}. A race may be rowed again on day {n}." for n in range(1, 5)]
    sources = [f"{n}. Handbook of rowing, volume {n}." for n in range(1, 5)]
    appendix = "# Appendix A Juniors\n\nA.1 Juniors must swim.\n\nA.2 Parents may watch."
    book = read(paragraphs(body, appendix, "# Guidelines", guidelines, "# Sources", sources), name="a.md")
    assert labels(book) == [*NUMBERS, "A.1", "A.2", "1", "2", "3", "4"]


def test_lettered_headings_after_the_rules_are_rules(read):
    comments = [f"## {letter}. Weather\n\nUmpires must stop race {letter}." for letter in "ABC"]
    assert labels(read(paragraphs(BODY, "# Comments", comments), name="a.md")) == [*NUMBERS, "A", "B", "C"]


def test_a_second_numbering_that_is_in_no_rule_is_named_with_its_pattern(read):
    body = [f"{n}. Crews must check the buoys of lane {n} before they go afloat." for n in range(1, 81)]
    text = paragraphs(body, "# Terms of sale", [f"Clause {n}. No refund is given." for n in (1, 2, 3)])
    book = read(text, name="a.md")
    assert len(book.rules) == 80
    assert labels(read(text, "a.md", label_pattern=suggested_pattern(book))) == ["Clause 1", "Clause 2", "Clause 3"]


def test_labels_that_restart_again_and_again_are_doubted(read):
    parts = [
        f"## {topic}\n\n1. Crews must check the {topic}.\n\n2. Umpires may look at the {topic}." for topic in TOPICS
    ]
    (warning,) = read(paragraphs(parts), name="a.md").report.warnings
    assert "12 rules are labelled 1" in warning
    assert "--label-pattern" in warning


def test_a_plain_book_has_no_warning(read):
    assert read(paragraphs(BODY)).report.warnings == ()


def test_a_number_that_the_author_used_twice_gives_two_rules(read):
    book = read(paragraphs(BODY[:2], "1.2 Coxes must steer.", BODY[2:]))
    assert [rule.id for rule in book.rules[:4]] == ["1.1", "1.2 #1", "1.2 #2", "1.3"]


def test_an_annex_that_cites_headings_adds_no_rules(read):
    rules = [f"## Rule {n} {topic}\n\nCrews must check them." for n, topic in enumerate(TOPICS[:6], 1)]
    cited = [f"## Rule {n} {TOPICS[n - 1]}\n\nThis helps the insurer." for n in (3, 5)]
    assert len(read(paragraphs(rules, "# Appendix A Insurance", cited), name="a.md").rules) == 6


def test_a_rule_that_lists_other_rules_keeps_its_list(read):
    waived = [f"{label} {topic}" for topic, label in zip(TOPICS, NUMBERS, strict=True)]
    body = [f"Rule {entry}. Crews must check them." for entry in waived]
    book = read(paragraphs(body, "Rule 4.1 Waivers. The umpire may waive:", waived))
    assert book.rules[-1].text.split("\n") == ["The umpire may waive:", *waived]
