"""A run's curves and gates."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.store.metrics import StepMetrics
from gymc.store.run_folder import UNTRAINED
from gymc.types.gate import GateResult
from gymc.workbench.cautions import cautions
from gymc.workbench.opened import OpenGym, OpenRun
from gymc.workbench.views import View


def overview(run: OpenRun) -> View:
    manifest, metrics, gates = run.folder().manifest, run.metrics(), run.gates()
    last = next((gate for gate in reversed(gates) if gate.split == "holdout"), None)
    return {
        "manifest": manifest.model_dump(exclude={"files", "savepoint", "checkpoints"}),
        "seconds": manifest.checkpoints[-1].seconds if manifest.checkpoints else None,
        "config": run.config(),
        "curves": {phase: columns([row for row in metrics if row.phase == phase]) for phase in ("warmup", "train")},
        "gates": [gate_line(gate) for gate in gates],
        "cautions": list(cautions(run.config(), run.gym().manifest, run.gym().audit, gates)),
        "last": last and last.model_dump(exclude={"rules"}),
    }


def columns(rows: Sequence[StepMetrics]) -> dict[str, list[float | None]]:
    """A list for each figure that any step has. A part of the reward is `parts.NAME`."""
    table = {name: [getattr(row, name) for row in rows] for name in StepMetrics.model_fields}
    parts = table.pop("parts")
    del table["phase"], table["tasks"]
    for name in sorted({name for own in parts for name in own or ()} - {"correct", "parsed"}):
        table[f"parts.{name}"] = [(own or {}).get(name) for own in parts]
    return {name: values for name, values in table.items() if name == "step" or any(v is not None for v in values)}


def gate_line(gate: GateResult) -> View:
    return gate.model_dump(
        include={"checkpoint", "step", "split", "outcome", "confidence", "overall", "gain", "recall_only"}
    )


def gate_view(run: OpenRun, checkpoint: str | None, split: str) -> View:
    """With the gate before any training, to set beside it."""
    gates, gate = run.gates(), run.gate(checkpoint, split)
    first = next((each for each in gates if (each.checkpoint, each.split) == (UNTRAINED, split)), None)
    return {
        "gates": [gate_line(each) for each in gates],
        "gate": gate,
        "untrained": None if first is gate else first,
        "untested": _untested(run.gym(), gate),
    }


def _untested(gym: OpenGym, gate: GateResult) -> list[View]:
    """The rules of which the gate has no result, each with the reason."""
    tested, homes = {result.rule for result in gate.rules}, dict[str, set[str]]()
    for name, task in gym.sets.by_id.items():
        homes.setdefault(task.cluster, set()).add(gym.sets.split_of[name])

    def reason(splits: set[str]) -> str:
        if gate.split in splits:
            return "None of its tasks was among those that the gate scored"
        return f"Its tasks are all in {' and '.join(sorted(splits))}" if splits else "It has no task of its own"

    return [
        {"rule": rule.id, "reason": reason(homes.get(rule.id, set()))}
        | rule.model_dump(include={"label", "title", "pages"})
        for rule in gym.rules.values()
        if rule.id not in tested
    ]
