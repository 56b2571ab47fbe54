"""Answer the families that copy the text, by looking strings up in the prompt and in the train tasks."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property

from gymc.evalgates.shortcuts.prompt_words import NUMBER, likeness, most_like, paragraphs, passage_of, sentences, words
from gymc.types.task import Task

CONTEXT = 3
"""Words on each side of a gap."""

_ITEM = re.compile(r"^([A-Z])\. (.+)$", re.MULTILINE)
_AMOUNT = re.compile(rf"({NUMBER.pattern})\)? ?((?:statute |nautical |calendar )?[^\W\d]*)")


class StringMatcher:
    def __init__(self, train: Sequence[Task]) -> None:
        self._train = train

    def answer(self, task: Task) -> str | None:
        """None for a family that copies nothing."""
        match task.family:
            case "altered":
                shown = " ".join(words(" ".join(paragraphs(task))))
                return "exact" if f" {' '.join(words(task.scenario))} " in f" {shown} " else "altered"
            case "order":
                return _in_order(task)
            case "locate":
                return self._located(task)
            case "definition":
                meanings = {text: letter for letter, text in _ITEM.findall("\n".join(paragraphs(task)))}
                return meanings.get(most_like(meanings, task.scenario))
            case "cloze":
                return self._filled(task.scenario)
            case "compute" | "question" if not task.choices:
                return _amount(task)
            case "procedure" | "statement":
                return most_like(sentences(passage_of(task))[1:], task.scenario) or None
        return None

    @cached_property
    def _paragraphs(self) -> list[str]:
        return list(dict.fromkeys(paragraph for task in self._train for paragraph in paragraphs(task)))

    @cached_property
    def _neighbours(self) -> dict[tuple[str, ...], Counter[str]]:
        """The words that the train prompts have after, and before, each few words."""
        found: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for line in map(words, dict.fromkeys(line for text in self._paragraphs for line in text.splitlines())):
            for place, word in enumerate(line):
                found["after", *line[max(0, place - CONTEXT) : place]][word] += 1
                found["before", *line[place + 1 : place + 1 + CONTEXT]][word] += 1
        return dict(found)

    def _filled(self, scenario: str) -> str:
        before, _, after = scenario.partition("____")
        sides = (("after", *words(before)[-CONTEXT:]), ("before", *words(after)[:CONTEXT]))
        left, right = (self._neighbours.get(side, Counter()) if len(side) > 1 else Counter[str]() for side in sides)
        return max(left & right or left + right, key=(left + right).__getitem__, default="")

    def _located(self, task: Task) -> str:
        """By the rules' titles, and by whatever the train prompts show under their labels."""
        texts = [*"\n".join(paragraphs(task)).splitlines(), *self._paragraphs]

        def fit(label: str) -> float:
            own = (text for text in texts if text.startswith((f"{label} ", f"{label}\n")))
            return max((likeness(task.scenario, text) for text in own), default=0)

        return max(task.choices, key=fit, default="")


def _in_order(task: Task) -> str:
    shown = "\n".join(paragraphs(task))

    def place(item: tuple[str, str]) -> int:
        found = shown.find(item[1])
        return found if found >= 0 else SequenceMatcher(None, shown, item[1], False).find_longest_match().a

    return ", ".join(letter for letter, _ in sorted(_ITEM.findall(task.scenario), key=place))


def _amount(task: Task) -> str:
    """The passage's amount, or how far it is from the scenario's."""
    body = passage_of(task).partition("\n")[2]
    told = {unit.rstrip("s"): float(number.replace(",", "")) for number, unit in _AMOUNT.findall(task.scenario)}
    amounts = _AMOUNT.findall(most_like(filter(NUMBER.search, sentences(body)), task.scenario))
    number, unit = max(amounts, key=lambda amount: likeness(amount[1], task.scenario), default=("0", ""))
    return f"{abs(float(number.replace(',', '')) - told.get(unit.rstrip('s'), 0)):g} {unit}".strip()
