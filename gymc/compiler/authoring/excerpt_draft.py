"""The variables and rules that an author has written for one excerpt."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gymc.compiler.authoring.expressions import Fields, Names, sets, texts_in
from gymc.compiler.authoring.fragments import NumberedExcerpt
from gymc.compiler.rules.specfile import DEEPEST
from gymc.compiler.tasks.near_duplicates import components

NO_RULE, UNWRITTEN = ("background", "definition"), "unwritten"
"""The kinds of fragment that a draft sets aside."""
LEFT_OUT, DISPUTED, CHECKED = "left out", "disputed", "checked"
"""The keys that the build adds to a rule: why it gives no task, the cases behind that, and a hash to tell an edit."""
_PERIODS = {"second", "minute", "hour", "day", "week", "month", "year"}


@dataclass
class ExcerptDraft:
    excerpt: NumberedExcerpt
    model: str = ""
    variables: dict[str, Fields] = field(default_factory=dict)
    rules: dict[str, Fields] = field(default_factory=dict)
    assume: list[str] = field(default_factory=list)
    other: list[Fields] = field(default_factory=list)
    replies: int = 0

    def as_reply(self) -> dict[str, Any]:
        def listed(items: dict[str, Fields]) -> list[Fields]:
            return [{"id": key, **item, "from": cited(item)} for key, item in items.items()]

        other = [item | {"from": cited(item)} for item in self.other]
        return {"variables": listed(self.variables), "assume": self.assume, "rules": listed(self.rules), "other": other}

    def take(self, value: Any, model: str) -> list[str]:
        """Applies a first reply or a revision, and returns what in it could not be used."""
        reply, problems, needed = _as_text(value), [], self.variables_of(self.rules)
        if not isinstance(reply, dict) or not reply.keys() <= {"variables", "assume", "rules", "other", "remove"}:
            return ['The reply must be one object, whose keys are "variables", "assume", "rules", "other", "remove".']
        self.model = " and ".join(dict.fromkeys(filter(None, [*self.model.split(" and "), model])))
        for removed in texts_in(reply.get("remove", [])):
            self.variables.pop(removed, None)
            self.rules.pop(removed, None)
        for key, items in (("variables", self.variables), ("rules", self.rules)):
            seen = set()
            for item in _listed(reply.get(key, [])):
                name = item.pop("id", None) if isinstance(item, dict) else None
                if not isinstance(name, str) or name in seen:
                    problems.append(f'Each of the {key} needs an "id" of its own. One was dropped for that.')
                    continue
                seen.add(name)
                items[name] = _tidied(item)
        self.assume = texts_in(reply.get("assume", self.assume))
        self.other += [item for item in _listed(reply.get("other", [])) if isinstance(item, dict)]
        for name in needed - self.variables_of(self.rules):
            self.variables.pop(name, None)
        return problems

    @property
    def names(self) -> Names:
        return Names(self.variables.values(), self.rules.values())

    def variables_of(self, rules: Iterable[str]) -> set[str]:
        """Those that the rules name, and those that these name in turn."""
        names, found = self.names, set[str]()
        items = [self.rules[rule] for rule in rules]
        while more := {name for item in items for name in names.used(item) if name in self.variables} - found:
            found |= more
            items = [self.variables[name] for name in more]
        return found

    def groups(self) -> list[list[str]]:
        """Rules that override one another or set one name. None is right without the others."""
        ids = list(self.rules)
        index = {name: at for at, name in enumerate(ids)}
        setters: dict[str, list[int]] = {}
        for name, rule in self.rules.items():
            setters.setdefault(sets(rule) or f"#{name}", []).append(index[name])
        links = [
            [index[name], *(index[other] for other in texts_in(rule.get("overrides", [])) if other in index)]
            for name, rule in self.rules.items()
        ]
        return [[ids[at] for at in group] for group in components(len(ids), [*links, *setters.values()])]

    def needs(self) -> dict[str, set[str]]:
        """For each rule: itself, its group, and the rules whose amounts and outcomes those use, however indirectly."""
        names, needs = self.names, {name: set(group) for group in self.groups() for name in group}
        setters = {sets(rule): name for name, rule in self.rules.items()}
        for name, rule in self.rules.items():
            used = names.used(rule)
            for variable in used & self.variables.keys():
                used |= names.used(self.variables[variable])
            needs[name] |= {setters[word] for word in used & setters.keys()}
        for own in needs.values():
            while more := {other for name in own for other in needs[name]} - own:
                own |= more
        return needs

    def resting_on(self, rules: Collection[str]) -> set[str]:
        """These rules, and all that need one of them."""
        return {name for name, needed in self.needs().items() if not needed.isdisjoint(rules)}

    def set_aside(self) -> Iterator[tuple[int, str, str]]:
        """Each fragment of `other`, with its kind and the author's reason."""
        for item in self.other:
            kind = item["kind"] if item.get("kind") in NO_RULE else UNWRITTEN
            yield from ((n, kind, str(item.get("why", ""))) for n in cited(item) if self.excerpt.is_own(n))


def cited(item: Fields) -> list[int]:
    return [int(text) for text in texts_in(item.get("from", [])) if text.isdecimal() and len(text) < 9]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_text(value: Any, depth: int = 0) -> Any:
    """As YAML's loader would give it: scalars as one line of text, and without what is null or empty."""
    if depth > DEEPEST // 2:
        return None
    if isinstance(value, dict):
        pairs = ((_as_text(key), _as_text(part, depth + 1)) for key, part in value.items())
        return {key: part for key, part in pairs if key and part}
    if isinstance(value, list):
        return [part for each in value if (part := _as_text(each, depth + 1))]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value is None else " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())


def _tidied(item: Fields) -> Fields:
    """Accepts `must_not` for `must not`, and a count of days for whole days, since a count cannot move a date."""
    item = {key.replace("_", " "): value for key, value in item.items()}
    if str(item.get("counts")).removesuffix("s") in _PERIODS:
        item |= {"type": "integer", "unit": item["counts"].removesuffix("s") + "s"}
        del item["counts"]
    return {key: value for key, value in item.items() if key not in (LEFT_OUT, DISPUTED, CHECKED)}
