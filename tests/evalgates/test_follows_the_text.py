import random

from gymc.evalgates.sample import choose_tasks
from tests.evalgates.answering import check, gate, right


def test_a_policy_that_knows_the_book_by_heart_does_not_follow_the_text(gym):
    result = gate(gym, lambda task: right(gym.tasks_by_id[task.original or task.task_id]))
    assert check(result, "beats guessing").outcome == "pass"
    assert (result.outcome, check(result, "follows the text").outcome) == ("fail", "fail")
    assert check(result, "follows the text").difference.mean == -0.25


def test_a_coin_toss_between_the_two_answers_does_not_pass_and_a_reader_does(gym):
    rng, tasks = random.Random(0), gym.tasks("train")
    pairs = {
        name: (task, gym.tasks_by_id[task.original])
        for task in tasks
        if task.original
        for name in (task.task_id, task.original)
    }
    tossed = gate(gym, lambda task: right(rng.choice(pairs.get(task.task_id, [task]))), split="train")
    assert check(tossed, "follows the text").outcome != "pass"
    assert check(gate(gym, right, split="train"), "follows the text").why.startswith("Better than")


def test_a_sample_keeps_an_amended_twin_with_its_original(gym):
    chosen = {task.task_id: task for task in choose_tasks(gym.tasks("train"), 60)}
    originals = {task.original for task in chosen.values() if task.original}
    assert originals and originals <= chosen.keys()
