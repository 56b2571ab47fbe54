"""What changed between two policies on the same tasks, and whether the change is more than form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gymc.evalgates.checks import beats
from gymc.evalgates.statistics import Estimator, Lead, PerTask, average
from gymc.evalgates.summaries import correct, grouped, per_task, reward_of, tokens_per_turn
from gymc.types.episode import Episode
from gymc.types.gate import Check

FREE_TEXT = ("procedure", "statement")
FEWEST_READABLE = 5
"""Answers of a family from which a policy's unreadable ones are guessed at. With fewer, it is taken to be blind."""
SHORTER = 0.8
SMALL_PART = 0.2
"""Form may account for this much of a gain without the rest having to stand alone."""


def _readable(episode: Episode) -> float:
    return 0.0 if episode.truncated else episode.parts.get("parsed", 0.0)


@dataclass(frozen=True)
class Change:
    estimator: Estimator
    before: Sequence[Episode]
    after: Sequence[Episode]

    @cached_property
    def gain(self) -> Lead:
        return self.estimator.lead(per_task(self.after, reward_of), per_task(self.before, reward_of))

    def by_family(self) -> dict[str, Change]:
        before, after = (grouped(episodes, lambda episode: episode.family) for episodes in (self.before, self.after))
        return {family: replace(self, before=before.get(family, ()), after=after[family]) for family in sorted(after)}

    def beyond_format(self, blind: PerTask) -> Lead:
        """The gain in right answers, less what the earlier policy would have earned had it been as readable."""
        earlier: dict[str, float] = {}
        later: dict[str, float] = {}
        for change in self.by_family().values():
            substance = correct if change._goes_by_accuracy() else reward_of
            was, now = per_task(change.before, _readable), per_task(change.after, _readable)
            read = [
                substance(episode) for episode in change.before if episode.error is None and _readable(episode) == 1
            ]
            known = average(read) if len(read) >= FEWEST_READABLE else 0.0
            likely = max(known, average([blind[task] for task in now]))
            later |= per_task(change.after, substance)
            for task, value in per_task(change.before, substance).items():
                if task in now:
                    earlier[task] = value + likely * (now[task] - was[task])
        return self.estimator.lead(later, earlier)

    def is_more_than_form(self, beyond: Lead, of_tasks: int, guessing: Check) -> Check:
        """`guessing` is the check that it beats guessing, without which any gain may be a readable guess."""
        check = self._beyond_form(beyond, of_tasks)
        if check.outcome != "pass" or guessing.outcome == "pass":
            return check
        why = "It is not shown to beat guessing, so the gain may be only that its guesses can be read."
        return check.model_copy(update={"outcome": "inconclusive", "why": why, "tasks_needed": guessing.tasks_needed})

    def _beyond_form(self, beyond: Lead, of_tasks: int) -> Check:
        name, gain = "gains more than format", self.gain.estimate.mean
        if beyond.estimate.mean >= (1 - SMALL_PART) * gain:
            why = "Little or none of the gain is format or brevity."
            return Check(name=name, outcome="pass", why=why, difference=beyond.estimate)
        cause, sign = self._form()
        check = beats(name, f"step 0 with its {cause} mended", beyond, of_tasks)
        needed = check.tasks_needed or 0
        reasons = {
            "pass": f"Part of the gain is {cause} ({sign}), and the rest stands without it.",
            "fail": f"The gain is only {cause}: {sign}.",
            "inconclusive": f"The gain may be only {cause}: {sign}. About {needed:,} tasks would tell.",
        }
        return check.model_copy(update={"why": reasons[check.outcome]})

    def _goes_by_accuracy(self) -> bool:
        """A citation or a shorter wording can raise the reward of an answer that is no more right than it was."""
        task = self.estimator.tasks[self.after[0].task_id]
        return "text" in task.answer and (task.family not in FREE_TEXT or self._shortened() is not None)

    def _shortened(self) -> tuple[float, float] | None:
        was, now = tokens_per_turn(self.before), tokens_per_turn(self.after)
        return (was, now) if was and now and now <= SHORTER * was else None

    def _form(self) -> tuple[str, str]:
        """Format or brevity, and the figure that shows it."""
        both = (self.before, self.after)
        read = [average([*per_task(episodes, _readable).values()]) for episodes in both]
        cut = [average([*per_task(episodes, lambda episode: episode.truncated).values()]) for episodes in both]
        if read[1] - read[0] >= 0.02:
            if cut[0] - cut[1] > (read[1] - read[0]) / 2:
                return "brevity", f"answers cut off went from {cut[0]:.0%} to {cut[1]:.0%}"
            return "format", f"readable answers went from {read[0]:.0%} to {read[1]:.0%}"
        if tokens := self._shortened():
            return "brevity", f"tokens a turn went from {tokens[0]:.0f} to {tokens[1]:.0f}"
        return "format", "the reward rose by more than the right answers did"


def regressions(families: Mapping[str, Change], transfer: Change | None, allowed: float) -> list[Check]:
    """A loss must be shown, and the tests share one error rate, so that many families do not fail a good run."""
    tests = len(families) + (transfer is not None)

    def loss(change: Change) -> tuple[Lead, bool]:
        wider = replace(change.estimator, confidence=1 - (1 - change.estimator.confidence) / tests)
        lead = replace(change, estimator=wider).gain
        return lead, lead.estimate.high is not None and lead.estimate.high < -allowed

    checks = []
    if families:
        losses = {family: loss(change) for family, change in families.items()}
        lost = [f"{family} fell by {-lead.estimate.mean:.2f}" for family, (lead, shown) in losses.items() if shown]
        why = (
            f"A regression since step 0: {', '.join(lost)}."
            if lost
            else "No family is shown to be worse than at step 0."
        )
        checks.append(Check(name="keeps every family", outcome="fail" if lost else "pass", why=why))
    if transfer is not None:
        lead, shown = loss(transfer)
        why = (
            f"A regression since step 0: transfer fell by {-lead.estimate.mean:.2f}."
            if shown
            else "Transfer is not shown to be worse than at step 0."
        )
        checks.append(
            Check(name="keeps transfer", outcome="fail" if shown else "pass", why=why, difference=lead.estimate)
        )
    return checks
