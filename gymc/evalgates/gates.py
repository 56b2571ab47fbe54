"""Judge a set of episodes. A pure function of the gym and the ledger, so that anyone can do it again."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gymc.config.gate_settings import Standard
from gymc.evalgates.alpha_spending import confidence_at
from gymc.evalgates.checks import HELD_OUT, Knowledge, beats, few_errors, held_out, measures_recall, varies
from gymc.evalgates.gains import Change, regressions
from gymc.evalgates.shortcuts.answering import Shortcuts
from gymc.evalgates.shortcuts.shortcut_rewards import ShortcutRewards
from gymc.evalgates.statistics import Estimator
from gymc.evalgates.summaries import Opinions, Summariser, grouped
from gymc.evalgates.task_sets import TaskSets
from gymc.evalgates.without_rule import what_is_kept, without_rule
from gymc.gyms.harness import Harness
from gymc.gyms.protocol import Gym
from gymc.store.run_folder import UNTRAINED, WARMED_UP
from gymc.types.episode import Episode
from gymc.types.gate import EXAM, Check, Estimate, GateResult, Look, Outcome, RuleResult, Summary, TrainedOn
from gymc.types.rule import Rule
from gymc.types.task import Task

IMPROVES = "improves on step 0"
RECALL_ONLY = Check(
    name="applies a rule",
    outcome="inconclusive",
    why="No task here applies a rule to a case, so the gate measured recall alone. Add an exam, or rules that give"
    " verdict or compute tasks.",
)
UNDECLARED = Check(
    name="is the declared sample",
    outcome="inconclusive",
    why="Only the declared sample or the whole set can pass, as some size would be lucky. Leave out --tasks.",
)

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
    """`rl_from` is the checkpoint from which RL began, if there is a run. The shortcuts learn from `train`."""

    def __init__(
        self,
        gym: Gym,
        tasks: Mapping[str, Task],
        rules: Iterable[Rule],
        standard: Standard,
        rl_from: str | None = None,
        train: Sequence[Task] = (),
    ) -> None:
        # A blind policy is granted its way round the harness, or guessing would look hopeless there.
        self.gym = gym.inner if isinstance(gym, Harness) else gym
        self.tasks, self.standard, self.rl_from = tasks, standard, rl_from
        self._rules = {rule.id: rule for rule in rules}
        self._shortcuts = Shortcuts(train)
        self._rivals: dict[tuple[str, ...], ShortcutRewards] = {}

    @classmethod
    def of(cls, sets: TaskSets, gym: Gym, standard: Standard, rl_from: str | None) -> Gatekeeper:
        return cls(gym, sets.by_id, sets.folder.rules(), standard, rl_from, sets.splits["train"])

    def judge(
        self,
        history: History,
        checkpoint: str,
        split: str,
        look: Look,
        opinions: Opinions | None = None,
        *,
        trained_on: TrainedOn | None = None,
        declared: bool = True,
    ) -> GateResult:
        """`declared` is False for a sample whose size was chosen after training."""
        episodes, without = history[checkpoint, split], history.get((without_rule(checkpoint), split))
        summarise, ruling = self.summariser(episodes, look, opinions), self.examine(history, checkpoint, split, look)
        families = {episode.family for episode in episodes}
        recall_only = not split.startswith(EXAM) and measures_recall(len(self._rules), families)
        ruling.checks += [*[RECALL_ONLY] * recall_only, *held_out(split, trained_on), *[UNDECLARED] * (not declared)]
        if split.startswith(EXAM):
            ruling.checks = [
                c.model_copy(update={"why": re.sub(r"(?<= )tasks\b", "questions", c.why)}) for c in ruling.checks
            ]
        hopeless = recall_only or ruling.outcome == "fail" or any(check.name == HELD_OUT for check in ruling.checks)
        needs = [check.tasks_needed for check in ruling.checks if check.tasks_needed and not hopeless]
        return GateResult(
            checkpoint=checkpoint,
            step=episodes[0].step,
            split=split,
            outcome=ruling.outcome,
            confidence=summarise.estimator.confidence,
            overall=summarise(episodes),
            families={name: summarise(own) for name, own in sorted(grouped(episodes, lambda e: e.family).items())},
            checks=tuple(ruling.checks),
            tasks_needed=max(needs, default=None),
            look=look,
            gain=ruling.gain,
            warmup_gain=ruling.warmup_gain,
            rl_gain=ruling.rl_gain,
            gain_beyond_format=ruling.gain_beyond_format,
            ceilings=summarise.rivals.guessing.ceilings,
            rules=self._by_rule(episodes, summarise),
            without_rule=what_is_kept(summarise.estimator, episodes, without) if without else None,
            trained_on=trained_on,
            recall_only=recall_only,
        )

    def examine(self, history: History, checkpoint: str, split: str, look: Look) -> Ruling:
        """The checks on the episodes, without the figures that only describe."""
        episodes, standard = history[checkpoint, split], self.standard
        summarise = self.summariser(episodes, look)
        estimator, guessing = summarise.estimator, summarise.rivals.guessing
        checks = [*Knowledge(estimator, summarise.rivals, episodes).checks(standard.gate_min_reward)]
        if any(episode.error is None for episode in episodes):
            checks.append(varies(self.tasks, episodes))
        ruling, rests_on = Ruling(checks), {"": episodes}

        def change(start: str | None, end: str, on: str = split) -> Change | None:
            before, after = history.get((start, on)), history.get((end, on))
            return Change(estimator, before, after) if self.rl_from and before and after and start != end else None

        if total := change(UNTRAINED, checkpoint):
            transfer = change(UNTRAINED, checkpoint, "transfer") if look.final and split == "holdout" else None
            beyond, count = total.beyond_format(guessing.best), len({episode.task_id for episode in episodes})
            checks.append(beats(IMPROVES, "the untrained model", total.gain, count, standard.gate_min_gain))
            if checks[-1].outcome != "fail":
                checks.append(total.is_more_than_form(beyond, count, checks[0]))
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
        return ruling

    def summariser(self, episodes: Sequence[Episode], look: Look, opinions: Opinions | None = None) -> Summariser:
        asked = tuple(dict.fromkeys(episode.task_id for episode in episodes))
        if asked not in self._rivals:
            self._rivals[asked] = ShortcutRewards(self.gym, [self.tasks[task] for task in asked], self._shortcuts)
        return Summariser(Estimator(self.tasks, confidence_at(look)), self._rivals[asked], opinions or {})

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
