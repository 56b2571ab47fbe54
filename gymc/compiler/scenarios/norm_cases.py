"""Choose the sets of facts on which a norm is tested: cases that differ by one fact and by their verdict."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from itertools import product

from gymc.compiler.extraction.norm_evaluator import NormJudgement, Value, evaluate, holds
from gymc.compiler.scenarios.values import is_near, values_around
from gymc.types.norm import Fact, Norm, Quantity


class Untold(Enum):
    UNKNOWN = "unknown"
    MOOT = "moot"
    """What the fact presupposes does not hold, so a scenario leaves it out."""


Told = Value | Untold


@dataclass(frozen=True)
class Case:
    told: tuple[Told, ...]
    """One for each fact of the norm."""
    judgement: NormJudgement


@dataclass(frozen=True)
class Contrast:
    """Cases that differ in the fact at `index` alone."""

    index: int
    complies: Case
    violates: Case | None
    undetermined: Case | None

    @property
    def cases(self) -> set[Case]:
        return {case for case in (self.complies, self.violates, self.undetermined) if case}


def contrasts(norm: Norm, rng: random.Random) -> list[Contrast]:
    """All of the norm's, the most telling first: each fact and unit in turn, and the closest values of a limit."""
    options = [_options(fact) for fact in norm.facts]
    cases = {told: case for told in product(*options) if (case := _case(norm, told))}
    found = list(_contrasts(cases, options))
    rng.shuffle(found)
    kinds: dict[tuple[int, str], list[Contrast]] = {}
    for contrast in found:
        value = contrast.complies.told[contrast.index]
        unit = value.unit if isinstance(value, Quantity) else ""
        kinds.setdefault((contrast.index if contrast.violates else -1, unit if contrast.violates else ""), []).append(
            contrast
        )
    for kind in kinds.values():
        kind.insert(0, kind.pop(kind.index(min(kind, key=_gap))))
    queues = sorted(kinds.values(), key=lambda kind: (kind[0].violates is None, not _is_boundary(norm, kind[0])))
    return list(_in_turn(queues))


def _in_turn(queues: list[list[Contrast]], most: int = 64) -> Iterator[Contrast]:
    """Contrasts that share no case can go to different splits, so each queue gives such a one while it has any."""
    used: set[Case] = set()
    while most > 0 and any(queues):
        for queue in filter(None, queues):
            fresh = next((index for index, contrast in enumerate(queue) if used.isdisjoint(contrast.cases)), None)
            chosen = queue.pop(fresh or 0)
            used |= {case for case in chosen.cases if not _is_a_number_unknown(chosen, case)}
            most -= 1
            yield chosen
            if fresh is None:
                queue.clear()


def _is_a_number_unknown(contrast: Contrast, case: Case) -> bool:
    return case is contrast.undetermined and isinstance(contrast.complies.told[contrast.index], Quantity)


def _gap(contrast: Contrast) -> Decimal:
    """Least for the two values on either side of a limit."""
    one, other = contrast.complies.told[contrast.index], (contrast.violates or contrast.complies).told[contrast.index]
    apart = isinstance(one, Quantity) and isinstance(other, Quantity) and abs(one.value - other.value)
    return apart or Decimal("Infinity")


def _is_boundary(norm: Norm, contrast: Contrast) -> bool:
    measure, value = norm.facts[contrast.index].measure, contrast.complies.told[contrast.index]
    return measure is not None and isinstance(value, Quantity) and value.unit == measure.limits[0].unit


def _options(fact: Fact) -> list[Told]:
    if fact.assumed is not None:
        return [fact.assumed]
    values: list[Told] = [*values_around(fact.measure)] if fact.measure else [True, False]
    return [*values, Untold.UNKNOWN, *([Untold.MOOT] if fact.presupposes else [])]


def _case(norm: Norm, told: tuple[Told, ...]) -> Case | None:
    """None for a combination that would not make a sensible scenario."""
    unknown = told.count(Untold.UNKNOWN)
    if unknown > 1:
        return None
    facts = {fact.name: fact for fact in norm.facts}
    values = {name: value for name, value in zip(facts, told, strict=True) if not isinstance(value, Untold)}
    moot = set()
    for fact, value in zip(norm.facts, told, strict=True):
        if fact.assumed is not None:
            continue
        grounded = all(name in values and holds(facts[name], values[name]) for name in fact.presupposes)
        if grounded == (value is Untold.MOOT):
            return None
        if not grounded:
            moot.add(fact.name)
        elif any(_is_near(facts[name], values[name]) for name in fact.presupposes):
            return None
    judgement = evaluate(norm, values)
    return None if moot & set(judgement.because) else Case(told, judgement)


def _is_near(fact: Fact, value: Value) -> bool:
    return fact.measure is not None and isinstance(value, Quantity) and is_near(fact.measure, value)


def _contrasts(cases: dict[tuple[Told, ...], Case], options: list[list[Told]]) -> Iterator[Contrast]:
    for told, case in cases.items():
        if case.judgement.verdict != "complies":
            continue
        for index, value in enumerate(told):
            if isinstance(value, Untold):
                continue
            twins = {other: cases.get((*told[:index], other, *told[index + 1 :])) for other in options[index]}
            for other, twin in twins.items():
                mixed_units = isinstance(value, Quantity) and isinstance(other, Quantity) and value.unit != other.unit
                if twin is None or isinstance(other, Untold) or mixed_units:
                    continue
                if twin.judgement.verdict == "violates":
                    yield Contrast(index, case, twin, twins.get(Untold.UNKNOWN))
                elif twin.judgement.verdict == "undetermined":  # The same unknown fact matters in one twin alone.
                    yield Contrast(index, case, None, twin)
