"""Which tasks RL and a format-only warm-up are given. No model is needed."""

from collections import Counter
from math import factorial
from statistics import fmean

import pytest

import gymc
from gymc import Episode, TrainConfig
from gymc.gyms.episodes import score_script
from gymc.gyms.kinds import open_gym
from gymc.training.curriculum import Guesses, TaskOrder, TaskQueue
from tests.training.talk import task

PAIRS = [task(f"{n}{a}").model_copy(update={"twin": f"{n}{b}"}) for n in range(12) for a, b in ("ab", "ba")]
TASKS = [*PAIRS, *(task(f"single {n}") for n in range(8))]


def episodes(step, tasks, rewards):
    same = {"phase": "train", "step": step, "split": "train", "family": "talk", "why": "", "scorer": "", "parts": {}}
    same |= {"response": "", "answer": None, "tokens": 1, "truncated": False}
    return [Episode(task_id=t.task_id, reward=reward, **same) for t in tasks for reward in rewards(t.task_id)]


def drawn(steps, rewards=lambda name: (0, 1), **settings):
    """The task ids of each step, and the ledger."""
    queue, names, ledger = TaskQueue(TASKS, TrainConfig(**settings)), [], []
    for step in range(1, steps + 1):
        tasks, _ = queue.draw()
        queue.record(played := episodes(step, tasks, rewards))
        names.append([each.task_id for each in tasks])
        ledger += played
    return names, ledger


def easy_and_hard(name):
    """Pair 0 is always solved and pair 1 never. In pair 2 only one twin's reward varies."""
    return {"0a": (1, 1), "0b": (1, 1), "1a": (0, 0), "1b": (0, 0), "2a": (1, 1)}.get(name, (0, 1))


@pytest.mark.parametrize("groups", [2, 4, 5, 64])
def test_twins_share_a_step_and_every_task_comes_up_as_often(groups):
    steps, _ = drawn(200, easy_and_hard, groups=groups)
    twins = {each.task_id: each.twin or each.task_id for each in TASKS}
    assert all({twins[name] for name in names} == set(names) and len(set(names)) == len(names) for names in steps)
    assert {len(names) for names in steps} <= {min(groups, 32), groups - 1}
    counts = Counter(name for names in steps for name in names)
    assert len(counts) == 32
    assert min(counts.values()) > 0.6 * max(counts.values())
    assert steps != drawn(200, easy_and_hard, groups=groups, seed=1)[0]


def test_tasks_that_are_always_or_never_solved_come_up_an_eighth_as_often():
    counts = Counter(name for names in drawn(560, easy_and_hard, task_order="adaptive")[0] for name in names)
    assert counts["2a"] == pytest.approx(counts["5a"], abs=1)
    for name in ("0a", "1b"):
        assert counts[name] == pytest.approx(counts["5a"] / 8, abs=2.5)


def test_a_task_comes_back_in_every_pass_once_its_reward_varies():
    visits = Counter()

    def learned_late(name):
        visits[name] += 1
        return (0, 0) if name == "single 0" and visits[name] <= 3 else (0, 1)

    drawn(240, learned_late, task_order="adaptive")
    assert visits["5a"] - visits["single 0"] == pytest.approx(1 + 3 + 7, abs=1)


@pytest.mark.parametrize("order", ["twins", "adaptive", "shuffled"])
def test_the_ledger_restores_the_queue(order):
    steps, ledger = drawn(40, easy_and_hard, task_order=order)
    for done in (0, 7, 39):
        queue = TaskQueue(TASKS, TrainConfig(task_order=order))
        queue.record(episode for episode in ledger if episode.step <= done)
        assert [each.task_id for each in queue.draw()[0]] == steps[done]


def test_a_config_of_format_1_trains_as_its_release_did(tmp_path):
    (tmp_path / "old.toml").write_text("format_version = 1\n[train]\ngroups = 4\n")
    old = gymc.load_config(tmp_path / "old.toml").train
    assert (old.task_order, old.advantage) == ("shuffled", "centered") and "advantage" in old.model_fields_set
    order = TaskOrder(TASKS, 4, seed=0)
    assert drawn(20, **old.model_dump(exclude_unset=True))[0] == [
        [each.task_id for each in order.at(step)] for step in range(1, 21)
    ]


@pytest.mark.parametrize("harness", [False, True])
def test_a_guess_has_the_format_and_is_right_only_by_chance(gym, harness):
    played, tasks = open_gym(gym, harness=harness), gym.tasks("train")
    guesses = Guesses(played, tasks, gym.rules(), seed=0)
    for family in {each.family for each in tasks}:
        own = [each for each in tasks if each.family == family][:20]
        steps = range(120 // len(own))
        scores = [score_script(played, each, guesses.script(each, step)) for each in own for step in steps]
        references = [each.reference_response for each in tasks if each.family == family]
        chance = fmean(
            1 / len(t.choices) if t.choices else references.count(t.reference_response) / len(references) for t in own
        )
        if family == "order":
            chance = fmean(1 / factorial(len(each.choices)) for each in own)
        assert sum(score.parts["correct"] for score in scores) / len(scores) == pytest.approx(chance, abs=0.15), family
        assert all(score.parts["parsed"] for score in scores), family


def test_a_guess_does_not_depend_on_the_tasks_answer(gym):
    tasks = gym.tasks("train")
    guesses = Guesses(open_gym(gym), tasks, gym.rules(), seed=0)
    for each in tasks:
        unanswered = each.model_copy(update={"answer": {}, "reference_response": "", "twin": None})
        assert guesses.script(unanswered, 1) == guesses.script(each, 1)


def test_a_guessed_verdict_cites_any_rule_that_the_prompt_shows(gym):
    tasks, labels = gym.tasks("train"), {rule.id: rule.label for rule in gym.rules()}
    verdict = next(each for each in tasks if each.family == "verdict" and each.distractors)
    guesses = Guesses(open_gym(gym), tasks, gym.rules(), seed=0)
    said = {guesses.script(verdict, step)[0] for step in range(600)}
    shown = (*verdict.applicable_rules, *verdict.distractors)
    assert {text.partition("(")[0] for text in said} == {f"{c}: {labels[r]}" for c in verdict.choices for r in shown}
    assert verdict.reference_response in said
