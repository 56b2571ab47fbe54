"""Each shortcut's answer to a task."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.shortcuts.perceptron import Perceptron
from gymc.evalgates.shortcuts.prompt_words import (
    NEGATION,
    UNKNOWN,
    last_words,
    likeness,
    most_like,
    passage_of,
    sentences,
    stems,
    words,
)
from gymc.evalgates.shortcuts.string_matching import StringMatcher
from gymc.evalgates.shortcuts.word_matching import RELEVANT, guess, matches
from gymc.types.task import Task

MOST_FITTED = 2000
"""Train tasks. More would slow every gate, and help these programs little."""
MOST_LABELS = 8

Features = Callable[[Task], list[str]]


class Shortcuts:
    """They read a task's prompt, and learn from `train`. They never see its answer or its facts."""

    NAMES = (
        "fitted word matching",
        "word matching",
        "string matching",
        "choice most like the passage",
        "longest choice",
        "classifier",
    )

    def __init__(self, train: Sequence[Task] = ()) -> None:
        self._every = train
        self._fitted: dict[tuple[str, Features], Perceptron] = {}

    @cached_property
    def _train(self) -> list[Task]:
        return choose_tasks([task for task in self._every if "text" in task.answer], MOST_FITTED)

    @cached_property
    def _strings(self) -> StringMatcher:
        return StringMatcher(self._train)

    def answers(self, task: Task) -> dict[str, str]:
        """By the name of each shortcut that has one. A game has none."""
        found = zip(self.NAMES, self._each(task), strict=True) if "text" in task.answer else ()
        return {name: text for name, text in found if text is not None}

    def _each(self, task: Task) -> tuple[str | None, ...]:
        is_verdict, options = task.family == "verdict", task.answer.get("options") or ()
        passage = passage_of(task) if is_verdict or options or "yes" in task.choices else ""
        return (
            self._classified(task, _match_features) if is_verdict else None,
            guess(matches(task.scenario, passage), passage) if is_verdict else _yes(task, passage),
            self._strings.answer(task),
            max(options, key=lambda text: (likeness(text, passage), len(text)), default=None),
            max(options, key=len, default=None),
            self._classified(task, _scenario_features),
        )

    def _classified(self, task: Task, features: Features) -> str | None:
        if task.answer["text"] not in task.choices:
            return None
        if (task.family, features) not in self._fitted:
            own = [each for each in self._train if each.family == task.family and each.answer["text"] in each.choices]
            labels = dict(Counter(each.answer["text"] for each in own).most_common(MOST_LABELS))
            examples = [(features(each), each.answer["text"]) for each in own if each.answer["text"] in labels]
            self._fitted[task.family, features] = Perceptron(examples)
        return self._fitted[task.family, features].choose(features(task), task.choices) or None


def _yes(task: Task, passage: str) -> str | None:
    """For "may" or "must", whether the rule would bind. For any other question, by the nearest sentence's negations."""
    if "yes" not in task.choices:
        return None
    *facts, question = sentences(task.scenario) or [""]
    if facts and (modal := question.partition(" ")[0]) in ("May", "Must"):
        found = [each for each in matches(" ".join(facts), passage) if each.role in ("condition", "exception")]
        binds = guess(found, passage)
        return "unknown" if binds == "undetermined" else "yes" if (binds == "violates") == (modal == "Must") else "no"
    nearest = most_like(sentences(passage), task.scenario)
    if "unknown" in task.choices and likeness(nearest, task.scenario) < RELEVANT / 2:
        return "unknown"
    return "no" if len(NEGATION.findall(f"{nearest} {task.scenario}")) % 2 else "yes"


def _scenario_features(task: Task) -> list[str]:
    """Its words and pairs of words, and each sentence's substance with its count of negations. No passage."""
    said = words(task.scenario)
    features = {"", *said, *map(" ".join, pairwise(said))}
    for sentence in last_words(task.scenario):
        polarity = "?" if UNKNOWN.search(sentence) else len(NEGATION.findall(sentence)) % 2
        features |= {f"{polarity} {stem}" for stem in stems(sentence)} | {f"{polarity}: {sorted(stems(sentence))}"}
    return sorted(features)


def _match_features(task: Task) -> list[str]:
    """What word matching found, alone and with the passage, so that its slips on a trained rule can be learnt."""
    passage = passage_of(task)
    found = matches(task.scenario, passage)
    verdict = guess(found, passage)
    seen = [verdict, f"{verdict} again", f"{sorted(map(str, found))}", *sorted(set(map(str, found)))]
    joins = [word for word in ("or", "and", "unless", "only", "all") if word in words(passage)]
    own = [f"{feature} {context}" for feature in seen for context in ("", *joins, passage, f"{passage} again")]
    facts = [feature for feature in _scenario_features(task) if feature[1:2] == ":"]
    return [*own, *(f"{fact} {passage}" for fact in facts), *(f"{fact} {verdict}" for fact in facts)]
