"""The commands. Each parses its arguments, calls the API and prints a summary."""

from __future__ import annotations

import getpass
import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import gymc
from gymc.api.build import default_folder
from gymc.cli import last_gym, summaries
from gymc.cli.settings import with_settings
from gymc.cli.terminal import complain, say, showing_progress
from gymc.compiler.reading import PasswordNeeded
from gymc.store.run_folder import is_run
from gymc.types.task import Split

T = TypeVar("T")

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Sources = Annotated[list[Path], typer.Argument(metavar="SOURCE", help="A rulebook's file, files or folder.")]
GymOut = Annotated[Path | None, typer.Option(help="Folder for the gym.", show_default="gyms/NAME")]
RunOut = Annotated[Path | None, typer.Option(help="Folder for the run.", show_default="runs/NAME-N")]


def _print_version(asked: bool) -> None:
    if asked:
        say(f"gymc {gymc.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Compile a rulebook into a gym, train a model in it, and report what it learned."""


def _asking_for_password(work: Callable[[str | None, gymc.Progress], T]) -> T:
    try:
        with showing_progress() as progress:
            return work(None, progress)
    except PasswordNeeded:
        if not sys.stdin.isatty():
            raise
    password = getpass.getpass("Password of the PDF: ")
    with showing_progress() as progress:
        return work(password, progress)


def _report(finished: gymc.RunFolder) -> None:
    say(*summaries.of_run(finished))
    raise typer.Exit(finished.manifest.status == "stopped")


@app.command()
@with_settings("build")
def build(sources: Sources, out: GymOut = None, *, config: gymc.Config) -> None:
    """Extract the rules, write tasks with computed answers, and split them."""
    gym = _asking_for_password(
        lambda word, progress: gymc.build(sources, out, config.build, password=word, progress=progress)
    )
    last_gym.remember(gym.path)
    say(*summaries.of_gym(gym))


@app.command()
@with_settings("train")
def train(
    gym: Annotated[Path | None, typer.Argument(help="A gym's folder.", show_default="the last built here")] = None,
    out: RunOut = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the last checkpoint of --out, or of the gym's latest run.")
    ] = False,
    *,
    config: gymc.Config,
) -> None:
    """Warm up a LoRA adapter, train it with grouped RL, and gate it. Exits 1 if a gate stops it."""
    if resume and gym and is_run(gym) and not out:
        gym, out = None, gym
    gym = gym or (out / "gym" if resume and out and is_run(out) else last_gym.recall())
    with showing_progress() as progress:
        finished = gymc.train(gym, out, config.train, resume=resume, progress=progress)
    _report(finished)


@app.command()
def evaluate(
    target: Annotated[
        Path | None, typer.Argument(help="A run or a gym.", show_default="the gym last built here")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="A Hugging Face id or a folder. For a run, where its base model is.")
    ] = None,
    split: Annotated[Split, typer.Option(help="The tasks to score.")] = "holdout",
    tasks: Annotated[int | None, typer.Option(help="Most tasks to score.")] = None,
    max_new_tokens: Annotated[int | None, typer.Option(help="Longest answer, in tokens.")] = None,
    out: Annotated[Path | None, typer.Option(help="Folder for the result.", show_default="evaluations/NAME-N")] = None,
) -> None:
    """Score a run or a model. Exits 0 only if the gate passes."""
    with showing_progress() as progress:
        done = gymc.evaluate(
            target or last_gym.recall(),
            model=model,
            split=split,
            tasks=tasks,
            max_new_tokens=max_new_tokens,
            out=out,
            progress=progress,
        )
    say(*summaries.of_evaluation(done.result), f"Result and answers: {done.path}")
    raise typer.Exit(not done.result.passed)


@app.command()
@with_settings("build", "train")
def run(sources: Sources, out: RunOut = None, gym_out: GymOut = None, *, config: gymc.Config) -> None:
    """Build, train, evaluate and write both cards."""
    folder = gym_out or default_folder(sources[0])
    try:
        finished = _asking_for_password(
            lambda word, progress: gymc.run(sources, out, config, gym_out=folder, password=word, progress=progress)
        )
    finally:
        if (folder / "gym.json").is_file():  # So that `train --resume` finds it after an interruption.
            last_gym.remember(folder)
    _report(finished)


@app.command()
def score(
    file: Annotated[Path, typer.Argument(help="JSONL rows of task_id and response.")],
    gym: Annotated[Path | None, typer.Option(help="The tasks' gym.", show_default="the last built here")] = None,
) -> None:
    """Print the reward of each response, with its parts and its reason."""
    for task_id, result in gymc.score_file(file, gym or last_gym.recall()):
        print(json.dumps({"task_id": task_id, "reward": result.reward, "parts": result.parts, "why": result.why}))


@app.command()
def verify(target: Annotated[Path, typer.Argument(help="A gym or a run.")]) -> None:
    """Recompute the hashes, rewards, gates and cards. Exits 1 at the first difference."""
    difference = gymc.verify(target)
    say(difference or f"{target}: everything agrees with its records.")
    raise typer.Exit(difference is not None)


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
