"""Every shortcut of the fast path against stock transformers and PEFT on each whole sequence."""

from types import SimpleNamespace

import pytest
import torch

from gymc.evalgates.playing import run_policy
from gymc.gyms.episodes import Occasion
from gymc.policies.local import attention, logits, plain, sampling, shared
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import LocalModel
from gymc.policies.local.projections import narrow
from gymc.policies.local.sampling import Completion, Request, Sampling, in_order
from tests import tiny
from tests.training import talk

SAMPLING = Sampling(0.9, {0, 2})
# A shared prefix, a prompt inside another, an unrelated one and a repeat.
PROMPTS = [[5, 6, 7, 8, 9], [5, 6, 7, 10], [5, 6], [11, 3, 4], [5, 6, 7, 8, 9]]
# One for each way of running a model: layers written out, the attention interface, and the model's own cache.
ARCHITECTURES = ["qwen3", "gemma3_text", "qwen3_5_text"]
IN_A_TREE = ["llama", "qwen2", "smollm3", "granite", "granitemoehybrid", "mistral", "phi3", "qwen3_moe"]
IN_A_TREE += ["gemma2", "gpt_oss", "phi", "gpt2"]


def requests(samples=6, limit=5):
    return [Request(prompt, limit, 10 * group + n) for group, prompt in enumerate(PROMPTS) for n in range(samples)]


def stock_logprobs(stock, completions):
    return torch.cat([tiny.stock_logprobs(stock, c.context, c.tokens, SAMPLING.temperature) for c in completions])


def sampled_logprobs(completions):
    return torch.tensor([logprob for completion in completions for logprob in completion.logprobs])


def gradients(logprobs, parameters):
    weights = torch.randn(len(logprobs), generator=torch.Generator().manual_seed(1))
    return torch.cat([gradient.flatten() for gradient in torch.autograd.grad(logprobs @ weights, parameters)])


def counted(module):
    """How many tokens each call of the module is given."""
    counts = []
    module.register_forward_hook(
        lambda _, args, __: counts.append(args[0].numel() if args[0].dtype == torch.long else len(args[0]))
    )
    return counts


def assert_as_stock(architecture, prompts=PROMPTS, **options):
    # Few tokens make answers collide.
    ours, parameters, stock, twins = tiny.pair(architecture, vocabulary=12)
    batch = ours.batch(prompts, **options)
    completions = batch.sample(requests(), SAMPLING)
    assert len({len(completion.tokens) for completion in completions}) > 2
    assert len({(*c.context, *c.tokens[:2]) for c in completions}) < len(completions)
    logprobs, expected = batch.logprobs(completions, SAMPLING.temperature), stock_logprobs(stock, completions)
    torch.testing.assert_close(sampled_logprobs(completions), expected, atol=2e-5, rtol=0)
    torch.testing.assert_close(logprobs, expected, atol=2e-5, rtol=0)
    torch.testing.assert_close(gradients(logprobs, parameters), gradients(expected, twins), atol=3e-4, rtol=1e-4)
    return ours


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("options", [{}, {"prompts": (), "merge": True}, {"checkpointing": True}], ids=str)
def test_samples_log_probabilities_and_gradients_are_the_stock_ones(architecture, options):
    assert_as_stock(architecture, **options)


@pytest.mark.parametrize("architecture", [*IN_A_TREE, "bloom", "mamba"])
def test_other_architectures_give_the_stock_results_too(architecture):
    assert assert_as_stock(architecture).shares_prompts == (architecture in IN_A_TREE)


@pytest.mark.parametrize(("architecture", "burst"), [("qwen3", 1), ("qwen3", 3), ("gemma3_text", 3), ("bloom", 3)])
def test_cutting_the_work_small_changes_nothing(monkeypatch, architecture, burst):
    monkeypatch.setitem(sampling.BURST, "cpu", burst)
    monkeypatch.setattr(shared, "SEGMENT", 4)
    monkeypatch.setattr(plain, "KEPT_TOKENS", 4)
    monkeypatch.setattr(attention, "SHORTEST_RUN", 2)
    monkeypatch.setattr(attention, "LONGEST_RUN", 3)
    monkeypatch.setattr(logits, "CHUNK", 3)
    monkeypatch.setitem(shared.PREFILL_TOKENS, "cpu", 4)
    assert_as_stock(architecture, prompts=PROMPTS[:1], cache_tokens=60)


def test_longrope_answers_on_either_side_of_the_boundary_and_across_it_are_the_stock_ones():
    ours, _, stock, _ = tiny.pair("phi3", original_max_position_embeddings=40)
    batch = ours.batch()
    completions = batch.sample([Request(range(3, 3 + n), 4) for n in (2, 37, 38, 40, 41)], Sampling(0.9, ()))
    expected = stock_logprobs(stock, completions)
    assert ours.shares_prompts
    torch.testing.assert_close(sampled_logprobs(completions), expected, atol=2e-5, rtol=0)
    torch.testing.assert_close(batch.logprobs(completions, 0.9), expected, atol=2e-5, rtol=0)


