"""`gymc verify`, `gymc card` and `gymc publish`."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gymc.api import card as cards
from gymc.api import publish as publishing
from gymc.api.verify import Verification, verification
from gymc.cli.terminal import say, showing_progress

GymOrRun = Annotated[Path, typer.Argument(help="A gym or a run.")]


def verify(
    target: Annotated[Path, typer.Argument(help="A gym, a run or an evaluation.")],
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 also if something cannot be reproduced.")] = False,
    sha256: Annotated[str | None, typer.Option(help="The hash that its author got from this command.")] = None,
    code: Annotated[
        list[str] | None, typer.Option(help="Run your copy of a scorer or gym that it needs, as FILE.py:NAME.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check a folder's integrity, and reproduce its rewards, gates and cards. Exits 1 at the first difference."""
    found = verification(target, strict=strict, sha256=sha256, code=code or ())
    if as_json:
        print(json.dumps(asdict(found), indent=2))
    elif found.difference:
        say(found.difference)
    else:
        headline = "its integrity holds, but NOT ALL of it could be reproduced." if found.not_recomputed else ""
        say(f"{target}: {headline or 'everything agrees with its records.'}", *_gaps(found))
        say(*_listed("Integrity:", found.integrity), *_listed("Reproduced:", found.reproduced))
        say(*found.remarks, f"SHA-256 of the {found.kind}: {found.sha256}")
    raise typer.Exit(found.difference is not None)


def _gaps(found: Verification) -> list[str]:
    return _listed("Not reproduced, so only its integrity is known:", found.not_recomputed)


def _listed(heading: str, lines: tuple[str, ...]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []


def card(
    target: GymOrRun,
    template: Annotated[Path | None, typer.Option(help="A Jinja template of your own. The folder keeps it.")] = None,
    built_in: Annotated[bool, typer.Option("--built-in", help="Go back to gymc's own template.")] = False,
) -> None:
    """Write a gym's or a run's card again from its records."""
    with showing_progress() as progress:
        path = cards.card(target, template, built_in=built_in, progress=progress)
    say(f"Wrote {path}")


def publish(
    target: GymOrRun,
    repo: Annotated[str, typer.Argument(help="The repository on the Hugging Face Hub, as OWNER/NAME.")],
    public: Annotated[bool, typer.Option("--public", help="Let anyone see it. It is private otherwise.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the files, and send nothing.")] = False,
    source: Annotated[list[Path] | None, typer.Option(help="Upload this source document too.")] = None,
    endpoint: Annotated[str | None, typer.Option(help="The address of another Hub. HF_ENDPOINT if unset.")] = None,
) -> None:
    """Verify a gym or a run, and upload it to the Hugging Face Hub."""
    done = publishing.publish(target, repo, public=public, dry_run=dry_run, source=source or (), endpoint=endpoint)
    sizes = {name: path.stat().st_size for name, path in done.files.items()}
    what = f"{len(sizes)} files, {sum(sizes.values()) / 1e6:,.1f} MB"
    place = f"the {'public' if public else 'private'} {done.repo_type} repository {done.url or repo}"
    if dry_run:
        say(*(f"{size:>13,}  {name}" for name, size in sizes.items()))
    say(f"Would upload {what}, to {place}. Nothing was sent." if dry_run else f"Uploaded {what}, to {place}")
    if not source and any(size and name.endswith("rules.jsonl") for name, size in sizes.items()):
        say("The source document is not among them, but rules.jsonl and the tasks hold its rules' text.")
    say(*_gaps(done.verification), f"SHA-256 of the {done.verification.kind}: {done.verification.sha256}")
