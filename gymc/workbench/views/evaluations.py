"""What `gymc evaluate` found."""

from __future__ import annotations

from gymc.evalgates.evaluation_folder import deciding
from gymc.store.run_folder import UNTRAINED
from gymc.workbench.opened import OpenEvaluation
from gymc.workbench.safe_reads import NotFoundError
from gymc.workbench.views import View
from gymc.workbench.views.pairs import PairFilter, Side, side_by_side
from gymc.workbench.views.runs import gate_line


class EvaluationFilter(PairFilter):
    split: str | None = None


def evaluation_entry(evaluation: OpenEvaluation) -> View:
    record = evaluation.record()
    conditions, found = record.conditions, record.findings.splits if record.findings else {}
    return {
        "subject": conditions.subject,
        "harness": conditions.harness,
        "gym_sha256": conditions.gym_sha256,
        "results": [
            {"gate": gate_line(gate), "before": evaluation.untrained_reward(split) if gate.gain else None}
            for split, gate in found.items()
        ],
    }


def evaluation_view(evaluation: OpenEvaluation, wanted: EvaluationFilter) -> View:
    record = evaluation.record()
    conditions = record.conditions
    split = wanted.split or deciding(conditions.splits)[0]
    if record.findings is None or split not in record.findings.splits:
        raise NotFoundError(f"This evaluation has no result on {split}.")
    gate, index, tasks = record.findings.splits[split], evaluation.index(), evaluation.tasks().by_id
    names = UNTRAINED, gate.checkpoint
    before, after = (Side.of(index, name, split, tasks) for name in names)
    has_both = before.episodes and gate.checkpoint != UNTRAINED
    return {
        "gate": gate,
        "conditions": conditions.model_dump(
            include={"tasks", "rollouts", "temperature", "max_new_tokens", "seed", "harness", "closed_book"}
        ),
        "paired": side_by_side(evaluation.gym(), names, before, after, wanted) if has_both else None,
    }
