"""Find the twins of `verdict` tasks: cases that differ by one fact and by their verdict."""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise

from gymc.compiler.english.phrasing import negations
from gymc.compiler.rules.dimensions import Exact, SpecUnit
from gymc.compiler.rules.evaluator import Box, Interval
from gymc.compiler.rules.judge import Bench, Judgement
from gymc.compiler.rules.nodes import TRUTH
from gymc.compiler.rules.program import Facts
from gymc.compiler.rules.search import TooHardError, box_of, cells
from gymc.compiler.scenarios.cases import PATIENCE, Drawer, key_of
from gymc.compiler.scenarios.telling import told

MOST_SPARE = 20
MARGIN = Fraction(3, 100)
"""A value told in another unit is this far from any limit, so that a rough conversion gives the right verdict."""

DESPITE_UNKNOWN = 0.4
"""The share of a document's rules that get a case which complies whatever an unknown fact is."""
TRIES = 8
"""Draws for each fact that varies, after which a fact is taken to decide no further case."""
_DECIDED = ("complies", "violates")
_KINDS: tuple[tuple[str, ...], ...] = (_DECIDED, ("complies", "undetermined"), ("undetermined", "violates"))


@dataclass(frozen=True)
class Twins:
    facts: tuple[Facts, Facts]
    judgements: tuple[Judgement, Judgement]
    names: tuple[str, ...]
    """The variables that both scenarios speak of, if only to say that they are unknown."""
    units: dict[str, SpecUnit]
    """Of those that are told in another unit than their own."""


