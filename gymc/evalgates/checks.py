"""The checks that need only the episodes of the policy under test."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from gymc.evalgates.blind_baselines import answer_key
from gymc.evalgates.shortcuts.shortcut_rewards import ShortcutRewards
from gymc.evalgates.statistics import Estimator, Lead, PerTask, average
from gymc.evalgates.summaries import correct, grouped, per_task, reward_of
from gymc.toolcalls import call_text
from gymc.types.episode import Episode
from gymc.types.gate import Check, TrainedOn
from gymc.types.task import Task

APPLIED = ("verdict", "compute", "question")
"""The families that apply a rule to a case. The others test recall of its text."""
BEATS_SHORTCUTS = "beats shortcuts"
HELD_OUT = "is held out"
FEWEST_MISSES = 4
"""Two equal policies with independent errors have 0 misses and this many about 2% of the time at most."""
COLLAPSE = 0.95
"""The share of one answer, in a family of at least `COLLAPSE_TASKS`, from which a policy counts as constant."""
COLLAPSE_TASKS = 10
LEAST_LEAD = 0.01
"""A smaller lead is a tie, however many tasks could show it."""
BLIND_TO_CHANGE = 0.25
"""The most pairs of amended twins that a policy gets right if it answers both alike: p (1 - p), at a coin toss."""
MOSTLY_RIGHT = 0.9
"""A constant answer is no collapse in a family where it is this often the right one."""


def measures_recall(rules: int, families: Iterable[str]) -> bool:
    """Whether tasks of these families, in a gym with that many rules, test the recall of its text alone."""
    return bool(rules) and set(APPLIED).isdisjoint(families)


def beats(name: str, rival: str, lead: Lead, of_tasks: int, bar: float = 0.0) -> Check:
    """Passes if the interval is above `bar`, and fails if the mean is hardly so. `of_tasks` is the whole gate's."""
    difference = lead.estimate
    by = f" by more than {bar:g}" if bar else ""
    if not lead.tasks:
        return Check(name=name, outcome="inconclusive", why="Every episode that it needs is an error.")
    if difference.mean < bar + LEAST_LEAD:
        how = "Hardly" if difference.mean > 0 else "No"
        why = f"Not ahead of {rival}{by}." if bar else f"{how} better than {rival}."
        return Check(name=name, outcome="fail", why=why, difference=difference)
    if difference.low is not None and difference.low > bar:
        scope = "" if lead.by_rule else " The rules are few, so this speaks of them alone."
        return Check(name=name, outcome="pass", why=f"Better than {rival}{by}.{scope}", difference=difference)
    needed = math.ceil(of_tasks * lead.growth_needed(bar))
    needed += -needed % 10 ** max(0, len(str(needed)) - 2)
    doubt = "on too few tasks for an interval" if difference.low is None else "by no more than chance could give"
    why = f"Ahead of {rival}{by}, but {doubt}. About {needed:,} tasks would tell."
    return Check(name=name, outcome="inconclusive", why=why, difference=difference, tasks_needed=needed)


@dataclass(frozen=True)
class Knowledge:
    """Whether the policy does better than one that knows nothing, and than the shortcuts."""

    estimator: Estimator
    rivals: ShortcutRewards
    episodes: Sequence[Episode]

    def checks(self, least_reward: float) -> Iterator[Check]:
        tasks, names = self.estimator.tasks, self.rivals.guessing.best_name
        rewards, accuracy = per_task(self.episodes, reward_of), per_task(self.episodes, correct)
        count = len({episode.task_id for episode in self.episodes})

        def guard(name: str, rival: str, values: PerTask, blind: PerTask | float) -> Check:
            """A gym may have only a handful of these tasks, and that must not stop a flawless policy."""
            check = beats(name, rival, self.estimator.lead(values, blind), count)
            if check.outcome == "pass" or min((accuracy[task] for task in values), default=0) < 1:
                return check
            why = f"All {len(values)} are right, though alone they are too few to tell."
            return Check(name=name, outcome="pass", why=why, difference=check.difference)

        rival = "the best blind policy" + (f" ({next(iter(names.values()))})" if len(names) == 1 else "")
        yield beats("beats guessing", rival, self.estimator.lead(rewards, self.rivals.guessing.best), count)
        # The other families can be won by matching words, so they must not carry a model that cannot apply a rule.
        verdicts = {task: reward for task, reward in rewards.items() if tasks[task].family == "verdict"}
        if "verdict" in names and len(names) > 1:
            rival = f"the best blind policy ({names['verdict']})"
            yield guard("beats guessing on verdicts", rival, verdicts, self.rivals.guessing.best)
        # A guess at "undetermined" from the words "not known" beats a constant, and is no help between these twins.
        if opposed := {task: right for task, right in accuracy.items() if _is_opposed(tasks, task, accuracy)}:
            yield guard("tells complies from violates", "a coin toss between twins", opposed, 0.5)
        originals = {task: tasks[task].original or "" for task in accuracy}
        if pairs := {task: accuracy[task] * accuracy[other] for task, other in originals.items() if other in accuracy}:
            yield self._follows_text(pairs, count)
        yield from self._against_shortcuts(rewards, accuracy, count)
        if least_reward:
            lead = self.estimator.lead(rewards, least_reward)
            yield beats("reaches the declared reward", f"a reward of {least_reward:g}", lead, count)

    def _follows_text(self, pairs: PerTask, count: int) -> Check:
        """`pairs` has, for each amended task, how often both it and its original are right."""
        lead = self.estimator.lead(pairs, BLIND_TO_CHANGE)
        check = beats("follows the text", "a policy that ignores amendments", lead, count)
        if check.outcome == "pass" or min(pairs.values()) < 1:
            return check
        why = f"All {len(pairs)} amended twins and their originals are right, though alone they are too few to tell."
        return Check(name=check.name, outcome="pass", why=why, difference=check.difference)

    def _against_shortcuts(self, rewards: PerTask, accuracy: PerTask, count: int) -> Iterator[Check]:
        """Shortcuts can be so nearly right that no interval clears them. Then only a flawless policy passes."""
        tasks, best = self.estimator.tasks, self.rivals.best
        right = {task: float(reward >= 1 - 1e-9) for task, reward in best.items()}
        flawless, misses = min(accuracy.values(), default=0) == 1, sum(not right[task] for task in accuracy)
        applied = {task: value for task, value in accuracy.items() if tasks[task].family in APPLIED}
        tests = [(BEATS_SHORTCUTS, rewards, best)] * bool(self.rivals.families)
        tests += [(f"{BEATS_SHORTCUTS} at applying rules", applied, right)] * (0 < len(applied) < len(accuracy))
        for name, values, theirs in tests:
            names = {self.rivals.best_name[tasks[task].family] for task in values}
            earned = average([theirs[task] for task in values])
            rival = f"the best shortcut ({names.pop()}, " if len(names) == 1 else "each family's best shortcut ("
            check = beats(name, f"{rival}{earned:.2f})", self.estimator.lead(values, theirs), count)
            if check.outcome != "pass" and flawless and misses >= FEWEST_MISSES:
                why = f"All {len(accuracy)} tasks are right, and the shortcuts miss {misses}."
                why += f" They get the {len(values)} that apply a rule right too." * (earned == 1)
                check = Check(name=name, outcome="pass", why=why, difference=check.difference)
            elif check.outcome == "fail" and flawless:
                why = f"All are right, but the shortcuts earn {earned:.2f} too, so these tasks cannot tell them apart."
                check = Check(name=name, outcome="inconclusive", why=why, difference=check.difference)
            yield check


