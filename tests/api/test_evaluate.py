import shutil
import sys
import threading
from collections import Counter

import pytest

import gymc
from gymc.api.compare import compare
from gymc.endpoints.client import Endpoint
from tests.evalgates.answering import asked_of, right, wrong
from tests.forging import cover_evaluation, edit_json
from tests.serving import FAULTS, Raw, proxy, server_url, tool_call

pytestmark = pytest.mark.usefixtures("here")


def quick(url, **options):
    return Endpoint(url, **{"backoff": 0.001} | options)


@pytest.fixture(scope="module")
def task_of(gym):
    return asked_of(gym)


def test_a_real_server_gives_the_same_result_through_a_proxy_that_spoils_30_percent(gym):
    direct = gymc.evaluate(gym, endpoint=server_url(), tasks=30, max_new_tokens=3)
    with proxy(server_url(), spoil=0.3) as spoiler:
        spoilt = gymc.evaluate(gym, endpoint=quick(spoiler.url), tasks=30, max_new_tokens=3)
    assert spoiler.spoilt.total() >= 5
    assert len({episode.response for episode in direct.episodes}) > 1
    assert (spoilt.findings, spoilt.episodes, direct.result.overall.errors) == (direct.findings, direct.episodes, 0)
    assert direct.result.checkpoint == "tiny-llama"
    assert all("gymc-serving" not in file.read_text() for file in direct.path.glob("*.*"))


def test_the_references_pass_through_every_fault(gym, task_of):
    with proxy(replace=lambda request: right(task_of(request)), spoil=0.3) as server:
        done = gymc.evaluate(gym, endpoint=quick(server.url, retries=12), split="all")
    assert set(server.spoilt) == set(FAULTS)
    assert (done.passed, done.findings.overall.reward.mean, done.findings.overall.tasks) == (
        True,
        1,
        len(gym.tasks_by_id),
    )
    assert gymc.verify(done.path, strict=True) is None


def test_rollouts_give_the_figures_worked_out_by_hand(gym, task_of):
    asked = Counter()

    def one_of_four_wrong(request):
        asked[(task := task_of(request)).task_id] += 1
        return wrong(task) if asked[task.task_id] == 1 else right(task)

    with proxy(replace=one_of_four_wrong) as server:
        overall = gymc.evaluate(gym, endpoint=quick(server.url, concurrency=1), tasks=12, rollouts=4).result.overall
    assert (overall.reward.mean, overall.accuracy, overall.twin_accuracy) == (0.75, 0.75, 0.75**2)
    assert (overall.perfect_attempts, overall.perfect_tasks, overall.pass_at_k) == (0.75, 0, {1: 0.75, 2: 1, 4: 1})
    assert (overall.episodes, overall.tokens_per_turn) == (48, 3)
    assert overall.deviation == pytest.approx((0.75 * 0.25 * 48 / 47) ** 0.5, abs=1e-6)
    assert len({request["seed"] for request in server.requests}) == 48
    assert {request["temperature"] for request in server.requests} == {0.9}


def test_a_stopped_evaluation_asks_only_for_what_it_lacks(gym, task_of):
    def stops_after_seven(request):
        return Raw(401) if len(server.requests) == 8 else right(task_of(request))

    with proxy(replace=stops_after_seven) as server:
        with pytest.raises(gymc.InputError, match="not authorised"):
            gymc.evaluate(gym, endpoint=quick(server.url, concurrency=1), tasks=20, out="out")
        with pytest.raises(gymc.InputError, match="another tasks"):
            gymc.evaluate(gym, endpoint=server.url, tasks=22, out="out")
        with open("out/replies.jsonl", "a") as torn:  # noqa: PTH123
            torn.write('["scripted')
        done = gymc.evaluate(gym, endpoint=server.url, tasks=20, out="out")
        assert len(server.requests) == 20 + 1
        assert done.episodes == gymc.evaluate(gym, endpoint=server.url, tasks=20).episodes


