"""Convert chat messages to token ids and back, with the model's own template."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from jinja2 import TemplateError

from gymc.errors import InputError
from gymc.policies.local.sampling import Completion
from gymc.seeds import digest
from gymc.toolcalls import in_text_form, read_calls
from gymc.types.episode import Reply
from gymc.types.task import Message
from gymc.types.tool import ToolSpec

PLAIN_TEMPLATE = (
    "{% for message in messages %}{{ message['role'] }}: {{ message['content'] }}"
    "{% if message['role'] == 'assistant' %}{{ eos_token }}{% endif %}{{ '\\n\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ 'assistant:\\n' }}{% endif %}"
)
DATE = datetime(2024, 7, 26)
"""What a template that prints today's date is told, so that a resumed run and a later gate see the same prompts."""
# transformers passes no function into a template, so the calls themselves are replaced.
_TODAY = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")
CLOSE_THINKING = "\n</think>\n\n"


class Chat:
    """A tokenizer with its stop tokens. One that has no chat template is given a plain one."""

    def __init__(self, tokenizer: Any, declared_stops: int | Sequence[int] | None, context: int | None = None) -> None:
        self.tokenizer = tokenizer
        self.context = context
        """Most tokens of a conversation, if the model says."""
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

    @cached_property
    def offers_tools(self) -> bool:
        """Whether the template lists tools, shows their results, and has calls written in a form that gyms read."""
        call = {"type": "function", "function": {"name": "probe", "arguments": {"n": 1}}}
        tools = [ToolSpec(name="probe", description="LISTED", parameters={"type": "object", "properties": {}})]
        asking, result = {"role": "user", "content": "QUESTION"}, {"role": "tool", "content": "RESULT"}
        try:
            answered = self._render([asking, {"role": "assistant", "content": "."}, result], tools)
            calling = self._render([asking, {"role": "assistant", "content": "", "tool_calls": [call]}], tools)
        except (InputError, TypeError):
            return False
        written = self._special.sub("\n", re.sub("</?think>", "", calling.rpartition("QUESTION")[2]))
        return "LISTED" in answered and "RESULT" in answered and "probe" in (c.name for c in read_calls(written))

    @cached_property
    def takes_system_message(self) -> bool:
        """Some templates refuse one, and some leave it out."""
        chat = [{"role": "system", "content": "INSTRUCTION"}, {"role": "user", "content": "?"}]
        try:
            return "INSTRUCTION" in self._render(chat, ())
        except InputError:
            return False

    def _render(self, chat: list[dict[str, Any]], tools: Sequence[ToolSpec], *, thinking: bool = False) -> str:
        listed = [{"type": "function", "function": tool.model_dump()} for tool in tools] or None
        template = self.tokenizer.get_chat_template(tools=listed)
        try:
            text: str = self.tokenizer.apply_chat_template(
                chat,
                tools=listed,
                tokenize=False,
                add_generation_prompt=True,
                chat_template=_TODAY.sub(lambda call: repr(DATE.strftime(call[2])), template),
                enable_thinking=thinking,  # Qwen's and SmolLM3's name for the switch.
                thinking=thinking,  # Granite's and DeepSeek's.
            )
        except TemplateError as error:
            raise InputError(f"The model's chat template refuses a conversation ({error}). Use another.") from None
        return text

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _as_text(self, text: str) -> str:
        """A document that spells a control token must not be able to end its own turn."""
        return self._special.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def prompt(
        self,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec] = (),
        sampled: Mapping[int, Sequence[int]] | None = None,
        *,
        thinking: bool = False,
    ) -> list[int]:
        """The conversation, ready for the next reply. `sampled` has the ids of earlier replies, by message number.

        The template sees only a mark for each reply. So it cannot rewrite one, and no sampled text is tokenized again.
        """
        replies = {
            str(number): (sampled or {}).get(number) or self.answer(in_text_form([message], ())[0].content)[:-1]
            for number, message in enumerate(messages)
            if message.role == "assistant"
        }
        mark = digest([message.content for message in messages])
        marked = [
            Message(role="assistant", content=f"{mark}{number}{mark}") if str(number) in replies else message
            for number, message in enumerate(messages)
        ]
        native = bool(tools) and self.offers_tools
        shown = marked if native else in_text_form(marked, tools)
        if any(message.role == "system" for message in shown) and not self.takes_system_message:
            shown = [Message(role="user", content=f"{m.content}\n") if m.role == "system" else m for m in shown]
            shown = _one_message_a_turn(shown)
        elif not native:
            shown = _one_message_a_turn(shown)
        chat = [{"role": message.role, "content": self._as_text(message.content)} for message in shown]
        pieces = self._render(chat, tools if native else (), thinking=thinking).split(mark)
        return [token for n, piece in enumerate(pieces) for token in (replies[piece] if n % 2 else self._encode(piece))]

    def answer(self, text: str, context: Sequence[int] = ()) -> list[int]:
        """The tokens with which the model should say `text`. It first closes a `<think>` that `context` leaves open."""
        closing = self._encode(CLOSE_THINKING) if self._opens_thinking(context) and "</think>" not in text else []
        return [*closing, *self._encode(self._as_text(text)), self._end_of_turn]

    def _opens_thinking(self, context: Sequence[int]) -> bool:
        return bool(self.tokenizer.decode(list(context[-16:])).rstrip().endswith("<think>"))

    def reply(self, completion: Completion) -> Reply:
        text = self.tokenizer.decode(completion.said)
        if "</think>" not in text and self._opens_thinking(completion.context):
            text = f"<think>{text}"  # Or a thought that never ended would be scored as the answer.
        return Reply(text=text, tokens=len(completion.tokens), truncated=not completion.stopped)


def _one_message_a_turn(messages: Sequence[Message]) -> list[Message]:
    """Several tool results in a row become one message, since many templates insist that the roles alternate."""
    result: list[Message] = []
    for message in messages:
        if result and result[-1].role == message.role == "user":
            message = Message(role="user", content=f"{result.pop().content}\n{message.content}")
        result.append(message)
    return result
