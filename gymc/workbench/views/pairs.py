"""Two sets of answers to the same tasks: a run before and after training, or two runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pydantic import NonNegativeInt

from gymc.evalgates.comparison import pair
from gymc.store.run_folder import UNTRAINED
from gymc.types.episode import Episode
from gymc.types.frozen import Frozen
from gymc.types.task import Task
from gymc.workbench.catalog import Catalog
from gymc.workbench.index import LedgerIndex
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View
from gymc.workbench.views.tasks import described

PAIR_ROWS = 20

Change = Literal["better", "worse", "same", "error"]


class PairFilter(Frozen):
    change: Change | None = None
    family: str | None = None
    page: NonNegativeInt = 0


class Pairing(PairFilter):
    first: str
    second: str
    """Runs."""
    first_at: str | None = None
    second_at: str | None = None
    """Checkpoints. Each run's latest if unset, but step 0 for the first where a run is set beside itself."""
    split: str = "holdout"


class Side(NamedTuple):
    tasks: Mapping[str, Task]
    episodes: list[Episode]
    answers: dict[str, tuple[int, Episode]]
    """Each task's first episode, with its line in the ledger."""

    @classmethod
    def of(cls, index: LedgerIndex, checkpoint: str, split: str, tasks: Mapping[str, Task]) -> Side:
        found = index.episodes("checkpoint = ? AND split = ?", [checkpoint, split])
        answers = {episode.task_id: (line, episode) for line, episode in found.items() if episode.sample == 0}
        return cls(tasks, list(found.values()), answers)


def change_of(first: Episode, second: Episode) -> Change:
    if first.reward is None or second.reward is None:
        return "error"
    return "better" if second.reward > first.reward else "worse" if second.reward < first.reward else "same"


def paired(catalog: Catalog, wanted: Pairing) -> View:
    first_at = wanted.first_at or (UNTRAINED if wanted.first == wanted.second else None)
    runs, split = (catalog.run(wanted.first), catalog.run(wanted.second)), wanted.split
    chosen = [(run, run.gate(at, split).checkpoint) for run, at in zip(runs, (first_at, wanted.second_at), strict=True)]
    one, other = (Side.of(run.index(), name, split, run.gym().sets.by_id) for run, name in chosen)
    notes = [
        f"They differ in {name.replace('_', ' ')}, which shapes a gate's answers."
        for name in ("harness", "shots", "max_new_tokens")
        if getattr(runs[0].config(), name) != getattr(runs[1].config(), name)
    ]
    sides = [
        {"checkpoint": name, "checkpoints": [gate.checkpoint for gate in run.gates() if gate.split == split]}
        for run, name in chosen
    ]
    return {"sides": sides} | side_by_side(runs[0].gym(), (wanted.first, wanted.second), one, other, wanted, notes)


def side_by_side(
    gym: OpenGym, names: tuple[str, str], one: Side, other: Side, wanted: PairFilter, notes: Sequence[str] = ()
) -> View:
    # An id that two gyms share may stand for another prompt, and two scorers' rewards do not compare.
    shared = {
        name: task
        for name, (_, episode) in one.answers.items()
        if name in other.answers
        and (task := one.tasks.get(name)) is not None
        and task == other.tasks.get(name)
        and episode.scorer == other.answers[name][1].scorer
    }
    changes = {
        name: change_of(one.answers[name][1], other.answers[name][1])
        for name, task in shared.items()
        if wanted.family in (None, task.family)
    }
    kept = [name for name, change in changes.items() if wanted.change in (None, change)]
    return {
        "comparison": pair(shared, names, one.episodes, other.episodes, notes),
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
