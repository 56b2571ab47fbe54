"""A gate's figures follow from its episodes, and its outcome from its checks."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from gymc.evalgates.gates import History, worst_of
from gymc.evalgates.summaries import correct, grouped, per_task
from gymc.evalgates.without_rule import without_rule
from gymc.types.episode import Episode
from gymc.types.gate import GateResult, Summary
from gymc.verification.checklist import Mismatch

ROUNDING = 1e-6


def require_consistent(file: Path, gate: GateResult, history: History) -> None:
    episodes = history.get((gate.checkpoint, gate.split), ())
    families = grouped(episodes, lambda episode: episode.family)
    if not episodes or gate.families.keys() != families.keys():
        raise Mismatch(f"{file}: its families are not those of its episodes in the ledger.")
    if len({(episode.task_id, episode.sample) for episode in episodes}) < len(episodes):
        raise Mismatch(f"{file}: the ledger holds one of its episodes twice.")
    require_figures(f"{file}: overall", gate.overall, episodes)
    for family, summary in gate.families.items():
        require_figures(f"{file}: families.{family}", summary, families[family])
    if gate.without_rule and gate.without_rule.tasks:
        read, kept = per_task(episodes, correct), per_task(history[without_rule(gate.checkpoint), gate.split], correct)
        if not abs(gate.without_rule.accuracy - fmean(kept[task] for task in kept if task in read)) <= ROUNDING:
            raise Mismatch(f"{file}: without_rule.accuracy is not what the ledger gives.")
    if gate.passed and (gate.trained_on or gate.recall_only):
        raise Mismatch(f"{file}: passes on tasks that cannot give a pass.")
    if not gate.checks or gate.outcome != worst_of(check.outcome for check in gate.checks):
        raise Mismatch(f"{file}: its outcome is not that of its checks.")
    if gate.passed and not gate.overall.reward.mean > gate.overall.blind_reward:
        raise Mismatch(f"{file}: passes with a reward that is no better than guessing.")


def require_figures(place: str, summary: Summary, episodes: Sequence[Episode]) -> None:
    figures: dict[str, tuple[float, float]] = {
        "tasks": (summary.tasks, len({episode.task_id for episode in episodes})),
        "errors": (summary.errors, sum(episode.error is not None for episode in episodes)),
    }
    for name, stored, values in (
        ("reward", summary.reward.mean, per_task(episodes, lambda episode: episode.reward or 0.0)),
        ("accuracy", summary.accuracy, per_task(episodes, correct)),
        ("parsed", summary.parsed, per_task(episodes, lambda episode: episode.parts.get("parsed", 0.0))),
    ):
        figures |= {name: (stored, fmean(values.values()))} if values else {}
    for name, (stored, found) in figures.items():
        if not abs(stored - found) <= ROUNDING:
            raise Mismatch(f"{place}.{name} is {stored}, but the ledger gives {found:g}.")
