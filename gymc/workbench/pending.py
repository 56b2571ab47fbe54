"""The tasks that a gym's next build will drop, for rejections made since its last."""

from __future__ import annotations

from collections.abc import Mapping

from gymc.compiler.tasks.split_audit import without_orphans
from gymc.store.gym_folder import GymFolder
from gymc.store.reviews import Kind, Review, subject_of
from gymc.types.task import SPLITS

_UNTRAINED = "its rule will have no train task left"


def dropped_tasks(gym: GymFolder, reviews: Mapping[tuple[Kind, str, str], Review]) -> dict[str, str]:
    """Why each will go, by its id."""
    rejected = {subject for subject, review in reviews.items() if review.decision == "rejected"}
    if not rejected:
        return {}
    ids, reasons = {name for _, name, _ in rejected}, dict[str, str]()
    labels = {rule.id: rule.label for rule in gym.rules() if rule.id in ids and subject_of(rule) in rejected}
    for name, task in gym.tasks_by_id.items():
        if name in ids and subject_of(task) in rejected:
            reasons[name] = "it is rejected"
        elif rule := next((labels[rule] for rule in task.applicable_rules if rule in labels), None):
            reasons[name] = f"{rule} is rejected"
    left = {split: [task for task in gym.tasks(split) if task.task_id not in reasons] for split in SPLITS}
    kept = {task.task_id for tasks in without_orphans(left).values() for task in tasks}
    gone = {name: task for name, task in gym.tasks_by_id.items() if name not in kept}
    for name, task in gone.items():
        if task.original in gone:
            reasons.setdefault(name, "the task that it amends is dropped")
    return {
        name: reasons.get(name) or ("its twin is dropped" if task.twin in reasons else _UNTRAINED)
        for name, task in gone.items()
    }
