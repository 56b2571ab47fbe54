"""Plan a norm's scenarios so that the verdicts are even, and negation stands as often with one as with another.

"Does not" breaks a duty and keeps a ban, so in a book of duties it would give the answer away. Where a norm's own
facts do not even that out, some are told in reverse: "It is untrue that the guard does not lock the gate."
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gymc.compiler.scenarios.norm_cases import Case, Contrast, contrasts
from gymc.types.norm import Fact, Norm

DESPITE_UNKNOWN = 0.4
"""The share of norms with a case that complies whatever an unknown fact is. More would make "unknown" a cue."""
_NEGATION = re.compile(r"\b(?:not|no|never|neither|cannot|fewer)\b", re.IGNORECASE)
_FRAMED = "It is not the case"


@dataclass(frozen=True)
class Telling:
    """Pairs of twins that are worded alike."""

    contrast: Contrast
    pairs: tuple[tuple[Case, Case], ...]
    reversed: bool = False


def plan(norm: Norm, most: int, rng: random.Random) -> list[Telling]:
    """At most `most` pairs, and never fewer than the three that give each verdict its turn."""
    tellings: list[Telling] = []
    for telling in _tellings(contrasts(norm, rng), despite_unknown=rng.random() < DESPITE_UNKNOWN):
        if sum(len(each.pairs) for each in (*tellings, telling)) <= max(most, 3):
            tellings.append(telling)
    signs = [_sign(norm, telling.contrast) for telling in tellings]
    excess = sum(signs)
    heavy = [
        index
        for index, (telling, sign) in enumerate(zip(tellings, signs, strict=True))
        if sign * excess > 0 and _can_reverse(norm.facts[telling.contrast.index])
    ]
    for index in rng.sample(heavy, min(len(heavy), (abs(excess) + rng.randrange(2)) // 2)):
        tellings[index] = replace(tellings[index], reversed=True)
    return tellings


def _tellings(ordered: list[Contrast], *, despite_unknown: bool) -> Iterator[Telling]:
    """A contrast's pair of complies and violates, then each of those beside undetermined."""
    unknown: set[Case] = set()
    for contrast in ordered:
        complies, violates, undetermined = contrast.complies, contrast.violates, contrast.undetermined
        if violates:
            yield Telling(contrast, ((complies, violates),))
        if undetermined and violates and undetermined not in unknown:
            unknown.add(undetermined)
            yield Telling(contrast, ((complies, undetermined), (violates, undetermined)))
        elif undetermined and not violates and despite_unknown:
            despite_unknown = False
            yield Telling(contrast, ((complies, undetermined),))


def _sign(norm: Norm, contrast: Contrast) -> int:
    """1 if the twin that violates has more negations, −1 if it has fewer, and 0 if neither."""
    fact, value = norm.facts[contrast.index], contrast.complies.told[contrast.index]
    if not isinstance(value, bool) or contrast.violates is None:
        return 0
    kept, broken = (fact.affirmed, fact.denied) if value else (fact.denied, fact.affirmed)
    more = len(_NEGATION.findall(broken)) - len(_NEGATION.findall(kept))
    return (more > 0) - (more < 0)


def _can_reverse(fact: Fact) -> bool:
    """No reader should have to undo three negations."""
    return all(len(_NEGATION.findall(text)) < 2 and _FRAMED not in text for text in (fact.affirmed, fact.denied))
