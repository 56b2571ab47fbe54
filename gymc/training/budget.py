"""`--minutes`: time a little of each kind of work on this machine, and choose the steps that fit."""

from __future__ import annotations

import math
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from gymc.config import TrainConfig, given
from gymc.errors import InputError
from gymc.evalgates.playing import run_policy
from gymc.evalgates.sample import choose_tasks
from gymc.gyms.episodes import Occasion
from gymc.store.gym_folder import GymFolder
from gymc.training.batching import Passes, Sample
from gymc.training.curriculum import Curriculum, SftOrder, TaskQueue
from gymc.training.distributed import World
from gymc.training.schedule import stages
from gymc.training.sft import sft_step, worked
from gymc.training.trainer import Trainer
from gymc.types.task import Split

TIMED_GATE_TASKS = 16
USED = 0.9
"""The share of the time that is planned for. The rest is for checkpoints, cards and error."""
RL_GATES = 4
MOST_STEPS = 10**6


@dataclass(frozen=True)
class Costs:
    """In seconds."""

    sft_step: float
    rl_step: float
    holdout_gate: float
    transfer_gate: float

    def of_run(self, config: TrainConfig) -> float:
        gates = len(stages(config))
        training = config.warmup_steps * self.sft_step + config.steps * self.rl_step
        return training + gates * self.holdout_gate + min(2, gates) * self.transfer_gate


def measure(trainer: Trainer, gym: GymFolder, *, sft: bool) -> Costs:
    """Times train tasks on rank 0 alone, and leaves the weights and the optimizer as they were.

    An RL step is timed with every refill, and a backward pass for every group.
    """
    config, world, tasks = trainer.config, trainer.world, Curriculum.of(gym, trainer.config).trained
    order, timed = SftOrder.of(tasks, config), {"warmup_learning_rate": 0.0}
    if config.warmup_steps:  # The untrained model runs on, but after SFT its replies are as long as the demonstrations.
        turns = (turn for task in order.at(1) for turn in trainer.env.demonstrate(task, worked(task, config)))
        lengths = [len(turn.tokens) for turn in turns]
        timed["max_new_tokens"] = min(config.max_new_tokens, math.ceil(fmean(lengths or [config.max_new_tokens])))
    trainer.config, trainer.world = config.model_copy(update=timed), World()

    def seconds(work: Callable[[], object]) -> float:
        began = time.perf_counter()
        work()
        return (time.perf_counter() - began) / world.size

    def rl(*, backward: bool) -> None:
        passes = Passes(trainer, lambda logprobs_T, _: (logprobs_T.sum(), {}), Counter())
        for groups in passes.sample(0, TaskQueue(tasks, config).draw()[0]):
            turns = [turn for group in groups.values() for rollout in group for turn in rollout.completions]
            passes.backward([Sample(turn, 1.0) for turn in turns if backward])
        trainer.optimizer.zero_grad()

    # A gate's tasks share prefixes, so these are neighbours and not a random few.
    asked = sorted(choose_tasks(tasks, config.gate_tasks), key=lambda task: task.cluster)[:TIMED_GATE_TASKS]
    occasion = Occasion("gate", 0, "train")
    episode = seconds(lambda: run_policy(trainer.env.gym, trainer.policy(), asked, occasion)) / len(asked)
    sft_seconds = seconds(lambda: [sft_step(trainer, 1, order.at(step)) for step in (1, 2)]) / 2 if sft else 0.0
    whole = seconds(lambda: rl(backward=True)) if config.steps else 0.0
    sampling = seconds(lambda: rl(backward=False)) if whole and (config.refills or config.updates > 1) else 0.0
    trainer.reset_optimizer()
    trainer.config, trainer.world = config, world
    splits: tuple[Split, ...] = ("holdout", "transfer")
    holdout, transfer = (episode * len(choose_tasks(gym.tasks(split), config.gate_tasks)) for split in splits)
    rl_seconds = (1 + config.refills) * sampling + config.updates * max(0.0, whole - sampling)
    return Costs(sft_seconds, rl_seconds, holdout, transfer)


def sized_settings(config: TrainConfig, asked: TrainConfig) -> list[str]:
    """The numbers of steps that `minutes` chooses. More steps on the format would teach nothing more."""
    names = ["warmup_steps", "steps"] if config.warmup_on != "format" else ["steps"]
    return [name for name in names if name not in given(asked) and getattr(config, name)]


def size(config: TrainConfig, asked: TrainConfig, costs: Costs, spent: float) -> TrainConfig:
    """Scale the steps that were not `asked` for, in proportion, to fit `minutes`, of which `spent` seconds are gone."""
    names, seconds = sized_settings(config, asked), USED * 60 * (config.minutes or 0) - spent
    largest = max(getattr(config, name) for name in names)

    def scaled(steps: int) -> TrainConfig:
        update = {name: max(1, steps * getattr(config, name) // largest) for name in names}
        if "gate_every" not in given(asked):
            update["gate_every"] = max(config.gate_every, math.ceil(update.get("steps", config.steps) / RL_GATES))
        return config.model_copy(update=update)

    if steps := bisect_right(range(1, MOST_STEPS), seconds, key=lambda steps: costs.of_run(scaled(steps))):
        return scaled(steps)
    least = math.ceil((spent + costs.of_run(scaled(1))) / USED / 60)
    raise InputError(
        f"--minutes {config.minutes:g}: the shortest run with these settings takes about {least} here. "
        "Give more minutes, a smaller --model, or fewer --gate-tasks."
    )
