"""How often the gates are wrong, on simulated runs whose truth is known.

    python benchmarks/gate_simulation.py [--runs 500] [--seed 0]

The tasks are twins from rules of uneven sizes, and the real scorer and the real gates judge every answer. Only the
model is simulated. Whether it gets a task right depends on the rule, on the task, on how the checkpoint has drifted on
that rule, and on chance. Its true accuracy is known exactly. The reward of an answer here is 1 or 0.
"""

from __future__ import annotations

import argparse
import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

from gymc.config.gate_settings import Standard
from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.gates import Gatekeeper, Ruling
from gymc.evalgates.summaries import per_task, reward_of
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.rulebook_gym import RulebookGym
from gymc.seeds import random_for
from gymc.store.run_folder import UNTRAINED, WARMED_UP
from gymc.types.episode import Episode, Reply
from gymc.types.gate import Estimate, Look
from gymc.types.task import Message, Split, Task

VERDICTS = ("complies", "violates", "undetermined")
TWINS = {
    "verdict": [("complies", "violates"), ("violates", "undetermined"), ("complies", "violates"), VERDICTS[::2]],
    "altered": [("exact", "altered")],
}
TOLD = {
    "complies": "The gate is shut.",
    "violates": "The gate is not shut.",
    "undetermined": "It is unclear whether the gate is shut.",
    "exact": "The gate must be shut.",
    "altered": "The gate may be shut.",
}
"""By the answer that word or string matching gives to it."""
LATER_GATES = (5, 4, 3, 2, 1, 0, 0)
"""After each gate but step 0's: the warm-up, four in RL, the final one, and the final one of an extension."""


@dataclass(frozen=True)
class Drift:
    """Shares of the variance that change from one checkpoint to the next. The rest stays with the rule and the task."""

    by_rule: float
    by_task: float


WIDE = Drift(0.15, 0.25)
SLIGHT = Drift(0.003, 0.003)


