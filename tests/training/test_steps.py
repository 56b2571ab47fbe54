"""Whole steps against a plain turn-by-turn computation with stock transformers and PEFT."""

from collections import Counter
from dataclasses import replace
from itertools import count, product
from statistics import fmean, pstdev

import pytest
import torch

from gymc import GymcError, Message, TrainConfig
from gymc.errors import ScorerError
from gymc.gyms.protocol import State
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion
from gymc.training.batching import DECODE_OVERHEAD, Passes
from gymc.training.grpo import rl_step
from gymc.training.rollouts import TokenEnv
from gymc.training.sft import sft_step
from gymc.training.trainer import Trainer
from tests import tiny
from tests.training.talk import TASKS, Talk, task

VOCABULARY = len(tiny.tokenizer())


class SweepTrial:
    """A trainer that notes what it samples and its gradient at each update, beside a stock model of its weights."""

    def __init__(self, gym, monkeypatch, prompting=None, architecture="llama", **settings):
        defaults = {"max_new_tokens": 4, "samples": 4, "lora_rank": 4, "lora_alpha": 8, "max_grad_norm": 1e9}
        self.config = TrainConfig(**(defaults | settings))
        model = LocalModel(tiny.network(architecture, VOCABULARY), tiny.tokenizer())
        self.trainer = trainer = Trainer(model, gym, self.config, prompting)
        trainer.sampling = replace(trainer.sampling, stop_tokens=range(0, VOCABULARY, 5))
        self.stock, self.twins = tiny.stock_twin(trainer.parameters, architecture, VOCABULARY)
        self.gradients, self.rollouts, play = [], [], TokenEnv.play
        trainer.optimizer.register_step_pre_hook(
            lambda *_: self.gradients.append(torch.cat([p.grad.flatten() for p in trainer.parameters]))
        )

        def noting(env, rollouts, *rest):
            play(env, rollouts, *rest)
            self.rollouts += rollouts

        monkeypatch.setattr(TokenEnv, "play", noting)

    def stock_loss(self, episodes=None):
        config, loss = self.config, 0
        for name in {rollout.attempt.task.task_id for rollout in self.rollouts}:
            group = [r for r in self.rollouts if r.attempt.task.task_id == name and r.attempt.error is None]
            rewards = [rollout.attempt.state.score.reward for rollout in group]
            for rollout, reward in zip(group, rewards, strict=True):
                advantage = (reward - fmean(rewards)) / ((config.normalize_advantages and pstdev(rewards)) or 1)
                if config.advantage == "maxrl":
                    advantage /= max(fmean(rewards), 1 / len(rewards))
                for turn in rollout.completions:
                    logprobs = tiny.stock_logprobs(self.stock, turn.context, turn.tokens, config.temperature)
                    loss = loss - advantage * (logprobs - torch.tensor(turn.logprobs)).exp().sum()
                    with torch.no_grad(), self.stock.disable_adapter():
                        base = tiny.stock_logprobs(self.stock, turn.context, turn.tokens, config.temperature)
                    loss = loss + config.kl_penalty * ((base - logprobs).exp() - (base - logprobs) - 1).sum()
        return loss / (episodes or len(self.rollouts))

    def assert_equal(self, metrics, loss):
        expected = torch.cat([gradient.flatten() for gradient in torch.autograd.grad(loss, self.twins)])
        assert expected.norm() > 0.05
        assert metrics.loss == pytest.approx(loss.item(), abs=1e-4, rel=1e-5)
        torch.testing.assert_close(self.gradients[0], expected, atol=1e-4, rtol=1e-3)

    def step(self):
        episodes, metrics = rl_step(self.trainer, 1, TASKS)
        self.assert_equal(metrics, self.stock_loss())
        return episodes, metrics


