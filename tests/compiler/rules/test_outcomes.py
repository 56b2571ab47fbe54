"""Outcomes, tables, lists, years, times and business days, each against values worked out by hand."""

import re
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest

from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.dimensions import business_days_from
from gymc.compiler.rules.examples import check_examples
from gymc.compiler.rules.judge import Question
from gymc.compiler.rules.prose import Writer, said
from gymc.errors import InputError
from tests.compiler.rules.loading import facts_of, judged, load

DOCS = (Path(__file__).parents[3] / "docs/specs.md").read_text("utf-8")
OUTCOMES, TABLE, LIST = (
    re.search(rf"### {name}\n.*?```yaml\n(.*?)```", DOCS, re.DOTALL)[1] for name in ("Outcomes", "Tables", "Lists")
)


def values(text, name, **given):
    program = load(text)
    found = Question(program, node := program.named[name]).answers(facts_of(program, **given), program.declared)
    return {None if value is None else said(node, value) for value in found}


@pytest.mark.parametrize(
    ("given", "expected", "refund"),
    [
        ({"booked": 24, "arrived": "no"}, {"yes"}, {"$80"}),
        ({"booked": 25, "insured": "no"}, {"no"}, {"$0"}),
        ({"insured": "yes", "arrived": "yes"}, {"no"}, {"$0"}),
        ({"booked": 25, "arrived": "no"}, {"yes", "no"}, {"$0", "$80"}),
    ],
)
def test_a_permission_stands_alone_and_serves_as_a_condition(given, expected, refund):
    assert (values(OUTCOMES, "may_cancel", **given), values(OUTCOMES, "refund", **given)) == (expected, refund)


def test_an_outcome_has_words_and_an_exception_elsewhere_overrides_it():
    assert [values(OUTCOMES, "sanction", warnings=n) for n in (1, 2, 4)] == [{"nothing"}, {"a fine"}, {"eviction"}]
    excepted = OUTCOMES + "  - {outcome: sanction, overrides: 3, when: insured, is: a letter}\n"
    assert values(excepted, "sanction", warnings=4, insured="yes") == {"a letter"}
    assert review(load(excepted)).warnings == []
    assert "contradict" in review(load(excepted.replace("overrides: 3, ", ""))).warnings[0]


def test_without_otherwise_a_rule_is_silent_on_other_cases():
    assert values(OUTCOMES.replace("    otherwise: no\n", ""), "may_cancel", booked=30, insured="no") == {None}


def test_a_floor_does_not_reach_the_value_for_other_cases():
    text = "variables: {late: it is late}\nrules: [{amount: fine, when: late, is: $3, at least: $5, otherwise: $0}]"
    assert [values(text, "fine", late=late) for late in ("yes", "no")] == [{"$5"}, {"$0"}]


@pytest.mark.parametrize(
    ("tier", "weight", "fee"),
    [("plain", 10, "$5"), ("plain", 10.1, "$9"), ("plain", 31, None), ("silver", 30, "$4"), ("gold", 31, "$12")],
)
def test_a_table_gives_the_first_cell_that_fits(tier, weight, fee):
    assert values(TABLE, "parcel_fee", tier=tier, weight=weight) == {fee}


def test_a_row_that_lacks_a_column_does_not_borrow_it_from_the_next():
    text = """
    variables: {age: {unit: years}, member: the guest is a member}
    rules: [{outcome: class, by: [age, member], table: {below 16 years: {yes: cub}, otherwise: {yes: full, no: day}}}]
    """
    assert [values(text, "class", age=age, member="no") for age in (15, 16)] == [{None}, {"day"}]


def test_a_list_is_summed_and_counted_as_far_as_it_goes():
    assert values(LIST, "total_fee", bags=3, weight_1=20, weight_2=20, weight_3=24) == {"$95"}
    assert values(LIST, "total_fee", bags=1, weight_1=24, weight_2=30) == {"$60"}
    verdicts = [judged(LIST, bags=bags, weight_1=31, weight_2=30, weight_3=32).verdict for bags in (2, 3)]
    assert verdicts == ["complies", "violates"]
    heaviest = LIST + "  - {amount: heaviest, is: max(weight)}\n"
    assert values(heaviest, "heaviest", bags=2, weight_1=9, weight_2=12, weight_3=30) == {"12 kg"}
    assert load(LIST).variables["weight_2"].says == "the second bag weighs {}"


MOMENTS = """
variables: {built: year, left: time, back: time, sold: date}
rules:
  - {when: built is before 1990, must: back is no later than 22:30}
  - {amount: absence, is: back - left}
  - {amount: due, is: sold + 5 business days}
"""


def test_years_times_and_business_days():
    assert [judged(MOMENTS, built=1989, back=back).verdict for back in ("22:30", "22:31")] == ["complies", "violates"]
    assert values(MOMENTS, "absence", left="09:15", back="10:00") == {"45 minutes"}
    assert values(MOMENTS, "due", sold="2026-04-02") == {"2026-04-09"}
    program = load(MOMENTS)
    assert Writer(program).lines(program.rules[0]) == [
        ("", "If the built is before 1990, the back must be no later than 22:30.")
    ]


def test_business_days_agree_with_numpy():
    for start in (date(2026, 3, 2) + timedelta(days) for days in range(5)):
        assert all(business_days_from(start, n) == np.busday_offset(start, n) for n in range(-12, 13))


def test_a_worked_example_checks_an_outcome():
    program = load(OUTCOMES + "examples: [{given: {warnings: 3}, outcomes: {sanction: eviction}}]")
    with pytest.raises(InputError, match="says that sanction is eviction, but the rules give a fine"):
        check_examples(program, ())


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (OUTCOMES, "    question: May the guest cancel the booking?\n", "", "needs its `question`"),
        (OUTCOMES, "when: may_cancel, ", "", "`otherwise` needs `when` or `unless`"),
        (OUTCOMES, "when: may_cancel", "when: sanction", "sanction is a choice"),
        (OUTCOMES, "when: may_cancel", "when: sanction is prison", "`prison` is not a choice of sanction"),
        (TABLE, "plain: {", "plane: {", "`plane` is not a choice of tier"),
        (TABLE, "by: [tier, weight]", "by: tier", "two for a table of rows"),
        (TABLE, "up to 10 kg", "up to 10 m", "cannot compare mass and length"),
        (LIST, "max: 4", "max: 40", "`max` up to 8"),
        (LIST, "sum(bag_fee)", "sum(bags)", "goes over the items of a list"),
        (MOMENTS, "22:30", "22:70", "not a time of day"),
    ],
)
def test_a_mistake_in_these_forms_has_a_line_and_a_cure(text, old, new, message):
    with pytest.raises(InputError, match=f"line \\d+: .*{message}"):
        load(text.replace(old, new, 1))
