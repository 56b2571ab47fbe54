"""SFT's second loss: each of two twins should favour its own answer over the other's.

Cross-entropy spends a small model's first steps on how it leans over a whole story, which says nothing of the rule.
That leaning is the same in both twins, so it cancels here, and only what parts them is left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

import torch
from torch import Tensor
from torch.nn.functional import softplus

from gymc.policies.local.batch import Batch
from gymc.policies.local.sampling import Completion
from gymc.policies.local.trie import common_prefix
from gymc.types.task import Task

Pair = tuple[int, int]


def twin_pairs(tasks: Sequence[Task]) -> Iterator[Pair]:
    """The places of any two that differ in their answer, and in one fact or one amendment alone."""
    for (first, one), (second, other) in combinations(enumerate(tasks), 2):
        if one.original or other.original:
            are_twins = one.original == other.task_id or other.original == one.task_id
        else:
            are_twins = one.twin == other.task_id or (one.story is not None and one.story == other.story)
        if are_twins and one.answer.get("text") != other.answer.get("text"):
            yield first, second


def losses(batch: Batch, turns: Sequence[Completion], pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
    """The cross-entropy of the turns, and the sum over `pairs` of them of −log σ(margin).

    At the first token in which two answers part, the margin is each one's log-odds of its own token against the
    other's, added up. No further token has to be computed for it.
    """
    forks = []
    for one, other in ((turns[first], turns[second]) for first, second in pairs):
        end = common_prefix(one.tokens, other.tokens) + 1
        if end <= min(len(one.tokens), len(other.tokens)):
            asked = ((one, one), (one, other), (other, other), (other, one))
            forks += [Completion(reader.context, answer.tokens[:end]) for reader, answer in asked]
    logprobs_T, taught = batch.logprobs([*turns, *forks], 1.0), sum(len(turn.tokens) for turn in turns)
    lasts = list(accumulate((len(fork.tokens) for fork in forks), initial=taught - 1))[1:]
    fork_P4 = logprobs_T[torch.tensor(lasts, dtype=torch.long, device=logprobs_T.device)].view(-1, 4)
    margin_P = (fork_P4[:, 0::2] - fork_P4[:, 1::2]).sum(dim=1)
    return -logprobs_T[:taught].sum(), softplus(-margin_P).sum()
