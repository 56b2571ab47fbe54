"""A gym's counts, audits and card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from gymc.attacks.stored_audit import audit as reward_audit
from gymc.cards import render
from gymc.cards.dataset_card import dataset_card
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.split_audit import Audit, leakage, linkage
from gymc.errors import InputError
from gymc.gyms.kinds import game_leakage, open_gym
from gymc.gyms.protocol import Gym
from gymc.scorers.registry import score
from gymc.store.files import read_model
from gymc.store.gym_folder import MANIFEST, GymFolder, split_file
from gymc.store.manifests import CARD, TEMPLATE
from gymc.types.task import SPLITS
from gymc.verification.checklist import Checklist, Mismatch, require_hashes, require_listed, require_same, require_text
from gymc.verification.replay import is_older_scorer

AUDIT = "audit.json"


def check_gym(folder: GymFolder, checklist: Checklist, *, card: bool = True) -> None:
    manifest = folder.manifest
    require_listed(folder.path / MANIFEST, manifest.files, "rules.jsonl", AUDIT, *map(split_file, SPLITS), CARD)
    require_hashes(folder.path, manifest.files if card else manifest.contents)
    stored = read_model(Audit, folder.path / AUDIT)
    _check_counts(folder, stored)
    for check, tasks in stored.failures().items():
        raise Mismatch(f"{folder.path / AUDIT}: task {tasks[0]} {check}, so no build would have stored this gym.")
    current, first = Audit.model_fields["format_version"].default, manifest.format_version
    if checklist.is_current("audit", folder.path / AUDIT, stored=stored.format_version, current=current, first=first):
        _check_audit(folder, stored)
        checklist.recomputed.append("the gym's counts, and its coverage, linkage and leakage audits")
        _check_rewards(folder, stored, checklist)
    if card:
        own = render.stored_template(folder.path) if TEMPLATE in manifest.files else None
        check_card(folder.path, manifest.files, first, lambda: dataset_card(folder, own), checklist)


def playable(folder: GymFolder, checklist: Checklist, opening: Callable[[GymFolder], Gym] = open_gym) -> Gym | None:
    """None if the gym needs a user's code that has not been named here. Nothing in the folder is ever run."""
    try:
        return opening(folder)
    except InputError as error:
        config = folder.manifest.config
        if not (config.gym_code or config.scorer):
            raise
        line = f"{folder.path}: whatever needs its reward. {str(error).partition('. ')[0].rstrip('.')}."
        line += " If you trust your copy of that code, name it with --code FILE.py:NAME."
        checklist.not_recomputed += [line] * (line not in checklist.not_recomputed)
        return None


def check_card(
    folder: Path, listed: Mapping[str, str], format_version: int, rendered: Callable[[], str], checklist: Checklist
) -> bool:
    """False if it is of a version that this gymc cannot write."""
    if not (folder / CARD).is_file():
        raise Mismatch(f"{folder / CARD}: missing.")
    stored = render.card_version((folder / CARD).read_bytes())
    if not checklist.is_current("card", folder / CARD, stored=stored, current=render.VERSION, first=format_version):
        return False
    require_text(folder / CARD, rendered(), "the records give")
    checklist.recomputed.append(f"every line of {folder / CARD}")
    if TEMPLATE in listed:
        checklist.not_recomputed.append(
            f"{folder / TEMPLATE}: the card follows from this template, but its words are its author's own."
        )
    return True


def _check_counts(folder: GymFolder, stored: Audit) -> None:
    cells = Counter((task.family, split) for split in SPLITS for task in folder.tasks(split))
    families = {family: {split: cells[family, split] for split in SPLITS} for family, _ in cells}
    counted = {
        "rules": len(folder.rules()),
        "norms": stored.coverage.norms if stored.coverage else 0,
        "tasks": cells.total(),
        "splits": {split: sum(own[split] for own in families.values()) for split in SPLITS},
        "families": families,
    }
    require_same(folder.path / MANIFEST, folder.manifest.counts.model_dump(), counted, "the files give", "counts")
    if stored.origins is not None:
        origins = Counter(task.origin for task in folder.tasks_by_id.values())
        require_same(folder.path / AUDIT, stored.origins, dict(origins), "the tasks give", "origins")


def _check_audit(folder: GymFolder, stored: Audit) -> None:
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
        require_same(
            folder.path / AUDIT, stored.coverage.model_dump(), again.model_dump(), "the tasks give", "coverage"
        )


def _check_rewards(folder: GymFolder, stored: Audit, checklist: Checklist) -> None:
    place, manifest = folder.path / AUDIT, folder.manifest
    if stored.rewards is None or stored.rewards.scorers.keys() != manifest.counts.families.keys():
        raise Mismatch(f"{place}: lacks the reward audit of some family.")
    for trial in stored.rewards.failures():
        raise Mismatch(f"{place}: {trial.name} fails the reward audit, so no build would have stored this gym.")
    if (gym := playable(folder, checklist)) is None:
        return
    examples = {task.family: task for task in folder.tasks_by_id.values()}
    older = {
        family: name
        for family, name in stored.rewards.scorers.items()
        if is_older_scorer(name, gym.scorer(examples[family]), manifest.format_version, f"{place}:")
    }
    if older:
        names = ", ".join(older.values())
        checklist.not_recomputed.append(f"{place}: the reward audit of {names}, which this gymc does not have.")
    # The audit plays only a sample. Imported references are their authors', and need not be right.
    for task in folder.tasks_by_id.values() if manifest.kind in ("rulebook", "spec") else ():
        if task.family not in older and score(task, task.reference_response).reward != 1:
            raise Mismatch(f"{folder.path}: task {task.task_id} has a reference that does not score 1.")
    tables = [
        {
            "trials": [trial.model_dump() for trial in table.trials if trial.family not in older],
            "agreeing_parts": {name: parts for name, parts in table.agreeing_parts.items() if name not in older},
        }
        for table in (stored.rewards, reward_audit(folder))
    ]
    require_same(place, tables[0], tables[1], "the attacks give", "rewards")
    checklist.recomputed.append(f"{len(tables[0]['trials']):,} rows of the reward audit, by playing each attack again")