class Matcher:
    """Pairs off the cases of one bench."""

    def __init__(self, bench: Bench, rng: random.Random) -> None:
        self._bench, self._rng, self._drawer = bench, rng, Drawer(bench, rng)
        self._program = bench.program
        self._varied = [name for name in bench.node.variables if bench.program.variables[name].always is None]
        self._seen: set[object] = set()
        self._tilt = 0
        """How many more negations the violating twins have had than the complying ones."""

    def twins(self) -> Iterator[Twins]:
        """The three kinds of pair in turn, so that the verdicts are even while each can be had. No case recurs."""
        made, misses = Counter[tuple[str, ...]](), dict.fromkeys(_KINDS if self._varied else (), 0)
        spare: dict[tuple[str, ...], deque[Twins]] = {kind: deque(maxlen=MOST_SPARE) for kind in _KINDS}
        while misses:
            wanted = min(misses, key=lambda kind: made[kind])
            # Where one kind has run out, the pairs with an undetermined twin may not go on to outweigh a verdict.
            if wanted != _DECIDED and made[wanted] > 1.2 * min(made[kind] for kind in _KINDS) + 2:
                del misses[wanted]
                continue
            misses[wanted] += 1
            try:
                if not spare[wanted] and (found := self._attempt(wanted)):
                    # A pair of another kind waits for its turn.
                    spare[tuple(sorted(each.verdict for each in found.judgements))].append(found)
            except TooHardError:
                misses[wanted] += PATIENCE // 10
            pair = spare[wanted].pop() if spare[wanted] else None
            if pair and self._seen.isdisjoint(map(key_of, pair.facts)) and self._is_fair(pair, wanted):
                self._seen.update(map(key_of, pair.facts))
                made[wanted] += 1
                misses[wanted] = 0
                yield pair
            elif misses[wanted] >= PATIENCE:
                del misses[wanted]

    def some(self, most: int) -> list[Twins]:
        """About `most` pairs. Only in English can a case be told in two ways, and so stand in two pairs."""
        english = all(self._program.variables[name].is_english for name in self._varied)
        return list(self._each_fact(most) if english else islice(self.twins(), most))

    def _each_fact(self, most: int) -> Iterator[Twins]:
        """Each fact decides in turn, a limit first at its boundary. About `most` pairs, and at least three.

        One sentence of a document may have only three cases, so here a case may stand in two pairs.
        """
        left, misses, made = max(most, 3), Counter[str](), Counter[str]()
        waiting = deque(sorted(self._varied, key=lambda name: self._program.variables[name].node.kind == TRUTH))
        while waiting and left:
            pivot, pairs = waiting.popleft(), list[Twins]()
            while not pairs and misses[pivot] < TRIES * len(self._varied):
                with suppress(TooHardError):
                    pairs = self._contrast(pivot, made[pivot], closest=not made[pivot] and misses[pivot] < TRIES)
                misses[pivot] += not pairs
            pairs = pairs if len(pairs) <= left else pairs[:1]
            self._seen.update(key_of(facts) for pair in pairs for facts in pair.facts)
            yield from pairs
            left, made[pivot] = left - len(pairs), made[pivot] + 1
            waiting += [pivot] if pairs else []
        # Without these, "not known" would always mean undetermined.
        for _ in range(TRIES if self._varied[1:] and most > 3 and self._rng.random() < DESPITE_UNKNOWN else 0):
            with suppress(TooHardError):
                if (pair := self._attempt(_KINDS[1])) and pair.facts[0].keys() == pair.facts[1].keys():
                    yield pair
                    return

    def _contrast(self, pivot: str, made: int, *, closest: bool) -> list[Twins]:
        """A pair that `pivot` decides, then each of the two beside the case in which it is unknown, if that is new."""
        domain = self._program.told[pivot]
        steps = 0 if closest else (domain.high - domain.low) // domain.step // 4
        if (facts := self._draw()) is None or (values := self._across(facts, pivot, steps)) is None:
            return []
        cases = [{**facts, pivot: value} for value in values]
        units = self._convert(cases) if made % 2 else {}
        if (decided := self._paired(cases, units, fresh=made > 0)) is None:
            return []
        unknown = {name: value for name, value in decided.facts[0].items() if name != pivot}
        others = [
            self._paired([each, unknown], units, fresh=False)
            for each in decided.facts
            if key_of(unknown) not in self._seen
        ]
        return [decided, *filter(None, others)] if all(others) else [decided]

    def _is_fair(self, pair: Twins, kind: tuple[str, ...]) -> bool:
        if kind != _DECIDED:
            return True
        variables, tilt = self._program.variables, self._tilt
        for facts, other, judgement in zip(pair.facts, pair.facts[::-1], pair.judgements, strict=True):
            words = " ".join(told(variables[name], value) for name, value in facts.items() if other[name] != value)
            tilt += negations(words) * (1 if judgement.verdict == "violates" else -1)
        if abs(tilt) > max(abs(self._tilt), 1 + len(self._seen) // 100):
            return False
        self._tilt = tilt
        return True

    @cached_property
    def _breaches(self) -> list[Box]:
        """Some of the regions in which the rules are broken."""
        domains, found = self._program.told, []
        with suppress(TooHardError):
            for value, cell in islice(
                cells(self._bench.node, box_of({}, self._bench.variables, domains), domains), 300
            ):
                found += [cell] * (value == 1)
        return found

    def _draw(self) -> Facts | None:
        """Half the cases start from a breach, which chance alone seldom finds where a rule has many exceptions."""
        facts, rng = self._drawer.draw(), self._rng
        if facts is None or not self._breaches or rng.random() < 0.5:
            return facts
        cell = rng.choice(self._breaches)
        outside = [name for name in facts if name in cell and not cell[name][0] <= facts[name] <= cell[name][1]]
        return facts | {name: self._program.told[name].pick(cell[name], rng) for name in outside}

    def _attempt(self, wanted: tuple[str, ...]) -> Twins | None:
        rng, names = self._rng, self._varied
        pivot = rng.choice(names)
        if (facts := self._draw()) is None or (values := self._across(facts, pivot)) is None:
            return None
        pair = [{**facts, pivot: values[0]}, {**facts, pivot: values[1]}]
        others = [name for name in names if name != pivot]
        if wanted != _DECIDED and (not others or rng.random() < 0.15):
            del pair[wanted.index("undetermined")][pivot]
        elif others and (wanted != _DECIDED or rng.random() < 0.5):
            hidden = rng.choice(others)
            pair = [{name: value for name, value in each.items() if name != hidden} for each in pair]
        return self._paired(pair, None, fresh=True)

    def _paired(self, pair: list[Facts], units: dict[str, SpecUnit] | None, *, fresh: bool) -> Twins | None:
        """None unless both can be told, with sound verdicts that differ. With no `units`, they are drawn."""
        first, second = map(self._drawer.tellable, pair)
        if first is None or second is None or first[1] != second[1]:
            return None
        pair = [first[0], second[0]]
        if units is None:
            units = self._convert(pair) if self._rng.random() < 0.3 else {}
        if fresh and any(key_of(each) in self._seen for each in pair):
            return None
        one = self._label(pair[0], first[1], units)
        other = one and self._label(pair[1], first[1], units)
        if one is None or other is None or one.verdict == other.verdict:
            return None
        return Twins((pair[0], pair[1]), (one, other), first[1], units)

    def _across(self, facts: Facts, pivot: str, steps: int | None = None) -> tuple[Exact, Exact] | None:
        """A value of the pivot that complies and one that violates, each within `steps` of the limit between."""
        domains, rng = self._program.told, self._rng
        domain = domains[pivot]
        box = {name: (value, value) for name, value in facts.items()} | {pivot: domain.ends}
        runs: list[tuple[Interval, Exact | None]] = []
        for (low, high), breach in sorted(
            (cell[pivot], value) for value, cell in cells(self._bench.node, box, domains)
        ):
            if runs and runs[-1][1] == breach:
                low = runs.pop()[0][0]
            runs.append(((low, high), breach))
        if self._program.variables[pivot].choices:
            sides = [[part for part, breach in runs if breach == side] for side in (0, 1)]
            return (
                (domain.pick(rng.choice(sides[0]), rng), domain.pick(rng.choice(sides[1]), rng)) if all(sides) else None
            )
        edges = [(one, other) for one, other in pairwise(runs) if {one[1], other[1]} == {0, 1}]
        if not edges:
            return None
        (below, breach), (above, _) = rng.choice(edges)
        reach = (rng.choice((0, 0, 3, 12, 40, 120)) if steps is None else steps) * domain.step
        under = domain.pick((max(below[0], below[1] - reach), below[1]), rng)
        over = domain.pick((above[0], min(above[1], above[0] + reach)), rng)
        if not self._program.variables[pivot].sharp:
            under -= domain.step * (under in domain.marks and under > domain.low)
            over += domain.step * (over in domain.marks)
        return (over, under) if breach else (under, over)

    def _convert(self, pair: list[Facts]) -> dict[str, SpecUnit]:
        """Moves one variable of both cases to the nearest round value in another unit."""
        variables = self._program.variables
        names = [name for name in pair[0] if variables[name].also and name in pair[1]]
        if not names:
            return {}
        name = self._rng.choice(names)
        unit = self._rng.choice(variables[name].also)
        for facts in pair:
            number = unit.number(facts[name])
            facts[name] = unit.base(round(number, 0 if abs(number) >= 20 else 1 if abs(number) >= 2 else 3))
        return {name: unit}

    def _label(self, facts: Facts, names: tuple[str, ...], units: dict[str, SpecUnit]) -> Judgement | None:
        """The verdict, if it rests on nothing but what a prompt shows: not on a range, nor on an assumption."""
        bench, program = self._bench, self._program
        if any(not program.variables[name].sharp and facts[name] in program.told[name].marks for name in facts):
            return None
        judgement = bench.judge(facts, program.told)
        if judgement is None or not set(judgement.missing) <= set(names):
            return None
        nearby = [facts]
        for name, unit in ((name, unit) for name, unit in units.items() if name in facts):
            own = program.variables[name].node.unit or unit
            if (own.factor / unit.factor).denominator > 1 or own.offset != unit.offset:
                nearby += ({**facts, name: unit.base(unit.number(facts[name]) * (1 + s * MARGIN))} for s in (-1, 1))
        if judgement.verdict == "undetermined":
            sound = all({0, 1} <= set(bench.answers(each, program.told)) for each in nearby[1:])
        else:
            alone = [int(judgement.verdict == "violates")]
            unproven = nearby[1:] if facts.keys() >= set(bench.node.variables) else nearby
            sound = all(list(bench.answers(each, program.conceivable, assuming=False)) == alone for each in unproven)
        return judgement if sound else None
