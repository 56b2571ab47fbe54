"""Intervals for means over tasks that come in clusters."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from gymc.types.gate import Estimate
from gymc.types.task import Task

FEWEST_CLUSTERS = 5
FEWEST_SCENARIOS = 10
"""With too few rules, this many tasks, twins counting as one, give an interval that speaks of those rules alone."""
POWER = 0.8

PerTask = Mapping[str, float]
"""A figure for each task, by its id."""


def _quantile(clusters: float, share: float) -> float:
    from scipy.special import stdtrit  # Here, or every command would wait for it to load.

    return float(stdtrit(clusters - 1, share))


def _jackknife(values: Sequence[float], clusters: Sequence[str]) -> tuple[float, float]:
    """The mean and its variance. Tasks of one rule succeed and fail together, so a rule is left out at a time."""
    members: dict[str, list[float]] = {}
    for value, cluster in zip(values, clusters, strict=True):
        members.setdefault(cluster, []).append(value)
    total, count = math.fsum(values), len(members)
    mean = total / len(values)
    without = [(total - math.fsum(own)) / (len(values) - len(own)) for own in members.values()]
    return mean, (count - 1) / count * math.fsum((other - mean) ** 2 for other in without)


def _estimate(mean: float, *bounds: float) -> Estimate:
    low, high = (round(bound, 6) + 0.0 for bound in bounds) if bounds else (None, None)
    return Estimate(mean=round(mean, 6) + 0.0, low=low, high=high)


def average(values: Sequence[float]) -> float:
    """NaN if there are none."""
    return round(math.fsum(values) / len(values), 6) + 0.0 if values else math.nan


def pass_at(k: int, right: int, attempts: int) -> float:
    """The chance that k attempts, drawn from these, hold a right one (Chen et al. 2021)."""
    k = min(k, attempts)
    return 1 - math.comb(attempts - right, k) / math.comb(attempts, k)


@dataclass(frozen=True)
class Lead:
    """How far one policy is ahead of another on the same tasks."""

    estimate: Estimate
    tasks: int
    clusters: int
    by_rule: bool
    """False where the rules were too few to be the clusters."""
    error: float
    confidence: float

    def growth_needed(self, bar: float) -> float:
        """By what factor the tasks, and their rules, must grow to show a true lead of this size to be above `bar`."""
        growth = max(1.1, FEWEST_CLUSTERS / self.clusters)
        while True:
            clusters = self.clusters * growth
            quantiles = _quantile(clusters, (1 + self.confidence) / 2) + _quantile(clusters, POWER)
            if quantiles * self.error <= (self.estimate.mean - bar) * math.sqrt(growth):
                return growth
            growth *= 1.05


@dataclass(frozen=True)
class Estimator:
    tasks: Mapping[str, Task]
    confidence: float

    def level(self, values: PerTask) -> Estimate:
        """Of a reward: Wilson's interval, at the sample size that the clustered variance is worth."""
        numbers = list(values.values())
        clusters, _ = self._clusters(values)
        if (count := len(set(clusters))) < FEWEST_CLUSTERS:
            return _estimate(average(numbers))
        mean, variance = _jackknife(numbers, clusters)
        floor, ceiling = min(0.0, *numbers), max(1.0, *numbers)
        span = ceiling - floor
        share = min(1.0, max(0.0, (mean - floor) / span))
        spread = share * (1 - share)
        inverse_size = variance / span**2 / spread if spread > 1e-12 else 1 / len(numbers)
        weight = _quantile(count, (1 + self.confidence) / 2) ** 2 * inverse_size
        centre = (share + weight / 2) / (1 + weight)
        margin = math.sqrt(weight * spread + weight**2 / 4) / (1 + weight)
        return _estimate(mean, floor + span * (centre - margin), floor + span * (centre + margin))

    def lead(self, values: PerTask, rival: PerTask | float) -> Lead:
        """Of `values` over `rival`, on the tasks that both have. The interval stays within what rewards allow."""
        rivals = rival if isinstance(rival, Mapping) else dict.fromkeys(values, rival)
        differences = {task: value - rivals[task] for task, value in values.items() if task in rivals}
        numbers = list(differences.values())
        clusters, by_rule = self._clusters(differences)
        count = len(set(clusters))
        if count < FEWEST_CLUSTERS:
            # No better guess at the error than that of as many coin tosses.
            error = 0.5 / math.sqrt(max(1, len(numbers)))
            return Lead(_estimate(average(numbers)), len(numbers), count, by_rule, error, self.confidence)
        mean, variance = _jackknife(numbers, clusters)
        # Half a task won and half a task lost (Agresti and Min 2005), or a few lucky tasks would look certain.
        error = math.sqrt(variance + 1 / len(numbers) ** 2)
        margin = _quantile(count, (1 + self.confidence) / 2) * error
        fixed = None if isinstance(rival, Mapping) else rival
        least = min(mean, min(0.0, *values.values()) - (1 if fixed is None else fixed))
        most = max(mean, 1 - (fixed or 0))
        estimate = _estimate(mean, max(least, mean - margin), min(most, mean + margin))
        return Lead(estimate, len(numbers), count, by_rule, error, self.confidence)

    def _clusters(self, values: PerTask) -> tuple[list[str], bool]:
        rules = [self.tasks[task].cluster for task in values]
        if len(set(rules)) >= FEWEST_CLUSTERS:
            return rules, True
        own = [self.tasks[task] for task in values]
        scenarios = list(map(scenarios_among(self.tasks.values()), own))
        return (scenarios, False) if len(set(scenarios)) >= FEWEST_SCENARIOS else (rules, True)


def scenarios_among(tasks: Iterable[Task]) -> Callable[[Task], str]:
    """A name for each of these tasks that twins share, with the amended twins of either."""
    pairs = {task.task_id: task.twin for task in tasks if task.twin and task.twin < task.task_id}
    return lambda task: pairs.get(name := task.original or task.task_id, name)


def can_tell(tasks: Sequence[Task]) -> bool:
    """Whether these tasks are enough for an interval, without which no gate passes."""
    rules, scenarios = {task.cluster for task in tasks}, set(map(scenarios_among(tasks), tasks))
    return len(rules) >= FEWEST_CLUSTERS or len(scenarios) >= FEWEST_SCENARIOS
