"""The `definition` family: which of a few meanings the text gives to a term."""

from __future__ import annotations

import random
import re
from collections.abc import Collection, Iterator, Sequence

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft, answer, posed
from gymc.compiler.tasks.glossary import Definition, definitions
from gymc.compiler.tasks.wording import GAP
from gymc.seeds import random_for
from gymc.types.rule import Rule

LETTERS = "ABCD"
FEWEST_OPTIONS = 3
TOO_ALIKE = 0.6
"""Two meanings that have this share of their words in common might both be right."""


def definition_drafts(rules: Sequence[Rule], transfer: Collection[str], title: str, seed: int) -> Iterator[Draft]:
    found = list(definitions(rules, title))
    sides = {side: [each for each in found if (each.rule.id in transfer) == side] for side in (False, True)}
    for asked in found:
        rng = random_for(seed, "definition", asked.rule.id, asked.term)
        options = _options(asked, sides[asked.rule.id in transfer], rng)
        if len(options) < FEWEST_OPTIONS:
            continue
        letter = LETTERS[options.index(asked)]
        task = posed(
            "definition",
            asked.rule,
            asked.meaning,
            scenario=asked.term,
            reference_response=letter,
            answer=answer(letter),
            choices=tuple(LETTERS[: len(options)]),
            distractors=tuple(dict.fromkeys(each.rule.id for each in options if each.rule is not asked.rule)),
            spans=(asked.span,),
        )
        lines = (f"{LETTERS[index]}. {_masked(each)}" for index, each in enumerate(options))
        yield Draft((task,), frozenset({comparable(asked.meaning)}), options="\n".join(lines))


def _options(asked: Definition, pool: Sequence[Definition], rng: random.Random) -> list[Definition]:
    options = [asked]
    for other in rng.sample(pool, min(len(pool), 5 * len(LETTERS))):
        # "Opposite the ____" is a blank that only a wrong option would have.
        if _term(asked).search(other.meaning):
            continue
        if len(options) < len(LETTERS) and not any(_confusable(other, option) for option in options):
            options.append(other)
    return rng.sample(options, len(options))


def _confusable(one: Definition, other: Definition) -> bool:
    first, second = (set(comparable(each.meaning).split()) for each in (one, other))
    same_term = comparable(one.term).removesuffix("s") == comparable(other.term).removesuffix("s")
    # "Skipper: see helm" makes the meaning of the one right for the other too.
    synonyms = any(
        len(a.meaning.split()) <= len(b.term.split()) + 3 and _term(b).search(a.meaning)
        for a, b in ((one, other), (other, one))
    )
    return same_term or synonyms or len(first & second) >= TOO_ALIKE * len(first | second)


def _term(definition: Definition) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(definition.term)}(?:e?s)?(?!\w)", re.IGNORECASE)


def _masked(option: Definition) -> str:
    """Its own term is not left to give it away, and no capital sets it apart."""
    meaning = _term(option).sub(GAP, option.meaning)
    return meaning[:1].upper() + meaning[1:]
