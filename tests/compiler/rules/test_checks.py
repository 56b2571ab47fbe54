"""What the build reports about a spec's logic, and how it writes that logic out."""

import pytest

from gymc import BuildConfig
from gymc.compiler.english.phrasing import denial, modal
from gymc.compiler.rules.as_provisions import rules_of
from gymc.compiler.rules.consistency import review
from tests.compiler.rules.loading import EXAMPLES, compile_spec, load

VARIABLES = """variables:
  speed: {unit: knots, max: 20}
  length: {unit: m, max: 30}
  fog: there is fog
  towing: the boat is towing
  lamp: the lamp is lit
  start: date
rules:
"""


def spec_with(*rules):
    return VARIABLES + "".join(f"  - {{{rule}}}\n" for rule in rules)


def with_rules(*rules):
    return load(spec_with(*rules))


CLASH = ("when: fog, must: speed <= 3 knots", "when: towing, must: speed >= 4 knots")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (CLASH, "line 10: Rule 1 and Rule 2 contradict each other, for example where fog = true, towing = true."),
        (("must: lamp", "when: length > 9 m, must not: lamp"), "contradict each other, for example where length = 10"),
        (
            ("must not: speed > 5 knots", "may: speed <= 8 knots"),
            "contradict each other, for example where speed = 8 knots",
        ),
        (("must: lamp or towing", "must not: lamp", "must not: towing"), "Rule 1, Rule 2 and Rule 3 contradict"),
        (("must: speed >= length / 4 s", "must: speed <= 10 knots"), "contradict each other, for example where length"),
        (("must: speed > 25 knots",), "Rule 1 cannot be kept"),
        (("must: speed < 25 knots",), "always holds"),
        (("when: length > 5 m and length < 16 ft, must: lamp",), "line 9: Rule 1 never applies"),
        (("when: length > 9 m, unless: length > 8 m, must: lamp",), "excepted wherever its `when` holds, for example"),
        (("when: length > 9 m, must: lamp", "when: length > 8 m, must: fog, overrides: 1"), "Rule 2 always overrides"),
        (("must: lamp, unless: [fog, length > 40 m]",), "branch 2 of `unless` in Rule 1 is never reached"),
        (("amount: z, by: length, tiers: [{up to: 9 m, is: 1}, {up to: 8 m, is: 2}, {is: 3}]",), "tier 2 of Rule 1"),
        (("amount: z, by: length, tiers: [{below: 30 m, is: 1}]",), "fits, for example where length = 30 m"),
        (
            ("amount: z, is: $1", "amount: z, when: fog, is: $2"),
            "contradict each other on the z, for example where fog",
        ),
        (("amount: z, is: $1, when: fog",), "no rule sets the z, for example where fog = false"),
    ],
)
def test_a_flaw_is_reported_once_with_a_witness(rules, words):
    (warning,) = review(with_rules(*rules)).warnings
    assert words in warning


@pytest.mark.parametrize(
    "rules",
    [
        (CLASH[0], CLASH[1] + ", overrides: 1"),
        (CLASH[0], CLASH[1] + ", unless: fog"),
        ("must: speed <= 4 knots", "must: speed >= 4 knots"),
        ("amount: z, is: $1", "amount: z, when: fog, is: $1"),
    ],
)
def test_rules_that_can_be_kept_together_are_not_reported(rules):
    assert review(with_rules(*rules)).warnings == []


def test_the_example_has_no_flaw():
    assert review(load((EXAMPLES / "marina.yaml").read_text("utf-8"))).warnings == []


def tasks_of(text, family, **settings):
    compiled = compile_spec(text, BuildConfig(**settings))
    return [task for tasks in compiled.splits.values() for task in tasks if task.family == family], compiled.audit


