"""What can be asked of a gate's result when it cannot be judged again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from gymc.evalgates.gates import worst_of
from gymc.types.episode import Episode
from gymc.types.gate import GateResult, Summary
from gymc.verification.checklist import Checklist, Mismatch

ROUNDING = 1e-6


def is_current_gate(gate: GateResult, place: Path, format_version: int, checklist: Checklist) -> bool:
    current = GateResult.model_fields["format_version"].default
    return checklist.is_current("gates", place, stored=gate.format_version, current=current, first=format_version)


def require_consistent(file: Path, gate: GateResult, episodes: Sequence[Episode]) -> None:
    """Its means are those of its episodes, its outcome is that of its checks, and no check passes with no lead."""
    if not episodes or gate.families.keys() != {episode.family for episode in episodes}:
        raise Mismatch(f"{file}: its families are not those of its episodes in the ledger.")
    _require_means(f"{file}: overall", gate.overall, episodes)
    for family, summary in gate.families.items():
        _require_means(f"{file}: families.{family}", summary, [e for e in episodes if e.family == family])
    if not gate.checks or gate.outcome != worst_of(check.outcome for check in gate.checks):
        raise Mismatch(f"{file}: its outcome is not that of its checks.")
    if gate.passed and not gate.overall.reward.mean > gate.overall.blind_reward:
        raise Mismatch(f"{file}: passes with a reward that is no better than guessing.")


def _require_means(place: str, summary: Summary, episodes: Sequence[Episode]) -> None:
    by_task: dict[str, list[Episode]] = {}
    for episode in episodes:
        if episode.reward is not None:
            by_task.setdefault(episode.task_id, []).append(episode)
    figures: dict[str, tuple[float, Callable[[Episode], float]]] = {
        "reward": (summary.reward.mean, lambda episode: episode.reward or 0.0),
        "accuracy": (summary.accuracy, lambda episode: episode.parts.get("correct", 0.0)),
        "parsed": (summary.parsed, lambda episode: episode.parts.get("parsed", 0.0)),
    }
    for name, (stored, value) in figures.items() if by_task else ():
        found = fmean([fmean(map(value, own)) for own in by_task.values()])
        if not abs(stored - found) <= ROUNDING:
            raise Mismatch(f"{place}.{name} is {stored}, but the ledger gives {found:.6f}.")
