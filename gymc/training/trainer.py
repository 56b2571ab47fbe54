"""The model, its adapter and the optimizer, which SFT and RL steps share."""

from __future__ import annotations

import math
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
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.seeds import seed_for
from gymc.training.distributed import World
from gymc.training.rollouts import TokenEnv

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler

Result = TypeVar("Result")
Completed = Iterator[tuple[int, Completion]]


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

    def batch(self, prompts: Sequence[Sequence[int]] = (), *, merge: bool = False) -> Batch:
        return self.model.batch(prompts, merge=merge, checkpointing=self.config.gradient_checkpointing)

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
        return LocalPolicy(completer, config.max_new_tokens, config.batch_tokens, prompting=self.env.prompting)

    def complete(self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int) -> Completed:
        """As `LocalModel.complete`, with each rank decoding a shard."""
        return self.on_every_rank(Trainer._complete_shard, requests, sampling, batch_tokens)

    def _complete_shard(self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int) -> Completed:
        mine = self.world.shard(range(len(requests)))
        done = self.model.complete([requests[index] for index in mine], sampling, batch_tokens)
        return chain(*self.world.gather([(mine[n], completion) for n, completion in done]))
