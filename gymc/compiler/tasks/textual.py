"""The families that need no parsing, and so work in any language."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from gymc.compiler.tasks.altered_family import altered
from gymc.compiler.tasks.cloze_family import cloze
from gymc.compiler.tasks.definition_family import definition_drafts
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.lists import lists_of
from gymc.compiler.tasks.locate_family import locate
from gymc.compiler.tasks.order_family import order
from gymc.compiler.tasks.passages import SUBSTANTIAL, Concordance, Passage
from gymc.compiler.tasks.procedure_family import STEPS, next_step_drafts
from gymc.compiler.tasks.setting import Setting
from gymc.compiler.tasks.substitutes import Substitutes
from gymc.config import BuildConfig
from gymc.progress import Progress
from gymc.scorers.registry import score
from gymc.seeds import random_for
from gymc.types.rule import Rule

AMPLE = 50
"""Computed tasks. A book with fewer needs every other family to make a gym."""
SHORT = 3
"""Sentences."""

Family = Callable[[Passage, Setting], Draft | None]
TURNS: tuple[Family, ...] = (locate, cloze, altered, locate, cloze)
"""A rule's sentences go to these in turn. `altered` has one turn, as it makes two tasks."""


def textual_drafts(
    rules: Sequence[Rule],
    concordance: Concordance,
    transfer: Collection[str],
    config: BuildConfig,
    language: str,
    title: str,
    progress: Progress,
    computed: Sequence[Draft] = (),
) -> Iterator[Draft]:
    """With enough `computed` tasks, what matching strings would win is asked only of a rule with nothing else."""
    applying, applied = (
        sum(len(draft.tasks) for draft in computed),
        {name for draft in computed for name in draft.rules},
    )
    is_ample = not config.mix and applying >= max(AMPLE, len(rules) / 2, config.tasks or 0)
    most = min(config.passages_per_rule, max(1, applying // (2 * len(rules)))) if is_ample else config.passages_per_rule
    families = [family for family in TURNS if config.makes(family.__name__)]
    substitutes = Substitutes((rule.text for rule in rules), language)
    # Distractors come from a rule's own side, or "the label that training never showed" would be a winning guess.
    sides = {side: [rule for rule in rules if (rule.id in transfer) == side] for side in (False, True)}
    for listed in lists_of(rules, transfer):
        if not is_ample or STEPS.search(listed.lead_in):
            yield order(listed, config.seed)
        yield from next_step_drafts(listed) if language == "en" else ()
    yield from definition_drafts(rules, transfer, title, config.seed)
    for done, rule in enumerate(rules if families else (), 1):
        rng = random_for(config.seed, "textual", rule.id)
        setting = Setting(concordance, substitutes, sides[rule.id in transfer], rng)
        passages = concordance.passages[rule.id]
        if is_ample:
            gaps = _of_sentences(passages, [cloze], setting, most)
            yield from gaps or ([] if rule.id in applied else _of_sentences(passages, families, setting, 1))
        else:
            yield from _of_sentences(passages, families, setting, most)
        progress.update("Writing tasks", done, len(rules))


def _faults(passage: Passage) -> tuple[bool, bool]:
    return passage.is_flawed, len(passage.text) < SUBSTANTIAL


def _of_sentences(own: list[Passage], families: list[Family], setting: Setting, most: int) -> list[Draft]:
    """Each passage serves one family, so that no task shows the answer to another."""
    passages = sorted(setting.rng.sample(own, len(own)), key=_faults)
    first = setting.rng.randrange(len(families))
    drafts: list[Draft] = []

    def is_sound(draft: Draft | None) -> bool:
        """The reward audit drops what copying the rule wins, and a short rule would have nothing left."""
        tasks = draft.tasks if draft and len(own) <= SHORT else ()
        return bool(draft) and not any(score(task, own[0].rule.text).reward for task in tasks)

    for passage in passages:
        if len(drafts) == most or (drafts and any(_faults(passage))):
            break
        turn = dict.fromkeys(families[(first + len(drafts) + shift) % len(families)] for shift in range(len(families)))
        if draft := next(filter(is_sound, (family(passage, setting) for family in turn)), None):
            drafts.append(draft)
    if own and not drafts and altered in families:
        longest = max(own, key=lambda passage: (not passage.is_flawed, len(passage.text)))
        drafts += filter(None, [altered(longest, setting, at_any_cost=True)])
    return drafts
