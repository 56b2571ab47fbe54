import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gymc.compiler.reading import read_rulebook
from tests.compiler.reading.views import assert_well_formed, paths, tree

COUNTERS = [
    "abcdefghijkl",
    [str(n) for n in range(1, 13)],
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"],
    "ABCDEFGHIJKL",
]


@pytest.fixture
def rule(read):
    return lambda body: read(f"## Rule 1 First\n\n{body}\n\n## Rule 2 Second\n\nNothing else applies.").rules[0]


def lists(depth=0):
    """A list, as the lists under each of its items."""
    item = st.just([]) if depth == 3 else st.one_of(st.just([]), st.just([]), st.deferred(lambda: lists(depth + 1)))
    return st.lists(item, min_size=2, max_size=11 if depth == 0 else 3)


def written(items, depth=0, path=""):
    for counter, children in zip(COUNTERS[depth], items, strict=False):
        yield f"{path}({counter})", f"({counter}) The crew must {'do this:' if children else 'rest.'}"
        yield from written(children, depth + 1, f"{path}({counter})") if children else ()


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(lists())
def test_any_tree_of_clauses_is_recovered_from_its_markers_alone(tmp_path_factory, items):
    expected, lines = zip(*written(items), strict=True)
    path = tmp_path_factory.mktemp("tree") / "rules.md"
    path.write_text("## Rule 1 Crew\n\n" + "\n\n".join(lines))
    book = read_rulebook([path])
    assert paths(book.rules[0]) == list(expected)
    assert_well_formed(book)


def test_a_citation_that_starts_a_line_is_not_an_item(rule):
    found = rule(
        "(a) Pilots must obey paragraph\n(b) of this rule and wait for two\n(2) minutes.\n(b) Pilots must land."
    )
    assert tree(found) == [
        (0, "(a)", "Pilots must obey paragraph (b) of this rule and wait for two (2) minutes."),
        (0, "(b)", "Pilots must land."),
    ]


def test_a_list_may_begin_on_its_parents_line(rule):
    found = rule("(a)(1) Stop.\n\n(2) Look.\n\n(b) Appeals. (1) Write.\n\n(2) Wait.")
    assert paths(found) == ["(a)", "(a)(1)", "(a)(2)", "(b)", "(b)(1)", "(b)(2)"]
    assert tree(found)[3:5] == [(0, "(b)", "Appeals."), (1, "(1)", "Write.")]


def test_flush_text_after_a_list_belongs_to_the_lists_parent(rule):
    found = rule("(1) Wer\n\n1. raucht oder\n2. lärmt,\n\nmuss gehen.\n\n(2) Das gilt immer.")
    assert tree(found) == [
        (0, "(1)", "Wer"),
        (1, "1.", "raucht oder"),
        (1, "2.", "lärmt,"),
        (1, "", "muss gehen."),
        (0, "(2)", "Das gilt immer."),
    ]
    assert paths(found) == ["(1)", "(1)(1)", "(1)(2)", "(1)", "(2)"]


def test_a_list_after_a_finished_sentence_is_not_its_child(rule):
    assert [depth for depth, _, _ in tree(rule("Boats are slow.\n\n(a) Wait.\n\n(b) Wave."))] == [0, 0, 0]
    assert [depth for depth, _, _ in tree(rule("Do the following.\n\n(a) Wait.\n\n(b) Wave."))] == [0, 1, 1]


def test_bullets_nest_by_their_indent(rule):
    assert [depth for depth, _, _ in tree(rule("Bring:\n\n- food\n  - bread\n  - milk\n- water"))] == [0, 1, 2, 2, 1]


def test_an_inserted_or_a_missing_item_does_not_end_the_list(rule):
    assert paths(rule("(1) Stop.\n\n(1a) Look.\n\n(2) Listen.\n\n(5) Go.")) == ["(1)", "(1a)", "(2)", "(5)"]


def test_a_subheading_stays_inside_its_rule(rule):
    found = rule("Boats must stop.\n\n### At night\n\nBoats must show a light.")
    assert [clause.kind for clause in found.clauses] == ["text", "heading", "text"]
