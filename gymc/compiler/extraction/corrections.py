"""Carry a person's corrections from one edition of a rulebook to the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from gymc.errors import InputError
from gymc.types.norm import Norm
from gymc.types.rule import Rule


def _unplaced(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unplaced(item) for key, item in value.items() if key not in ("page", "box", "line")}
    return [_unplaced(item) for item in value] if isinstance(value, list | tuple) else value


def _by_rule(norms: Iterable[Norm]) -> defaultdict[str, list[Norm]]:
    grouped: defaultdict[str, list[Norm]] = defaultdict(list)
    for norm in norms:
        grouped[norm.rule].append(norm)
    return grouped


def _same(one: Sequence[Norm], other: Sequence[Norm]) -> bool:
    """Whatever pages they are printed on."""
    return [_unplaced(norm.model_dump()) for norm in one] == [_unplaced(norm.model_dump()) for norm in other]


def carried_over(
    written: Sequence[Norm],
    old_rules: Sequence[Rule],
    old_norms: Sequence[Norm],
    new_rules: Sequence[Rule],
    new_norms: Sequence[Norm],
    name: str,
) -> tuple[Norm, ...]:
    """The new edition's norms, but with the `written` ones for each rule in which they differ from `old_norms`.

    InputError if the words have changed under a correction, since only a person can say whether it still holds.
    """
    theirs, before, after = _by_rule(written), _by_rule(old_norms), _by_rule(new_norms)
    old, new = ({rule.id: rule for rule in rules} for rules in (old_rules, new_rules))

    def stands(rule: str) -> bool:
        return rule in old and rule in new and old[rule].text == new[rule].text

    for rule in old:
        if _same(theirs[rule], before[rule]):
            continue
        if all(map(stands, {rule, *(other for norm in theirs[rule] for other in norm.other_rules)})):
            after[rule] = [_replaced(norm, new[rule], after[rule]) for norm in theirs[rule]]
        elif any(not any(_same([norm], [own]) for own in before[rule]) for norm in theirs[rule]):
            raise InputError(
                f"{name}: holds corrections to rules that have now changed, first {rule}. Cut its corrected norms out "
                "of the file, build, and correct it again; or give --out a new folder."
            )
        else:  # Norms were only removed, and a sentence that reads the same stays removed.
            removed = {norm.passage for norm in before[rule]} - {norm.passage for norm in theirs[rule]}
            after[rule] = [norm for norm in after[rule] if norm.passage not in removed]
    return tuple(norm for rule in new for norm in after[rule])


def _replaced(norm: Norm, rule: Rule, extracted: Sequence[Norm]) -> Norm:
    """On the pages where the new edition prints it."""
    moved = norm.model_copy(update={"spans": tuple(rule.span(span.start, span.end) for span in norm.spans)})
    return next((own for own in extracted if _same([own], [norm])), moved)
