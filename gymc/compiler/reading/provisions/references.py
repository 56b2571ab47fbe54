"""Links each cross-reference to the rule and the clause that it cites."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gymc.compiler.reading.language import keywords
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.numbering.labels import Label, parse_label, parse_number
from gymc.compiler.reading.rulebook import LooseEnd
from gymc.types.rule import Link, Rule

_PATH = r"(?:\(\w{1,4}\))"
_NUMBER = r"(?:[A-Z]{1,3}[. ]?)?\d{1,5}[a-z]?(?:[.-]\d{1,5}[a-z]?)*(?:-[A-Z])?(?!\w)"
_SPELT_PATH = rf"(?: {any_of(keywords.CLAUSE_WORDS)}\.? \d{{1,3}}[a-z]?\b)"
_TARGET = re.compile(rf"(?P<number>{_NUMBER})(?P<path>(?: ?{_PATH})*(?i:{_SPELT_PATH})*)|(?P<clause>{_PATH}+)")
_NAMES = {spelling: name for name, spellings in keywords.PROVISION_WORDS.items() for spelling in spellings}
_CITING_WORD = re.compile(rf"({any_of({*_NAMES, *keywords.CLAUSE_WORDS})})(?:e?s|n)?\.? ?$")
_ACRONYM = re.compile(r"\([A-Z]{3,}\)")
_LIST_JOINT = re.compile(rf",? {any_of(keywords.RANGE_WORDS | keywords.CONJUNCTIONS)} |, |[-–]")
_ELSEWHERE = re.compile(rf",? {any_of(keywords.OTHER_DOCUMENT_WORDS)} (?:[A-ZÄÖÜ]|appendix|annex|title|part \d)")
_MEASURE = re.compile(rf" ?{any_of(keywords.UNIT_WORDS | keywords.MEASURE_WORDS)}(?!\w)")
# The look-ahead lets the search skip straight over ordinary words.
_START = re.compile(r"(?=[\d(A-Z])(?:(?<![\w.,$£€/])(?:[A-Z]{1,3}[. ]?)?\d|(?<=.)\(\w{1,4}\))")


@dataclass(slots=True)
class Linked:
    """The links of each rule, and those that could not be made."""

    links: defaultdict[str, list[Link]] = field(default_factory=lambda: defaultdict(list))
    unresolved: list[LooseEnd] = field(default_factory=list)
    ambiguous: list[LooseEnd] = field(default_factory=list)


def link_references(rules: Sequence[Rule], headings: Sequence[Label]) -> Linked:
    """`headings` are the labels that have no text of their own. A reference to one leads to the first rule under it."""
    index = _Index(rules, headings)
    linked = Linked()
    for rule in rules:
        for word, targets in _citations(rule.text):
            outside = _ELSEWHERE.match(rule.text, targets[-1].end()) is not None
            cited, path = [rule], ""
            for target in targets:
                if target["number"] and ("." in target["number"] or word not in index.clause_words):
                    cited, path = index.find(word, target["number"], rule), _path(target["path"])
                else:
                    path = _continued(path, target["clause"] or f"({target['number']}){_path(target['path'])}")
                if not word and not cited:
                    continue  # a number, not a reference
                loose = LooseEnd(
                    rule=rule.id, text=f"{word} {target[0]}".strip(), candidates=tuple(each.id for each in cited)
                )
                found = (
                    _clause_path(cited[0], path, target.start() if cited[0] is rule else -1)
                    if len(cited) == 1
                    else None
                )
                if outside or not cited or (len(cited) == 1 and found is None):
                    linked.unresolved.append(loose.model_copy(update={"candidates": ()}))
                elif found is None:
                    linked.ambiguous.append(loose)
                else:
                    linked.links[rule.id].append(
                        Link(start=target.start(), end=target.end(), rule=cited[0].id, path=found)
                    )
    return linked


def _citations(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each run such as `§§ 4.1 and 4.2(a)`: its word, which a dotted number can do without, and its targets."""
    at = 0
    while start := _START.search(text, at):
        at = start.end()
        target = _TARGET.match(text, start.start())
        before = text[max(0, start.start() - 16) : start.start()].lower()
        named = _CITING_WORD.search(before)
        word = named[1] if named and not before[: named.start()][-1:].isalpha() else ""
        if not target or not (word or _stands_alone(target, before)) or _ACRONYM.fullmatch(target[0]):
            continue
        targets = [target]
        while (joint := _LIST_JOINT.match(text, targets[-1].end())) and (more := _TARGET.match(text, joint.end())):
            if _MEASURE.match(text, more.end()):
                break
            targets.append(more)
        at = targets[-1].end()
        yield word, targets


