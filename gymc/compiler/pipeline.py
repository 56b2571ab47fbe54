"""The compiler's stages in order: rules → norms → drafts, and then `assemble`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.authoring.norms import Proposed, propose_norms
from gymc.compiler.authoring.replies import Replies
from gymc.compiler.authoring.rewording import Reworder
from gymc.compiler.authoring.skipped_sentences import MARK
from gymc.compiler.extraction.extract import Extraction, extract_norms
from gymc.compiler.reading import Rulebook
from gymc.compiler.tasks.assembly import Winnable, assemble
from gymc.compiler.tasks.compute_family import compute_drafts
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.procedure_family import procedure_drafts
from gymc.compiler.tasks.split_audit import Audit, ProposalCounts
from gymc.compiler.tasks.verdict_family import verdict_drafts
from gymc.config import BuildConfig
from gymc.progress import SILENT, Progress
from gymc.types.norm import Norm
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

WIDENINGS = (1, 2, 4, 16)
"""The limits for a norm and for a rule are multiplied by each in turn, until there are as many tasks as asked for."""


@dataclass(frozen=True)
class Understood:
    """A rulebook's norms before any correction."""

    extraction: Extraction
    """With the proposed norms among the others."""
    proposed: Proposed


@dataclass(frozen=True)
class Compiled:
    norms: tuple[Norm, ...]
    splits: dict[Split, list[Task]]
    audit: Audit


def understand(rules: Sequence[Rule], language: str, replies: Replies | None = None) -> Understood:
    extraction = extract_norms(rules) if language == "en" else Extraction((), ())
    if not replies:
        return Understood(extraction, Proposed((), Counter()))
    proposed = propose_norms(rules, extraction.skipped, replies)
    positions = {rule.id: index for index, rule in enumerate(rules)}
    norms = sorted((*extraction.norms, *proposed.norms), key=lambda norm: positions[norm.rule])
    return Understood(extraction.replaced_by(norms), proposed)


def compile_rulebook(
    rulebook: Rulebook,
    config: BuildConfig,
    progress: Progress = SILENT,
    corrected: Sequence[Norm] | None = None,
    *,
    replies: Replies | None = None,
    understood: Understood | None = None,
    winnable: Winnable | None = None,
) -> Compiled:
    """`corrected` is a person's norms, which stand in for the others. `understood` saves finding those again."""
    understood = understood or understand(rulebook.rules, rulebook.language, replies)
    rules, found = {rule.id: rule for rule in rulebook.rules}, understood.extraction
    origins = dict.fromkeys(found.norms, "built-in") | dict.fromkeys(understood.proposed.norms, "model-proposed")
    final = found if corrected is None else found.replaced_by(corrected)
    reworder = Reworder(replies, share=config.reword_share, seed=config.seed) if replies else None

    def drafts(norms: Sequence[Norm], config: BuildConfig) -> list[Draft]:
        made = [d for n in norms for d in _drafts(rules[n.rule], n, config, origins.get(n, _edited(n)))]
        return reworder.reworded(made) if reworder else made

    for factor in WIDENINGS:
        limits = {name: getattr(config, name) * factor for name in ("twins_per_norm", "passages_per_rule")}
        widened = config.model_copy(update=limits)
        assembled = assemble(
            rulebook.rules,
            drafts(found.norms, widened),
            widened,
            name=rulebook.sources[0].name,
            title=rulebook.title,
            language=rulebook.language,
            norms=len(final.norms),
            skipped=final.skipped,
            corrected=None if corrected is None else drafts(final.norms, widened),
            progress=progress,
            winnable=winnable,
        )
        if assembled.supply >= (config.tasks or 0):
            break
    asked = {task.norm for tasks in assembled.splits.values() for task in tasks}
    idle = [
        f"The corrected norm {norm.id} gives no task. Check its facts in rules.yaml, and --mix."
        for norm in final.norms
        if norm not in origins and norm.id not in asked
    ]
    warnings = (*assembled.audit.warnings, *idle)
    update: dict[str, object] = {"reading": rulebook.report, "pages": rulebook.pages, "warnings": warnings}
    if replies and reworder and replies.models:
        update["proposals"] = ProposalCounts(
            models=tuple(sorted(replies.models)),
            norms=dict(sorted(understood.proposed.outcomes.items())),
            rewordings=dict(sorted(Counter(reworder.outcomes.values()).items())),
        )
    return Compiled(final.norms, assembled.splits, assembled.audit.model_copy(update=update))


def _edited(norm: Norm) -> str:
    return "model-proposed, edited" if MARK in norm.id else "edited"


def _drafts(rule: Rule, norm: Norm, config: BuildConfig, origin: str) -> Iterator[Draft]:
    if config.makes("verdict"):
        yield from verdict_drafts(rule, norm, most=config.twins_per_norm, seed=config.seed, origin=origin)
    if config.makes("compute"):
        yield from compute_drafts(rule, norm, seed=config.seed, origin=origin)
    if config.makes("procedure"):
        yield from procedure_drafts(rule, norm, origin)
