import re
from collections import Counter

import pytest

from gymc.compiler.pipeline import compile_rulebook
from gymc.config import BuildConfig
from tests.provisions import only, rule, rulebook, twins

DUTY = "The guard must lock the gate."
LIMIT = "A pilot must not fly a kite above 400 feet."
EXCUSED = (
    "No person may cross unless:\n  (a) The bridge is dry;\n  (b) The cart has chains; or\n  (c) A warden is present."
)


def scenarios(text, seed=0, most=8):
    return [(task.scenario, task.answer) for pair in twins(only(text), most, seed) for task in pair]


@pytest.mark.parametrize("seed", range(5))
def test_one_duty_gives_each_verdict_twice_and_not_marks_neither(seed):
    told = scenarios(DUTY, seed)
    assert Counter(answer["verdict"] for _, answer in told) == {"complies": 2, "violates": 2, "undetermined": 2}
    assert len({text for text, _ in told}) == 6
    assert Counter(answer["verdict"] for text, answer in told if "does not lock" in text) == {
        "complies": 2,
        "violates": 2,
    }


@pytest.mark.parametrize("seed", range(5))
def test_a_disputed_fact_ends_with_the_truth(seed):
    for text, answer in scenarios(DUTY, seed):
        if answer["verdict"] != "undetermined":
            truth = "locks" if answer["verdict"] == "complies" else "does not lock"
            assert text.endswith(f"In fact, the guard {truth} the gate.")


def test_a_duty_and_a_ban_balance_each_other_and_are_told_plainly():
    rules = [rule(DUTY), rule("A guest must not feed the swans.", "Rule 2")]
    splits = compile_rulebook(rulebook(rules), BuildConfig(mix="verdict=1", amended_share=0)).splits
    told = [task.scenario for tasks in splits.values() for task in tasks]
    assert len(told) == 12
    assert not any("In fact" in text for text in told)


@pytest.mark.parametrize("text", [DUTY, LIMIT, EXCUSED])
def test_twins_differ_by_one_fact_and_no_sentence_has_two_negations(text):
    for one, other in twins(only(text), 16):
        assert len({fact.split(" = ")[0] for fact in set(one.facts) ^ set(other.facts)}) == 1
        assert one.answer["verdict"] != other.answer["verdict"]
        assert not re.search(r"\b(not|no|untrue|false)\b[^.]*\b(not|no|untrue|false)\b", one.scenario + other.scenario)


def test_a_limit_is_tested_at_its_boundary_and_in_another_unit():
    decided = [(text, answer["verdict"]) for text, answer in scenarios(LIMIT) if answer["verdict"] != "undetermined"]
    verdicts = {re.search(r"\d+ \w+", text)[0]: verdict for text, verdict in decided}
    assert (verdicts["400 feet"], verdicts["401 feet"]) == ("complies", "violates")
    metres = {int(text.split()[0]): verdict for text, verdict in verdicts.items() if "metres" in text}
    assert metres
    assert all(verdict == ("complies" if value * 3.2808 < 400 else "violates") for value, verdict in metres.items())


@pytest.mark.parametrize("seed", range(5))
def test_every_exception_gets_to_decide(seed):
    cited = {answer["citations"][0] for _, answer in scenarios(EXCUSED, seed, 12) if answer["verdict"] == "complies"}
    assert cited == {"Rule 1(a)", "Rule 1(b)", "Rule 1(c)"}
