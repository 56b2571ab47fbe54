"""What other sentences, paragraphs and rules do to a duty."""

import pytest

from gymc.compiler.extraction.extract import extract_norms
from tests.provisions import evaluate, norms, only, rule, twins


def sentences(norm):
    return [fact.denied if fact.assumed is False else fact.affirmed for fact in norm.facts]


@pytest.mark.parametrize(
    ("text", "excuse"),
    [
        ("A guest must not swim, except in summer.", "This is done in summer."),
        ("A guest must wear boots (unless the path is dry).", "The path is dry."),
        ("A guest may only dive during a lesson.", "This is done during a lesson."),
        ("Unless properly trained, a guest may not dive.", "The guest is properly trained."),
        ("Except when necessary for a rescue, no person may dive.", "This is necessary for a rescue."),
        ("Only members may use the sauna.", "That person is a member."),
        ("Only the captain may call a time-out.", "That person is the captain."),
        ("A guest must not swim. This does not apply if the flag is green.", "The flag is green."),
        ("A guest must not swim. However, a guest may swim if a guard is present.", "A guard is present."),
        ("A guest must pay. A guest need not pay when the hall is empty.", "The hall is empty."),
        ("(a) A guest must not swim.\n(b) Paragraph (a) does not apply to lifeguards.", "The guest is a lifeguard."),
        (
            "(a) Except as provided in paragraph (b), no person may fish.\n"
            "(b) Paragraph (a) does not apply to children.",
            "The person is a child.",
        ),
    ],
)
def test_an_exception_that_is_understood_decides_the_verdict(text, excuse):
    norm = only(text)
    assert sentences(norm)[1:] == [excuse]
    broken = {"act_1": norm.modality == "must not"}
    verdicts = [evaluate(norm, broken | {"exception_1": value}).verdict for value in (True, False)]
    assert verdicts == ["complies", "violates"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("A guest must not swim. However, the warden can allow it.", "No exception in Rule 1 applies here."),
        ("A guest must not swim. Children may do so at noon.", "No exception in Rule 1 applies here."),
        ("(a) A guest must not swim.\n(b) A guest may swim on Sundays.", "No exception in Rule 1 applies here."),
        ("Players must wear helmets. Helmets are optional for adults.", "No exception in Rule 1 applies here."),
        ("A guest must not swim, but a child may paddle.", "No exception in Rule 1 applies here."),
        ("Subject to Rule 9, a guest must pay.", "No exception provided in Rule 9 applies here."),
        ("Except for children, guests must pay the fee.", "The exception for children does not apply here."),
        ("Except as provided in Rule 9, no person may fish.", "No exception provided in Rule 9 applies here."),
        ("This rule applies only to juniors. Players must wear helmets.", "The situation is one that the rule covers."),
        ("Juniors: Players must wear helmets.", "The situation is one that the rule covers."),
        ("A tenant may keep a cat but must clean the tray.", "The situation is one that the rule covers."),
        ("This rule applies to lorries. The driver must keep a log.", "The situation is one that the rule covers."),
        ("A driver must not phone. This ban does not extend to emergencies.", "No exception in Rule 1 applies here."),
        (
            "(a) A driver must not use the lane.\n(b) Taxis are permitted in the lane.",
            "No exception in Rule 1 applies here.",
        ),
        ("If the disc lands outside, play stops. The thrower must signal.", "The disc lands outside."),
        (
            "Rules for lamps, bells, and horns—\n  (1) Cracks must be mended.",
            "The situation is one that the rule covers.",
        ),
    ],
)
def test_what_cannot_be_varied_is_settled_in_every_scenario(text, told):
    scenarios = [task.scenario for pair in twins(only(text)) for task in pair]
    assert len(scenarios) == 6
    assert all(told in scenario for scenario in scenarios)


def test_an_exception_in_another_rule_makes_a_case_of_two_rules():
    rules = [rule("A guest must not swim."), rule("Rule 1 does not apply to lifeguards.", "Rule 2")]
    (norm,) = extract_norms(rules).norms
    assert norm.passage == "Rule 1 A guest must not swim.\nRule 2 Rule 1 does not apply to lifeguards."
    assert (norm.other_rules, norm.facts[1].rule) == (("Rule 2",), "Rule 2")
    assert {t.answer["citations"][0] for pair in twins(norm) for t in pair if t.answer["verdict"] == "complies"} == {
        "Rule 2"
    }


