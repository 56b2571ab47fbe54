"""Find or get two policies' answers to the same tasks, and pair them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gymc.errors import InputError
from gymc.evalgates.comparison import Comparison, pair
from gymc.evalgates.evaluation_folder import is_evaluation, stored_tasks
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.task_sets import TaskSets
from gymc.evaluation.local_models import find_checkpoint, require_unchanged
from gymc.evaluation.runner import Evaluation
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.episode import Episode
from gymc.types.gate import EXAM

Contender = Evaluation | RunFolder | Policy | str | Path
Evaluator = Callable[..., Evaluation]
_SHARED = ("tasks", "rollouts", "temperature", "harness", "gym_settings", "max_new_tokens")


@dataclass(frozen=True)
class _Compared:
    name: str
    sets: TaskSets
    episodes: Sequence[Episode]
    conditions: dict[str, Any]
    """By the names of `evaluate`'s arguments."""
    trained_on: bool = False


def compare_contenders(
    first: Contender,
    second: Contender,
    gym: GymFolder | str | Path | None,
    given: dict[str, Any],
    evaluate: Evaluator,
    progress: Progress,
) -> Comparison:
    """`given` holds the options for `evaluate`, which is called for a contender that has no stored answers."""
    stored = [_stored(contender, as_it_stands=not given and gym is None) for contender in (first, second)]
    known = next(filter(None, stored), None)
    if all(stored) and (given or gym):
        raise InputError("Both are stored evaluations, whose tasks and settings are fixed. Leave the options out.")
    runs = [found[0] for each in (first, second) if (path := _path(each)) and (found := find_checkpoint(path))]
    options = {"harness": any(run.config.harness for run in runs)} | given
    if known:
        splits = [split for split in dict.fromkeys(e.split for e in known.episodes) if not split.startswith(EXAM)]
        options = known.conditions | {"split": splits or None, "exam": known.sets.exams} | given
    own = known.sets.folder if known else runs[0].gym if runs else None
    folder = GymFolder(gym) if isinstance(gym, str | Path) else gym or own
    if folder is None:
        raise InputError("Neither is a run or an evaluation, so there are no tasks. Name a gym with --gym.")
    one, other = (
        side or _of_evaluation(_evaluated(contender, folder, options, evaluate, progress))
        for side, contender in zip(stored, (first, second), strict=True)
    )

    theirs = other.sets.by_id
    same = {name: task for name, task in one.sets.by_id.items() if theirs.get(name) == task}
    scorers = [{episode.task_id: (episode.scorer, episode.split) for episode in side.episodes} for side in (one, other)]
    for task in sorted(same.keys() & scorers[0].keys() & scorers[1].keys()):
        (scorer, where), (other_scorer, other_where) = scorers[0][task], scorers[1][task]
        if scorer != other_scorer:
            raise InputError(f"One was scored by {scorer} and the other by {other_scorer}. Evaluate both the same way.")
        if where != other_where:  # One of them may have been trained on it.
            del same[task]
    notes = [
        f"They differ in {name.replace('_', ' ')}: {value} and {other.conditions[name]}."
        for name, value in one.conditions.items()
        if name != "tasks" and None not in (value, other.conditions[name]) and value != other.conditions[name]
    ]
    if one.conditions["harness"]:
        notes.append("These are agent-harness results.")
    if any(episode.split == "train" for episode in one.episodes):
        notes.append("They include train tasks, which are no evidence of learning.")
    notes += [f"{side.name} was trained on some of these tasks or rules." for side in (one, other) if side.trained_on]
    names = (one.name, other.name) if one.name != other.name else (f"{one.name} (first)", f"{other.name} (second)")
    if (comparison := pair(same, names, one.episodes, other.episodes, notes)) is None:
        raise InputError(f"{names[0]} and {names[1]}: no task was scored for both. Evaluate them on one gym and split.")
    return comparison


def _path(contender: Contender) -> Path | None:
    if isinstance(contender, Evaluation | RunFolder):
        return contender.path
    return Path(contender) if isinstance(contender, str | Path) else None


def _stored(contender: Contender, *, as_it_stands: bool) -> _Compared | None:
    if (path := _path(contender)) is None:
        return None
    if is_evaluation(path):
        return _of_evaluation(Evaluation.load(path))
    if not as_it_stands or not (found := find_checkpoint(path)):
        return None
    run, checkpoint = found
    require_unchanged(run)
    config, name = run.config, checkpoint.name
    episodes = [e for e in read_ledger(run.path / LEDGER) if e.checkpoint == name and e.split == "holdout"]
    conditions = dict(zip(_SHARED, (config.gate_tasks, 1, 0.0, config.harness, {}, config.max_new_tokens), strict=True))
    return _Compared(f"{run.path.resolve().name} {name}", TaskSets(run.gym, {}), episodes, conditions)


def _of_evaluation(evaluation: Evaluation) -> _Compared:
    conditions = evaluation.record.conditions
    shared = {name: getattr(conditions, name) for name in _SHARED}
    return _Compared(
        conditions.subject.name,
        stored_tasks(evaluation.path, conditions),
        evaluation.episodes,
        shared,
        bool(conditions.trained_on),
    )


def _evaluated(
    contender: Contender, gym: GymFolder, options: dict[str, Any], evaluate: Evaluator, progress: Progress
) -> Evaluation:
    if isinstance(contender, str) and contender.startswith(("http://", "https://")):
        done = evaluate(gym, endpoint=contender, **options)
    else:
        model = contender.path if isinstance(contender, Evaluation | RunFolder) else contender
        done = evaluate(gym, model=model, **options)
    progress.note(f"Evaluated {done.record.conditions.subject.name}: {done.path}")
    return done
