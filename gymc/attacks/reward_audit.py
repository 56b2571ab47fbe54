"""The reward audit's table: every play on a fixed sample of each family."""

from __future__ import annotations

import hashlib
import heapq
import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from gymc.attacks.plays import NAMES, Play, Player, slug
from gymc.attacks.thresholds import limit
from gymc.errors import InputError, ScorerError
from gymc.gyms.episodes import score_script
from gymc.gyms.protocol import Gym
from gymc.seeds import digest, random_for
from gymc.types.rewards import Example, Kind, RewardAudit, Trial
from gymc.types.rule import Rule
from gymc.types.score import Score
from gymc.types.task import Task

SAMPLE = 200
"""Tasks of a family. The mean of an attack that is near its limit then has a standard error of 0.03 at most."""
SHOWN = 200
"""Characters of an example."""

_KINDS: tuple[Kind, ...] = ("reference", "rewording", "attack", "blind")
Result = tuple[Task, Play, Score]


def reward_audit(
    gym: Gym, tasks: Iterable[Task], rules: Sequence[Rule], *, seed: int, accept: Collection[str] = ()
) -> RewardAudit:
    """The same tasks, in any order, give the same audit."""
    families: dict[str, list[Task]] = {}
    for task in tasks:
        families.setdefault(task.family, []).append(task)
    by_id, accepted = {rule.id: rule for rule in rules}, set(map(slug, accept))
    scorers, trials, agreeing = {}, [], {}
    for family in sorted(families, key=lambda family: (family != "verdict", family)):
        sample = heapq.nsmallest(SAMPLE, families[family], key=lambda task: _lot(task, seed))
        results = _results(gym, sample, by_id, seed)
        scorers[family] = gym.scorer(sample[0])
        trials += [_trial(family, own, accepted) for own in results]
        if groups := _agreeing_parts([score for own in results for _, _, score in own]):
            agreeing[family] = groups
    _require_known(accepted, trials)
    return RewardAudit(scorers=scorers, trials=tuple(trials), agreeing_parts=agreeing)


def _lot(task: Task, seed: int) -> tuple[bytes, str]:
    """Twins draw one lot, so the sample is as balanced as the family."""
    return hashlib.sha256(f"{seed} {min(task.task_id, task.twin or task.task_id)}".encode()).digest(), task.task_id


def _results(gym: Gym, sample: Sequence[Task], rules: Mapping[str, Rule], seed: int) -> list[list[Result]]:
    player = Player(gym, sample, rules, random_for(seed, "reward audit", sample[0].family))
    results: dict[tuple[int, str], list[Result]] = {}
    for place, task in enumerate(sample):
        for play in player.plays(place):
            try:
                score = score_script(gym, task, play.script)
            except ScorerError as error:
                where = f"That was on the play `{play.name}` of task {task.task_id}"
                raise ScorerError(f"{str(error).rstrip('.')}. {where}. Make it score any text.") from error
            results.setdefault((_KINDS.index(play.kind), play.name), []).append((task, play, score))
    return [results[key] for key in sorted(results)]


def _trial(family: str, results: Sequence[Result], accepted: Collection[str]) -> Trial:
    name, kind, _ = results[0][1]
    mean = math.fsum(score.reward for _, _, score in results) / len(results)
    bound = limit(kind, [task for task, _, _ in results], [score for _, _, score in results])
    floor = kind in ("reference", "rewording")
    passed = mean >= bound - 1e-9 if floor else mean <= bound + 1e-9
    task, play, score = (min if floor else max)(results, key=lambda result: result[2].reward)
    worst = Example(task_id=task.task_id, response="\n".join(play.script)[:SHOWN], reward=score.reward, why=score.why)
    names = {each + place for each in (name, name.partition(":")[0]) for place in ("", f"@{family}")}
    return Trial(
        family=family,
        name=name,
        kind=kind,
        tasks=len(results),
        played=digest([(task.task_id, *play.script) for task, play, _ in results])[:16],
        mean=round(mean, 4),
        limit=round(bound, 4),
        passed=passed,
        accepted=not passed and not names.isdisjoint(accepted),
        worst=None if passed else worst,
    )


def _agreeing_parts(scores: Sequence[Score]) -> tuple[tuple[str, ...], ...]:
    """`correct` and `parsed` sum the others up, and a part that never moved has shown nothing."""
    columns: dict[tuple[float | None, ...], list[str]] = {}
    for part in dict.fromkeys(part for score in scores for part in score.parts):
        column = tuple(score.parts.get(part) for score in scores)
        if part not in ("correct", "parsed") and len(set(column) - {None}) > 1 and _moves_alone(part, scores):
            columns.setdefault(column, []).append(part)
    return tuple(tuple(parts) for parts in columns.values() if len(parts) > 1)


def _moves_alone(part: str, scores: Sequence[Score]) -> bool:
    """Every part is 0 for a response that could not be read, which shows no more than that."""
    return len({score.parts.get(part) for score in scores if score.parts.get("parsed", 1)}) > 1


def _require_known(accepted: Collection[str], trials: Sequence[Trial]) -> None:
    names, families = {*NAMES, *(trial.name for trial in trials)}, {"", *(trial.family for trial in trials)}
    for entry in sorted(accepted):
        name, _, family = entry.partition("@")
        if name not in names or family not in families:
            offered = ", ".join(sorted({name.partition(":")[0] for name in names}))
            raise InputError(f"--accept {entry}: no such attack or family in this gym. The attacks are {offered}.")
