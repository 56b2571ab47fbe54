"""What each command prints when it is done."""

from __future__ import annotations

from collections.abc import Iterator

from gymc.cli.terminal import duration
from gymc.compiler.audit import Audit
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import CARD
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.gate import GateResult, Summary

MOST_GAPS = 6


def of_gym(gym: GymFolder) -> Iterator[str]:
    counts, audit = gym.manifest.counts, read_model(Audit, gym.path / "audit.json")
    coverage, gaps = audit.coverage, audit.reading.gaps
    yield f"Built {gym.path} from {gym.manifest.title}"
    yield f"  Rules     {counts.rules}; {audit.reading.unassigned_share:.0%} of the text belongs to no rule"
    more = f", and {len(gaps) - MOST_GAPS} more in audit.json" if len(gaps) > MOST_GAPS else ""
    yield f"  Gaps      {', '.join(gaps[:MOST_GAPS]) or 'none in the numbering'}{more}"
    if gym.manifest.language == "en":
        skipped = f"sentences skipped: {len(coverage.skipped)} (audit.json says why)"
        yield f"  Norms     {counts.norms} in {coverage.rules_with_verdicts} rules; {skipped}"
    else:
        yield "  Norms     none, as only English rules are parsed"
    yield f"  Tasks     {counts.tasks}: " + ", ".join(
        f"{sum(n.values())} {name}" for name, n in counts.families.items()
    )
    yield "  Splits    " + ", ".join(f"{count} {split}" for split, count in counts.splits.items())
    yield from (f"  Warning   {warning}" for warning in audit.reading.warnings)
    yield f"  Card      {gym.path / CARD}"


def _row(name: str, summary: Summary) -> str:
    reward = summary.reward
    bounds = "" if reward.low is None else f"({reward.low:.2f} to {reward.high:.2f})"
    rest = f"{summary.blind_reward:>9.2f}{summary.parsed:>8.0%}"
    return f"  {name:<10}{summary.tasks:>6}  {reward.mean:.2f} {bounds:<15}{rest}"


_HEADER = f"  {'':<10}{'tasks':>6}  {'reward':<20}{'guessing':>9}{'parsed':>8}"


def _checks(result: GateResult) -> Iterator[str]:
    yield f"Gate: {result.outcome}"
    yield from (f"  {check.outcome:<13}{check.name}: {check.why}" for check in result.checks)


def of_evaluation(result: GateResult) -> Iterator[str]:
    yield f"{result.checkpoint} on {result.split}"
    yield _HEADER
    yield from (_row(name, summary) for name, summary in [*result.families.items(), ("all", result.overall)])
    yield from _checks(result)


def of_run(run: RunFolder) -> Iterator[str]:
    gates, last = run.gates(), run.manifest.checkpoints[-1]
    ending = "Finished" if run.manifest.status == "finished" else f"A gate stopped the run at step {last.step}"
    yield f"{ending} after {duration(last.seconds)}. {run.manifest.model.name} on the holdout:"
    yield _HEADER
    yield from (_row(gate.checkpoint, gate.overall) for gate in gates)
    yield from (_row("transfer", gate.overall) for gate in run.gates("transfer")[-1:])
    yield from _checks(gates[-1])
    warnings = read_model(Audit, run.gym.path / "audit.json").reading.warnings
    yield from (f"Warning: {warning}" for warning in warnings)
    yield f"Model card    {run.path / CARD}"
    yield f"Dataset card  {run.gym.path / CARD}"
    yield f"Adapter       {run.path / 'adapter'}"
    yield f"Every answer  {run.path / LEDGER}"
