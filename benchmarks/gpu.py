"""Check and time RL steps on a GPU, with a random-weight Qwen3-4B. It downloads nothing.

    python benchmarks/gpu.py          # needs about 60 GiB of GPU memory
    python benchmarks/gpu.py --tiny   # the same code at toy sizes, on a CPU

It first compares the loss and its gradients with stock transformers and PEFT, and exits 1 if they differ. It then times
a rulebook step, a step of 2,048-token answers and a step of six turns with tool-sized results. Beside each are a plain
loop (batched `generate`, then padded micro-batches with no checkpointing), the floor (the base model's matrix products
for each distinct token, once forward and once backward), and the peak memory with its estimate.
"""

from __future__ import annotations

import argparse
import random
import sys
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

import torch
from rl_steps import Generate, HashedGym, RecordingEnv, floor_seconds, random_model, seconds, task_of
from torch import Tensor

import gymc
from gymc.policies.local.hardware import find_hardware
from gymc.policies.local.sampling import Completion, Request
from gymc.training.grpo import rl_step
from gymc.training.presets import GIB, ON_A_ROOMY_GPU, estimate
from gymc.training.rollouts import Rollout
from gymc.training.trainer import Trainer

SIZES = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads", "num_key_value_heads")
QWEN3_4B = dict(zip(SIZES, (2560, 9728, 36, 32, 8), strict=True), head_dim=128, vocab_size=151936)
TINY = dict(zip(SIZES, (32, 48, 2, 4, 2), strict=True), head_dim=16, vocab_size=200)
PLAIN_BATCH_TOKENS = 4096
LIMITS = {torch.float32: (1e-4, 0.9999), torch.bfloat16: (0.05, 0.98)}
"""The largest mean gap in log-probability, and the least cosine of the gradients."""


