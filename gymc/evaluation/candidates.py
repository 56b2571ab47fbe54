"""Candidates that need no torch: an endpoint, a Python object, an agent program, a baseline."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gymc.evalgates.evaluation_folder import Subject
from gymc.evalgates.scripted import play_baseline
from gymc.evalgates.shortcuts.answering import Shortcuts
from gymc.evaluation.job import Candidate, EvalJob
from gymc.gyms.agent_program import AgentProgram
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import Policy
from gymc.seeds import digest
from gymc.types.episode import Episode
from gymc.types.task import Task


class EndpointCandidate(Candidate):
    def __init__(self, policy: EndpointPolicy) -> None:
        self._policy = policy
        endpoint = policy.endpoint
        identity = digest(endpoint.model, policy.text_tools)
        self.subject = Subject(kind="endpoint", name=endpoint.name, identity=identity, checkpoint=endpoint.name)
        self.place = digest(endpoint.url)

    def token_limit(self, tasks: Sequence[Task]) -> int:
        return self._policy.max_new_tokens

    def episodes(self, job: EvalJob) -> list[Episode]:
        conditions = job.conditions
        limit = conditions.max_new_tokens or self._policy.max_new_tokens
        policy = replace(self._policy, max_new_tokens=limit, temperature=conditions.temperature)
        episodes = job.answer_all(policy)
        if conditions.temperature in policy.endpoint.refused_temperatures:
            self.temperature_refused = True
            job.progress.note(f"The server refused temperature {conditions.temperature:g}, and sampled at its own.")
        if faults := policy.endpoint.faults:
            kinds = ", ".join(f"{count} × {fault}" for fault, count in faults.most_common())
            job.progress.note(f"Faults at the endpoint: {kinds}.")
        return episodes


class PolicyCandidate(Candidate):
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.subject = Subject(
            kind="policy", name="policy", identity=digest(type(policy).__name__), checkpoint="policy"
        )

    def episodes(self, job: EvalJob) -> list[Episode]:
        return job.answer_all(self._policy)


class AgentCandidate(Candidate):
    def __init__(self, command: str | AgentProgram) -> None:
        self._policy = AgentProgram(command) if isinstance(command, str) else command
        name = self._policy.name
        identity = digest(command if isinstance(command, str) else name)
        self.subject = Subject(kind="program", name=name, identity=identity, checkpoint=name)

    def episodes(self, job: EvalJob) -> list[Episode]:
        return job.answer_all(self._policy)


class BaselineCandidate(Candidate):
    def __init__(self, name: str) -> None:
        self.subject = Subject(kind="baseline", name=name, identity=digest(name), checkpoint=name)

    def episodes(self, job: EvalJob) -> list[Episode]:
        name, rollouts, seed = self.subject.name, job.conditions.rollouts, job.conditions.seed
        shortcuts = Shortcuts(job.sets.splits["train"])
        return [
            episode
            for occasion, tasks in job.questions()
            for episode in play_baseline(job.gym, name, tasks, occasion, rollouts, seed, shortcuts)
        ]