class World:
    """A gym's holdout and transfer, with a right and a wrong episode for every task."""

    def __init__(self, rules: int, tasks: int, seed: int) -> None:
        rng, gym = random_for(seed, "world", rules, tasks), RulebookGym()
        self.splits: dict[Split, list[Task]] = {
            "holdout": list(_tasks("holdout", rules, tasks, rng)),
            "transfer": list(_tasks("transfer", rules // 2, tasks // 2, rng)),
        }
        self._episodes: dict[tuple[str, bool], Episode] = {}
        for split, own in self.splits.items():
            for task in own:
                wrong = rng.choice([choice for choice in task.choices if choice != task.answer["text"]])
                for right, text in ((True, task.reference_response), (False, wrong)):
                    episode = play(gym, task, [Reply(text=text)], Occasion("gate", 0, split))
                    assert episode.reward == right
                    self._episodes[task.task_id, right] = episode
        every = {task.task_id: task for own in self.splits.values() for task in own}
        self._keeper = Gatekeeper(gym, every, (), Standard(), WARMED_UP)

    def run(
        self, rng: random.Random, before: float, after: float, drift: Drift, later: tuple[int, ...] = (0,)
    ) -> Iterator[tuple[Ruling, Estimate]]:
        """Each gate after step 0, and its reward. The true accuracy is `before` at step 0 and then `after`."""
        stays = math.sqrt((1 - drift.by_rule - drift.by_task) / 2)
        hardness = {
            split: [stays * (rule + rng.gauss()) for rule in _by_rule(own, rng)] for split, own in self.splits.items()
        }

        def answers(split: Split, accuracy: float) -> list[Episode]:
            bar, own = NormalDist().inv_cdf(accuracy), self.splits[split]
            moved = (drift.by_rule**0.5 * rule + drift.by_task**0.5 * rng.gauss() for rule in _by_rule(own, rng))
            rights = (fixed + step < bar for fixed, step in zip(hardness[split], moved, strict=True))
            return [self._episodes[task.task_id, right] for task, right in zip(own, rights, strict=True)]

        history = {(UNTRAINED, split): answers(split, before) for split in self.splits}
        looks = [Look(final=False)]
        for number, left in enumerate(later):
            looks.append(next_look(looks, left))
            name = f"gate {number}"
            history |= {(name, split): answers(split, after) for split in self.splits if split == "holdout" or not left}
            estimator = self._keeper.summariser(history[name, "holdout"], looks[-1]).estimator
            reward = estimator.level(per_task(history[name, "holdout"], reward_of))
            yield self._keeper.examine(history, name, "holdout", looks[-1]), reward

    def against_shortcuts(self, rng: random.Random, accuracy: float) -> Ruling:
        """A model with no step 0, on tasks told so that the real shortcuts are as often right as it is."""
        own, bar = self.splits["holdout"], NormalDist().inv_cdf(accuracy)

        def rights() -> list[bool]:
            return [0.3**0.5 * rule + 0.7**0.5 * rng.gauss() < bar for rule in _by_rule(own, rng)]

        told = {}
        for task, right in zip(own, rights(), strict=True):
            scenario = TOLD[task.answer["text"] if right else self._episodes[task.task_id, False].response]
            prompt = (Message(role="user", content=f"Rule 1\nThe gate must be shut.\n\nScenario: {scenario}"),)
            told[task.task_id] = task.model_copy(update={"scenario": scenario, "prompt": prompt})
        episodes = [self._episodes[task.task_id, right] for task, right in zip(own, rights(), strict=True)]
        keeper = Gatekeeper(RulebookGym(), told, (), Standard())
        return keeper.examine({("model", "holdout"): episodes}, "model", "holdout", Look())


def _tasks(split: str, rules: int, count: int, rng: random.Random) -> Iterator[Task]:
    weights = [rng.lognormvariate(0, 1) for _ in range(rules)]
    for pair, rule in enumerate([*range(rules), *rng.choices(range(rules), weights, k=count // 2 - rules)]):
        family, label = "altered" if pair % 4 == 3 else "verdict", f"{1 + (split == 'transfer')}.{rule + 1}"
        for side, answer in enumerate(rng.choice(TWINS[family])):
            verdict = answer if family == "verdict" else None
            yield Task(
                task_id=f"{split}-{pair}-{side}",
                twin=f"{split}-{pair}-{1 - side}",
                family=family,
                prompt=(Message(role="user", content="Judge the scenario."),),
                scenario="",
                reference_response=f"{answer} {label}" if verdict else answer,
                applicable_rules=(label,),
                answer={"text": answer, "verdict": verdict, "citations": [label] if verdict else []},
                choices=VERDICTS if verdict else TWINS[family][0],
            )


def _by_rule(tasks: list[Task], rng: random.Random) -> list[float]:
    drawn = {rule: rng.gauss() for rule in dict.fromkeys(task.cluster for task in tasks)}
    return [drawn[task.cluster] for task in tasks]


def _covers(estimate: Estimate | None, truth: float) -> bool:
    assert estimate is not None and estimate.low is not None and estimate.high is not None
    return estimate.low <= truth <= estimate.high


def nothing_learned(world: World, drift: Drift, runs: int, seed: int) -> dict[str, float]:
    """The hard case: the model beats guessing all along, so only the comparison with step 0 stands before a pass."""
    counts: Counter[str] = Counter()
    for run in range(runs):
        held = list(world.run(random_for(seed, "null", drift.by_rule, run), 0.8, 0.8, drift, LATER_GATES))
        gates, (final, reward) = [gate for gate, _ in held], held[LATER_GATES.index(0)]
        counts["a gate passes"] += any(gate.outcome == "pass" for gate in gates)
        counts["a gain is claimed"] += any(
            check.outcome == "pass" for gate in gates for check in gate.checks if check.name == "improves on step 0"
        )
        counts["a regression is claimed"] += any(
            check.outcome == "fail" for gate in gates for check in gate.checks if check.name.startswith("keeps")
        )
        counts["the reward is covered"] += _covers(reward, 0.8)
        counts["the gain is covered"] += _covers(final.gain, 0)
    return {name: count / runs for name, count in counts.items()}


def a_tenth_gained(world: World, drift: Drift, runs: int, seed: int) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for run in range(runs):
        ((final, reward),) = world.run(random_for(seed, "gain", drift.by_rule, run), 0.65, 0.75, drift)
        counts["the final gate passes"] += final.outcome == "pass"
        counts["it fails"] += final.outcome == "fail"
        counts["the reward is covered"] += _covers(reward, 0.75)
        counts["the gain is covered"] += _covers(final.gain, 0.1)
    return {name: count / runs for name, count in counts.items()}


def no_better_than_shortcuts(world: World, runs: int, seed: int) -> dict[float, float]:
    """By the accuracy that both have, the share of gates that pass."""
    return {
        accuracy: sum(
            world.against_shortcuts(random_for(seed, "shortcuts", accuracy, run), accuracy).outcome == "pass"
            for run in range(runs)
        )
        / runs
        for accuracy in (0.8, 0.95, 0.99)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=500, help="simulated runs for each row")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for title, experiment in (("Nothing learned", nothing_learned), ("A gain of 0.1", a_tenth_gained)):
        print(f"{title}: the share of {options.runs} runs in which")
        for rules, tasks in ((60, 270), (15, 60)):
            world = World(rules, tasks, options.seed)
            for name, drift in (("wide", WIDE), ("slight", SLIGHT)):
                shares = experiment(world, drift, options.runs, options.seed)
                figures = ", ".join(f"{what} {value:.1%}" for what, value in shares.items())
                print(f"  {tasks} tasks of {rules} rules, {name} drift: {figures}", flush=True)
    print(f"No better than the shortcuts: the share of {options.runs} gates that pass")
    for rules, tasks in ((60, 270), (15, 60)):
        shares = no_better_than_shortcuts(World(rules, tasks, options.seed), options.runs, options.seed)
        print(
            f"  {tasks} tasks of {rules} rules:", ", ".join(f"{p:.1%} at {at}" for at, p in shares.items()), flush=True
        )


if __name__ == "__main__":
    main()
