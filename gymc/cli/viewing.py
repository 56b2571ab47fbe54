"""`gymc view`."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gymc.api import view as api
from gymc.cli import last_gym
from gymc.cli.terminal import complain, say
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evaluation.resuming import EVALUATIONS
from gymc.training.preflight import RUNS


def view(
    targets: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Gyms, runs, evaluations or folders of them.",
            show_default="the last gym built here, gyms/, runs/ and evaluations/",
        ),
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 is any.", show_default="the first free from 8321")] = None,
    source: Annotated[list[Path] | None, typer.Option(help="A gym's PDF, if its pages are not found.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    endpoint: Annotated[str | None, typer.Option(help="An OpenAI-compatible server, to answer in Ask.")] = None,
    model: Annotated[str | None, typer.Option(help="The model there, if it has several.")] = None,
    key_variable: Annotated[str | None, typer.Option(help="The environment variable that holds its key.")] = None,
) -> None:
    """Look at rules, scenarios and runs in a local web page, try tasks and ask questions. Ctrl-C stops it."""
    if endpoint is None and (model or key_variable):
        raise InputError("--model and --key-variable: mean nothing without --endpoint. Add that, or leave them out.")
    served = None if endpoint is None else Endpoint(endpoint, model, key_variable=key_variable)
    bench = api.view(*(targets or _found_here()), port=port, source=source or (), endpoint=served)
    with bench, suppress(KeyboardInterrupt):
        say(bench.url)
        complain("The workbench answers this machine only. Ctrl-C stops it.")
        if browser and _has_display():
            threading.Thread(target=webbrowser.open, args=(bench.url,), daemon=True).start()
        bench.wait()


def _found_here() -> list[Path]:
    last = [last_gym.recall()] if last_gym.NOTE.is_file() else []
    if not (folders := [folder for folder in (*last, Path("gyms"), RUNS, EVALUATIONS) if folder.is_dir()]):
        raise InputError("No gym or run is in this folder. Name one, or run `gymc build SOURCE` first.")
    return folders


def _has_display() -> bool:
    """Without one, Python would start a text browser in this terminal. A script has no use for a window either."""
    desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return desktop and sys.stdout.isatty()
