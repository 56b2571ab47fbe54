"""`rules.yaml`: a gym's executable rules in a form that people can read and correct."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import yaml
from pydantic import ValidationError

from gymc.compiler.norms.extract import MOST_FACTS
from gymc.errors import InputError
from gymc.types.frozen import Frozen
from gymc.types.norm import Norm
from gymc.types.rule import Rule

Place = tuple[str | int, ...]


class Spec(Frozen):
    format_version: Literal[1]
    norms: tuple[Norm, ...]


def dump_spec(norms: Sequence[Norm]) -> str:
    data = Spec(format_version=1, norms=tuple(norms)).model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120, default_flow_style=None)


def load_spec(text: str, rules: Sequence[Rule], name: str) -> tuple[Norm, ...]:
    """The norms, checked against the rules that they belong to. An error names the line in the file `name`."""
    data = _parse(text, name)
    try:
        spec = Spec.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "the file")
        raise InputError(f"{name}: line {_line(text, first['loc'])}: {field}: {first['msg']}. Correct it.") from None
    by_id, seen = {rule.id: rule for rule in rules}, set()
    for index, norm in enumerate(spec.norms):
        repeated = [(("id",), "another norm has this id. Give it its own.")] if norm.id in seen else []
        for place, problem in (*repeated, *_problems(norm, by_id)):
            raise InputError(f"{name}: line {_line(text, ('norms', index, *place))}: {problem}")
        seen.add(norm.id)
    return spec.norms


def _parse(text: str, name: str) -> Any:
    try:
        for event in yaml.parse(text, yaml.SafeLoader):
            if isinstance(event, yaml.AliasEvent):  # A few lines of aliases can stand for gigabytes.
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise InputError(f"{name}: line {line}: aliases are not supported. Write the value out.")
        return yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{name}: line {line}: not valid YAML ({error.problem}). Correct it.") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(f"{name}: not valid YAML. Undo the last edit.") from None


def _problems(norm: Norm, rules: Mapping[str, Rule]) -> Iterator[tuple[Place, str]]:
    if norm.rule not in rules:
        yield ("rule",), f"no rule has the id {norm.rule}. Take one from rules.jsonl."
    elif not norm.spans or not all(0 <= span.start < span.end <= len(rules[norm.rule].text) for span in norm.spans):
        yield ("spans",), f"needs spans that lie within the text of {norm.rule}."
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


def _line(text: str, place: Place) -> int:
    """The line of the deepest part of `place` that the file has."""
    node = yaml.compose(text, yaml.SafeLoader)
    for part in place:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
    return node.start_mark.line + 1 if node else 1
