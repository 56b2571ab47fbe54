"""Audit a gym's splits and its reward again."""

from __future__ import annotations

from gymc.attacks.stored_audit import audit as reward_audit
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.split_audit import Audit, leakage, linkage
from gymc.evalgates.shortcuts.shortcut_rewards import by_family
from gymc.gyms.kinds import game_leakage
from gymc.scorers.registry import score
from gymc.store.gym_folder import GymFolder
from gymc.types.rewards import RewardAudit
from gymc.types.task import SPLITS
from gymc.verification.checklist import Checklist, Mismatch, require_same
from gymc.verification.integrity.gym_files import AUDIT
from gymc.verification.reproduction.replay import has_scorer, playable


def audit_splits(folder: GymFolder, stored: Audit, checklist: Checklist) -> None:
    if not checklist.has("split audit", folder.path / AUDIT, folder.manifest):
        return
    rules, splits = folder.rules(), {split: folder.tasks(split) for split in SPLITS}
    tasks = [task for own in splits.values() for task in own]
    found, claimed = game_leakage(folder.manifest.kind, splits), stored.linkage | stored.leakage
    if found is None or found.keys() != claimed.keys():
        found = (found or {}) | linkage(rules, tasks) | leakage(rules, splits)
    for check, failing in found.items():
        if failing:
            raise Mismatch(f"{folder.path}: task {failing[0]} {check}.")
    for check in sorted(claimed.keys() - found.keys()):
        raise Mismatch(f"{folder.path / AUDIT}: claims a check that gymc does not make: {check}.")
    if stored.coverage:
        again = recounted(stored.coverage, rules, tasks, "")
        require_same(folder.path / AUDIT, stored.coverage, again, "the tasks give", "coverage")
    checklist.reproduced.append("the gym's coverage, linkage and leakage audits")


def audit_rewards(folder: GymFolder, stored: RewardAudit, checklist: Checklist) -> None:
    """The gym's record says which trials count. One that this gymc plays in other words is listed, and is no fault."""
    place, manifest = folder.path / AUDIT, folder.manifest
    if (gym := playable(folder, manifest, checklist)) is None:
        return
    examples = {task.family: task for task in folder.tasks_by_id.values()}
    families = {
        f for f, name in stored.scorers.items() if has_scorer(name, gym, examples[f], place, manifest, checklist)
    }
    # The audit plays only a sample. Imported references are their authors', and need not be right.
    for task in folder.tasks_by_id.values() if manifest.kind in ("rulebook", "spec") else ():
        if task.family in families and score(task, task.reference_response).reward != 1:
            raise Mismatch(f"{folder.path}: task {task.task_id} has a reference that does not score 1.")
    if stored.shortcuts and checklist.has("gates", place, manifest) and families == stored.scorers.keys():
        earned = by_family(gym, folder.tasks("train"), folder.tasks("holdout"))
        require_same(place, stored.shortcuts, earned, "the shortcuts earn", "shortcuts")
    if not checklist.has("reward audit", place, manifest):
        return
    again, count = reward_audit(folder), len(stored.trials)
    then, now = ({(t.family, t.name): t for t in table.trials if t.family in families} for table in (stored, again))
    same = {key: trial for key, trial in then.items() if key in now and trial.played == now[key].played}
    for (family, name), trial in same.items():
        require_same(place, trial, now[family, name], "the attacks give", f"{name}@{family}")
    if others := sorted({name for _, name in then.keys() - same.keys()}):
        checklist.skip(place, f"this gymc does not play {', '.join(others)} as gymc {manifest.gymc_version} did.")
    if failing := sorted({name for family, name in now.keys() - same.keys() if not now[family, name].passed}):
        checklist.skip(place, f"its reward does not pass {', '.join(failing)}, as this gymc plays it.")
    if len(same) == len(again.trials) == count:
        require_same(place, stored.agreeing_parts, again.agreeing_parts, "the attacks give", "agreeing_parts")
    checklist.reproduced.append(f"{len(same):,} of the reward audit's {count:,} trials, by playing them again")