@pytest.mark.parametrize("turns", [1, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"architecture": "gpt2", "advantage": "maxrl"},
        {"architecture": "qwen3", "batch_tokens": 30, "gradient_checkpointing": True},
        {"normalize_advantages": True, "kl_penalty": 0.3, "max_new_tokens": 50},
    ],
    ids=str,
)
def test_the_loss_and_gradients_equal_a_plain_turn_by_turn_computation(monkeypatch, turns, settings):
    trial = SweepTrial(Talk(turns), monkeypatch, **settings)
    episodes, metrics = trial.step()
    assert {len(rollout.completions) for rollout in trial.rollouts} == ({1} if turns == 1 else {2, 3})
    assert metrics.logprob_gap < 1e-4
    assert metrics.turns == fmean(len(rollout.completions) for rollout in trial.rollouts)
    assert metrics.reward == fmean(episode.reward for episode in episodes)
    assert metrics.kl > 0
    assert list(metrics.tasks) == [episode.task_id for episode in episodes[::4]] == [task.task_id for task in TASKS]
    for rollout in trial.rollouts:
        for earlier, later in zip(rollout.completions, rollout.completions[1:], strict=False):
            extended = [*earlier.context, *earlier.said, 2]
            assert list(later.context[: len(extended)]) == extended


def test_the_loss_stays_right_when_old_thinking_is_dropped(monkeypatch):
    trial = SweepTrial(Talk(3), monkeypatch, Prompting(keep_thinking=1))
    chat = trial.trainer.model.chat
    spoken = chat.reply
    # A random model never writes the tags, so all but the end of each reply is declared to be thinking.
    monkeypatch.setattr(chat, "reply", lambda c: (r := spoken(c)).model_copy(update={"text": f"{r.text}</think>so"}))
    trial.step()
    first, second, third = next(r.completions for r in trial.rollouts if len(r.completions) == 3)
    assert second.context[: len(first.fed)] == first.fed
    assert chat.tokenizer.decode(third.context[len(first.context) :]).startswith("so<|end|>")


@pytest.mark.parametrize("keep", [None, 1])
def test_sft_trains_on_the_models_side_of_the_demonstration_alone(monkeypatch, keep):
    trial = SweepTrial(Talk(3), monkeypatch, Prompting(keep_thinking=keep))
    metrics = sft_step(trial.trainer, 1, TASKS)
    tokenizer, loss = tiny.tokenizer(), 0
    for each in TASKS:
        messages = [each.prompt[0].model_dump()]
        for turn, text in enumerate(Talk(3).demonstration(each)):
            if keep and turn == 2:
                messages[1]["content"] = "exact"
            context = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
            loss = loss - tiny.stock_logprobs(trial.stock, context, tokenizer.encode(f"{text}<|end|>"), 1.0).sum()
            messages += [{"role": "assistant", "content": text}, {"role": "user", "content": f"and {len(text)}"}]
    trial.assert_equal(metrics, loss / len(TASKS))


def versions():
    """A story's three versions with an amended twin of the first, a pair of twins, and a task that stands alone."""

    def version(name, answer, **links):
        fields = {"reference_response": answer, "answer": {"text": answer}, **links}
        return task(name).model_copy(update=fields)

    return [
        version("must", "exact", story="s"),
        version("must not", "altered", story="s"),
        version("the member", "to", story="s"),
        version("must the member", "altered", story="s", original="must"),
        version("member", "of the member", twin="member must"),
        version("member must", "of exact", twin="member"),
        version("not", "exact"),
    ]


class Answers(Talk):
    def demonstration(self, task):
        return [task.reference_response]


@pytest.mark.parametrize("batch_tokens", [2048, 1])
def test_contrast_adds_each_pair_of_twins_margin_where_their_answers_part(monkeypatch, batch_tokens):
    trial = SweepTrial(Answers(), monkeypatch, warmup_contrast=10, warmup_steps=2, batch_tokens=batch_tokens)
    tasks, tokenizer = versions(), tiny.tokenizer()
    metrics = sft_step(trial.trainer, 1, tasks)
    answers = [tokenizer.encode(f"{each.reference_response}<|end|>") for each in tasks]

    def logprobs(reader, answer):
        context = tokenizer.apply_chat_template([tasks[reader].prompt[0].model_dump()], add_generation_prompt=True)
        return tiny.stock_logprobs(trial.stock, context["input_ids"], answers[answer], 1.0)

    entropy, contrast = -sum(logprobs(n, n).sum() for n in range(7)), 0
    for a, b in [(0, 1), (0, 2), (1, 2), (0, 3), (4, 5)]:
        at = next(n for n, (x, y) in enumerate(zip(answers[a], answers[b], strict=False)) if x != y)
        assert (at > 0) == (a == 4)
        margin = logprobs(a, a)[at] - logprobs(a, b)[at] + logprobs(b, b)[at] - logprobs(b, a)[at]
        contrast = contrast - margin.sigmoid().log()
    assert metrics.loss == pytest.approx(entropy.item() / 7, abs=1e-4)
    expected = torch.autograd.grad((entropy + 10 * 0.2**0.5 * contrast) / 7, trial.twins)
    torch.testing.assert_close(trial.gradients[0], torch.cat([g.flatten() for g in expected]), atol=1e-4, rtol=1e-3)


