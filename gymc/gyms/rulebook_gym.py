"""The gym of a compiled rulebook: one question, one answer."""

from __future__ import annotations

from gymc.config.reward_settings import RewardSettings
from gymc.gyms.protocol import Gym, State
from gymc.gyms.weighted_reward import Reward
from gymc.scorers.registry import cut_off
from gymc.types.episode import Reply, Turn
from gymc.types.task import Task


class RulebookGym(Gym):
    def __init__(self, settings: RewardSettings | None = None) -> None:
        self.reward = Reward(settings.scorer if settings else {})

    def step(self, state: State, action: Reply) -> State:
        result = cut_off() if action.truncated else self.reward.score(state.task, action.text)
        return State(state.task, (*state.messages, Turn.of(action)), result)

    def scorer(self, task: Task) -> str:
        return self.reward.name(task.family)
