"""Judge a set of episodes. A pure function of the ledger, so that anyone can do it again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from gymc.evalgates.blind import answer_key, blind_rewards
from gymc.evalgates.statistics import FEWEST_CLUSTERS, clustered_mean
from gymc.types.episode import Episode
from gymc.types.gate import Check, Estimate, GateResult, Outcome, Summary
from gymc.types.task import Task

CONFIDENCE = 0.95
COLLAPSE = 0.95
"""The share of one answer, in a family of at least `COLLAPSE_TASKS`, from which a policy counts as constant."""
COLLAPSE_TASKS = 10


def interim_confidence(looks: int) -> float:
    """The gates before the last share one error rate, so that looking often does not buy a pass."""
    return 1 - (1 - CONFIDENCE) / max(1, looks)


def judge(
    tasks: Mapping[str, Task],
    episodes: Sequence[Episode],
    untrained: Sequence[Episode] | None = None,
    confidence: float = CONFIDENCE,
) -> GateResult:
    """`untrained` holds the episodes of the model before training, on the same tasks."""
    families = {name: [e for e in episodes if e.family == name] for name in sorted({e.family for e in episodes})}
    own = [tasks[episode.task_id] for episode in episodes]
    blind = {task.task_id: reward for task, reward in zip(own, blind_rewards(own), strict=True)}

    def estimate(subset: Sequence[Episode], minus: Mapping[str, float] | None = None) -> Estimate:
        values = [episode.reward - (minus[episode.task_id] if minus else 0) for episode in subset]
        return clustered_mean(values, [tasks[episode.task_id].applicable_rules[0] for episode in subset], confidence)

    def summary(subset: Sequence[Episode]) -> Summary:
        reward = estimate(subset)
        if reward.low is not None and reward.high is not None:
            reward = Estimate(mean=reward.mean, low=max(0.0, reward.low), high=min(1.0, reward.high))
        return Summary(
            tasks=len(subset),
            reward=reward,
            accuracy=round(fmean(episode.parts["correct"] for episode in subset), 6),
            parsed=round(fmean(episode.parts["parsed"] for episode in subset), 6),
            truncated=round(fmean(episode.truncated for episode in subset), 6),
            blind_reward=round(fmean(blind[episode.task_id] for episode in subset), 6),
        )

    checks = [_beats("beats guessing", "the best blind policy", estimate(episodes, blind))]
    # The other families can be won by matching words, so they must not carry a model that cannot apply a rule.
    if "verdict" in families and len(families) > 1:
        checks.append(
            _beats("beats guessing on verdicts", "the best constant verdict", estimate(families["verdict"], blind))
        )
    # A guess at "undetermined" from the words "not known" beats a constant, and is no help between these twins.
    if opposed := [episode for episode in episodes if _has_opposite_twin(tasks, episode.task_id)]:
        halves = [episode.parts["correct"] - 0.5 for episode in opposed]
        lead = clustered_mean(halves, [tasks[episode.task_id].applicable_rules[0] for episode in opposed], confidence)
        checks.append(_beats("tells complies from violates", "a coin toss between twins", lead))
    if untrained is not None:
        before = {episode.task_id: episode.reward for episode in untrained}
        checks.append(_beats("improves on step 0", "the untrained model", estimate(episodes, before)))
    checks.append(_varies(tasks, families))
    if episodes[0].split == "train":
        checks.append(Check(name="is held out", outcome="inconclusive", why="These are the tasks that training uses."))
    outcomes = {check.outcome for check in checks}
    return GateResult(
        checkpoint=episodes[0].checkpoint or "",
        step=episodes[0].step,
        split=episodes[0].split,
        outcome="fail" if "fail" in outcomes else "inconclusive" if "inconclusive" in outcomes else "pass",
        confidence=confidence,
        overall=summary(episodes),
        families={name: summary(subset) for name, subset in families.items()},
        checks=tuple(checks),
    )


def _has_opposite_twin(tasks: Mapping[str, Task], task_id: str) -> bool:
    task = tasks[task_id]
    twin = tasks.get(task.twin or "", task)
    return {task.answer["verdict"], twin.answer["verdict"]} == {"complies", "violates"}


def _beats(name: str, rival: str, difference: Estimate) -> Check:
    outcome: Outcome
    if difference.mean <= 0:
        outcome, why = "fail", f"No better than {rival}."
    elif difference.low is None:
        outcome, why = "inconclusive", f"The tasks come from fewer than {FEWEST_CLUSTERS} rules, too few to tell."
    elif difference.low <= 0:
        outcome, why = "inconclusive", f"Ahead of {rival}, but by no more than chance could give."
    else:
        outcome, why = "pass", f"Better than {rival}."
    return Check(name=name, outcome=outcome, why=why, difference=difference)


def _varies(tasks: Mapping[str, Task], families: Mapping[str, Sequence[Episode]]) -> Check:
    if collapsed := list(_collapses(tasks, families)):
        return Check(name="does not collapse", outcome="fail", why=" ".join(collapsed))
    return Check(name="does not collapse", outcome="pass", why="No family gets one constant answer.")


def _collapses(tasks: Mapping[str, Task], families: Mapping[str, Sequence[Episode]]) -> Iterator[str]:
    for family, episodes in families.items():
        given = Counter(answer_key(tasks[e.task_id], e.answer) for e in episodes if e.answer is not None)
        if len(episodes) >= COLLAPSE_TASKS and given and (top := max(given.values())) >= COLLAPSE * len(episodes):
            yield f"It gives the same answer to {top} of {len(episodes)} {family} tasks."
