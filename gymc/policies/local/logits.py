"""The output head: logits for sampling, and log-probabilities that hold logits for only a few positions at a time."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.projections import projection

CHUNK = 128
"""Positions at a time. With 150,000 tokens in the vocabulary, their float32 logits take 77 MB."""


def weigh(logits_RV: Tensor, temperature: float, *, out: Tensor) -> Tensor:
    """Write exp((logit − top) / temperature) to `out`, and return each row's top.

    On a CPU, finding fresh memory for a tensor as wide as the vocabulary takes longer than filling it.
    """
    top_R1 = out.copy_(logits_RV).amax(dim=1, keepdim=True)
    out.sub_(top_R1).div_(temperature).exp_()
    return top_R1[:, 0]


class Head:
    """A model's last linear layer, with the scale and the soft cap that its config puts on the logits."""

    def __init__(self, network: Any) -> None:
        config = network.config.get_text_config()
        self._layer = network.get_output_embeddings()
        self._project = projection(self._layer)
        self._scale = (getattr(config, "logit_scale", None) or 1) / (getattr(config, "logits_scaling", None) or 1)
        self._softcap = getattr(config, "final_logit_softcapping", None)

    def _adjust(self, logits_NV: Tensor) -> Tensor:
        if self._scale != 1:
            logits_NV.mul_(self._scale)
        return logits_NV.div_(self._softcap).tanh_().mul_(self._softcap) if self._softcap else logits_NV

    def logits(self, hidden_ND: Tensor) -> Tensor:
        """Without gradients."""
        return self._adjust(self._project(hidden_ND)[0])

    def logprobs(self, hidden_ND: Tensor, token_N: Tensor, temperature: float) -> Tensor:
        """The head is frozen, so the backward pass needs only each token's slope, (one-hot − p) · head."""
        head_VD, bias_V = self._layer.weight, self._layer.bias
        values, slopes = [], []
        narrow = hidden_ND.new_empty(min(CHUNK, len(hidden_ND)), len(head_VD), dtype=head_VD.dtype)
        wide = torch.empty_like(narrow, dtype=torch.float32)
        with torch.no_grad():
            for hidden, token in zip(hidden_ND.split(CHUNK), token_N[:, None].split(CHUNK), strict=True):
                logits = torch.mm(hidden.to(head_VD.dtype), head_VD.T, out=narrow[: len(hidden)])
                logits, weights = self._adjust(logits if bias_V is None else logits.add_(bias_V)), wide[: len(hidden)]
                top, total = weigh(logits, temperature, out=weights), weights.sum(dim=1)
                values.append((logits.gather(1, token)[:, 0].float() - top) / temperature - total.log())
                if hidden_ND.requires_grad:
                    excess = weights.div_(total[:, None]).scatter_(1, token, values[-1][:, None].expm1())
                    if self._softcap:
                        excess.mul_(1 - (logits.float() / self._softcap).square())
                    slopes.append(logits.copy_(excess) @ head_VD)
        if not slopes:
            return torch.cat(values)
        linear_N = (hidden_ND.float() * torch.cat(slopes)).sum(dim=1) * (-self._scale / temperature)
        return torch.cat(values) + (linear_N - linear_N.detach())
