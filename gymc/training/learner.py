"""The two kinds of training step."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch

from gymc.config import TrainConfig
from gymc.errors import GymcError
from gymc.gyms.episodes import Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.local.batch import Batch
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Sampling
from gymc.policies.local.trie import batches, distinct_tokens
from gymc.policies.policy import Policy
from gymc.seeds import random_for, seed_for
from gymc.store.run_folder import StepMetrics
from gymc.training.batching import plan, worth_keeping
from gymc.training.distributed import Team
from gymc.training.objective import Sample, advantages, kl_terms, rl_loss
from gymc.training.rollouts import Arena, Rollout
from gymc.training.schedule import rl_rate, warmup_rate
from gymc.training.tally import Tally
from gymc.types.episode import Episode
from gymc.types.task import Task

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler


class Learner:
    """A model with a new adapter, and the optimizer that trains it. In a team, each process takes a share of a step."""

    def __init__(
        self,
        model: LocalModel,
        gym: Gym,
        config: TrainConfig,
        prompting: Prompting | None = None,
        team: Team | None = None,
        server: VllmSampler | None = None,
    ) -> None:
        self.model, self.gym, self.config, self.server = model, gym, config, server
        self.arena, self.team = Arena(gym, model.chat, prompting or Prompting()), team or Team()
        self.parameters = model.add_adapter(config.lora_rank, config.lora_alpha, seed_for(config.seed, "adapter"))
        self.optimizer = torch.optim.AdamW(self.parameters, betas=(0.9, 0.95), weight_decay=0.0, fused=True)
        self.sampling = Sampling(config.temperature, model.chat.stop_tokens)

    def restore(self, adapter: Path, optimizer: dict[str, Any] | None) -> None:
        self.model.load_adapter(adapter)
        if optimizer:
            self.optimizer.load_state_dict(optimizer)

    def forget_momentum(self) -> None:
        self.optimizer.state.clear()

    def policy(self) -> Policy:
        """What the gates ask."""
        return self.greedy()

    def greedy(self) -> LocalPolicy:
        config, completer = self.config, self.server or self.model
        return LocalPolicy(completer, config.max_new_tokens, config.batch_tokens, prompting=self.arena.prompting)

    def warmup_step(self, step: int, tasks: Sequence[Task]) -> StepMetrics:
        """Cross-entropy on the model's side of the demonstrations, summed over tokens and averaged over tasks."""
        began, tally = time.perf_counter(), Tally()
        turns = [turn for index in self.team.share(len(tasks)) for turn in self.arena.demonstrate(tasks[index])]
        fed = [turn.fed for turn in turns]
        for indices in batches(fed, budget=self.config.batch_tokens):
            loss = -self._batch().logprobs([turns[i] for i in indices], 1.0).sum() / len(tasks)
            loss.backward()
            tally.add(loss=loss.item(), tokens=distinct_tokens([fed[i] for i in indices]))
        rate = warmup_rate(self.config, step)
        norm = self._update(rate, tally)
        return _metrics(Tally.joined(self.team.gather(tally)), began, norm, tasks, phase="warmup", step=step, rate=rate)

    def rl_step(self, step: int, tasks: Sequence[Task]) -> tuple[list[Episode], StepMetrics]:
        """Play a group of episodes for each task, score them, and learn from all the groups at once."""
        began, config, tally = time.perf_counter(), self.config, Tally()
        weight = 1 / (len(tasks) * config.samples)
        mine = self.team.share(len(tasks))
        openings = [self.arena.opening(tasks[index]) for index in mine]
        chosen = plan(openings, len(self.gym.demonstration(tasks[0])), config, self.model.network.device.type)
        if self.server:
            if not self.team.rank:
                self.server.synchronise()
            self.server.name = self.team.broadcast(self.server.name)
        samples: list[Sample] = []
        later: list[Sample] = []
        for numbers in [list(range(len(mine)))] if self.server else chosen.rounds:
            prompts = [openings[n] for n in numbers] if chosen.keeps_prompts and not self.server else []
            with torch.set_grad_enabled(bool(prompts)):
                batch = self._batch(prompts, merge=chosen.merges and not self.server)
            groups = {mine[n]: self._group(step, mine[n], tasks[mine[n]], openings[n]) for n in numbers}
            rollouts = [rollout for group in groups.values() for rollout in group]
            self.arena.play(rollouts, self.server or batch, self.sampling, config.max_new_tokens)
            found = self._samples(step, groups, tally)
            samples += found
            if found and worth_keeping(prompts, found, config.batch_tokens):
                self._backward(batch, found, weight, tally, first=True)
            else:
                later += found
            del batch  # Or its activations would outlive the next batch's forward pass.

        rate, norms = rl_rate(config, step), []
        for update in range(config.updates):
            waiting = samples if update else later
            for indices in batches([sample.completion.fed for sample in waiting], budget=config.batch_tokens):
                self._backward(self._batch(), [waiting[i] for i in indices], weight, tally, first=not update)
            norms.append(self._update(rate, tally) if any(self.team.gather(bool(samples))) else 0.0)
        whole = Tally.joined(self.team.gather(tally))
        return whole.episodes, _metrics(whole, began, norms[0], tasks, phase="train", step=step, rate=rate)

    def _batch(self, prompts: Sequence[Sequence[int]] = (), *, merge: bool = False) -> Batch:
        return self.model.batch(prompts, merge=merge, checkpointing=self.config.gradient_checkpointing)

    def _group(self, step: int, index: int, task: Task, opening: list[int]) -> list[Rollout]:
        seeds = (seed_for(self.config.seed, "sample", step, index, n) for n in range(self.config.samples))
        return [Rollout(self.arena, task, opening, seed) for seed in seeds]

    def _samples(self, step: int, groups: dict[int, list[Rollout]], tally: Tally) -> list[Sample]:
        """Record the episodes, and return the turns that have a gradient."""
        config, samples = self.config, []
        for index, group in groups.items():
            tally.groups[index] = [r.attempt.episode(Occasion("train", step, "train"), n) for n, r in enumerate(group)]
            rewards = [episode.reward for episode in tally.groups[index]]
            found = advantages(rewards, config, random_for(config.seed, "shuffle", step, index))
            for rollout, advantage in zip(group, found, strict=True):
                for turn in rollout.completions:
                    tally.add(tokens=len(turn.tokens), surprise=-sum(turn.logprobs))
                    samples += [] if advantage is None else [Sample(turn, advantage)]
        if config.kl_penalty or (config.kl_every and (step - 1) % config.kl_every == 0):
            self._compare_with_base(samples, tally)
        return [sample for sample in samples if sample.advantage or config.kl_penalty]

    def _compare_with_base(self, samples: list[Sample], tally: Tally) -> None:
        for indices in batches([sample.completion.fed for sample in samples], budget=self.config.batch_tokens):
            turns = [samples[index].completion for index in indices]
            with torch.no_grad(), self.model.without_adapter():
                reference_T = self._batch().logprobs(turns, self.config.temperature)
            sampler_T = reference_T.new_tensor([logprob for turn in turns for logprob in turn.logprobs])
            tally.add(kl=kl_terms(sampler_T, reference_T).sum().item(), referenced=len(reference_T))
            for index, own in zip(indices, reference_T.split([len(turn.tokens) for turn in turns]), strict=True):
                samples[index].reference = own.tolist()

    def _backward(self, batch: Batch, samples: list[Sample], weight: float, tally: Tally, *, first: bool) -> None:
        logprobs_T = batch.logprobs([sample.completion for sample in samples], self.config.temperature)
        loss = rl_loss(logprobs_T, samples, self.config)
        (weight * loss.total).backward()
        tally.add(clipped=loss.clipped, trained=len(logprobs_T))
        if first:
            tally.add(loss=weight * loss.total.item(), gap=loss.gap, first_trained=len(logprobs_T))

    def _update(self, rate: float, tally: Tally) -> float:
        self.team.add_gradients(self.parameters)
        norm = torch.nn.utils.clip_grad_norm_(self.parameters, self.config.max_grad_norm).item()
        if not math.isfinite(norm + sum(self.team.gather(tally.sums["loss"]))):
            self.optimizer.zero_grad()
            raise GymcError(
                "The loss or its gradient is not finite, so no update was made. "
                "Start a run with a lower learning rate or --dtype float32."
            )
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return norm


def _metrics(
    tally: Tally, began: float, norm: float, tasks: Sequence[Task], *, rate: float, **place: Any
) -> StepMetrics:
    seconds = time.perf_counter() - began
    return StepMetrics(
        **place,
        tasks=tuple(task.task_id for task in tasks),
        loss=tally.sums["loss"],
        grad_norm=norm,
        learning_rate=rate,
        seconds=round(seconds, 3),
        tokens_per_second=round(tally.sums["tokens"] / seconds, 1),
        **(tally.rl_metrics() if tally.groups else {}),
    )
