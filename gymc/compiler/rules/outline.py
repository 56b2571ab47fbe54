"""What sort each rule of a spec is, its label, and which rules it overrides."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from gymc.compiler.english.phrasing import embedded
from gymc.compiler.rules.program import Anchor, Provision, Sort
from gymc.compiler.rules.schema import RuleEntry, Spec
from gymc.compiler.rules.specfile import MistakeError, SpecFile, suggestion

MOST_STEPS = 12

_ANCHORING = {"provision", "quote", "spans", "cite", "other provisions", "subject", "conduct"}
_SCOPED = {"when", "unless", "overrides"}
_SETTING = _SCOPED | {"is", "otherwise", "by", "tiers", "table", "question"}
_ADVICE: dict[str, Sort] = {"should": "must", "should not": "must not"}
_KEYS: dict[Any, set[str]] = {
    **dict.fromkeys(("must", "must not", *_ADVICE), _SCOPED | {"question"}),
    "may": _SCOPED,
    "steps": _SCOPED,
    "amount": _SETTING | {"at least", "at most", "round", "round up", "round down", "unit"},
    "outcome": _SETTING | {"options", "says"},
    "term": {"is", "means", "says"},
    "text": set(),
}


def outline(spec: Spec, file: SpecFile) -> list[Provision]:
    """The rules, with no logic in them yet."""
    rules: dict[str, Provision] = {}
    for index, entry in enumerate(spec.rules):
        rule = _provision(entry, index, file)
        rule.is_advice = rule.is_advice and spec.should == "advice"
        if (first := rules.setdefault(rule.label.casefold(), rule)) is not rule:
            problem = f"{rule.label} is already on line {file.line(first.place)}. Give each rule an `id` of its own."
            raise file.error((*rule.place, "id"), problem)
    listed = list(rules.values())
    direct = {}
    for rule, entry in zip(listed, spec.rules, strict=True):
        with file.at(*rule.place, "overrides"):
            direct[rule] = [_overridable(rule, labelled(name, listed)) for name in entry.overrides]
    try:
        for rule in TopologicalSorter(direct).static_order():
            beneath = {lower for other in direct[rule] for lower in (other, *other.overrides)}
            rule.overrides = [other for other in listed if other in beneath]
    except CycleError as error:
        circle = error.args[1][::-1]
        problem = f"{' overrides '.join(rule.label for rule in circle)}. Remove one of these."
        raise file.error((*circle[0].place, "overrides"), problem) from None
    for rule in listed:
        for other in rule.overrides:
            other.overridden_by.append(rule)
    return listed


def label_of(name: str) -> str:
    """Words such as `Article 3` and `§ 4` stand as they are."""
    return name if " " in name or name.startswith("§") else f"Rule {name}"


def label_in(entry: RuleEntry, index: int) -> str:
    """A rule of a document keeps its id as it is, since answers cite its provision."""
    return entry.id if entry.provision and entry.id else label_of(entry.id or str(index + 1))


def labelled(name: str, rules: Sequence[Provision]) -> Provision:
    for rule in rules:
        if rule.label.casefold() in (name.casefold(), label_of(name).casefold()):
            return rule
    ids = [rule.label.removeprefix("Rule ") for rule in rules]
    raise MistakeError(f"no rule has the id {name}. {suggestion(name, ids, 'Give the `id` of a rule in this file.')}")


def _provision(entry: RuleEntry, index: int, file: SpecFile) -> Provision:
    place = ("rules", index)
    keys = {key.replace("_", " ").strip() for key in entry.model_fields_set}
    sorts = [sort for sort in _KEYS if sort in keys and sort != "text"]
    if len(sorts) > 1:
        raise file.error((*place, sorts[1]), f"a rule has either `{sorts[0]}` or `{sorts[1]}`. Make it two rules.")
    sort: Any = sorts[0] if sorts else "text"
    strays = sorted(keys - _KEYS[sort] - {sort, "id", "title", "text"} - _ANCHORING)
    for key in sorted(keys & _ANCHORING) if not entry.provision else ():
        raise file.error((*place, key), f"`{key}` needs `provision`. Add the id of the document's rule.")
    if sort == "text" and (strays or not entry.text):
        cure = "Give it one of `must`, `must not`, `may`, `steps`, `amount`, `outcome` and `term`, or `text` alone."
        raise file.error(place, f"this rule neither asks nor sets anything. {cure}")
    for stray in strays:
        raise file.error((*place, stray), f"a rule with `{sort}` takes no `{stray}`. Remove it.")
    if sort == "term" and not (entry.means or entry.is_ or entry.text):
        raise file.error(place, "a term needs its meaning. Give it `means`, `is` or both.")
    steps = tuple(step.rstrip(".") for step in entry.steps)
    if sort == "steps" and not 2 <= len(set(steps)) == len(steps) <= MOST_STEPS:
        raise file.error((*place, "steps"), f"`steps` needs from 2 to {MOST_STEPS} different steps. List each once.")
    return Provision(
        label=label_in(entry, index),
        anchor=_anchor(entry, entry.provision) if entry.provision else None,
        place=place,
        sort=_ADVICE.get(sort, sort),
        is_advice=sort in _ADVICE,
        question=entry.question or "",
        title=entry.title or "",
        text=entry.text or "",
        name=entry.amount or entry.outcome or entry.term or "",
        means=entry.means or "",
        says=embedded(entry.says or ""),
        steps=steps,
    )


def _anchor(entry: RuleEntry, provision: str) -> Anchor:
    wording = entry.subject or "", entry.conduct or ""
    return Anchor(provision, entry.spans, entry.cite or provision, entry.other_provisions, *wording, bool(entry.quote))


def _overridable(rule: Provision, other: Provision) -> Provision:
    def subject(each: Provision) -> str:
        return each.name.lower().replace("_", " ") if each.name else "" if each.sort == "text" else "conduct"

    if subject(rule) != subject(other) or other.sort == "term" or (rule.is_advice and not other.is_advice):
        raise MistakeError(
            f"{rule.label} cannot override {other.label}. An amount overrides a rule that sets the same amount, "
            "and a duty or permission overrides a duty or permission. Correct the id."
        )
    return other
