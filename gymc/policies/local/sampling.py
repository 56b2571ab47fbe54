"""Turn logits into tokens, one position at a time, for groups of answers."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

import torch
from torch import Tensor


@dataclass(frozen=True)
class Sampling:
    samples: int
    max_new_tokens: int
    temperature: float
    """0 takes the likeliest token."""
    stop_tokens: Collection[int]


@dataclass
class Completion:
    """The sampled ids, with the stop token if the model gave one, and the sampler's log-probability of each."""

    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    stopped: bool = False


def draw_uniforms(seeds: list[int], sampling: Sampling) -> Tensor:
    """All of a batch's randomness as [group, sample, position], so that no answer depends on its batch-mates."""
    shape = (sampling.samples, sampling.max_new_tokens)
    return torch.stack([torch.rand(shape, generator=torch.Generator().manual_seed(seed)) for seed in seeds])


def extend(
    completions: list[Completion], logits_RV: Tensor, rows: list[int], uniforms_N: Tensor, sampling: Sampling
) -> None:
    """Add to each completion one token, drawn from its row of the logits with no top-k or top-p cut."""
    row_N = torch.tensor(rows, device=logits_RV.device)
    logprobs_RV = torch.log_softmax(logits_RV.float() / (sampling.temperature or 1.0), dim=-1)
    if sampling.temperature == 0:
        token_N = logprobs_RV.argmax(dim=-1)[row_N]
    else:
        cumulative_NV = logprobs_RV.exp().cumsum(dim=-1)[row_N]
        target_N1 = uniforms_N.to(cumulative_NV.device)[:, None] * cumulative_NV[:, -1:]
        token_N = torch.searchsorted(cumulative_NV, target_N1, right=True)[:, 0].clamp(max=logits_RV.shape[1] - 1)
    drawn = zip(completions, token_N.tolist(), logprobs_RV[row_N, token_N].tolist(), strict=True)
    for completion, token, logprob in drawn:
        completion.tokens.append(token)
        completion.logprobs.append(logprob)
        completion.stopped = token in sampling.stop_tokens
