import math
import random
import zlib
from collections import Counter

import pytest

import gymc
from gymc.evalgates.sample import choose_tasks
from gymc.types.episode import Reply
from gymc.types.gate import GateResult
from tests.evalgates.answering import check, gate, right, wrong


def right_in(share):
    """Right on a fixed share of the tasks. A larger share holds a smaller one."""
    return lambda task: right(task) if zlib.crc32(task.task_id.encode()) % 100 < 100 * share else wrong(task)


def test_the_references_pass(gym):
    assert gate(gym, right).passed
    assert gate(gym, right, lambda _: "Let me see.").passed


def test_the_references_pass_on_part_107_and_a_constant_fails(part_107, tmp_path):
    built = gymc.build(part_107, tmp_path / "gym")
    assert gate(built, right).passed
    assert gate(built, lambda _: "violates").outcome == "fail"


@pytest.mark.parametrize("game", ["countdown", "nerdle", "alphabet-sort"])
def test_in_a_game_the_solver_passes_and_the_random_guesser_fails(game, here):
    built = gymc.build(game, here / "gym", gymc.BuildConfig(tasks=120))
    solver = gymc.evaluate(built, baseline="reference").result
    assert (solver.outcome, solver.rules, solver.ceilings) == ("pass", (), {"solver": solver.overall.reward.mean})
    assert {"random guesser", "echo"} <= set(solver.overall.baselines)
    assert not gymc.evaluate(built, baseline="random").passed


def test_a_constant_verdict_fails_as_a_collapse(gym):
    result = gate(gym, lambda _: "violates")
    assert (result.outcome, check(result, "beats guessing").outcome) == ("fail", "fail")
    assert '"violates"' in check(result, "does not collapse").why


def test_one_answer_is_no_collapse_where_it_is_the_right_one(gym):
    breaches = [task for task in gym.tasks("train") if task.answer["verdict"] == "violates"]
    assert check(gate(gym, right, split="train", tasks=breaches), "does not collapse").outcome == "pass"


def test_spotting_the_undetermined_ones_is_not_enough(gym):
    result = gate(gym, lambda task: right(task).replace("violates", "complies"))
    assert check(result, "beats guessing").outcome == "pass"
    assert (result.outcome, check(result, "tells complies from violates").outcome) == ("fail", "fail")


def test_the_easy_families_cannot_carry_a_model_that_guesses_verdicts(gym):
    rng = random.Random(0)
    result = gate(gym, lambda task: rng.choice(task.choices) if task.family == "verdict" else right(task))
    assert "pass" not in (result.outcome, check(result, "beats guessing on verdicts").outcome)


def test_the_train_split_cannot_pass(gym):
    result = gate(gym, right, split="train")
    assert (result.outcome, result.tasks_needed) == ("inconclusive", None)


def test_too_few_tasks_say_how_many_are_needed_and_that_many_are_enough(gym):
    few = gate(gym, right, tasks=choose_tasks(gym.tasks("holdout"), 4))
    assert (few.outcome, few.tasks_needed > 4) == ("inconclusive", True)
    assert gate(gym, right, tasks=choose_tasks(gym.tasks("holdout"), 2 * few.tasks_needed)).passed


def test_a_few_rules_with_many_tasks_can_pass_and_say_so(gym):
    sizes = Counter(task.cluster for task in gym.tasks("train"))
    tasks = [task for task in gym.tasks("train") if task.cluster in dict(sizes.most_common(3))]
    beaten = check(gate(gym, right, split="train", tasks=tasks), "beats guessing")
    assert (beaten.outcome, "speaks of them alone" in beaten.why) == ("pass", True)


def test_guessing_earns_the_share_of_the_commonest_answer(gym):
    verdicts = Counter(task.answer["verdict"] for task in gym.tasks("holdout") if task.family == "verdict")
    summary = gate(gym, wrong).families["verdict"]
    shares = {f"always {verdict}": count / verdicts.total() for verdict, count in verdicts.items()}
    assert summary.baselines == pytest.approx(shares | {"random": 1 / 3, "echo": 0}, abs=1e-5)
    assert summary.blind_reward == pytest.approx(max(shares.values()), abs=1e-5)


def test_no_change_is_no_improvement(gym):
    assert check(gate(gym, right, right), "improves on step 0").outcome == "fail"


@pytest.mark.parametrize(
    ("cause", "spoilt"),
    [("format", Reply(text="Hard to say.")), ("brevity", Reply(text="First, consider", truncated=True))],
)
def test_a_gain_that_is_only_form_is_named(gym, cause, spoilt):
    def before(task):
        return spoilt if task.family == "verdict" and zlib.crc32(task.task_id.encode()) % 2 else right(task)

    result = gate(gym, right, before)
    assert (result.outcome, check(result, "improves on step 0").outcome) == ("fail", "pass")
    assert check(result, "gains more than format").why.startswith(f"The gain is only {cause}")
    assert result.gain_beyond_format.mean == 0


