"""What every dashboard is sent: named figures and small tables."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from gymc.store.metrics import StepMetrics
from gymc.store.run_folder import UNTRAINED, RunFolder
from gymc.training.tracking import Tracker
from gymc.types.episode import Episode
from gymc.types.gate import GateResult, Summary

SAMPLES_EVERY = 10
MOST_SAMPLES = 32
LONGEST_CELL = 2000

SECTIONS = ("warmup", "train", "holdout", "transfer")
"""Each exam has one too, `exam-NAME`."""
"""Each counts its own steps. Those of a gate are all the training before it, the warm-up included."""
Row = dict[str, str | float | None]


class Dashboard(Tracker, ABC):
    @abstractmethod
    def open(self, run: RunFolder) -> None: ...

    @abstractmethod
    def log(self, section: str, step: int, figures: Mapping[str, float], tables: Mapping[str, list[Row]]) -> None:
        """A figure that is unknown is left out, and never sent as 0."""

    def begin(self, run: RunFolder) -> None:
        self._tasks, self._warmup_steps = run.gym.tasks_by_id, run.config.warmup_steps
        self.open(run)

    def step(self, metrics: StepMetrics, episodes: Sequence[Episode]) -> None:
        figures = metrics.model_dump(exclude={"phase", "step", "tasks", "parts"})
        figures |= {f"parts/{name}": value for name, value in (metrics.parts or {}).items()}
        sampled = episodes[:MOST_SAMPLES] if metrics.step == 1 or metrics.step % SAMPLES_EVERY == 0 else ()
        tables = {"samples": [self._sample(episode) for episode in sampled]} if sampled else {}
        self.log(metrics.phase, metrics.step, _known(figures), tables)

    def gate(self, result: GateResult) -> None:
        figures = _figures(result.overall) | {"gain": result.gain.mean if result.gain else None}
        figures |= {f"families/{name}": summary.reward.mean for name, summary in result.families.items()}
        tables: dict[str, list[Row]] = {
            "checks": [{"check": each.name, "outcome": each.outcome, "why": each.why} for each in result.checks],
            "rules": [
                {"rule": each.label, "title": each.title, "tasks": each.summary.tasks, **_figures(each.summary)}
                for each in result.rules
            ],
        }
        step = result.step + (result.checkpoint != UNTRAINED) * self._warmup_steps
        self.log(result.split, step, _known(figures), {name: rows for name, rows in tables.items() if rows})

    def _sample(self, episode: Episode) -> Row:
        task = self._tasks[episode.task_id]
        turns = (
            f"{turn.role}: {turn.content}" + "".join(f" {call.name}({call.arguments})" for call in turn.tool_calls)
            for turn in episode.transcript
        )
        return {
            "task": task.task_id,
            "family": task.family,
            "rule": ", ".join(task.applicable_rules),
            "scenario": _cut(task.scenario),
            "response": _cut("\n".join(turns) or episode.response),
            "reward": episode.reward,
            "why": _cut(episode.why),
        }


def _figures(summary: Summary) -> dict[str, float | None]:
    figures = {
        "reward": summary.reward.mean,
        "reward_low": summary.reward.low,
        "reward_high": summary.reward.high,
        "guessing": summary.blind_reward,
        "shortcut": summary.shortcut_reward,
        "accuracy": summary.accuracy,
        "parsed": summary.parsed,
    }
    return dict.fromkeys(figures) | _known(figures)


def _known(figures: Mapping[str, float | None]) -> dict[str, float]:
    return {name: value for name, value in figures.items() if value is not None and math.isfinite(value)}


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"
