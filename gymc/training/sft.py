"""The SFT step: cross-entropy on the model's side of the gym's demonstrations, and the contrast of twins."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from gymc.config import TrainConfig
from gymc.gyms.protocol import Script
from gymc.policies.local.sampling import Completion
from gymc.policies.local.trie import distinct_tokens, flattened
from gymc.store.metrics import StepMetrics, step_metrics
from gymc.training.contrast import Pair, losses, twin_pairs
from gymc.training.curriculum import by_story
from gymc.training.schedule import contrast_weight, warmup_rate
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
    began, sums, config = time.perf_counter(), Counter[str](), trainer.config
    rate, weight = warmup_rate(config, step), 0.0 if scripts else contrast_weight(config, step)
    script_of = dict(zip((task.task_id for task in tasks), scripts, strict=False))
    # Twins that are contrasted must meet in one backward pass, on one rank.
    units: list[tuple[list[Completion], list[Pair]]] = []
    for own in trainer.world.shard(by_story(tasks) if weight else [[task] for task in tasks]):
        played = [trainer.env.demonstrate(task, script_of.get(task.task_id) or worked(task, config)) for task in own]
        pairs = list(twin_pairs(own)) if all(len(turns) == 1 for turns in played) else []
        turns = list(chain(*played))
        units += [(turns, pairs)] if pairs else [([turn], []) for turn in turns]

    def learn(indices: list[int]) -> None:
        turns, pairs = list[Completion](), list[Pair]()
        for own_turns, own_pairs in (units[index] for index in indices):
            pairs += [(len(turns) + first, len(turns) + second) for first, second in own_pairs]
            turns += own_turns
        entropy, contrast = losses(trainer.batch(), turns, pairs)
        trainer.backward((entropy + weight * contrast) / len(tasks))
        sums.update({"loss": entropy.item() / len(tasks), "tokens": distinct_tokens([turn.fed for turn in turns])})

    trainer.in_batches([flattened([turn.fed for turn in turns]) for turns, _ in units], learn, sums)
    fields = {"grad_norm": trainer.update(rate, sums["loss"]), "tasks": [task.task_id for task in tasks]}
    sums, seconds = trainer.world.add(sums), time.perf_counter() - began
    return step_metrics(sums, seconds, (), phase="warmup", step=step, learning_rate=rate, **fields)
