"""Intervals for means over tasks that come in clusters."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gymc.types.gate import Estimate

FEWEST_CLUSTERS = 5


def clustered_mean(values: Sequence[float], clusters: Sequence[str], confidence: float) -> Estimate:
    """Tasks of one rule succeed and fail together, so the error is the jackknife's, leaving out a rule at a time."""
    from scipy.special import stdtrit  # Here, or every command would wait for it to load.

    members: dict[str, list[float]] = {}
    for value, cluster in zip(values, clusters, strict=True):
        members.setdefault(cluster, []).append(value)
    total, count = math.fsum(values), len(members)
    mean = total / len(values)
    if count < FEWEST_CLUSTERS:
        return Estimate(mean=round(mean, 6), low=None, high=None)
    without = [(total - math.fsum(own)) / (len(values) - len(own)) for own in members.values()]
    error = math.sqrt((count - 1) / count * math.fsum((other - mean) ** 2 for other in without))
    margin = float(stdtrit(count - 1, (1 + confidence) / 2)) * error
    return Estimate(mean=round(mean, 6), low=round(mean - margin, 6), high=round(mean + margin, 6))
