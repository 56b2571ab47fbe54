"""A rulebook's clauses as sentences and lists of words. A list may run over the rules numbered under its lead-in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from gymc.compiler.english.segmentation import sentences
from gymc.compiler.english.tokens import NotUnderstoodError, Words, low_at, split_words, trim
from gymc.compiler.extraction.compounds import simple_sentences
from gymc.types.rule import Clause, Rule

Need = Literal["all", "any"]
Stretch = tuple[int, int]
_CLOSING = ".,;:—–-"


@dataclass(frozen=True, eq=False)
class Sentence:
    """A sentence, or one of the main clauses of a compound sentence."""

    rule: Rule
    clause: Clause
    marker: str
    """The clause's marker, or the label of a rule that is a list item."""
    words: Words
    """Without the closing punctuation and the "and" or "or" that leads to the next item."""
    start: int
    end: int
    connector: str = ""
    items: tuple[ListItem, ...] = ()
    """The list that this sentence leads into."""
    link: str = ""
    """What joins it to the clause before in the same sentence: "and", "but" or ";"."""
    borrowed: Stretch | None = None
    """Where the subject stands that it shares with the clause before."""

    @property
    def citation(self) -> str:
        return self.rule.label + self.clause.path

    @property
    def text(self) -> str:
        return self.rule.text[self.start : self.end]


@dataclass(frozen=True)
class ListItem:
    sentences: tuple[Sentence, ...]
    below: tuple[ListItem, ...]
    """Paragraphs under this one that do not finish its last sentence."""

    def walk(self) -> Iterator[Sentence]:
        for sentence in self.sentences:
            yield sentence
            yield from walk(sentence.items)
        yield from walk(self.below)


def walk(items: Sequence[ListItem]) -> Iterator[Sentence]:
    for item in items:
        yield from item.walk()


def read_rules(rules: Sequence[Rule]) -> dict[str, tuple[ListItem, ...]]:
    """The paragraphs of each rule, by its id. A rule that is an item of another's list is found under that one."""
    children: dict[str, list[Rule]] = {}
    for rule in rules:
        if rule.parent and rule.clauses:
            children.setdefault(rule.parent, []).append(rule)
    lists = {rule.id: children[rule.id] for rule in rules if rule.id in children and _leads_in(rule, children[rule.id])}
    items = {child.id for listed in lists.values() for child in listed}
    return {rule.id: _paragraphs(rule, lists, "") for rule in rules if rule.id not in items}


def _leads_in(rule: Rule, children: list[Rule]) -> bool:
    if not rule.clauses or rule.clauses[-1].children or is_closed(rule.text):
        return False
    return rule.text.endswith((":", "—", "–", "-", ",")) or children[0].text[:1].islower()


def is_closed(text: str) -> bool:
    return text.rstrip("”’\"')").endswith((".", "!", "?"))


def _paragraphs(rule: Rule, lists: Mapping[str, list[Rule]], marker: str) -> tuple[ListItem, ...]:
    listed = []
    for child in lists.get(rule.id, ()):
        first, *rest = _paragraphs(child, lists, child.label)
        listed.append(replace(first, below=(*first.below, *rest)))
    return tuple(
        _item(rule, clause, marker if clause is rule.clauses[0] else "", listed if clause is rule.clauses[-1] else [])
        for clause in rule.clauses
    )


def _item(rule: Rule, clause: Clause, label: str = "", listed: Sequence[ListItem] = ()) -> ListItem:
    children = tuple(listed) or tuple(_item(rule, child) for child in clause.children)
    bounds = sentences(rule, clause) if clause.kind == "text" else []
    leads_in = bool(bounds and children) and not rule.text[: clause.end].endswith((".", "!", "?"))
    result = []
    for start, end in bounds:
        words, connector = split_words(rule.text, start, end, rule.id), ""
        if low_at(words, len(words) - 1) in ("and", "or") and (not children or low_at(words, len(words) - 2) == ";"):
            connector, words = words[-1].low, words[:-1]
        items = children if leads_in and end == clause.end else ()
        parts = simple_sentences(trim(words, _CLOSING))
        for part in parts:
            last = part is parts[-1]
            result.append(
                Sentence(
                    rule,
                    clause,
                    label or clause.marker,
                    [*part.borrowed, *part.words],
                    part.words[0].start if part.link else start,
                    end if last and (items or not connector) else part.words[-1].end,
                    connector if last else "",
                    items if last else (),
                    part.link,
                    (part.borrowed[0].start, part.borrowed[-1].end) if part.borrowed else None,
                )
            )
    return ListItem(tuple(result), () if result and result[-1].items else children)


def joined_by(items: tuple[ListItem, ...]) -> Need | None:
    """What the list's own "and" or "or" says, if it has one."""
    connectors = {_last_sentence(item).connector for item in items[:-1] if item.sentences} - {""}
    if len(connectors) > 1:
        raise NotUnderstoodError('its list mixes "and" with "or"')
    return None if not connectors else "all" if "and" in connectors else "any"


def _last_sentence(item: ListItem) -> Sentence:
    last = item.sentences[-1]
    deeper = last.items or item.below
    return _last_sentence(deeper[-1]) if deeper and deeper[-1].sentences else last


def only_sentence(item: ListItem) -> Sentence:
    if not item.sentences or item.below or any(not later.link for later in item.sentences[1:]):
        raise NotUnderstoodError("an item of its list goes on past one sentence")
    first, last = item.sentences[0], item.sentences[-1]
    if not first.marker:
        raise NotUnderstoodError("text after its list may qualify it")
    if first is last:
        return first
    words = split_words(first.rule.text, first.start, last.words[-1].end, first.rule.id)
    return replace(last, words=words, start=first.start, link="", borrowed=None)
