"""Two sets of answers to the same tasks: a run before and after training, or two runs."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from pydantic import NonNegativeInt

from gymc.evalgates.comparison import pair
from gymc.store.run_folder import UNTRAINED
from gymc.types.episode import Episode
from gymc.types.frozen import Frozen
from gymc.types.task import Split
from gymc.workbench.catalog import Catalog
from gymc.workbench.opened import OpenRun
from gymc.workbench.views import View
from gymc.workbench.views.tasks import described

PAIR_ROWS = 20

Change = Literal["better", "worse", "same", "error"]


class Pairing(Frozen):
    first: str
    second: str
    """Runs."""
    first_at: str | None = None
    second_at: str | None = None
    """Checkpoints. Each run's latest if unset, but step 0 for the first where a run is set beside itself."""
    split: Split = "holdout"
    change: Change | None = None
    family: str | None = None
    page: NonNegativeInt = 0


class _Side(NamedTuple):
    run: OpenRun
    checkpoint: str
    answers: dict[str, tuple[int, Episode]]
    """By task, with their lines in the ledger."""

    @classmethod
    def of(cls, run: OpenRun, checkpoint: str | None, split: Split) -> _Side:
        name = run.gate(checkpoint, split).checkpoint
        episodes = run.index().episodes("checkpoint = ? AND split = ?", [name, split])
        return cls(run, name, {episode.task_id: (line, episode) for line, episode in episodes.items()})

    def described(self, split: Split) -> View:
        checkpoints = [gate.checkpoint for gate in self.run.gates() if gate.split == split]
        return {"checkpoint": self.checkpoint, "checkpoints": checkpoints}


def change_of(first: Episode, second: Episode) -> Change:
    if first.reward is None or second.reward is None:
        return "error"
    return "better" if second.reward > first.reward else "worse" if second.reward < first.reward else "same"


def paired(shelf: Catalog, wanted: Pairing) -> View:
    first_at = wanted.first_at or (UNTRAINED if wanted.first == wanted.second else None)
    one = _Side.of(shelf.run(wanted.first), first_at, wanted.split)
    other = _Side.of(shelf.run(wanted.second), wanted.second_at, wanted.split)
    gym, theirs = one.run.gym(), other.run.gym().folder.tasks_by_id
    # An id that two gyms share may stand for another prompt, and two scorers' rewards do not compare.
    shared = {
        name: task
        for name, (_, episode) in one.answers.items()
        if name in other.answers
        and (task := gym.task(name)) == theirs.get(name)
        and episode.scorer == other.answers[name][1].scorer
    }
    changes = {
        name: change_of(one.answers[name][1], other.answers[name][1])
        for name, task in shared.items()
        if wanted.family in (None, task.family)
    }
    kept = [name for name, change in changes.items() if wanted.change in (None, change)]
    first, second = ([episode for _, episode in side.answers.values()] for side in (one, other))
    notes = [
        f"They differ in {name.replace('_', ' ')}, which shapes a gate's answers."
        for name in ("harness", "shots", "max_new_tokens")
        if getattr(one.run.config(), name) != getattr(other.run.config(), name)
    ]
    return {
        "sides": [side.described(wanted.split) for side in (one, other)],
        "comparison": pair(shared, (wanted.first, wanted.second), first, second, notes),
        "changes": Counter(changes.values()),
        "total": len(kept),
        "page_rows": PAIR_ROWS,
        "rows": [
            {
                "task": described(gym, shared[name]),
                "change": changes[name],
                "answers": [dict(zip(("line", "episode"), side.answers[name], strict=True)) for side in (one, other)],
            }
            for name in kept[wanted.page * PAIR_ROWS : (wanted.page + 1) * PAIR_ROWS]
        ],
    }
