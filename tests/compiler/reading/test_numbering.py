import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gymc.compiler.reading import read_rulebook
from gymc.errors import InputError
from tests.compiler.reading.views import labels, texts

SCHEMES = [
    ["§ 107.49", "§ 107.51", "§ 107.100"],
    ["17.2.1.2", "17.2.1.3", "17.2.2"],
    ["T 7.1.1", "T 7.1.2", "T 7.2.1", "EV 1.1.1", "EV 1.1.2"],
    ["GR.1.1", "GR.1.2", "GR.2.1"],
    ["G101", "G102", "G201", "R101"],
    ["Rule 4", "Rule 4.1", "Rule 5", "Rule 26"],
    ["Article 5", "Article 5 bis", "Article 6"],
    ["ARTICLE IV", "ARTICLE V", "ARTICLE VI"],
    ["Article premier", "Article 2", "Article 3"],
    ["Article L111-1", "Article L111-2", "Article L112-1"],
    ["Artículo 1", "Artículo 2", "Artículo 3"],
    ["Art. 9º", "Art. 10", "Art. 10-A", "Art. 11"],
    ["LAW 40", "LAW 41", "LAW 42"],
    ["Sec. 12-1", "Sec. 12-2", "Sec. 12-31"],
    ["103", "104", "104-A", "104-B", "105"],
    ["100.1", "100.1a", "100.1b", "100.2"],
    ["1 §", "2 §", "2 a §", "3 §"],
    ["4.A", "4.A.1", "4.A.2", "4.B"],
    ["I", "II", "III", "IV"],
    ["2.1", "2.11", "2.12", "2.2", "2.21", "3.1"],
    ["第一条", "第二条", "第十二条"],
    ["제1조", "제2조", "제3조"],
    ["Article Nineteen", "Article Twenty", "Article Twenty-one"],
    ["Article Twelfth", "Article Thirteenth", "Article Fourteenth"],
]


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: ascii(scheme[1]))
def test_labels_are_kept_as_printed(read, scheme):
    rules = {label: f"The team must field {n} players." for n, label in enumerate(scheme, 5)}
    close = "" if scheme[0][-1] in "§条조" else "."
    assert texts(read("\n\n".join(f"{label}{close} {text}" for label, text in rules.items()))) == rules


def test_labels_may_alternate_digits_and_letters(read):
    scheme = ["1a", "1a1", "1a2", "1b", "2a"]
    assert labels(read("\n".join(f"- {label}) Judges must watch." for label in scheme), name="rules.md")) == scheme


@st.composite
def dotted_numbers(draw):
    number, found = [1, 1], []
    for move in draw(st.lists(st.integers(-2, 1), min_size=4, max_size=40)):
        found.append(".".join(map(str, number)))
        if move == 1 and len(number) < 5:
            number.append(1)
        else:
            number = number[: max(1, len(number) + min(move, 0))]
            number[-1] += 1
            number += [1] * (len(number) == 1)
    return found


DECOYS = [
    "{other} and the notes to it.",
    "2.5 metres of the line.",
    "12 March 2019 or later.",
    "1.1.2020 at noon.",
    "Rule {other} of the code.",
]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(dotted_numbers(), st.data())
def test_a_reference_a_date_or_a_measurement_that_starts_a_line_is_no_label(tmp_path_factory, numbers, data):
    lines = {
        number: [
            "Every player must stay within the limits that are set by",
            data.draw(st.sampled_from(DECOYS)).format(other=data.draw(st.sampled_from(numbers))),
        ]
        for number in numbers
    }
    path = tmp_path_factory.mktemp("decoys") / "rules.txt"
    path.write_text("\n".join(f"{number} {first}\n{second}" for number, (first, second) in lines.items()))
    book = read_rulebook([path])
    assert texts(book) == {number: " ".join(both) for number, both in lines.items()}
    assert [rule.parent for rule in book.rules] == [n.rpartition(".")[0] if n.count(".") > 1 else None for n in numbers]
    assert book.report.gaps == ()


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from([0, 0, 2, 3, 6]), min_size=3, max_size=15), st.sampled_from(["{}.", "Rule {}.", "3.{}"])
)
def test_a_numbered_list_inside_a_rule_stays_inside_it(tmp_path_factory, lengths, form):
    parts = []
    for number, length in enumerate(lengths, 1):
        parts.append(f"{form.format(number)} Teams must bring {'these:' if length else 'a ball.'}")
        parts += [f"    {item}. A spare shirt of size {item}." for item in range(1, length + 1)]
    path = tmp_path_factory.mktemp("lists") / "rules.txt"
    path.write_text("\n\n".join(parts))
    book = read_rulebook([path])
    assert labels(book) == [form.format(number).rstrip(".") for number in range(1, len(lengths) + 1)]
    assert [len(rule.clauses[0].children) for rule in book.rules] == lengths


