"""`gymc diff`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gymc
from gymc.api.diff import Diff
from gymc.cli.terminal import complain, say

MOST_FLIPS = 10


def diff(
    old: Annotated[Path, Argument(help="The gym of the earlier edition, or a run on it.")],
    new: Annotated[Path, Argument(help="The gym of the later one.")],
    save_exam: Annotated[Path | None, Option(help="A new JSONL file for the cases whose answer flips.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print everything as JSON.")] = False,
) -> None:
    """List the rules that were added, removed, renumbered and changed, and cases whose answer flips."""
    found = gymc.diff(old, new, exam=save_exam)
    say(*([found.model_dump_json()] if as_json else list(_lines(found)) or ["The rules are the same."]))
    if save_exam:
        complain(f"Saved {len(found.flips)} questions in {save_exam}." if found.flips else "No case flips: no exam.")


def _lines(found: Diff) -> Iterator[str]:
    yield from (f"Added       {rule}" for rule in found.added)
    yield from (f"Removed     {rule}" for rule in found.removed)
    yield from (f"Renumbered  {old} → {new}" for old, new in found.renumbered.items())
    for change in found.changed:
        yield from (f"Changed     {change.new}: “{edit.old}” → “{edit.new}”" for edit in change.edits)
    for flip in found.flips[:MOST_FLIPS]:
        yield f"Flips       {flip.question} {flip.old_answer} → {flip.answer}"
    if len(found.flips) > MOST_FLIPS:
        yield f"Flips       and {len(found.flips) - MOST_FLIPS} more, which --json and --save-exam give"
