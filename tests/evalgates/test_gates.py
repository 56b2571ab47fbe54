import random

import pytest

import gymc
from gymc.evalgates.blind import blind_rewards
from gymc.evalgates.statistics import clustered_mean


class Scripted:
    def __init__(self, gym, answer):
        self.answers = {task.prompt: answer(task) for task in gym.tasks_by_id.values()}

    def reply(self, prompts):
        return [(index, gymc.Reply(text=self.answers[prompt])) for index, prompt in enumerate(prompts)]


def outcomes(gym, answer):
    result = gymc.evaluate(gym, model=Scripted(gym, answer)).result
    return result.outcome, {check.name: check.outcome for check in result.checks}


@pytest.mark.usefixtures("here")
class TestPolicies:
    def test_the_references_pass(self, gym):
        assert outcomes(gym, lambda task: task.reference_response)[0] == "pass"

    def test_a_constant_verdict_fails_as_a_collapse(self, gym):
        outcome, checks = outcomes(gym, lambda _: "violates")
        assert (outcome, checks["beats guessing"], checks["does not collapse"]) == ("fail", "fail", "fail")

    def test_spotting_the_undetermined_ones_is_not_enough(self, gym):
        outcome, checks = outcomes(gym, lambda task: task.reference_response.replace("violates", "complies"))
        assert (outcome, checks["beats guessing"], checks["tells complies from violates"]) == ("fail", "pass", "fail")

    def test_the_train_split_cannot_pass(self, gym):
        policy = Scripted(gym, lambda task: task.reference_response)
        assert gymc.evaluate(gym, model=policy, split="train").result.outcome == "inconclusive"

    def test_the_easy_families_cannot_carry_a_model_that_guesses_verdicts(self, gym):
        rng = random.Random(0)
        outcome, checks = outcomes(
            gym, lambda t: rng.choice(t.choices) if t.family == "verdict" else t.reference_response
        )
        assert outcome != "pass"
        assert checks["beats guessing on verdicts"] != "pass"


def test_with_one_task_a_rule_the_interval_is_students():
    # Mean 3, standard error √(2.5 / 5), t(4, 0.975) = 2.776445.
    estimate = clustered_mean([1, 2, 3, 4, 5], "abcde", 0.95)
    assert (estimate.mean, estimate.low, estimate.high) == pytest.approx((3, 1.036757, 4.963243))


def test_repeating_a_rules_tasks_does_not_narrow_the_interval():
    assert clustered_mean([1, 2, 3, 4, 5] * 10, "abcde" * 10, 0.95) == clustered_mean([1, 2, 3, 4, 5], "abcde", 0.95)


def test_too_few_rules_give_no_interval():
    assert clustered_mean([1.0] * 40, "ab" * 20, 0.95).low is None


def test_guessing_earns_the_share_of_the_commonest_answer(gym):
    tasks = [task for task in gym.tasks("holdout") if task.family == "verdict"]
    verdicts = [task.answer["verdict"] for task in tasks]
    assert sum(blind_rewards(tasks)) == max(map(verdicts.count, verdicts))
