import math
import random
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from transformers import AutoConfig

from gymc import BuildConfig, Episode, GymcError, InputError, Message, Task, TrainConfig
from gymc.config import load_config
from gymc.evalgates.symptoms import Symptoms
from gymc.gyms.kinds import GAMES, open_gym
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion
from gymc.progress import SILENT
from gymc.store.metrics import StepMetrics, episode_metrics
from gymc.training.batching import Sample, plan
from gymc.training.budget import Costs, size
from gymc.training.curriculum import Curriculum, SftOrder, TaskOrder, TaskQueue
from gymc.training.grpo import advantages, rl_loss
from gymc.training.presets import GIB, LARGE_MODEL_MEMORY, SMALL_MODEL, estimate, for_gym, resolve
from gymc.training.rollouts import TokenEnv
from gymc.training.schedule import rl_rate, stages
from tests import tiny
from tests.training.test_task_order import episodes

LAPTOP = Hardware("cpu", "float32", 16 * GIB)
QWEN3_4B = AutoConfig.for_model(
    "qwen3",
    hidden_size=2560,
    intermediate_size=9728,
    num_hidden_layers=36,
    num_attention_heads=32,
    num_key_value_heads=8,
    head_dim=128,
    vocab_size=151936,
    tie_word_embeddings=True,
)


def test_advantages_leave_out_errors_and_never_divide_by_zero():
    plain, normalised, rng = TrainConfig(), TrainConfig(normalize_advantages=True), random.Random(0)
    assert advantages([1, None, 0.5, 0], plain, rng) == [0.5, None, 0, -0.5]
    assert advantages([0.4, 0.2, None], normalised, rng) == pytest.approx([1, -1, None])
    assert advantages([0.1 + 0.2, 0.3], normalised, rng) == [0, 0]
    assert advantages([None, 1], normalised, rng) == [None, 0]


def test_maxrl_divides_by_the_mean_and_gives_a_crumb_of_credit_no_more_than_its_share():
    config, rng = TrainConfig(advantage="maxrl"), random.Random(0)
    assert advantages([1, 0, None, 0, 0], config, rng) == [3, -1, None, -1, -1]
    assert advantages([1, 1, 1, 0], config, rng) == pytest.approx([1 / 3, 1 / 3, 1 / 3, -1])
    assert advantages([1, 0.5, 0.5, 0], config, rng) == [1, 0, 0, -1]
    assert advantages([0.01, 0, 0, 0], config, rng) == pytest.approx([0.03, -0.01, -0.01, -0.01])
    assert advantages([0, 0], config, rng) == [0, 0]
    with pytest.raises(GymcError, match=r"earned -0\.1.*--advantage centered"):
        advantages([1, -0.1], config, rng)


@pytest.mark.parametrize("advantage", ["centered", "maxrl"])
def test_the_control_gives_each_episode_any_of_its_groups_advantages(advantage):
    control = TrainConfig(shuffle_rewards=True, advantage=advantage)
    drawn = [advantages([1, 0, None, 0, 0], control, random.Random(seed)) for seed in range(400)]
    assert {found[2] for found in drawn} == {None}
    assert sum(found[0] for found in drawn) / 400 == pytest.approx(0, abs=0.06 * (4 if advantage == "maxrl" else 1))


@pytest.mark.parametrize(
    ("loss", "slopes", "total", "clipped"),
    [
        ("importance", [-0.5, -1.1, -2, 0.5, 1.1, 2], 0, 2),
        ("clipped", [-0.5, -1.1, 0, 0, 1.1, 2], -(0.5 + 1.1 + 1.2) + (0.8 + 1.1 + 2), 3),
    ],
)
def test_a_ratio_is_capped_and_the_clipped_loss_stops_pushing_past_its_bound(loss, slopes, total, clipped):
    logprobs = (torch.tensor([0.5, 1.1, 3.0] * 2).log() - 2).requires_grad_()
    samples = [Sample(Completion([], [0] * 3, [-2.0] * 3), advantage) for advantage in (1, -1)]
    result, sums = rl_loss(logprobs, samples, config=TrainConfig(loss=loss), episodes=1)
    assert torch.autograd.grad(result, logprobs)[0].tolist() == pytest.approx(slopes)
    assert (result.item(), sums["clipped"]) == (pytest.approx(total, abs=1e-5), clipped)