@dataclass(frozen=True)
class Step:
    """Lengths are in tokens. All prompts open with one instruction, and go on for between half of `prompt` and all."""

    name: str
    groups: int
    instruction: int
    prompt: int
    answer: int
    turns: int = 1
    result: int = 0

    def shrunk(self) -> Step:
        return Step(self.name, 2, 4, 8, min(self.answer // 8, 24), min(self.turns, 3), self.result // 100)


STEPS = (Step("rulebook", 32, 80, 320, 16), Step("long", 4, 120, 20, 2048), Step("harness", 4, 600, 200, 64, 6, 500))
CHECKED = Step("check", 2, 40, 120, 24)


def prepare(trainer: Trainer, step: Step) -> list[gymc.Task]:
    """Give the trainer the step's gym, and return its tasks."""
    rng, vocabulary = random.Random(0), trainer.model.network.config.vocab_size

    def words(count: int) -> str:
        return " ".join(f"w{rng.randrange(3, vocabulary)}" for _ in range(count))

    trainer.config = trainer.config.model_copy(update={"max_new_tokens": step.answer})
    trainer.env = RecordingEnv(HashedGym(step.turns, words(step.result)), trainer.chat, trainer.env.prompting)
    instruction = words(step.instruction)
    prompts = [f"{instruction} {words(rng.randint(step.prompt // 2, step.prompt))}" for _ in range(step.groups)]
    return [task_of(str(n), [{"role": "user", "content": prompt}]) for n, prompt in enumerate(prompts)]


def stock_logprobs(trainer: Trainer, episodes: list[list[Completion]]) -> list[Tensor]:
    """Of each episode's sampled tokens, from one padded forward pass over its last turn, which holds the others."""
    network, fed = trainer.model.network, [turns[-1].fed for turns in episodes]
    longest, first = max(map(len, fed)), min(len(turns[0].context) for turns in episodes) - 1
    ids = torch.tensor([own + [0] * (longest - len(own)) for own in fed], device=network.device)
    logits_ETV = network(input_ids=ids, use_cache=False, logits_to_keep=longest - first).logits
    found = []
    for logits_TV, turns in zip(logits_ETV, episodes, strict=True):
        places = [len(turn.context) - 1 - first + n for turn in turns for n in range(len(turn.tokens))]
        logprobs_TV = (logits_TV[places].float() / trainer.config.temperature).log_softmax(-1)
        found.append(logprobs_TV[range(len(places)), [token for turn in turns for token in turn.tokens]])
    return found


def agrees_with_stock(trainer: Trainer, step: Step) -> bool:
    prompts = [trainer.env.opening(task) for task in prepare(trainer, step)]
    batch = trainer.batch(prompts, merge=True)
    completions = batch.sample([Request(p, step.answer, seed) for p in prompts for seed in range(4)], trainer.sampling)
    ours_T = batch.logprobs(completions, trainer.config.temperature)
    stock_T = torch.cat(stock_logprobs(trainer, [[completion] for completion in completions]))
    sampled_T = stock_T.new_tensor([logprob for completion in completions for logprob in completion.logprobs])
    advantage_T = torch.randn(len(completions)).repeat_interleave(step.answer).to(stock_T)
    losses = [-(logprobs_T * advantage_T).mean() for logprobs_T in (ours_T, stock_T)]
    ours, stock = (
        torch.cat([g.flatten() for g in torch.autograd.grad(loss, trainer.parameters)]).double() for loss in losses
    )
    gap, sampler_gap = ((logprobs_T - stock_T).abs().mean().item() for logprobs_T in (ours_T, sampled_T))
    cosine, ratio = torch.cosine_similarity(ours, stock, dim=0).item(), (ours.norm() / stock.norm()).item()
    print(f"Loss {losses[0].item():.5f}, and stock {losses[1].item():.5f}")
    print(f"Log-probabilities differ from stock by {gap:.1e} a token, and the sampler's by {sampler_gap:.1e}")
    print(f"Gradients have a cosine of {cosine:.5f} with stock, and {ratio:.4f} of its norm", flush=True)
    most, least = LIMITS[trainer.model.network.dtype]
    return max(gap, sampler_gap) < most and cosine > least and abs(ratio - 1) < most


def plain_step(trainer: Trainer, tasks: list[gymc.Task]) -> None:
    config, env = trainer.config, trainer.env
    groups = [[Rollout(env, task, env.opening(task)) for _ in range(config.samples)] for task in tasks]
    rollouts = [rollout for group in groups for rollout in group]
    env.play(rollouts, Generate(trainer.model.network), trainer.sampling, config.max_new_tokens)
    rewards = [[rollout.attempt.state.score.reward for rollout in group] for group in groups]
    advantages = [earned - fmean(group) for group in rewards for earned in group]
    rows = max(1, PLAIN_BATCH_TOKENS // max(len(rollout.completions[-1].fed) for rollout in rollouts))
    for first in range(0, len(rollouts), rows):
        found = stock_logprobs(trainer, [rollout.completions for rollout in rollouts[first : first + rows]])
        gains = [own.sum() * advantage for own, advantage in zip(found, advantages[first:], strict=False)]
        (-torch.stack(gains).sum() / len(rollouts)).backward()
    trainer.update(config.learning_rate, 0.0)


def time_step(trainer: Trainer, step: Step) -> str:
    tasks, network = prepare(trainer, step), trainer.model.network
    on_gpu = network.device.type == "cuda"
    if on_gpu:
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats()
    ours = seconds(partial(rl_step, trainer, 1, tasks))
    peak = f"{torch.cuda.max_memory_allocated() / GIB:.1f}" if on_gpu else "-"
    floor = floor_seconds(network, [turn for rollout in trainer.env.played for turn in rollout.completions])
    plain = seconds(partial(plain_step, trainer, tasks))
    estimated = estimate(network.config, trainer.config, network.dtype.itemsize).peak / GIB
    return f"{step.name:<10}{ours:9.2f}{plain:9.2f}{plain / ours:9.1f}{floor:9.2f}{peak:>10}{estimated:10.1f}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tiny", action="store_true", help="toy sizes on a CPU, which show only that the code runs")
    tiny = parser.parse_args(arguments).tiny
    if not tiny and not torch.cuda.is_available():
        parser.error("torch finds no CUDA GPU. --tiny runs on a CPU.")
    hardware = find_hardware("cpu", "float32") if tiny else find_hardware("cuda")
    print(f"On {'a CPU' if tiny else torch.cuda.get_device_name()} in {hardware.dtype}, with torch {torch.__version__}")
    model = random_model("qwen3", (TINY if tiny else QWEN3_4B) | {"tie_word_embeddings": True}, hardware)
    trainer = Trainer(model, HashedGym(), gymc.TrainConfig(kl_every=0, samples=2 if tiny else 8, **ON_A_ROOMY_GPU))
    trainer.sampling = replace(trainer.sampling, stop_tokens=())
    for lora_b in trainer.parameters[1::2]:  # A new adapter has zeros there, which would hide half of the gradient.
        lora_b.data.normal_(std=0.005)
    if not agrees_with_stock(trainer, CHECKED.shrunk() if tiny else CHECKED):
        sys.exit("gymc does not agree with stock transformers.")
    time_step(trainer, STEPS[0].shrunk())  # Loads the kernels and makes the optimizer's state.
    print(f"{'Step':<10}{'gymc, s':>9}{'Plain':>9}{'Ratio':>9}{'Floor':>9}{'Peak, GiB':>10}{'Estimate':>10}")
    for step in STEPS:
        print(time_step(trainer, step.shrunk() if tiny else step), flush=True)


if __name__ == "__main__":
    main()
