"""In a team, the first process runs the loop and keeps the one ledger. The others do as it tells them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from gymc.policies.policy import Policy
from gymc.store.run_folder import StepMetrics
from gymc.training.learner import Learner
from gymc.types.episode import Episode, Reply
from gymc.types.task import Message, Task
from gymc.types.tool import ToolSpec

Prompts = Sequence[Sequence[Message]]


class Member(Learner):
    def follow(self) -> None:
        """Carry out the leader's orders until it sends None."""
        while order := self.team.broadcast():
            getattr(self, order[0])(*order[1:])

    def adopt(self, weights: list[Tensor], optimizer: dict[str, Any] | None) -> None:
        with torch.no_grad():
            for parameter, weight in zip(self.parameters, weights, strict=True):
                parameter.copy_(weight)
        if optimizer:
            self.optimizer.load_state_dict(optimizer)

    def answer(self, prompts: Prompts, tools: Sequence[ToolSpec]) -> list[tuple[int, Reply]]:
        mine = self.team.share(len(prompts))
        replies = self.greedy().reply_with_tools([prompts[index] for index in mine], tools)
        return [pair for part in self.team.gather([(mine[n], reply) for n, reply in replies]) for pair in part]


class Leader(Member):
    def warmup_step(self, step: int, tasks: Sequence[Task]) -> StepMetrics:
        self.team.broadcast(("warmup_step", step, tasks))
        return super().warmup_step(step, tasks)

    def rl_step(self, step: int, tasks: Sequence[Task]) -> tuple[list[Episode], StepMetrics]:
        self.team.broadcast(("rl_step", step, tasks))
        return super().rl_step(step, tasks)

    def forget_momentum(self) -> None:
        self.team.broadcast(("forget_momentum",))
        super().forget_momentum()

    def restore(self, adapter: Path, optimizer: dict[str, Any] | None) -> None:
        super().restore(adapter, optimizer)
        self.team.broadcast(("adopt", [parameter.detach().cpu() for parameter in self.parameters], optimizer))

    def policy(self) -> Policy:
        return super().policy() if self.server else self

    def reply(self, prompts: Prompts) -> Iterable[tuple[int, Reply]]:
        return self.reply_with_tools(prompts, ())

    def reply_with_tools(self, prompts: Prompts, tools: Sequence[ToolSpec]) -> Iterable[tuple[int, Reply]]:
        self.team.broadcast(("answer", prompts, tools))
        return self.answer(prompts, tools)
