"""The formula of an amount or outcome, from `is`, `tiers` or `table`, with its floor, cap and rounding."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from gymc.compiler.rules import nodes
from gymc.compiler.rules.nodes import ALWAYS, NOTHING, Node, applied
from gymc.compiler.rules.program import Formula, FormulaRow
from gymc.compiler.rules.schema import RuleEntry, Test, Tier
from gymc.compiler.rules.specfile import MistakeError, Place, SpecFile

Read = Callable[[Test, Place], Node]
EMPTY = "none"
_YES_OR_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_RANGES = {"up to": "<=", "below": "<", "over": ">", "from": ">="}
_RANGE = re.compile(f"({'|'.join(_RANGES)}) ")
_ADJUSTMENTS = {"at_least": "max", "at_most": "min", **{op: op for op in nodes.ROUNDINGS}}


def formula_of(entry: RuleEntry, file: SpecFile, place: Place, read: Read, cell: Read, met: Node) -> Formula:
    """`cell` reads a value, and `read` anything else. `met` is where `when` holds and `unless` does not."""
    if sum(map(bool, (entry.is_, entry.tiers, entry.table))) != 1:
        what = "an amount" if entry.amount else "an outcome"
        raise file.error(place, f"{what} needs either `is` or `tiers` or `table`. Give it one of them.")
    if len(entry.by) > 1 and not entry.table:
        raise file.error((*place, "by"), "tiers measure one thing. Name one, or write a `table`.")
    if sum(getattr(entry, op) is not None for op in nodes.ROUNDINGS) > 1:
        raise file.error(place, "an amount is rounded once. Keep one of `round`, `round up` and `round down`.")
    by = read(entry.by[0], (*place, "by")) if entry.by and not entry.table else None
    graduated = any(tier.rate for tier in entry.tiers) and not entry.outcome
    rows = [] if entry.is_ is None else [FormulaRow(ALWAYS, cell(entry.is_, (*place, "is")))]
    for index, tier in enumerate(entry.tiers):

        def part(test: Test, key: Place, at: int = index) -> Node:
            return (cell if key == ("is",) else read)(test, (*place, "tiers", at, *key))

        with file.at(*place, "tiers", index):
            rows.append(_row(tier, by, graduated, part))
    with file.at(*place, "tiers" if entry.tiers else "table" if entry.table else "is"):
        rows += _cells(entry.table, entry.by, (*place, "table"), read, cell) if entry.table else ()
        value = _graduated(by, rows) if by and graduated else _first(rows)
    adjustments = []
    for key, op in _ADJUSTMENTS.items():
        if text := getattr(entry, key):
            with file.at(*place, key.replace("_", " ")):
                adjustments.append((op, read(text, (*place, key.replace("_", " ")))))
                value = applied(op, value, adjustments[-1][1])
    otherwise = cell(entry.otherwise, (*place, "otherwise")) if entry.otherwise else None
    with file.at(*place, "otherwise"):
        if otherwise and met is ALWAYS:
            raise MistakeError("`otherwise` needs `when` or `unless`. After tiers, add a last tier with only `is`.")
        value = _first([FormulaRow(met, value), FormulaRow(ALWAYS, otherwise)]) if otherwise else value
    return Formula(value, tuple(rows), by, graduated, tuple(adjustments), otherwise, bool(entry.table))


def words_of(entry: RuleEntry) -> Iterator[str]:
    """The values that an outcome's rule names."""
    rows = (entry.table or {}).values()
    cells = [text for row in rows for text in ([row] if isinstance(row, str) else row.values()) if text != EMPTY]
    given = (entry.is_, *(tier.is_ for tier in entry.tiers), *cells, entry.otherwise, *entry.options)
    return (spelt(text) for text in given if isinstance(text, str))


def spelt(words: str) -> str:
    return _YES_OR_NO.get(words.lower(), words)


def _cells(table: Mapping[str, Any], by: Sequence[str], place: Place, read: Read, cell: Read) -> Iterator[FormulaRow]:
    """A row whose key fits takes the case, even if none of its columns does."""
    if not by or any(isinstance(value, str) != (len(by) == 1) for value in table.values()):
        raise MistakeError(
            "`by` names one key for a table of values, and two for a table of rows. Correct one of them."
        )
    for key, value in table.items():
        guard = _key(by[0], key, lambda text, at=(*place, key): read(text, at))
        if isinstance(value, str):
            yield FormulaRow(guard, NOTHING if value == EMPTY else cell(value, (*place, key)))
            continue
        for column in _cells(value, by[1:], (*place, key), read, cell):
            yield FormulaRow(nodes.all_of(guard, column.guard), column.value)
        if "otherwise" not in value and any(_RANGE.match(other) or other == "otherwise" for other in table):
            yield FormulaRow(guard, NOTHING)


def _key(by: str, key: str, read: Callable[..., Node]) -> Node:
    if key == "otherwise":
        return ALWAYS
    measure = read(by)
    if measure.kind == nodes.CHOICE:
        return read(f"{by} in [{key}]")
    if measure.kind == nodes.TRUTH:
        if spelt(key) not in ("yes", "no"):
            raise MistakeError(f"{by} is a condition, and `{key}` is not yes or no. Correct the key.")
        return measure if spelt(key) == "yes" else nodes.negated(measure)
    bound = _RANGE.match(key)
    return read(f"({by}) {_RANGES[bound[1]]} {key[bound.end() :]}" if bound else f"({by}) == {key}")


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
    if not (values := [row.value for row in rows if row.value is not NOTHING]):
        raise MistakeError("this table has no value. Fill in a cell.")
    in_words = all(value.kind == nodes.CHOICE and value.op in ("literal", "first") for value in values)
    kind = nodes.CHOICE if in_words else nodes.alike("choose between" if rows[1:] else "make an amount of", *values)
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
