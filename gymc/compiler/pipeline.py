"""A build from top to bottom: provisions and specs → one program → its checks → drafts → a gym's splits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from gymc.compiler.authoring.accounting import with_accounts
from gymc.compiler.authoring.author import Authoring
from gymc.compiler.authoring.authored_rules import AuthoredRules, authored_rules
from gymc.compiler.authoring.proposals.norms import Proposed, propose_norms
from gymc.compiler.authoring.proposals.replies import Replies
from gymc.compiler.authoring.storytelling import Storyteller
from gymc.compiler.english.phrasing import listing
from gymc.compiler.extraction.extract import Extraction, Skipped, extract_norms
from gymc.compiler.reading import Rulebook
from gymc.compiler.rules.as_provisions import rules_of, unprinted
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.conversion import spec_of
from gymc.compiler.rules.corrections import marked
from gymc.compiler.rules.examples import check_examples
from gymc.compiler.rules.joining import Entries, join
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.scenarios.stories import disputed_facts
from gymc.compiler.tasks.amended_twins import with_amended_twins
from gymc.compiler.tasks.assembly import Winnable, assemble
from gymc.compiler.tasks.coverage import recounted
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.spec_tasks import benches, computed_drafts, document_twins
from gymc.compiler.tasks.split_audit import Audit, ProposalCounts, leakage, linkage
from gymc.compiler.tasks.worked_reasoning import derivations, worked
from gymc.config import BuildConfig
from gymc.progress import SILENT, Progress
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

WIDENINGS = (1, 2, 4, 16)
"""A document's limits on tasks for a rule are multiplied by each in turn, until there are as many as asked for."""
_NO_TASK = {
    "may": "A permission gives tasks with the rule that it `overrides`.",
    "outcome": "It needs cases with two different answers, or one answer of a few words, or `options`.",
    "amount": "It needs a variable, a unit, and a result that can be written exactly: try `round` or `unit`.",
}
_REWORDINGS = (
    "{} stored rewordings in proposals.jsonl were not used, as gymc no longer writes the scenarios that they reword. "
    "Build with --endpoint or --batch for an author's stories."
)
_NO_VERDICT = "Check that `min` and `max` let it be both kept and broken, and that it shows no rule with a warning."


@dataclass(frozen=True)
class Understood:
    """A rulebook's executable rules before any correction."""

    entries: Entries
    skipped: tuple[Skipped, ...]
    proposed: Proposed
    authored: AuthoredRules


@dataclass(frozen=True)
class Compiled:
    rules: tuple[Rule, ...]
    """The document's provisions, then those that a spec adds."""
    executable: int
    """How many rules of the program have logic."""
    splits: dict[Split, list[Task]]
    audit: Audit


@dataclass(frozen=True)
class _Checked:
    program: Program
    rules: dict[Provision, Rule]
    benches: list[Bench]
    withheld: set[Provision]
    warnings: list[str]


def understand(
    provisions: Sequence[Rule],
    language: str,
    replies: Replies | None = None,
    specs: Sequence[Entries] = (),
    authoring: Authoring | None = None,
) -> Understood:
    """The extractor's rules, then an author's, then those of `specs`, each of which has an origin of its own."""
    authored = authored_rules(provisions, language, authoring) if authoring else AuthoredRules()
    extraction = extract_norms(provisions) if language == "en" else Extraction((), ())
    proposed = propose_norms(provisions, extraction.skipped, replies) if replies else Proposed((), Counter())
    positions = {rule.id: index for index, rule in enumerate(provisions)}
    norms = sorted((*extraction.norms, *proposed.norms), key=lambda norm: positions[norm.rule])
    norms = [norm for norm in norms if not authored.covers(norm.rule, norm.spans[-1])]
    own = Entries(*spec_of(norms), {norm.id: "model-proposed" for norm in proposed.norms})
    return Understood(join(provisions, [own, *authored.specs, *specs]), extraction.skipped, proposed, authored)


