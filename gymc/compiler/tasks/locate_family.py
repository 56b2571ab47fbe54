"""The `locate` family: which of four rules a passage is from."""

from __future__ import annotations

from collections.abc import Callable

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft, answer, posed
from gymc.compiler.tasks.passages import SUBSTANTIAL, Passage
from gymc.compiler.tasks.setting import Setting
from gymc.scorers.reading import bare_label, mentions
from gymc.types.rule import Rule

OPTIONS = 4
OPENING = 10
"""Words by which a rule with no title is offered."""


def _title(rule: Rule) -> str:
    return "" if rule.title == rule.label else rule.title


def _section(rule: Rule) -> str:
    return f"(under “{rule.headings[-1].rstrip('.')}”)" if rule.headings and not _title(rule) else ""


def _opening(rule: Rule) -> str:
    words = rule.text.split()
    return f"(begins “{' '.join(words[:OPENING])} …”)" if len(words) > OPENING else ""


def locate(passage: Passage, setting: Setting) -> Draft | None:
    """Each option is a label with the rule's title, or else with its section, or else with its first words."""
    rule = passage.rule
    if len(passage.text) < SUBSTANTIAL or not setting.concordance.is_unique(passage):
        return None
    # A passage that is its rule's opening would be found by matching letters.
    later = len(rule.text[: passage.span.start].split()) >= OPENING
    cues = (_title,) if _title(rule) else (_opening, _section) if later else (_section,)
    for cue in cues:
        # So would one that prints its rule's heading, as no distractor's may suit it as well.
        if cue(rule) and not _prints_title(passage) and (options := _options(passage, cue, setting)):
            task = posed(
                "locate",
                rule,
                "",
                scenario=passage.text,
                reference_response=rule.label,
                answer=answer(rule.label),
                choices=tuple(option.label for option in options),
                distractors=tuple(option.id for option in options if option is not rule),
                spans=(passage.span,),
            )
            lines = "\n".join(f"{option.label} {cue(option)}" for option in options)
            return Draft((task,), frozenset({setting.concordance.key(passage)}), options=lines)
    return None


def _prints_title(passage: Passage) -> bool:
    """One word is the rule's topic, which any sentence on it will name."""
    title = comparable(_title(passage.rule))
    return " " in title and f" {title} " in f" {comparable(passage.text)} "


def _options(passage: Passage, cue: Callable[[Rule], str], setting: Setting) -> list[Rule]:
    words = _stems(passage.text)
    fit = len(words & _stems(cue(passage.rule)))
    options = [passage.rule]
    if mentions(passage.text, passage.rule.label):
        return []
    for other in setting.rng.sample(setting.neighbours, min(len(setting.neighbours), 8 * OPTIONS)):
        # An option that suits the passage as well as its own rule does would be a second right answer.
        suits = len(words & _stems(cue(other))) >= max(1, fit)
        # A bare heading has no such passage, and could be ruled out unread.
        bare = all(len(own.text) < SUBSTANTIAL for own in setting.concordance.passages[other.id])
        if not cue(other) or bare or suits or mentions(passage.text, other.label):
            continue
        if not any(_confusable(other, option, cue) for option in options):
            options.append(other)
        if len(options) == OPTIONS:
            return setting.rng.sample(options, OPTIONS)
    return []


def _stems(text: str) -> set[str]:
    return {word[:5] for word in comparable(text).split() if len(word) > 4} - {"under", "begin"}


def _confusable(one: Rule, other: Rule, cue: Callable[[Rule], str]) -> bool:
    if comparable(cue(one)) == comparable(cue(other)) or bare_label(one.label) == bare_label(other.label):
        return True
    return any(mentions(f"{a.label} {cue(a)}", b.label) or a.parent == b.id for a, b in ((one, other), (other, one)))
