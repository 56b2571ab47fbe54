"""`gymc export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from gymc.api import export as api
from gymc.cli import last_gym
from gymc.cli.terminal import say
from gymc.exports.frameworks import FRAMEWORKS, framework_called


def export(
    to: Annotated[str, typer.Option(metavar="|".join(FRAMEWORKS), help="The framework.")],
    gym: Annotated[Path | None, typer.Argument(help="A gym.", show_default="the last one built here")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A new or empty folder.", show_default="exports/GYM-FRAMEWORK")
    ] = None,
    harness: Annotated[bool, typer.Option("--harness", help="Put the tasks in the agent harness.")] = False,
) -> None:
    """Write a gym as another framework takes it, with the same rewards. Uploads nothing."""
    framework, gym = framework_called(to), gym or last_gym.recall()
    done = api.export(gym, to, out or Path("exports", f"{gym.resolve().name}-{framework.name}"), harness=harness)
    counts = ", ".join(f"{count:,} {split}" for split, count in done.tasks.items() if count)
    say(
        f"{done.path}: {counts} tasks for {framework.title}.",
        f"It needs gymc installed beside {framework.title}." if done.needs_gymc else "It runs without gymc.",
        *(f"It holds a copy of your code: {name}" for name in done.code),
        f"The command to run is in {done.path / 'README.md'}",
    )