def test_resume_asks_again_for_the_errors_alone(gym, task_of):
    with proxy(replace=lambda request: Raw(502) if len(server.requests) <= 5 else right(task_of(request))) as server:
        first = gymc.evaluate(gym, endpoint=quick(server.url, retries=0, concurrency=1))
        assert (first.passed, first.result.overall.errors, first.result.overall.reward.mean) == (False, 5, 1)
        assert gymc.verify(first.path, strict=True) is None
        second = gymc.evaluate(gym, endpoint=server.url, resume=True)
    assert (second.passed, second.path, len(server.requests)) == (True, first.path, len(gym.tasks("holdout")) + 5)


def test_a_policy_that_was_interrupted_goes_on_when_asked(gym, here):
    class Tiring:
        def __init__(self, stamina):
            self.stamina, self.asked = stamina, 0

        def reply(self, prompts):
            for index in range(len(prompts)):
                if self.asked == self.stamina:
                    raise KeyboardInterrupt
                self.asked += 1
                yield index, gymc.Reply(text="violates")

    with pytest.raises(KeyboardInterrupt):
        gymc.evaluate(gym, model=Tiring(0), tasks=12)
    assert not list(here.glob("evaluations/*"))
    with pytest.raises(KeyboardInterrupt):
        gymc.evaluate(gym, model=Tiring(5), tasks=12)
    gymc.evaluate(gym, model=(rested := Tiring(99)), tasks=12, resume=True)
    assert rested.asked == 7


def test_an_episode_does_not_wait_for_anothers_turn(here):
    game = gymc.build("alphabet-sort", here / "gym", gymc.BuildConfig(tasks=60, min_turns=3, max_turns=3))
    third_turn, first = threading.Event(), threading.Lock()

    def one_is_slow(request):
        if first.acquire(blocking=False):
            return "late" if third_turn.wait(30) else Raw(400)
        if sum(message["role"] == "assistant" for message in request["messages"]) == 2:
            third_turn.set()
        return "soon"

    with proxy(replace=one_is_slow) as server:
        overall = gymc.evaluate(game, endpoint=server.url, tasks=2).result.overall
    assert (overall.errors, overall.turns) == (0, 3)


def test_a_game_goes_on_after_a_malformed_call_and_a_reply_with_none(here):
    game = gymc.build("nerdle", here / "gym", gymc.BuildConfig(tasks=60))
    turns = [tool_call("calculator", "{oops"), tool_call("calculator", {"expression": "6*7"}), "Hm.", "Hm.", "Hm."]
    with proxy(replace=lambda _: turns[len(server.requests) - 1]) as server:
        done = gymc.evaluate(game, endpoint=server.url, tasks=1, gym_settings={"tries": "3"})
    last = server.requests[-1]["messages"]
    assert "42" in [message["content"] for message in last if message["role"] == "tool"][1]
    assert (done.result.overall.turns, done.result.overall.errors) == (5, 0)
    assert gymc.verify(done.path, strict=True) is None


def test_a_harness_result_says_so_and_guessing_keeps_its_worth(gym):
    plain = gymc.evaluate(gym, baseline="reference")
    agent = gymc.evaluate(gym, baseline="reference", harness=True)
    assert (agent.passed, agent.record.conditions.harness) == (True, True)
    assert agent.result.overall.baselines == plain.result.overall.baselines


def test_an_agent_program_is_evaluated_in_the_harness(gym, here):
    (here / "agent.py").write_text("open('answer.txt', 'w').write('violates')")
    done = gymc.evaluate(gym, agent_program=f"{sys.executable} -S agent.py", tasks=2)
    assert (done.record.conditions.harness, done.result.overall.parts["written"]) == (True, 1)
    assert str(here) not in (done.path / "evaluation.json").read_text()


def test_a_judge_has_a_column_and_no_say(gym):
    alone = gymc.evaluate(gym, baseline="always:violates")
    with proxy(replace=lambda _: "It agrees.\n**RIGHT**", spoil=0.2) as server:
        judged = gymc.evaluate(gym, baseline="always:violates", judge=quick(server.url))
    assert (judged.result.overall.second_opinion, alone.result.overall.second_opinion) == (1, None)
    assert (judged.episodes, judged.result.checks) == (alone.episodes, alone.result.checks)
    assert gymc.verify(judged.path, strict=True) is None


