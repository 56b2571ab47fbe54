"""Warnings that RL is going nowhere. They follow from a run's records, so they can be given again later."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from statistics import fmean

from gymc.config import TrainConfig
from gymc.store.metrics import StepMetrics
from gymc.types.episode import Episode

IDLE_STEPS = 3
WINDOW = 8
"""Steps over which a collapse is judged."""
FEWEST_TASKS = 10
LARGE_GAP = 0.1


class Symptoms:
    """Early signs that RL is going nowhere, each with its cure."""

    def __init__(self, config: TrainConfig) -> None:
        self._config = config
        self._recent: deque[Sequence[Episode]] = deque(maxlen=WINDOW)
        self._idle = 0
        self._told: set[str] = set()

    def after(self, metrics: StepMetrics, episodes: Sequence[Episode]) -> list[str]:
        """What to warn of after this step. Each kind of warning is given once."""
        self._recent.append(episodes)
        constant = metrics.constant_groups == len({episode.task_id for episode in episodes})
        self._idle = self._idle + 1 if constant and metrics.reward is not None else 0
        new = {kind: text for kind, text in self._found(metrics, episodes) if kind not in self._told}
        self._told |= new.keys()
        return [f"Warning at step {metrics.step}: {text}" for text in new.values()]

    def _found(self, metrics: StepMetrics, episodes: Sequence[Episode]) -> Iterator[tuple[str, str]]:
        config = self._config
        if self._idle >= min(IDLE_STEPS, config.steps):
            cure = (
                "The model gets them all right: train on harder tasks, or stop."
                if metrics.accuracy == 1
                else "Nothing earns a reward: raise --warmup-steps, --shots or --max-new-tokens."
                if (metrics.reward or 0) <= 0
                else "Its answers do not vary: raise --temperature or --samples, or lower --warmup-steps."
            )
            yield "constant", f"every group has had a constant reward, so RL has nothing to learn from. {cure}"
        if (metrics.truncated or 0) > 0.5:
            cure = "Raise --max-new-tokens, or --warmup-steps if the model has not learned to stop."
            yield "cut", f"the limit of {config.max_new_tokens} tokens cut {metrics.truncated:.0%} of episodes. {cure}"
        if metrics.out_of_context:
            cure = "Raise --context-tokens, or lower --max-new-tokens or --keep-thinking."
            yield "context", f"{metrics.out_of_context} episodes outgrew the context and were left out. {cure}"
        if failed := (metrics.errors or 0) - (metrics.out_of_context or 0):
            cure = "The ledger's `error` column says why."
            yield "errors", f"{failed} of {len(episodes)} episodes could not be scored and were left out. {cure}"
        if (metrics.logprob_gap or 0) > LARGE_GAP:
            cure = "Check the vLLM server's model and flags." if config.vllm_url else "Try --dtype float32."
            yield "gap", f"sampler and trainer differ by {metrics.logprob_gap:.2f} nats a token. {cure}"
        for family, answer in self._collapsed():
            cure = "Lower --learning-rate, or raise --warmup-steps or --kl-penalty."
            yield f"collapse {family}", f"answers to {family} tasks have collapsed to {answer[:40]!r}. {cure}"

    def _collapsed(self) -> Iterator[tuple[str, str]]:
        scored = [episode for episodes in self._recent for episode in episodes if episode.reward is not None]
        for family in sorted({episode.family for episode in scored}):
            own = [episode for episode in scored if episode.family == family]
            ((answer, count),) = Counter(episode.answer or episode.response for episode in own).most_common(1)
            varied = len({episode.task_id for episode in own}) >= FEWEST_TASKS
            if varied and count >= 0.95 * len(own) and fmean(e.parts.get("correct", 0.0) for e in own) < 0.9:
                yield family, answer