def test_the_rate_follows_its_schedule_and_an_extension_leaves_earlier_steps_as_they_were():
    def rates(**settings):
        config = TrainConfig(learning_rate=1, **settings)
        return [rl_rate(config, step) for step in range(1, config.steps + 1)]

    assert rates(steps=3) == [1, 1, 1]
    assert rates(steps=6, ramp_steps=2, schedule="linear") == [0.5, 1, 1, 0.75, 0.5, 0.25]
    assert rates(steps=3, schedule="cosine") == pytest.approx([1, 0.75, 0.25])
    assert rates(steps=4, extended_at=[2], schedule="linear") == [1, 0.5, 0.5, 0.25]


def test_every_end_that_a_run_has_had_has_a_gate():
    names = [stage.name for stage in stages(TrainConfig(steps=45, extended_at="25"))]
    assert names == ["step-0", "warmup", "step-20", "step-25", "step-40", "step-45"]
    assert [stage.name for stage in stages(TrainConfig(steps=0, warmup_steps=0))] == ["step-0"]


def twinned(rules=6, pairs=8):
    def task(rule, pair, side):
        scenario, name = f"case {pair} {side}", f"{rule}-{pair}-"
        prompt = (Message(role="user", content=f"Rule {rule}. {scenario}"),)
        fields = {"family": "verdict", "reference_response": "", "answer": {}, "applicable_rules": (str(rule),)}
        return Task(task_id=f"{name}{side}", twin=f"{name}{1 - side}", prompt=prompt, scenario=scenario, **fields)

    return [task(rule, pair, side) for pair in range(pairs) for side in (0, 1) for rule in range(rules)]


@pytest.mark.parametrize(("bundle", "rules"), [(4, 2), (8, 1), (99, 1)])
def test_rl_draws_the_tasks_of_a_prefix_in_bundles(bundle, rules):
    queue, seen = TaskQueue(twinned(), TrainConfig(groups=8, bundle=bundle)), []
    for step in range(1, 13):
        tasks, _ = queue.draw()
        assert len({task.applicable_rules for task in tasks}) <= rules
        assert {task.twin for task in tasks} == {task.task_id for task in tasks}
        queue.record(episodes(step, tasks, lambda name: (0, 1)))
        seen += tasks
    assert sorted(task.task_id for task in seen) == sorted(task.task_id for task in twinned())


@pytest.mark.parametrize("order", [TaskOrder(twinned(), 8, seed=0), SftOrder(twinned(), 8, bundle=4, seed=0)])
def test_a_pass_shows_each_task_once(order):
    second, first = ([task.task_id for n in range(start, start + 12) for task in order.at(n)] for start in (13, 1))
    assert sorted(first) == sorted(second) == sorted(task.task_id for task in twinned())
    assert first != second


def test_an_sft_step_holds_twins_together_and_few_prefixes_but_more_than_one():
    steps = [SftOrder(twinned(), 8, bundle=4, seed=0).at(step) for step in range(1, 25)]
    assert all({task.twin for task in tasks} == {task.task_id for task in tasks} for tasks in steps)
    rules = [len({task.cluster for task in tasks}) for tasks in steps]
    assert max(rules) == 2
    assert sum(rules) > 1.7 * 24


def test_validation_shots_and_training_share_no_task_or_twin(gym):
    config = TrainConfig(validation_share=0.25, shots=3, train_families="verdict")
    parts = Curriculum.of(gym, config)
    trained, validation, shots = ({t.task_id for t in part} for part in (parts.trained, parts.validation, parts.shots))
    assert not (trained | {task.twin for task in parts.trained}) & (validation | shots)
    assert {task.family for task in [*parts.trained, *parts.validation]} == {"verdict"}
    assert 0.1 < len(validation) / (len(validation) + len(trained)) < 0.4
    assert Curriculum.of(gym, config.model_copy(update={"seed": 1})).validation == parts.validation
    assert {task.answer["verdict"] for task in parts.shots} == {"complies", "violates", "undetermined"}
    assert [m.content for m in parts.examples(open_gym(gym))[1::2]] == [t.reference_response for t in parts.shots]
    with pytest.raises(InputError, match=r"--train-families verdicts: .* Choose from .*verdict"):
        Curriculum.of(gym, TrainConfig(train_families="verdicts"))


