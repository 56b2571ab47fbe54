"""The sentences that tasks without parsing are made from, and where else the rulebook prints them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.sentences import all_sentences, comparable
from gymc.types.rule import Rule, Span

LONGEST = 420
"""Characters. A longer sentence is cut at a word."""
QUOTATION = 8
"""Words. A shorter run can recur by chance, and does not count as quoting."""


@dataclass(frozen=True)
class Passage:
    rule: Rule
    text: str
    span: Span


def passages_of(rule: Rule) -> list[Passage]:
    result = []
    for clause, start, end in all_sentences(rule):
        if clause.kind == "heading":
            continue
        text = re.sub(r";( \w+)?$", "", rule.text[start:end])
        if len(text) > LONGEST:
            text = text[:LONGEST].rsplit(" ", 1)[0]
        result.append(Passage(rule, text, rule.span(start, start + len(text))))
    return result


class Quotations:
    """Finds which of many passages a text quotes whole, in time linear in the text."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self._by_opening: dict[tuple[str, ...], dict[tuple[str, ...], list[Passage]]] = {}
        for passage in passages:
            words = tuple(comparable(passage.text).split())
            if len(words) >= QUOTATION:
                self._by_opening.setdefault(words[:QUOTATION], {}).setdefault(words, []).append(passage)

    def within(self, text: str) -> Iterator[list[Passage]]:
        """For each quotation, all the passages that have those words."""
        words = tuple(comparable(text).split())
        for index in range(len(words) - QUOTATION + 1):
            for quoted, passages in self._by_opening.get(words[index : index + QUOTATION], {}).items():
                if words[index : index + len(quoted)] == quoted:
                    yield passages


class Concordance:
    """What the whole rulebook says of a passage or a word."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.passages = {rule.id: passages_of(rule) for rule in rules}
        self.word_counts = Counter(word for rule in rules for word in comparable(rule.text).split())
        everything = [passage for passages in self.passages.values() for passage in passages]
        self._printings = Counter(comparable(passage.text) for passage in everything)
        quotations = Quotations(everything)
        self._quoted_elsewhere = {
            comparable(same[0].text)
            for rule in rules
            for same in quotations.within(rule.text)
            if any(passage.rule.id != rule.id for passage in same)
        }

    def is_unique(self, passage: Passage) -> bool:
        words = comparable(passage.text)
        return self._printings[words] == 1 and words not in self._quoted_elsewhere

    def stands_apart(self, rule: Rule) -> bool:
        """No other rule repeats a sentence of this one."""
        return not any(comparable(passage.text) in self._quoted_elsewhere for passage in self.passages[rule.id])
