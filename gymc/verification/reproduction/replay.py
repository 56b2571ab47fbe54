"""Play each episode of a ledger again, and hold the row to what comes of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from gymc.errors import InputError
from gymc.evalgates.ledger import LedgerRow
from gymc.evalgates.task_sets import TaskSets
from gymc.gyms.episodes import Attempt, Occasion
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Versioned
from gymc.types.episode import Episode, Reply
from gymc.types.task import Task
from gymc.verification.checklist import Checklist, Mismatch, differences
from gymc.verification.integrity.run_ledger import is_silent
from gymc.verification.versions import VERSIONS

_VERSIONED = re.compile(r"([\w-]+)/(\d{1,6})(?!\S)")


def playable(
    folder: GymFolder, written: Versioned, checklist: Checklist, opening: Callable[[GymFolder], Gym] = open_gym
) -> Gym | None:
    """None if it was played by another version, or by a user's code that has not been named here."""
    try:
        return opening(folder) if checklist.has("gyms", folder.path, written) else None
    except InputError as error:
        if not (folder.manifest.config.gym_code or folder.manifest.config.scorer):
            raise
        cause, cure = str(error).partition(". ")[0].rstrip("."), "name it with --code FILE.py:NAME"
        checklist.skip(folder.path, f"whatever needs its reward. {cause}. If you trust your copy of that code, {cure}.")
        return None


def has_scorer(stored: str, gym: Gym, task: Task, place: Path, written: Versioned, checklist: Checklist) -> bool:
    """`stored` is a name such as `3 verdict/2 + 1 lexical/1`. Only its versions may differ from the gym's."""
    if stored == (current := gym.scorer(task)):
        return True
    terms = [(f"{name} scorer", int(version)) for name, version in _VERSIONED.findall(stored)]
    had = [checklist.has(name, place, written, version) for name, version in terms if name in VERSIONS]
    if all(had) or _VERSIONED.sub(r"\1", stored) != _VERSIONED.sub(r"\1", current):
        raise Mismatch(f"{place}: names the scorer {stored}, but the gym's is {current}.")
    return False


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
    """Takes rows one at a time and keeps none. With no `gym` it replays nothing."""

    def __init__(self, ledger: Path, gym: Gym | None, sets: TaskSets, written: Versioned, checklist: Checklist) -> None:
        self._ledger, self.sets, self._written, self._checklist = ledger, sets, written, checklist
        self.gym, self.is_whole = gym, gym is not None
        self._had: dict[tuple[str, str], bool] = {}
        self._counts: Counter[str] = Counter()

    def check(self, row: LedgerRow) -> None:
        episode, place = row.episode, f"{self._ledger}: line {row.line}"
        self._counts["errors"] += episode.error is not None
        if self.gym is None:
            return
        task, key = self.sets.by_id[episode.task_id], (episode.family, episode.scorer)
        if key not in self._had:
            self._had[key] = has_scorer(episode.scorer, self.gym, task, self._ledger, self._written, self._checklist)
        again = played_again(self.gym, task, episode)
        if not self._had[key]:
            # A later gymc may finish a run, but no run goes back to an older scorer.
            if (episode.family, self.gym.scorer(task)) in self._had:
                raise Mismatch(f"{place} names the scorer {episode.scorer}, but earlier rows a later one.")
            self.is_whole = False
            self._counts.update(older=1, agreeing=again is not None and again.reward == episode.reward)
            return
        if again is None:
            raise Mismatch(f"{place} is not what its response scores: its replies do not reach the episode's end.")
        for name, stored, found in differences(episode, again, unset=False) if again != episode else ():
            raise Mismatch(f"{place} is not what its response scores: {name} is {stored!r:.80}, not {found!r:.80}.")
        self._counts["scored"] += 1

    def report(self) -> None:
        scored, older, agreeing, errors = (self._counts[name] for name in ("scored", "older", "agreeing", "errors"))
        if scored:
            self._checklist.reproduced.append(f"the scores of {scored:,} episodes, by playing their replies again")
        if older:
            self._checklist.remarks.append(f"Of {older:,} rewards from older scorers, today's agree with {agreeing:,}.")
        if errors:
            self._checklist.remarks.append(f"{errors:,} episodes are errors, which have no reward and enter no mean.")
