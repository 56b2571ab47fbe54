"""Between chat messages and token ids."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from gymc.policies.local.sampling import Completion
from gymc.types.episode import Reply
from gymc.types.task import Message

PLAIN_TEMPLATE = (
    "{% for message in messages %}{{ message['role'] }}: {{ message['content'] }}"
    "{% if message['role'] == 'assistant' %}{{ eos_token }}{% endif %}{{ '\\n\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ 'assistant:\\n' }}{% endif %}"
)


class Chat:
    """A tokenizer with its stop tokens. One that has no chat template is given a plain one."""

    def __init__(self, tokenizer: Any, declared_stops: int | Sequence[int] | None) -> None:
        self.tokenizer = tokenizer
        if not tokenizer.chat_template:
            tokenizer.chat_template = PLAIN_TEMPLATE
        declared = [declared_stops] if isinstance(declared_stops, int) else list(declared_stops or ())
        self.stop_tokens = frozenset([*declared, tokenizer.eos_token_id]) - {None}
        special = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
        self._special = re.compile("|".join(map(re.escape, special)) or "(?!)")
        self._end_of_turn = self._find_end_of_turn()

    def _find_end_of_turn(self) -> int:
        """Of a model's several stop tokens, the one with which its template closes an answer."""
        exchange = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "ANSWER"}]
        after = self.tokenizer.apply_chat_template(exchange, tokenize=False).rpartition("ANSWER")[2]
        closing = (token for token in self._encode(after) if token in self.stop_tokens)
        return int(next(closing, self.tokenizer.eos_token_id))

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _as_text(self, text: str) -> str:
        """A document that spells a control token must not be able to end its own turn."""
        return self._special.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def prompt(self, messages: Sequence[Message]) -> list[int]:
        chat = [{"role": message.role, "content": self._as_text(message.content)} for message in messages]
        text = self.tokenizer.apply_chat_template(
            chat, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        return self._encode(text)

    def answer(self, text: str) -> list[int]:
        return [*self._encode(self._as_text(text)), self._end_of_turn]

    def reply(self, completion: Completion) -> Reply:
        said = completion.tokens[:-1] if completion.stopped else completion.tokens
        return Reply(text=self.tokenizer.decode(said), tokens=len(completion.tokens), truncated=not completion.stopped)
