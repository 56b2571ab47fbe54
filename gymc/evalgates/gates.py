"""Judge a set of episodes. A pure function of the gym and the ledger, so that anyone can do it again."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gymc.config.gate_settings import Standard
from gymc.evalgates.alpha_spending import confidence_at
from gymc.evalgates.blind_baselines import Guessing
from gymc.evalgates.checks import Knowledge, beats, few_errors, varies
from gymc.evalgates.gains import Change, regressions
from gymc.evalgates.statistics import Estimator
from gymc.evalgates.summaries import Opinions, Summariser, grouped
from gymc.gyms.harness import Harness
from gymc.gyms.protocol import Gym
from gymc.store.run_folder import UNTRAINED, WARMED_UP
from gymc.types.episode import Episode
from gymc.types.gate import Check, Estimate, GateResult, Look, Outcome, RuleResult, Summary
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

IMPROVES = "improves on step 0"

History = Mapping[tuple[str | None, str], Sequence[Episode]]
"""Episodes by checkpoint and split."""


def history_of(episodes: Iterable[Episode]) -> dict[tuple[str | None, str], list[Episode]]:
    history: dict[tuple[str | None, str], list[Episode]] = {}
    for episode in episodes:
        history.setdefault((episode.checkpoint, episode.split), []).append(episode)
    return history


def worst_of(outcomes: Iterable[Outcome]) -> Outcome:
    found = set(outcomes)
    return "fail" if "fail" in found else "inconclusive" if "inconclusive" in found else "pass"


def rl_start(warmup_steps: int) -> str:
    """The checkpoint from which a run's RL begins."""
    return WARMED_UP if warmup_steps else UNTRAINED


@dataclass
class Ruling:
    checks: list[Check]
    gain: Estimate | None = None
    warmup_gain: Estimate | None = None
    rl_gain: Estimate | None = None
    gain_beyond_format: Estimate | None = None

    @property
    def outcome(self) -> Outcome:
        return worst_of(check.outcome for check in self.checks)


class Gatekeeper:
    """`rl_from` is the checkpoint from which RL began. It is None for a policy that comes from no run."""

    def __init__(
        self, gym: Gym, tasks: Mapping[str, Task], rules: Iterable[Rule], standard: Standard, rl_from: str | None = None
    ) -> None:
        # A blind policy is granted its way round the harness, or guessing would look hopeless there.
        self.gym = gym.inner if isinstance(gym, Harness) else gym
        self.tasks, self.standard, self.rl_from = tasks, standard, rl_from
        self._rules = {rule.id: rule for rule in rules}
        self._guessing: dict[tuple[str, ...], Guessing] = {}

    def judge(
        self, history: History, checkpoint: str, split: Split, look: Look, opinions: Opinions | None = None
    ) -> GateResult:
        episodes = history[checkpoint, split]
        summarise, ruling = self.summariser(episodes, look, opinions), self.examine(history, checkpoint, split, look)
        needs = [check.tasks_needed for check in ruling.checks if check.outcome != "pass"]
        return GateResult(
            checkpoint=checkpoint,
            step=episodes[0].step,
            split=split,
            outcome=ruling.outcome,
            confidence=summarise.estimator.confidence,
            overall=summarise(episodes),
            families={name: summarise(own) for name, own in sorted(grouped(episodes, lambda e: e.family).items())},
            checks=tuple(ruling.checks),
            tasks_needed=max(filter(None, needs)) if needs and all(needs) else None,
            look=look,
            gain=ruling.gain,
            warmup_gain=ruling.warmup_gain,
            rl_gain=ruling.rl_gain,
            gain_beyond_format=ruling.gain_beyond_format,
            ceilings=summarise.guessing.ceilings,
            rules=self._by_rule(episodes, summarise),
        )

    def examine(self, history: History, checkpoint: str, split: Split, look: Look) -> Ruling:
        """All that decides the outcome, without the figures that only describe."""
        episodes, standard = history[checkpoint, split], self.standard
        summarise = self.summariser(episodes, look)
        estimator, guessing = summarise.estimator, summarise.guessing
        checks = [*Knowledge(estimator, guessing, episodes).checks(standard.gate_min_reward)]
        if any(episode.error is None for episode in episodes):
            checks.append(varies(self.tasks, episodes))
        ruling, rests_on = Ruling(checks), {"": episodes}

        def change(start: str | None, end: str, on: Split = split) -> Change | None:
            before, after = history.get((start, on)), history.get((end, on))
            return Change(estimator, before, after) if self.rl_from and before and after and start != end else None

        if total := change(UNTRAINED, checkpoint):
            transfer = change(UNTRAINED, checkpoint, "transfer") if look.final and split == "holdout" else None
            beyond, count = total.beyond_format(guessing.best), len({episode.task_id for episode in episodes})
            checks.append(beats(IMPROVES, "the untrained model", total.gain, count, standard.gate_min_gain))
            if checks[-1].outcome != "fail":
                checks.append(total.is_more_than_form(beyond, count))
            families = total.by_family()
            checks += regressions(families if len(families) > 1 else {}, transfer, standard.gate_max_regression)
            rests_on[" of step 0"] = total.before
            if transfer:
                rests_on |= {" on transfer": transfer.after, " of step 0 on transfer": transfer.before}
            warmup, rl = change(UNTRAINED, WARMED_UP), change(self.rl_from, checkpoint)
            ruling.gain, ruling.gain_beyond_format = total.gain.estimate, beyond.estimate
            ruling.warmup_gain = warmup.gain.estimate if warmup else None
            ruling.rl_gain = rl.gain.estimate if rl else None
        elif self.rl_from:
            checks.append(Check(name=IMPROVES, outcome="inconclusive", why="Nothing has been trained yet."))
        checks.append(few_errors(rests_on, standard.gate_max_errors))
        if split == "train":
            checks.append(Check(name="is held out", outcome="inconclusive", why="Training uses these tasks."))
        return ruling

    def summariser(self, episodes: Sequence[Episode], look: Look, opinions: Opinions | None = None) -> Summariser:
        asked = tuple(dict.fromkeys(episode.task_id for episode in episodes))
        if asked not in self._guessing:
            self._guessing[asked] = Guessing(self.gym, [self.tasks[task] for task in asked])
        return Summariser(Estimator(self.tasks, confidence_at(look)), self._guessing[asked], opinions or {})

    def _by_rule(self, episodes: Sequence[Episode], summarise: Summariser) -> tuple[RuleResult, ...]:
        ruled = (episode for episode in episodes if self.tasks[episode.task_id].applicable_rules)
        results = []
        for name, own in grouped(ruled, lambda episode: self.tasks[episode.task_id].cluster).items():
            rule = self._rules.get(name)
            label, title, pages = (rule.label, rule.title, rule.pages) if rule else (name, "", ())
            summary = summarise(own, baselines=False)
            results.append(RuleResult(rule=name, label=label, title=title, pages=pages, summary=summary))
        return tuple(sorted(results, key=lambda result: (*_badness(result.summary), result.rule)))


def _badness(summary: Summary) -> tuple[float, int]:
    return math.inf if math.isnan(summary.reward.mean) else summary.reward.mean, -summary.tasks
