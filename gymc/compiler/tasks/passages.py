"""The sentences that tasks without parsing are made from, and where else the rulebook prints them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.english.segmentation import all_sentences, comparable
from gymc.compiler.tasks.near_duplicates import alike, components
from gymc.types.rule import Rule, Span

LONGEST = 420
"""Characters. A longer sentence is cut at a word."""
QUOTATION = 8
"""Words. A shorter run can recur by chance, and does not count as quoting."""
SUBSTANTIAL = 45
"""Characters. A shorter passage is too little to place or to fill in."""
FEWEST_WORDS = 4
LETTERS = 0.6
"""The least share of letters among a sentence's characters, spaces aside. A table's rows have fewer."""

# Cell borders, dot leaders, a run of figures, or an index entry's page numbers.
_DEBRIS = re.compile(r"[|\t]|(?:\. ?){5}|(?:(?<!\S)\d[\d.,]* +){4}|[^\W\d], \d{1,4}(?:[,–-] ?\d{1,4})*$")


@dataclass(frozen=True)
class Passage:
    rule: Rule
    text: str
    span: Span
    cut: bool = False
    """The sentence goes on after it."""

    @property
    def is_flawed(self) -> bool:
        """It is no whole sentence, and is worth a task only where its rule has nothing better."""
        signs = "".join(self.text.split())
        scrap = len(self.text) < SUBSTANTIAL and len(self.text.split()) < FEWEST_WORDS
        # Vowel signs and accents are marks, and count as letters.
        letters = sum(unicodedata.category(sign)[0] in "LM" for sign in signs)
        return self.cut or scrap or letters < LETTERS * len(signs) or bool(_DEBRIS.search(self.text))


def passages_of(rule: Rule) -> list[Passage]:
    result = []
    for clause, start, end in all_sentences(rule):
        if clause.kind == "heading":
            continue
        text = re.sub(r";( \w+)?$", "", rule.text[start:end])
        if cut := len(text) > LONGEST:
            text = text[:LONGEST].rsplit(" ", 1)[0]
        if comparable(text):
            result.append(Passage(rule, text, rule.span(start, start + len(text)), cut))
    return result


class Quotations:
    """Finds which of many passages a text quotes whole, in time linear in the text."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self._by_opening: dict[tuple[str, ...], dict[tuple[str, ...], list[Passage]]] = {}
        for passage in passages:
            words = tuple(comparable(passage.text).split())
            if len(words) >= QUOTATION:
                self._by_opening.setdefault(words[:QUOTATION], {}).setdefault(words, []).append(passage)
        self._answered: dict[str, bool] = {}

    def in_prompt(self, prompt: str) -> bool:
        """Whether a paragraph quotes any passage. Prompts share most paragraphs, and each is read once."""
        for paragraph in prompt.split("\n\n") if self._by_opening else ():
            if paragraph not in self._answered:
                self._answered[paragraph] = any(self.within(paragraph))
            if self._answered[paragraph]:
                return True
        return False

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
        quotations = Quotations(everything)
        quoted_elsewhere = {
            comparable(same[0].text)
            for rule in rules
            for same in quotations.within(f"{rule.label} {rule.title} {rule.text}")
            if any(passage.rule.id != rule.id for passage in same)
        }
        self._keys: dict[str, str] = {}
        self._repeated = set(quoted_elsewhere)
        self._entangled = {p.rule.id for p in everything if comparable(p.text) in quoted_elsewhere}
        longest = {name: max((len(p.text) for p in passages), default=0) for name, passages in self.passages.items()}
        for members in components(len(everything), alike([(passage.text, "", None) for passage in everything])):
            same = [everything[index] for index in members]
            texts = {comparable(passage.text) for passage in same}
            self._keys |= dict.fromkeys(texts, min(texts))
            self._repeated |= texts if len(same) > 1 else set()
            homes = {passage.rule.id for passage in same}
            if len(homes) > 1 and any(len(p.text) >= min(SUBSTANTIAL, longest[p.rule.id]) for p in same):
                self._entangled |= homes

    def key(self, passage: Passage) -> str:
        """Equal for passages that are nearly the same."""
        return self._keys[comparable(passage.text)]

    def is_unique(self, passage: Passage) -> bool:
        """The book prints it once, and nothing very like it."""
        return comparable(passage.text) not in self._repeated

    def stands_apart(self, rule: Rule) -> bool:
        """No other rule repeats, or nearly repeats, a sentence of this one."""
        return rule.id not in self._entangled