def test_guesses_are_not_contrasted(monkeypatch):
    guesses = [(each.reference_response,) for each in reversed(versions())]
    trials = [SweepTrial(Answers(), monkeypatch, warmup_contrast=weight) for weight in (0, 10)]
    for trial in trials:
        sft_step(trial.trainer, 1, versions(), guesses)
    torch.testing.assert_close(trials[0].gradients, trials[1].gradients)


@pytest.mark.parametrize(
    "settings",
    [{"contrast": 10}, {"exploration": 0.3}, {"contrast": 3, "exploration": 0.1, "batch_tokens": 9, "kl_penalty": 0.2}],
    ids=str,
)
def test_rl_contrasts_a_storys_first_tokens_and_keeps_each_choice_in_play(monkeypatch, settings):
    trial, tokenizer = SweepTrial(Talk(), monkeypatch, steps=2, **settings), tiny.tokenizer()
    tasks = [each.model_copy(update={"choices": ("exact", "altered", "the")}) for each in versions()]
    _, metrics = rl_step(trial.trainer, 1, tasks)
    groups = [[r for r in trial.rollouts if r.attempt.task.task_id == each.task_id] for each in tasks]
    weight, loss = trial.config.contrast * 0.2**0.5, 0

    def logprob(reader, token):
        return tiny.stock_logprobs(trial.stock, groups[reader][0].completions[0].context, [token], 0.9).sum()

    for story in ([0, 1, 2, 3], [4, 5]):
        for rollout, group in ((rollout, groups[n]) for n in story for rollout in groups[n]):
            advantage = rollout.attempt.state.score.reward - fmean(r.attempt.state.score.reward for r in group)
            leaning = sum(logprob(n, rollout.completions[0].tokens[0]) for n in story) / len(story)
            loss = loss + weight / (1 + weight) * advantage * leaning / len(trial.rollouts)
    for reader, choice in product(range(7), tasks[0].choices):
        loss = loss - trial.config.exploration * logprob(reader, tokenizer.encode(choice)[0]) / 3 / 7
    trial.assert_equal(metrics, trial.stock_loss() + loss - loss.detach())


@pytest.mark.parametrize(("family", "options", "taught"), [("question", 0, 3), ("question", 1, 1), ("verdict", 0, 1)])
def test_exploration_teaches_to_stop_only_where_a_choice_is_the_whole_answer(monkeypatch, family, options, taught):
    trial = SweepTrial(Talk(pay=lambda task, text: 0), monkeypatch, exploration=0.5)
    fields = {"family": family, "choices": ("the member",), "answer": {"options": ["the member"]} if options else {}}
    asked = TASKS[0].model_copy(update=fields)
    _, metrics = rl_step(trial.trainer, 1, [asked])
    tokens = tiny.tokenizer().encode("the member<|end|>")
    assert len(tokens) == 3
    loss = -0.5 * tiny.stock_logprobs(trial.stock, trial.trainer.env.opening(asked), tokens[:taught], 0.9).sum()
    trial.assert_equal(metrics, loss - loss.detach())


@pytest.mark.parametrize(("choices", "one_round"), [(("exact", "altered"), True), ((), False)])
def test_many_samples_of_few_choices_share_a_round(monkeypatch, choices, one_round):
    trial = SweepTrial(Talk(), monkeypatch, samples=64, max_new_tokens=1, batch_tokens=150)
    tasks = [each.model_copy(update={"choices": choices}) for each in versions()[:4]]
    monkeypatch.setitem(DECODE_OVERHEAD, "cpu", 0)
    rounds = list(Passes(trial.trainer, None, Counter()).sample(1, tasks))
    assert (len(rounds) == 1) == one_round