@pytest.mark.parametrize("read_cost", [0, 10**6], ids=["a row each", "shared rows"])
def test_a_long_decode_in_which_rows_finish_is_the_stock_one(monkeypatch, read_cost):
    monkeypatch.setattr(attention, "READ_COST", read_cost)
    ours, _, stock, _ = tiny.pair(vocabulary=40)
    completions = ours.batch().sample(requests(limit=60), SAMPLING)
    lengths = sorted(len(completion.tokens) for completion in completions)
    assert lengths[10] < 20 < 40 < lengths[-1]
    torch.testing.assert_close(sampled_logprobs(completions), stock_logprobs(stock, completions), atol=5e-5, rtol=0)


@pytest.mark.parametrize(
    ("architecture", "least"), [("qwen3", 0.995), ("gemma3_text", 0.995), ("gpt2", 0.995), ("qwen3_5_text", 0.95)]
)
def test_bfloat16_gradients_point_the_same_way(architecture, least):
    ours, parameters, stock, twins = tiny.pair(architecture, torch.bfloat16, vocabulary=12)
    batch = ours.batch(PROMPTS, merge=True)
    completions = batch.sample(requests(), SAMPLING)
    logprobs, expected = batch.logprobs(completions, SAMPLING.temperature), stock_logprobs(stock, completions)
    assert (sampled_logprobs(completions) - expected).abs().mean() < 0.03
    assert torch.cosine_similarity(gradients(logprobs, parameters), gradients(expected, twins), dim=0) > least


def test_merging_in_bfloat16_keeps_an_update_that_rounding_would_lose():
    weights = torch.ones(300, 300)
    assert torch.equal(narrow(weights, torch.bfloat16).float(), weights)
    assert (weights + 1e-3).bfloat16().float().mean() == 1
    assert narrow(weights + 1e-3, torch.bfloat16).double().mean().item() == pytest.approx(1.001, abs=3e-5)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_greedy_answers_are_those_of_generate(architecture):
    stock = tiny.network(architecture)
    model = LocalModel(tiny.network(architecture), tiny.tokenizer())
    for completion in model.batch().sample(requests(2, limit=10), Sampling(0.0, {0, 2})):
        generated = stock.generate(torch.tensor([completion.context]), max_new_tokens=10, do_sample=False)
        assert [*completion.context, *completion.tokens] == generated[0].tolist()


def test_a_sample_does_not_depend_on_its_batch_mates():
    model = LocalModel(tiny.network(), tiny.tokenizer())
    together = [completion.tokens for completion in model.batch().sample(requests(), SAMPLING)]
    assert [completion.tokens for completion in model.batch().sample(requests()[7:9], SAMPLING)] == together[7:9]
    assert len(set(map(tuple, together))) > 25


def test_each_distinct_token_is_computed_once_and_the_last_layer_only_where_it_predicts():
    ours, *_ = tiny.pair(vocabulary=12)
    fed = counted(ours.network.get_input_embeddings())
    finished = counted(ours.network.get_decoder().layers[-1].mlp.act_fn)
    answers = [Completion(PROMPTS[0], [3, 4, 2]), *[Completion(PROMPTS[0], [3, 5, 2])] * 2, Completion(PROMPTS[3], [2])]
    ours.batch(PROMPTS).logprobs(answers, 1.0)
    assert fed == [9, 3]
    assert finished == [6]


def test_identical_answers_are_decoded_once_and_finished_ones_no_further():
    ours, *_ = tiny.pair()
    fed = counted(ours.network.get_input_embeddings())
    ours.batch().sample([*[Request([5, 6], 4)] * 8, *[Request([7], 2)] * 8], Sampling(0.0, ()))
    assert fed == [3, 2, 1, 1]


@pytest.mark.parametrize(("architecture", "burst"), [("llama", 1), ("gemma3_text", 3)])
def test_the_cache_carries_from_turn_to_turn(monkeypatch, architecture, burst):
    monkeypatch.setitem(sampling.BURST, "cpu", burst)
    ours, _, stock, _ = tiny.pair(architecture)
    batch = ours.batch()
    firsts = batch.sample([Request([5, 6, 7], 4, seed) for seed in (1, 2)], Sampling(0.9, ()))
    fed = counted(ours.network.get_input_embeddings())
    seconds = batch.sample([Request([*c.context, *c.tokens, 8, 9], 2) for c in firsts], Sampling(0.9, ()))
    assert fed == [2 * 3, 2]
    torch.testing.assert_close(sampled_logprobs(seconds), stock_logprobs(stock, seconds), atol=2e-5, rtol=0)


