"""The `altered` family: a quotation and its twin, in which one word or number was changed."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft, answer, as_twins, place, posed
from gymc.compiler.tasks.passages import Passage
from gymc.compiler.tasks.setting import AMOUNT, Setting

_ROUND = (2, 3, 4, 5, 6, 10, 12, 15, 20, 24, 25, 30, 40, 45, 50, 60, 75, 90)


def altered(passage: Passage, setting: Setting, *, at_any_cost: bool = False) -> Draft | None:
    """`at_any_cost` allows a change that reads badly, for a rule that would otherwise have no task."""
    text, whole = passage.text, f" {comparable(passage.rule.text)} "
    changes = (text[: found.start()] + new + text[found.end() :] for found, new in _edits(text, setting, at_any_cost))
    changed = next((each for each in changes if f" {comparable(each)} " not in whole), None)
    if changed is None:
        return None
    tasks = [
        posed(
            "altered",
            passage.rule,
            text,
            scenario=quotation,
            reference_response=label,
            answer=answer(label),
            choices=("exact", "altered"),
            spans=(passage.span,),
        )
        for quotation, label in setting.rng.sample([(text, "exact"), (changed, "altered")], 2)
    ]
    # Where labels repeat, two rules may print one sentence under one heading.
    shown = text if passage.rule.id == passage.rule.label else f"[{passage.rule.id}] {text}"
    return Draft(as_twins(*tasks), frozenset({setting.concordance.key(passage)}), shown, place(passage.rule))


def _edits(text: str, setting: Setting, at_any_cost: bool) -> Iterator[tuple[re.Match[str], str]]:
    """The changes that alter the meaning most come first."""
    rng, words = setting.rng, setting.substitutes
    telling = [(found, new) for found in AMOUNT.finditer(text) if (new := _other_number(found[0], rng))]
    for word, opposites in words.opposites(text):
        new = rng.choice(opposites)
        # As often one way as the other, or the rarer word of a pair would tell the answer.
        if rng.random() * words.counts[word[0]] < words.counts[new]:
            telling.append((word, new))
    yield from rng.sample(telling, len(telling))
    for neighbours in (2, 1, 0) if at_any_cost else (2, 1):
        edits = list(words.others(text, neighbours))
        yield from ((word, rng.choice(others)) for word, others in rng.sample(edits, len(edits)))
    if at_any_cost:
        vocabulary = list(words.counts) or ["0"]
        yield from ((word, rng.choice(vocabulary)) for word in re.finditer(r"\w+", text) for _ in range(3))


def _other_number(printed: str, rng: random.Random) -> str | None:
    """As round as the first, and never to or from 1, which would change the noun after it."""
    if re.fullmatch(r"1|0+|(?:1[89]|20)\d\d", printed):
        return None
    if printed.isdigit() and int(printed) in _ROUND:
        index = _ROUND.index(int(printed))
        return str(rng.choice([n for n in _ROUND[max(0, index - 2) : index + 3] if n != int(printed)]))
    position = len(printed.rstrip("0.,")) - 1
    if position < 0:
        return None
    digit = int(printed[position])
    lowest = 2 if len(printed) == 1 else 1
    new = rng.choice([other for other in range(digit - 3, digit + 4) if lowest <= other <= 9 and other != digit])
    return f"{printed[:position]}{new}{printed[position + 1 :]}"
