"""What a reader must know besides a run's outcome. The model card gives the same cautions in its own words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gymc.cards.escaping import some, two
from gymc.compiler.tasks.split_audit import Audit
from gymc.config import TrainConfig
from gymc.evalgates.checks import measures_recall
from gymc.gyms.weighted_reward import split_family
from gymc.store.manifests import GymManifest
from gymc.store.run_folder import UNTRAINED
from gymc.types.gate import EXAM, GateResult


def cautions(config: TrainConfig, gym: GymManifest, audit: Audit, gates: Sequence[GateResult]) -> Iterator[str]:
    """`gates` are all of the run's, in the order in which they ran."""
    latest = {gate.split: gate for gate in gates}
    if config.harness:
        yield "The model worked as an agent, with tools and many steps. That does not compare with a plain answer."
    if config.shuffle_rewards:
        yield "This run is a control: RL saw each group's rewards in a random order."
    for trial in audit.rewards.accepted() if audit.rewards else ():
        yield (
            f"The gym's author let a failed check of the reward through: in {trial.family}, “{trial.name}” earns "
            f"{two(trial.mean)}."
        )
    if "lexical" in {*gym.counts.families, *(split_family(entry)[0] for entry in gym.config.scorer)}:
        yield "The lexical scorer pays for word overlap, and does not look at meaning."
    if (last := latest.pop("holdout", None)) is None:
        return
    if measures_recall(gym.counts.rules, last.families):
        yield "The gates had no task that judges a case by a rule, so they measured recall alone."
    earlier = (
        gate for gate in gates if gate.split == "holdout" and gate.checkpoint not in (UNTRAINED, last.checkpoint)
    )
    if failed := [gate.checkpoint for gate in earlier if gate.outcome == "fail"]:
        yield f"Earlier gates failed at {some(failed, 8)}."
    for split, gate in latest.items():
        if gate.checkpoint != UNTRAINED and not gate.passed:
            outcome = "failed" if gate.outcome == "fail" else "is inconclusive"
            yield (
                f"On the exam “{split.removeprefix(EXAM)}” the last gate {outcome}."
                if split.startswith(EXAM)
                else f"On transfer the last gate {outcome}, so nothing here shows that the model can handle what it "
                "was not trained on."
            )