def test_a_choice_stays_in_play_when_every_group_is_constant(monkeypatch):
    trial = SweepTrial(Talk(pay=lambda task, text: 0), monkeypatch, exploration=0.1, learning_rate=1e-2)
    asked, (token,) = TASKS[0].model_copy(update={"choices": ("exact",)}), tiny.tokenizer().encode("exact")
    answer = Completion(trial.trainer.env.opening(asked), [token])
    before = trial.trainer.batch().logprobs([answer], 1.0).item()
    _, metrics = rl_step(trial.trainer, 1, [asked])
    assert (metrics.constant_groups, metrics.loss) == (1, 0)
    assert trial.trainer.batch().logprobs([answer], 1.0).item() > before


def test_a_stop_token_that_is_also_the_padding_carries_loss(monkeypatch):
    trial = SweepTrial(Talk(), monkeypatch, samples=200, max_new_tokens=1)
    trial.step()
    assert [trial.trainer.model.chat.tokenizer.pad_token_id] in [r.completions[0].tokens for r in trial.rollouts]


def test_an_episode_whose_scorer_raises_is_counted_and_left_out_of_its_group(monkeypatch):
    def pay(task, text):
        if task.task_id == "must" or len(text) % 4 == 0:
            raise ScorerError("broken")
        return len(text) % 2

    episodes, metrics = SweepTrial(Talk(pay=pay), monkeypatch, samples=8).step()
    rewards = [episode.reward for episode in episodes if episode.error is None]
    assert 8 < metrics.errors == 24 - len(rewards) < 20
    assert (metrics.reward, metrics.constant_groups) == (fmean(rewards), 1)


def test_a_step_of_nothing_but_errors_or_constant_groups_makes_no_update(monkeypatch):
    def broken(task, text):
        raise ScorerError("broken")

    for pay, reward in ((broken, None), (lambda task, text: 0.3, 0.3)):
        trial = SweepTrial(Talk(pay=pay), monkeypatch, normalize_advantages=True)
        _, metrics = rl_step(trial.trainer, 1, TASKS)
        assert (metrics.reward, metrics.constant_groups, metrics.loss) == (pytest.approx(reward), 3, 0)
        assert trial.gradients == []


def test_constant_groups_cost_no_backward_pass_and_change_nothing(monkeypatch):
    trial = SweepTrial(
        Talk(pay=lambda task, text: len(text) % 2 if task.task_id == "must" else 1), monkeypatch, kl_every=0
    )
    trained = []

    def note(_, __, output):
        if output.requires_grad:
            output.register_hook(lambda gradient: trained.append(len(gradient)))

    trial.trainer.model.network.get_decoder().layers[0].mlp.act_fn.register_forward_hook(note)
    trial.trainer.env = replace(trial.trainer.env, gym=Wordy(trial.trainer.env.gym))
    assert trial.step()[1].constant_groups == 2
    varied = [turn.fed for r in trial.rollouts if r.attempt.task.task_id == "must" for turn in r.completions]
    assert sum(trained) == len({tuple(fed[: n + 1]) for fed in varied for n in range(len(fed))})


class Wordy(Talk):
    """Gives each task a long prompt of its own."""

    def __init__(self, gym):
        super().__init__(gym.turns, gym.pay)

    def reset(self, task):
        return State(task, (Message(role="user", content=task.task_id[::-1] * 10),))


def test_an_episode_that_outgrows_the_context_is_reported_as_such(monkeypatch):
    trial = SweepTrial(Talk(3), monkeypatch, Prompting(context_tokens=45), samples=8)
    episodes, metrics = rl_step(trial.trainer, 1, TASKS)
    assert 0 < metrics.out_of_context == metrics.errors == sum("Out of context" in (e.error or "") for e in episodes)
    assert max(len(turn.fed) + 1 for rollout in trial.rollouts for turn in rollout.completions) <= 45


@pytest.mark.parametrize(("refills", "played"), [(0, "ab"), (1, "abc"), (2, "abcde"), (9, "abcde")])
def test_a_step_draws_more_tasks_in_place_of_constant_groups(monkeypatch, refills, played):
    gym = Talk(pay=lambda task, text: len(text) % 2 if task.task_id in "aef" else 1)
    trial = SweepTrial(gym, monkeypatch, refills=refills, samples=8)
    spare = [[task("c")], [task("d"), task("e")], [task("f")]]
    episodes, metrics = rl_step(trial.trainer, 1, [task("a"), task("b")], spare)
    assert "".join(metrics.tasks) == "".join(episode.task_id for episode in episodes[::8]) == played
    assert metrics.constant_groups == len(set(played) - set("aef"))
    trial.assert_equal(metrics, trial.stock_loss(episodes=2 * 8))


