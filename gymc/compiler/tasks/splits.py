"""Decide which rules are kept out of training, and which tasks of the others are held out."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence

from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.near_duplicates import alike, components
from gymc.compiler.tasks.passages import Concordance
from gymc.seeds import digest, random_for
from gymc.types.rule import Rule
from gymc.types.task import SPLITS, Split, Task

SMALL_GROUP = 8
"""Tasks. A group of near-duplicates of this size may be held out, however few tasks its rule has."""


def linked_rules(names: Sequence[str], links: Iterable[Sequence[str]]) -> list[list[str]]:
    """The rules in groups that no link crosses."""
    index = {name: number for number, name in enumerate(names)}
    groups = components(
        len(names), ([index[name] for name in link if name in index] for link in set(map(tuple, links)))
    )
    return [[names[number] for number in group] for group in groups]


def choose_transfer(
    rules: Sequence[Rule],
    executable: Collection[str],
    concordance: Concordance,
    *,
    share: float,
    seed: int,
    links: Iterable[Sequence[str]] = (),
) -> frozenset[str]:
    """The same share of the rules with norms and of those without. A rule that another repeats is never chosen."""
    usable = {rule.id: rule for rule in rules if rule.id in executable or concordance.passages[rule.id]}
    groups = linked_rules(list(usable), links)
    chosen: list[str] = []
    for has_norms in (True, False):
        stratum = [group for group in groups if any(name in executable for name in group) == has_norms]
        eligible = [group for group in stratum if all(concordance.stands_apart(usable[name]) for name in group)]
        chosen += _draw(eligible, sum(map(len, stratum)), share, seed)
    return frozenset(chosen)


def _draw(groups: Iterable[list[str]], total: int, share: float, seed: int) -> list[str]:
    count = min(round(share * total), max(0, total - 1))
    chosen: list[str] = []
    for group in sorted(groups, key=lambda group: digest(seed, "transfer", group[0])):
        if len(chosen) + len(group) <= count:
            chosen += group
    return chosen


def split_rows(
    tasks: Sequence[Task], *, holdout_share: float, transfer_share: float, seed: int
) -> dict[Split, list[Task]]:
    """Split finished tasks, with or without rules."""
    by_id = {task.task_id: task for task in tasks}
    drafts = []
    for task in tasks:
        twin = by_id.get(task.twin or "", task)
        drafts.append(Draft((task,), frozenset({task.task_id, twin.task_id})))
    names = list(dict.fromkeys(name for task in tasks for name in task.applicable_rules))
    groups = linked_rules(names, links_of(drafts)) if names else []
    return split(drafts, set(_draw(groups, len(names), transfer_share, seed)), share=holdout_share, seed=seed)


def links_of(drafts: Sequence[Draft]) -> set[tuple[str, ...]]:
    """The rules that one task applies, and those whose tasks are alike. Keeping them on one side loses no task."""
    alike_rules = (tuple(sorted({name for i in same for name in drafts[i].rules})) for same in _likenesses(drafts))
    return {*alike_rules, *(task.applicable_rules for draft in drafts for task in draft.tasks)}


def _likenesses(drafts: Sequence[Draft]) -> list[list[int]]:
    """Lists of indices. The drafts of one list share a key, a situation, or nearly their words."""
    sharing: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, draft in enumerate(drafts):
        for key in (*draft.keys, *(task.situation for task in draft.tasks if task.situation)):
            sharing[key].append(index)
    homes = [index for index, draft in enumerate(drafts) for _ in draft.tasks]
    near = alike([(task.scenario, task.family, task.norm) for draft in drafts for task in draft.tasks])
    return [*(same for same in sharing.values() if len(same) > 1), *([homes[i] for i in same] for same in near)]


def _crossing(drafts: Sequence[Draft], likenesses: list[list[int]], transfer: Collection[str]) -> set[int]:
    """The drafts of trained rules that are like one of a transfer rule."""
    shown = (same for same in likenesses if any(drafts[index].rule in transfer for index in same))
    return {index for same in shown for index in same if drafts[index].rule not in transfer}


def without_crossings(drafts: Sequence[Draft], transfer: Collection[str]) -> list[Draft]:
    """The drafts that `split` would keep."""
    crossing = _crossing(drafts, _likenesses(drafts), transfer)
    return [draft for index, draft in enumerate(drafts) if index not in crossing]


def split(
    drafts: Sequence[Draft],
    transfer: Collection[str],
    *,
    share: float,
    seed: int,
    settled: Mapping[str, Split] | None = None,
) -> dict[Split, list[Task]]:
    """Twins and near-duplicates stay together, and every rule in `holdout` keeps a task in `train`.

    A draft that is like one on the other side of transfer is left out. `settled` gives, by task id, the splits of
    tasks that may not move: a new draft then joins the ones that it is like, or is left out if they are in several.
    """
    likenesses = _likenesses(drafts)
    fixed = {i: settled[draft.id] for i, draft in enumerate(drafts) if settled and draft.id in settled}
    left_out = _crossing(drafts, likenesses, transfer) - fixed.keys()
    places: dict[int, Split] = dict(fixed)
    free = []
    for group in components(len(drafts), ([i for i in same if i not in left_out] for same in likenesses)):
        taken = {fixed[index] for index in group if index in fixed}
        new = [index for index in group if index not in fixed and index not in left_out]
        if not taken and new and drafts[new[0]].rule not in transfer:
            free.append(new)
        elif len(taken) < 2:
            name: Split = taken.pop() if taken else "transfer"
            places |= {index: name for index in new if (drafts[index].rule in transfer) == (name == "transfer")}
    for group in free:
        places |= dict.fromkeys(group, "train")
    trained = Counter(drafts[index].rule for index, name in places.items() if name == "train")
    held = list(_held_out(drafts, free, trained, share, seed))
    held += [] if settled else _make_up_shares(drafts, free, held, trained, share, seed)
    for group in held or ([] if settled else _last_resort(drafts, free, trained, seed)):
        places |= dict.fromkeys(group, "holdout")

    splits: dict[Split, list[Task]] = {name: [] for name in SPLITS}
    for index in sorted(places):
        splits[places[index]] += drafts[index].tasks
    return splits


def _held_out(
    drafts: Sequence[Draft], groups: list[list[int]], trained: Counter[str], share: float, seed: int
) -> Iterable[list[int]]:
    """Each rule holds out its own share of each family, so that a change to one rule moves no task of another."""
    piles: defaultdict[tuple[str, str], list[tuple[str, list[int]]]] = defaultdict(list)
    for group in groups:
        lot, home = min((digest(seed, "holdout", drafts[index].id), index) for index in group)
        piles[drafts[home].rule, drafts[home].family].append((lot, group))
    # Verdicts choose first, since a rule's last draft has to stay in train.
    for (rule, family), pile in sorted(piles.items(), key=lambda item: (item[0][1] != "verdict", item[0])):
        weights = [sum(len(drafts[index].tasks) for index in group) for _, group in sorted(pile)]
        room, rounding = share * sum(weights), random_for(seed, "holdout", rule, family).random()
        largest = max(SMALL_GROUP, 2 * room)
        for (_, group), weight in zip(sorted(pile), weights, strict=True):
            rules = Counter(drafts[index].rule for index in group)
            # A group that only partly fits goes by lot, unless it would swamp the holdout.
            fits = weight * rounding < room and weight <= largest
            if fits and all(trained[name] > count for name, count in rules.items()):
                trained.subtract(rules)
                room -= weight
                yield group


def _make_up_shares(
    drafts: Sequence[Draft],
    groups: list[list[int]],
    held: list[list[int]],
    trained: Counter[str],
    share: float,
    seed: int,
) -> list[list[int]]:
    """More groups for each family that the lots left with under half its share, or a gate might never meet it."""

    def families(group: Iterable[int]) -> Counter[str]:
        return Counter(task.family for index in group for task in drafts[index].tasks)

    total, taken = (families(index for group in some for index in group) for some in (groups, held))
    firsts, added = {group[0] for group in held}, []
    spare = sorted(
        (group for group in groups if group[0] not in firsts),
        key=lambda group: (families(group).total() > SMALL_GROUP, digest(seed, "share", drafts[group[0]].id)),
    )
    for family in sorted(total, key=lambda family: (family != "verdict", family)):
        # Verdicts are what a gate most needs, so any share of them is rounded up.
        due = math.ceil(share * total[family]) if family == "verdict" else int(share * total[family])
        for group in spare if 2 * taken[family] < due else ():
            own, rules = families(group), Counter(drafts[index].rule for index in group)
            fits = own[family] and all(taken[name] + count <= total[name] / 2 for name, count in own.items())
            if (
                fits
                and taken[family] < due
                and group[0] not in firsts
                and all(trained[r] > n for r, n in rules.items())
            ):
                trained.subtract(rules)
                taken += own
                firsts.add(group[0])
                added.append(group)
    return added


def _last_resort(drafts: Sequence[Draft], groups: list[list[int]], trained: Counter[str], seed: int) -> list[list[int]]:
    """In a small book every lot can fall to train. Then one group is held out: of verdicts if it can be, and small."""

    def weight(group: list[int]) -> int:
        return sum(len(drafts[index].tasks) for index in group)

    def rank(group: list[int]) -> tuple[bool, int, str]:
        first = drafts[group[0]]
        return first.family != "verdict", weight(group), digest(seed, "holdout", first.id)

    half = sum(map(weight, groups)) / 2
    spare = [
        group
        for group in groups
        if weight(group) <= half and all(trained[r] > n for r, n in Counter(drafts[i].rule for i in group).items())
    ]
    return sorted(spare, key=rank)[:1]
