"""The forward and backward passes of an RL step. The choices here change its time and memory, never its result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch

from gymc.config import TrainConfig
from gymc.policies.local.batch import Batch
from gymc.policies.local.model import CACHED_PER_TRAINED
from gymc.policies.local.sampling import Completion
from gymc.policies.local.trie import allowance, batches, distinct_tokens
from gymc.seeds import seed_for
from gymc.training.rollouts import Rollout
from gymc.training.trainer import Trainer
from gymc.types.task import Task

DECODE_OVERHEAD = {"cpu": 30, "mps": 200, "cuda": 1000}
"""What one position of decoding costs however few rows it has, in tokens of a forward pass."""
LONG_DECODE = 48
"""From this many positions on, merging the adapter into a copy of the weights pays for itself."""


@dataclass
class Sample:
    """One turn of an episode, as the loss sees it."""

    completion: Completion
    advantage: float
    reference: list[float] | None = None
    """The base model's log-probabilities, where KL is wanted."""


class Passes:
    """Samples this rank's shard of the groups in rounds, and accumulates the gradient of `loss`."""

    def __init__(self, trainer: Trainer, loss: Callable[[torch.Tensor, list[Sample]], torch.Tensor]) -> None:
        self._trainer, self._loss = trainer, loss
        self._round: tuple[Batch, list[list[int]]] | None = None
        self._deferred: list[Sample] = []

    def sample(self, step: int, tasks: Sequence[Task]) -> Iterator[dict[int, list[Rollout]]]:
        """Yields each round's groups, by their task's place in the step."""
        trainer, config, env, server = self._trainer, self._trainer.config, self._trainer.env, self._trainer.server
        mine = trainer.world.shard(range(len(tasks)))
        openings = [env.opening(tasks[index]) for index in mine]
        turns = len(env.gym.demonstration(tasks[0]))
        rounds, keep, merge = plan(openings, turns, config, trainer.model.network.device.type)
        if server:
            if not trainer.world.rank:
                server.synchronise()
            server.name = trainer.world.broadcast(server.name)
            rounds, keep, merge = [list(range(len(mine)))], False, False
        for numbers in rounds:
            prompts, groups = [openings[n] for n in numbers if keep], {}
            with torch.set_grad_enabled(keep):
                self._round = trainer.batch(prompts, merge=merge), prompts
            for n in numbers:
                seeds = (seed_for(config.seed, "sample", step, mine[n], sample) for sample in range(config.samples))
                groups[mine[n]] = [Rollout(env, tasks[mine[n]], openings[n], seed) for seed in seeds]
            rollouts = [rollout for group in groups.values() for rollout in group]
            env.play(rollouts, server or self._round[0], trainer.sampling, config.max_new_tokens)
            yield groups
            self._round = None  # Or its activations would outlive the next round's forward pass.
        self.backward(self._deferred)

    def backward(self, samples: list[Sample]) -> None:
        """During a round, this reuses its prompts if that pays. If not, the samples wait until the last round ends."""
        budget, fed = self._trainer.config.batch_tokens, [sample.completion.fed for sample in samples]
        if self._round is None:
            for indices in batches(fed, budget=budget):
                self._backward(self._trainer.batch(), [samples[index] for index in indices])
        elif samples and _worth_reusing(self._round[1], fed, budget):
            self._backward(self._round[0], samples)
        else:
            self._deferred += samples

    def _backward(self, batch: Batch, samples: list[Sample]) -> None:
        logprobs_T = batch.logprobs([sample.completion for sample in samples], self._trainer.config.temperature)
        self._loss(logprobs_T, samples).backward()


def plan(
    openings: Sequence[Sequence[int]], turns: int, config: TrainConfig, device: str
) -> tuple[list[list[int]], bool, bool]:
    """The groups of each round, whether prompts keep their gradients for the loss, and whether to merge the adapter.

    Keeping prompts computes them only once, but allows only small rounds.
    """
    positions = turns * config.max_new_tokens
    # The gym's messages between the replies are taken to be as long as the replies.
    added = config.samples * (2 * turns - 1) * config.max_new_tokens
    small = batches(openings, answer_tokens=added, budget=config.batch_tokens)
    large = batches(openings, answer_tokens=added, budget=CACHED_PER_TRAINED * config.batch_tokens)
    keep = (len(small) - len(large)) * positions * DECODE_OVERHEAD[device] <= distinct_tokens(openings)
    return small if keep else large, keep, positions >= LONG_DECODE


def _worth_reusing(prompts: Sequence[Sequence[int]], fed: Sequence[Sequence[int]], budget: int) -> bool:
    """A backward pass goes through all kept prompts. If most are of constant groups, recomputing the rest is faster."""
    kept, needed, both = (distinct_tokens(sequences) for sequences in (prompts, fed, [*prompts, *fed]))
    return both <= allowance(budget, max(map(len, fed))) and 2 * (both - needed) < kept
