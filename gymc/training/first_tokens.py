"""Two further RL losses, both on an answer's first token, so that no more tokens have to be computed.

- `contrast`: twins share a story, and most of their gradient is about how the model leans over that story. Taking most
  of their mean from each leaves what parts them.
- `exploration`: a choice that is no longer sampled can earn no reward, and so never comes back. Cross-entropy on all
  of a task's choices keeps each in play, and says nothing of which is right.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gymc.policies.local.sampling import Completion
from gymc.training.batching import Sample
from gymc.training.curriculum import places_by_story
from gymc.training.rollouts import Rollout
from gymc.training.schedule import rl_contrast
from gymc.training.trainer import Trainer

Scored = Sequence[tuple[Rollout, float | None]]
"""A group's episodes, each with its advantage."""


def first_token_samples(trainer: Trainer, step: int, groups: Sequence[Scored]) -> Iterator[Sample]:
    """Tokens that were not drawn, each with its weight in the loss. `groups` has all twins of any that it has."""
    config, contrast = trainer.config, rl_contrast(trainer.config, step)
    played = [group for group in groups if group[0][0].completions]
    firsts = [group[0][0] for group in played]
    for twins in places_by_story([rollout.attempt.task for rollout in firsts]):
        shared = _mean_advantages([played[n] for n in twins]) if contrast and len(twins) > 1 else {}
        for n in twins:
            task, context = firsts[n].attempt.task, firsts[n].completions[0].context
            weights = {token: -mean * contrast / (1 + contrast) for token, mean in shared.items()}
            choices = {trainer.chat.answer(choice, context)[0] for choice in task.choices or ()}
            for token in sorted(choices):
                weights[token] = weights.get(token, 0.0) + config.exploration * config.samples / len(choices)
            yield from (Sample(Completion(context, [token]), weight) for token, weight in weights.items() if weight)


def _mean_advantages(groups: Sequence[Scored]) -> Mapping[int, float]:
    """For each first token, the advantages of a group's episodes that open with it, added up, as a mean over groups."""
    means = Counter[int]()
    for group in groups:
        for rollout, advantage in group:
            means.update({rollout.completions[0].tokens[0]: (advantage or 0.0) / len(groups)})
    return means
