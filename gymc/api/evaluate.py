"""`gymc evaluate`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gymc.config import Config, TrainConfig
from gymc.config.gate_settings import Standard
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import Conditions, Findings, Record, deciding, read_finished
from gymc.evalgates.ledger import read_ledger
from gymc.evaluation.candidates import AgentCandidate, BaselineCandidate, EndpointCandidate, PolicyCandidate
from gymc.evaluation.job import Candidate
from gymc.evaluation.local_models import CheckpointCandidate, ModelCandidate, find_checkpoint
from gymc.evaluation.resuming import folder_for, working_in
from gymc.evaluation.runner import carry_out
from gymc.gyms.agent_program import AgentProgram
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import Policy
from gymc.progress import SILENT, Progress
from gymc.store.files import changed_files
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER, UNTRAINED, RunFolder
from gymc.types.episode import Episode
from gymc.types.gate import GateResult
from gymc.types.task import SPLITS, Split
from gymc.version import __version__


@dataclass(frozen=True)
class Evaluation:
    result: GateResult
    """On the first split that was asked for, other than `train`."""
    episodes: tuple[Episode, ...]
    """On the splits that were asked for."""
    path: Path
    """The folder with `evaluation.json`, `result.json` and `ledger.jsonl`."""
    record: Record
    """What was evaluated, and under which conditions."""
    findings: Findings
    """The outcome, the figures of all the splits together, and the result on each."""

    @property
    def passed(self) -> bool:
        return self.findings.outcome == "pass"

    @classmethod
    def load(cls, path: str | Path) -> Evaluation:
        """Read a folder that `evaluate` wrote."""
        record, findings = read_finished(Path(path))
        for changed in changed_files(Path(path), dict[str, str](record.files.items())):
            raise InputError(f"{Path(path) / changed}: missing or changed since the evaluation wrote it. Restore it.")
        name, splits = record.conditions.subject.checkpoint, record.conditions.splits
        episodes = tuple(e for e in read_ledger(Path(path) / LEDGER) if e.checkpoint == name and e.split in splits)
        return cls(findings.splits[deciding(splits)[0]], episodes, Path(path), record, findings)


def evaluate(
    target: RunFolder | GymFolder | str | Path,
    *,
    model: str | Path | Policy | None = None,
    adapter: str | Path | None = None,
    checkpoint: str | None = None,
    endpoint: str | Endpoint | EndpointPolicy | None = None,
    baseline: str | None = None,
    agent_program: str | AgentProgram | None = None,
    split: str | Sequence[str] = "holdout",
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

    An unfinished evaluation of the same thing is taken up again. `resume` takes up a finished one too, and asks again
    only where it had errors.
    """
    path = target.path if isinstance(target, RunFolder | GymFolder) else Path(target)
    found = find_checkpoint(path, checkpoint)
    run, gym = (found[0], found[0].gym) if found else (None, GymFolder(path))
    gym.require_intact()
    _require_sound(tasks, rollouts, max_new_tokens, temperature)
    if checkpoint and not run:
        raise InputError(f"--checkpoint {checkpoint}: {path} is a gym, and only a run has checkpoints.")
    if config and run:
        raise InputError(f"--config: {path} is held to the gates that it declared before training. Leave it out.")
    model = str(model) if isinstance(model, Path) else model
    name = model if isinstance(model, str) else None
    candidate = _other_candidate(model, adapter, endpoint, baseline, agent_program)
    if candidate and vllm_url:
        raise InputError("--vllm-url: samples for a local model or a run, and this is neither. Leave it out.")
    if found and candidate is None and adapter is None:
        candidate = CheckpointCandidate(*found, name, vllm_url)
    elif run and (checkpoint or adapter or isinstance(candidate, PolicyCandidate)):
        raise InputError(f"{path}: a run is evaluated with its own adapter. Evaluate anything else on {gym.path}.")
    candidate = candidate or ModelCandidate(name, Path(adapter) if adapter else None, vllm_url)

    recipe = run.config if run else config.train if config else TrainConfig()
    subject, splits = candidate.subject, _splits(gym, split)
    checks_transfer = subject.kind == "run" and subject.look.final and subject.checkpoint != UNTRAINED
    beside = (
        checks_transfer and "holdout" in splits and "transfer" not in splits and gym.manifest.counts.splits["transfer"]
    )
    settings = {name: value for name, value in (gym_settings or {}).items() if value is not None}
    for taken in settings.keys() & {"folder", "harness"}:
        raise InputError(f"--set {taken}: not a setting of a gym. The harness has a flag of its own, --harness.")
    conditions = Conditions(
        subject=subject,
        gym_sha256=gym.manifest.sha256,
        harness=subject.kind == "program" or (bool(run and recipe.harness) if harness is None else harness),
        gym_settings=settings,
        splits=splits,
        beside=("transfer",) if beside else (),
        tasks=tasks or (recipe.gate_tasks if run else None),
        rollouts=rollouts,
        temperature=(recipe.temperature if rollouts > 1 else 0.0) if temperature is None else temperature,
        max_new_tokens=max_new_tokens or candidate.token_limit([task for name in splits for task in gym.tasks(name)]),
        seed=seed,
        standard=Standard(**{name: getattr(recipe, name) for name in Standard.model_fields}),
    )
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
        carry_out(folder, record, gym, played, candidate, judge, progress)
    return Evaluation.load(folder)


