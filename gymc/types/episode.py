"""A model's attempt at a task."""

from __future__ import annotations

from typing import Literal

from gymc.types.frozen import Frozen
from gymc.types.task import Message
from gymc.types.tool import ToolCall

Phase = Literal["train", "gate", "evaluation"]
OUT_OF_CONTEXT = "Out of context"
"""Begins the error of an episode whose conversation outgrew the context."""


class Reply(Frozen):
    """What a policy said to a prompt."""

    text: str
    tokens: int = 0
    truncated: bool = False
    """The token limit ended the reply, not the model."""
    tool_calls: tuple[ToolCall, ...] = ()
    """Calls that came apart from the text. A gym also reads calls that stand in the text."""
    error: str | None = None
    """Why the policy could not reply."""


class Turn(Message):
    """A message after the prompt: the policy's (role `assistant`), a tool's or the gym's (role `user`)."""

    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    tokens: int = 0
    truncated: bool = False

    @classmethod
    def of(cls, reply: Reply) -> Turn:
        return cls(
            role="assistant",
            content=reply.text,
            tool_calls=reply.tool_calls,
            tokens=reply.tokens,
            truncated=reply.truncated,
        )


class Episode(Frozen):
    """One scored attempt: a row of the ledger."""

    phase: Phase
    step: int
    """The RL step. 0 before the first."""
    checkpoint: str | None = None
    """The weights that answered at a gate or in an evaluation."""
    split: str
    """One of the gym's, or `exam-NAME`."""
    task_id: str
    family: str
    sample: int = 0
    """The attempt's place in its group."""
    response: str
    """The policy's last reply."""
    tokens: int
    """Of all its replies."""
    truncated: bool
    reward: float | None
    """None if, and only if, there is an `error`."""
    parts: dict[str, float]
    why: str
    answer: str | None
    scorer: str
    """The scorer's name and version."""
    transcript: tuple[Turn, ...] = ()
    """Everything after the prompt. Empty where that is one reply with no tool call."""
    error: str | None = None
    """Why the policy did not reply, or the scorer did not score."""

    @property
    def replies(self) -> list[Reply]:
        """What the policy said, in order."""
        if not self.transcript:
            return [Reply(text=self.response, tokens=self.tokens, truncated=self.truncated)]
        return [
            Reply(text=turn.content, tokens=turn.tokens, truncated=turn.truncated, tool_calls=turn.tool_calls)
            for turn in self.transcript
            if turn.role == "assistant"
        ]
