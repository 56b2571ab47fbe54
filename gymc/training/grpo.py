"""The RL step: sample, score, advantages, loss, update.

It is GRPO (arXiv 2402.03300) with these differences, each of which a setting can undo, but for the last:

- An advantage is the reward less its group's mean, not divided by the group's deviation (`normalize_advantages`). In a
  rulebook it is divided by the mean, as in MaxRL (`advantage`).
- There is one update on each step's samples, so there is no PPO clipping (`updates`, `loss`). The importance ratio only
  corrects for the sampler's rounding, and is capped.
- There is no KL penalty (`kl_penalty`).
- An episode's loss is summed over its tokens and not averaged, so a long wrong answer is not punished less per token.

With `refills`, further tasks take the place of groups whose rewards are constant, as in DAPO's dynamic sampling.
`contrast` and `exploration` are gymc's own, and are in `choice_losses.py`.
"""

from __future__ import annotations

import random
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean, pstdev

import torch
from torch import Tensor

from gymc.config import TrainConfig
from gymc.errors import GymcError
from gymc.gyms.episodes import Occasion
from gymc.seeds import random_for
from gymc.store.metrics import StepMetrics, is_constant, step_metrics
from gymc.training.batching import Passes, Sample
from gymc.training.choice_losses import contrast_samples, exploration_samples
from gymc.training.curriculum import take
from gymc.training.schedule import rl_contrast, rl_rate
from gymc.training.trainer import Trainer
from gymc.types.episode import Episode
from gymc.types.task import Task

LARGEST_LOG_RATIO = 10.0


def rl_step(
    trainer: Trainer, step: int, tasks: Sequence[Task], spare: Sequence[list[Task]] = ()
) -> tuple[list[Episode], StepMetrics]:
    """Play a group of episodes for each task, and learn from all the groups at once. Refills come from `spare`."""
    began, config, sums, rate = time.perf_counter(), trainer.config, Counter[str](), rl_rate(trainer.config, step)
    passes = Passes(trainer, partial(rl_loss, config=config, episodes=len(tasks) * config.samples), sums)
    groups: dict[int, list[Episode]] = {}
    trained: list[Sample] = []

    drawn, spare = list(tasks), list(spare)
    for _ in range(1 + config.refills):
        # Sample, as many groups at a time as fit in memory.
        for played in passes.sample(step, drawn, first=len(groups)):
            samples, scored = [], []
            for index, rollouts in played.items():
                # Score.
                groups[index] = [r.attempt.episode(Occasion("train", step, "train"), n) for n, r in enumerate(rollouts)]
                rewards = [episode.reward for episode in groups[index]]

                # Advantages. Every turn of an episode gets the episode's.
                found = advantages(rewards, config, random_for(config.seed, "shuffle", step, index))
                scored.append(list(zip(rollouts, found, strict=True)))
                for rollout, advantage in scored[-1]:
                    for turn in rollout.completions:
                        sums.update(tokens=len(turn.tokens), entropy_tokens=len(turn.tokens))
                        sums.update({"entropy": -sum(turn.logprobs)})
                        samples += [] if advantage is None else [Sample(turn, advantage)]

            # Loss. A constant group has no advantage, so without a KL penalty it needs no backward pass.
            if config.kl_penalty or (config.kl_every and (step - 1) % config.kl_every == 0):
                _add_reference(trainer, samples, sums)
            samples = [sample for sample in samples if sample.advantage or config.kl_penalty]
            scored = [group for group in scored if group[0][0].completions]
            if config.contrast:
                samples += contrast_samples(scored, rl_contrast(config, step))
            if config.exploration:
                samples += exploration_samples(scored, trainer.chat, config.exploration * config.samples)
            passes.backward(samples)
            trained += samples

        groups = {index: group for part in trainer.world.gather(groups) for index, group in part.items()}
        useful = sum(not is_constant([episode.reward for episode in group]) for group in groups.values())
        if not (drawn := take(spare, len(tasks) - useful, overshoot=True)):
            break

    # Update.
    norm = 0.0
    if any(trainer.world.gather(bool(trained))):
        norm = trainer.update(rate, sums["loss"])
        first = {name: sums[name] for name in ("loss", "logprob_gap", "logprob_gap_tokens")}
        for _ in range(config.updates - 1):
            passes.backward(trained)
            trainer.update(rate, sums["loss"])
        dict.update(sums, first)  # These describe the first update.

    whole = [group for _, group in sorted(groups.items())]
    fields = {"grad_norm": norm, "learning_rate": rate, "tasks": [group[0].task_id for group in whole]}
    metrics = step_metrics(
        trainer.world.add(sums), time.perf_counter() - began, whole, phase="train", step=step, **fields
    )
    return [episode for group in whole for episode in group], metrics


