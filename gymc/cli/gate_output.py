"""Gates as the terminal shows them."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain

from gymc.cli.terminal import duration
from gymc.cli.text_tables import SCALE, bounds, change, drawn, level, share, shortened, table, two
from gymc.compiler.tasks.split_audit import Audit
from gymc.evalgates.task_sets import exam_gates
from gymc.store.files import read_model
from gymc.store.manifests import CARD
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.gate import EXAM, GateResult, RuleResult, Summary
from gymc.workbench.report import REPORT

MARKS = {"pass": "✓", "fail": "✗", "inconclusive": "?"}
WORST_RULES = 5
WIDTH = 118
_AXIS = f"0{'| shortcut ● reward':^{SCALE - 2}}1"


def rewards(rows: Sequence[tuple[str, Summary]], interval: str = "interval") -> Iterator[str]:
    cells = [
        {
            "": name,
            "tasks": str(summary.tasks),
            "reward": two(summary.reward.mean),
            interval: bounds(summary.reward),
            "guessing": two(summary.blind_reward),
            "shortcut": two(summary.shortcut_reward) if any(each.shortcuts for _, each in rows) else "",
            _AXIS: drawn(summary.reward, summary.shortcut_reward),
            "accuracy": share(summary.accuracy),
            "twins": share(summary.twin_accuracy),
            "parsed": share(summary.parsed),
            "judge": share(summary.second_opinion),
        }
        for name, summary in rows
    ]
    return table(cells)


def gains(result: GateResult) -> Iterator[str]:
    found = {
        "over step 0": result.gain,
        "from the warm-up": result.warmup_gain,
        "from RL": result.rl_gain,
        "beyond format": result.gain_beyond_format,
    }
    if result.gain:
        yield ""
        yield f"Gain on {result.split}, paired by task, with its {level(result.confidence)} interval"
        yield from (f"  {name:<18}{change(estimate)}" for name, estimate in found.items() if estimate)


def without_the_rule(result: GateResult) -> Iterator[str]:
    if (found := result.without_rule) and found.tasks:
        yield ""
        yield f"Without the rule, on {found.tasks} tasks of {result.split} that apply one"
        kept, read = share(found.accuracy), share(found.accuracy_with_rule)
        yield f"  {kept} are right with an unrelated passage, and {read} with the real one."
        yield f"  The rule adds {change(found.difference)}."


def worst_rules(results: Sequence[GateResult], most: int) -> Iterator[str]:
    rules = sorted((rule for result in results for rule in result.rules), key=_worst_first)
    shown = [rule for rule in rules if rule.summary.reward.mean < 1 or most >= len(rules)][:most]
    if not shown:
        return
    yield ""
    yield f"Worst rules ({len(shown)} of {len(rules)})"
    rows = [
        {
            "rule": shortened(f"{rule.rule} {rule.title}".strip(), 52),
            "pages": _pages(rule.pages),
            "tasks": str(rule.summary.tasks),
            "reward": two(rule.summary.reward.mean),
            "accuracy": share(rule.summary.accuracy),
            "twins": share(rule.summary.twin_accuracy),
            "parsed": share(rule.summary.parsed),
        }
        for rule in shown
    ]
    yield from table(rows)


def _worst_first(rule: RuleResult) -> tuple[bool, float, int]:
    unscored = rule.summary.errors == rule.summary.episodes
    return unscored, 0 if unscored else rule.summary.reward.mean, -rule.summary.tasks


def _pages(pages: Sequence[int]) -> str:
    return "–".join(map(str, dict.fromkeys([min(pages), max(pages)]))) if pages else ""


def checks(result: GateResult, heading: str = "Gate") -> Iterator[str]:
    unit = "questions" if result.split.startswith(EXAM) else "tasks"
    needed = f". Too few {unit} to tell: about {result.tasks_needed:,} are needed" if result.tasks_needed else ""
    needed += ". It measured recall alone" * result.recall_only
    yield ""
    yield f"{heading}: {result.outcome}{needed}"
    width = max(len(check.name) for check in result.checks)
    for check in result.checks:
        head = f"  {MARKS[check.outcome]} {check.name:<{width}}  "
        figure = f"{change(check.difference)}  " if check.difference else ""
        yield from textwrap.wrap(figure + check.why, WIDTH, initial_indent=head, subsequent_indent=" " * len(head))


def of_run(run: RunFolder) -> Iterator[str]:
    gates, last = run.gates(), run.manifest.checkpoints[-1]
    ending = "Finished" if run.manifest.status == "finished" else f"A gate stopped the run at step {last.step}"
    yield f"{ending} after {duration(last.seconds)}. {run.manifest.model.name} on the holdout:"
    yield ""
    exams = exam_gates(run).values()
    others = [(f"{g.split}, {g.checkpoint}", g.overall) for own in (run.gates("transfer"), *exams) for g in own]
    yield from rewards([*((gate.checkpoint, gate.overall) for gate in gates), *others])
    for *_, exam in exams:
        yield from chain(gains(exam), without_the_rule(exam), checks(exam, f"Gate on {exam.split}"))
    yield from gains(gates[-1])
    yield from without_the_rule(gates[-1])
    yield from worst_rules(gates[-1:], WORST_RULES)
    yield from checks(gates[-1])
    yield ""
    audit = read_model(Audit, run.gym.path / "audit.json")
    warnings = (*(audit.reading.warnings if audit.reading else ()), *audit.warnings)
    yield from (f"Warning: {warning}" for warning in warnings)
    yield f"Report        {run.path / REPORT}"
    yield f"Model card    {run.path / CARD}"
    yield f"Dataset card  {run.gym.path / CARD}"
    yield f"Adapter       {run.path / 'adapter'}"
    yield f"Every answer  {run.path / LEDGER}"
