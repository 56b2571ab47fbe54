"""Evaluate a norm on facts, in three-valued logic. Every verdict in a gym comes from here."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from gymc.compiler.extraction.conversions import in_other_unit
from gymc.types.norm import Condition, Fact, Measure, Norm, Quantity, Verdict

Value = bool | Quantity
Values = Mapping[str, Value]
"""By fact name. A fact that is absent is unknown."""

COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class NormJudgement:
    verdict: Verdict
    because: tuple[str, ...]
    """The names of the facts that decided, or, when undetermined, of those that are missing."""


@lru_cache(maxsize=256)
def limits_of(measure: Measure) -> tuple[Quantity, ...]:
    """The limit in each unit that the rule prints, and in one that it does not where there is a common one."""
    other = in_other_unit(measure.limits[0])
    return (*measure.limits, other) if other and len(measure.limits) == 1 else measure.limits


def holds(fact: Fact, value: Value) -> bool:
    if isinstance(value, bool):
        return value
    if fact.measure is not None:
        for limit in limits_of(fact.measure):
            if limit.unit == value.unit:
                return bool(COMPARE[fact.measure.comparison](value.value, limit.value))
    raise ValueError(f"fact {fact.name} has no limit in {value.unit}")


def evaluate(norm: Norm, values: Values) -> NormJudgement:
    truths = {fact.name: holds(fact, values[fact.name]) for fact in norm.facts if fact.name in values}
    # A breach needs each of these three to have the value beside it.
    needed = ((norm.act, norm.modality == "must not"), (norm.when, True), (norm.unless, False))
    results = [(*_truth(condition, truths), wanted) for condition, wanted in needed]
    for truth, names, wanted in results:
        if truth is not None and truth != wanted:
            return NormJudgement("complies", names)
    missing = tuple(name for truth, names, _ in results if truth is None for name in names)
    return NormJudgement("undetermined", missing) if missing else NormJudgement("violates", results[0][1])


def _truth(condition: Condition | str, truths: Mapping[str, bool]) -> tuple[bool | None, tuple[str, ...]]:
    """Kleene's value, and the facts that give it."""
    if isinstance(condition, str):
        return truths.get(condition), (condition,)
    results = [_truth(part, truths) for part in condition.of]
    decisive = condition.need == "any"
    seen = {truth for truth, _ in results}
    outcome = decisive if decisive in seen else None if None in seen else not decisive
    return outcome, tuple(name for truth, names in results if truth is outcome for name in names)
