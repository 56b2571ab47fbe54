from dataclasses import replace

import pytest
import torch

from gymc import GymcError, Score, TrainConfig
from gymc.gyms.rulebook import RulebookGym
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.model import LocalModel
from gymc.training.learner import Learner
from gymc.training.presets import resolve
from gymc.training.schedule import TaskOrder, stages

GIB = 2**30


class LikesLetters(RulebookGym):
    def step(self, state, action):
        liked = float(action.text[:1].isascii() and action.text[:1].isupper())
        return replace(state, score=Score(liked, {"correct": liked, "parsed": 1.0}, "capital"))


def learner(tiny_model, **settings):
    model = LocalModel.load(str(tiny_model), Hardware("cpu", "float32", 0))
    return Learner(model, LikesLetters(), TrainConfig(max_new_tokens=2, **settings))


def test_rl_alone_raises_the_reward(tiny_model, gym):
    trainee, tasks = learner(tiny_model, learning_rate=3e-3), gym.tasks("train")[:4]
    rewards = [trainee.rl_step(step, tasks)[1].reward for step in range(1, 31)]
    # About one token in ten starts with a capital. The frozen random head cannot make them much likelier than half.
    assert sum(rewards[:3]) / 3 < 0.2
    assert sum(rewards[-10:]) / 10 > 0.3


def test_the_token_budget_changes_neither_the_episodes_nor_the_gradient(tiny_model, gym):
    tasks = gym.tasks("train")[::20]
    whole, pieces = (learner(tiny_model, batch_tokens=budget).rl_step(1, tasks) for budget in (10_000, 1))
    assert whole[0] == pieces[0]
    assert whole[1].grad_norm == pytest.approx(pieces[1].grad_norm, rel=1e-4)
    assert whole[1].grad_norm > 0


def test_a_gradient_that_is_not_finite_stops_before_the_update(tiny_model, gym):
    trainee = learner(tiny_model)
    before = trainee.parameters[1].clone()
    trainee.parameters[1].register_hook(lambda gradient: gradient * torch.nan)
    with pytest.raises(GymcError, match="not finite"):
        trainee.warmup_step(1, gym.tasks("train")[:2])
    assert torch.equal(trainee.parameters[1], before)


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


def test_the_last_step_always_has_a_gate():
    names = [stage.name for stage in stages(TrainConfig(steps=45))]
    assert names == ["step-0", "warmup", "step-20", "step-40", "step-45"]


def test_a_pass_shows_each_task_once(gym):
    tasks = gym.tasks("train")[:40]
    order = TaskOrder(tasks, 8, seed=0, twins_together=False)
    passes = [[task.task_id for step in steps for task in order.at(step)] for steps in (range(1, 6), range(6, 11))]
    assert sorted(passes[0]) == sorted(passes[1]) == sorted(task.task_id for task in tasks)
    assert passes[0] != passes[1]
