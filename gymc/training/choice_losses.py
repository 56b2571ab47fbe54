"""Two further RL losses, for answers that one word decides. They need hardly a token more than sampling did.

- `contrast`: twins share a story, and most of their gradient is about how the model leans over that story. Taking most
  of their mean from each leaves what parts them.
- `exploration`: a choice that is no longer sampled can earn no reward, and so never comes back. Cross-entropy on all
  of a task's choices keeps each in play, and says nothing of which is right.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gymc.policies.local.chat import Chat
from gymc.policies.local.sampling import Completion
from gymc.training.batching import Sample
from gymc.training.curriculum import places_by_story
from gymc.training.rollouts import Rollout

Scored = Sequence[tuple[Rollout, float | None]]
"""A group's episodes, each with its advantage. The first has at least one turn."""


def contrast_samples(groups: Sequence[Scored], weight: float) -> Iterator[Sample]:
    """First tokens, each with its weight in the loss. `groups` has all twins of any that it has."""
    for places in places_by_story([group[0][0].attempt.task for group in groups]):
        twins = [groups[place] for place in places]
        for token, mean in _mean_advantages(twins).items() if twins[1:] else ():
            answers = (Completion(group[0][0].completions[0].context, [token]) for group in twins if mean)
            yield from (Sample(answer, -mean * weight / (1 + weight)) for answer in answers)


def exploration_samples(groups: Sequence[Scored], chat: Chat, weight: float) -> Iterator[Sample]:
    """Each task's choices, which share `weight`. Where more may follow a choice, only its first token is taught."""
    for rollout in (group[0][0] for group in groups):
        task, context = rollout.attempt.task, rollout.completions[0].context
        end = None if task.family == "question" and "options" not in task.answer else 1
        answers = sorted({tuple(chat.answer(choice, context)[:end]) for choice in task.choices})
        yield from (Sample(Completion(context, [*answer]), weight / len(answers)) for answer in answers)


def _mean_advantages(groups: Sequence[Scored]) -> Mapping[int, float]:
    """For each first token, the advantages of a group's episodes that open with it, added up, as a mean over groups."""
    means = Counter[int]()
    for group in groups:
        for rollout, advantage in group:
            means.update({rollout.completions[0].tokens[0]: (advantage or 0.0) / len(groups)})
    return means