def _is_opposed(tasks: Mapping[str, Task], task_id: str, scored: Mapping[str, float]) -> bool:
    task = tasks[task_id]
    if task.twin is None or task.twin not in scored:
        return False
    return {task.answer.get("verdict"), tasks[task.twin].answer.get("verdict")} == {"complies", "violates"}


def varies(tasks: Mapping[str, Task], episodes: Sequence[Episode]) -> Check:
    if collapsed := list(_collapses(tasks, episodes)):
        return Check(
            name="does not collapse", outcome="fail", why=f"It has collapsed to one answer: {'; '.join(collapsed)}."
        )
    return Check(name="does not collapse", outcome="pass", why="No family gets one constant answer.")


def _collapses(tasks: Mapping[str, Task], episodes: Sequence[Episode]) -> Iterator[str]:
    def key(episode: Episode) -> str:
        if episode.answer is not None:
            return answer_key(tasks[episode.task_id], episode.answer)
        said = (reply.text + "".join(map(call_text, reply.tool_calls)) for reply in episode.replies)
        return " ".join(dict.fromkeys(said)).strip()

    for family, own in sorted(grouped((e for e in episodes if e.error is None), lambda e: e.family).items()):
        count = len({episode.task_id for episode in own})
        given, times = Counter(map(key, own)).most_common(1)[0]
        if count < COLLAPSE_TASKS or times < COLLAPSE * len(own) or average([*map(correct, own)]) >= MOSTLY_RIGHT:
            continue
        words = {episode.answer or given for episode in own if key(episode) == given}
        said = " ".join((words.pop() if len(words) == 1 else given).split())
        shown = f'"{said[:40]}{"…" * (len(said) > 40)}"' if said else "nothing"
        yield f"{shown} in {times} of {len(own)} {family} episodes"


def few_errors(sets: Mapping[str, Sequence[Episode]], most: float) -> Check:
    """`sets` holds every set of episodes that the gate rests on, by the words that tell it from the main one."""
    name, notes = "has few errors", []
    for where, episodes in sets.items():
        if errors := Counter(episode.error for episode in episodes if episode.error is not None):
            count, commonest = errors.total(), errors.most_common(1)[0][0]
            notes.append(f"{count} of {len(episodes)} episodes{where} are errors")
            if count > most * len(episodes):
                return Check(name=name, outcome="fail", why=f"{notes[-1]}, above {100 * most:g}%. {commonest}")
    why = f"{', and '.join(notes)}. They are left out." if notes else "Every episode was scored."
    return Check(name=name, outcome="pass", why=why)


def held_out(split: str, trained_on: TrainedOn | None) -> Iterator[Check]:
    if split == "train":
        yield Check(name=HELD_OUT, outcome="inconclusive", why="Training uses these tasks.")
    elif trained_on:
        counts = [f"{count:,} of these {what}" for what, count in trained_on if count]
        why = f"The weights were trained on {' and '.join(counts)}, so this cannot pass."
        yield Check(name=HELD_OUT, outcome="inconclusive", why=why)
