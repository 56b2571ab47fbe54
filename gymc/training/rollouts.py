"""Episodes in token ids: each turn's context as the model read it, and its reply as the model sampled it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gymc.gyms.episodes import Attempt
from gymc.gyms.protocol import Gym, Script
from gymc.gyms.tools import MOST_OUTPUT
from gymc.policies.local.batch import Sampler
from gymc.policies.local.chat import Chat
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.seeds import seed_for
from gymc.types.episode import Reply, Turn
from gymc.types.task import Message, Task

TOOL_RESULT_TOKENS = MOST_OUTPUT // 4


@dataclass(frozen=True)
class TokenEnv:
    """A gym with a model's chat template, so that episodes are played in token ids."""

    gym: Gym
    chat: Chat
    prompting: Prompting

    def opening(self, task: Task) -> list[int]:
        return self.prompting.context(self.chat, self.gym.reset(task).messages, self.gym.tools())

    def most_added(self, turns: int, max_new_tokens: int, opening: int) -> int:
        """The tokens by which an episode may grow. The gym answers at the length of a reply, or of a tool's result."""
        answer = max(max_new_tokens, TOOL_RESULT_TOKENS if self.gym.tools() else 0)
        added, most = turns * max_new_tokens + (turns - 1) * answer, self.prompting.most_tokens(self.chat)
        return added if most is None else max(0, min(added, most - opening))

    def demonstrate(self, task: Task, script: Script | None = None) -> list[Completion]:
        """The script, or else the gym's demonstration, as far as it fits the context."""
        rollout = Rollout(self, task, self.opening(task))
        for text in script or self.gym.demonstration(task):
            if rollout.attempt.over:
                break
            context = rollout.context()
            tokens = self.chat.answer(text, context)
            if self.prompting.room(self.chat, context, len(tokens)) < len(tokens):
                break
            rollout.take(Completion(context, tokens, stopped=True))
        return rollout.completions

    def play(self, rollouts: Sequence[Rollout], sampler: Sampler, sampling: Sampling, max_new_tokens: int) -> None:
        """Play every episode to its end. Each round samples the next turn of all that are still going."""
        while going := [rollout for rollout in rollouts if not rollout.attempt.over]:
            asked: list[tuple[Rollout, Request]] = []
            for rollout in going:
                context = rollout.context()
                if room := self.prompting.room(self.chat, context, max_new_tokens):
                    asked.append((rollout, Request(context, room, seed_for(rollout.seed, len(rollout.completions)))))
                else:
                    rollout.attempt.take(self.prompting.overflow(self.chat, context))
            completions = sampler.sample([request for _, request in asked], sampling) if asked else []
            for (rollout, _), completion in zip(asked, completions, strict=True):
                rollout.take(completion)


class Rollout:
    """Every completion holds its own context, so the loss is right even where a turn does not extend the last."""

    def __init__(self, env: TokenEnv, task: Task, opening: list[int], seed: int = 0) -> None:
        self.attempt, self.seed = Attempt(env.gym, task), seed
        self.completions: list[Completion] = []
        self._env, self._opening = env, opening
        self._said: dict[int, tuple[Message, list[int]]] = {}

    def context(self) -> list[int]:
        if not self.completions:
            return self._opening
        env, messages = self._env, self.attempt.state.messages
        sampled = {n: ids for n, (message, ids) in self._said.items() if messages[n : n + 1] == (message,)}
        return env.prompting.context(env.chat, messages, env.gym.tools(), sampled)

    def take(self, completion: Completion) -> None:
        number, reply = len(self.attempt.state.messages), self._env.chat.reply(completion)
        self.completions.append(completion)
        self.attempt.take(reply)
        for message in self.attempt.state.messages[number : number + 1]:
            if _records(message, reply):
                self._said[number] = (message, completion.said)


def _records(message: Message, reply: Reply) -> bool:
    """A gym may set a reply's tool calls apart from its text. If it rewrites a reply otherwise, its version stands."""
    calls = isinstance(message, Turn) and bool(message.tool_calls)
    return message.role == "assistant" and (calls or message.content == reply.text)
