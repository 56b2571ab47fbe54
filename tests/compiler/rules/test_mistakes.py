"""Every mistake in a spec is one line with its place and its cure."""

import json
import random

import jsonschema
import pytest
import yaml

from gymc import BuildConfig, InputError
from gymc.compiler.rules import schema
from tests.compiler.rules.loading import EXAMPLES, compile_spec, judged, load

SPEC = """variables:
  speed: {unit: knots, max: 20}
  berth: {choices: [quay, buoy]}
  paid: {currency: $}
  start: date
  racing: the boat is racing
rules:
  - id: 1.10
    must: speed <= 5 knots
    unless: racing
  - amount: fee
    is: $5 + paid
examples:
  - given: {speed: 6, racing: no}
    verdict: violates
  - given: {paid: $2}
    amounts: {fee: $7}
"""
SCHEMA = EXAMPLES.parent / "gymc/compiler/rules/spec.schema.json"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("must: speed", "must: sped", 9, "Did you mean `speed`?"),
        ("unless:", "unles:", 10, "Did you mean `unless`?"),
        ("must:", "must_not:", 9, "Did you mean `must not`?"),
        ("max: 20", "maxx: 20", 2, "Did you mean `max`?"),
        ("unit: knots", "unit: knotts", 2, "Did you mean `knots`?"),
        ("unit: knots", "unit: 9**9**9", 2, "is not a unit"),
        ("unit: knots", "type: numbr", 2, "Did you mean `number`?"),
        ("5 knots", "5", 9, "Write 5 knots"),
        ("5 knots", "5 kg", 9, "cannot compare length per time and mass"),
        ("5 knots", "5 knots adn racing", 9, "is not a unit"),
        ("speed <= 5 knots", "speed", 9, "Compare it with a value"),
        ("speed <= 5 knots", "berth is bouy", 9, "Did you mean `buoy`?"),
        ("speed <= 5 knots", "(speed <= 5 knots", 9, "`)` is missing"),
        ("speed <= 5 knots", "racing == yes", 9, "Write it alone"),
        ("speed <= 5 knots", "start < 2026-02-30", 9, "is not a date"),
        ("speed <= 5 knots", "start + 3 hours < 2026-02-03", 9, "whole days"),
        ("speed <= 5 knots", "__import__('os').getcwd()", 9, "is not a variable"),
        ("speed <= 5 knots", "(" * 500 + "racing" + ")" * 500, 9, "brackets"),
        ("speed <= 5 knots", "1" + " * 9" * 200 + " > 1", 9, "Simplify it"),
        ("unless: racing", "unless: !racing", 10, "Write `not`"),
        ("unless: racing", "unless:", 10, "empty value"),
        ("unless: racing", "unless: {any: [racing, raicng]}", 10, "Did you mean `racing`?"),
        ("unless: racing", "unless: {anny: [racing]}", 10, "Did you mean `any`?"),
        ("unless: racing", "must: racing", 10, "already given on line 9"),
        ("unless: racing", "may: racing", 10, "Make it two rules"),
        ("unless: racing", "unless: *other", 10, "aliases"),
        ("unless: racing", "overrides: 1.1", 10, "Did you mean `1.10`?"),
        ("unless: racing", "overrides: 1.10", 10, "Rule 1.10 overrides Rule 1.10"),
        ("unless: racing", "overrides: 2", 10, "cannot override"),
        ("unless: racing", "text: Note: slow", 10, "in quotes"),
        ("    unless: racing", "\tunless: racing", 10, "Indent with spaces"),
        ("$5 + paid", "€5 + paid", 12, "cannot add or subtract € and $"),
        ("$5 + paid", "$5 + fee", 12, "fee uses fee"),
        ("$5 + paid", "paid / 0", 12, "divides by zero"),
        ("amount: fee", "amount: paid", 11, "already the name"),
        ("the boat is racing", "boolean", 6, "needs a clause"),
        ("max: 20", "max: 20, says: it is fast", 2, "needs one {}"),
        ("max: 20", "max: 2, min: 3", 2, "above `min`"),
        ("{paid: $2}", "{paid: $2,000}", 16, "in quotes"),
        ("racing: no}", "racing: maybe}", 14, "Write yes or no"),
        ("speed: 6,", "speed: 60,", 14, "out of range"),
        ("speed: 6,", "speed: 5,", 15, "says violates, but the rules give complies, by `must` in Rule 1.10"),
        ("6, racing: no}", "6}", 15, "give undetermined, by `unless` in Rule 1.10, which needs racing"),
        ("fee: $7", "fee: $7.01", 17, "fee is $7.01, but the rules give $7."),
        ("{paid: $2}", "{speed: 2}", 17, "Add paid"),
        ("variables:", "format_version: 4\nvariables:", 1, "Upgrade gymc"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_line_and_its_cure(old, new, line, words):
    with pytest.raises(InputError) as caught:
        compile_spec(SPEC.replace(old, new, 1), BuildConfig())
    assert str(caught.value).startswith(f"spec.yaml: line {line}: ")
    assert words in str(caught.value) and "\n" not in str(caught.value)


def test_yamls_own_types_play_no_part():
    spec = "variables: {on: {choices: [no, 010, 1.10]}}\nrules: [{id: 1.10, must: 'on in [no, 1.10]'}]"
    judgements = [judged(spec, on=value) for value in ("no", "010", "1.10")]
    assert [judgement.verdict for judgement in judgements] == ["complies", "violates", "complies"]
    assert judgements[0].rules[0].label == "Rule 1.10"


def test_amounts_that_square_each_other_are_refused():
    rules = "".join(f"  - {{amount: a{n + 1}, is: a{n} * a{n}}}\n" for n in range(40))
    with pytest.raises(InputError, match="multiplies too many"):
        load(f"variables: {{a0: number}}\nrules:\n{rules}")


def test_a_mangled_spec_loads_or_is_refused_in_one_line():
    rng, refused = random.Random(0), 0
    words = (EXAMPLES / "marina.yaml").read_text("utf-8").split(" ")
    places = [index for index, word in enumerate(words) if word]
    for _ in range(150):
        mangled = list(words)
        mangled[rng.choice(places)] = rng.choice([words[rng.choice(places)], "", "0", "-", "[]", "{}"])
        try:
            load(" ".join(mangled))
        except InputError as error:
            refused += str(error).startswith("spec.yaml: line ")
    assert refused > 75


def test_the_published_schema_is_current():
    assert SCHEMA.read_text("utf-8") == schema.json_schema(), "Write schema.json_schema() to spec.schema.json."


def test_the_examples_and_a_documents_rules_validate_against_the_schema(gym):
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text("utf-8")))
    stored = EXAMPLES.parent / "tests/store/format_1/gym"
    for path in [*EXAMPLES.glob("*.yaml"), gym.path / "rules.yaml", stored / "rules.yaml"]:
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8")), default=str)))
    assert not validator.is_valid({"rules": [{"must": "x", "unles": "y"}]})
