import re

import pytest

from gymc.compiler.pipeline import compile_rulebook
from gymc.compiler.tasks.split_audit import leakage, linkage, without_orphans
from gymc.config import BuildConfig
from gymc.evalgates.sample import choose_tasks
from gymc.scorers.registry import score
from gymc.training.curriculum import twin_sets
from tests.compiler.rules.loading import compile_spec
from tests.provisions import rule, rulebook

EVERY = BuildConfig(amended_share=1, distractors=0)
FEES = """
variables:
  size: {choices: [small, large], says: "the bag is {}"}
  bags: {counts: bag, min: 2, max: 9, says: "the traveller has {}"}
rules:
  - {amount: rate, by: size, table: {small: $30, large: $70}}
  - {amount: fee, is: rate * bags}
"""


def twins(compiled):
    by_id = {task.task_id: task for tasks in compiled.splits.values() for task in tasks}
    return [(by_id[task.original], task) for task in by_id.values() if task.amended]


def passages(text, family="verdict"):
    rules = [rule(text)]
    compiled = (compile_rulebook(rulebook(rules), EVERY.model_copy(update={"seed": seed})) for seed in range(4))
    found = [task for each in compiled for _, task in twins(each) if task.family == family]
    return {(re.search(r"Rule 1\n(.*)", task.prompt[0].content)[1], task.answer["text"]) for task in found}


def test_a_changed_limit_is_judged_as_it_is_printed():
    book = rulebook([rule("The weight of a pack may not exceed 40 kilograms.")])
    pairs = [pair for n in range(4) for pair in twins(compile_rulebook(book, EVERY.model_copy(update={"seed": n})))]
    limits = [(task, re.search(r"exceed (\d+) kilo", task.prompt[0].content)) for _, task in pairs]
    limits = [(task, int(found[1])) for task, found in limits if task.family == "verdict" and found[1] != "40"]
    assert len(limits) > 2
    for task, limit in limits:
        number, unit = re.search(r"pack is ([\d.,]+) (\w+)", task.scenario).groups()
        weight = float(number.replace(",", "")) * {"kilograms": 1, "grams": 0.001, "pounds": 0.45359237}[unit]
        assert task.answer["verdict"] == ("violates" if weight > limit else "complies")
        assert task.amended == f"“40 kilograms” is changed to “{limit} kilograms”"


def test_a_changed_cell_gives_the_new_amount():
    pairs = [task for _, task in twins(compile_spec(FEES, EVERY)) if "the fee" in task.scenario]
    assert len(pairs) > 3
    for task in pairs:
        size, bags = re.search(r"is (small|large)", task.scenario)[1], int(re.search(r"(\d) bags", task.scenario)[1])
        cell = int(re.search(rf"{size}, \$(\d+)", task.prompt[0].content)[1])
        assert cell not in (30, 70) and task.answer["text"] == f"${cell * bags}"


def test_a_modal_or_an_exception_is_changed_in_good_english():
    assert passages("A rider must wear a helmet.") == {
        ("A rider need not wear a helmet.", "complies"),
        ("A rider must not wear a helmet.", "complies"),
        ("A rider must not wear a helmet.", "violates"),
    }
    assert passages("No person may feed the horses.") == {("Any person may feed the horses.", "complies")}
    assert passages("A rider must not jump the gate unless the coach is present.") == {
        ("A rider must not jump the gate.", "violates")
    }


@pytest.mark.parametrize(
    ("text", "amended", "answer"),
    [
        (
            "If the track is wet, a rider must wear a helmet.",
            "If the track is wet, a rider need not wear a helmet.",
            "no",
        ),
        ("If the track is wet, a rider must not ride a pony.", "If the track is wet, a rider may ride a pony.", "yes"),
        ("A rider must wear a helmet unless the horse is tied.", "A rider must wear a helmet.", "yes"),
    ],
)
def test_must_i_and_may_i_are_answered_by_the_changed_words(text, amended, answer):
    assert passages(text, "question") == {(amended, answer)}


def test_either_task_of_a_pair_may_be_amended_and_the_three_stay_together(gym):
    tasks = gym.tasks("train")
    by_id = {task.task_id: task for task in tasks}
    originals = [by_id[task.original] for task in tasks if task.original]
    assert {task.task_id < task.twin for task in originals if task.twin} == {True, False}
    for together in (choose_tasks(tasks, 100), *twin_sets(tasks)):
        names = {task.task_id for task in together}
        assert all(task.original in names for task in together if task.original)


def test_where_every_case_can_be_amended_a_count_of_tasks_still_leaves_room_for_twins():
    compiled = compile_spec(FEES, EVERY.model_copy(update={"mix": {"compute": 1}, "tasks": 12}))
    assert (sum(map(len, compiled.splits.values())), len(twins(compiled))) == (12, 6)


def test_a_mix_of_one_family_gives_up_no_task_for_an_amended_twin():
    with_them, without = (compile_spec(FEES, BuildConfig(mix={"compute": 1}, amended_share=share)) for share in (1, 0))
    assert twins(with_them)
    assert [task for task in with_them.splits["train"] if not task.amended] == without.splits["train"]


@pytest.mark.parametrize(
    "text",
    [
        "The speed of a cart may not exceed 87 knots (100 miles per hour).",
        "The height of a cart may not exceed 8 metres unless the cart is within 8 metres of a barn.",
        "A rider must not bring more than three (3) guests.",
    ],
)
def test_a_number_that_is_printed_twice_or_restated_is_left_alone(text):
    numbers = set(re.findall(r"\d+", text))
    assert all(set(re.findall(r"\d+", passage)) == numbers for passage, _ in passages(text))


def test_in_the_example_twins_differ_only_in_the_passage_and_share_a_split(gym):
    changes = set()
    for split in ("train", "holdout", "transfer"):
        by_id = {task.task_id: task for task in gym.tasks(split)}
        for task in (task for task in by_id.values() if task.amended):
            original = by_id[task.original]
            assert task.scenario == original.scenario and task.prompt != original.prompt
            assert task.distractors == original.distractors
            assert score(task, original.reference_response).reward == 0
            assert score(task, task.reference_response).reward == 1
            changes.add("number" if re.search(r"\d", task.amended) else task.amended.split()[0])
    assert changes >= {"number", "the", "“must”"}


def test_a_closed_book_shows_no_false_rule():
    assert not twins(compile_spec(FEES, BuildConfig(book="closed", amended_share=1)))


def test_amended_twins_count_towards_the_tasks_asked_for():
    compiled = compile_spec(FEES, BuildConfig(tasks=30, amended_share=0.4))
    assert twins(compiled) and sum(map(len, compiled.splits.values())) == 30


def test_the_audit_sees_a_twin_apart_from_its_original_and_a_rejection_takes_both():
    compiled = compile_spec(FEES, EVERY)
    original, twin = next(pair for pair in twins(compiled) if pair[0] in compiled.splits["train"])
    without = compiled.splits | {"train": [task for task in compiled.splits["train"] if task != original]}
    assert twin.task_id in linkage(compiled.rules, without["train"])["has a missing twin, or one with the same answer"]
    moved = without | {"holdout": [*without["holdout"], original]}
    assert twin.task_id in leakage(compiled.rules, moved)["is apart from its twin"]
    assert twin not in without_orphans(without)["train"]