def test_a_judge_that_gives_no_mark_has_no_opinion(gym):
    with proxy(replace=lambda _: 'The response says "RIGHT", which is wrong') as server:
        assert gymc.evaluate(gym, baseline="echo", tasks=2, judge=server.url).result.overall.second_opinion is None


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("evaluation.json", lambda data: data["findings"].update(outcome="pass"), "not that of its splits"),
        ("evaluation.json", lambda data: data["findings"]["overall"].update(blind_reward=0.01), "blind_reward is 0.01"),
        ("result.json", lambda data: data.update(outcome="pass"), "result.json: outcome is"),
    ],
)
def test_a_stored_evaluation_is_worked_out_again(gym, name, change, named):
    path = gymc.evaluate(gym, baseline="random", tasks=12).path
    edit_json(path / name, change)
    cover_evaluation(path)
    assert named in gymc.verify(path)


def test_two_evaluations_are_paired_on_the_tasks_that_they_share(gym):
    best, worst = gymc.evaluate(gym, baseline="reference"), gymc.evaluate(gym, baseline="echo", tasks=20)
    found = compare(worst, best.path)
    assert (found.better, found.overall.tasks, found.overall.second_wins) == ("second", 20, 20)
    assert compare(best, best).better is None
    with pytest.raises(gymc.InputError, match="no task was scored for both"):
        compare(best, gymc.evaluate(gym, baseline="echo", split="transfer"))


def test_an_endpoint_is_compared_on_the_others_tasks(gym, task_of):
    stored = gymc.evaluate(gym, baseline="echo", split="transfer", tasks=12)
    with proxy(replace=lambda request: right(task_of(request))) as server:
        found = compare(server.url, stored)
    assert (len(server.requests), found.overall.difference.mean, list(found.splits)) == (12, -1, ["transfer"])


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"rollouts": 0}, "--rollouts 0"),
        ({"temperature": float("nan")}, "--temperature"),
        ({"split": "test"}, "--split test"),
        ({"checkpoint": "warmup"}, "only a run"),
        ({"model": "m"}, "Give one of them"),
        ({"baseline": "oracle"}, "no such baseline"),
        ({"gym_settings": {"tries": 3}}, "--tries"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(gym, here, options, says):
    with pytest.raises(gymc.InputError, match=says):
        gymc.evaluate(gym, **{"baseline": "echo"} | options)
    assert not list(here.glob("evaluations/*"))


class TestRuns:
    def test_a_checkpoint_repeats_its_gate_with_step_0_from_the_ledger(self, finished):
        for gate in finished.gates()[1::2]:
            done = gymc.evaluate(finished.path / "checkpoints" / gate.checkpoint)
            assert done.result == gate
            assert gymc.verify(done.path, strict=True) is None
            assert '"step-0 ' not in (done.path / "replies.jsonl").read_text()

    def test_an_adapter_on_its_base_answers_as_the_run_did(self, finished, gym, tiny_model, here):
        shutil.copytree(finished.path / "adapter", here / "lora")
        options = {"tasks": finished.config.gate_tasks, "max_new_tokens": finished.config.max_new_tokens}
        by_hand = gymc.evaluate(gym, model=tiny_model, adapter="lora", **options)
        assert by_hand.episodes[0].checkpoint == "tiny-llama + lora"
        assert [e.response for e in by_hand.episodes] == [
            e.response for e in gymc.evaluate(gym, model=finished.path, **options).episodes
        ]
        bare = gymc.evaluate(gym, model=tiny_model, **options)
        assert [e.response for e in by_hand.episodes] != [e.response for e in bare.episodes]

    def test_sampling_gives_different_rollouts_and_the_same_ones_again(self, gym, tiny_model):
        one, other = (gymc.evaluate(gym, model=tiny_model, tasks=1, rollouts=3, max_new_tokens=4) for _ in range(2))
        assert one.episodes == other.episodes
        assert len({episode.response for episode in one.episodes}) == 3

    def test_two_checkpoints_are_compared_from_the_ledger(self, finished, here):
        found = compare(finished.path / "checkpoints/step-0", finished)
        assert found.overall.difference == finished.gates()[-1].gain
        assert not (here / "evaluations").exists()
