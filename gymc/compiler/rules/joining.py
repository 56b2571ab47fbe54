"""Join specs to one another and to a document, whose provisions their rules name and quote."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import yaml

from gymc.compiler.rules.conversion import spec_of
from gymc.compiler.rules.loader import program_of
from gymc.compiler.rules.outline import label_in, label_of
from gymc.compiler.rules.program import BUILT_IN, Program
from gymc.compiler.rules.schema import RuleEntry, Spec
from gymc.compiler.rules.specfile import MistakeError, SpecFile, suggestion
from gymc.compiler.rules.validation import validated
from gymc.types.rule import Clause, Rule, Span

_TYPED = str.maketrans("‘’“”–—−", "''\"\"---")


@dataclass(frozen=True)
class Entries:
    """A spec, the file that its mistakes are reported in, and what wrote it."""

    spec: Spec
    file: SpecFile
    origin: str | Mapping[str, str] = BUILT_IN
    """One for all its rules, or one for each by its label."""

    def origin_of(self, label: str) -> str:
        return self.origin if isinstance(self.origin, str) else self.origin.get(label, BUILT_IN)

    @property
    def rules(self) -> dict[str, RuleEntry]:
        return {label_in(entry, index): entry for index, entry in enumerate(self.spec.rules)}

    def program(self, language: str = "en") -> Program:
        return program_of(self.spec, self.file, {label: self.origin_of(label) for label in self.rules}, language)

    def text(self) -> str:
        """As a gym's rules.yaml holds it."""
        data = self.spec.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        rules = [
            {k: v for k, v in rule.items() if k != "spans" or "quote" not in rule} for rule in data.pop("rules", ())
        ]
        data = {"format_version": Spec().format_version, "rules": rules, "variables": {}} | data
        return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120, default_flow_style=None)


def read_entries(text: str, name: str, origin: str = BUILT_IN) -> Entries:
    """The spec in `text`, with any stored norms converted. An error names its line in the file `name`."""
    spec = validated(file := SpecFile(text, name))
    own = Entries(spec.model_copy(update={"norms": None, "format_version": Spec().format_version}), file, origin)
    return own if spec.norms is None else _merged([Entries(*spec_of(spec.norms, file), origin), own], name)


def join(provisions: Sequence[Rule], parts: Sequence[Entries]) -> Entries:
    """One spec, in which every rule has an id and every rule of the document has its spans, text and citation.

    A rule replaces the one with its id in an earlier part. Parts share a variable by declaring it alike, or only once.
    """
    by_id, counts = {rule.id: rule for rule in provisions}, Counter[str]()
    return _merged([_anchored(part, by_id, counts) for part in parts], parts[-1].file.name)


def _merged(parts: Sequence[Entries], name: str) -> Entries:
    file, origins, positions = SpecFile("", name), dict[str, str](), dict[str, int]()
    variables: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {"rules": [], "assume": [], "examples": []}
    for part in parts:
        for key, variable in part.spec.variables.items():
            if variables.setdefault(key, variable) != variable:
                other = file.source(("variables", key))[0].name
                raise part.file.error(("variables", key), f"{other} has another variable called {key}. Rename one.")
            file.borrowed["variables", key] = part.file, ("variables", key)
        earlier = dict(positions)
        for key, items in lists.items():
            for index, item in enumerate(getattr(part.spec, key)):
                at = len(items)
                if key == "rules":
                    label = label_in(item, at)
                    at = positions[label] = earlier.pop(label, at)
                    origins[label] = part.origin_of(label)
                items[at : at + 1] = [item]
                file.borrowed[key, at] = part.file, (key, index)
    title = next(filter(None, (part.spec.title for part in parts)), None)
    should = "duty" if any(part.spec.should == "duty" for part in parts) else "advice"
    update = {"title": title, "should": should, "variables": variables} | {
        key: tuple(items) for key, items in lists.items()
    }
    return Entries(Spec().model_copy(update=update), file, origins)


