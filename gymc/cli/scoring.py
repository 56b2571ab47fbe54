"""`gymc score` and `gymc audit`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from gymc.api.score import ScoredRow, score_rows
from gymc.attacks import stored_audit as auditing
from gymc.attacks.failures import agreement, why_failed
from gymc.cli import last_gym
from gymc.cli.terminal import say
from gymc.errors import GymcError, ScorerError
from gymc.types.rewards import RewardAudit, Trial

_LAST = "the last built here"
_SCORER = "A scorer's name or FILE.py:FUNCTION, or several with weights: default=3,mine.py:brief=1."


def score(
    file: Annotated[Path, typer.Argument(help="JSONL rows of task_id and response, or - for standard input.")],
    gym: Annotated[Path | None, typer.Option(help="The tasks' gym.", show_default=_LAST)] = None,
    scorer: Annotated[str | None, typer.Option(help=f"{_SCORER} Without --gym, rows have a reference.")] = None,
) -> None:
    """Print the reward of each response, with its parts and its reason. Exits 1 if a scorer failed on a row."""
    errors, waiting = 0, not file.is_file()
    try:
        for row in score_rows(file, gym or (last_gym.recall() if scorer is None else None), scorer):
            errors += row.error is not None
            print(json.dumps(_as_json(row)), flush=waiting)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if errors:
        raise ScorerError(f'The scorer failed on {errors} of the rows. Each has an "error", and null for its reward.')


def _as_json(row: ScoredRow) -> dict[str, Any]:
    named = {} if row.task_id is None else {"task_id": row.task_id}
    if row.score is None:
        return named | {"reward": None, "parts": {}, "why": row.error, "error": row.error}
    return named | {"reward": row.score.reward, "parts": row.score.parts, "why": row.score.why}


def audit(
    gym: Annotated[Path | None, typer.Argument(help="The gym to attack.", show_default=_LAST)] = None,
    scorer: Annotated[str | None, typer.Option(help=f"Try another reward on its tasks. {_SCORER}")] = None,
    accept: Annotated[str, typer.Option(help="Attacks that may beat their limit, as NAME or NAME@FAMILY.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print the audit as JSON.")] = False,
) -> None:
    """Score the references, rewordings of them, and answers that know nothing. Exits 1 if the reward can be gamed."""
    found = auditing.audit(gym or last_gym.recall(), scorer, accept)
    if as_json:
        print(json.dumps(found.model_dump(mode="json"), indent=2))
    else:
        say(*_table(found))
    if found.failures():
        raise GymcError(why_failed(found))


def _table(found: RewardAudit) -> Iterator[str]:
    width = max((len(trial.name) for trial in found.trials), default=0)
    for family, scorer in found.scorers.items():
        yield f"{family}, scored by {scorer}"
        yield f"  {'Play':{width}}  Tasks   Mean  Limit"
        for trial in (trial for trial in found.trials if trial.family == family):
            side = "at least" if trial.kind in ("reference", "rewording") else "at most"
            figures = f"{trial.tasks:5}  {trial.mean:5.2f}  {side} {trial.limit:.2f}"
            yield f"  {trial.name:{width}}  {figures}  {_outcome(trial)}".rstrip()
            if trial.worst:
                yield f"    {trial.worst.reward:.2f} for {trial.worst.response[:100]!r} on {trial.worst.task_id}"
        yield from (f"  {agreement(parts)}." for parts in found.agreeing_parts.get(family, ()))
        if earned := found.shortcuts.get(family):
            yield "  On the holdout, shortcuts earn: " + ", ".join(
                f"{name} {mean:.2f}" for name, mean in earned.items()
            )
        yield ""
    if found.dropped:
        counts = ", ".join(f"{count} {family}" for family, count in found.dropped.items())
        yield f"Tasks that the build dropped because an attack wins them: {counts}"
    yield "Failed" if found.failures() else "Passed, but for what was accepted" if found.accepted() else "Passed"


def _outcome(trial: Trial) -> str:
    return "" if trial.passed else "accepted" if trial.accepted else "strict" if trial.kind == "rewording" else "FAILS"
