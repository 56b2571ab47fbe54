"""The `norms` of a rule spec, in which a document's gym keeps its executable rules for people to correct."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import yaml

from gymc.compiler.extraction.extract import MOST_FACTS
from gymc.compiler.rules.schema import Spec
from gymc.compiler.rules.specfile import Place, SpecFile, suggestion
from gymc.compiler.rules.validation import validated
from gymc.types.norm import Norm
from gymc.types.rule import Rule


def dump_spec(norms: Sequence[Norm]) -> str:
    rows = [norm.model_dump(mode="json", exclude_defaults=True) for norm in norms]
    data = {"format_version": Spec().format_version, "norms": rows}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120, default_flow_style=None)


def load_spec(text: str, rules: Sequence[Rule], name: str) -> tuple[Norm, ...]:
    """The norms, checked against the rules that they belong to. An error names the line in the file `name`."""
    file = SpecFile(text, name)
    return checked_norms(validated(file), rules, file)


def checked_norms(spec: Spec, rules: Sequence[Rule], file: SpecFile) -> tuple[Norm, ...]:
    if spec.norms is None:
        raise file.error(("rules",), "has `rules` where a document's gym has `norms`. Build this file itself instead.")
    by_id, seen = {rule.id: rule for rule in rules}, set()
    for index, norm in enumerate(spec.norms):
        repeated = [(("id",), "another norm has this id. Give it its own.")] if norm.id in seen else []
        for place, problem in (*repeated, *_problems(norm, by_id)):
            raise file.error(("norms", index, *place), problem)
        seen.add(norm.id)
    return spec.norms


def _problems(norm: Norm, rules: Mapping[str, Rule]) -> Iterator[tuple[Place, str]]:
    if norm.rule not in rules:
        yield ("rule",), f"no rule has the id {norm.rule}. {suggestion(norm.rule, rules, 'Take one from rules.jsonl.')}"
    elif not norm.spans or not all(0 <= span.start < span.end <= len(rules[norm.rule].text) for span in norm.spans):
        yield ("spans",), f"needs spans that lie within the text of {norm.rule}."
    for other in norm.other_rules:
        if other not in rules:
            yield ("other_rules",), f"no rule has the id {other}. Take one from rules.jsonl."
    names = [fact.name for fact in norm.facts]
    for index, fact in enumerate(norm.facts):
        if fact.name in names[:index]:
            yield ("facts", index), f"two facts are called {fact.name}. Rename one."
        if not set(fact.presupposes) <= set(names[:index]):
            yield ("facts", index, "presupposes"), "may name only facts that stand before it."
        if fact.measure and not (
            fact.measure.limits and all(q.value > 0 and q.unit.strip() for q in fact.measure.limits)
        ):
            yield ("facts", index, "measure"), "needs a limit above 0, with a unit."
    used: list[str] = []
    for part in ("when", "act", "unless"):
        for name in getattr(norm, part).names():
            if name not in names or name in used:
                yield (
                    (part,),
                    f"{name} is not a fact of this norm, or is used twice. Use each of {', '.join(names)} once.",
                )
            used.append(name)
    if not any(norm.act.names()):
        yield ("act",), "needs at least one fact."
    if not norm.unless.of and norm.unless.need == "all":
        yield ("unless",), "is empty, and would excuse everything. Remove it."
    if not norm.when.of and norm.when.need == "any":
        yield ("when",), "is empty, and would never hold. Remove it."
    if sum(fact.assumed is None for fact in norm.facts) > MOST_FACTS:
        yield (
            ("facts",),
            f"has more than {MOST_FACTS} facts that vary. Split the norm, or give some an `assumed` value.",
        )
