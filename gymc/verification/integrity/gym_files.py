"""A gym's hashes and counts, and that its audits passed."""

from __future__ import annotations

from collections import Counter

from gymc.compiler.tasks.split_audit import Audit
from gymc.store.files import read_model
from gymc.store.gym_folder import MANIFEST, GymFolder, split_file
from gymc.store.manifests import CARD
from gymc.types.task import SPLITS
from gymc.verification.checklist import Checklist, Mismatch, require_files, require_same

AUDIT = "audit.json"


def intact_gym(folder: GymFolder, checklist: Checklist, *, card: bool) -> Audit:
    manifest, place = folder.manifest, folder.path / AUDIT
    needed = ("rules.jsonl", AUDIT, *map(split_file, SPLITS), *[CARD] * card)
    listed = manifest.files if card else manifest.contents
    for note in require_files(folder.path / MANIFEST, listed, *needed, closed=("data", "exams")):
        checklist.remarks.append(f"{note}: was added, and is no part of the gym.")
    audit = read_model(Audit, place)
    cells = Counter((task.family, split) for split in SPLITS for task in folder.tasks(split))
    families = {family: {split: cells[family, split] for split in SPLITS} for family, _ in cells}
    counted = {
        "rules": len(folder.rules()),
        "norms": audit.coverage.norms if audit.coverage else 0,
        "tasks": cells.total(),
        "splits": {split: sum(own[split] for own in families.values()) for split in SPLITS},
        "families": families,
    }
    stored = manifest.counts.model_dump(include=set(counted))
    require_same(folder.path / MANIFEST, stored, counted, "the files give", "counts")
    if audit.origins is not None:
        origins = Counter(task.origin for task in folder.tasks_by_id.values())
        require_same(place, audit.origins, dict(origins), "the tasks give", "origins")
    for check, tasks in audit.failures().items():
        raise Mismatch(f"{place}: task {tasks[0]} {check}, so no build would have stored this gym.")
    if manifest.format_version > 1 and (audit.rewards is None or audit.rewards.scorers.keys() != families.keys()):
        raise Mismatch(f"{place}: lacks the reward audit of some family.")
    for trial in audit.rewards.trials if audit.rewards else ():
        excess = (trial.mean - trial.limit) * (-1 if trial.kind in ("reference", "rewording") else 1)
        if excess and trial.passed != (excess < 0):
            raise Mismatch(f"{place}: whether {trial.name} passed on {trial.family} does not follow from its mean.")
    for trial in audit.rewards.failures() if audit.rewards else ():
        raise Mismatch(f"{place}: {trial.name} fails the reward audit, so no build would have stored this gym.")
    return audit