def advantages(rewards: Sequence[float | None], config: TrainConfig, rng: random.Random) -> list[float | None]:
    """Centre one group's rewards. An episode with no reward has no advantage, and no part in the mean."""
    scored = [reward for reward in rewards if reward is not None]
    if is_constant(rewards):
        return [None if reward is None else 0.0 for reward in rewards]
    mean, scale = fmean(scored), pstdev(scored) if config.normalize_advantages else 1.0
    if config.advantage == "maxrl":
        if min(scored) < 0:
            raise GymcError(f"An episode earned {min(scored):g}, below 0. Start a run with --advantage centered.")
        # MaxRL (arXiv 2602.02710). One success is the least mean that rewards of 0 or 1 can have here, so the floor
        # binds only on partial credit, where it keeps a reward of 0.01 among zeros from weighing as a success does.
        scale = max(mean, 1 / len(scored))
    if config.shuffle_rewards:
        rng.shuffle(scored)
    return [None if reward is None else (scored.pop(0) - mean) / scale for reward in rewards]


def rl_loss(
    logprobs_T: Tensor, samples: Sequence[Sample], *, config: TrainConfig, episodes: int
) -> tuple[Tensor, dict[str, float]]:
    """(−Σ ratio · advantage + the KL penalty) / episodes, with ratio = exp(logp − logp_sampler), capped or clipped."""
    per_token = [(s.advantage, bool(s.completion.logprobs)) for s in samples for _ in s.completion.tokens]
    advantage_T, drawn_T = logprobs_T.new_tensor(per_token).T
    # A token that was not drawn has no ratio and no KL. It adds its slope alone, and so stays out of the metrics.
    undrawn = ((logprobs_T - logprobs_T.detach()) * advantage_T * (1 - drawn_T)).sum()
    if not all(drawn for _, drawn in per_token):
        logprobs_T, advantage_T = logprobs_T[drawn_T == 1], advantage_T[drawn_T == 1]
    sampler_T = logprobs_T.new_tensor([logprob for sample in samples for logprob in sample.completion.logprobs])
    log_ratio_T = logprobs_T.detach() - sampler_T
    ratio_T = log_ratio_T.exp().clamp(max=config.ratio_cap)
    limited_T = log_ratio_T.exp() > config.ratio_cap
    # Equal to 1, with the slope of logp. So a capped token still teaches, with less weight.
    slope_T = (logprobs_T - logprobs_T.detach()).exp()
    gain_T = ratio_T * slope_T * advantage_T
    if config.loss == "clipped":
        bounded_T = ratio_T.clamp(1 - config.clip, 1 + config.clip) * advantage_T
        beyond_T = bounded_T < gain_T.detach()
        gain_T, limited_T = torch.where(beyond_T, bounded_T, gain_T), limited_T | beyond_T
    total: Tensor = -gain_T.sum() - undrawn
    if config.kl_penalty:
        reference_T = logprobs_T.new_tensor([logprob for sample in samples for logprob in sample.reference or ()])
        total = total + config.kl_penalty * _kl(logprobs_T, reference_T).sum()
    sums = {"loss": total.item() / episodes, "logprob_gap": log_ratio_T.abs().sum().item()}
    sums |= {"clipped": int(limited_T.sum()), "clipped_tokens": len(logprobs_T), "logprob_gap_tokens": len(logprobs_T)}
    return total / episodes, sums


def _kl(logprobs_T: Tensor, reference_T: Tensor) -> Tensor:
    """r − 1 − log r, for r = p_reference / p. It is never negative, and its mean under p is the KL."""
    log_ratio_T = (reference_T - logprobs_T).clamp(max=LARGEST_LOG_RATIO)
    return log_ratio_T.expm1() - log_ratio_T


def _add_reference(trainer: Trainer, samples: list[Sample], sums: Counter[str]) -> None:
    """Give each sample the base model's log-probabilities, and measure the KL from them."""

    def compare(indices: list[int]) -> None:
        turns = [samples[index].completion for index in indices]
        with torch.no_grad(), trainer.model.without_adapter():
            reference_T = trainer.batch().logprobs(turns, trainer.config.temperature)
        sampler_T = reference_T.new_tensor([logprob for turn in turns for logprob in turn.logprobs])
        sums.update({"kl": _kl(sampler_T, reference_T).sum().item(), "kl_tokens": len(reference_T)})
        for index, own in zip(indices, reference_T.split([len(turn.tokens) for turn in turns]), strict=True):
            samples[index].reference = own.tolist()

    trainer.in_batches([sample.completion.fed for sample in samples], compare, sums)
