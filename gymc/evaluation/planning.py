"""Turn the options of `gymc evaluate` into what is evaluated, and on which tasks."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from gymc.compiler.tasks.exams.stored_exams import exam_for
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evaluation.candidates import AgentCandidate, BaselineCandidate, EndpointCandidate, PolicyCandidate
from gymc.evaluation.job import Candidate
from gymc.gyms.agent_program import AgentProgram
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.types.task import SPLITS, Task

Exams = str | Path | Sequence[str | Path] | Mapping[str, Sequence[Task]]
"""Files or names of a gym's exams, or by name the tasks that an earlier evaluation asked."""


def exams_of(gym: GymFolder, asked: Exams, closed_book: bool, progress: Progress) -> dict[str, Sequence[Task]]:
    if closed_book and not asked:
        raise InputError("--closed-book: is for an exam. Add --exam, or build the gym with --book closed.")
    if isinstance(asked, Mapping):
        return dict(asked)
    exams: dict[str, Sequence[Task]] = {}
    for exam in dict.fromkeys([asked] if isinstance(asked, str | Path) else asked):
        name, tasks = exam_for(gym, exam, closed_book=closed_book, note=progress.note)
        if exams.setdefault(name, tasks) is not tasks:
            raise InputError(f"--exam {exam}: has the same name as another. Rename it, or evaluate them one at a time.")
    return exams


def require_sound(tasks: int | None, rollouts: int, max_new_tokens: int | None, temperature: float | None) -> None:
    for flag, value in (("--tasks", tasks), ("--rollouts", rollouts), ("--max-new-tokens", max_new_tokens)):
        if value is not None and value < 1:
            raise InputError(f"{flag} {value}: must be at least 1.")
    if temperature is not None and not (math.isfinite(temperature) and temperature >= 0):
        raise InputError(f"--temperature {temperature}: must be 0 or more.")


def other_candidate(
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


def splits_of(gym: GymFolder, asked: str | Sequence[str]) -> tuple[str, ...]:
    counts = dict[str, int](gym.manifest.counts.splits.items())
    names = [name.strip() for part in ([asked] if isinstance(asked, str) else asked) for name in part.split(",")]
    if names == ["all"]:
        return tuple(split for split in SPLITS if counts[split])
    for name in names or [""]:
        if name not in SPLITS:
            raise InputError(f"--split {name}: no such split. Choose from {', '.join(SPLITS)}, or give all.")
        if not counts[name]:
            raise InputError(f"{gym.path}: has no {name} tasks. Choose another --split.")
    return tuple(dict.fromkeys(names))
