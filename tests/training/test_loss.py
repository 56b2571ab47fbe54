"""The shared-prompt computation against a plain forward pass over each full sequence."""

import pytest
import torch
from peft import LoraConfig, get_peft_model

from gymc.policies.local.model import LocalModel
from gymc.policies.local.sampling import Completion, Sampling
from gymc.training.learner import group_loss
from tests import tiny

TEMPERATURE = 0.9
# A shared prefix, a prompt inside another, an unrelated one and a repeat.
PROMPTS = [[5, 6, 7, 8, 9], [5, 6, 7, 10], [5, 6], [11, 3, 4], [5, 6, 7, 8, 9]]
REWARDS = [[1, 0, 0.8, 0, 0, 1], [0, 0, 0, 0, 0, 1], [0.8] * 6, [0, 1, 1, 1, 0, 0], [0, 1, 0, 0, 0, 0]]


def models(architecture, dtype=torch.float32):
    """gymc's model, and the same weights under stock transformers and PEFT. Few tokens make answers collide."""
    ours = LocalModel(tiny.network(architecture, vocabulary=12).to(dtype), tiny.tokenizer())
    parameters = ours.add_adapter(4, 8, seed=0)
    config = LoraConfig(r=4, lora_alpha=8, target_modules="all-linear", fan_in_fan_out=architecture == "gpt2")
    plain = get_peft_model(tiny.network(architecture, vocabulary=12, attn_implementation="eager"), config).eval()
    twins = [parameter for parameter in plain.parameters() if parameter.requires_grad]
    with torch.no_grad():
        for parameter, twin in zip(parameters, twins, strict=True):
            twin.copy_(parameter.normal_(std=0.1))
    return ours, parameters, plain, twins


def plain_logprobs(plain, prompt, answer):
    logits = plain(torch.tensor([prompt + answer])).logits[0, len(prompt) - 1 : -1]
    return torch.log_softmax(logits / TEMPERATURE, -1)[range(len(answer)), answer]


def plain_loss(plain, groups):
    loss = 0
    for prompt, group, rewards in zip(PROMPTS, groups, REWARDS, strict=True):
        for answer, reward in zip(group, rewards, strict=True):
            ratio = (plain_logprobs(plain, prompt, answer.tokens) - torch.tensor(answer.logprobs)).exp()
            loss = loss - ratio.sum() * (reward - sum(rewards) / len(rewards))
    return loss


def sampled(batch):
    return batch.sample(Sampling(6, 5, TEMPERATURE, {0, 2}), [1, 2, 3, 4, 5])


@pytest.mark.parametrize("architecture", ["llama", "qwen3", "qwen2", "gpt2"])
def test_loss_and_gradients_equal_the_plain_ones(architecture):
    ours, parameters, plain, twins = models(architecture)
    batch = ours.batch(PROMPTS)
    groups = sampled(batch)
    answers = [answer for group in groups for answer in group]
    assert {1, 5} < {len(answer.tokens) for answer in answers}
    assert any(len({tuple(answer.tokens[:2]) for answer in group}) < len(group) for group in groups)
    for prompt, group in zip(PROMPTS, groups, strict=True):
        for answer in group:
            assert answer.logprobs == pytest.approx(plain_logprobs(plain, prompt, answer.tokens).tolist(), abs=1e-5)
    for index, answer in enumerate(answers):  # Off-policy, so that the importance ratio is not 1.
        answer.logprobs = [logprob + 0.1 * (index % 3) for logprob in answer.logprobs]

    loss, _ = group_loss(batch, groups, REWARDS, TEMPERATURE)
    expected = plain_loss(plain, groups)
    torch.testing.assert_close(loss, expected, atol=1e-4, rtol=1e-4)
    for gradient, plain_gradient in zip(
        torch.autograd.grad(loss, parameters), torch.autograd.grad(expected, twins), strict=True
    ):
        assert plain_gradient.abs().max() > 1e-3
        torch.testing.assert_close(gradient, plain_gradient, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("architecture", ["llama", "qwen3"])
def test_bfloat16_gradients_point_the_same_way(architecture):
    ours, parameters, plain, twins = models(architecture, torch.bfloat16)
    batch = ours.batch(PROMPTS)
    groups = sampled(batch)
    loss, _ = group_loss(batch, groups, REWARDS, TEMPERATURE)
    flat = [
        torch.cat([gradient.flatten() for gradient in torch.autograd.grad(*pair)])
        for pair in ((loss, parameters), (plain_loss(plain, groups), twins))
    ]
    assert torch.cosine_similarity(*flat, dim=0) > 0.995


def test_answers_of_one_token_need_no_second_pass():
    ours, _, plain, _ = models("llama")
    logprobs = ours.batch(PROMPTS).logprobs({1: [[2], [0]]}, TEMPERATURE)
    torch.testing.assert_close(logprobs, torch.cat([plain_logprobs(plain, PROMPTS[1], [token]) for token in (2, 0)]))


def test_a_prompt_token_is_computed_once_and_logits_only_at_answers():
    ours, *_ = models("llama")
    fed, projected = [], []
    ours.network.get_input_embeddings().register_forward_hook(lambda _, args, __: fed.append(args[0].numel()))
    ours.network.get_output_embeddings().register_forward_hook(lambda _, args, __: projected.append(len(args[0])))
    ours.batch(PROMPTS).logprobs({0: [[3, 4, 2], [3, 5, 2]], 3: [[2]]}, TEMPERATURE)
    assert fed == [9, 3]
    assert projected == [2 + 3]


def test_groups_of_constant_reward_give_no_loss():
    ours, *_ = models("llama")
    group = [Completion([3], [-1.0]), Completion([4], [-1.0])]
    assert group_loss(ours.batch(PROMPTS[:2]), [group, group], [[0.8, 0.8], [0, 0]], TEMPERATURE) is None