def _stands_alone(target: re.Match[str], before: str) -> bool:
    number = target["number"] or ""
    previous = before.split()[-1].strip("(.") if before.split() else ""
    is_captioned = previous.removesuffix("s") in keywords.TABLE_WORDS | keywords.FIGURE_WORDS
    is_quantity = _MEASURE.match(target.string, target.end()) or previous in keywords.QUANTITY_WORDS
    return ("." in number or number[:1].isalpha()) and not is_captioned and not is_quantity and before[-1:] != "\n"


def _path(printed: str) -> str:
    """` Abs. 1 Nr. 2` as `(1)(2)`."""
    return "".join(f"({step})" for step in re.findall(r"(?<=\()\w+|\d\w*", printed))


def _continued(before: str, path: str) -> str:
    """In `(b)(1) and (2)`, the second is `(b)(2)`."""
    steps = re.findall(_PATH, before)
    for depth in reversed(range(len(steps))):
        if _counts_alike(steps[depth], path):
            return "".join(steps[:depth]) + path
    return path


def _counts_alike(one: str, other: str) -> bool:
    a, b = one[1], other[1]
    return a.isdigit() == b.isdigit() and a.isupper() == b.isupper() and (a not in "ivx" or b in "ivxjwy")


def _clause_path(rule: Rule, path: str, place: int) -> str | None:
    """The path in full. One that is cited from inside its rule may leave out the part that it shares with its place."""
    if not path:
        return ""
    clauses = list(rule.clauses)
    for clause in clauses:
        clauses += clause.children
    paths = {clause.path for clause in clauses}
    steps = re.findall(
        r"\([^)]*\)", next((clause.path for clause in clauses if clause.start <= place < clause.end), "")
    )
    return next((full for depth in range(len(steps) + 1) if (full := "".join(steps[:depth]) + path) in paths), None)


class _Index:
    def __init__(self, rules: Sequence[Rule], headings: Sequence[Label]) -> None:
        self._rules: defaultdict[object, list[tuple[Rule, str]]] = defaultdict(list)
        self._run: dict[str, int] = {}
        """Which stretch of numbering each rule is in: a new one begins when the numbers go back."""
        under = {(label.prefix, label.parts): label.word for label in headings}
        latest: dict[str, Label] = {}
        run = 0
        for rule in rules:
            if label := parse_label(rule.label):
                before = latest.get(label.word)
                run += before is not None and before.prefix == label.prefix and before.parts >= label.parts
                latest[label.word] = label
                self._rules[label.prefix, label.parts].append((rule, label.word))
                for key in ((label.prefix, label.parts[:depth]) for depth in range(1, len(label.parts))):
                    if key in under and key not in self._rules:
                        self._rules[key].append((rule, under[key]))
            self._run[rule.id] = run
        is_bare = sum(rule.label[:1].isdigit() for rule in rules) > len(rules) / 2
        self.clause_words = keywords.CLAUSE_WORDS - keywords.PARAGRAPH_WORDS if is_bare else keywords.CLAUSE_WORDS
        """Where labels are bare numbers, `paragraph 12` cites a whole rule."""

    def find(self, word: str, number: str, citing: Rule) -> list[Rule]:
        prefix = re.match("[A-Z]*", number)
        found = self._rules.get((prefix[0] if prefix else "", parse_number(number)), [])
        name = _NAMES.get(word, "")
        same_word = [rule for rule, its_word in found if its_word == name]
        rules = same_word or [
            rule for rule, its in found if not its or "." in number or {its, name} == {"§", "section"}
        ]
        near = [rule for rule in rules if self._run[rule.id] == self._run[citing.id]]
        return near if len(near) == 1 else rules
