"""`report.html`: a run in one file, which has no script and loads nothing."""

from __future__ import annotations

import base64
import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gymc.cards.charts import NARROW, WIDE
from gymc.cards.escaping import share
from gymc.cards.plots import plots
from gymc.compiler.tasks.split_audit import Audit
from gymc.errors import InputError
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.task_sets import all_gates, exam_gates
from gymc.seeds import digest
from gymc.store.files import read_model
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.episode import Episode
from gymc.types.gate import Estimate
from gymc.types.task import Task
from gymc.workbench.cautions import cautions
from gymc.workbench.views.pairs import Change, change_of
from gymc.workbench.views.tasks import question_of

REPORT = "report.html"
EXAMPLES = 3
"""Of each kind of change."""
LONGEST = 1600


class ReportExample(NamedTuple):
    task: Task
    before: Episode
    after: Episode


def report_html(run: RunFolder) -> str:
    """The same records always give the same text. The folder's name and place are not in it."""
    if not (gates := run.gates()):
        raise InputError(f"{run.path}: has held no gate yet, so there is nothing to report. Let it train.")
    gym, transfer = run.gym, run.gates("transfer")
    audit = read_model(Audit, gym.path / "audit.json")
    examples = _examples(run, gates[0].checkpoint, gates[-1].checkpoint) if len(gates) > 1 else {}
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"figure": _figure, "share": _share, "bounds": _bounds, "cut": _cut, "question": question_of}
    return templates.get_template("report.html.j2").render(
        run=run.manifest,
        config=run.config,
        gym=gym.manifest,
        audit=audit,
        cautions=list(cautions(run.config, gym.manifest, audit, all_gates(run))),
        gates=gates,
        transfer=transfer,
        exams=exam_gates(run),
        plots=_encoded(plots(run, WIDE)),
        narrow_plots=_encoded(plots(run, NARROW)),
        changes=Counter({change: len(own) for change, own in examples.items()}),
        examples={change: own[:EXAMPLES] for change, own in examples.items()},
    )


def _encoded(drawn: dict[str, str]) -> dict[str, str]:
    return {Path(name).stem: base64.b64encode(svg.encode()).decode() for name, svg in drawn.items()}


def _examples(run: RunFolder, first: str, last: str) -> dict[Change, list[ReportExample]]:
    """In the order of a hash of their ids, so that none is shown for its looks."""
    tasks, found = run.gym.tasks_by_id, dict[Change, list[ReportExample]]()
    episodes = [e for e in read_ledger(run.path / LEDGER) if e.split == "holdout" and e.checkpoint in (first, last)]
    before, after = ({e.task_id: e for e in episodes if e.checkpoint == name} for name in (first, last))
    for name in sorted(before.keys() & after.keys(), key=digest):
        example = ReportExample(tasks[name], before[name], after[name])
        found.setdefault(change_of(example.before, example.after), []).append(example)
    return found


def _share(value: float | None) -> str:
    return _figure(value) if value is None or math.isnan(value) else share(value)


def _figure(value: float | None, form: str = ".2f") -> str:
    if value is None or math.isnan(value):
        return "–"
    return format(value, form.replace(".", "z.")).replace("-", "−")


def _bounds(estimate: Estimate, form: str = ".2f") -> str:
    known = estimate.low is not None
    return f"{_figure(estimate.low, form)} to {_figure(estimate.high, form)}" if known else "no interval"


def _cut(text: str) -> str:
    """From the middle, since a prompt ends with its question and a reply with its answer."""
    if len(text) <= LONGEST:
        return text
    return f"{text[: LONGEST // 4]} … ({len(text) - LONGEST:,} more characters) … {text[-3 * LONGEST // 4 :]}"