def _require_sound(tasks: int | None, rollouts: int, max_new_tokens: int | None, temperature: float | None) -> None:
    for flag, value in (("--tasks", tasks), ("--rollouts", rollouts), ("--max-new-tokens", max_new_tokens)):
        if value is not None and value < 1:
            raise InputError(f"{flag} {value}: must be at least 1.")
    if temperature is not None and not (math.isfinite(temperature) and temperature >= 0):
        raise InputError(f"--temperature {temperature}: must be 0 or more.")


def _other_candidate(
    model: str | Policy | None,
    adapter: str | Path | None,
    endpoint: str | Endpoint | EndpointPolicy | None,
    baseline: str | None,
    program: str | AgentProgram | None,
) -> Candidate | None:
    """None for a model that runs on this machine."""
    own_model = None if isinstance(endpoint, str) and isinstance(model, str) else model
    named = {"--endpoint": endpoint, "--baseline": baseline, "--agent-program": program, "--model": own_model}
    flags = [flag for flag, value in named.items() if value is not None]
    if adapter is not None and not isinstance(own_model, str):
        flags.append("--adapter")
    if len(flags) > 1:
        raise InputError(f"{flags[0]} and {flags[1]}: each names what to evaluate. Give one of them.")
    if isinstance(endpoint, EndpointPolicy):
        return EndpointCandidate(endpoint)
    if endpoint is not None:
        name = model if isinstance(model, str) else None
        return EndpointCandidate(EndpointPolicy(Endpoint(endpoint, name) if isinstance(endpoint, str) else endpoint))
    if baseline is not None:
        return BaselineCandidate(baseline)
    if program is not None:
        return AgentCandidate(program)
    if isinstance(model, AgentProgram):
        return AgentCandidate(model)
    return None if model is None or isinstance(model, str) else PolicyCandidate(model)


def _splits(gym: GymFolder, asked: str | Sequence[str]) -> tuple[Split, ...]:
    counts = gym.manifest.counts.splits
    names = [name.strip() for part in ([asked] if isinstance(asked, str) else asked) for name in part.split(",")]
    if names == ["all"]:
        return tuple(split for split in SPLITS if counts[split])
    known: dict[str, Split] = {split: split for split in SPLITS}
    for name in names or [""]:
        if name not in known:
            raise InputError(f"--split {name}: no such split. Choose from {', '.join(SPLITS)}, or give all.")
        if not counts[known[name]]:
            raise InputError(f"{gym.path}: has no {name} tasks. Choose another --split.")
    return tuple(known[name] for name in dict.fromkeys(names))
