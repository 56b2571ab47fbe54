"""Choose the tasks that a gate scores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gymc.evalgates.statistics import scenarios_among
from gymc.seeds import digest
from gymc.types.task import Split, Task

GATED: tuple[Split, ...] = ("holdout", "transfer")


def choose_tasks(tasks: Sequence[Task], most: int | None) -> list[Task]:
    """A fixed sample that depends on the tasks alone.

    Twins stay together. Every family comes in before any has a second turn, and then each gets its share, drawn from as
    many rules as it has.
    """
    scenarios: dict[str, list[Task]] = {}
    scenario_of = scenarios_among(tasks)
    for task in sorted(tasks, key=lambda task: (digest("evaluation", scenario_of(task)), task.task_id)):
        scenarios.setdefault(scenario_of(task), []).append(task)

    turns: Counter[tuple[str, str]] = Counter()

    def turn_in_rule(twins: list[Task]) -> int:
        turns[twins[0].family, twins[0].cluster] += 1
        return turns[twins[0].family, twins[0].cluster]

    sizes = Counter(task.family for task in tasks)
    taken: Counter[str] = Counter()

    def place_in_family(twins: list[Task]) -> tuple[float, int, str]:
        family = twins[0].family
        taken[family] += len(twins)
        return (taken[family] - len(twins)) / sizes[family], -sizes[family], family

    ranked = sorted(sorted(scenarios.values(), key=turn_in_rule), key=place_in_family)
    chosen: list[Task] = []
    for twins in ranked:
        if most is None or len(chosen) + len(twins) <= most:
            chosen += twins
    return chosen or (ranked[0][:most] if ranked else [])