@pytest.mark.parametrize("architecture", ["qwen3_5_text", "bloom", "mamba"])
def test_outside_the_tree_prompts_of_any_length_are_read_once_and_then_one_token_a_step(architecture):
    ours, *_ = tiny.pair(architecture)
    batch, fed = ours.batch(), counted(ours.network.get_input_embeddings())
    batch.sample([Request(prompt, 4, seed) for prompt in ([5, 6, 7], [8]) for seed in range(5)], Sampling(0.9, ()))
    assert fed == [2 * 3, 10, 10, 10]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_burst_reads_tokens_back_once_and_samples_the_same(monkeypatch, architecture):
    ours, *_ = tiny.pair(architecture, vocabulary=40)
    expected = [completion.tokens for completion in ours.batch().sample(requests(2, limit=24), SAMPLING)]
    batch, reads = ours.batch(), []
    monkeypatch.setitem(sampling.BURST, "cpu", 8)
    for name in ("tolist", "item"):
        read = getattr(torch.Tensor, name)
        monkeypatch.setattr(torch.Tensor, name, lambda tensor, read=read: reads.append(1) or read(tensor))
    assert [completion.tokens for completion in batch.sample(requests(2, limit=24), SAMPLING)] == expected
    assert max(map(len, expected)) == 24
    assert len(reads) == 2 * 3  # Tokens and their log-probabilities, in three bursts.


def test_waiting_requests_take_the_place_of_finished_ones_within_the_budget():
    ours, *_ = tiny.pair()
    asked = [Request([5 + n], 40 if n % 4 == 0 else 4, n) for n in range(16)]
    expected = ours.batch().sample(asked, Sampling(0.9, ()))
    fed = counted(ours.network.get_input_embeddings())
    found = ours.batch(cache_tokens=130).sample(asked, Sampling(0.9, ()))
    assert [completion.tokens for completion in found] == [completion.tokens for completion in expected]
    assert max(fed) < 12
    assert sum(fed) == sum(request.limit for request in asked)


def test_a_short_answer_gives_up_its_row_without_waiting_for_the_long_one():
    ours, *_ = tiny.pair()
    asked = [Request([5], 40), *(Request([6 + n], 4) for n in range(6))]
    ended = [index for index, _ in ours.batch(cache_tokens=48).stream(asked, Sampling(0.0, ()))]
    assert ended == [1, 2, 3, 4, 5, 6, 0]


def test_gates_keep_the_cache_between_turns_but_not_past_a_training_step():
    ours, parameters, stock, _ = tiny.pair()
    greedy, fed = Sampling(0.0, ()), counted(ours.network.get_input_embeddings())

    def turn(context, later):
        fed.clear()
        return in_order(ours.complete([Request(context, 3, later_turn=later)], greedy, 100))[0]

    context = [*(first := turn([5, 6, 7], False)).context, *first.tokens, 8]
    second = turn(context, True)
    assert fed == [2, 1, 1]
    assert second.logprobs == pytest.approx(tiny.stock_logprobs(stock, context, second.tokens, 1.0).tolist(), abs=2e-5)
    turn(context, False)
    assert fed == [7, 1, 1]
    ours.batch()
    parameters[1].data.mul_(3)
    assert turn(context, True).logprobs != pytest.approx(second.logprobs, abs=1e-3)
    assert fed == [7, 1, 1]


def test_a_gate_that_overfills_the_cache_computes_less_for_it_and_answers_the_same():
    model = LocalModel(tiny.network(vocabulary=len(tiny.tokenizer())), tiny.tokenizer())
    tasks, fed = [talk.task(letter * 100) for letter in "BCDEFGHJ"], counted(model.network.get_input_embeddings())

    def play(policy):
        fed.clear()
        episodes = run_policy(talk.Talk(turns=4), policy, tasks, Occasion("evaluation", 0, "holdout"))
        return [episode.model_dump() for episode in episodes], sum(fed)

    expected, afresh = play(SimpleNamespace(reply=lambda prompts: LocalPolicy(model, 3).reply(prompts)))
    _, all_at_once = play(SimpleNamespace(reply=LocalPolicy(model, 3, batch_tokens=40).reply))
    found, as_many_as_fit = play(LocalPolicy(model, 3, batch_tokens=40))
    assert found == expected
    assert play(LocalPolicy(model, 3))[1] < as_many_as_fit < all_at_once < afresh


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_attention_never_goes_to_cudnn_and_the_model_is_left_as_it_was(monkeypatch, architecture):
    ours, *_ = tiny.pair(architecture)
    batch, allowed, real = ours.batch(), [], torch.nn.functional.scaled_dot_product_attention

    def noting(*args, **kwargs):
        allowed.append(torch.backends.cuda.cudnn_sdp_enabled())
        return real(*args, **kwargs)

    for module in (attention, torch.nn.functional):
        monkeypatch.setattr(module, "scaled_dot_product_attention", noting)
    batch.logprobs(batch.sample(requests(1), SAMPLING), 1.0)
    assert set(allowed) == {False}
    assert torch.backends.cuda.cudnn_sdp_enabled()
    assert ours.network.config._attn_implementation == "sdpa"
    assert not any("forward" in vars(module) for module in ours.network.modules())


def test_a_model_that_does_something_unknown_to_its_logits_keeps_its_own_forward_pass():
    network = tiny.network("mistral")

    def sharpen(_, __, output):
        output.logits.mul_(1.1)

    network.register_forward_hook(sharpen)
    assert not LocalModel(network, tiny.tokenizer()).shares_prompts