def test_learning_only_to_cite_is_format(gym):
    result = gate(gym, right, lambda task: task.answer["verdict"] or right(task))
    assert check(result, "gains more than format").why.startswith("The gain is only format")


def test_a_regression_on_a_family_is_named(gym):
    def only(family):
        return lambda task: right(task) if task.family == family else wrong(task)

    result = gate(gym, only("verdict"), only("cloze"), split="train", tasks=gym.tasks("train"))
    assert check(result, "improves on step 0").outcome == "pass"
    assert check(result, "keeps every family").why == "A regression since step 0: cloze fell by 1.00."


def test_a_regression_on_transfer_fails_a_gate_that_would_pass(gym):
    unseen = {task.task_id for task in gym.tasks("transfer")}
    result = gate(
        gym,
        lambda t: wrong(t) if t.task_id in unseen else right(t),
        lambda t: right(t) if t.task_id in unseen else wrong(t),
    )
    assert [one.name for one in result.checks if one.outcome != "pass"] == ["keeps transfer"]


def test_a_regression_on_transfer_cannot_hide_behind_errors_at_step_0(gym):
    unseen = {task.task_id for task in gym.tasks("transfer")[1:]}
    result = gate(gym, right, lambda t: Reply(text="", error="Down.") if t.task_id in unseen else wrong(t))
    assert (result.outcome, "of step 0 on transfer are errors" in check(result, "has few errors").why) == ("fail", True)


def test_the_warm_up_and_rl_are_credited_apart(gym):
    middle = gate(gym, right_in(0.6)).overall.reward.mean
    result = gate(gym, right, wrong, warmed=right_in(0.6))
    assert (result.gain.mean, result.warmup_gain.mean, result.rl_gain.mean) == pytest.approx((1, middle, 1 - middle))


def test_declared_bars_are_held(gym):
    result = gate(gym, right_in(0.8), right_in(0.3), gate_min_gain=0.9, gate_min_reward=0.99)
    assert {one.name for one in result.checks if one.outcome == "fail" and "shortcuts" not in one.name} == {
        "improves on step 0",
        "reaches the declared reward",
    }


def test_errors_are_left_out_and_too_many_fail(gym):
    def failing(count):
        broken = {task.task_id for task in gym.tasks("holdout")[:count]}
        return gate(gym, lambda task: Reply(text="", error="Down.") if task.task_id in broken else right(task))

    one, ten, every = failing(1), failing(10), failing(10**6)
    assert (one.outcome, one.overall.errors, one.overall.reward.mean) == ("pass", 1, 1)
    assert (ten.outcome, ten.overall.reward.mean, check(ten, "has few errors").why[-5:]) == ("fail", 1, "Down.")
    assert (every.outcome, math.isnan(every.overall.reward.mean)) == ("fail", True)
    assert every.model_dump(mode="json")["overall"]["reward"]["mean"] is None
    assert GateResult.model_validate_json(every.model_dump_json()) == every


def test_the_worst_rule_comes_first_with_its_pages(gym):
    rule = next(rule for rule in gym.rules() if rule.id == gym.tasks("holdout")[-1].cluster)
    worst, second, *_ = gate(gym, lambda task: wrong(task) if task.cluster == rule.id else right(task)).rules
    assert (worst.rule, worst.pages, worst.summary.reward.mean, second.summary.reward.mean) == (
        rule.id,
        rule.pages,
        0,
        1,
    )
    assert worst.pages


@pytest.mark.parametrize("most", [12, 13, 25])
def test_a_short_sample_keeps_twins_together_and_covers_the_families(gym, most):
    tasks = gym.tasks("holdout")
    chosen = choose_tasks(tasks, most)
    ids = {task.task_id for task in chosen}
    assert most - 1 <= len(ids) <= most
    assert all(task.twin in ids for task in chosen if task.twin)
    assert {task.family for task in chosen} == {task.family for task in tasks}
    assert choose_tasks(tasks[::-1], most) == chosen


def test_errors_on_every_verdict_do_not_excuse_the_check_on_verdicts(gym):
    def answer(task):
        return Reply(text="", error="Too long.") if task.family == "verdict" else right(task)

    result = gate(gym, answer, gate_max_errors=0.99)
    assert (result.outcome, check(result, "beats guessing on verdicts").outcome) == ("inconclusive", "inconclusive")
