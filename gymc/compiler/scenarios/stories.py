"""Tell twins so that the look of a scenario says as little as it can about its verdict."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from gymc.compiler.english.phrasing import negations
from gymc.compiler.rules.nodes import TRUTH
from gymc.compiler.rules.program import Program
from gymc.compiler.scenarios.telling import Asides, corrected, told, untold
from gymc.compiler.scenarios.twins import Twins
from gymc.seeds import digest

TRIES = 5
MOST_ASIDES = 3
LENGTH_BAND = 25
"""Characters."""
OPENINGS = ("", "", "", "Here is what happens.", "These are the facts.", "The situation is as follows.")
RUMOURS = ("A first report says that", "Someone claims that", "At first it seems that")
_SIDES = {"violates": 1, "complies": -1, "undetermined": 0}
Look = tuple[tuple[object, ...], ...]


class Narrator:
    """Of a few ways to tell a pair, takes the one whose look has so far gone least with the pair's verdicts.

    That is minimisation, as clinical trials use it to balance their arms. Twins share every word but the one fact's.
    With no `asides` the ways differ in their opening. A fact in `disputed` is told both ways round where it decides.
    """

    def __init__(
        self, program: Program, asides: Asides | None, rng: random.Random, disputed: Collection[str] = ()
    ) -> None:
        self._variables, self._asides, self._rng, self._disputed = program.variables, asides, rng, disputed
        self._counts: Counter[tuple[object, str]] = Counter()
        self._totals: Counter[object] = Counter()
        self._told: set[str] = set()

    def stories(self, pair: Twins) -> list[str]:
        """Empty if no way was found in which both are new, or if a fact has no words in its language."""
        foreign = [name for name in pair.names if not self._variables[name].is_english]
        if any(name not in each and not self._variables[name].unknown for name in foreign for each in pair.facts):
            return []
        facts = [{n: told(self._variables[n], v, pair.units.get(n)) for n, v in each.items()} for each in pair.facts]
        for name in pair.names:
            if name in self._disputed and not foreign and pair.facts[0].get(name) != pair.facts[1].get(name):
                rumour = self._rng.choice(RUMOURS)
                for sentences, values in zip(facts, pair.facts, strict=True):
                    if name in values:
                        sentences[name] = corrected(self._variables[name], values[name], rumour)
        verdicts = [judgement.verdict for judgement in pair.judgements]
        drawn = (list(self._way(pair.names, facts)) for _ in range(10 * TRIES))
        new = (way for way in drawn if self._told.isdisjoint(" ".join(sentences) for sentences, _ in way))
        if not (ways := list(islice(new, TRIES if self._asides else 1))):
            return []
        marks = [
            [(look, verdict) for story, verdict in zip(way, verdicts, strict=True) for look in _looks(*story)]
            for way in ways
        ]
        best = min(
            range(len(ways)), key=lambda at: sum(3 * self._counts[mark] - self._totals[mark[0]] for mark in marks[at])
        )
        self._counts.update(marks[best])
        self._totals.update(look for look, _ in marks[best])
        stories = [" ".join(sentences) for sentences, _ in ways[best]]
        self._told.update(() if self._asides else stories)
        return stories

    def _way(self, names: Sequence[str], facts: list[dict[str, str]]) -> Iterator[tuple[list[str], int]]:
        """Each twin's sentences, and how many of them say that something is unknown."""
        rng, unknown = self._rng, 0
        if self._asides:
            count = rng.randint(0, MOST_ASIDES)
            unknown = rng.randint(0, min(2, count))
            drawn = self._asides.draw(rng, known=count - unknown, unknown=unknown)
            asides = [(rng.randint(0, len(names)), aside) for aside in drawn]
        else:
            asides = [(0, rng.choice(OPENINGS))] * all(self._variables[name].is_english for name in names)
        manner, quiet = rng.randrange(3), rng.random() < 0.5 and all(facts) and bool(self._asides)
        for known in facts:
            lines = [known.get(name) or self._unknown(name, manner, quiet) for name in names]
            spoken = sum(bool(line) for name, line in zip(names, lines, strict=True) if name not in known)
            for position, aside in asides:
                lines.insert(position, aside)
            yield [line for line in lines if line], unknown + spoken

    def _unknown(self, name: str, manner: int, quiet: bool) -> str:
        """Silence on a measure reads as unknown. On a date, a count or a payment it might read as none."""
        unit = self._variables[name].node.unit
        measured = unit is not None and unit.standard not in ("", "count", "money")
        return "" if quiet and measured else untold(self._variables[name], manner)


def disputed_facts(program: Program, pairs: Iterable[Twins], seed: int) -> frozenset[str]:
    """The facts to tell both ways round, so that over a whole document "not" goes with neither verdict.

    "Does not" breaks a duty and keeps a ban. Whichever kind of fact decides more pairs has its excess told as a report
    and its correction, which have the same words in both twins.
    """
    leaning = Counter[str]()
    for pair in pairs:
        for facts, other, judgement in zip(pair.facts, pair.facts[::-1], pair.judgements, strict=True):
            for name in (name for name, value in facts.items() if other.get(name) != value):
                leaning[name] += _SIDES[judgement.verdict] * negations(told(program.variables[name], facts[name]))
    excess, disputed = leaning.total(), set()
    for name in sorted(leaning, key=lambda name: digest(seed, "disputed", name)):
        if program.variables[name].node.kind == TRUTH and abs(excess - leaning[name]) < abs(excess):
            excess -= leaning[name]
            disputed.add(name)
    return frozenset(disputed)


def _looks(sentences: list[str], unknown: int) -> Look:
    text = " ".join(sentences)
    denials = negations(text)
    return (
        ("length", len(text) // LENGTH_BAND),
        ("negations", denials),
        ("unknowns", unknown),
        ("shape", len(sentences), denials, unknown),
    )
