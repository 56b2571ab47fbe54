"""The command line: every command under one name, and errors as exit codes."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

import gymc
from gymc.cli import building, evaluating, exporting, playing, scoring, training, verifying, viewing
from gymc.cli.terminal import complain, say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (building, training, evaluating, scoring, playing, viewing, verifying, exporting):
    for command in module.COMMANDS:
        app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        say(f"gymc {gymc.__version__}")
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
    except gymc.GymcError as error:
        complain(f"gymc: {error}")
        sys.exit(2 if isinstance(error, gymc.InputError) else 1)
    except OSError as error:
        complain(
            f"gymc: {error.filename or 'a file'}: {error.strerror or error}. Check the path, its rights and the disk."
        )
        sys.exit(2)