def compile_rulebook(
    rulebook: Rulebook,
    config: BuildConfig,
    progress: Progress = SILENT,
    corrected: Entries | None = None,
    *,
    replies: Replies | None = None,
    authoring: Authoring | None = None,
    understood: Understood | None = None,
    winnable: Winnable | None = None,
) -> Compiled:
    """`rulebook` has no rules where a spec is built alone. `corrected` is a person's edit of `understood.entries`.

    The gym is laid out as if nothing had been corrected, so that a correction moves no task of another rule.
    """
    understood = understood or understand(rulebook.rules, rulebook.language, replies, authoring=authoring)
    first = _checked(understood.entries, rulebook)
    final = first if corrected is None else _checked(marked(corrected, understood.entries), rulebook)
    rules = [*rulebook.rules, *(rule for key, rule in final.rules.items() if not key.anchor)]
    if not {rule.id for rule in rules}.issuperset(rule.id for rule in first.rules.values()):
        first = final  # A rule that was its own provision has been removed, so the old layout cannot be made.
    executable = [rule for rule in final.program.rules if rule.formula or rule.act.variables]
    storyteller = Storyteller(authoring or Authoring(), rulebook.title, config)

    for factor in WIDENINGS if rulebook.rules else WIDENINGS[:1]:
        limits = {name: getattr(config, name) * factor for name in ("twins_per_norm", "passages_per_rule")}
        widened, drafts, disputed = config.model_copy(update=limits), [], None
        for each in [first] if final is first else [first, final]:
            pairs = document_twins(each.benches, widened)
            if disputed is None:
                disputed = disputed_facts(each.program, chain.from_iterable(pairs.values()), config.seed)
            made = computed_drafts(
                each.program,
                each.rules,
                each.benches,
                widened,
                progress,
                pairs=pairs,
                withheld=each.withheld,
                disputed=disputed,
                total=None if rulebook.rules else config.tasks,
            )
            drafts.append(storyteller.retold(made))
        assembled = assemble(
            rules,
            drafts[0],
            widened,
            name=rulebook.sources[0].name if rulebook.rules else final.program.file.name,
            title=rulebook.title,
            language=rulebook.language,
            norms=len(executable),
            skipped=list(_skipped(understood, final.program)),
            corrected=None if final is first else drafts[-1],
            progress=progress,
            winnable=winnable,
        )
        if assembled.supply >= (config.tasks or 0):
            break

    derived = derivations(chain.from_iterable(drafts))
    splits = {name: worked(tasks, derived) for name, tasks in assembled.splits.items()}
    splits = with_amended_twins(splits, derived, config, lambda tasks: winnable(tasks, rules) if winnable else ())
    idle = _idle(final, executable, drafts[-1]) if not config.mix else ()
    warnings = (*understood.authored.warnings, *final.warnings, *idle, *assembled.audit.warnings)
    if replies and replies.rewordings:
        warnings += (_REWORDINGS.format(replies.rewordings),)
    update: dict[str, object] = {"warnings": warnings}
    update |= {"linkage": linkage(rules, [*chain(*splits.values())]), "leakage": leakage(rules, splits)}
    update["stories"] = storyteller.counts() or None
    assert assembled.audit.coverage
    tasks = [*chain(*splits.values())]
    coverage = recounted(assembled.audit.coverage, rules, tasks, "")  # With the amended twins.
    if rulebook.rules:
        coverage = with_accounts(coverage, rulebook, final.program, final.benches, understood.authored, tasks)
        update |= {"reading": rulebook.report, "pages": rulebook.pages}
    update["coverage"] = coverage
    if replies and replies.models:
        update["proposals"] = ProposalCounts(
            models=tuple(sorted(replies.models)),
            norms=dict(sorted(understood.proposed.outcomes.items())),
            rewordings={},
        )
    return Compiled(tuple(rules), len(executable), splits, assembled.audit.model_copy(update=update))


def _checked(entries: Entries, rulebook: Rulebook) -> _Checked:
    """The program, searched for contradictions and held to its worked examples and to its own text."""
    program = entries.program(rulebook.language)
    found, withheld = review(program), set()
    check_examples(program, found.contradictions)
    for rule in program.rules:
        if numbers := list(dict.fromkeys(unprinted(rule))):
            withheld.add(rule)
            problem = f"the logic of {rule.label} uses {listing(numbers, 'and')}, which its text does not give"
            cure = "`quote` takes in more" if rule.anchor else "`text` is removed"
            warning = f"{problem}. No computed task shows it until the two agree, or {cure}."
            found.warnings.append(program.file.say((*rule.place, "text"), warning))
    judges = list(benches(program, found.contradictions))
    return _Checked(program, rules_of(program, rulebook.rules), judges, withheld, found.warnings)


def _skipped(understood: Understood, program: Program) -> Iterator[Skipped]:
    """The duties that the extractor skipped or that a person removed, unless another author's rule covers them."""
    kept = {rule.label for rule in program.rules}
    removed = (
        Skipped(rule=entry.provision, span=entry.spans[-1], text=entry.text or "", reason="was removed from rules.yaml")
        for label, entry in understood.entries.rules.items()
        if entry.provision and label not in kept
    )
    written = [rule.anchor for rule in program.rules if rule.anchor and not rule.is_extracted]
    for each in (*understood.skipped, *removed):
        spans = (span for anchor in written if anchor.provision == each.rule for span in anchor.spans)
        if not any(span.start < each.span.end and each.span.start < span.end for span in spans):
            yield from () if understood.authored.covers(each.rule, each.span) else [each]


def _idle(checked: _Checked, executable: Sequence[Provision], drafts: Sequence[Draft]) -> Iterator[str]:
    passages = {(name, draft.passage) for draft in drafts for name in draft.rules}
    for rule in executable:
        if rule.is_extracted or rule in checked.withheld or rule.sort == "term":
            continue
        home, words = checked.rules[rule].id, rule.text if rule.anchor else ""
        if not any(name == home and words in passage for name, passage in passages):
            cause = _NO_TASK.get(rule.sort, _NO_VERDICT)
            yield checked.program.file.say(rule.place, f"{rule.label} gives no computed task. {cause}")
