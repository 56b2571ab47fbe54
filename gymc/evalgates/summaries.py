"""The figures of a set of episodes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from gymc.evalgates.shortcuts.shortcut_rewards import ShortcutRewards
from gymc.evalgates.statistics import Estimator, average, pass_at
from gymc.types.episode import Episode
from gymc.types.gate import Summary

Opinions = Mapping[tuple[str, int], bool]
"""Whether a model judge accepted an answer, by task and rollout."""


def grouped(episodes: Iterable[Episode], key: Callable[[Episode], str]) -> dict[str, list[Episode]]:
    groups: dict[str, list[Episode]] = {}
    for episode in episodes:
        groups.setdefault(key(episode), []).append(episode)
    return groups


def per_task(episodes: Iterable[Episode], figure: Callable[[Episode], float]) -> dict[str, float]:
    """The mean over each task's rollouts. A task that has only errors is left out."""
    values: dict[str, list[float]] = {}
    for episode in episodes:
        if episode.error is None:
            values.setdefault(episode.task_id, []).append(figure(episode))
    return {task: math.fsum(own) / len(own) for task, own in values.items()}


def reward_of(episode: Episode) -> float:
    return math.nan if episode.reward is None else episode.reward


def correct(episode: Episode) -> float:
    return episode.parts.get("correct", 0.0)


def turns_of(episode: Episode) -> int:
    return sum(turn.role == "assistant" for turn in episode.transcript) or 1


def tokens_per_turn(episodes: Sequence[Episode]) -> float | None:
    """None if the policy does not count its tokens."""
    scored = [episode for episode in episodes if episode.error is None]
    tokens = sum(episode.tokens for episode in scored)
    return round(tokens / sum(map(turns_of, scored)), 6) if tokens else None


def _perfect(episode: Episode) -> bool:
    return reward_of(episode) >= 1 - 1e-9


@dataclass(frozen=True)
class Summariser:
    estimator: Estimator
    rivals: ShortcutRewards
    opinions: Opinions

    def __call__(self, episodes: Sequence[Episode], *, baselines: bool = True) -> Summary:
        tasks = grouped((episode for episode in episodes if episode.error is None), lambda episode: episode.task_id)
        scored = [episode for own in tasks.values() for episode in own]

        def mean(figure: Callable[[Episode], float]) -> float:
            return average([math.fsum(map(figure, own)) / len(own) for own in tasks.values()])

        parts = sorted({part for episode in scored for part in episode.parts})
        judged = [self.opinions[key] for e in scored if (key := (e.task_id, e.sample)) in self.opinions]
        return Summary(
            tasks=len({episode.task_id for episode in episodes}),
            episodes=len(episodes),
            errors=len(episodes) - len(scored),
            reward=self.estimator.level(per_task(scored, reward_of)),
            deviation=_deviation([reward_of(episode) for episode in scored]),
            accuracy=mean(correct),
            twin_accuracy=self._twin_accuracy(per_task(scored, correct)),
            perfect_attempts=mean(_perfect) if scored else None,
            perfect_tasks=average([all(map(_perfect, own)) for own in tasks.values()]) if scored else None,
            pass_at_k=_pass_at_k(list(tasks.values())),
            parsed=mean(lambda episode: episode.parts.get("parsed", 0.0)),
            truncated=mean(lambda episode: episode.truncated),
            turns=mean(turns_of) if scored else None,
            tokens_per_turn=tokens_per_turn(scored),
            parts={part: average([e.parts[part] for e in scored if part in e.parts]) for part in parts},
            blind_reward=average([self.rivals.guessing.best[task] for task in tasks]),
            baselines=self.rivals.guessing.table(tasks) if baselines else {},
            shortcut_reward=average([self.rivals.best[task] for task in tasks]),
            shortcuts=self.rivals.table(tasks) if baselines else {},
            second_opinion=average(judged) if judged else None,
        )

    def _twin_accuracy(self, accuracy: Mapping[str, float]) -> float | None:
        twins = ((task, self.estimator.tasks[task].twin) for task in accuracy)
        pairs = {(min(task, twin), max(task, twin)) for task, twin in twins if twin is not None and twin in accuracy}
        return average([accuracy[one] * accuracy[other] for one, other in pairs]) if pairs else None


def _deviation(values: Sequence[float]) -> float | None:
    if len(values) < 2:
        return None
    mean = math.fsum(values) / len(values)
    return round(math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)), 6)


def _pass_at_k(tasks: Sequence[Sequence[Episode]]) -> dict[int, float]:
    """For 1, 2, 4, … and all the rollouts."""
    most = max(map(len, tasks), default=0)
    counts = [(sum(correct(episode) >= 1 for episode in own), len(own)) for own in tasks]
    sizes = sorted({min(2**power, most) for power in range(most.bit_length() + 1)} - {0})
    return {k: average([pass_at(k, right, attempts) for right, attempts in counts]) for k in sizes}
