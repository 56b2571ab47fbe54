"""What an evaluation found. An older result has the defaults in the fields that it lacks."""

from __future__ import annotations

import math
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PlainSerializer, model_validator

from gymc.types.frozen import Frozen
from gymc.verification.versions import version_of

EXAM = "exam-"
"""Before an exam's name, where it stands for a split."""

Outcome = Literal["pass", "fail", "inconclusive"]
"""`inconclusive` is too few tasks to tell."""

Mean = Annotated[
    float,
    BeforeValidator(lambda value: math.nan if value is None else value),
    AfterValidator(
        lambda value: math.nan if math.isnan(value) else value
    ),  # One object, so that results compare equal.
    PlainSerializer(lambda value: None if math.isnan(value) else value, when_used="json"),
]
"""NaN, stored as null, where every episode was an error. An error is never a 0."""


class Estimate(Frozen):
    """A mean and its interval. There is no interval where the tasks are too few."""

    mean: Mean
    low: float | None
    high: float | None


class Check(Frozen):
    name: str
    outcome: Outcome
    why: str
    difference: Estimate | None = None
    tasks_needed: int | None = None
    """If it is inconclusive: about how many tasks the gate would need to show a lead of this size, 4 times in 5."""


class Summary(Frozen):
    """Results on a set of tasks. Errors are left out, and each task weighs the same whatever its rollouts."""

    tasks: int
    reward: Estimate
    accuracy: Mean
    parsed: Mean
    truncated: Mean
    blind_reward: Mean
    """The reward of the best policy that knows nothing of the rules, chosen for each family."""
    shortcut_reward: Mean
    """Of the best shortcut or guess for each family. Before version 3 of the gates only guesses were tried."""
    shortcuts: dict[str, float] = Field(default_factory=dict)
    """The reward of each program that matches words or strings or was fitted on `train`, best first."""
    episodes: int | None = None
    errors: int = 0
    """Episodes in which the policy did not reply or the scorer did not score."""
    deviation: float | None = None
    """The standard deviation of the episodes' rewards."""
    twin_accuracy: float | None = None
    """The share of pairs of twins with both right."""
    perfect_attempts: float | None = None
    """The share of episodes with the full reward."""
    perfect_tasks: float | None = None
    """The share of tasks with the full reward in every rollout."""
    pass_at_k: dict[int, float] = Field(default_factory=dict)
    """The chance that at least one of k rollouts is right."""
    turns: float | None = None
    tokens_per_turn: float | None = None
    parts: dict[str, float] = Field(default_factory=dict)
    """The mean of each part of the score, over the episodes that have it."""
    baselines: dict[str, float] = Field(default_factory=dict)
    """The reward of each policy that knows nothing, best first. Empty for a rule."""
    second_opinion: float | None = None
    """The share of answers that a model judge accepted. It enters no reward and no check."""

    @model_validator(mode="before")
    @classmethod
    def _with_shortcut(cls, fields: Any) -> Any:
        return {"shortcut_reward": fields.get("blind_reward")} | fields if isinstance(fields, dict) else fields


class WithoutRule(Frozen):
    """Tasks that apply a rule, asked again with an unrelated passage in the rule's place."""

    episodes: int
    tasks: int
    accuracy: Mean
    accuracy_with_rule: Mean
    difference: Estimate
    """With the rule less without, paired by task."""


class TrainedOn(Frozen):
    """How much of a held-out split the weights had in their training."""

    tasks: int
    rules: int = 0
    """Counted for `transfer` alone."""


class RuleResult(Frozen):
    rule: str
    label: str
    title: str
    pages: tuple[int, ...]
    summary: Summary


class Look(Frozen):
    """A gate's place in its run, which sets its confidence."""

    final: bool = True
    extension: NonNegativeInt = 0
    """How many final gates came before it: a finished run may be given more steps."""
    interims: NonNegativeInt = 0
    """For a gate that is not final: how many such gates share its error rate."""


class GateResult(Frozen):
    format_version: Literal[1, 2, 3] = 3
    version: int = 0
    """Of the gates that judged. A result has its own, since a later release may finish or extend a run."""
    checkpoint: str
    step: int
    split: str
    """One of the gym's, or `exam-NAME`."""
    outcome: Outcome
    confidence: float
    """The level of every interval here. Those of the checks for a regression are wider."""
    overall: Summary
    families: dict[str, Summary]
    checks: tuple[Check, ...]
    tasks_needed: int | None = None
    """If the outcome is inconclusive for want of tasks: the most that any check needs."""
    look: Look = Look()
    gain: Estimate | None = None
    """Over step 0, paired by task, like the three below."""
    warmup_gain: Estimate | None = None
    """From step 0 to the end of the warm-up."""
    rl_gain: Estimate | None = None
    """From the end of the warm-up, or from step 0 in a run that has none."""
    gain_beyond_format: Estimate | None = None
    """What is left of the gain when step 0's unreadable and cut-off answers are given their likely credit."""
    ceilings: dict[str, float] = Field(default_factory=dict)
    """The reward of play that need not be beaten, such as a game's solver."""
    rules: tuple[RuleResult, ...] = ()
    """Worst first. Empty in a gym that has no rules."""
    without_rule: WithoutRule | None = None
    trained_on: TrainedOn | None = None
    recall_only: bool = False
    """The gym has rules and no task here applies one."""

    @model_validator(mode="before")
    @classmethod
    def _with_version(cls, fields: Any) -> Any:
        """Before format 3 the two versions were one."""
        if isinstance(fields, dict):
            return {"version": fields.get("format_version", version_of("gates"))} | fields
        return fields

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"
