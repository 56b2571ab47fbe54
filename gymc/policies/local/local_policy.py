"""A model that works in token ids, as a policy for gates and evaluations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from gymc.policies.local.chat import Chat
from gymc.policies.local.model import CACHED_PER_TRAINED, LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.policies.local.trie import distinct_tokens
from gymc.seeds import digest, seed_for
from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec

GROWTH = 1.25
"""What the gym's next message is taken to add to a conversation."""


class Completer(Protocol):
    chat: Chat

    def complete(
        self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int
    ) -> Iterator[tuple[int, Completion]]:
        """A completion for each request, with the request's index, in any order."""
        ...


@dataclass(frozen=True)
class LocalPolicy:
    """Greedy by default. At a temperature, each repeat of a prompt, in this call or a later one, is a new sample.

    A conversation that fills the model's context gets a `Reply.error`.
    """

    model: Completer
    max_new_tokens: int
    batch_tokens: int = 2048
    temperature: float = 0.0
    seed: int = 0
    prompting: Prompting = field(default_factory=Prompting)
    _asked: Counter[str] = field(default_factory=Counter, init=False, repr=False, compare=False)
    _contexts: list[Sequence[int]] = field(default_factory=list, init=False, repr=False, compare=False)

    def capacity(self) -> int | None:
        """How many conversations like those of the last call fit in the cache, with room for their next turn."""
        if not self._contexts or not isinstance(self.model, LocalModel) or not self.model.shares_prompts:
            return None
        held = max(distinct_tokens(self._contexts), sum(map(len, self._contexts)) // 2)  # As sampling counts them.
        each = GROWTH * held / len(self._contexts) + 2 * self.max_new_tokens
        return max(1, int(CACHED_PER_TRAINED * self.batch_tokens / each))

    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterator[tuple[int, Reply]]:
        return self.reply_with_tools(prompts, ())

    def reply_with_tools(
        self, prompts: Sequence[Sequence[Message]], tools: Sequence[ToolSpec]
    ) -> Iterator[tuple[int, Reply]]:
        chat, requests, answered = self.model.chat, {}, bool(self._asked)
        for index, messages in enumerate(prompts):
            context = self.prompting.context(chat, messages, tools)
            if room := self.prompting.room(chat, context, self.max_new_tokens):
                self._asked[name := digest(context)] += 1
                seed = seed_for(self.seed, "reply", name, self._asked[name])
                later = answered and any(message.role == "assistant" for message in messages)
                requests[index] = Request(context, room, seed, later)
            else:
                yield index, self.prompting.overflow(chat, context)
        self._contexts[:] = [request.context for request in requests.values()]
        indices, sampling = list(requests), Sampling(self.temperature, chat.stop_tokens)
        for number, completion in self.model.complete(list(requests.values()), sampling, self.batch_tokens):
            yield indices[number], chat.reply(completion)
