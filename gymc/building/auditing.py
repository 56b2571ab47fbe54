"""The reward audit that every build runs, and the tasks that it removes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from gymc.attacks.failures import why_failed
from gymc.attacks.rescoring import with_scorers
from gymc.attacks.reward_audit import reward_audit
from gymc.attacks.winnable import winnable
from gymc.building.built import Built
from gymc.building.reviewed import tasks_of
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.split_audit import without_orphans
from gymc.errors import GymcError
from gymc.gyms.kinds import gym_for
from gymc.types.rewards import Trial

MOST_ROUNDS = 5
FEW_TASKS = 40
NEAR = 0.1


def audited(built: Built) -> Built:
    """The gym with its reward audit, and without the tasks that an attack can win. Raises if the audit fails."""
    families = sorted({task.family for tasks in built.splits.values() for task in tasks})
    config = with_scorers(built.config, built.config.scorer, families)
    gym = gym_for(built.kind, config, built.rules)
    before = Counter(task.family for task in tasks_of(built))
    built = _without(built, winnable(tasks_of(built), built.rules))
    rewards = reward_audit(gym, tasks_of(built), built.rules, seed=config.seed, accept=config.accept)
    # In a small family, one short answer that an attack wins can carry the mean. Where gymc wrote both the task and
    # its scorer, the user has nothing to mend, so that task goes. A fault that is not one of a few tasks still fails.
    for done in count() if not config.scorer and built.kind in ("rulebook", "spec") else ():
        mendable = (t for t in rewards.failures() if t.kind != "reference" and (done < MOST_ROUNDS or _by_chance(t)))
        if not (won := {trial.worst.task_id for trial in mendable if trial.worst}):
            break
        built = _without(built, won)
        rewards = reward_audit(gym, tasks_of(built), built.rules, seed=config.seed, accept=config.accept)
    dropped = dict(sorted((before - Counter(task.family for task in tasks_of(built))).items()))
    if rewards.failures():
        raise GymcError(why_failed(rewards))
    findings = built.audit.model_copy(update={"rewards": rewards.model_copy(update={"dropped": dropped})})
    return replace(built, config=config, audit=findings)


def _by_chance(trial: Trial) -> bool:
    """A mean over few tasks can stay just above its limit round after round, with no fault in the scorer."""
    return trial.tasks <= FEW_TASKS and trial.mean <= trial.limit + NEAR


def _without(built: Built, won: Collection[str]) -> Built:
    """No task changes its split."""
    if not won:
        return built
    splits = without_orphans({name: [t for t in tasks if t.task_id not in won] for name, tasks in built.splits.items()})
    if not splits["train"]:
        raise GymcError(
            f"{built.title}: copying the prompt or the rule wins every train task, such as {min(won)}."
            " Give tasks whose answers do not stand in their prompts."
        )
    kept = [task for tasks in splits.values() for task in tasks]
    coverage, origins = built.audit.coverage, built.audit.origins
    recount = {
        "coverage": coverage and recounted(coverage, built.rules, kept, "had only tasks that an attack can win"),
        "origins": origins and dict(sorted(Counter(task.origin for task in kept).items())),
    }
    return replace(built, splits=splits, audit=built.audit.model_copy(update=recount))
