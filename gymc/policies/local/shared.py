"""The fast path: each distinct prompt token is computed once, and serves both sampling and the loss."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.attention import AnswerAttention, Attend, DecodeAttention, PromptAttention
from gymc.policies.local.batch import Answers, precision
from gymc.policies.local.sampling import Completion, Sampling, draw_uniforms, extend
from gymc.policies.local.trie import Trie

# Architectures with full attention in every layer and a bare linear head. Each is tested against the plain computation.
ARCHITECTURES = ("llama", "qwen2", "qwen3")


def can_share(config: Any) -> bool:
    rope = (getattr(config, "rope_parameters", None) or {}).get("rope_type", "default")
    length_dependent_rope = rope in ("dynamic", "longrope")
    windowed = getattr(config, "sliding_window", None) is not None
    return config.model_type in ARCHITECTURES and not windowed and not length_dependent_rope


class SharedBatch:
    """Runs the prompts on construction. Construct it with gradients enabled if `logprobs` is to train on them."""

    def __init__(self, model: Any, prompts: Sequence[Sequence[int]]) -> None:
        self._model = model
        self._decoder = model.get_decoder()
        self._head = model.get_output_embeddings()
        self._device = model.device
        self._lengths = [len(prompt) for prompt in prompts]
        trie = Trie()
        paths = [trie.add(prompt) for prompt in prompts]
        attention = PromptAttention(paths, self._device)
        with precision(model):
            hidden_ND = self._forward(trie.tokens, trie.positions, attention)
        self._last_GD = hidden_ND[[path[-1] for path in paths]]
        self._cache = attention.cache

    def _forward(self, tokens: list[int], positions: list[int], attend: Attend) -> Tensor:
        ids, places = torch.tensor([[tokens], [positions]], device=self._device)
        output = self._decoder(input_ids=ids, position_ids=places, use_cache=False, attend=attend)
        hidden_ND: Tensor = output.last_hidden_state[0]
        return hidden_ND

    def sample(self, sampling: Sampling, seeds: list[int]) -> list[list[Completion]]:
        groups = [[Completion() for _ in range(sampling.samples)] for _ in self._lengths]
        uniforms_GST = draw_uniforms(seeds, sampling)
        # The row of `hidden_RD` that continues each unfinished (group, sample).
        rows = {(group, sample): group for group in range(len(groups)) for sample in range(sampling.samples)}
        with torch.no_grad(), precision(self._model):
            attention = DecodeAttention(self._cache, sampling.samples, sampling.max_new_tokens)
            hidden_RD = self._last_GD
            for position in range(sampling.max_new_tokens):
                uniforms_N = uniforms_GST[[g for g, _ in rows], [s for _, s in rows], position]
                unfinished = [groups[g][s] for g, s in rows]
                extend(unfinished, self._head(hidden_RD), list(rows.values()), uniforms_N, sampling)
                firsts: dict[tuple[int, int], int] = {}
                leaders = {
                    (g, s): firsts.setdefault((row, groups[g][s].tokens[-1]), s)
                    for (g, s), row in rows.items()
                    if not groups[g][s].stopped
                }
                if not leaders or position + 1 == sampling.max_new_tokens:
                    break
                fed = {pair: row for row, pair in enumerate(attention.advance(leaders))}
                tokens = [groups[g][s].tokens[-1] for g, s in fed]
                hidden_RD = self._forward(tokens, [self._lengths[g] + position for g, _ in fed], attention)
                rows = {(g, s): fed[g, leader] for (g, s), leader in leaders.items()}
        return groups

    def logprobs(self, answers: Answers, temperature: float) -> Tensor:
        trie = Trie()
        # An answer's last token predicts nothing, so it is never fed.
        paths = [
            [trie.add(answer[:-1], root=group, first_position=self._lengths[group]) for answer in answers[group]]
            for group in answers
        ]
        with precision(self._model):
            hidden_RD = self._last_GD[list(answers)]
            if len(trie):
                attention = AnswerAttention([self._cache[group] for group in answers], paths)
                hidden_RD = torch.cat([hidden_RD, self._forward(trie.tokens, trie.positions, attention)])
            logits_RV = self._head(hidden_RD)
        rows = [
            row
            for first, group in enumerate(paths)
            for path in group
            for row in (first, *(len(answers) + node for node in path))
        ]
        tokens = [token for group in answers.values() for answer in group for token in answer]
        return torch.log_softmax(logits_RV.float() / temperature, dim=-1)[rows, tokens]
