"""An evaluation and a comparison as the terminal shows them."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from gymc.api.evaluate import Evaluation
from gymc.cli.gate_output import WORST_RULES, checks, gains, rewards, without_the_rule, worst_rules
from gymc.cli.terminal import printable, say
from gymc.cli.text_tables import bounds, change, level, share, shortened, table, two
from gymc.evalgates.comparison import Comparison, Paired
from gymc.evalgates.evaluation_folder import Conditions, deciding
from gymc.types.gate import Summary

OFTEN_CUT = 0.1
_STYLES = {
    r"^\S.*": "bold",
    r"^  ✓|(?<=: )pass$": "green",
    r"^  ✗|(?<=: )fail$": "red",
    r"^  \?|(?<=: )inconclusive\b": "yellow",
    r"[━●]": "cyan",
    r"·{2,}": "dim",
}


def show(lines: Iterable[str]) -> None:
    """In colour on a terminal. The lines stay text: nothing in them is read as markup."""
    if not sys.stdout.isatty():
        say(*lines)
        return
    console = Console(soft_wrap=True)
    for line in lines:
        text = Text(printable(line))
        for pattern, style in _STYLES.items():
            text.highlight_regex(pattern, style)
        console.print(text)


def of_evaluation(evaluation: Evaluation, rules: int = WORST_RULES) -> Iterator[str]:
    record, findings, result = evaluation.record, evaluation.findings, evaluation.result
    conditions = record.conditions
    harness = ", in the agent harness" if conditions.harness else ""
    yield f"{conditions.subject.name} on {' and '.join(', '.join(conditions.splits).rsplit(', ', 1))}{harness}"
    yield "  " + ", ".join([record.gym, *_conditions(conditions)])
    rows = [("all", findings.overall)] if len(conditions.splits) > 1 else []
    for split, own in findings.splits.items():
        rows.append((split, own.overall))
        if len(own.families) > 1 and split in conditions.splits:
            rows += [(f"  {family}", summary) for family, summary in own.families.items()]
    yield ""
    yield from rewards(rows, f"{level(result.confidence)} interval")
    yield ""
    yield from _attempts(rows, conditions.rollouts)
    yield ""
    if result.overall.baselines:
        yield f"  Knowing nothing earns  {_listed(result.overall.baselines)}"
    if result.overall.shortcuts:
        yield f"  Shortcuts earn         {_listed(result.overall.shortcuts)}"
    if result.ceilings:
        yield f"  Need not be beaten     {_listed(result.ceilings)}"
    family, largest = max(result.families.items(), key=lambda item: item[1].tasks)
    if parts := {name: mean for name, mean in largest.parts.items() if name not in ("correct", "parsed")}:
        yield f"  Parts of the score     {_listed(parts)}" + (f" (in {family})" if len(result.families) > 1 else "")
    if record.judge:
        yield f"  The judge              {record.judge}, as a second opinion that enters no reward and no check"
    yield from gains(result)
    judged = deciding(conditions.splits)
    for split in judged:
        yield from without_the_rule(findings.splits[split])
    yield from worst_rules([findings.splits[split] for split in judged], rules)
    for split in judged:
        yield from checks(findings.splits[split], "Gate" if len(judged) == 1 else f"Gate on {split}")
    yield ""
    if conditions.max_new_tokens and findings.overall.truncated > OFTEN_CUT:
        yield f"  The token limit cut off {share(findings.overall.truncated)} of the answers. Raise --max-new-tokens."
    if record.temperature_refused:
        yield "  The server refused that temperature, and sampled at its own."
    if findings.overall.errors:
        yield "  Add --resume to ask again for only the episodes that are errors."
    yield f"Result and answers: {evaluation.path}"


def _conditions(conditions: Conditions) -> Iterator[str]:
    if conditions.closed_book:
        yield "closed book"
    if conditions.rollouts > 1:
        yield f"{conditions.rollouts} rollouts a task"
    if conditions.max_new_tokens:
        yield f"temperature {conditions.temperature:g}" if conditions.temperature else "greedy"
        yield f"up to {conditions.max_new_tokens:,} tokens a turn"
    yield from (f"{name}={value}" for name, value in conditions.gym_settings.items())


def _listed(figures: dict[str, float]) -> str:
    return ", ".join(f"{name} {two(value)}" for name, value in figures.items())


def _attempts(rows: Sequence[tuple[str, Summary]], rollouts: int) -> Iterator[str]:
    sizes = sorted({k for _, summary in rows for k in summary.pass_at_k if k > 1 or rollouts == 1})[-3:]
    cells = [
        {
            "": name,
            "deviation": two(summary.deviation),
            "perfect attempts": share(summary.perfect_attempts),
            "perfect tasks": share(summary.perfect_tasks),
            **{f"pass@{k}": share(summary.pass_at_k.get(k)) for k in sizes},
            "turns": f"{summary.turns:.1f}" if (summary.turns or 1) > 1 else "",
            "tokens/turn": f"{summary.tokens_per_turn:.1f}" if summary.tokens_per_turn else "",
            "truncated": share(summary.truncated),
            "errors": str(summary.errors),
        }
        for name, summary in rows
    ]
    return table(cells)


def of_comparison(comparison: Comparison) -> Iterator[str]:
    overall = comparison.overall
    yield f"A  {comparison.first}"
    yield f"B  {comparison.second}"
    rows = [("all", overall)]
    for group in (comparison.splits, comparison.families):
        rows += [(f"  {name}", paired) for name, paired in group.items() if len(group) > 1]
    yield ""
    yield from _pairs(rows)
    if rules := [(shortened(name, 30), paired) for name, paired in comparison.rules.items() if paired.difference.mean]:
        yield ""
        yield "Rules where they differ most"
        yield from _pairs(rules[:WORST_RULES])
    yield ""
    yield from (f"  {note}" for note in comparison.notes)
    figure = f"B − A is {change(overall.difference)} on the same {overall.tasks} tasks."
    if comparison.better:
        yield f"{'A' if comparison.better == 'first' else 'B'} is better: {figure}"
    else:
        doubt = "Too few tasks to tell" if overall.difference.low is None else "Neither is shown to be better"
        yield f"{doubt}: {figure}"


def _pairs(rows: Sequence[tuple[str, Paired]]) -> Iterator[str]:
    cells = [
        {
            "": name,
            "tasks": str(paired.tasks),
            "A": two(paired.first),
            "B": two(paired.second),
            "B − A": two(paired.difference.mean, "+"),
            "95% interval": bounds(paired.difference, "+"),
            "A wins": str(paired.first_wins),
            "B wins": str(paired.second_wins),
        }
        for name, paired in rows
    ]
    return table(cells)
