"""`report.html`: a run in one file, which has no script and loads nothing."""

from __future__ import annotations

import base64
import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gymc.cards.escaping import share
from gymc.cards.plots import plots
from gymc.compiler.tasks.split_audit import Audit
from gymc.errors import InputError
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.task_sets import exam_gates
from gymc.seeds import digest
from gymc.store.files import read_model
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.episode import Episode
from gymc.types.gate import Estimate
from gymc.types.task import Task
from gymc.workbench.views.pairs import Change, change_of

REPORT = "report.html"
EXAMPLES = 3
"""Of each kind of change."""
LONGEST = 1200


class ReportExample(NamedTuple):
    task: Task
    before: Episode
    after: Episode


def report_html(run: RunFolder) -> str:
    """The same records always give the same text. The folder's name and place are not in it."""
    if not (gates := run.gates()):
        raise InputError(f"{run.path}: has held no gate yet, so there is nothing to report. Let it train.")
    gym, transfer = run.gym, run.gates("transfer")
    examples = _examples(run, gates[0].checkpoint, gates[-1].checkpoint) if len(gates) > 1 else {}
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"figure": _figure, "share": _share, "bounds": _bounds, "cut": _cut}
    return templates.get_template("report.html.j2").render(
        run=run.manifest,
        config=run.config,
        gym=gym.manifest,
        audit=read_model(Audit, gym.path / "audit.json"),
        gates=gates,
        transfer=transfer,
        exams=exam_gates(run),
        plots={Path(name).stem: base64.b64encode(svg.encode()).decode() for name, svg in plots(run).items()},
        changes=Counter({change: len(own) for change, own in examples.items()}),
        examples={change: own[:EXAMPLES] for change, own in examples.items()},
    )


def _examples(run: RunFolder, first: str, last: str) -> dict[Change, list[ReportExample]]:
    """In the order of a hash of their ids, so that none is shown for its looks."""
    tasks, found = run.gym.tasks_by_id, dict[Change, list[ReportExample]]()
    episodes = [e for e in read_ledger(run.path / LEDGER) if e.split == "holdout" and e.checkpoint in (first, last)]
    before, after = ({e.task_id: e for e in episodes if e.checkpoint == name} for name in (first, last))
    for name in sorted(before.keys() & after.keys(), key=digest):
        example = ReportExample(tasks[name], before[name], after[name])
        found.setdefault(change_of(example.before, example.after), []).append(example)
    return found


def _share(value: float) -> str:
    return _figure(value) if math.isnan(value) else share(value)


def _figure(value: float | None, form: str = ".2f") -> str:
    return "–" if value is None or math.isnan(value) else format(value, form).replace("-", "−")


def _bounds(estimate: Estimate, form: str = ".2f") -> str:
    known = estimate.low is not None
    return f"{_figure(estimate.low, form)} to {_figure(estimate.high, form)}" if known else "too few for an interval"


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}… ({len(text) - LONGEST:,} more characters)"
