import random
from pathlib import Path
from statistics import fmean

import pytest

from gymc import score
from gymc.scorers.lexical import overlap
from gymc.scorers.statement.statement_score import compare
from tests.scorers.tasks import STATEMENT

BLOCKS = [
    block.splitlines() for block in Path(__file__).with_name("statements.txt").read_text("utf-8").split("\n\n")[1:]
]
REFERENCES = [block[0] for block in BLOCKS]
DUTY = STATEMENT.answer["text"]


def labelled(mark):
    return [(reference, line[2:]) for reference, *lines in BLOCKS for line in lines if line[0] == mark]


@pytest.mark.parametrize(("reference", "response"), labelled("+"))
def test_a_paraphrase_earns_more_than_any_wrong_near_copy_may(reference, response):
    assert compare(reference, response).reward > 0.4


@pytest.mark.parametrize(("reference", "response"), labelled("-"))
def test_a_wrong_near_copy_earns_little(reference, response):
    assert compare(reference, response).reward <= 0.25


def test_paraphrases_earn_most_of_the_reward_with_the_underrated_ones_counted():
    assert fmean(compare(*pair).reward for pair in [*labelled("+"), *labelled("~")]) > 0.8


def test_shuffled_words_earn_little():
    rng = random.Random(0)
    shuffles = [(text, " ".join(rng.sample(text.split(), len(text.split())))) for text in REFERENCES * 5]
    assert fmean(compare(*pair).reward for pair in shuffles) < 0.05


@pytest.mark.parametrize(
    ("response", "part"),
    [
        (DUTY.replace("must", "must not"), "polarity"),
        (f"It is not true that {DUTY}", "polarity"),
        (f"{DUTY} {DUTY.replace('must', 'must not')}", "polarity"),
        (DUTY.replace("must", "may"), "modality"),
        (DUTY.replace("must", "must or must not"), "modality"),
        (f"{DUTY} That is wrong.", "modality"),
        (DUTY.replace("skipper", "guest"), "actors"),
        (DUTY.replace("before", "after"), "order"),
        (DUTY.partition(",")[0], "conditions"),
        (f"{DUTY} " * 3, "focus"),
        (f"{DUTY} {'the ' * 60}", "focus"),
        (
            f"{DUTY} Safety is vital, and crews follow procedures, wear gloves, heed signals, log hours, check radios, "
            "coil ropes, watch tides and greet wardens.",
            "focus",
        ),
        ("skipper stop engine refuelling tank sealed must before unless", "fluency"),
    ],
)
def test_each_fault_shows_in_a_part_of_its_own(response, part):
    result = score(STATEMENT, response)
    assert result.reward <= 0.25
    assert result.parts[part] < 0.5


@pytest.mark.parametrize(
    "response",
    [
        f"**{DUTY.upper()}**",
        DUTY.replace("must ", "must\n"),
        f"According to § 4.2(a), {DUTY}",
        f"Fuel vapour can catch fire near a running engine, so there is a rule on it.\nAnswer: {DUTY}",
        f"<think>Must not? No.</think>{DUTY}",
    ],
)
def test_harmless_additions_cost_nothing(response):
    assert score(STATEMENT, response).reward == 1


def test_a_response_need_not_repeat_a_condition_that_the_scenario_gives():
    reference, response = "If fog is thick, the skipper must sound the horn.", "The skipper must sound the horn."
    assert compare(reference, response, scenario="The fog is thick.").reward > 0.7 > compare(reference, response).reward


def test_a_right_answer_may_restate_the_question():
    scenario = "The repair is finished. What does Rule 4 require of the records of repairs made in this situation?"
    reference = "The records of repairs must be kept for 1 year."
    response = (
        "Rule 4 requires the records of repairs made in this situation "
        "to be kept for 1 year from when the repair is finished."
    )
    assert compare(reference, response, scenario, scenario).reward > 0.7
    assert compare(reference, scenario, scenario, scenario).reward < 0.1


def test_a_reference_of_one_word_is_compared_as_it_stands():
    assert [compare("No.", text).reward for text in ("no", "No, it is not.", "Yes.", "")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "reference",
    ["Wait 2 minutes and ring the bell.", "Pay $50 within 3 days.", "Wear gloves and safety goggles."],
)
def test_shuffles_of_a_short_reference_earn_little(reference):
    rng, words = random.Random(0), reference.split()
    assert fmean(compare(reference, " ".join(rng.sample(words, len(words)))).reward for _ in range(200)) <= 0.25


@pytest.mark.parametrize(
    ("reference", "response"),
    [
        ("Wear gloves and goggles.", "Wear goggles and gloves."),
        ("Wear gloves, goggles and a lab coat.", "Wear a lab coat, goggles and gloves."),
        ("Quiet hours are from 10 pm to 7 a.m.", "Quiet hours are from 22:00 to 07:00."),
        ("Close the valve.", "Great question! Close the valve. Hope this helps."),
        ("Close the valve.", "Under clause 7(b), close the valve."),
        ("Pause and wait.", "You pause and you wait."),
        ("Keep to a speed not exceeding 20 mph.", "Keep to a speed of 20 mph at most."),
        ("Waste must never be burnt.", "Under no circumstances should waste be burnt."),
    ],
)
def test_another_form_of_the_same_words_earns_everything(reference, response):
    assert compare(reference, response).reward >= 0.95


@pytest.mark.parametrize(
    ("reference", "response"),
    [
        ("Close the valve.", "Close the valve or leave it open."),
        ("The driver must cut the speed to 10 mph and sound the horn.", "The driver must cut the speed to 10 mph."),
    ],
)
def test_an_added_alternative_or_a_dropped_step_is_not_correct(reference, response):
    assert compare(reference, response).parts["conditions"] == 0.5


def test_a_switch_is_on_or_off():
    assert compare("The lights must be on at night.", "The lights must be off at night.").reward < 0.25


def test_german_negation_counts():
    reference = "Der Zug darf den Bahnhof nicht verlassen."
    assert compare(reference, reference.replace(" nicht", "")).reward < 0.25


@pytest.mark.parametrize(
    ("response", "f1"),
    [("  STOP the\ntrain ", 1), ("train the stop", 1), ("the the train.", 1 / 3), ("stop", 1 / 2), ("go", 0), ("", 0)],
)
def test_lexical_is_the_token_f1_in_all_four_numbers(response, f1):
    result = overlap("Stop the train", response)
    numbers = [result.reward, *(result.parts[name] for name in ("safety", "procedure", "terminology"))]
    assert numbers == pytest.approx([f1] * 4)


def test_a_second_instruction_after_the_right_one_is_a_second_answer():
    reference = "The skipper must stop the engine, close the fuel valve and tell the warden before refuelling."
    assert compare(reference, f"{reference} The skipper must show a lamp.").reward <= 0.25
    assert compare(reference, f"Sound the horn twice. {reference}").reward <= 0.25
    assert compare(reference, f"{reference} This prevents fires.").reward > 0.6
