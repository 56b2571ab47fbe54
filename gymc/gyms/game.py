"""What every game shares: moves, tool calls between them, and an end."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from gymc.gyms.protocol import Gym, State
from gymc.gyms.tools import Toolbox, calls_of, result_turn
from gymc.scorers.games import OF_REPLIES, game_scorer_name
from gymc.scorers.games.tags import CUT_OFF
from gymc.types.episode import Reply, Turn
from gymc.types.score import Score
from gymc.types.task import Message, Task
from gymc.types.tool import ToolSpec

MOST_TOOL_STEPS = 16
"""Replies that call tools. One more ends the game as it stands."""


@dataclass(frozen=True)
class Position(State):
    moves: tuple[str, ...] = ()
    """The replies so far that called no tool."""
    tool_steps: int = 0


class Game(Gym):
    toolbox = Toolbox()

    @abstractmethod
    def respond(self, task: Task, moves: Sequence[str]) -> str | None:
        """What the player is told after the last move. None ends the game."""

    @abstractmethod
    def score(self, task: Task, moves: Sequence[str]) -> Score:
        """Also of a game that was cut short, perhaps before its first move."""

    def opening(self, task: Task) -> tuple[Message, ...]:
        return task.prompt

    def tools(self) -> tuple[ToolSpec, ...]:
        return self.toolbox.specs()

    def most_turns(self, task: Task) -> int:
        return self.most_moves(task) + (MOST_TOOL_STEPS if self.toolbox else 0)

    def most_moves(self, task: Task) -> int:
        """A player who says nothing uses every move."""
        return next(moves for moves in count(1) if self.respond(task, [""] * moves) is None)

    def reset(self, task: Task) -> Position:
        return Position(task, self.opening(task))

    def step(self, state: State, action: Reply) -> Position:
        assert isinstance(state, Position)
        task, messages, moves = state.task, (*state.messages, Turn.of(action)), state.moves
        if action.truncated:
            return Position(task, messages, noting(CUT_OFF, self.score(task, moves)), moves)
        if self.toolbox and (calls := calls_of(action)):
            if state.tool_steps == MOST_TOOL_STEPS:
                note = f"The game ended, as more than {MOST_TOOL_STEPS} replies called tools."
                return Position(task, messages, noting(note, self.score(task, moves)), moves)
            results = (result_turn(call, self.toolbox.run(call, place)) for place, call in enumerate(calls))
            return Position(task, (*messages, *results), None, moves, state.tool_steps + 1)
        moves = (*moves, action.text)
        if (told := self.respond(task, moves)) is None:
            return Position(task, messages, self.score(task, moves), moves)
        return Position(task, (*messages, Turn(role="user", content=told)), None, moves, state.tool_steps)


class BuiltInGame(Game):
    def __init__(self, **rules: Any) -> None:
        self.rules = rules
        """The settings that change the reward. They stand in for those that a task was built with."""

    def answer(self, task: Task) -> Mapping[str, Any]:
        return task.answer | self.rules

    def score(self, task: Task, moves: Sequence[str]) -> Score:
        return OF_REPLIES[task.family](self.answer(task), moves)

    def scorer(self, task: Task) -> str:
        return game_scorer_name(task.family, self.rules)


def noting(note: str, score: Score) -> Score:
    return replace(score, why=f"{note} {score.why}")
