"""The plain path, for architectures that cannot share prompts: the model's own forward pass over each sequence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.batch import Answers, precision
from gymc.policies.local.sampling import Completion, Sampling, draw_uniforms, extend


class PlainBatch:
    def __init__(self, model: Any, prompts: Sequence[Sequence[int]]) -> None:
        self._model = model
        self._prompts = prompts

    def _logits(self, sequences: list[list[int]], keep: int) -> Tensor:
        ids = torch.tensor(sequences, device=self._model.device)
        with precision(self._model):
            output = self._model(
                input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False, logits_to_keep=keep
            )
        logits_NTV: Tensor = output.logits[:, -keep:]
        return logits_NTV

    @torch.no_grad()
    def sample(self, sampling: Sampling, seeds: list[int]) -> list[list[Completion]]:
        groups = []
        for prompt, uniforms_ST in zip(self._prompts, draw_uniforms(seeds, sampling), strict=True):
            group = [Completion() for _ in range(sampling.samples)]
            for position in range(sampling.max_new_tokens):
                live = [sample for sample, completion in enumerate(group) if not completion.stopped]
                if not live:
                    break
                logits_RV = self._logits([[*prompt, *group[s].tokens] for s in live], keep=1)[:, 0]
                rows = list(range(len(live)))
                extend([group[s] for s in live], logits_RV, rows, uniforms_ST[live, position], sampling)
            groups.append(group)
        return groups

    def logprobs(self, answers: Answers, temperature: float) -> Tensor:
        pieces = []
        for group in answers:
            for answer in answers[group]:
                logits_TV = self._logits([[*self._prompts[group], *answer[:-1]]], keep=len(answer))[0]
                logprobs_TV = torch.log_softmax(logits_TV.float() / temperature, dim=-1)
                pieces.append(logprobs_TV[list(range(len(answer))), list(answer)])
        return torch.cat(pieces)
