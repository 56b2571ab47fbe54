"""A spec's stages in order: program → review → worked examples → drafts, and then `assemble`."""

from __future__ import annotations

from dataclasses import dataclass

from gymc.compiler.rules.as_provisions import rules_of, unprinted
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.examples import check_examples
from gymc.compiler.rules.program import Program
from gymc.compiler.scenarios.phrasing import listing
from gymc.compiler.tasks.assembly import Winnable, assemble
from gymc.compiler.tasks.spec_tasks import spec_drafts
from gymc.compiler.tasks.split_audit import Audit
from gymc.config import BuildConfig
from gymc.progress import SILENT, Progress
from gymc.types.rule import Rule
from gymc.types.task import Split, Task


@dataclass(frozen=True)
class CompiledSpec:
    rules: tuple[Rule, ...]
    executable: int
    """How many of the rules have logic."""
    splits: dict[Split, list[Task]]
    audit: Audit


def compile_spec(
    program: Program, config: BuildConfig, progress: Progress = SILENT, winnable: Winnable | None = None
) -> CompiledSpec:
    found = review(program)
    check_examples(program, found.contradictions)
    rules, warnings, withheld = rules_of(program), found.warnings, set()
    for rule in program.rules:
        if numbers := list(dict.fromkeys(unprinted(rule))):
            withheld.add(rule)
            problem = f"the logic of {rule.label} uses {listing(numbers, 'and')}, which its text does not give"
            cure = "No computed task shows it until the two agree, or `text` is removed."
            warnings.append(program.file.say((*rule.place, "text"), f"{problem}. {cure}"))
    drafts = spec_drafts(program, rules, found.contradictions, withheld, config, progress)
    executable = [rule for rule in program.rules if rule.formula or rule.act.variables]
    shown = {label for draft in drafts for label in draft.rules}
    for rule in executable if not config.mix else ():
        if rule.label not in shown and rule not in withheld and rule.sort != "term":
            warnings.append(program.file.say(rule.place, f"{rule.label} gives no computed task. {_cause(rule.sort)}"))
    assembled = assemble(
        list(rules.values()),
        drafts,
        config,
        name=program.file.name,
        title=program.title,
        language=config.language or "en",
        norms=len(executable),
        progress=progress,
        winnable=winnable,
    )
    audit = assembled.audit.model_copy(update={"warnings": (*warnings, *assembled.audit.warnings)})
    return CompiledSpec(tuple(rules.values()), len(executable), assembled.splits, audit)


def _cause(sort: str) -> str:
    if sort == "may":
        return "A permission gives tasks with the rule that it `overrides`."
    if sort == "amount":
        return "It needs a variable, a unit, and a result that can be written exactly: try `round` or `unit`."
    return "Check that `min` and `max` let it be both kept and broken, and that it shows no rule with a warning."
