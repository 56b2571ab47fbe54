"""The agent harness: any gym's tasks, answered by writing a file."""

from __future__ import annotations

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import Field, InstanceOf

from gymc.errors import ScorerError
from gymc.gyms.episodes import MOST_TURNS
from gymc.gyms.game import noting
from gymc.gyms.protocol import Gym, Script, State
from gymc.gyms.tools import MOST_CALLS, Toolbox, calls_of, result_turn
from gymc.gyms.workspace import ANSWER, Folder, RulebookCopy, Workspace
from gymc.scorers.games.tags import CUT_OFF
from gymc.toolcalls import call_text
from gymc.types.episode import Reply, Turn
from gymc.types.rule import Rule
from gymc.types.score import Score
from gymc.types.task import Message, Task
from gymc.types.tool import ToolCall, ToolSpec

MOST_STEPS = 15
NEVER_WRITTEN = Score(-0.1, {"correct": 0.0, "parsed": 0.0, "written": 0.0}, f"{ANSWER} was never written.")
BRIEF = (
    f"You have a private folder and {MOST_STEPS} steps. Only {ANSWER} is scored: call write_answer with your whole"
    " answer, in the form that the task asks for."
)


class Briefing(Message):
    """Opens an episode. A model is sent only its text, and an agent program is given the folder."""

    folder: InstanceOf[Folder] = Field(exclude=True, repr=False)


@dataclass(frozen=True, kw_only=True)
class Desk(State):
    inner: State
    """The episode of the gym whose task this is."""
    folder: Folder
    steps: int = 0
    written: str | None = None


def handing_in(text: str) -> ToolCall:
    return ToolCall(name="write_answer", arguments=json.dumps({"text": text}, ensure_ascii=False))


def _toolbox(workspace: Workspace) -> Toolbox:
    return Toolbox(workspace.list_files, workspace.read_file, workspace.search, workspace.write_answer)


class Harness(Gym):
    """Each writing of the file is one reply to the inner gym. What that gym says back is the tool's result."""

    def __init__(self, inner: Gym, rules: Sequence[Rule] = ()) -> None:
        self.inner = inner
        self._rulebook = RulebookCopy(rules)
        self._own = _toolbox(Workspace({})).specs()
        self._passed_on = {tool.name: tool for tool in inner.tools() if all(tool.name != t.name for t in self._own)}

    def tools(self) -> tuple[ToolSpec, ...]:
        return (*self._own, *self._passed_on.values())

    def scorer(self, task: Task) -> str:
        return f"{self.inner.scorer(task)} harness=true"

    def reset(self, task: Task) -> Desk:
        inner = self.inner.reset(task)
        text = "\n\n".join(message.content for message in inner.messages)
        folder = Folder(text + "\n", self._rulebook, self._rulebook.withheld_for(task))
        opening = (Briefing(role="system", content=BRIEF, folder=folder), Message(role="user", content=text))
        return Desk(task, opening, inner=inner, folder=folder)

    def step(self, state: State, action: Reply) -> Desk:
        assert isinstance(state, Desk)
        desk = replace(state, messages=(*state.messages, Turn.of(action)), steps=state.steps + 1)
        if action.truncated:
            return replace(desk, score=noting(CUT_OFF, self._score(desk)))
        told = []
        for place, call in enumerate(calls_of(action)):
            desk, result = self._call(desk, call, place)
            told.append(result_turn(call, result))
            if desk.inner.score is not None:
                break
        if desk.inner.score is not None or desk.steps == MOST_STEPS:
            return replace(desk, score=self._score(desk))
        nudge = f"That called no tool. Hand in your answer with write_answer. Steps left: {MOST_STEPS - desk.steps}."
        return replace(desk, messages=(*desk.messages, *(told or [Turn(role="user", content=nudge)])))

    def _call(self, desk: Desk, call: ToolCall, place: int) -> tuple[Desk, str]:
        if call.name in self._passed_on and place < MOST_CALLS:
            return self._passed(desk, Reply(text="", tool_calls=(call,)))
        workspace = Workspace(desk.folder.files() | ({} if desk.written is None else {ANSWER: desk.written}))
        result = _toolbox(workspace).run(call, place)
        if not workspace.writes:
            return desk, result
        desk, told = self._passed(replace(desk, written=workspace.files[ANSWER]), Reply(text=workspace.files[ANSWER]))
        return desk, f"{result} The task goes on, so write it again.\n{told}"

    def _passed(self, desk: Desk, reply: Reply) -> tuple[Desk, str]:
        inner = self.inner.step(desk.inner, reply)
        told = inner.messages[len(desk.inner.messages) + 1 :]
        return replace(desk, inner=inner), "\n".join(message.content for message in told)

    def _score(self, desk: Desk) -> Score:
        """A game that is left unfinished gets empty replies to its end."""
        if desk.written is None:
            return NEVER_WRITTEN
        inner = desk.inner
        for _ in range(MOST_TURNS):
            if inner.score is not None:
                return replace(inner.score, parts=inner.score.parts | {"written": 1.0})
            inner = self.inner.step(inner, Reply(text=""))
        raise ScorerError(f"Task {desk.task.task_id} has not ended after {MOST_TURNS} turns. Give the gym a limit.")

    def most_turns(self, task: Task) -> int:
        return MOST_STEPS

    def demonstration(self, task: Task) -> Script:
        return _written(self.inner.demonstration(task))

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        return {name: _written(script) for name, script in self.inner.baselines(task, rng).items()}

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        return {name: _written(script) for name, script in self.inner.attacks(task, rng).items()}

    def typed(self, state: State, text: str) -> str:
        assert isinstance(state, Desk)
        return call_text(handing_in(self.inner.typed(state.inner, text)))


def _written(script: Script) -> Script:
    return tuple(call_text(handing_in(text)) for text in script)
