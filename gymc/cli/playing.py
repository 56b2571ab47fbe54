"""`gymc play`."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from gymc.api.play import start_episode
from gymc.cli import last_gym
from gymc.cli.terminal import printable
from gymc.config.game_settings import RewardMode
from gymc.errors import GymcError
from gymc.gyms.episodes import Attempt
from gymc.types.episode import Reply
from gymc.types.task import Message, Split
from gymc.types.tool import ToolCall, ToolSpec

TILES = {"0": "bold white on #00875f", "1": "bold white on #820458", "2": "white on #3a3a3c"}
"""Nerdle's green, purple and black."""
TIPS = {
    "countdown": "Type the expression alone.",
    "nerdle": "Type the equation alone.",
    "alphabet-sort": "Type the names on one line with commas. A * after a name marks it as new.",
}

_HINTED = re.compile(r"(\S{8}) gets ((?:[012] ){7}[012])\.?(.*)")


def play(
    gym: Annotated[Path | None, typer.Argument(help="A gym.", show_default="the last built here")] = None,
    task: Annotated[str | None, typer.Option(help="The task's id.", show_default="one at random")] = None,
    split: Annotated[Split, typer.Option(help="Where the task is drawn from.")] = "train",
    seed: Annotated[int | None, typer.Option(help="Draw the same task each time.")] = None,
    harness: Annotated[bool, typer.Option(help="Play as an agent does, with a folder and tools.")] = False,
    reward_mode: Annotated[RewardMode | None, typer.Option(help="Countdown: another reward mode.")] = None,
    tries: Annotated[int | None, typer.Option(help="Nerdle: another number of tries.")] = None,
) -> None:
    """Play one task in the terminal, and see the score and why."""
    attempt = start_episode(
        gym or last_gym.recall(), task, split=split, seed=seed, harness=harness, reward_mode=reward_mode, tries=tries
    )
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=not sys.stdout.isatty())
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Gives `input` its arrow keys.
    _print(console, f"Task {attempt.task.task_id}\n", "dim")
    _show(console, attempt, attempt.state.messages)
    _print(console, "\n".join(["", *_help(attempt)]), "dim")
    while not attempt.over and (typed := _read()) is not None:
        shown = len(attempt.state.messages) + 1
        attempt.take(_reply(attempt, typed))
        _show(console, attempt, attempt.state.messages[shown:])
    while not attempt.over:
        attempt.take(Reply(text=""))
    _outcome(console, attempt)


def _help(attempt: Attempt) -> list[str]:
    tools = [
        f"{' '.join([f'/{tool.name}', *map(str.upper, tool.parameters['properties'])])}: {tool.description}"
        for tool in attempt.gym.tools()
    ]
    tip = TIPS.get(attempt.task.family, "Type your answer.")
    return [f"{tip} End a line with \\ to go on below. Ctrl-D gives up.", *tools]


def _read() -> str | None:
    lines: list[str] = []
    while not "".join(lines).strip() or lines[-1].endswith("\\"):
        try:
            line = input("> " if sys.stdin.isatty() else "")
            # A piped file from Windows has a byte order mark and carriage returns.
            lines.append(line.encode(errors="replace").decode("utf-8-sig").removesuffix("\r"))
        except EOFError:
            break
        except UnicodeError:
            lines.append("?")
    return "\n".join(line.removesuffix("\\") for line in lines).strip() or None


def _reply(attempt: Attempt, typed: str) -> Reply:
    tools = {tool.name: tool for tool in attempt.gym.tools()}
    if not (tools and typed.startswith("/")):
        return Reply(text=attempt.gym.typed(attempt.state, typed))
    name, _, rest = typed[1:].partition(" ")
    return Reply(text="", tool_calls=(ToolCall(name=name, arguments=_arguments(tools.get(name), rest.strip())),))


def _arguments(tool: ToolSpec | None, typed: str) -> str:
    """JSON, or the values in order, of which the last may have spaces."""
    if tool is None or typed.startswith("{"):
        return typed
    names = list(tool.parameters["properties"])
    return json.dumps(dict(zip(names, typed.split(maxsplit=len(names) - 1), strict=False)))


def _print(console: Console, text: str, style: str = "") -> None:
    console.print("\n".join(map(printable, text.split("\n"))), style=style)


def _show(console: Console, attempt: Attempt, messages: Sequence[Message]) -> None:
    for message in messages:
        for line in message.content.split("\n"):
            if attempt.task.family == "nerdle" and console.color_system and (hinted := _HINTED.fullmatch(line)):
                console.print(
                    _tiles(hinted[1], hinted[2].split()) + Text(f"  {hinted[2]} {printable(hinted[3])}", "dim")
                )
            else:
                _print(console, line, "cyan" if message.role == "tool" else "")


def _tiles(guess: str, marks: Sequence[str]) -> Text:
    return Text(" ").join(Text(f" {printable(s)} ", TILES[mark]) for s, mark in zip(guess, marks, strict=True))


def _outcome(console: Console, attempt: Attempt) -> None:
    if (score := attempt.state.score) is None:
        raise GymcError(f"The episode has no score: {attempt.error}")
    if attempt.task.family == "nerdle" and score.parts.get("solved") and console.color_system:
        console.print(_tiles(attempt.task.answer["secret"], "0" * 8))
    _print(console, f"\nReward {score.reward:.3f}", "bold green" if score.parts["correct"] else "bold red")
    _print(console, score.why)
    _print(console, ", ".join(f"{name} {value:.2f}" for name, value in score.parts.items()), "dim")
    if not score.parts["correct"]:
        _print(console, f"\nThe reference answer:\n{attempt.task.reference_response}")
