"""The gym of a compiled rulebook: one question, one answer."""

from __future__ import annotations

from gymc.gyms.protocol import State
from gymc.scorers.registry import score, scorer_name
from gymc.types.episode import Reply
from gymc.types.task import Message, Task


class RulebookGym:
    def reset(self, task: Task) -> State:
        return State(task, task.prompt)

    def step(self, state: State, action: Reply) -> State:
        messages = (*state.messages, Message(role="assistant", content=action.text))
        return State(state.task, messages, score(state.task, action.text, truncated=action.truncated))

    def scorer(self, task: Task) -> str:
        return scorer_name(task.family)
