"""`gymc evaluate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gymc.config import Config, TrainConfig
from gymc.config.gate_settings import Standard
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import Conditions, Record, exam_hash
from gymc.evalgates.task_sets import TaskSets
from gymc.evaluation.candidates import PolicyCandidate
from gymc.evaluation.local_models import CheckpointCandidate, ModelCandidate, find_checkpoint
from gymc.evaluation.planning import Exams, exams_of, other_candidate, require_sound, splits_of
from gymc.evaluation.resuming import folder_for, working_in
from gymc.evaluation.runner import Evaluation, carry_out
from gymc.gyms.agent_program import AgentProgram
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import Policy
from gymc.progress import SILENT, Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import UNTRAINED, RunFolder
from gymc.types.gate import EXAM
from gymc.version import __version__

__all__ = ["Evaluation", "evaluate"]


def evaluate(
    target: RunFolder | GymFolder | str | Path,
    *,
    model: str | Path | Policy | None = None,
    adapter: str | Path | None = None,
    checkpoint: str | None = None,
    endpoint: str | Endpoint | EndpointPolicy | None = None,
    baseline: str | None = None,
    agent_program: str | AgentProgram | None = None,
    split: str | Sequence[str] | None = None,
    exam: Exams = (),
    closed_book: bool = False,
    without_rule: bool | None = None,
    tasks: int | None = None,
    rollouts: int = 1,
    temperature: float | None = None,
    max_new_tokens: int | None = None,
    seed: int = 0,
    harness: bool | None = None,
    gym_settings: Mapping[str, Any] | None = None,
    config: Config | None = None,
    vllm_url: str | None = None,
    judge: str | Endpoint | None = None,
    out: str | Path | None = None,
    resume: bool = False,
    progress: Progress = SILENT,
) -> Evaluation:
    """Score a checkpoint of a run against its untrained model and against guessing, or any model on a gym.

    For a gym, `model` is a Hugging Face id, a folder or a `Policy`, or with `endpoint` the name of a model there. For a
    run it only says where a local base model is now. `tasks` is the most from each split, and defaults to as many as
    the run's gates scored, or to all of a gym's. Decoding is greedy unless there are several `rollouts`. `config` gives
    the `gate_` limits for a gym; a run keeps those that it declared. The target is never changed.

    `exam` is a file or the name of one of the gym's exams, or several. `split` defaults to `holdout` if there is none.
    `without_rule` asks again with unrelated passages, as a run's final gate does. Only the default sample, or a whole
    split, can pass.

    An unfinished evaluation of the same thing is taken up again. `resume` takes up a finished one too, and asks again
    only where it had errors.
    """
    path = target.path if isinstance(target, RunFolder | GymFolder) else Path(target)
    found = find_checkpoint(path, checkpoint)
    run, gym = (found[0], found[0].gym) if found else (None, GymFolder(path))
    gym.require_intact()
    require_sound(tasks, rollouts, max_new_tokens, temperature)
    if checkpoint and not run:
        raise InputError(f"--checkpoint {checkpoint}: {path} is a gym, and only a run has checkpoints.")
    if config and run:
        raise InputError(f"--config: {path} is held to the gates that it declared before training. Leave it out.")
    model = str(model) if isinstance(model, Path) else model
    name = model if isinstance(model, str) else None
    candidate = other_candidate(model, adapter, endpoint, baseline, agent_program)
    if candidate and vllm_url:
        raise InputError("--vllm-url: samples for a local model or a run, and this is neither. Leave it out.")
    if found and candidate is None and adapter is None:
        candidate = CheckpointCandidate(*found, name, vllm_url)
    elif run and (checkpoint or adapter or isinstance(candidate, PolicyCandidate)):
        raise InputError(f"{path}: a run is evaluated with its own adapter. Evaluate anything else on {gym.path}.")
    candidate = candidate or ModelCandidate(name, Path(adapter) if adapter else None, vllm_url)

    recipe = run.config if run else config.train if config else TrainConfig()
    subject, sets = candidate.subject, TaskSets(gym, exams_of(gym, exam, closed_book, progress))
    splits = tuple(EXAM + name for name in sets.exams)
    splits += () if splits and split is None else splits_of(gym, "holdout" if split is None else split)
    is_final = subject.kind == "run" and subject.look.final and subject.checkpoint != UNTRAINED
    beside = is_final and "holdout" in splits and "transfer" not in splits and sets.splits["transfer"]
    harness = subject.kind == "program" or (bool(run and recipe.harness) if harness is None else harness)
    if without_rule and harness:
        raise InputError("--without-rule: an agent in the harness could look the rule up. Leave one of them out.")
    settings = {name: value for name, value in (gym_settings or {}).items() if value is not None}
    for taken in settings.keys() & {"folder", "harness"}:
        raise InputError(f"--set {taken}: not a setting of a gym. The harness has a flag of its own, --harness.")
    conditions = Conditions(
        subject=subject,
        gym_sha256=gym.manifest.sha256,
        harness=harness,
        gym_settings=settings,
        splits=splits,
        beside=("transfer",) if beside else (),
        tasks=tasks or (recipe.gate_tasks if run else None),
        rollouts=rollouts,
        temperature=(recipe.temperature if rollouts > 1 else 0.0) if temperature is None else temperature,
        max_new_tokens=max_new_tokens or candidate.token_limit([task for name in splits for task in sets.splits[name]]),
        seed=seed,
        standard=Standard(**{name: getattr(recipe, name) for name in Standard.model_fields}),
        declared_tasks=(recipe if run else TrainConfig()).gate_tasks,
        exams={name: exam_hash(own) for name, own in sets.exams.items()},
        closed_book=closed_book,
        without_rule=is_final and not harness if without_rule is None else without_rule,
    )
    conditions = conditions.model_copy(update={"trained_on": candidate.trained_on(gym, conditions.chosen(sets))})
    played = conditions.gym(gym)
    judge = Endpoint(judge) if isinstance(judge, str) else judge
    record = Record(
        gymc_version=__version__,
        gym=gym.manifest.title,
        conditions=conditions,
        place=candidate.place,
        judge=judge.name if judge else None,
    )
    folder = folder_for(record, (run or gym).path.resolve().name, None if out is None else Path(out), resume)
    with working_in(folder, record, gym):
        carry_out(folder, record, sets, played, candidate, judge, progress)
    return Evaluation.load(folder)
