"""A training step's row of `metrics.jsonl`, and how it is computed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal

from gymc.types.episode import OUT_OF_CONTEXT, Episode
from gymc.types.frozen import Frozen

SAME_REWARD = 1e-9
"""Rewards this close differ by rounding alone, which normalising would blow up into a signal."""


class StepMetrics(Frozen):
    """A row of `metrics.jsonl`. The fields that only RL has are null in SFT, whose `phase` is `warmup`.

    `reward`, `accuracy`, `parsed` and `parts` are plain means over the step's episodes that have no error, and null if
    it has none. `truncated`, `answer_tokens` and `turns` are means over the same episodes.
    """

    phase: Literal["warmup", "train"]
    step: int
    loss: float
    grad_norm: float
    learning_rate: float
    seconds: float
    tasks: tuple[str, ...] = ()
    """The step's task ids. In RL there is one for each group, in the ledger's order. Empty before release 0.3."""
    reward: float | None = None
    accuracy: float | None = None
    parsed: float | None = None
    truncated: float | None = None
    answer_tokens: float | None = None
    constant_groups: int | None = None
    """Groups that had nothing to compare: their rewards were equal, or fewer than two episodes had one."""
    logprob_gap: float | None = None
    """Mean absolute difference between the sampler's and the loss's log-probabilities."""
    parts: dict[str, float] | None = None
    """Each part of the reward, over the episodes that have it."""
    turns: float | None = None
    errors: int | None = None
    """Episodes with no reward, which were left out of their groups."""
    out_of_context: int | None = None
    """Those of the `errors` whose conversation outgrew the context."""
    out_of_memory: int | None = None
    """Rounds and batches that ran out of memory and were halved, if any did."""
    entropy: float | None = None
    """Nats a token, estimated as the sampled tokens' mean negative log-probability."""
    kl: float | None = None
    """Nats a token from the base model, on the steps that measure it."""
    clipped: float | None = None
    """The share of trained tokens whose importance ratio was capped or clipped."""
    tokens_per_second: float | None = None
    """Sampled tokens in RL, and distinct tokens of prompts and answers in SFT."""


def is_constant(rewards: Sequence[float | None]) -> bool:
    scored = [reward for reward in rewards if reward is not None]
    return not scored or max(scored) - min(scored) <= SAME_REWARD


def episode_metrics(groups: Sequence[Sequence[Episode]]) -> dict[str, Any]:
    """The fields that follow from a step's episodes. All are None in SFT, which has no episodes."""
    episodes = [episode for group in groups for episode in group]
    scored = [episode for episode in episodes if episode.reward is not None]
    names = sorted({name for episode in scored for name in episode.parts})
    parts = {name: fmean(e.parts[name] for e in scored if name in e.parts) for name in names}
    fields = {
        "reward": fmean(episode.reward or 0.0 for episode in scored) if scored else None,
        "accuracy": parts.get("correct"),
        "parsed": parts.get("parsed"),
        "parts": parts or None,
        "truncated": fmean(episode.truncated for episode in scored) if scored else None,
        "answer_tokens": fmean(episode.tokens for episode in scored) if scored else None,
        "turns": fmean(len(episode.replies) for episode in scored) if scored else None,
        "errors": len(episodes) - len(scored),
        "out_of_context": sum((episode.error or "").startswith(OUT_OF_CONTEXT) for episode in episodes),
        "constant_groups": sum(is_constant([episode.reward for episode in group]) for group in groups),
    }
    return fields if groups else dict.fromkeys(fields)


def step_metrics(sums: Counter[str], seconds: float, groups: Sequence[Sequence[Episode]], **fields: Any) -> StepMetrics:
    """In `sums`, a per-token field such as `kl` is a total, and `kl_tokens` counts the tokens that it is over."""
    per_token = ("entropy", "kl", "logprob_gap", "clipped")
    fields |= {name: sums[name] / count for name in per_token if (count := sums[f"{name}_tokens"])}
    fields |= {"seconds": round(seconds, 3), "tokens_per_second": round(sums["tokens"] / seconds, 1)}
    return StepMetrics(
        loss=sums["loss"], out_of_memory=sums["out_of_memory"] or None, **episode_metrics(groups), **fields
    )
