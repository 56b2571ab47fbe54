"""The forward and backward passes of an RL step. The choices here change its result only by rounding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import torch

from gymc.config import TrainConfig
from gymc.policies.local.batch import Batch
from gymc.policies.local.model import CACHED_PER_TRAINED
from gymc.policies.local.sampling import Completion
from gymc.policies.local.trie import allowance, batches, distinct_tokens, flattened
from gymc.seeds import seed_for
from gymc.training.curriculum import places_by_story
from gymc.training.rollouts import Rollout
from gymc.training.trainer import Trainer, is_out_of_memory
from gymc.types.task import Task

DECODE_OVERHEAD = {"cpu": 30, "mps": 200, "cuda": 1000}
"""What one position of decoding costs however few rows it has, in tokens of a forward pass."""
LONG_DECODE = 48
"""From this many positions on, merging the adapter into a copy of the weights pays for itself."""
DISTINCT_CHOICES = 8
"""Equal answers are computed once, so a round plans for no more than this many to a task that has choices."""


@dataclass
class Sample:
    """One turn of an episode, as the loss sees it. One that was not drawn has no log-probabilities."""

    completion: Completion
    advantage: float
    reference: list[float] | None = None
    """The base model's log-probabilities, where KL is wanted."""


Loss = Callable[[torch.Tensor, list[Sample]], tuple[torch.Tensor, dict[str, float]]]
"""From the samples' log-probabilities to their loss, and what to add to the step's metrics."""


class Passes:
    """Samples this rank's shard of the groups in rounds, and accumulates the gradient of `loss`."""

    def __init__(self, trainer: Trainer, loss: Loss, sums: Counter[str]) -> None:
        self._trainer, self._loss, self._sums = trainer, loss, sums
        self._round: tuple[Batch, list[list[int]]] | None = None
        self._deferred: list[Sample] = []
        self._synced = False

    def sample(self, step: int, tasks: Sequence[Task], first: int = 0) -> Iterator[dict[int, list[Rollout]]]:
        """Yields each round's groups, by their place in the step, which is `first` for the first of these tasks."""
        trainer, env, server = self._trainer, self._trainer.env, self._trainer.server
        config = trainer.config.model_copy(update={"batch_tokens": trainer.batch_tokens})
        # Twins that are contrasted must meet in one round, on one rank.
        units = trainer.world.shard(places_by_story(tasks) if config.contrast else [[n] for n in range(len(tasks))])
        mine = [[(first + n, tasks[n], env.opening(tasks[n])) for n in unit] for unit in units]
        turns = max((env.gym.most_turns(task) for _, task, _ in chain(*mine)), default=1)
        shortest = min((len(opening) for *_, opening in chain(*mine)), default=0)
        added = env.most_added(turns, config.max_new_tokens, shortest) * max(map(len, mine), default=1)
        if turns == 1 and all(task.choices for _, task, _ in chain(*mine)):
            added = added * min(config.samples, DISTINCT_CHOICES) // config.samples
        openings = [flattened([opening for *_, opening in unit]) for unit in mine]
        rounds, keep, merge = plan(openings, turns, added, config, trainer.model.network.device.type)
        if server:
            if not trainer.world.rank and not self._synced:
                server.synchronise()
            server.name, self._synced = trainer.world.broadcast(server.name), True
            rounds, keep, merge = [list(range(len(mine)))], False, False
        for waiting in rounds:
            while numbers := waiting[: trainer.most_groups]:
                try:
                    groups = self._play(step, [own for n in numbers for own in mine[n]], keep, merge)
                except (MemoryError, RuntimeError) as error:
                    if len(numbers) == 1 or not is_out_of_memory(error):
                        raise
                    trainer.most_groups = len(numbers) // 2
                    self._sums["out_of_memory"] += 1
                else:
                    del waiting[: len(numbers)]
                    yield groups
                self._round = None  # Or its activations would outlive the next round's forward pass.
        deferred, self._deferred = self._deferred, []
        self.backward(deferred)

    def _play(
        self, step: int, tasks: list[tuple[int, Task, list[int]]], keep: bool, merge: bool
    ) -> dict[int, list[Rollout]]:
        trainer, config, groups = self._trainer, self._trainer.config, {}
        prompts = [opening for *_, opening in tasks if keep]
        with torch.set_grad_enabled(keep):
            self._round = trainer.batch(prompts, merge=merge), prompts
        for index, task, opening in tasks:
            seeds = (seed_for(config.seed, "sample", step, index, sample) for sample in range(config.samples))
            groups[index] = [Rollout(trainer.env, task, opening, seed) for seed in seeds]
        rollouts = [rollout for group in groups.values() for rollout in group]
        trainer.env.play(rollouts, trainer.server or self._round[0], trainer.sampling, config.max_new_tokens)
        return groups

    def backward(self, samples: list[Sample]) -> None:
        """During a round, this reuses its prompts if that pays. If not, the samples wait until the last round ends."""
        trainer, fed = self._trainer, [sample.completion.fed for sample in samples]
        if self._round is None:
            trainer.in_batches(fed, lambda own: self._backward(trainer.batch(), [samples[i] for i in own]), self._sums)
            return
        if samples and _worth_reusing(self._round[1], fed, trainer.batch_tokens):
            try:
                self._backward(self._round[0], samples)
                return
            except (MemoryError, RuntimeError) as error:
                if not is_out_of_memory(error):
                    raise
                trainer.batch_tokens = max(1, min(trainer.batch_tokens, distinct_tokens(fed)) // 2)
                self._sums["out_of_memory"] += 1
        self._deferred += samples

    def _backward(self, batch: Batch, samples: list[Sample]) -> None:
        logprobs_T = batch.logprobs([sample.completion for sample in samples], self._trainer.config.temperature)
        loss, sums = self._loss(logprobs_T, samples)
        self._trainer.backward(loss)
        self._sums.update(sums)


def plan(
    openings: Sequence[Sequence[int]], turns: int, added: int, config: TrainConfig, device: str
) -> tuple[list[list[int]], bool, bool]:
    """The groups of each round, whether prompts keep their gradients for the loss, and whether to merge the adapter.

    An episode may take `turns` and grow by `added` tokens. Keeping prompts computes them once, but needs small rounds.
    """
    positions = turns * config.max_new_tokens
    small = batches(openings, answer_tokens=config.samples * added, budget=config.batch_tokens)
    large = batches(openings, answer_tokens=config.samples * added, budget=CACHED_PER_TRAINED * config.batch_tokens)
    keep = (len(small) - len(large)) * positions * DECODE_OVERHEAD[device] <= distinct_tokens(openings)
    if turns == 1 and openings:  # No cache has to last, so the sampler takes them all and refills its rows.
        large = [list(range(len(openings)))]
    return small if keep else large, keep, positions >= LONG_DECODE


def _worth_reusing(prompts: Sequence[Sequence[int]], fed: Sequence[Sequence[int]], budget: int) -> bool:
    """A backward pass goes through all kept prompts. If most are of constant groups, recomputing the rest is faster."""
    kept, needed, both = (distinct_tokens(sequences) for sequences in (prompts, fed, [*prompts, *fed]))
    return both <= allowance(budget, max(map(len, fed))) and 2 * (both - needed) < kept
