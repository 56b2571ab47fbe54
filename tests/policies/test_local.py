import pytest
import torch

from gymc import InputError, Message
from gymc.policies.local.hardware import Hardware, find_hardware
from gymc.policies.local.model import GreedyPolicy, LocalModel
from gymc.policies.local.sampling import Completion, Sampling, extend
from gymc.policies.local.trie import batches
from tests import tiny

PROMPTS = [[5, 6, 7, 8, 9], [5, 6, 7, 10], [5, 6], [11, 12, 13], [5, 6, 7, 8, 9]]


def user(text):
    return [Message(role="user", content=text)]


@pytest.mark.parametrize("architecture", ["llama", "qwen2", "qwen3", "gpt2"])
def test_greedy_answers_are_those_of_generate(architecture):
    plain = tiny.network(architecture)
    model = LocalModel(tiny.network(architecture), tiny.tokenizer())
    assert model.shares_prompts == (architecture != "gpt2")
    groups = model.batch(PROMPTS).sample(Sampling(2, 10, 0.0, {0, 2}), [0] * len(PROMPTS))
    for prompt, group in zip(PROMPTS, groups, strict=True):
        expected = plain.generate(torch.tensor([prompt]), max_new_tokens=10, do_sample=False)[0, len(prompt) :]
        assert [completion.tokens for completion in group] == [expected.tolist()] * 2


def test_a_group_does_not_depend_on_its_batch_mates():
    model = LocalModel(tiny.network(), tiny.tokenizer())
    sampling = Sampling(4, 6, 0.9, {2})
    together = model.batch(PROMPTS).sample(sampling, [1, 2, 3, 4, 5])
    alone = model.batch(PROMPTS[1:2]).sample(sampling, [2])
    assert [c.tokens for c in together[1]] == [c.tokens for c in alone[0]]
    assert [c.tokens for c in together[0]] != [c.tokens for c in together[4]]


def test_tokens_are_drawn_from_the_tempered_distribution():
    completions = [Completion() for _ in range(1000)]
    logits = torch.tensor([[0.1, 0.2, 0.7]]).log()
    extend(completions, logits, [0] * 1000, (torch.arange(1000) + 0.5) / 1000, Sampling(1, 1, 0.5, {2}))
    # Squared and normalised: 1, 4 and 49 parts in 54.
    assert [sum(c.tokens == [token] for c in completions) for token in range(3)] == [19, 74, 907]
    assert [c.stopped for c in completions] == [c.tokens == [2] for c in completions]


def test_a_sliding_window_takes_the_plain_path():
    network = tiny.network("qwen3", use_sliding_window=True, sliding_window=4, max_window_layers=0)
    assert not LocalModel(network, tiny.tokenizer()).shares_prompts


def test_a_reference_ends_with_the_templates_stop_token_and_both_stop_tokens_stop():
    chat = LocalModel(tiny.network(), tiny.tokenizer()).chat
    assert chat.stop_tokens == {0, 2}
    assert chat.tokenizer.decode(chat.answer("exact")) == "exact<|end|>"


def test_a_reply_that_the_limit_ended_is_marked_truncated():
    model = LocalModel(tiny.network(vocabulary=len(tiny.tokenizer())), tiny.tokenizer())
    ((_, reply),) = GreedyPolicy(model, 3, 100).reply([user("hello")])
    assert (reply.tokens, reply.truncated) == (3, True)


def test_a_control_token_in_a_rulebook_stays_text():
    chat = LocalModel(tiny.network(), tiny.tokenizer()).chat
    assert chat.prompt(user("a <|end|> b")).count(2) == chat.prompt(user("a b")).count(2)


def test_a_prompt_past_the_context_is_refused():
    model = LocalModel(tiny.network(max_position_embeddings=32), tiny.tokenizer())
    with pytest.raises(InputError, match="context of 32"):
        model.encode(user("q" * 40), 4)


def test_batches_count_a_shared_prefix_once():
    assert batches(PROMPTS, answer_tokens=1, budget=10) == [[2, 0, 4, 1], [3]]


@pytest.mark.parametrize(("features", "dtype"), [({"avx512_bf16": True}, "bfloat16"), ({"avx2": True}, "float32")])
def test_a_cpu_gets_bfloat16_only_with_native_instructions(monkeypatch, features, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert find_hardware("cpu").dtype == dtype


def test_a_folder_that_is_no_model_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot load this model"):
        LocalModel.load(str(tmp_path), Hardware("cpu", "float32", 0))
