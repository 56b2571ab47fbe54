"""A person's attempt at a task. Gyms are stateless, so the page sends every move so far and the server keeps none."""

from __future__ import annotations

from gymc.gyms.episodes import Attempt
from gymc.types.episode import Reply
from gymc.types.frozen import Frozen
from gymc.types.tool import ToolCall
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View
from gymc.workbench.views.tasks import described


class Move(Frozen):
    text: str = ""
    call: ToolCall | None = None
    verbatim: bool = False
    """Score the text as a model's. Otherwise a game adds the tags that a person need not type."""


class TrialGame(Frozen):
    task: str
    harness: bool = False
    moves: tuple[Move, ...] = ()


def played(gym: OpenGym, play: TrialGame) -> View:
    task = gym.task(play.task)
    attempt = Attempt(gym.played(play.harness), task)
    opening = len(attempt.state.messages)
    for move in play.moves:
        if not attempt.over:
            text = move.text if move.verbatim or move.call else attempt.gym.typed(attempt.state, move.text)
            attempt.take(Reply(text=text, tool_calls=(move.call,) if move.call else ()))
    return {
        "task": described(gym, task),
        "prompt": attempt.state.messages[:opening],
        "transcript": attempt.state.messages[opening:],
        "tools": attempt.gym.tools(),
        "over": attempt.over,
        "score": attempt.state.score,
        "error": attempt.error,
        "scorer": attempt.gym.scorer(task),
    }
