import runpy

import pytest

from gymc.evalgates.alpha_spending import confidence_at, next_look
from gymc.evalgates.statistics import Estimator, pass_at
from gymc.types.task import Task
from tests.conftest import ROOT


def estimator(rules):
    blank = {"family": "f", "prompt": (), "scenario": "", "reference_response": "", "answer": {}}
    return Estimator({str(n): Task(task_id=str(n), applicable_rules=(r,), **blank) for n, r in enumerate(rules)}, 0.95)


def by_task(values):
    return {str(number): value for number, value in enumerate(values)}


def test_with_one_task_a_rule_a_difference_has_students_interval():
    # Mean 0.1, variance 0.025 / 5 and 1 / 5² for the task that is added, t(4, 0.975) = 2.776445.
    estimate = estimator("abcde").lead(by_task([-0.1, 0, 0.1, 0.2, 0.3]), by_task([0] * 5)).estimate
    margin = 2.776445 * 0.045**0.5
    assert (estimate.mean, estimate.low, estimate.high) == pytest.approx((0.1, 0.1 - margin, 0.1 + margin), abs=1e-5)


def test_repeating_a_rules_tasks_does_not_narrow_the_interval():
    values = [0, 1, 1, 0, 1]
    assert estimator("abcde" * 10).level(by_task(values * 10)) == estimator("abcde").level(by_task(values))


def test_a_perfect_score_is_not_certain():
    # Wilson's lower bound for 5 of 5 is n / (n + t²).
    estimate = estimator("abcde").level(by_task([1] * 5))
    assert (estimate.low, estimate.high) == pytest.approx((5 / (5 + 2.776445**2), 1), abs=1e-6)


def test_too_few_tasks_give_no_interval():
    assert estimator("abab").level(by_task([1] * 4)).low is None


def test_pass_at_k_draws_without_replacement():
    assert pass_at(2, 1, 4) == 1 - 3 / 4 * 2 / 3


@pytest.mark.parametrize(
    "later",
    [[1, 0], [6, 5, 4, 3, 2, 1, 0], [2, 1, 0, *[2, 1, 0] * 30], [3, 2, 9, 8, 7, 6, 5, 4, 3, 2, 1, 4, 3, 2, 1, 0]],
    ids=["no interim", "one leg", "extended thirty times", "lengthened on the way"],
)
def test_a_runs_gates_never_spend_more_than_five_percent(later):
    looks = []
    for left in later:
        looks.append(next_look(looks, left))
    assert sum((1 - confidence_at(look)) / 2 for look in looks[1:]) <= 0.05


def test_the_first_final_gate_is_at_95_percent_and_an_extension_is_stricter():
    looks = []
    for left in (2, 1, 0, 0):
        looks.append(next_look(looks, left))
    assert [confidence_at(look) for look in looks[1:]] == [0.98, 0.95, 0.988]


def test_the_simulation_shows_few_false_passes_honest_intervals_and_power():
    simulation = runpy.run_path(str(ROOT / "benchmarks/gate_simulation.py"))
    null = simulation["nothing_learned"](simulation["World"](20, 80, 0), simulation["WIDE"], 100, 0)
    assert max(null["a gate passes"], null["a regression is claimed"]) <= 0.05
    assert min(null["the reward is covered"], null["the gain is covered"]) >= 0.89
    gained = simulation["a_tenth_gained"](simulation["World"](60, 270, 0), simulation["SLIGHT"], 20, 0)
    assert gained["the final gate passes"] >= 0.9
    assert max(simulation["no_better_than_shortcuts"](simulation["World"](15, 60, 0), 40, 0).values()) <= 0.05
