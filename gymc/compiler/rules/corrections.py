"""Find a person's corrections in a gym's rules.yaml, and carry them from one edition of a rulebook to the next."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gymc.compiler.rules.conversion import prefix_of
from gymc.compiler.rules.joining import Entries
from gymc.compiler.rules.program import BUILT_IN
from gymc.compiler.rules.schema import RuleEntry, Spec, VariableEntry
from gymc.errors import InputError
from gymc.types.rule import Rule, Span

EDITED = "edited"
_PLACES = {"span", "spans"}


def variables_of(entry: RuleEntry, spec: Spec) -> dict[str, VariableEntry | str]:
    """Those that the rule's logic names."""
    logic = entry.model_dump_json(exclude_defaults=True, exclude={"text", "quote", "title", "subject", "conduct"})
    return {name: spec.variables[name] for name in re.findall(r"\w+", logic) if name in spec.variables}


def _meanings(entries: Entries) -> dict[str, str]:
    """By label, what each rule and its variables say, whatever its id and wherever it is printed."""

    def meaning(label: str, entry: RuleEntry) -> str:
        own = variables_of(entry, entries.spec).values()
        parts = [entry.model_dump(exclude={"id", "cite", *_PLACES}), entry.cite]
        parts += [each if isinstance(each, str) else each.model_dump(exclude=_PLACES) for each in own]
        return json.dumps(parts).replace(prefix_of(label), "")

    return {label: meaning(label, entry) for label, entry in entries.rules.items()}


def marked(written: Entries, found: Entries) -> Entries:
    """`written`, in which each rule has the origin of its like in `found`, or is marked as edited."""
    before = _meanings(found)

    def origin(label: str, meaning: str) -> str:
        own = found.origin_of(label)
        return own if before.get(label) == meaning else EDITED if own == BUILT_IN else f"{own}, {EDITED}"

    return replace(written, origin={label: origin(label, meaning) for label, meaning in _meanings(written).items()})


def carried_over(
    written: Entries, before: Entries, after: Entries, old_rules: Sequence[Rule], new_rules: Sequence[Rule]
) -> Entries:
    """`after`, with the changes that a person made to `before` in `written`. `written` itself if that is no different.

    InputError if the words have changed under a correction, since only a person can say whether it still holds.
    """
    if before.spec == after.spec and list(old_rules) == list(new_rules):
        return written
    theirs, base, fresh = _meanings(written), _meanings(before), _meanings(after)
    old, new = ({rule.id: rule for rule in rules} for rules in (old_rules, new_rules))
    labels = {meaning: label for label, meaning in fresh.items()}
    successors = {label: label if fresh.get(label) == same else labels.get(same) for label, same in base.items()}
    rules, variables = after.rules, dict(after.spec.variables)
    for label in base.keys() - theirs.keys():
        for name in variables_of(gone, after.spec) if (gone := rules.pop(successors[label] or "", None)) else ():
            if name not in written.spec.variables or name.startswith(prefix_of(label)):
                variables.pop(name, None)
    for index, (label, entry) in enumerate(written.rules.items()):
        if theirs[label] == base.get(label):
            continue
        target = successors.get(label, None if fresh.get(label, theirs[label]) != theirs[label] else label)
        if target is None or (moved := _moved(entry, old, new)) is None:
            raise InputError(
                f"{written.file.say(('rules', index), 'holds')} corrections to rules that have now changed, first "
                f"{entry.provision or label}. Cut the corrected rule out of the file, build, and correct it again; "
                "or give --out a new folder."
            )
        own = {name: _moved_variable(v, entry, old, new) for name, v in variables_of(entry, written.spec).items()}
        part = Spec().model_copy(update={"rules": (moved.model_copy(update={"id": target}),), "variables": own})
        text = part.model_dump_json(by_alias=True, exclude_defaults=True).replace(prefix_of(label), prefix_of(target))
        part = Spec.model_validate_json(text)
        rules[target] = part.rules[0]
        variables |= part.variables
    changed = {name: v for name, v in written.spec.variables.items() if name not in before.spec.variables}
    update: dict[str, Any] = {"rules": tuple(rules.values()), "variables": _in_order(changed | variables, written)}
    for key in ("title", "should", "assume", "examples"):
        if getattr(written.spec, key) != getattr(before.spec, key):
            update[key] = getattr(written.spec, key)
    merged = replace(after, spec=after.spec.model_copy(update=update))
    return written if merged.rules == written.rules and merged.spec.variables == written.spec.variables else merged


def _in_order(variables: dict[str, Any], written: Entries) -> dict[str, Any]:
    """Scenarios tell facts in the order of the file, so the person's order is kept among the ones that they have."""
    theirs = (name for name in written.spec.variables if name in variables)
    names = [next(theirs) if name in written.spec.variables else name for name in variables]
    return {name: variables[name] for name in names}


def _found_again(span: Span, old: Rule | None, new: Rule | None) -> Span | None:
    if old is None or new is None:
        return None
    words = old.text[span.start : span.end]
    if old.text != new.text and new.text.count(words) != 1:
        return None
    start = span.start if old.text == new.text else new.text.index(words)
    return new.span(start, start + len(words))


def _moved(entry: RuleEntry, old: Mapping[str, Rule], new: Mapping[str, Rule]) -> RuleEntry | None:
    """With its spans in the new edition. None if that does not print its words."""
    if not (name := entry.provision):
        return entry
    spans = [_found_again(span, old.get(name), new.get(name)) for span in entry.spans]
    if not all(spans) or any(
        other not in new or old[other].text != new[other].text for other in entry.other_provisions
    ):
        return None
    # A quote stands for its whole paragraphs, which is what its tasks show.
    kept = (line in new[name].text for line in (entry.text or "").splitlines() if line in old[name].text)
    return entry.model_copy(update={"spans": tuple(spans)}) if not entry.quote or all(kept) else None


def _moved_variable(
    variable: VariableEntry | str, entry: RuleEntry, old: Mapping[str, Rule], new: Mapping[str, Rule]
) -> VariableEntry | str:
    if isinstance(variable, str) or variable.span is None:
        return variable
    name = variable.provision or entry.provision or ""
    return variable.model_copy(update={"span": _found_again(variable.span, old.get(name), new.get(name))})
