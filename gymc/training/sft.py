"""The SFT step: cross-entropy on the model's side of the gym's demonstrations."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence

from gymc.policies.local.trie import batches, distinct_tokens
from gymc.store.metrics import StepMetrics, step_metrics
from gymc.training.schedule import warmup_rate
from gymc.training.trainer import Trainer
from gymc.types.task import Task


def sft_step(trainer: Trainer, step: int, tasks: Sequence[Task]) -> StepMetrics:
    """The loss is summed over tokens and averaged over tasks."""
    began, sums, rate = time.perf_counter(), Counter[str](), warmup_rate(trainer.config, step)
    turns = [turn for task in trainer.world.shard(tasks) for turn in trainer.env.demonstrate(task)]
    for indices in batches([turn.fed for turn in turns], budget=trainer.config.batch_tokens):
        loss = -trainer.batch().logprobs([turns[i] for i in indices], 1.0).sum() / len(tasks)
        loss.backward()
        sums.update({"loss": loss.item(), "tokens": distinct_tokens([turns[i].fed for i in indices])})
    fields = {"grad_norm": trainer.update(rate, sums["loss"]), "tasks": [task.task_id for task in tasks]}
    sums, seconds = trainer.world.add(sums), time.perf_counter() - began
    return step_metrics(sums, seconds, (), phase="warmup", step=step, learning_rate=rate, **fields)
