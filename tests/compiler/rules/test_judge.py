"""The evaluator, against brute-force enumeration in plain Python and on cases worked out by hand."""

import math
import operator
import random
from fractions import Fraction
from itertools import product

import pytest

from gymc.compiler.rules.judge import Bench, Question
from gymc.compiler.rules.prose import said
from gymc.compiler.rules.variables import value_of
from tests.compiler.rules.loading import facts_of, judged, load

VALUES = {"a": (0, 1), "b": (0, 1), "c": (0, 1, 2), "x": range(-2, 5), "y": range(5)}
VARIABLES = """
variables:
  a: the gate is open
  b: the lamp is lit
  c: {choices: [red, green, blue]}
  x: {type: integer, min: -2, max: 4}
  y: {type: integer, min: 0, max: 4}
rules:
"""
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
ARITHMETIC = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "min({}, {})": min,
    "max({}, {})": max,
    "abs({} - {})": lambda p, q: abs(p - q),
    "({} / (1 + abs({})))": lambda p, q: Fraction(p) / (1 + abs(q)),
    "round({} + {}, 2)": lambda p, q: 2 * math.floor(Fraction(p + q) / 2 + Fraction(1, 2)),
    "round_up({} - {}, 3)": lambda p, q: 3 * math.ceil(Fraction(p - q) / 3),
    "round_down({} * {}, 2)": lambda p, q: 2 * math.floor(Fraction(p * q) / 2),
}


def number(rng, depth):
    """An expression's text, and a Python function that means the same."""
    if depth == 0 or rng.random() < 0.4:
        leaf = rng.choice(["x", "x", "y", rng.randint(-1, 4)])
        return str(leaf), lambda world: world.get(leaf, leaf)
    form = rng.choice(list(ARITHMETIC))
    (left, f), (right, g) = number(rng, depth - 1), number(rng, depth - 1)
    return form.format(left, right), lambda world: ARITHMETIC[form](f(world), g(world))


def condition(rng, depth):
    roll = rng.random()
    if depth and roll < 0.55:
        (left, f), (right, g) = condition(rng, depth - 1), condition(rng, depth - 1)
        return rng.choice(
            [
                (f"({left} and {right})", lambda world: f(world) and g(world)),
                (f"({left} or {right})", lambda world: f(world) or g(world)),
                (f"(not {left} or {right})", lambda world: not f(world) or g(world)),
            ]
        )
    if roll > 0.75:
        leaves = {"a": lambda w: w["a"], "b": lambda w: w["b"], "(c in [red, blue])": lambda w: w["c"] != 1}
        return rng.choice([*leaves.items(), ("(c is not red)", lambda w: w["c"] != 0)])
    sign, (left, f), (right, g) = rng.choice(list(COMPARE)), number(rng, 2), number(rng, 1)
    return f"({left} {sign} {right})", lambda world: COMPARE[sign](f(world), g(world))


def partial_worlds(rng):
    for _ in range(12):
        known = {name: rng.choice(values) for name, values in VALUES.items() if rng.random() < 0.6}
        options = ([known[name]] if name in known else values for name, values in VALUES.items())
        yield known, [dict(zip(VALUES, values, strict=True)) for values in product(*options)]


@pytest.mark.parametrize("seed", range(6))
def test_a_verdict_is_what_every_completion_gives_and_else_undetermined(seed):
    rng, verdicts = random.Random(seed), set()
    for _ in range(20):
        rules = [[condition(rng, 2), condition(rng, 1), condition(rng, 2), rng.random() < 0.5] for _ in range(3)]
        text = VARIABLES + "".join(
            f'  - {{when: "{when[0]}", unless: "{unless[0]}", {"must" if must else "must not"}: "{act[0]}"'
            f"{f', overrides: {index}' if index else ''}}}\n"
            for index, (when, unless, act, must) in enumerate(rules)
        )

        def breaks(world, rules=rules):
            applying = [rule for rule in rules if rule[0][1](world) and not rule[1][1](world)]
            return bool(applying) and bool(applying[-1][2][1](world)) != applying[-1][3]

        program = load(text)
        bench = Bench(program, program.rules)
        for known, worlds in partial_worlds(rng):
            outcomes = {breaks(world) for world in worlds}
            expected = "undetermined" if len(outcomes) == 2 else "violates" if True in outcomes else "complies"
            judgement = bench.judge(known)
            assert judgement.verdict == expected, (text, known)
            verdicts.add(expected)
            for name in judgement.missing:
                assert name not in known
                assert any(breaks(w) != breaks(w | {name: value}) for w in worlds for value in VALUES[name])
    assert len(verdicts) == 3


@pytest.mark.parametrize("seed", range(3))
def test_an_amount_is_settled_only_if_every_completion_gives_it(seed):
    rng = random.Random(seed)
    for _ in range(20):
        (one, f), (other, g), (when, holds) = number(rng, 2), number(rng, 2), condition(rng, 1)
        rules = f'  - {{amount: z, is: "{one}", at most: 6}}\n'
        rules += f'  - {{amount: z, is: "{other}", when: "{when}", overrides: 1}}'
        program = load(VARIABLES + rules)
        for known, worlds in partial_worlds(rng):
            expected = {g(world) if holds(world) else min(6, f(world)) for world in worlds}
            found = set(Question(program, program.named["z"]).answers(known, program.declared))
            assert found <= expected and len(found) == min(2, len(expected)), (rules, known)


