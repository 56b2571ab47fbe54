"""Put a policy through tasks."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gymc.endpoints.pool import concurrently
from gymc.errors import GymcError
from gymc.evalgates.reply_log import ReplyLog
from gymc.gyms.episodes import Attempt, Occasion
from gymc.gyms.protocol import Gym
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import CachingPolicy, Policy, ToolPolicy
from gymc.seeds import seed_for
from gymc.toolcalls import in_text_form
from gymc.types.episode import Episode, Reply
from gymc.types.task import Task
from gymc.types.tool import ToolSpec


@dataclass
class _Rollout:
    attempt: Attempt
    sample: int
    name: str
    log: ReplyLog | None
    turn: int = 0

    def recall(self) -> None:
        """Take the replies that an earlier, stopped evaluation had."""
        for reply in self.log.known(self.name) if self.log else ():
            if not self.attempt.over:
                self.attempt.take(reply)
                self.turn += 1

    def take(self, reply: Reply) -> None:
        if self.log and reply.error is None:
            self.log.add(self.name, reply)
        self.attempt.take(reply)
        self.turn += 1


def rollout_name(checkpoint: str | None, task_id: str, sample: int) -> str:
    return f"{checkpoint} {task_id} {sample}"


def run_policy(
    gym: Gym,
    policy: Policy,
    tasks: Sequence[Task],
    occasion: Occasion,
    on_episode: Callable[[int], None] | None = None,
    *,
    rollouts: int = 1,
    seed: int = 0,
    log: ReplyLog | None = None,
) -> list[Episode]:
    """`rollouts` episodes for each task, in the tasks' order. `on_episode` is told how many are done."""
    every = [
        _Rollout(Attempt(gym, task), sample, rollout_name(occasion.checkpoint, task.task_id, sample), log)
        for task in tasks
        for sample in range(rollouts)
    ]
    for rollout in every:
        rollout.recall()
    going = [rollout for rollout in every if not rollout.attempt.over]
    if isinstance(policy, EndpointPolicy):
        endings = _each_at_its_pace(policy, going, gym.tools(), seed)
    else:
        endings = _in_step(policy, going, gym.tools())
    for done, _ in enumerate(endings, len(every) - len(going) + 1):
        if on_episode:
            on_episode(done)
    return [rollout.attempt.episode(occasion, rollout.sample) for rollout in every]


def _in_step(policy: Policy, rollouts: Sequence[_Rollout], tools: Sequence[ToolSpec]) -> Iterator[object]:
    """Every episode's next turn as one batch, which is how a local model is fastest."""
    most: int | None = None
    while going := [rollout for rollout in rollouts if not rollout.attempt.over][:most]:
        prompts = [rollout.attempt.state.messages for rollout in going]
        if tools and isinstance(policy, ToolPolicy):
            replies = policy.reply_with_tools(prompts, tools)
        else:
            replies = policy.reply([in_text_form(prompt, tools) for prompt in prompts])
        waiting = dict(enumerate(going))
        for index, reply in replies:
            if index not in waiting:
                raise GymcError(f"The policy replied twice to prompt {index}, or there is no such prompt.")
            waiting.pop(index).take(reply)
            if going[index].attempt.over:
                yield going[index]
        if waiting:
            raise GymcError(f"The policy replied to only {len(going) - len(waiting)} of {len(going)} prompts.")
        # More episodes at a time than its cache holds would each be evicted before their next turn.
        most = policy.capacity() if isinstance(policy, CachingPolicy) else None


def _each_at_its_pace(
    policy: EndpointPolicy, rollouts: Sequence[_Rollout], tools: Sequence[ToolSpec], seed: int
) -> Iterator[object]:
    """No episode waits for another's turn."""
    stepping, stopped = threading.Lock(), threading.Event()

    def play(rollout: _Rollout) -> None:
        attempt = rollout.attempt
        while not attempt.over and not stopped.is_set():
            own = seed_for(seed, attempt.task.task_id, rollout.sample, rollout.turn)
            reply = policy.reply_to(attempt.state.messages, tools, own)
            with stepping:  # A user's gym or scorer need not be safe for threads.
                rollout.take(reply)

    try:
        yield from concurrently(play, rollouts, policy.endpoint.concurrency)
    finally:
        stopped.set()
