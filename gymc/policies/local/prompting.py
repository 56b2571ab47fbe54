"""Build a model's prompt from a conversation: add few-shot examples, drop old thinking, and check the length."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gymc.policies.local.chat import Chat
from gymc.scorers.thinking import without_thinking
from gymc.types.episode import OUT_OF_CONTEXT, Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec


@dataclass(frozen=True)
class Prompting:
    examples: tuple[Message, ...] = ()
    """Played tasks that stand before the conversation, after its system message."""
    keep_thinking: int | None = None
    """How many of the latest replies keep their `<think>` text. None keeps it in all."""
    context_tokens: int | None = None
    """A limit on the conversation below the model's own."""
    thinking: bool = False
    """Whether a model that can answer either way is asked to think first."""

    def context(
        self,
        chat: Chat,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec] = (),
        sampled: Mapping[int, Sequence[int]] | None = None,
    ) -> list[int]:
        shown, ids = list(messages), dict(sampled or {})
        replies = [number for number, message in enumerate(shown) if message.role == "assistant"]
        for number in [] if self.keep_thinking is None else replies[: max(0, len(replies) - self.keep_thinking)]:
            if (text := without_thinking(shown[number].content)) != shown[number].content:
                shown[number] = shown[number].model_copy(update={"content": text.lstrip()})
                ids.pop(number, None)
        start = int(shown[0].role == "system")
        shown[start:start] = self.examples
        moved = {number + len(self.examples): said for number, said in ids.items()}
        return chat.prompt(shown, tools, moved, thinking=self.thinking)

    def most_tokens(self, chat: Chat) -> int | None:
        return min(filter(None, (self.context_tokens, chat.context)), default=None)

    def room(self, chat: Chat, context: Sequence[int], wanted: int) -> int:
        """How many of the `wanted` tokens fit after `context`. 0 if none do."""
        most = self.most_tokens(chat)
        return wanted if most is None else max(0, min(wanted, most - len(context)))

    def overflow(self, chat: Chat, context: Sequence[int]) -> Reply:
        error = f"{OUT_OF_CONTEXT}: the conversation has {len(context)} tokens, and {self.most_tokens(chat)} fit."
        return Reply(text="", error=error)
