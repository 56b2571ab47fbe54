"""A draft's rules as a spec whose rules are anchored in the document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from gymc.compiler.authoring.excerpt_draft import CHECKED, DISPUTED, LEFT_OUT, ExcerptDraft, cited
from gymc.compiler.authoring.expressions import Fields, sets, texts_in
from gymc.compiler.authoring.fragments import NumberedExcerpt
from gymc.compiler.rules.joining import Entries
from gymc.compiler.rules.parser import FUNCTIONS, KEYWORDS
from gymc.compiler.rules.specfile import Place, SpecFile
from gymc.compiler.rules.validation import validated
from gymc.errors import InputError

MARK = "#authored-"
"""In the label of an authored rule, after its provision's id."""
_NOTES = {"from", "spelt", "unused", LEFT_OUT, DISPUTED, CHECKED}
_RESERVED = {"id", "text", "title", "provision", "quote", "spans", "span", "cite", "other provisions"}
_UNCHECKED = {"subject", "conduct", "term", "means"}
"""These give tasks on which no second opinion is taken."""


class DraftError(InputError):
    """`place` starts with `variables`, `rules` or `assume`, and then has the item's id or index in the draft."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


class DraftFile(SpecFile):
    """Reports by the ids of a draft, and not by line."""

    def __init__(self, ids: Mapping[Place, Place]) -> None:
        super().__init__("", "draft")
        self.ids = ids
        self.said: dict[str, Place] = {}

    def say(self, place: Place, message: str) -> str:
        self.said[message] = (*self.ids.get(place[:2], place[:2]), *place[2:])
        return message

    def error(self, place: Place, message: str) -> InputError:
        return DraftError(self.said[self.say(place, message)], message)


def labels_of(draft: ExcerptDraft) -> dict[str, str]:
    """By id. A rule whose first fragment is gone or is no number has none."""
    fragments = draft.excerpt.fragments
    homes = {name: next(iter(shown_by(rule, draft.excerpt)), 0) for name, rule in draft.rules.items()}
    return {name: f"{fragments[home].provision.id}{MARK}{name}" for name, home in homes.items() if home in fragments}


def shown_by(rule: Fields, excerpt: NumberedExcerpt) -> list[int]:
    """Its fragments, those of the excerpt's own provisions first."""
    return sorted(dict.fromkeys(cited(rule)), key=lambda number: not excerpt.is_own(number))


def entries_of(draft: ExcerptDraft, rules: Collection[str], renamed: Mapping[str, str] | None = None) -> Entries:
    """These rules, with the variables and assumptions that bear on them. Raises DraftError."""
    new, names, labels = renamed or {}, draft.names, labels_of(draft)
    chosen, wanted = [name for name in draft.rules if name in rules], draft.variables_of(rules)
    known = wanted | {sets(draft.rules[name]) for name in chosen}
    declared = {*draft.variables, *map(sets, draft.rules.values())} - KEYWORDS - FUNCTIONS.keys()
    used = {at: names.used({"when": text}) & declared for at, text in enumerate(draft.assume)}
    assumed = [at for at in used if used[at] and used[at] <= known]
    ids: dict[Place, Place] = {("rules", at): ("rules", name) for at, name in enumerate(chosen)}
    ids |= {("assume", at): ("assume", index) for at, index in enumerate(assumed)}
    ids |= {("variables", new.get(name, name)): ("variables", name) for name in wanted}
    file = DraftFile(ids)
    entries = []
    for name in chosen:
        entry = names.renamed(_bare(draft.rules[name], ("rules", name)), new)
        entry |= {key: new[sets(entry)] for key in ("amount", "outcome") if key in entry and sets(entry) in new}
        if "overrides" in entry:
            entry["overrides"] = [labels.get(other, other) for other in texts_in(entry["overrides"])]
        entries.append(entry | _anchor(draft, name) | {"id": labels[name]})
    file.data = {
        "format_version": "3",
        "variables": {
            new.get(name, name): names.renamed(_bare(variable, ("variables", name)), new)
            for name, variable in draft.variables.items()
            if name in wanted
        },
        "assume": [names.renamed({"when": draft.assume[at]}, new)["when"] for at in assumed],
        "rules": entries,
    }
    return Entries(validated(file), file, f"drafted by {draft.model.replace(',', ' ')}")


def _bare(item: Fields, place: Place) -> Fields:
    for key in sorted(item.keys() & (_RESERVED | _UNCHECKED)):
        raise DraftError(place, f"a draft takes no `{key}`. Remove it.")
    return {key: value for key, value in item.items() if key not in _NOTES}


def _anchor(draft: ExcerptDraft, name: str) -> dict[str, Any]:
    excerpt, rule = draft.excerpt, draft.rules[name]
    numbers = shown_by(rule, excerpt)
    if not numbers or len(cited(rule)) != len(texts_in(rule["from"])) or not excerpt.fragments.keys() >= {*numbers}:
        raise DraftError(("rules", name), "`from` must list the numbers of its fragments. Correct it.")
    if not excerpt.is_own(numbers[0]):
        raise DraftError(("rules", name), "it cites only context, which is drafted elsewhere. Remove it.")
    fragments = [excerpt.fragments[number] for number in numbers]
    home = fragments[0].provision
    at_home = [each for each in fragments if each.provision is home]
    # A lead-in with one of its items cites the item. With several, it cites the lead-in.
    below = Counter(path for each in at_home if (path := each.clauses[-1].path).startswith(at_home[0].clauses[-1].path))
    deepest = max(below, key=len)
    path = deepest if all(map(deepest.startswith, below)) else at_home[0].clauses[-1].path
    spans = (home.span(each.start, each.end) for each in sorted(at_home, key=lambda each: each.start))
    others = list(dict.fromkeys(each.provision.id for each in fragments if each.provision is not home))
    return {
        "provision": home.id,
        "spans": [span.model_dump(exclude_none=True) for span in spans],
        "text": excerpt.passage(numbers, whole_paragraphs=bool(sets(rule))),
        "cite": home.label + path,
    } | ({"other provisions": others} if others else {})
