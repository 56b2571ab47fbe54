"""What the words in a search box ask for."""

from __future__ import annotations

import re
from collections.abc import Iterable

from gymc.types.rule import Rule


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("§", "§ ").split())


class Search:
    """A rule's label stands for that rule, and a number for that whole number. Other words may be parts of words."""

    def __init__(self, text: str, rules: Iterable[Rule]) -> None:
        text, named = _plain(text), dict[str, set[str]]()
        for rule in rules if text else ():
            for name in {_plain(rule.label), _plain(rule.id), _plain(rule.label).removeprefix("§ ")}:
                # Among other words a bare number is more likely an amount, as in "7 knots".
                if name == text or (" " in name and name in text):
                    named.setdefault(name, set()).add(rule.id)
        self.rules: set[str] | None = None
        """Ids. None if no rule is named."""
        for name in sorted(named, key=len, reverse=True):
            if found := re.search(rf"(?<!\S){re.escape(name)}(?:\(\w+\))*(?!\S)", text):
                self.rules, text = named[name], text[: found.start()] + text[found.end() :]
                break
        self.words = text.split()
        self._patterns = [
            re.compile(rf"(?<![\d.,]){re.escape(word)}(?![.,]?\d)" if word[0].isdigit() else re.escape(word))
            for word in self.words
        ]

    def finds(self, rules: Iterable[str], *texts: str) -> bool:
        """Whether it finds something that belongs to these `rules` and has these words."""
        if self.rules is not None and self.rules.isdisjoint(rules):
            return False
        text = " ".join(texts).casefold() if self.words else ""
        return all(pattern.search(text) for pattern in self._patterns)