@pytest.mark.parametrize(
    ("must", "verdict"),
    [
        ("x > 5 knots or x <= 5 knots", "complies"),
        ("x > 5 knots or x < 5 knots", "undetermined"),
        ("x > 5 knots and x <= 5 knots", "violates"),
        ("x > 5 knots and x < 5.0001 knots", "undetermined"),
        ("x == 10 km/h", "undetermined"),
        ("x <= 10 km/h or x > 5.3 knots", "complies"),
        ("x <= 10 km/h or x > 5.4 knots", "undetermined"),
    ],
)
def test_an_unknown_that_occurs_twice(must, verdict):
    program = load(f"variables: {{x: {{unit: knots}}}}\nrules:\n  - must: {must}")
    assert Bench(program, program.rules).judge({}).verdict == verdict


@pytest.mark.parametrize(("energy", "verdict"), [("11 foot-pounds", "complies"), ("15 joules", "violates")])
def test_a_unit_with_a_hyphen_is_no_subtraction(energy, verdict):
    program = load("variables: {x: {unit: foot-pounds}}\nrules:\n  - must: x <= 11 foot-pounds")
    facts = {"x": value_of(program.variables["x"], energy, ())}
    assert Bench(program, program.rules).judge(facts).verdict == verdict
    unit = program.variables["x"].node.unit
    assert unit.say(unit.base(1)) == "1 foot-pound"


SPEEDS = """
    variables: {speed: {unit: knots}, racing: the boat is racing, fog: there is fog, police: the boat is a police boat}
    rules:
      - {must not: speed > 5 knots, unless: police}
      - {when: racing, may: speed <= 12 knots, overrides: 1}
      - {when: fog, must: speed < 3 knots, overrides: 2}
"""


@pytest.mark.parametrize(
    ("given", "verdict", "rule", "clause"),
    [
        ({"speed": 5}, "complies", "Rule 1", "must not"),
        ({"speed": "9.26 km/h"}, "complies", "Rule 1", "must not"),
        ({"speed": "9.261 km/h"}, "violates", "Rule 1", "must not"),
        ({"speed": 6, "police": "yes"}, "complies", "Rule 1", "unless"),
        ({"speed": 12, "racing": "yes"}, "complies", "Rule 2", "may"),
        ({"speed": 13, "racing": "yes"}, "violates", "Rule 1", "must not"),
        ({"speed": 3, "racing": "yes", "fog": "yes"}, "violates", "Rule 3", "must"),
        ({"speed": 2, "fog": "yes"}, "complies", "Rule 3", "must"),
    ],
)
def test_the_topmost_exception_that_applies_decides(given, verdict, rule, clause):
    judgement = judged(SPEEDS, **{"racing": "no", "fog": "no", "police": "no"} | given)
    assert (judgement.verdict, judgement.rules[0].label, judgement.clause) == (verdict, rule, clause)


def test_undetermined_names_the_fact_that_is_missing():
    judgement = judged(SPEEDS, speed=6, fog="no", police="no")
    assert (judgement.verdict, judgement.missing, judgement.rules[0].label) == ("undetermined", ("racing",), "Rule 2")


def test_a_permission_excuses_only_what_it_speaks_of():
    spec = """
        variables: {dog: a dog is aboard, cat: a cat is aboard}
        rules: [{must not: [dog, cat]}, {may: dog, overrides: 1}]
    """
    assert [judged(spec, dog="yes", cat=cat).verdict for cat in ("no", "yes")] == ["complies", "violates"]


@pytest.mark.parametrize(
    ("formula", "answer"),
    [
        ("is: $0.10 + $0.20 + 0 * price", "$0.30"),
        ("is: price * 2.5%, round: $0.01", "$2.53"),
        ("is: price / 3, round down: $0.05", "$33.65"),
        ("is: price * (1 + 20%), round up: $10", "$130"),
        ("is: 'min(price, $1,000) - $1', at least: $150", "$150"),
        ("is: length * $2 per foot", "$20"),
        ("is: length * length, unit: square feet", "100 square feet"),
        ("is: length / 2 m/s", "1.524 seconds"),
        ("is: start + 1 month", "2024-02-29"),
        ("is: 2 weeks before start", "2024-01-17"),
        ("is: 2024-03-01 - start", "30 days"),
        ("by: price, tiers: [{below: $101, is: $1}, {up to: $101, is: $2}, {is: $3}]", "$2"),
        ("by: price, tiers: [{up to: $50, rate: 10%}, {up to: $100, rate: 20%}, {rate: 50%}]", "$15.50"),
    ],
)
def test_amounts_are_exact(formula, answer):
    formula += ", unit: seconds" * ("m/s" in formula)
    variables = "{price: {currency: $}, length: {unit: m}, start: date}"
    program = load(f"variables: {variables}\nrules: [{{amount: z, {formula}}}]")
    facts, node = facts_of(program, price=101, length="10 ft", start="2024-01-31"), program.named["z"]
    assert [said(node, value) for value in Question(program, node).answers(facts, program.declared)] == [answer]


def test_temperatures_compare_across_scales():
    spec = "variables: {t: {unit: degC}}\nrules: [{must: t <= 5 degC}]"
    assert [judged(spec, t=t).verdict for t in ("41 degF", "41.1 °F", "-3")] == ["complies", "violates", "complies"]


def test_a_division_by_zero_gives_no_verdict_unless_it_is_guarded():
    spec = "variables: {n: integer}\nrules: [{must: %s}]"
    assert judged(spec % "6 / n > 2", n=0) is None
    assert judged(spec % "n > 0 and 6 / n > 2", n=0).verdict == "violates"
