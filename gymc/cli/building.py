"""`gymc build`."""

from __future__ import annotations

import getpass
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import gymc
from gymc.cli import last_gym
from gymc.cli.settings import with_settings
from gymc.cli.terminal import say, showing_progress
from gymc.compiler.reading import PasswordNeeded
from gymc.compiler.tasks.coverage import Coverage
from gymc.compiler.tasks.paragraph_coverage import NOT_RULES, stating_rules
from gymc.compiler.tasks.split_audit import ACCEPTED, Audit
from gymc.evalgates.checks import measures_recall
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import CARD

T = TypeVar("T")
MOST_GAPS = 6
MOST_WARNINGS = 20

Sources = Annotated[
    list[Path],
    typer.Argument(
        metavar="SOURCE", help="A rulebook's file, files or folder, a YAML rule spec, a task file, or a game's name."
    ),
]
GymOut = Annotated[Path | None, typer.Option(help="Folder for the gym.", show_default="gyms/NAME")]


def asking_for_password(work: Callable[[str | None, gymc.Progress], T]) -> T:
    try:
        with showing_progress() as progress:
            return work(None, progress)
    except PasswordNeeded:
        if not sys.stdin.isatty():
            raise
    password = getpass.getpass("Password of the PDF: ")
    with showing_progress() as progress:
        return work(password, progress)


@with_settings("build")
def build(sources: Sources, out: GymOut = None, *, config: gymc.Config) -> None:
    """Make a gym: write tasks with computed answers, split them and audit them."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # So that the staging folder is removed.
    gym = asking_for_password(
        lambda word, progress: gymc.build(sources, out, config.build, password=word, progress=progress)
    )
    last_gym.remember(gym.path)
    say(*of_gym(gym))


def of_gym(gym: GymFolder) -> Iterator[str]:
    counts, audit = gym.manifest.counts, read_model(Audit, gym.path / "audit.json")
    yield f"Built {gym.path} from {gym.manifest.title}"
    if audit.reading:
        gaps = audit.reading.gaps
        yield f"  Rules     {counts.rules}; {audit.reading.unassigned_share:.0%} of the text belongs to no rule"
        more = f", and {len(gaps) - MOST_GAPS} more in audit.json" if len(gaps) > MOST_GAPS else ""
        yield f"  Gaps      {', '.join(gaps[:MOST_GAPS]) or 'none in the numbering'}{more}"
    elif counts.rules:
        yield f"  Rules     {counts.rules}"
    if audit.reading and audit.coverage and (counts.norms or gym.manifest.language == "en"):
        skipped = f"sentences skipped: {len(audit.coverage.skipped)} (audit.json says why)"
        where = "" if audit.coverage.author else f" in {audit.coverage.rules_with_verdicts} rules"
        yield f"  Norms     {counts.norms}{where}; {skipped}"
    elif audit.reading:
        yield "  Norms     none, as only English rules are parsed without an author"
    if (coverage := audit.coverage) and coverage.paragraphs:
        yield from _of_paragraphs(coverage)
    elif coverage and coverage.modal_share is not None:
        yield (
            f"  Coverage  {coverage.modal_share:.0%} of the {coverage.modal_rules} rules with must, shall or may not "
            f"have verdict tasks; rules with no task: {len(coverage.rules_without_tasks)}"
        )
    yield f"  Tasks     {counts.tasks}: " + ", ".join(
        f"{sum(n.values())} {name}" for name, n in counts.families.items()
    )
    yield "  Splits    " + ", ".join(f"{count} {split}" for split, count in counts.splits.items())
    if audit.rewards and audit.rewards.shortcuts:
        best = ", ".join(f"{family} {max(own.values()):.2f}" for family, own in audit.rewards.shortcuts.items())
        yield f"  Shortcuts {best} on the holdout, which a gate must beat"
    if measures_recall(counts.rules, (family for family, own in counts.families.items() if own.get("holdout"))):
        yield "  Gates     no holdout task applies a rule, so a gate on them measures recall alone and cannot pass"
    if stories := audit.stories:
        yield f"  Stories   {stories.get(ACCEPTED, 0)} of {sum(stories.values())} accepted"
    if audit.proposals:
        norms = audit.proposals.norms
        yield f"  Proposals {norms.get(ACCEPTED, 0)} of {sum(norms.values())} norms accepted"
    for name, exam in audit.exams.items():
        passages = ", ".join(f"{count} {source}" for source, count in exam.passages.items())
        yield (
            f"  Exam      {name}: {exam.questions} questions; passages: {passages}; "
            f"train tasks left out as near repeats: {exam.train_left_out}"
        )
    if reviews := audit.reviews:
        yield (
            f"  Reviews   {reviews.approved_rules + reviews.approved_tasks} approved, "
            f"{reviews.rejected_rules + reviews.rejected_tasks} rejected, {reviews.stale} out of date; "
            f"{reviews.dropped_tasks} tasks left out"
        )
    warnings = [*(audit.reading.warnings if audit.reading else ()), *audit.warnings]
    yield from (f"  Warning   {warning}" for warning in warnings[:MOST_WARNINGS])
    if len(warnings) > MOST_WARNINGS:
        yield f"  Warning   and {len(warnings) - MOST_WARNINGS} more in audit.json"
    yield f"  Card      {gym.path / CARD}"


def _of_paragraphs(coverage: Coverage) -> Iterator[str]:
    stating = stating_rules(coverage.kinds)
    kinds = (f"{kind} {n.computed}/{n.paragraphs}" for kind, n in coverage.kinds.items() if kind not in NOT_RULES)
    if stating.paragraphs:
        yield (
            f"  Coverage  {stating.computed} of the {stating.paragraphs} paragraphs that "
            f"{'state' if coverage.author else 'seem to state'} a rule have computed tasks "
            f"({stating.computed / stating.paragraphs:.0%}): {', '.join(kinds)}"
        )
    if author := coverage.author:
        left_out = f"{len(author.left_out)} left out{' (audit.json says why)' if author.left_out else ''}"
        yield f"  Author    {', '.join(author.models)}: {author.accepted} rules accepted, {left_out}"
    elif unread := sum(p.reason is not None and p.kind != "definition" for p in coverage.paragraphs):
        yield (
            f"  Author    none. With --endpoint or --batch, a model drafts the duties, permissions, amounts and "
            f"tables among the {unread} paragraphs that have no computed task"
        )
