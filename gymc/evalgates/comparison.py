"""Two policies on the same tasks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from gymc.evalgates.alpha_spending import CONFIDENCE
from gymc.evalgates.statistics import Estimator, average
from gymc.evalgates.summaries import grouped, per_task, reward_of
from gymc.types.episode import Episode
from gymc.types.frozen import Frozen
from gymc.types.gate import Estimate
from gymc.types.task import Task


class Paired(Frozen):
    """Mean rewards on the tasks that both policies were scored on."""

    tasks: int
    first: float
    second: float
    difference: Estimate
    """The second's reward less the first's, with a 95% interval."""
    first_wins: int
    second_wins: int
    """Tasks on which that policy earned more."""


class Comparison(Frozen):
    first: str
    second: str
    better: Literal["first", "second"] | None
    """None where the overall interval holds 0, or there is none."""
    overall: Paired
    splits: dict[str, Paired]
    families: dict[str, Paired]
    rules: dict[str, Paired]
    """Where the two differ most, first."""
    notes: tuple[str, ...] = ()
    """Whatever else differed between the two, and what was left out."""


def pair(
    tasks: Mapping[str, Task],
    names: tuple[str, str],
    first: Sequence[Episode],
    second: Sequence[Episode],
    notes: Sequence[str] = (),
) -> Comparison | None:
    """None if no task of `tasks` was scored for both."""
    one, other = per_task(first, reward_of), per_task(second, reward_of)
    shared = list(
        {e.task_id: e for e in second if e.task_id in tasks and e.task_id in one and e.task_id in other}.values()
    )
    if not shared:
        return None
    estimator = Estimator(tasks, CONFIDENCE)

    def paired(episodes: Sequence[Episode]) -> Paired:
        ids = [episode.task_id for episode in episodes]
        return Paired(
            tasks=len(ids),
            first=average([one[task] for task in ids]),
            second=average([other[task] for task in ids]),
            difference=estimator.lead({task: other[task] for task in ids}, one).estimate,
            first_wins=sum(one[task] > other[task] for task in ids),
            second_wins=sum(other[task] > one[task] for task in ids),
        )

    if left_out := len({episode.task_id for episode in (*first, *second)}) - len(shared):
        notes = [*notes, f"Tasks left out, as one side lacks them or has only errors: {left_out}."]
    ruled = (episode for episode in shared if tasks[episode.task_id].applicable_rules)
    rules = {name: paired(own) for name, own in grouped(ruled, lambda e: tasks[e.task_id].cluster).items()}
    overall = paired(shared)
    low, high = overall.difference.low or 0, overall.difference.high or 0
    return Comparison(
        first=names[0],
        second=names[1],
        better="second" if low > 0 else "first" if high < 0 else None,
        overall=overall,
        splits={name: paired(own) for name, own in grouped(shared, lambda e: e.split).items()},
        families={name: paired(own) for name, own in sorted(grouped(shared, lambda e: e.family).items())},
        rules=dict(sorted(rules.items(), key=lambda item: (-abs(item[1].difference.mean) * item[1].tasks, item[0]))),
        notes=tuple(notes),
    )
