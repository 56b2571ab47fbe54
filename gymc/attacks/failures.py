"""Say in one line why a reward failed its audit."""

from __future__ import annotations

from gymc.types.rewards import RewardAudit, Trial

MOST_TOLD = 4


def why_failed(audit: RewardAudit) -> str:
    """The worst case of each play that failed, the parts that always agree, and the cure."""
    worst: dict[str, Trial] = {}
    for trial in sorted(audit.failures(), key=lambda trial: -abs(trial.mean - trial.limit)):
        worst.setdefault(trial.name.partition(":")[0], trial)
    told = [_told(trial, audit.scorers[trial.family]) for trial in list(worst.values())[:MOST_TOLD]]
    if len(worst) > MOST_TOLD:
        told.append(f"{len(worst) - MOST_TOLD} more failed")
    groups = dict.fromkeys(group for groups in audit.agreeing_parts.values() for group in groups)
    agreeing = "".join(f" {agreement(group)}." for group in groups)
    cure = (
        f"Change the scorer or the tasks, or let it through with --accept {','.join(worst)}, which the card will say."
    )
    return f"The reward failed its audit: {'; '.join(told)}.{agreeing} {cure}"


def agreement(parts: tuple[str, ...]) -> str:
    return f"Its parts {', '.join(parts[:-1])} and {parts[-1]} always agree, so they measure one thing"


def _told(trial: Trial, scorer: str) -> str:
    if trial.kind == "reference" and trial.worst:
        return f"{scorer} gives the reference of task {trial.worst.task_id} {trial.worst.reward:.3g}, and not 1"
    paid = f"{scorer} pays {trial.mean:.2f} for `{trial.name}` on {trial.family} tasks"
    return f"{paid}, where the limit is {trial.limit:.2f}"
