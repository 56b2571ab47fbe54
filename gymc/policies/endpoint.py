"""A model behind an OpenAI-compatible server, as a policy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.endpoints.client import Endpoint
from gymc.toolcalls import in_text_form
from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec


@dataclass(frozen=True)
class EndpointPolicy:
    endpoint: Endpoint
    max_new_tokens: int = 1024
    temperature: float = 0.0
    text_tools: bool = False
    """List tools in the prompt, for a server that accepts them and does not show them to its model."""

    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterator[tuple[int, Reply]]:
        return self.reply_with_tools(prompts, ())

    def reply_with_tools(
        self, prompts: Sequence[Sequence[Message]], tools: Sequence[ToolSpec]
    ) -> Iterator[tuple[int, Reply]]:
        if self.text_tools:
            prompts, tools = [in_text_form(prompt, tools) for prompt in prompts], ()
        return self.endpoint.chat_all(
            prompts, max_tokens=self.max_new_tokens, temperature=self.temperature, tools=tools
        )

    def reply_to(self, prompt: Sequence[Message], tools: Sequence[ToolSpec], seed: int) -> Reply:
        """One reply to one prompt. Safe to call from several threads."""
        if self.text_tools:
            prompt, tools = in_text_form(prompt, tools), ()
        return self.endpoint.chat(
            prompt,
            max_tokens=self.max_new_tokens,
            temperature=self.temperature,
            tools=tools,
            seed=seed if self.temperature else None,
        )
