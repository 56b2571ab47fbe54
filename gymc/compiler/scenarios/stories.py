"""Tell twins so that the look of a scenario says as little as it can about its verdict."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from gymc.compiler.rules.program import Program
from gymc.compiler.scenarios.phrasing import negations
from gymc.compiler.scenarios.telling import Asides, told, untold
from gymc.compiler.scenarios.twins import Twins

TRIES = 5
MOST_ASIDES = 3
LENGTH_BAND = 25
"""Characters."""

Look = tuple[tuple[object, ...], ...]


class Narrator:
    """Of a few ways to tell a pair, takes the one whose look has so far gone least with the pair's verdicts.

    That is minimisation, as clinical trials use it to balance their arms. Twins share every word but the one fact's.
    """

    def __init__(self, program: Program, asides: Asides, rng: random.Random) -> None:
        self._variables, self._asides, self._rng = program.variables, asides, rng
        self._counts: Counter[tuple[object, str]] = Counter()
        self._totals: Counter[object] = Counter()

    def stories(self, pair: Twins) -> list[str]:
        facts = [{n: told(self._variables[n], v, pair.units.get(n)) for n, v in each.items()} for each in pair.facts]
        verdicts = [judgement.verdict for judgement in pair.judgements]
        ways = [list(self._way(pair.names, facts)) for _ in range(TRIES)]
        marks = [
            [(look, verdict) for story, verdict in zip(way, verdicts, strict=True) for look in _looks(*story)]
            for way in ways
        ]
        best = min(
            range(TRIES), key=lambda at: sum(3 * self._counts[mark] - self._totals[mark[0]] for mark in marks[at])
        )
        self._counts.update(marks[best])
        self._totals.update(look for look, _ in marks[best])
        return [" ".join(sentences) for sentences, _ in ways[best]]

    def _way(self, names: Sequence[str], facts: list[dict[str, str]]) -> Iterator[tuple[list[str], int]]:
        """Each twin's sentences, and how many of them say that something is unknown."""
        rng = self._rng
        count = rng.randint(0, MOST_ASIDES)
        unknown = rng.randint(0, min(2, count))
        asides = [
            (rng.randint(0, len(names)), aside)
            for aside in self._asides.draw(rng, known=count - unknown, unknown=unknown)
        ]
        manner, quiet = rng.randrange(3), rng.random() < 0.5 and all(facts)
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


def _looks(sentences: list[str], unknown: int) -> Look:
    text = " ".join(sentences)
    denials = negations(text)
    return (
        ("length", len(text) // LENGTH_BAND),
        ("negations", denials),
        ("unknowns", unknown),
        ("shape", len(sentences), denials, unknown),
    )
