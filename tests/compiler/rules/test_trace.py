from fractions import Fraction

from gymc.compiler.rules.judge import Bench, Question
from tests.compiler.rules.loading import facts_of, load

PROGRAM = load("""
    variables: {speed: {unit: m/s}, fog: there is fog, dark: it is dark, rescue: it is urgent, nights: {counts: night}}
    rules:
      - {when: fog or dark, must not: speed > 5 m/s, unless: rescue}
      - {amount: rate, by: nights, tiers: [{up to: 3, is: $10}, {up to: 7, is: $8.50}, {is: $7}]}
      - {amount: fee, is: rate * nights}
""")


def used(question, **given):
    steps = question.trace(facts_of(PROGRAM, **given))
    return [(step.clause, step.node.name or step.node.op, step.value) for step in steps]


def test_a_breach_uses_the_condition_that_held_then_the_act_then_the_exception():
    assert used(Bench(PROGRAM, PROGRAM.rules[:1]), fog="no", dark="yes", speed=6, rescue="no") == [
        ("when", "dark", 1),
        ("when", "or", 1),
        ("must not", "speed", 6),
        ("must not", ">", 1),
        ("must not", "not", 0),
        ("unless", "rescue", 0),
    ]


def test_a_trace_stops_at_the_clause_that_settles_it_and_marks_what_is_unknown():
    bench = Bench(PROGRAM, PROGRAM.rules[:1])
    assert {clause for clause, _, _ in used(bench, fog="no", dark="no", speed=6)} == {"when"}
    assert used(bench, fog="yes", speed=6)[-1] == ("unless", "rescue", None)


def test_an_amount_shows_the_tiers_that_were_tried_and_its_arithmetic():
    steps = Question(PROGRAM, PROGRAM.named["fee"]).trace(facts_of(PROGRAM, nights=5))
    sums = [(step.rule.label, step.node.op, step.operands, step.value) for step in steps if step.node.op in ("<=", "*")]
    assert sums == [
        ("Rule 2", "<=", (5, 3), 0),
        ("Rule 2", "<=", (5, 7), 1),
        ("Rule 3", "*", (Fraction("8.5"), 5), Fraction("42.5")),
    ]
    assert steps[-1].value == Fraction("42.5")
