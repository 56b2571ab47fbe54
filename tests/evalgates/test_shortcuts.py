"""Gates that a program which only matches words cannot pass."""

import json
import re

import pytest

import gymc
from gymc.evalgates.checks import APPLIED
from gymc.evalgates.shortcuts.answering import Shortcuts
from gymc.evalgates.shortcuts.perceptron import Perceptron
from gymc.evalgates.without_rule import with_other_passages
from gymc.types.task import Message, Task
from tests.evalgates.answering import check, gate, right, wrong

RULE = "Rule 3 Fires\nIf the wind is strong, a camper must not light a fire unless the warden is present."


def task(family, scenario, passage=RULE, choices=()):
    prompt = (Message(role="user", content=f"Answer.\n\n{passage}\n\nCase: {scenario}"),)
    fields = {"task_id": scenario, "reference_response": "", "applicable_rules": (), "answer": {"text": ""}}
    return Task(family=family, prompt=prompt, scenario=scenario, choices=choices, **fields)


@pytest.mark.parametrize(
    ("scenario", "verdict"),
    [
        ("The wind is strong. A camper lights a fire. The warden is not present. No zebra sings.", "violates"),
        ("It seems that the wind is strong. In fact, the wind is not strong. A camper lights a fire.", "complies"),
        ("The wind is not strong. A camper lights a fire. The warden is not present.", "complies"),
        ("The wind is strong. A camper lights a fire. It is untrue that the warden is not present.", "complies"),
        ("The wind is strong. A camper lights a fire. It is unclear whether the warden is present.", "undetermined"),
    ],
)
def test_word_matching_counts_negations_clause_by_clause(scenario, verdict):
    assert Shortcuts().answers(task("verdict", scenario))["word matching"] == verdict


@pytest.mark.parametrize(
    ("facts", "answer"),
    [
        ("The wind is strong. The warden is not present.", "no"),
        ("The wind is not strong.", "yes"),
        ("The wind is strong. It is unknown whether the warden is present.", "unknown"),
    ],
)
def test_word_matching_answers_may_i_in_the_same_way(facts, answer):
    asked = task("question", f"{facts} May a camper light a fire?", choices=("yes", "no", "unknown"))
    assert Shortcuts().answers(asked)["word matching"] == answer


def test_string_matching_copies_from_the_prompt_and_from_train():
    strings = Shortcuts([task("verdict", "A camper sings.")])
    for asked, answer in [
        (task("altered", "a camper must not light a fire"), "exact"),
        (task("altered", "a camper must light a fire"), "altered"),
        (task("order", "A. light a fire\nB. the wind is strong"), "B, A"),
        (task("cloze", "unless the ____ is present.", "Rule 3"), "warden"),
        (
            task("compute", "A tent is 12 metres from the lake. How far short?", "R 4\nKeep 30 metres away."),
            "18 metres",
        ),
    ]:
        assert strings.answers(asked)["string matching"] == answer


def test_the_classifier_learns_a_word_that_gives_the_answer_away():
    fitted = Perceptron([([f"case {n}", "rain" if n % 2 else "sun"], "wet" if n % 2 else "dry") for n in range(20)])
    assert [fitted.choose(["new", word], ["wet", "dry"]) for word in ("rain", "sun")] == ["wet", "dry"]


def test_no_shortcut_sees_the_answer(gym):
    shortcuts = Shortcuts(gym.tasks("train"))
    for asked in gym.tasks("holdout"):
        blank = asked.model_copy(update={"reference_response": "", "facts": (), "answer": {"text": wrong(asked)}})
        assert shortcuts.answers(blank) == shortcuts.answers(asked)


@pytest.mark.parametrize("split", ["holdout", "transfer"])
def test_the_shortcuts_beat_guessing_and_fail_the_gate_that_the_references_pass(gym, here, split):
    result = gymc.evaluate(gym, baseline="shortcuts", split=split).result
    assert (check(result, "beats guessing").outcome, check(result, "beats shortcuts").outcome) == ("pass", "fail")
    assert result.families["verdict"].shortcut_reward > 0.85
    assert gymc.evaluate(gym, baseline="reference", split=split).passed


