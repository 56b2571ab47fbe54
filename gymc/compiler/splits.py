"""Decide which rules are kept out of training, and which tasks of the others are held out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.passages import Concordance
from gymc.seeds import digest
from gymc.types.rule import Rule
from gymc.types.task import Split, Task


def choose_transfer(
    rules: Sequence[Rule], executable: Collection[str], concordance: Concordance, *, share: float, seed: int
) -> frozenset[str]:
    """The same share of the rules with norms and of those without. A rule that another repeats is never chosen."""
    chosen: list[str] = []
    for has_norms in (True, False):
        stratum = [rule for rule in rules if (rule.id in executable) == has_norms and concordance.passages[rule.id]]
        eligible = [rule.id for rule in stratum if concordance.stands_apart(rule)]
        count = min(round(share * len(stratum)), max(0, len(stratum) - 1))
        chosen += sorted(eligible, key=lambda name: digest(seed, "transfer", name))[:count]
    return frozenset(chosen)


def split(drafts: Sequence[Draft], transfer: Collection[str], *, share: float, seed: int) -> dict[Split, list[Task]]:
    """Twins and near-duplicates stay together, and every rule in `holdout` keeps a task in `train`."""
    trained = [draft for draft in drafts if draft.rule not in transfer]
    left = Counter(draft.rule for draft in trained)
    wanted: Counter[str] = Counter()
    for draft in trained:
        wanted[draft.family] += len(draft.tasks)
    held: Counter[str] = Counter()
    holdout: set[str] = set()
    for group in sorted(_groups(trained), key=lambda group: digest(seed, "holdout", group[0].tasks[0].task_id)):
        family, rules = group[0].family, Counter(draft.rule for draft in group)
        if held[family] < share * wanted[family] and all(left[rule] > count for rule, count in rules.items()):
            left.subtract(rules)
            held[family] += sum(len(draft.tasks) for draft in group)
            holdout.update(task.task_id for draft in group for task in draft.tasks)

    splits: dict[Split, list[Task]] = {"train": [], "holdout": [], "transfer": []}
    for draft in drafts:
        for task in draft.tasks:
            splits["transfer" if draft.rule in transfer else "holdout" if task.task_id in holdout else "train"].append(
                task
            )
    return splits


def _groups(drafts: Sequence[Draft]) -> list[list[Draft]]:
    from scipy.cluster.hierarchy import DisjointSet  # Here, or every command would wait for it to load.

    sets = DisjointSet(range(len(drafts)))
    first_with: dict[str, int] = {}
    for index, draft in enumerate(drafts):
        for key in draft.keys:
            sets.merge(index, first_with.setdefault(key, index))
    return [[drafts[index] for index in sorted(members)] for members in sets.subsets()]
