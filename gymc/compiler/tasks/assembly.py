"""The stage that every source with rules ends in: drafts → text families → prompts → selection → splits → audit."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.extraction.extract import Skipped
from gymc.compiler.tasks.coverage import coverage
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.passages import Concordance, Quotations
from gymc.compiler.tasks.prompts import Composer
from gymc.compiler.tasks.selection import of_fewer_rules, select, sizes, thinned
from gymc.compiler.tasks.split_audit import Audit, leakage, linkage, without_orphans
from gymc.compiler.tasks.splits import choose_transfer, linked_rules, links_of, split, without_crossings
from gymc.compiler.tasks.textual import textual_drafts
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

Winnable = Callable[[Sequence[Task], Sequence[Rule]], Collection[str]]
"""Gives the ids of the tasks that the reward audit will drop."""


@dataclass(frozen=True)
class Assembled:
    splits: dict[Split, list[Task]]
    audit: Audit
    """With coverage, linkage, leakage and warnings."""
    supply: int
    """How many tasks there were to choose from, before any correction."""


def assemble(
    rules: Sequence[Rule],
    drafts: Iterable[Draft],
    config: BuildConfig,
    *,
    name: str,
    title: str,
    language: str = "en",
    norms: int = 0,
    skipped: Sequence[Skipped] = (),
    corrected: Sequence[Draft] | None = None,
    progress: Progress = SILENT,
    winnable: Winnable | None = None,
) -> Assembled:
    """Split tasks from `rules` and a source's own `drafts`, in time and memory linear in their number.

    Make the drafts' tasks with `posed` and give each draft its `passage`. A source that can make any number should
    offer somewhat more than `config.tasks`, as repeats are dropped before exactly that many are chosen.
    `corrected` is the drafts after a person's edit. The gym is laid out from `drafts`, and only what differs is then
    exchanged, so that every other task keeps its id, its prompt and its split. `name` is the file, for errors.
    """
    by_id, concordance, own = {rule.id: rule for rule in rules}, Concordance(rules), list(drafts)
    transfer, warnings = _transfer(rules, own, corrected or (), concordance, config)
    textual = list(textual_drafts(rules, concordance, transfer, config, language, title, progress, own))
    uncrossed = without_crossings(textual, transfer)
    if transfer and all(draft.rule in transfer for draft in _wanted([*own, *uncrossed], config)):
        transfer, warnings = frozenset(), ["No rule is in transfer, as that would leave no task to train on."]
        textual = uncrossed = list(textual_drafts(rules, concordance, transfer, config, language, title, progress, own))
    quotations = Quotations(
        passage for rule in rules if rule.id in transfer for passage in concordance.passages[rule.id]
    )

    def is_discreet(draft: Draft) -> bool:
        texts = (draft.passage, *(message.content for task in draft.tasks for message in task.prompt))
        return draft.rule in transfer or not any(map(quotations.in_prompt, texts))

    composer = Composer(filter(is_discreet, own), by_id, transfer, config, title)

    def usable(offered: Iterable[Draft]) -> list[Draft]:
        return list(_distinct(filter(is_discreet, map(composer.prompted, offered))))

    offered = _wanted([*own, *textual], config)
    supply = usable(_wanted([*own, *uncrossed], config))
    if config.tasks and winnable:  # Dropped after the choice, they would leave the count short.
        won = set(winnable([task for draft in supply for task in draft.tasks], rules))
        supply = [draft for draft in supply if won.isdisjoint(task.task_id for task in draft.tasks)]
    chosen, splits = _laid_out(supply, transfer, config)
    lost = sizes(offered).total() - sizes(supply).total() + sizes(chosen).total() - sum(map(len, splits.values()))
    warnings += _shortfalls(supply, config)
    if config.book == "closed" and transfer:
        warnings.append(
            "Closed-book tasks in transfer ask about rules that training never shows, so they need a guess."
        )
    if corrected is not None:
        before, after = set(map(_content, own)), set(map(_content, corrected))
        gone = {task.task_id for draft in own if _content(draft) not in after for task in draft.tasks}
        settled = {t.task_id: name for name, tasks in splits.items() for t in tasks if t.task_id not in gone}
        kept = [draft for draft in chosen if draft.id in settled]
        shares = {family: sizes(chosen)[family] / size for family, size in sizes(supply).items()}
        fresh = usable(draft for draft in _wanted(corrected, config) if _content(draft) not in before)
        merged = list(_distinct([*kept, *thinned(fresh, shares, config.seed)]))
        splits = without_orphans(split(merged, transfer, share=config.holdout_share, seed=config.seed, settled=settled))

    if not splits["train"]:
        cure = "Check --tasks and --mix." if config.tasks or config.mix else "Check --pages and --label-pattern."
        raise InputError(f"{name}: its rules have too little text to make tasks from. {cure}")
    if not splits["holdout"]:
        cure = "Raise --tasks or widen --mix." if config.tasks or config.mix else "Add rules, or evaluate on transfer."
        warnings.append(f"The holdout is empty, as no trained rule has a task to spare. {cure}")
    positions = {rule: index for index, rule in enumerate(by_id)}
    splits = {name: sorted(tasks, key=lambda task: positions[task.cluster]) for name, tasks in splits.items()}
    tasks = [task for tasks in splits.values() for task in tasks]
    cause = "was left out by --tasks or --mix" if config.tasks or config.mix else "gives no task of its own"
    audit = Audit(
        coverage=coverage(rules, tasks, norms=norms, skipped=skipped, dropped=lost, cause=cause),
        linkage=linkage(rules, tasks),
        leakage=leakage(rules, splits),
        warnings=tuple(warnings),
    )
    audit.require_passed(name)
    return Assembled(splits, audit, sizes(supply).total())


def _laid_out(
    supply: Sequence[Draft], transfer: Collection[str], config: BuildConfig
) -> tuple[list[Draft], dict[Split, list[Task]]]:
    """A small count that is spread over every rule leaves none a task to hold out, so it is spread over fewer."""
    chosen = latest = select(supply, config)
    splits = split(chosen, transfer, share=config.holdout_share, seed=config.seed)
    wanted = sizes(chosen)

    def is_thin() -> bool:
        return 2 * len(splits["holdout"]) < config.holdout_share * (len(splits["train"]) + len(splits["holdout"]))

    while config.tasks and is_thin():
        fewer = of_fewer_rules(supply, latest, transfer, config.seed)
        latest = select(fewer, config)
        short = sizes(latest) != wanted if config.mix else sizes(latest).total() < wanted.total()
        if short or len(fewer) == len(supply):
            break
        supply, other = fewer, split(latest, transfer, share=config.holdout_share, seed=config.seed)
        if len(other["holdout"]) > len(splits["holdout"]):
            chosen, splits = latest, other
    return chosen, splits


def _transfer(
    rules: Sequence[Rule],
    own: Sequence[Draft],
    corrected: Sequence[Draft],
    concordance: Concordance,
    config: BuildConfig,
) -> tuple[frozenset[str], list[str]]:
    links = links_of(own)
    executable = {rule for link in links for rule in link}
    transfer = choose_transfer(
        rules, executable, concordance, share=config.transfer_share, seed=config.seed, links=links
    )
    groups = linked_rules([rule.id for rule in rules], links | {draft.rules for draft in corrected})
    moved = [rule for group in groups if not transfer.issuperset(group) for rule in group if rule in transfer]
    warning = f"A correction links {', '.join(moved)} to a trained rule, so it left transfer and other tasks may move."
    return transfer.difference(moved), [warning] if moved else []


def _wanted(drafts: Sequence[Draft], config: BuildConfig) -> list[Draft]:
    return [draft for draft in drafts if config.makes(draft.family)]


def _content(draft: Draft) -> tuple[str, ...]:
    return tuple(task.model_dump_json() for task in draft.tasks)


def _distinct(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """Without repeats of an id, of a prompt, or of a scenario within a rule."""
    seen: set[object] = set()
    for draft in drafts:
        marks: set[object] = set()
        for task in draft.tasks:
            marks |= {task.task_id, task.prompt[-1].content, (task.family, draft.rule, task.scenario.casefold())}
        if len(marks) == 3 * len(draft.tasks) and seen.isdisjoint(marks):
            seen |= marks
            yield draft


def _shortfalls(supply: Sequence[Draft], config: BuildConfig) -> Iterator[str]:
    available = sizes(supply)
    if config.tasks and available.total() < config.tasks:
        yield f"{config.tasks} tasks were asked for, and the source gives only {available.total()} distinct ones."
    for family, weight in config.mix.items():
        wanted = round((config.tasks or 0) * weight / sum(config.mix.values()))
        if weight and available[family] < max(1, wanted):
            yield f"The source gives {available[family]} {family} tasks, which is too few for --mix."
