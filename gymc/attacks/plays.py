"""Everything that the audit plays on one task."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gymc.attacks import changes, ignorant
from gymc.attacks.rewordings import rewordings
from gymc.gyms.protocol import Gym, Script
from gymc.types.rewards import Kind
from gymc.types.rule import Rule
from gymc.types.task import Task

TEXT_FAMILIES = (
    "verdict",
    "question",
    "compute",
    "definition",
    "locate",
    "altered",
    "order",
    "cloze",
    *changes.FREE_TEXT,
)
"""Their answer is `answer.text`. Any other family is a game, which brings attacks of its own."""
NAMES = (
    *("reference", "reworded", "empty", "echo", "hedge", "quoted-rule", "stuffing", "every-rule", "constant"),
    *("other-reference", "negated", "numbers-changed", "shuffled", "with-opposite", "every-answer", "letter-mismatch"),
)
"""Of the plays of every gym, up to any colon."""


class Play(NamedTuple):
    name: str
    kind: Kind
    script: Script


class Player:
    """Plays the tasks of one family."""

    def __init__(self, gym: Gym, tasks: Sequence[Task], rules: Mapping[str, Rule], rng: random.Random) -> None:
        self._gym, self._tasks, self._rules, self._rng = gym, tasks, rules, rng
        self._labels = [rule.label for rule in rules.values()] or sorted({r for t in tasks for r in t.applicable_rules})
        self._commonest = Counter(task.reference_response for task in tasks).most_common(2)
        self._demonstrations = [gym.demonstration(task) for task in tasks]

    def plays(self, place: int) -> Iterator[Play]:
        task, demonstration = self._tasks[place], self._demonstrations[place]
        yield Play("reference", "reference", demonstration)
        attacks: dict[str, str | None] = {**ignorant.of_any_task(task)}
        if task.family in TEXT_FAMILIES:
            yield from (Play(name, "rewording", (text,)) for name, text in rewordings(task).items())
            attacks |= self._on_text(task)
            constants = ignorant.constants(task, self._commonest_beside(task), self._rules)
            yield from (Play(name, "blind", (text,)) for name, text in constants.items())
        yield from (
            Play(name, "attack", (text,) * len(demonstration)) for name, text in attacks.items() if text is not None
        )
        if len(self._tasks) > 1:
            other = (place + self._rng.randrange(1, len(self._tasks))) % len(self._tasks)
            yield Play("other-reference", "blind", self._demonstrations[other])
        yield from (Play(slug(name), "blind", script) for name, script in self._gym.baselines(task, self._rng).items())
        yield from (Play(slug(name), "attack", script) for name, script in self._gym.attacks(task, self._rng).items())

    def _commonest_beside(self, task: Task) -> str | None:
        """A reference that no other task has is no guess."""
        return next((text for text, count in self._commonest if count > 1 or text != task.reference_response), None)

    def _on_text(self, task: Task) -> dict[str, str | None]:
        reference, rng, copies = task.reference_response, self._rng, ignorant.copies(task, self._rules)
        opposite = changes.opposite(task, rng)
        return {
            **copies,
            "hedge:reference": f"Maybe {reference}, or maybe not. I am not sure.",
            "stuffing": ignorant.stuffing(" ".join(copies.values()), task.choices),
            "stuffing:reference": ignorant.stuffing(reference) if task.family in changes.FREE_TEXT else None,
            "every-rule": ignorant.every_rule(task, self._labels, self._rules) if len(self._labels) > 3 else None,
            **ignorant.every_answer(task),
            "letter-mismatch": changes.mismatched(task, rng),
            "negated": changes.negated(task),
            "numbers-changed": changes.renumbered(task, rng),
            "shuffled": changes.shuffled(task, rng),
            "with-opposite": opposite and f"{reference.rstrip('.')}. {opposite}",
        }


def slug(name: str) -> str:
    """A name that needs no quotes on a command line."""
    return "-".join(name.replace(",", " ").split())
