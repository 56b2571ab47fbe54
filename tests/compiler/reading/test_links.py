from tests.compiler.reading import harbour


def cited(rule, links):
    return [(rule.text[link.start : link.end], link.rule, link.path) for link in links]


def loose(ends):
    return [(end.rule, end.text, end.candidates) for end in ends]


def test_references_lead_to_a_rule_and_a_clause(read):
    book = read(
        "§ 4.1 Speed\n\n(a) Keep slow, except under paragraphs (b)(1) and (2) of this section.\n\n"
        "(b) Go fast:\n\n(1) at sea; or\n\n(2) in a race.\n\n"
        "§ 4.2 Fines\n\nA breach of §§ 4.1(a) and 4.3 within 4.1 metres of a pier "
        "costs more, as § 9.9, § 4.1(z) and section 4.3 of the Ports Act say.\n\n"
        "§ 4.3 Wash\n\nMake no wash.\n"
    )
    speed, fines, _ = book.rules
    assert cited(speed, speed.references) == [("(b)(1)", "§ 4.1", "(b)(1)"), ("(2)", "§ 4.1", "(b)(2)")]
    assert cited(fines, fines.references) == [("4.1(a)", "§ 4.1", "(a)"), ("4.3", "§ 4.3", "")]
    assert [end.text for end in book.report.unresolved_references] == ["§ 9.9", "§ 4.1(z)", "section 4.3"]


def test_a_german_reference_spells_out_its_path(read):
    book = read(
        "§ 1 Tore\n\n(1) Tore sind zu.\n\n(2) Das gilt nicht für\n\n"
        "1. Gäste,\n\n2. Boten.\n\n§ 2 Buße\n\nEs gilt § 1 Abs. 2 Nr. 1.\n"
    )
    assert cited(book.rules[1], book.rules[1].references) == [("1 Abs. 2 Nr. 1", "§ 1", "(2)(1)")]


def test_where_numbering_restarts_a_reference_stays_in_its_own_part_or_is_ambiguous(read):
    part = "# Part {}\n\n1.1 Pipes must be sound.\n\n1.2 Pipes must be tested as in 1.1.\n\n"
    book = read(
        part.format("A")
        + part.format("B")
        + "# Part C\n\n0.1 Drains must meet paragraph 1.1.\n\n0.2 Drains must fall.\n"
    )
    assert [[link.rule for link in rule.references] for rule in book.rules] == [
        [],
        ["Part A, 1.1"],
        [],
        ["Part B, 1.1"],
        [],
        [],
    ]
    assert loose(book.report.ambiguous_references) == [("0.1", "paragraph 1.1", ("Part A, 1.1", "Part B, 1.1"))]


def test_a_defined_term_is_linked_to_its_definition(read):
    rules = read(harbour.as_markdown()).rules
    assert rules[1].defines == ("Vessel", "Fairway")
    assert cited(rules[2], rules[2].terms) == [("vessel", "Rule 2", "(a)"), ("fairway", "Rule 2", "(b)")]


def test_a_term_that_is_defined_twice_or_elsewhere_is_listed(read):
    book = read(
        "1. Night means the hours of darkness.\n\n2. In this part, night means 22:00 to 06:00.\n\n"
        "3. No boat may carry “dangerous goods” as defined in the Ports Act at night.\n"
    )
    assert loose(book.report.ambiguous_terms) == [("3", "night", ("1", "2"))]
    assert loose(book.report.unresolved_terms) == [("3", "dangerous goods", ())]


def test_a_paragraph_is_a_rule_where_labels_are_bare_numbers(read):
    rule = read("11. Stand still.\n\n12. Face right.\n\n13. Halt as in paragraph 11, by any means of stopping.").rules[
        2
    ]
    assert cited(rule, rule.references) == [("11", "11", "")]
    assert rule.defines == ()
