"""The model, its adapter and the optimizer, which SFT and RL steps share."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import torch

from gymc.config import TrainConfig
from gymc.errors import GymcError
from gymc.gyms.protocol import Gym
from gymc.policies.local.batch import Batch
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import CACHED_PER_TRAINED, LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.policies.local.trie import batches, distinct_tokens
from gymc.seeds import seed_for
from gymc.training.distributed import World
from gymc.training.rollouts import TokenEnv

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler

Result = TypeVar("Result")
Completed = Iterator[tuple[int, Completion]]


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or bool(re.search("out of memory|can't allocate memory", str(error)))


class Trainer:
    """Each rank has one. Rank 0 runs the loop and writes the run, and the others repeat its calls on their shards."""

    def __init__(
        self,
        model: LocalModel,
        gym: Gym,
        config: TrainConfig,
        prompting: Prompting | None = None,
        world: World | None = None,
        server: VllmSampler | None = None,
    ) -> None:
        self.model, self.chat, self.config, self.server = model, model.chat, config, server
        self.env, self.world = TokenEnv(gym, model.chat, prompting or Prompting()), world or World()
        self.parameters = model.add_adapter(config.lora_rank, config.lora_alpha, seed_for(config.seed, "adapter"))
        self.optimizer = torch.optim.AdamW(self.parameters, betas=(0.9, 0.95), weight_decay=0.0, fused=True)
        self.sampling = Sampling(config.temperature, model.chat.stop_tokens)
        # Running out of memory lowers these, for the rest of the process.
        self.batch_tokens = config.batch_tokens
        self.most_groups: int | None = None

    def close(self) -> None:
        if self.server:
            self.server.close()

    def batch(self, prompts: Sequence[Sequence[int]] = (), *, merge: bool = False) -> Batch:
        checkpointing, cache = self.config.gradient_checkpointing, CACHED_PER_TRAINED * self.batch_tokens
        return self.model.batch(prompts, merge=merge, checkpointing=checkpointing, cache_tokens=cache)

    def in_batches(self, fed: Sequence[Sequence[int]], work: Callable[[list[int]], None], sums: Counter[str]) -> None:
        """Call `work` with the indices of each batch of `fed`. If memory runs out, go on with batches half the size."""
        waiting = batches(fed, budget=self.batch_tokens)
        while waiting:
            try:
                work(waiting[0])
                del waiting[0]
            except (MemoryError, RuntimeError) as error:
                if len(waiting[0]) == 1 or not is_out_of_memory(error):
                    raise
                sums["out_of_memory"] += 1
                failed, rest = waiting[0], [index for batch in waiting[1:] for index in batch]
                self.batch_tokens = max(1, min(self.batch_tokens, distinct_tokens([fed[i] for i in failed]) // 2))
                later = batches([fed[index] for index in rest], budget=self.batch_tokens)
                waiting = [
                    failed[: len(failed) // 2],
                    failed[len(failed) // 2 :],
                    *([rest[n] for n in b] for b in later),
                ]

    def backward(self, loss: torch.Tensor) -> None:
        """Add all of the loss's gradient, or none of it if the pass fails midway."""
        earlier = [parameter.grad for parameter in self.parameters]
        self.optimizer.zero_grad()
        try:
            torch.autograd.backward(loss)
            earlier = [
                old if p.grad is None else p.grad if old is None else old.add_(p.grad)
                for p, old in zip(self.parameters, earlier, strict=True)
            ]
        finally:
            for parameter, gradient in zip(self.parameters, earlier, strict=True):
                parameter.grad = gradient

    def update(self, rate: float, loss: float) -> float:
        """Sum the ranks' gradients, clip them and step. Returns their norm before clipping."""
        self.world.add_gradients(self.parameters)
        norm = torch.nn.utils.clip_grad_norm_(self.parameters, self.config.max_grad_norm).item()
        if not math.isfinite(norm + sum(self.world.gather(loss))):
            raise GymcError(
                "The loss or its gradient is not finite, so no update was made. "
                "Start a run with a lower learning rate or --dtype float32."
            )
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return norm

    def reset_optimizer(self) -> None:
        self.optimizer.state.clear()

    def restore(self, adapter: Path, optimizer: dict[str, Any] | None) -> None:
        self.model.load_adapter(adapter)
        self.on_every_rank(Trainer._load, [parameter.detach().cpu() for parameter in self.parameters], optimizer)

    def _load(self, weights: list[torch.Tensor], optimizer: dict[str, Any] | None) -> None:
        for parameter, weight in zip(self.parameters, weights, strict=True):
            parameter.data.copy_(weight)
        if optimizer:
            self.optimizer.load_state_dict(optimizer)

    def on_every_rank(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """On rank 0: have every rank call `function(its trainer, *arguments)`, and return this rank's result."""
        self.world.broadcast((function, arguments))
        return function(self, *arguments)

    def follow(self) -> None:
        """On the other ranks: make rank 0's calls until it broadcasts None."""
        while call := self.world.broadcast():
            call[0](self, *call[1])

    def policy(self) -> LocalPolicy:
        """The greedy policy that gates score."""
        config, completer = self.config, self.server or (self if self.world.size > 1 else self.model)
        return LocalPolicy(completer, config.max_new_tokens, self.batch_tokens, prompting=self.env.prompting)

    def complete(self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int) -> Completed:
        """As `LocalModel.complete`, with each rank decoding a shard."""
        return self.on_every_rank(Trainer._complete_shard, requests, sampling, batch_tokens)

    def _complete_shard(self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int) -> Completed:
        mine = self.world.shard(range(len(requests)))
        done = self.model.complete([requests[index] for index in mine], sampling, batch_tokens)
        return chain(*self.world.gather([(mine[n], completion) for n, completion in done]))