def _anchored(part: Entries, provisions: Mapping[str, Rule], counts: Counter[str]) -> Entries:
    """Where a rule of the spec's own has a label of the document's, all such rules take the file's name: Fees 3."""
    own = [label for label, entry in part.rules.items() if not entry.provision]
    stem, names, rules = PurePath(part.file.name).stem.capitalize(), {}, []
    clash = not provisions.keys().isdisjoint(own)
    for index, entry in enumerate(part.spec.rules):
        name = label = label_in(entry, index)
        if entry.provision:
            entry = _placed(entry, provisions, part.file, index)
            counts[str(entry.provision)] += not entry.id
            name = entry.id or f"{entry.provision}#added-{counts[str(entry.provision)]}"
        elif clash:
            name = f"{stem} {label.removeprefix('Rule ')}"
        names[label] = name
        rules.append(entry.model_copy(update={"id": name}))

    def renamed(entry: Any, *keys: str) -> Any:
        def new(old: str) -> str:
            return old if old in names and names[old] == old else names.get(label_of(old), old)

        given = {key: value for key in keys if (value := getattr(entry, key))}
        update = {key: new(old) if isinstance(old, str) else tuple(map(new, old)) for key, old in given.items()}
        return entry.model_copy(update=update) if update else entry

    examples = tuple(renamed(example, "rules", "by") for example in part.spec.examples)
    spec = part.spec.model_copy(update={"rules": tuple(renamed(r, "overrides") for r in rules), "examples": examples})
    return Entries(spec, part.file, {name: part.origin_of(label) for label, name in names.items()})


def _placed(entry: RuleEntry, provisions: Mapping[str, Rule], file: SpecFile, index: int) -> RuleEntry:
    with file.at("rules", index, "provision"):
        rule = _named(str(entry.provision), provisions)
    update: dict[str, Any] = {"provision": rule.id}
    with file.at("rules", index, "other provisions"):
        if entry.other_provisions:
            update["other_provisions"] = tuple(_named(name, provisions).id for name in entry.other_provisions)
    with file.at("rules", index, "quote" if entry.quote else "spans"):
        spans = update["spans"] = tuple(find_quote(rule, quote) for quote in entry.quote) or entry.spans
        if not spans or not all(0 <= span.start < span.end <= len(rule.text) for span in spans):
            raise MistakeError(f"this rule needs its words in {rule.id}. Give it `quote:` with some of them.")
    if not (entry.text and entry.cite):
        paths = {c.path for top in rule.clauses for c in top.walk() if _touches(c, spans)}
        lines = (f"{c.marker} {rule.text[c.start : c.end]}".strip() for c in _around(rule.clauses, spans))
        update["text"] = entry.text or "\n".join(lines) or rule.text
        update["cite"] = entry.cite or rule.label + (paths.pop() if len(paths) == 1 else "")
    return entry.model_copy(update=update)


def _named(name: str, provisions: Mapping[str, Rule]) -> Rule:
    """By its id, or by its number alone where only one has that number."""
    if name in provisions:
        return provisions[name]
    found = [rule for key, rule in provisions.items() if key.split()[-1] == name or key == name.removeprefix("Rule ")]
    if len(found) == 1:
        return found[0]
    cure = suggestion(name, provisions, "Take one from rules.jsonl.")
    raise MistakeError(f"no provision has the id {name}. {cure}")


def find_quote(rule: Rule, quote: str) -> Span:
    """Case, spacing, the borders of a table's cells and the shapes of quotation marks and dashes do not count."""
    signs = re.findall(r"\w+|[^\w\s|]", unicodedata.normalize("NFC", quote).translate(_TYPED))
    pattern = r"[\s|]*".join(map(re.escape, signs))
    found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", rule.text.translate(_TYPED), re.IGNORECASE)) if signs else []
    if len(found) > 1:
        raise MistakeError(f"“{quote}” stands {len(found)} times in {rule.id}. Quote more of its words.")
    if not found:
        words = set(quote.lower().split())
        near = max(rule.text.splitlines() or [""], key=lambda line: len(words & set(line.lower().split())))
        raise MistakeError(f"“{quote}” is not in {rule.id}. Copy its words as they stand, such as “{near[:160]}”.")
    return rule.span(*found[0].span())


def _touches(clause: Clause, spans: Iterable[Span]) -> bool:
    return any(clause.start < span.end and span.start < clause.end for span in spans)


def _around(clauses: Sequence[Clause], spans: Sequence[Span]) -> Iterator[Clause]:
    """The paragraphs that the spans touch, with their lead-ins, their items, and the table that they open or are in."""
    in_table = any(clause.kind == "row" and _touches(clause, spans) for clause in clauses)
    follows = False
    for clause in clauses:
        follows = _touches(clause, spans) or (clause.kind == "row" and (follows or in_table))
        if follows:
            yield from clause.walk()
        elif inner := list(_around(clause.children, spans)):
            yield from (clause, *inner)
