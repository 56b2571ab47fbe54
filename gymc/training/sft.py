"""The SFT step: cross-entropy on the model's side of the gym's demonstrations."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from gymc.config import TrainConfig
from gymc.gyms.protocol import Script
from gymc.policies.local.trie import distinct_tokens
from gymc.store.metrics import StepMetrics, step_metrics
from gymc.training.schedule import warmup_rate
from gymc.training.trainer import Trainer
from gymc.types.task import Task


def worked(task: Task, config: TrainConfig) -> Script | None:
    """What SFT teaches in place of the gym's demonstration, if anything. An agent's is its tool calls."""
    if config.harness:
        return None
    if task.reasoning and config.warmup_on == "reasoning":
        return (task.reasoning,)
    # The line that names what to ask earns no reward, and would have most of the loss.
    return (task.reference_response.partition("\n")[0],) if task.story else None


def sft_step(trainer: Trainer, step: int, tasks: Sequence[Task], scripts: Sequence[Script] = ()) -> StepMetrics:
    """`scripts` stand in for the demonstrations. The loss is summed over tokens and averaged over tasks."""
    began, sums, rate = time.perf_counter(), Counter[str](), warmup_rate(trainer.config, step)
    config, mine = trainer.config, trainer.world.shard(list(zip_longest(tasks, scripts)))
    turns = [turn for task, script in mine for turn in trainer.env.demonstrate(task, script or worked(task, config))]

    def learn(indices: list[int]) -> None:
        loss = -trainer.batch().logprobs([turns[i] for i in indices], 1.0).sum() / len(tasks)
        trainer.backward(loss)
        sums.update({"loss": loss.item(), "tokens": distinct_tokens([turns[i].fed for i in indices])})

    trainer.in_batches([turn.fed for turn in turns], learn, sums)
    fields = {"grad_norm": trainer.update(rate, sums["loss"]), "tasks": [task.task_id for task in tasks]}
    sums, seconds = trainer.world.add(sums), time.perf_counter() - began
    return step_metrics(sums, seconds, (), phase="warmup", step=step, learning_rate=rate, **fields)
