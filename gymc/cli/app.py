"""The command line: every command under one name, and errors as exit codes."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gymc.errors import GymcError, InputError, RepliesAwaited
from gymc.version import __version__

COMMANDS = {
    "build": ("building", "Make a gym from a rulebook, a spec, tasks or a game."),
    "train": ("training", "Train a LoRA adapter by SFT and grouped RL, and gate it."),
    "run": ("training", "Build, train, evaluate and write both cards."),
    "sweep": ("training", "Train a grid of settings and seeds, and choose among them."),
    "merge": ("training", "Save a run's adapter merged into its base model."),
    "evaluate": ("evaluating", "Score a run, a model or an endpoint."),
    "compare": ("evaluating", "Compare two runs, models or evaluations on the same tasks."),
    "ask": ("questions", "Answer a question from the rules, with its rule and page."),
    "diff": ("diffing", "List what changed between the gyms of two editions."),
    "score": ("scoring", "Print the reward of each response in a file."),
    "audit": ("scoring", "Attack a gym's reward."),
    "play": ("playing", "Play one task in the terminal, and see the score and why."),
    "view": ("viewing", "Look at rules, tasks and runs in a local web page."),
    "verify": ("verifying", "Check a gym, run or evaluation against its records."),
    "card": ("verifying", "Write a gym's or a run's card again from its records."),
    "publish": ("verifying", "Verify a gym or a run, and upload it to the Hugging Face Hub."),
    "export": ("exporting", "Write a gym as another framework takes it."),
}
"""The module that has the function of each name, and its line in `gymc --help`."""

_PLAIN: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}


class _LazyGroup(TyperGroup):
    """Imports only the command that is run, so that `--help` imports none."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in COMMANDS:
            alone = typer.Typer(**_PLAIN)
            alone.command()(getattr(import_module(f"gymc.cli.{COMMANDS[name][0]}"), name))
            self.add_command(typer.main.get_command(alone), name)
        return super().resolve_command(ctx, args)


app = typer.Typer(cls=_LazyGroup, no_args_is_help=True, **_PLAIN)
for _name, (_, _summary) in COMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gymc {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Compile a rulebook into a gym, train a model in it, and report what it learned."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A title may hold letters that the terminal's encoding lacks.
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        app(prog_name="gymc")
    except GymcError as error:
        _fail(str(error), 3 if isinstance(error, RepliesAwaited) else 2 if isinstance(error, InputError) else 1)
    except OSError as error:
        _fail(f"{error.filename or 'a file'}: {error.strerror or error}. Check the path, its rights and the disk.", 2)


def _fail(message: str, status: int) -> None:
    from gymc.cli.terminal import complain  # Imports rich, which `--help` does without.

    complain(f"gymc: {message}")
    sys.exit(status)
