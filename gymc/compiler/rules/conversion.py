"""Norms → a spec. What the extractor parses, a model proposes or an earlier release stored is all executed as that."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gymc.compiler.english.numeric_limits import is_measured, say
from gymc.compiler.rules import dimensions
from gymc.compiler.rules.program import PRIVATE
from gymc.compiler.rules.schema import RuleEntry, Spec, VariableEntry
from gymc.compiler.rules.specfile import MistakeError, SpecFile
from gymc.types.norm import Condition, Fact, Measure, Norm, Quantity

UNKNOWN = "It is not known whether"
FAR = Decimal("0.2")
"""A fact that presupposes a limit is told only for values this share beyond it, as it may name a limit of its own."""
ROUNDING = Fraction(2, 100)
"""A limit that is printed in a second unit is told in it too, if the two agree this closely."""
# Months, years and working days are no fixed length, and gallons and tons differ by country, so they have no entry.
ALTERNATIVES = {
    "foot": "metre", "ft": "m", "inch": "centimetre", "yard": "metre", "metre": "foot", "meter": "foot", "m": "cm",
    "centimetre": "millimetre", "centimeter": "millimeter", "cm": "mm", "mm": "cm", "kilometre": "metre",
    "kilometer": "meter", "km": "m", "statute mile": "kilometre", "nautical mile": "kilometre",
    "knot": "kilometre per hour", "mile per hour": "kilometre per hour", "mph": "km/h", "kilogram": "gram",
    "kg": "g", "gram": "ounce", "litre": "millilitre", "liter": "milliliter", "minute": "second", "hour": "minute",
    "week": "day",
}  # fmt: skip
_PHYSICAL = {*ALTERNATIVES, *ALTERNATIVES.values(), "month", "year", "mile", "pound", "%"}
"""Any other unit is counted and never converted, since pint reads a point or a degree in its own way."""
_WHOLE = {"day", "month", "year", "point", "pace"}


def spec_of(norms: Sequence[Norm], stored: SpecFile | None = None) -> tuple[Spec, SpecFile]:
    """The spec, and a file that places each of its entries on its line in `stored`, where the norms came from one."""
    file, stored = SpecFile("", "rules.yaml"), stored or SpecFile("", "rules.yaml")
    rules, variables, prefixes = [], dict[str, VariableEntry](), set[str]()
    for index, norm in enumerate(norms):
        prefix = prefix_of(norm.id)
        while prefix in prefixes:
            prefix = f"{prefix.removesuffix(PRIVATE)}_again{PRIVATE}"
        prefixes.add(prefix)
        facts = {fact.name: fact for fact in norm.facts}
        names = {name: prefix + _word(name) for name in facts}
        for at, fact in enumerate(norm.facts):
            file.borrowed["variables", names[fact.name]] = stored, ("norms", index, "facts", at)
            with stored.at("norms", index, "facts", at):
                if names[fact.name] in variables:
                    raise MistakeError(f"two facts are called {fact.name}. Rename one.")
                needed = [_test(name, facts, names, far=True) for name in fact.presupposes]
                variables[names[fact.name]] = _variable(fact, norm, " and ".join(needed))
        file.borrowed["rules", index] = stored, ("norms", index)
        with stored.at("norms", index):
            rules.append(_rule(norm, facts, names))
    return Spec().model_copy(update={"variables": variables, "rules": tuple(rules)}), file


def prefix_of(rule_id: str) -> str:
    """What the names of a rule's own variables start with: `rule_10_a_1__` for `Rule 10(a)#1`."""
    word = _word(rule_id.lower())
    return (word if word.isidentifier() else f"rule_{word}") + PRIVATE


def _word(text: str) -> str:
    return "_".join(re.findall(r"[a-zA-Z0-9]+", text)) or "x"