def test_perfect_recall_does_not_carry_a_model_that_applies_rules_no_better_than_the_shortcuts(gym):
    shortcuts = Shortcuts(gym.tasks("train"))

    def answer(asked):
        guessed = next(iter(shortcuts.answers(asked).values()), "")
        return guessed if asked.family in APPLIED and guessed != asked.answer["text"] else right(asked)

    assert check(gate(gym, answer), "beats shortcuts at applying rules").outcome == "fail"


def test_a_flawless_policy_does_not_pass_on_tasks_that_the_shortcuts_all_win(gym):
    shortcuts = Shortcuts(gym.tasks("train"))
    easy = [t for t in gym.tasks("holdout") if shortcuts.answers(t).get("word matching") == t.answer["text"]]
    result = gate(gym, right, tasks=easy)
    assert [(one.name, one.outcome) for one in result.checks if one.outcome != "pass"] == [
        ("beats shortcuts", "inconclusive")
    ]


def test_the_audit_gives_each_shortcuts_reward_by_family(gym):
    stored = json.loads((gym.path / "audit.json").read_bytes())["rewards"]["shortcuts"]
    verdicts = gate(gym, right).families["verdict"]
    assert stored["verdict"] == verdicts.shortcuts | {"guessing": verdicts.blind_reward}
    assert stored["compute"]["string matching"] > stored["compute"]["guessing"]


def test_a_gate_with_no_task_that_applies_a_rule_measures_recall_and_cannot_pass(gym):
    recall = [t for t in gym.tasks("holdout") if t.family not in APPLIED]
    result = gate(gym, right, tasks=recall)
    assert (result.passed, result.recall_only, result.tasks_needed) == (False, True, None)
    assert "measured recall alone" in check(result, "applies a rule").why


def test_a_readable_guess_is_not_a_gain_beyond_format(gym):
    lucky = {t.task_id for t in gym.tasks("holdout") if t.answer["text"] == "complies"}
    result = gate(gym, lambda t: right(t) if t.task_id in lucky else wrong(t), wrong)
    assert check(result, "improves on step 0").outcome == "pass"
    assert "not shown to beat guessing" in check(result, "gains more than format").why


def test_no_interval_leaves_the_possible_range(gym):
    result = gate(gym, right, wrong)
    assert (result.gain.high, check(result, "tells complies from violates").difference.high) == (1, 0.5)
    assert gate(gym, wrong, right).gain.low == -1


def test_only_the_whole_split_or_the_declared_sample_can_pass(gym, here):
    size = len(gym.tasks("holdout"))
    fewer = gymc.evaluate(gym, baseline="reference", tasks=size - 2)
    assert [one.name for one in fewer.result.checks if one.outcome != "pass"] == ["is the declared sample"]
    assert gymc.evaluate(gym, baseline="reference", tasks=size + 1).passed


def test_without_the_rule_a_prompt_has_another_passage_and_nothing_else_changes(gym):
    asked = {t.task_id: t for t in gym.tasks("holdout") if t.family in APPLIED}
    changed = with_other_passages(gym.tasks("holdout"), gym.rules())
    assert [t.task_id for t in changed] == list(asked)
    for other in changed:
        before, after = (each.prompt[0].content.split("\n\n") for each in (asked[other.task_id], other))
        ((old, new),) = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
        assert old.startswith(f"{other.cluster} ")
        assert re.match(r"Rule \d+", new)[0] not in (other.cluster, *other.distractors)


def test_a_policy_that_ignores_the_passage_loses_nothing_without_it_and_a_reader_does(gym, here):
    blind, reader = (gymc.evaluate(gym, baseline=name, without_rule=True) for name in ("classifier", "word-matching"))
    assert blind.result.without_rule.difference.mean == 0
    assert reader.result.without_rule.difference.low > 0.2
    assert gymc.verify(reader.path, strict=True) is None
