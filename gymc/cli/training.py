"""`gymc train`, `gymc run`, `gymc sweep` and `gymc merge`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

import gymc
from gymc.api import merge as merging
from gymc.api import sweep as sweeping
from gymc.api.build import default_folder
from gymc.cli import last_gym
from gymc.cli.building import GymOut, Sources, asking_for_password
from gymc.cli.gate_output import of_run
from gymc.cli.sample_output import before_and_after
from gymc.cli.settings import with_settings
from gymc.cli.terminal import say, showing_progress
from gymc.cli.text_tables import table
from gymc.store.run_folder import is_run
from gymc.trackers.by_name import trackers_named
from gymc.training.sweeps import TABLE

GymArgument = Annotated[Path | None, typer.Argument(help="A gym's folder.", show_default="the last built here")]
RunOut = Annotated[Path | None, typer.Option(help="Folder for the run.", show_default="runs/NAME-N")]
Track = Annotated[str, typer.Option(help="Send metrics and samples to tensorboard, wandb, or both with a comma.")]


def _report(finished: gymc.RunFolder) -> None:
    say(*of_run(finished), *before_and_after(finished))
    raise typer.Exit(int(finished.manifest.status == "stopped"))  # W&B reads the code at exit, and refuses a bool.


@with_settings("train")
def train(
    gym: GymArgument = None,
    out: RunOut = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the last save of --out, or of the gym's latest run.")
    ] = False,
    warmup_from: Annotated[
        Path | None, typer.Option(help="Take this run's SFT warm-up, with its settings, and do not repeat it.")
    ] = None,
    track: Track = "",
    *,
    config: gymc.Config,
) -> None:
    """Train a LoRA adapter by SFT and then grouped RL, and gate it. Exits 1 if a gate stops it."""
    if resume and gym and is_run(gym) and not out:
        gym, out = None, gym
    gym = gym or (out / "gym" if resume and out and is_run(out) else last_gym.recall())
    with showing_progress() as progress:
        finished = gymc.train(
            gym,
            out,
            config.train,
            resume=resume,
            warmup_from=warmup_from,
            trackers=trackers_named([track]),
            progress=progress,
        )
    _report(finished)


@with_settings("build", "train")
def run(
    sources: Sources, out: RunOut = None, gym_out: GymOut = None, track: Track = "", *, config: gymc.Config
) -> None:
    """Build, train, evaluate and write both cards."""
    folder, trackers = gym_out or default_folder(sources[0]), trackers_named([track])
    try:
        finished = asking_for_password(
            lambda word, progress: gymc.run(
                sources, out, config, gym_out=folder, password=word, trackers=trackers, progress=progress
            )
        )
    finally:
        if (folder / "gym.json").is_file():  # So that `train --resume` finds it after an interruption.
            last_gym.remember(folder)
    _report(finished)


@with_settings("train")
def sweep(
    gym: GymArgument = None,
    vary: Annotated[
        list[str] | None, typer.Option(help="A setting and its values, as groups=4,8. Repeat it for a grid.")
    ] = None,
    seeds: Annotated[str, typer.Option(help="Each combination runs with each of these, as 0,1,2.")] = "",
    out: Annotated[Path | None, typer.Option(help="Folder for the sweep.", show_default="sweeps/NAME-N")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Keep what the same command has done in --out.")] = False,
    *,
    config: gymc.Config,
) -> None:
    """Train a grid of settings and seeds, and choose among them on a part of train. Exits 1 if every one fails."""
    grid: dict[str, list[str]] = {}
    for name, _, values in (item.partition("=") for item in vary or ()):
        grid.setdefault(name.strip(), []).extend(_listed(values))
    try:
        numbers = [int(seed) for seed in _listed(seeds)]
    except ValueError:
        raise gymc.InputError(f"--seeds {seeds}: not whole numbers. Write them as 0,1,2.") from None
    if not grid and not numbers:
        raise gymc.InputError("There is nothing to sweep. Give --vary SETTING=A,B or --seeds 0,1.")
    with showing_progress() as progress:
        result, folder = sweeping.sweep(
            gym or last_gym.recall(), grid, out, config.train, seeds=numbers, resume=resume, progress=progress
        )
    say(f"On {result.validation_tasks} train tasks that were set aside:", *table(result.table()))
    say(f"Table   {folder / TABLE}")
    if not result.chosen:
        raise typer.Exit(1)
    say(*(f"Chosen  {folder / 'runs' / name}" for name in result.chosen.runs))


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def merge(
    run: Annotated[Path, typer.Argument(help="A finished run's folder.")],
    out: Annotated[Path | None, typer.Option(help="Folder for the model.", show_default="models/RUN-N")] = None,
    model: Annotated[str | None, typer.Option(help="Where the base model is now, if it is a folder.")] = None,
    dtype: Annotated[
        Literal["float32", "bfloat16"], typer.Option(help="bfloat16 is half the size, but rounds small updates away.")
    ] = "float32",
) -> None:
    """Save a run's adapter merged into its base, as a model that stands alone."""
    say(f"Model  {merging.merge(run, out, model=model, dtype=dtype)}")