def test_an_exception_for_another_paragraph_leaves_this_one_alone():
    text = "(a) A guest must pay.\n(b) A guest must not swim.\n(c) Paragraph (b) does not apply to lifeguards."
    assert [len(norm.facts) for norm in norms(text)] == [1, 2]


def test_each_duty_of_a_compound_sentence_has_a_passage_of_its_own():
    found = norms("If the tide is high, a guest must shut the hatch and may not leave; the warden must ring the bell.")
    assert [(norm.modality, norm.passage) for norm in found] == [
        ("must", "If the tide is high, a guest must shut the hatch."),
        ("must not", "If the tide is high, a guest … may not leave."),
        ("must", "If the tide is high … the warden must ring the bell."),
    ]


def test_the_second_half_of_an_exception_is_no_sentence_of_its_own():
    norm = only("The clerk must not file a form unless the guest signs the form and the fee is paid.")
    assert evaluate(norm, {"act_1": True, "exception_1": True, "exception_2": False}).verdict == "violates"


def test_an_opening_exception_may_reach_the_second_half_of_its_sentence():
    _, second = norms("Except in an emergency, a driver must not stop, and a passenger must not leave.")
    assert sentences(second)[::2] == [
        "The situation is one that the rule covers.",
        "No exception in Rule 1 applies here.",
    ]


def test_a_pronoun_that_could_be_either_of_two_things_gives_no_norm():
    assert len(norms("Each car must carry an extinguisher. It must weigh at least 2 kg.")) == 1


def test_either_condition_is_enough():
    norm = only("If the gate is open, or a lamp is lit, the guard must wait.")
    assert evaluate(norm, {"condition_1": False, "condition_2": True, "act_1": False}).verdict == "violates"


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("If a guest breaks a glass, they must tell the cook.", "The guest tells the cook."),
        ("The leader picks the route. He must carry a map.", "The leader carries a map."),
        ("The cook greets the guest. He must bow.", "The person concerned bows."),
        ("The clerk writes a report. This report must be signed.", "The report is signed."),
    ],
)
def test_a_subject_that_points_back_is_named(text, act):
    assert sentences(only(text))[-1] == act


def test_a_list_may_run_over_several_rules():
    rules = [
        rule("If the hall is full, stewards must:", "1.3"),
        rule("open the doors; and", "1.3.1", parent="1.3"),
        rule("call the manager.", "1.3.2", parent="1.3"),
    ]
    _, second = extract_norms(rules).norms
    assert (second.rule, second.other_rules, second.citation) == ("1.3.2", ("1.3",), "1.3.2")
    assert sentences(second) == ["The hall is full.", "Stewards call the manager."]
    span = second.facts[0].span
    assert (second.facts[0].rule, rules[0].text[span.start : span.end]) == ("1.3", "the hall is full")


def test_each_thing_that_must_be_included_is_a_duty():
    found = norms("The log must include the following:\n  (a) The date.\n  (b) The name of the cook.")
    assert [norm.facts[0].denied for norm in found] == [
        "The log does not include the date.",
        "The log does not include the name of the cook.",
    ]


def test_steps_must_come_in_their_order():
    order, *each = norms(
        "A cook must, in this order:\n  (a) Wash the pan;\n  (b) Light the stove; and\n  (c) Add the oil."
    )
    assert [step.text for step in order.steps] == ["wash the pan", "light the stove", "add the oil"]
    assert order.facts[1].denied == "A cook lights the stove after the cook adds the oil."
    assert evaluate(order, {"order_1": True, "order_2": False}).verdict == "violates"
    assert len(each) == 3


def test_the_subject_and_the_conduct_keep_their_spans():
    text = "Before dusk, each guard must lock the gate unless it rains."
    norm = only(text)
    assert [text[part.span.start : part.span.end] for part in (norm.subject, norm.conduct)] == [
        "each guard",
        "lock the gate",
    ]
