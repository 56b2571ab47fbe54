"""The `order` family: put the items of a list back in the order in which the rule gives them."""

from __future__ import annotations

from string import ascii_uppercase

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft, answer, place, posed
from gymc.compiler.tasks.lists import Listed
from gymc.seeds import random_for


def order(listed: Listed, seed: int) -> Draft:
    rng, shown = random_for(seed, "order", listed.rule.id, listed.items), list(listed.items)
    while tuple(shown) == listed.items:  # Or reading the letters off would win.
        rng.shuffle(shown)
    letters = dict(zip(shown, ascii_uppercase, strict=False))
    right = ", ".join(letters[item] for item in listed.items)
    task = posed(
        "order",
        listed.rule,
        listed.passage,
        other_rules=listed.other_rules,
        scenario="\n".join(f"{letter}. {item}" for item, letter in letters.items()),
        reference_response=right,
        answer=answer(right),
        choices=tuple(letters.values()),
        spans=listed.spans,
    )
    key = comparable(" ".join(sorted(listed.items)))
    return Draft((task,), frozenset({key}), listed.passage, place(listed.rule, listed.path))
