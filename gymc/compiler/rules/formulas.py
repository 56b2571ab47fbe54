"""An amount's formula, from `is` or from `tiers`, with its floor, cap and rounding."""

from __future__ import annotations

from collections.abc import Callable

from gymc.compiler.rules import nodes
from gymc.compiler.rules.nodes import ALWAYS, Node, applied
from gymc.compiler.rules.program import Formula, FormulaRow
from gymc.compiler.rules.schema import RuleEntry, Test, Tier
from gymc.compiler.rules.specfile import MistakeError, Place, SpecFile

Read = Callable[[Test, Place], Node]
_ADJUSTMENTS = {"at_least": "max", "at_most": "min", **{op: op for op in nodes.ROUNDINGS}}


def formula_of(entry: RuleEntry, file: SpecFile, place: Place, read: Read) -> Formula:
    if (entry.is_ is None) == (not entry.tiers):
        raise file.error(place, "an amount needs either `is` or `tiers`. Give it one of the two.")
    if sum(getattr(entry, op) is not None for op in nodes.ROUNDINGS) > 1:
        raise file.error(place, "an amount is rounded once. Keep one of `round`, `round up` and `round down`.")
    by = read(entry.by[0], (*place, "by")) if entry.by else None
    graduated = any(tier.rate for tier in entry.tiers)
    rows = [] if entry.is_ is None else [FormulaRow(ALWAYS, read(entry.is_, (*place, "is")))]
    for index, tier in enumerate(entry.tiers):
        with file.at(*place, "tiers", index):
            rows.append(_row(tier, by, graduated, lambda test, key, at=index: read(test, (*place, "tiers", at, *key))))
    with file.at(*place, "tiers" if entry.tiers else "is"):
        value = _graduated(by, rows) if by and graduated else _first(rows)
    adjustments = []
    for key, op in _ADJUSTMENTS.items():
        if text := getattr(entry, key):
            with file.at(*place, key.replace("_", " ")):
                adjustments.append((op, read(text, (*place, key.replace("_", " ")))))
                value = applied(op, value, adjustments[-1][1])
    return Formula(value, tuple(rows), by, graduated, tuple(adjustments))


def _row(tier: Tier, by: Node | None, graduated: bool, read: Callable[..., Node]) -> FormulaRow:
    amount = tier.rate if graduated else tier.is_
    if amount is None or (graduated and (tier.is_ or tier.when)):
        raise MistakeError(
            "every tier needs `is`, or else every tier needs `rate` and has no `when`. Correct this one."
        )
    if tier.up_to and tier.below:
        raise MistakeError("a tier has one top. Keep `up to` or `below`.")
    limit = tier.up_to or tier.below
    if by is None and (limit or graduated):
        raise MistakeError("the rule does not say what its tiers measure. Add, for example, `by: length`.")
    guard = nodes.condition(read(tier.when, ("when",))) if tier.when else ALWAYS
    value = read(amount, ("rate" if graduated else "is",))
    if by is None or limit is None:
        return FormulaRow(guard, value)
    top = read(limit, ("up to" if tier.up_to else "below",))
    return FormulaRow(nodes.all_of(applied("<=" if tier.up_to else "<", by, top), guard), value, top)


def _first(rows: list[FormulaRow]) -> Node:
    values = [row.value for row in rows]
    kind = nodes.alike("choose between" if len(rows) > 1 else "make an amount of", *values)
    if rows[0].guard is ALWAYS and len(rows) == 1:
        return values[0]
    return Node(
        "first", kind, tuple(part for row in rows for part in (row.guard, row.value)), unit=nodes.unit_of(values)
    )


def _graduated(by: Node, rows: list[FormulaRow]) -> Node:
    """Each rate times the part of `by` that lies in its tier."""
    tops = [row.top for row in rows[:-1] if row.top and row.top.op == "literal"]
    limits = [0, *(top.value for top in tops)]
    if len(tops) < len(rows) - 1 or rows[-1].top or limits != sorted(set(limits)):
        raise MistakeError("tiers with a `rate` need fixed tops that rise, and none on the last. Correct them.")
    zero = Node("literal", by.kind, name="0", unit=by.unit)
    total = None
    for row, bottom in zip(rows, [zero, *tops], strict=True):
        part = applied("max", applied("-", applied("min", by, row.top) if row.top else by, bottom), zero)
        charge = applied("*", row.value, part)
        total = applied("+", total, charge) if total else charge
    assert total
    return total