def warnings(answer, reward, truncated=False):
    """Of five steps of 4 tasks × 2 samples."""
    symptoms, found = Symptoms(TrainConfig()), []
    for step in range(1, 6):
        groups = []
        for task in range(4 * step, 4 * step + 4):
            same = {"phase": "train", "step": step, "split": "train", "family": "verdict", "why": "", "scorer": ""}
            same |= {"task_id": str(task), "response": "", "tokens": 1, "truncated": truncated}
            scores = [(answer(task, n), reward(task, n)) for n in range(2)]
            groups.append([Episode(answer=a, reward=r, parts={"correct": r}, **same) for a, r in scores])
        row = StepMetrics(
            phase="train", step=step, loss=0, grad_norm=0, learning_rate=0, seconds=0, **episode_metrics(groups)
        )
        found += symptoms.after(row, [episode for group in groups for episode in group])
    return found


def test_each_symptom_is_named_once_with_its_cure():
    assert warnings(lambda task, n: str(n), lambda task, n: n) == []
    (cut,) = warnings(lambda task, n: str(n), lambda task, n: n, truncated=True)
    assert "step 1" in cut and "Raise --max-new-tokens" in cut
    (nothing,) = warnings(lambda task, n: str(n), lambda task, n: 0)
    assert "step 3" in nothing and "--warmup-steps" in nothing
    constant, collapse = warnings(lambda task, n: "violates", lambda task, n: task % 2)
    assert "--temperature" in constant
    assert "collapsed to 'violates'" in collapse and "--learning-rate" in collapse


@pytest.mark.parametrize(
    ("hardware", "model", "groups"),
    [
        (Hardware("cuda", "bfloat16", 78 * GIB), "Qwen/Qwen3-4B-Instruct-2507", 32),
        (Hardware("cuda", "bfloat16", 8 * GIB), "HuggingFaceTB/SmolLM2-135M-Instruct", 4),
        (Hardware("cpu", "bfloat16", 128 * GIB), "HuggingFaceTB/SmolLM2-135M-Instruct", 4),
    ],
)
def test_the_hardware_chooses_the_model_but_overrides_no_setting(hardware, model, groups):
    config, sentence = resolve(TrainConfig(steps=20), hardware)
    assert (config.model, config.groups, config.steps) == (model, groups, 20)
    assert model in sentence


def with_stories(count):
    return [task.model_copy(update={"story": "s" if n < count else None}) for n, task in enumerate(twinned(1, 5))]


@pytest.mark.parametrize("path", ["examples/boat-club.toml", "benchmarks/part107.toml"])
def test_the_defaults_for_stories_on_a_laptop_are_the_measured_recipes(path):
    recipe = load_config(Path(__file__).parents[2] / path).train
    own = recipe.model_dump(include={"seed", "warmup_on", "kl_every", "max_new_tokens", "gate_tasks"})
    for named in ({}, {"model": recipe.model}):
        config, _ = resolve(TrainConfig(**own, **named), LAPTOP, with_stories(6))
        assert config.model_dump() == recipe.model_dump()


@pytest.mark.parametrize(("stories", "settings"), [(5, {}), (10, {"harness": True}), (10, {"model": "mine"})])
def test_the_recipes_for_stories_stay_off_other_gyms_and_models(stories, settings):
    config, _ = resolve(TrainConfig(**settings), LAPTOP, with_stories(stories))
    assert config.model_dump() == TrainConfig(**{"model": SMALL_MODEL} | settings).model_dump()


def test_a_setting_overrides_the_recipe_for_stories():
    config, sentence = resolve(TrainConfig(warmup_contrast=0), LAPTOP, with_stories(10))
    assert (config.warmup_contrast, config.warmup_steps) == (0, 150)
    assert "granite-4.0-350m, the default for stories without a large GPU" in sentence


def test_a_capable_model_gets_room_to_think_in_a_game_and_a_small_one_a_warm_up():
    assert for_gym(TrainConfig(), "countdown", 4 * 10**9, 30) == {"max_new_tokens": 1024, "warmup_steps": 0}
    assert for_gym(TrainConfig(), "countdown", 10**8, 30) == {"max_new_tokens": 34}
    assert for_gym(TrainConfig(), "rulebook", 4 * 10**9, 30) == {"max_new_tokens": 34, "advantage": "maxrl"}