def test_numbering_that_restarts_gives_distinct_ids(read):
    book = read(
        "ARTICLE I. NAME\n\nThe club is the Otters.\n\nARTICLE II. MEMBERS\n\nSection 1. Anyone may join.\n\n"
        "Section 2. Members must swim.\n\nARTICLE III. OFFICERS\n\nSection 1. The chair is elected.\n"
    )
    assert [(rule.id, rule.label) for rule in book.rules] == [
        ("ARTICLE I", "ARTICLE I"),
        ("ARTICLE II, Section 1", "Section 1"),
        ("Section 2", "Section 2"),
        ("ARTICLE III, Section 1", "Section 1"),
    ]


def test_paragraph_numbers_that_run_through_the_sections_are_the_rules(read):
    sections = [
        f"## Section {n + 1} Drill\n\n" + "".join(f"{3 * n + k}. Stand still.\n\n" for k in (1, 2, 3)) for n in range(4)
    ]
    assert labels(read("".join(sections))) == [str(n) for n in range(1, 13)]


def test_the_paragraph_signs_of_an_article_are_its_clauses(read):
    article = (
        "Art. {}º O clube deve abrir:\n\nI - aos sábados;\n\nII - aos domingos.\n\n"
        "§ 1º O sócio deve pagar a sua quota.\n\n§ 2º A quota é anual.\n\n"
    )
    book = read("".join(article.format(n) for n in (1, 2, 3)))
    assert labels(book) == ["Art. 1º", "Art. 2º", "Art. 3º"]
    assert [clause.path for top in book.rules[0].clauses for clause in top.walk()] == ["", "(I)", "(II)", "(1)", "(2)"]
    assert book.language == "pt"


def test_reserved_numbers_are_neither_rules_nor_gaps_and_missing_ones_are_gaps(read):
    book = read(
        "§ 1 Hunde sind an der Leine zu führen.\n\n§ 2 (weggefallen)\n\n§§ 3 bis 5 (weggefallen)\n\n"
        "§ 6 Das Baden ist nicht erlaubt.\n\n§ 7 Boating [Reserved]\n\n"
        "§ 8 Das Tor ist zu schließen.\n\n§ 11 Der Park ist offen.\n"
    )
    assert labels(book) == ["§ 1", "§ 6", "§ 8", "§ 11"]
    assert book.report.reserved == ("§ 2", "§§ 3 bis 5", "§ 7")
    assert book.report.gaps == ("§ 8 → § 11",)
    assert book.language == "de"


def test_amendment_notes_are_left_out_but_other_brackets_stay(read):
    book = read(
        "Rule 1. A party must file a notice. (See Form 3 of 1999.)\n\n"
        "(As amended Apr. 30, 2007, eff. Dec. 1, 2007.)\n\n"
        "Rule 2. The clerk must keep a docket. [Ord. 12, 1985]\n"
    )
    assert texts(book) == {
        "Rule 1": "A party must file a notice. (See Form 3 of 1999.)",
        "Rule 2": "The clerk must keep a docket.",
    }


@pytest.mark.parametrize(
    "form",
    [
        "**{n}. {title}.** {text}",
        "{n}. **{title}** – {text}",
        "Section {n}. {title}. {text}",
        "Sec. {n}. {title}.—{text}",
        "Article {n}\n\n({title})\n\n{text}",
    ],
)
def test_a_title_is_parted_from_the_text(read, form):
    rules = [
        ("Annual Dues", "Members must pay in May."),
        ("Guests", "A guest must sign in."),
        ("Pets", "Dogs must wait."),
    ]
    book = read(
        "\n\n".join(form.format(n=n, title=title, text=text) for n, (title, text) in enumerate(rules, 1)), name="a.md"
    )
    assert [(rule.title, rule.text) for rule in book.rules] == rules


