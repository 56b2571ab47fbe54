"""A rule's clauses as sentences and lists of words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gymc.compiler.english.words import NotUnderstoodError, Words, low_at, split_words, trim
from gymc.compiler.sentences import sentences
from gymc.types.rule import Clause, Rule

Need = Literal["all", "any"]
_CLOSING = ".,;:—–-"


@dataclass(frozen=True)
class Sentence:
    clause: Clause
    words: Words
    """Without the closing punctuation and the "and" or "or" that leads to the next item."""
    start: int
    end: int
    connector: str
    items: tuple[Item, ...]
    """The list that this sentence leads into."""


@dataclass(frozen=True)
class Item:
    sentences: tuple[Sentence, ...]
    below: tuple[Item, ...]
    """Paragraphs under this one that do not finish its last sentence."""


def read_item(rule: Rule, clause: Clause) -> Item:
    children = tuple(read_item(rule, child) for child in clause.children)
    bounds = sentences(rule, clause) if clause.kind == "text" else []
    leads_in = bool(bounds and children) and not rule.text[: clause.end].endswith((".", "!", "?"))
    result = []
    for start, end in bounds:
        words, connector = split_words(rule.text, start, end), ""
        if low_at(words, len(words) - 1) in ("and", "or") and (not children or low_at(words, len(words) - 2) == ";"):
            connector, words = words[-1].low, words[:-1]
        items = children if leads_in and end == clause.end else ()
        if words := trim(words, _CLOSING):
            shown_end = end if items or not connector else words[-1].end
            result.append(Sentence(clause, words, start, shown_end, connector, items))
    return Item(tuple(result), () if result and result[-1].items else children)


def joined_by(items: tuple[Item, ...]) -> Need | None:
    """What the list's own "and" or "or" says, if it has one."""
    connectors = {_last_sentence(item).connector for item in items[:-1] if item.sentences} - {""}
    if len(connectors) > 1:
        raise NotUnderstoodError('its list mixes "and" with "or"')
    return None if not connectors else "all" if "and" in connectors else "any"


def _last_sentence(item: Item) -> Sentence:
    last = item.sentences[-1]
    deeper = last.items or item.below
    return _last_sentence(deeper[-1]) if deeper and deeper[-1].sentences else last


def only_sentence(item: Item) -> Sentence:
    if len(item.sentences) != 1 or item.below:
        raise NotUnderstoodError("an item of its list goes on past one sentence")
    if not item.sentences[0].clause.marker:
        raise NotUnderstoodError("text after its list may qualify it")
    return item.sentences[0]