def exhaust_memory():
    torch.empty(2**60, dtype=torch.uint8)


def test_a_round_that_runs_out_of_memory_is_halved_and_gives_the_same_step(monkeypatch):
    expected, _ = rl_step(SweepTrial(Talk(3), monkeypatch).trainer, 1, TASKS)
    play = TokenEnv.play
    monkeypatch.setattr(
        TokenEnv, "play", lambda env, r, *rest: play(env, r, *rest) if len(r) <= 4 else exhaust_memory()
    )
    trial = SweepTrial(Talk(3), monkeypatch)
    episodes, metrics = trial.step()
    assert (episodes, metrics.out_of_memory) == (expected, 1)
    assert rl_step(trial.trainer, 2, TASKS)[1].out_of_memory is None


@pytest.mark.parametrize("phase", ["sft", "rl"])
def test_a_backward_pass_that_runs_out_of_memory_midway_adds_nothing_twice(monkeypatch, phase):
    def step(trial):
        return sft_step(trial.trainer, 1, TASKS) if phase == "sft" else trial.step()[1]

    whole = SweepTrial(Talk(3), monkeypatch)
    expected, calls = step(whole), count(1)
    trial = SweepTrial(Talk(3), monkeypatch)
    # The first layer's gradient comes last, so the others' have been added. Between the failures, a pass succeeds.
    trial.trainer.parameters[0].register_hook(lambda _: exhaust_memory() if next(calls) in (1, 3) else None)
    metrics = step(trial)
    assert metrics.out_of_memory == 2
    assert metrics.loss == pytest.approx(expected.loss, abs=1e-4)
    torch.testing.assert_close(trial.gradients[0], whole.gradients[0], atol=1e-4, rtol=1e-3)


def test_sft_on_guesses_trains_on_them_and_not_on_the_answer(monkeypatch):
    trial, tokenizer = SweepTrial(Talk(), monkeypatch), tiny.tokenizer()
    metrics = sft_step(trial.trainer, 1, TASKS[:1], [("violates",)])
    context, tokens = trial.trainer.env.opening(TASKS[0]), tokenizer.encode("violates<|end|>")
    trial.assert_equal(metrics, -tiny.stock_logprobs(trial.stock, context, tokens, 1.0).sum())


def test_a_second_update_is_clipped(monkeypatch):
    trial = SweepTrial(Talk(), monkeypatch, loss="clipped", updates=3, learning_rate=0.03)
    _, metrics = trial.step()
    assert len(trial.gradients) == 3
    assert 0.1 < metrics.clipped < 2 / 3


def test_a_gradient_that_is_not_finite_stops_before_the_update(monkeypatch):
    trainer = SweepTrial(Talk(), monkeypatch).trainer
    before = trainer.parameters[1].clone()
    trainer.parameters[1].register_hook(lambda gradient: gradient * torch.nan)
    with pytest.raises(GymcError, match="not finite"):
        sft_step(trainer, 1, TASKS)
    assert torch.equal(trainer.parameters[1], before)


@pytest.mark.parametrize("advantage", ["centered", "maxrl"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_rl_alone_raises_the_reward_and_the_control_does_not(shuffled, advantage):
    gym = Talk(pay=lambda task, text: float(text[:1].isascii() and text[:1].isupper()))
    config = TrainConfig(max_new_tokens=1, samples=16, learning_rate=3e-3, shuffle_rewards=shuffled, kl_every=0)
    config = config.model_copy(update={"advantage": advantage})
    trainer = Trainer(LocalModel(tiny.network(vocabulary=VOCABULARY), tiny.tokenizer()), gym, config)
    steps = [rl_step(trainer, step, TASKS) for step in range(1, 31)]
    assert all(episode.reward == gym.pay(None, episode.response) for episodes, _ in steps for episode in episodes)
    # About one token in ten starts with a capital. The frozen random head cannot make them much likelier than half.
    assert fmean(metrics.reward for _, metrics in steps[:3]) < 0.2
    assert (fmean(metrics.reward for _, metrics in steps[-10:]) > 0.27) != shuffled
