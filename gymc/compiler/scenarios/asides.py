"""Irrelevant facts. They are told as true, false or unknown, so that neither "not" nor "not known" marks an answer."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import cycle

from gymc.compiler.english.segmentation import comparable

UNKNOWN = "It is not known whether"
UNKNOWNS = (UNKNOWN, "It is unclear whether", "Nobody can say whether", "The record does not show whether")
ASIDES = (
    ("a bakery across town", "is open", "is not open"),
    ("the museum in the next town", "has a new exhibition", "does not have a new exhibition"),
    ("a cat in a distant garden", "is asleep", "is not asleep"),
    ("the morning newspaper", "mentions a flower show", "does not mention a flower show"),
    ("a choir in another city", "is rehearsing", "is not rehearsing"),
    ("the local cinema", "is showing a comedy", "is not showing a comedy"),
    ("a faraway orchard", "has a good harvest", "does not have a good harvest"),
    ("a bookshop in the capital", "sells postcards", "does not sell postcards"),
    ("the crossword in a magazine", "is difficult", "is not difficult"),
    ("a poet overseas", "is writing a sonnet", "is not writing a sonnet"),
    ("a café in another district", "serves pancakes", "does not serve pancakes"),
    ("the zoo in another country", "has a panda", "does not have a panda"),
    ("a neighbour’s cousin", "collects stamps", "does not collect stamps"),
    ("the village library", "lends jigsaws", "does not lend jigsaws"),
    ("a florist downtown", "stocks tulips", "does not stock tulips"),
    ("tonight’s television drama", "is a repeat", "is not a repeat"),
)


def asides(passage: str, rng: random.Random) -> Iterator[str]:
    """Sentences that share no word of substance with the passage, for as long as they are asked for."""
    taken = {word[:5] for word in comparable(passage).split() if len(word) > 2} - {"the", "has", "anoth"}
    fitting = [row for row in ASIDES if taken.isdisjoint(word[:5] for word in f"{row[0]} {row[1]}".split())]
    for subject, affirmed, denied in cycle(rng.sample(fitting, len(fitting))):
        text = rng.choice(
            [f"{subject} {affirmed}", f"{subject} {denied}", f"{rng.choice(UNKNOWNS)} {subject} {affirmed}"]
        )
        yield f"{text[0].upper()}{text[1:]}."
