"""`authored/drafts.yaml`. It names a provision by a hash of its words, and a fragment by its offsets."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field, ValidationError

from gymc.compiler.authoring.excerpt_draft import CHECKED, ExcerptDraft
from gymc.compiler.authoring.expressions import Fields
from gymc.compiler.authoring.fragments import NumberedExcerpt, TextFragment
from gymc.compiler.rules.specfile import SpecFile
from gymc.seeds import digest
from gymc.types.frozen import Frozen
from gymc.types.rule import Rule

DRAFTS = "drafts.yaml"


class StoredProvision(Frozen):
    id: str
    """As it was called then. Only `key` finds it."""
    key: str
    first: int
    """The number of its first fragment."""
    ends: Annotated[str, Field(pattern=r"^\d+-\d+( \d+-\d+)*$")]
    """Where each fragment starts and ends, counted in characters other than white space."""
    context: bool = False


class StoredDraft(Frozen):
    model: str
    provisions: tuple[StoredProvision, ...]
    variables: dict[str, Fields] = Field(default_factory=dict)
    assume: tuple[str, ...] = ()
    rules: dict[str, Fields] = Field(default_factory=dict)
    other: tuple[Fields, ...] = ()


class StoredDrafts(Frozen):
    format_version: Literal["3"]
    excerpts: tuple[StoredDraft, ...] = ()


@dataclass(frozen=True)
class Edition:
    """The provisions of the document that is being built."""

    by_key: dict[str, Rule]
    keys: dict[str, str]
    """By id."""

    @classmethod
    def of(cls, provisions: Sequence[Rule]) -> Edition:
        """A key outlives renumbering, and a reader that spaces the words otherwise."""
        seen, keys = Counter[str](), {}
        for rule in provisions:
            words = re.sub(r"\s", "", f"{rule.title}|{rule.text}")
            keys[rule.id] = digest(words, seen[words])[:16]
            seen[words] += 1
        return cls({keys[rule.id]: rule for rule in provisions}, keys)

    def found(self, stored: StoredDraft) -> ExcerptDraft:
        """Without the fragments of provisions that this edition does not print."""
        fragments, own = {}, set()
        for each in (each for each in stored.provisions if each.key in self.by_key):
            rule = self.by_key[each.key]
            own |= set() if each.context else {rule.id}
            offsets = _offsets(rule)
            for number, pair in enumerate(each.ends.split(), each.first):
                start, end = map(int, pair.split("-"))
                if start < end <= len(offsets):
                    fragments[number] = TextFragment(rule, offsets[start], offsets[end - 1] + 1)
        variables, rules = (
            {key: dict(item) for key, item in items.items()} for items in (stored.variables, stored.rules)
        )
        excerpt = NumberedExcerpt(fragments, frozenset(own))
        return ExcerptDraft(excerpt, stored.model, variables, rules, list(stored.assume), list(stored.other))

    def stored(self, draft: ExcerptDraft) -> StoredDraft:
        return StoredDraft(
            model=draft.model,
            provisions=tuple(self._provisions(draft.excerpt)),
            variables=draft.variables,
            assume=tuple(draft.assume),
            rules=draft.rules,
            other=tuple(draft.other),
        )

    def _provisions(self, excerpt: NumberedExcerpt) -> Iterator[StoredProvision]:
        for name, group in groupby(excerpt.fragments.items(), lambda item: item[1].provision.id):
            items = list(group)
            offsets = _offsets(items[0][1].provision)
            ends = " ".join(f"{bisect_left(offsets, f.start)}-{bisect_left(offsets, f.end)}" for _, f in items)
            yield StoredProvision(
                id=name, key=self.keys[name], first=items[0][0], ends=ends, context=name not in excerpt.own
            )


def _offsets(rule: Rule) -> list[int]:
    return [found.start() for found in re.finditer(r"\S", rule.text)]


def fingerprint(draft: ExcerptDraft, name: str) -> str:
    """Of a rule and its variables, to tell whether a person has edited either since the checks."""
    rule = {key: value for key, value in draft.rules[name].items() if key != CHECKED}
    return digest(rule, {key: draft.variables[key] for key in draft.variables_of([name])})[:12]


def read_drafts(file: SpecFile) -> tuple[StoredDraft, ...]:
    try:
        return StoredDrafts.model_validate(file.data).excerpts
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("format_version",) and problem["type"] == "literal_error":
            raise file.error(
                problem["loc"], "written in a format that this gymc does not know. Upgrade gymc."
            ) from None
        where = f"{problem['loc'][-1]}: " if problem["loc"] else ""
        raise file.error(problem["loc"], f"{where}{problem['msg']}. Correct it, or restore the file.") from None


class _Dumper(yaml.SafeDumper):
    """Every scalar is read as text, so `no` and `5` need no quotes. Only what would be read as nothing does."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [pair for pair in pairs if pair[0].endswith(":null")]
        for first, pairs in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }

    def ignore_aliases(self, data: Any) -> bool:
        return True


def drafts_text(drafts: Sequence[StoredDraft]) -> str:
    excerpts = [each.model_dump(mode="json", exclude_defaults=True) for each in drafts]
    for provision in (provision for each in excerpts for provision in each["provisions"]):
        provision |= {"first": str(provision["first"])} | ({"context": "yes"} if "context" in provision else {})
    data = {"format_version": "3", "excerpts": excerpts}
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120, default_flow_style=None)