def test_an_emphasised_subject_is_not_a_title(read):
    book = read("1. **Members** must pay in May.\n2. **Guests** must sign in.", name="a.md")
    assert [(rule.title, rule.text) for rule in book.rules] == [
        ("", "Members must pay in May."),
        ("", "Guests must sign in."),
    ]


def test_text_set_flush_after_numbered_items_goes_back_to_their_lead_in(read):
    book = read(
        "1.1 If it is not clear:\n    1.1.1 who scored, or\n    1.1.2 who fouled,\n\n"
        "    the point must be replayed.\n\n1.2 Play goes on."
    )
    assert texts(book)["1.1"] == "If it is not clear:\nthe point must be replayed."
    assert texts(book)["1.1.2"] == "who fouled,"


def test_a_document_with_no_numbering_falls_back_to_its_headings_and_says_so(read):
    book = read(
        "# Office policy\n\n## Laptops\n\nStaff must lock their screens.\n\n"
        "Losses must be reported.\n\n## Visitors\n\nVisitors must sign in.\n"
    )
    assert texts(book) == {
        "Laptops": "Staff must lock their screens.\nLosses must be reported.",
        "Visitors": "Visitors must sign in.",
    }
    assert book.report.numbering == "headings"
    assert "no numbering" in book.report.warnings[0]


def test_a_document_with_no_headings_falls_back_to_its_paragraphs(read):
    book = read("Staff must lock their screens.\n\nVisitors must:\n\n- sign in; and\n- wear a badge.\n")
    assert texts(book) == {
        "¶ 1": "Staff must lock their screens.",
        "¶ 2": "Visitors must:\n- sign in; and\n- wear a badge.",
    }


def test_the_share_of_text_in_no_rule_is_reported(read):
    preamble, rule = "We wrote these rules last winter.", "Boats must stop at the red light."
    assert read(f"{preamble}\n\n1. {rule}\n\n2. {rule}\n\n3. {rule}").report.unassigned_share == 0.25


def test_a_label_pattern_overrules_the_guess(read):
    text = "REQ/a1: Pumps must be\nprimed.\nREQ/a2: Valves must:\n1. open;\n2. close.\n"
    assert texts(read(text, label_pattern=r"REQ/\w+")) == {
        "REQ/a1": "Pumps must be primed.",
        "REQ/a2": "Valves must:\n1. open;\n2. close.",
    }


@pytest.mark.parametrize("pattern", ["(", "x*", r"Law \d+"])
def test_a_useless_label_pattern_is_refused(read, pattern):
    with pytest.raises(InputError, match="--label-pattern"):
        read("1. Boats must stop.\n2. Boats must go.", label_pattern=pattern)


def test_a_given_language_overrules_the_guess(read):
    assert read("1. Boats must stop.\n2. Boats must go.", language="de-CH").language == "de"
    with pytest.raises(InputError, match="--language"):
        read("1. Boats must stop.", language="German")


def test_numbers_in_brackets_are_labels_where_there_are_no_others(read):
    book = read("(1) Members must pay.\n\n(2) Guests must:\n\n(a) sign in; and\n\n(b) behave.\n\n(3) Dogs must wait.")
    assert texts(book) == {
        "(1)": "Members must pay.",
        "(2)": "Guests must:\n(a) sign in; and\n(b) behave.",
        "(3)": "Dogs must wait.",
    }


def test_a_heading_above_each_number_is_its_title(read):
    book = read(
        "**Citation**\n\n1.—(1) This is the Boat Order.\n\n(2) It starts in May.\n\n**Duty**\n\n2. Boats must stop.\n"
    )
    assert [(rule.label, rule.title, rule.text[:12]) for rule in book.rules] == [
        ("1", "Citation", "(1) This is "),
        ("2", "Duty", "Boats must s"),
    ]


def test_a_penalty_stays_with_its_rule_and_a_glossary_does_not(read):
    book = read(
        "G101 Stay off the field.\n\nViolation: Yellow Card\n\nG102 Wear shoes.\n\nGlossary\n\nThe field is the grass."
    )
    assert texts(book) == {"G101": "Stay off the field.\nViolation: Yellow Card", "G102": "Wear shoes."}