def test_maxrl_is_no_default_in_the_harness_or_beside_normalising():
    for config in (TrainConfig(harness=True), TrainConfig(normalize_advantages=True)):
        assert "advantage" not in for_gym(config, "rulebook", 10**8, 30)


@pytest.mark.parametrize(
    ("source", "turns"), [("nerdle", 8 + 16), ("alphabet-sort", 3), ("countdown", 1), ("harness", 15)]
)
def test_a_gym_says_how_many_turns_an_episode_may_take(gym, source, turns):
    config = BuildConfig(tasks=10, **({"min_turns": 3} if source == "alphabet-sort" else {}))
    if source == "harness":
        assert open_gym(gym, harness=True).most_turns(gym.tasks("train")[0]) == turns
    else:
        assert GAMES[source].gym(config).most_turns(GAMES[source].split_tasks(config, SILENT)["train"][0]) == turns


def test_a_harness_round_is_sized_for_all_its_turns_and_tool_results(gym):
    chat = LocalModel(tiny.network(max_position_embeddings=2**18), tiny.tokenizer()).chat
    env, config = TokenEnv(open_gym(gym, harness=True), chat, Prompting()), TrainConfig(max_new_tokens=512)
    assert env.most_added(15, 512, 600) == 15 * 512 + 14 * 1000
    assert replace(env, prompting=Prompting(context_tokens=2000)).most_added(15, 512, 600) == 1400
    prompts = [[n] * 600 for n in range(32)]
    # A round may hold 12 × 2,048 tokens, and a group of 8 that is cut at 2,000 tokens has 11,800.
    assert len(plan(prompts, 15, 1400, config, "cuda")[0]) == 16


def test_minutes_scale_the_steps_that_were_not_given():
    costs = Costs(sft_step=1, rl_step=3, holdout_gate=10, transfer_gate=5)

    def sized(spent=0, **settings):
        config = size(TrainConfig(**settings), TrainConfig(**settings), costs, spent)
        return config.warmup_steps, config.steps, config.gate_every

    # 90% of 10 minutes is 540 s. Six gates and two on transfer take 70, which leaves 470.
    assert sized(minutes=10) == (236, 78, 20)
    assert sized(minutes=10, warmup_on="format") == (60, 136, 34)
    assert sized(minutes=10, steps=0, spent=100) == (410, 0, 20)
    with pytest.raises(InputError, match=r"--minutes 0\.5: the shortest run .* about 1 here"):
        sized(minutes=0.5)


def test_long_answers_are_decoded_together_and_short_ones_keep_their_prompts():
    prompts = [[n] * 600 for n in range(4)]
    short, long = (plan(prompts, 1, tokens, TrainConfig(max_new_tokens=tokens), "cpu") for tokens in (16, 256))
    assert (len(short[0]), *short[1:]) == (2, True, False)
    assert (len(long[0]), *long[1:]) == (1, False, True)


def test_qwen3_4b_fits_its_presets():
    config, _ = resolve(TrainConfig(), Hardware("cuda", "bfloat16", 78 * GIB))
    roomy = estimate(QWEN3_4B, config, 2)
    assert math.isclose(roomy.weights, 2 * 4.02e9, rel_tol=0.002)
    assert roomy.peak < 60 * GIB
    assert estimate(QWEN3_4B, TrainConfig(), 2).peak < LARGE_MODEL_MEMORY


def test_the_estimate_of_activations_is_near_what_autograd_keeps():
    sizes = {"hidden_size": 256, "intermediate_size": 960, "num_attention_heads": 8, "head_dim": 48}
    model = LocalModel(tiny.network("qwen3", num_hidden_layers=4, **sizes), tiny.tokenizer())
    model.add_adapter(4, 8, seed=0)
    weights, kept = {parameter.data_ptr() for parameter in model.network.parameters()}, {}

    def keep(tensor):
        kept[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
        return tensor

    with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
        logprobs = model.batch().logprobs([Completion([n + 3], list(range(300))) for n in range(2)], 1.0)
    measured = sum(size for address, size in kept.items() if address not in weights)
    estimated = estimate(model.network.config, TrainConfig(batch_tokens=len(logprobs), lora_rank=4), 4).backward
    assert 0.75 < measured / estimated < 1.1