def test_no_task_rests_on_a_contradiction():
    tasks, audit = tasks_of(spec_with(*CLASH), "verdict", tasks=300)
    assert len(tasks) > 100 and "contradict" in audit.warnings[0]
    for task in tasks:
        assert not {"fog = true", "towing = true"} <= set(task.facts)
        if task.answer["verdict"] != "undetermined":
            assert {"fog = false", "towing = false"} & set(task.facts)
    amounts, _ = tasks_of(spec_with("amount: z, is: 2 * length", "amount: z, when: fog, is: 61 m"), "compute")
    assert amounts and all("fog = false" in task.facts for task in amounts)


def test_no_label_rests_on_a_range_that_the_prompt_does_not_show():
    """No length in range breaks this rule, but a reader who is not told the length cannot know that."""
    tasks, _ = tasks_of(spec_with("must: speed < 9 knots and length < 35 m"), "verdict", tasks=200)
    blind = [task for task in tasks if not any(fact.startswith("length") for fact in task.facts)]
    assert len(tasks) > 100 and all(task.answer["verdict"] != "complies" for task in blind)


def test_a_text_that_disagrees_with_its_logic_gives_no_computed_task():
    rules = (
        "must: speed <= 6 knots, text: No boat may go faster than five knots anywhere in the harbour.",
        "must: lamp",
    )
    tasks, audit = tasks_of(spec_with(*rules), "verdict")
    assert {task.applicable_rules for task in tasks} == {("Rule 2",)}
    assert "uses 6 knots, which its text does not give" in audit.warnings[0]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("must not: speed > 5 knots", "The speed must not be more than 5 knots."),
        ("must not: [lamp, towing]", "The lamp must not be lit, and the boat must not be towing."),
        ("must not: lamp and towing", "It is forbidden that the lamp is lit and the boat is towing."),
        ("must: start is before 2026-03-01", "The start date must be before 1 March 2026."),
        ("must: 2 m <= length < 3 m", "The length must be at least 2 m, and the length must be less than 3 m."),
        (
            "when: not (fog or length >= 1 foot), must: lamp",
            "If there is no fog and the length is less than 1 foot, the lamp must be lit.",
        ),
        (
            "when: [fog, {any: [towing, not lamp]}], may: speed < 1 knots",
            "If there is fog, and (the boat is towing or the lamp is not lit), then the speed may be less than 1 knot.",
        ),
        ("amount: z, is: length - (length - 1 m)", "The z is the length minus (the length minus 1 m)."),
    ],
)
def test_a_rule_without_text_is_written_from_its_logic(rule, text):
    assert next(iter(rules_of(with_rules(rule)).values())).text == text


@pytest.mark.parametrize(
    ("clause", "denied", "required"),
    [
        ("the skipper holds a licence", "the skipper does not hold a licence", "the skipper must hold a licence"),
        ("the harbour dues are paid", "the harbour dues are not paid", "the harbour dues must be paid"),
        ("the owner has signed the form", "the owner has not signed the form", "the owner must have signed the form"),
        ("the boat has an engine", "the boat does not have an engine", "the boat must have an engine"),
        ("the driver wears gloves", "the driver does not wear gloves", "the driver must wear gloves"),
        ("a guard is present", "no guard is present", "a guard must be present"),
        ("there is a guard", "there is no guard", "there must be a guard"),
        ("the child can swim", "the child cannot swim", None),
        ("every door is shut", "it is not the case that every door is shut", None),
        ("the boat stops and waits", "it is not the case that the boat stops and waits", None),
        ("the man who sails is here", "it is not the case that the man who sails is here", None),
    ],
)
def test_a_clause_is_denied_and_required(clause, denied, required):
    assert (denial(clause), modal(clause, "must")) == (denied, required)


def test_a_rule_with_many_exceptions_is_still_broken_in_a_third_of_its_tasks():
    names = [f"excuse{number}" for number in range(9)]
    variables = "".join(f"  {name}: the {name} is given\n" for name in names)
    spec = f"variables:\n{variables}  x: {{unit: m}}\nrules: [{{must: x < 50 m, unless: [{', '.join(names)}]}}]"
    verdicts = [task.answer["verdict"] for task in tasks_of(spec, "verdict", amended_share=0)[0]]
    assert len(verdicts) == 16 and verdicts.count("violates") >= 5
