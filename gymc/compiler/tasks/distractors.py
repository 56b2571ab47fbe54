"""Group each passage with its distractors. All tasks of a group show it in one order, and so share a long prefix."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft
from gymc.seeds import digest
from gymc.types.rule import Rule

WINDOW = 60
"""Passages on either side, in the book's order, among which distractors are sought."""
WORDS_EACH = 42
"""A group stays within this many words for each passage, where the book has passages short enough."""
MOST_SHARED = 0.3
"""Two passages that share more of the shorter one's weight of words may be about the same conduct."""

_COUNTED = re.compile(r"(?<![\w.(§])(?<!§ )\d[\d,]*(?:\.\d+)? ?(%|[^\W\d]{1,4})|([$£€])\d")


@dataclass(frozen=True)
class ShownPassage:
    rules: tuple[str, ...]
    passage: str

    @classmethod
    def of(cls, draft: Draft) -> ShownPassage:
        return cls(draft.rules, draft.passage)


@dataclass(frozen=True)
class _Profile:
    stems: frozenset[str]
    weight: float
    words: int
    topics: frozenset[str]
    """What the passage measures or turns on."""
    related: frozenset[str]
    """Its rules, those above them and those that they cite."""


class PassageGroups:
    """The groups of one side of transfer. Every passage in a group has tasks, so its position says nothing."""

    def __init__(self, drafts: Iterable[Draft], rules: Mapping[str, Rule], *, distractors: int, seed: int) -> None:
        self._rules, self._size, self._seed = rules, distractors + 1, seed
        self._positions = {name: index for index, name in enumerate(rules)}
        about: dict[ShownPassage, set[str]] = {}
        for draft in drafts:
            about.setdefault(ShownPassage.of(draft), set()).update(draft.about)
        self._entries = sorted(about, key=lambda entry: self._positions[entry.rules[0]])
        self._indices = {entry: index for index, entry in enumerate(self._entries)}
        self._frequency = Counter(stem for entry in self._entries for stem in _stems(entry.passage))
        self._profiles = {entry: self._profile(entry, about[entry]) for entry in self._entries}
        self._groups: dict[ShownPassage, tuple[ShownPassage, ...]] = {}
        for entry in sorted(self._entries, key=self._lot):
            if entry not in self._groups:
                group = self._fill(entry, self._indices[entry])
                self._groups |= {member: group for member in group if member not in self._groups}
        self._added: dict[ShownPassage, tuple[ShownPassage, ...]] = {}

    def of(self, draft: Draft) -> tuple[ShownPassage, ...]:
        """A passage that was not there at the start, such as a corrected one, gets a group that moves no other."""
        entry = ShownPassage.of(draft)
        if entry not in self._groups and entry not in self._added:
            self._profiles[entry] = self._profile(entry, draft.about)
            position = self._positions[draft.rule]
            self._added[entry] = self._fill(entry, sum(self._positions[e.rules[0]] < position for e in self._entries))
        return self._groups.get(entry) or self._added[entry]

    def _lot(self, entry: ShownPassage, *key: str) -> str:
        return digest(self._seed, "shelf", entry.rules, entry.passage, *key)

    def _weight(self, stems: Iterable[str]) -> float:
        total = len(self._entries) + 1
        return math.fsum(math.log(1 + total / (1 + self._frequency[stem])) for stem in stems)

    def _profile(self, entry: ShownPassage, about: Collection[str]) -> _Profile:
        rules = [self._rules[name] for name in entry.rules if name in self._rules]
        related = {*entry.rules, *(link.rule for rule in rules for link in rule.references)}
        related |= {rule.parent for rule in rules if rule.parent}
        units = {(word or sign).casefold().removesuffix("s")[:3] for word, sign in _COUNTED.findall(entry.passage)}
        stems = _stems(entry.passage)
        topics = frozenset({*about, *(f"unit {unit}" for unit in units)})
        return _Profile(stems, self._weight(stems), len(entry.passage.split()), topics, frozenset(related))

    def _shared(self, one: ShownPassage, other: ShownPassage) -> float:
        first, second = self._profiles[one], self._profiles[other]
        least = min(first.weight, second.weight)
        return self._weight(first.stems & second.stems) / least if least else 1.0

    def _may_bear(self, one: ShownPassage, other: ShownPassage) -> bool:
        """Whether a scenario about one passage might be judged by the other, or a citation might mean either."""
        first, second = self._profiles[one], self._profiles[other]
        return (
            not first.related.isdisjoint(other.rules)
            or not second.related.isdisjoint(one.rules)
            or not first.topics.isdisjoint(second.topics)
            or self._rules[one.rules[0]].label == self._rules[other.rules[0]].label
            or self._shared(one, other) > MOST_SHARED
        )

    def _fill(self, first: ShownPassage, index: int) -> tuple[ShownPassage, ...]:
        group = [first]
        candidates = self._entries[max(0, index - WINDOW) : index + WINDOW + 1] if self._size > 1 else []
        while len(group) < self._size:
            candidates = [entry for entry in candidates if not self._may_bear(entry, group[-1])]
            if not candidates:
                break
            group.append(self._next(group, candidates))
        return tuple(sorted(group, key=lambda entry: self._lot(entry, first.passage)))

    def _next(self, group: list[ShownPassage], candidates: list[ShownPassage]) -> ShownPassage:
        """The likest that fits, and one that has no group yet before one that has. If none fits, the shortest."""
        left = WORDS_EACH * self._size - sum(self._profiles[entry].words for entry in group)
        room = left - (self._size - len(group) - 1) * WORDS_EACH / 2
        if fitting := [entry for entry in candidates if self._profiles[entry].words <= room]:
            return max(fitting, key=lambda entry: (entry not in self._groups, self._shared(entry, group[0])))
        return min(candidates, key=lambda entry: self._profiles[entry].words)


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:5] for word in comparable(text).split() if len(word) > 3) - _EVERYWHERE


_EVERYWHERE = frozenset({"must", "shall", "unle", "unles", "that", "with", "than", "from", "when", "thi", "have"})