def _rule(norm: Norm, facts: Mapping[str, Fact], names: Mapping[str, str]) -> RuleEntry:
    def expression(part: Condition | str, *, inner: bool = False) -> str:
        if isinstance(part, str):
            return _test(part, facts, names)
        if not part.of:
            raise MistakeError("a condition is empty. Give it at least one fact, or remove it.")
        text = (" and " if part.need == "all" else " or ").join(
            expression(each, inner=inner or len(part.of) > 1) for each in part.of
        )
        return f"({text})" if inner and len(part.of) > 1 else text

    entry = {
        "id": norm.id,
        "provision": norm.rule,
        "cite": norm.citation,
        "text": norm.passage,
        "spans": norm.spans,
        "other provisions": norm.other_rules,
        "when": norm.when != Condition(need="all") and expression(norm.when),
        norm.modality: expression(norm.act),
        "unless": norm.unless != Condition(need="any") and expression(norm.unless),
        "subject": norm.subject and norm.subject.text,
        "conduct": norm.conduct and norm.conduct.text,
    }
    return RuleEntry.model_validate({key: value for key, value in entry.items() if value})


def _test(name: str, facts: Mapping[str, Fact], names: Mapping[str, str], *, far: bool = False) -> str:
    if name not in facts:
        raise MistakeError(f"{name} is not a fact of this norm. Use one of {', '.join(facts)}.")
    if (measure := _measure(facts[name])) is None:
        return names[name]
    value, unit = measure.limits[0].value, measure.limits[0].unit
    value *= 1 + far * (FAR if measure.comparison[0] == ">" else -FAR)
    has_unit = unit in _PHYSICAL or unit in dimensions.SYMBOLS
    limit = say(Quantity(value=value, unit=unit)) if has_unit else f"{value.normalize():f}"
    return f"{names[name]} {measure.comparison} {limit}"


def _measure(fact: Fact) -> Measure | None:
    if fact.measure and not (fact.measure.limits and all(q.value > 0 and q.unit.strip() for q in fact.measure.limits)):
        raise MistakeError(f"{fact.name} needs a limit above 0, with a unit.")
    return fact.measure if fact.assumed is None else None


def _variable(fact: Fact, norm: Norm, only_if: str) -> VariableEntry:
    def plain(text: str) -> str:
        return text.replace("{}", "{ }")

    entry: dict[str, Any] = {"says": plain(fact.affirmed), "denies": fact.denied, "always": fact.assumed}
    if measure := _measure(fact):
        entry = {"says": f"{plain(measure.before)}{{}}{plain(measure.after)}", **_unit(measure)}
        entry["sharp"] = None if measure.sharp else False
    if fact.assumed is None:
        entry["unknown"] = re.sub(f"^{UNKNOWN}", "whether", fact.unknown)
    entry |= {"only if": only_if, "span": fact.span, "provision": fact.rule}
    entry["cite"] = "" if fact.citation == norm.citation else fact.citation
    return VariableEntry.model_validate({key: value for key, value in entry.items() if value not in (None, "")})


def _unit(measure: Measure) -> dict[str, Any]:
    limit, *printed = measure.limits
    if limit.unit in dimensions.SYMBOLS:
        return {"currency": limit.unit}
    divisible = limit.value % 1 or (is_measured(limit) and limit.unit.split()[-1] not in _WHOLE)
    sort = "number" if divisible else "integer"
    if limit.unit not in _PHYSICAL:
        return {"type": sort, "counts": limit.unit}
    also = [other.unit for other in printed if _agree(limit, other)] if printed else [ALTERNATIVES.get(limit.unit)]
    return {"type": sort, "unit": limit.unit, "also": list(filter(None, also))}


def _agree(one: Quantity, other: Quantity) -> bool:
    if other.unit not in _PHYSICAL:
        return False
    first, second = dimensions.unit_named(one.unit), dimensions.unit_named(other.unit)
    ratio = Fraction(first.base(Fraction(one.value)), second.base(Fraction(other.value)))
    return first.dimension == second.dimension and abs(ratio - 1) <= ROUNDING
