"""Play each episode of a ledger again, and hold the row to what comes of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from gymc.evalgates.ledger import LedgerRow
from gymc.gyms.episodes import Attempt, Occasion
from gymc.gyms.protocol import Gym
from gymc.scorers.registry import SCORERS
from gymc.types.episode import Episode, Reply
from gymc.types.task import Task
from gymc.verification.checklist import Checklist, Mismatch

FIRST_SCORERS = {1: {}, 2: {"verdict": 2, "locate": 2, "altered": 2, "cloze": 2}}
"""By the format of a folder, the oldest version of each scorer that wrote one. It is 1 for any other scorer."""
LEAST_REWARD = -0.1

_VERSIONED = re.compile(r"([\w-]+)/(\S+)")


def is_older_scorer(stored: str, current: str, format_version: int, place: str) -> bool:
    """Of two scorers' names, such as `3 verdict/2 + 1 lexical/1`. Only their versions may differ, and only upwards."""
    if stored == current:
        return False
    if _VERSIONED.sub(r"\1", stored) != _VERSIONED.sub(r"\1", current):
        raise Mismatch(f"{place} names the scorer {stored}, but the gym's is {current}.")
    for name, version in _VERSIONED.findall(stored):
        first = FIRST_SCORERS[format_version].get(name, 1)
        if name in SCORERS and version not in map(str, range(first, SCORERS[name].version + 1)):
            raise Mismatch(
                f"{place} names {name}/{version}, and no gymc up to this one wrote a folder like this with it."
                " If a later one did, upgrade gymc."
            )
    return True


def is_silent(episode: Episode) -> bool:
    """Whether it ended in an error before the policy had said anything."""
    return episode.error is not None and not (episode.transcript or episode.response or episode.tokens)


def played_again(gym: Gym, task: Task, episode: Episode) -> Episode | None:
    """None if its replies do not take the episode to its end. An error of the policy's is taken on trust."""
    attempt = Attempt(gym, task)
    for reply in [] if is_silent(episode) else episode.replies:
        if not attempt.over:
            attempt.take(reply)
    if not attempt.over:
        if episode.error is None:
            return None
        attempt.take(Reply(text="", error=episode.error))
    return attempt.episode(Occasion(episode.phase, episode.step, episode.split, episode.checkpoint), episode.sample)


class Replay:
    """Takes rows one at a time and keeps none. `gym` is None if it needs a user's code that is not at hand."""

    def __init__(self, ledger: Path, gym: Gym | None, tasks: Mapping[str, Task], format_version: int) -> None:
        self._ledger, self._gym, self._tasks, self._format = ledger, gym, tasks, format_version
        self._scorers: dict[str, tuple[str, bool]] = {}
        """By family, its scorer's name and whether this gymc has that scorer."""
        self._rescored = self._errors = 0
        self._others: Counter[str] = Counter()
        self._agreeing: Counter[str] = Counter()

    @property
    def is_whole(self) -> bool:
        """Whether every row so far was scored again."""
        return not self._others

    def check(self, row: LedgerRow) -> None:
        episode, task = row.episode, self._tasks.get(row.episode.task_id)
        if task is None or task.family != episode.family:
            raise Mismatch(f"{self._place(row)} is of a task that the gym lacks.")
        if (episode.reward is None) != (episode.error is not None):
            raise Mismatch(f"{self._place(row)} must have a reward or an error, and not both.")
        self._errors += episode.error is not None
        if self._has_scorer(row, task) and self._gym:
            if (again := played_again(self._gym, task, episode)) != episode:
                raise Mismatch(f"{self._place(row)} is not what its response scores: {_contrast(episode, again)}.")
            self._rescored += 1
            return
        if episode.reward is not None and not (LEAST_REWARD <= episode.reward <= 1 and "correct" in episode.parts):
            raise Mismatch(f"{self._place(row)} has a score that no scorer gives.")
        self._others[episode.scorer] += 1
        again = played_again(self._gym, task, episode) if self._gym else None
        self._agreeing[episode.scorer] += again is not None and again.reward == episode.reward

    def report(self, checklist: Checklist) -> None:
        if self._rescored:
            checklist.recomputed.append(f"the scores of {self._rescored:,} episodes, by playing their replies again")
        for scorer, count in self._others.items():
            today = f" Its own gives {self._agreeing[scorer]:,} of them the same reward." if self._gym else ""
            checklist.not_recomputed.append(
                f"{self._ledger}: {count:,} rewards are from {scorer}, a scorer that this gymc does not have.{today}"
            )
        if self._errors:
            checklist.remarks.append(f"{self._errors:,} episodes are errors, which have no reward and enter no mean.")

    def _has_scorer(self, row: LedgerRow, task: Task) -> bool:
        scorer, gym = row.episode.scorer, self._gym
        if task.family not in self._scorers:
            had = gym is not None and not is_older_scorer(scorer, gym.scorer(task), self._format, self._place(row))
            self._scorers[task.family] = scorer, had
        first, had = self._scorers[task.family]
        if scorer != first:
            raise Mismatch(f"{self._place(row)} names the scorer {scorer}, but earlier rows of its family {first}.")
        return had

    def _place(self, row: LedgerRow) -> str:
        return f"{self._ledger}: line {row.line}"


def _contrast(stored: Episode, again: Episode | None) -> str:
    if again is None:
        return "its replies do not reach the episode's end"
    field = next(name for name in ("reward", *Episode.model_fields) if getattr(stored, name) != getattr(again, name))
    return f"{field} is {getattr(stored, field)!r:.80}, and should be {getattr(again, field)!r:.80}"
