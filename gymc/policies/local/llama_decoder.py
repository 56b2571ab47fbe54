"""Llama-like layers written out, which takes fewer operations than their own forward pass."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import rms_norm
from torch.utils.checkpoint import checkpoint

from gymc.policies.local.attention import Attend, AttentionOptions
from gymc.policies.local.projections import projection

ARCHITECTURES = ("llama", "qwen2", "qwen3")
PLAIN_ATTENTION = AttentionOptions()


def is_llama_like(config: Any) -> bool:
    return config.model_type in ARCHITECTURES and getattr(config, "sliding_window", None) is None


def _norm(module: Any, x: Tensor) -> Tensor:
    """One kernel on a GPU, where the module takes eight. An adapter may have wrapped the module."""
    if hasattr(module, "variance_epsilon") and not module._modules:
        return rms_norm(x, x.shape[-1:], module.weight, module.variance_epsilon)
    normed: Tensor = module(x)
    return normed


class _Layer:
    def __init__(self, layer: Any, merge: bool) -> None:
        self._layer = layer
        attention, mlp = layer.self_attn, layer.mlp
        self._qkv = projection(attention.q_proj, attention.k_proj, attention.v_proj, merge=merge)
        self._out = projection(attention.o_proj, merge=merge)
        self._gate_up = projection(mlp.gate_proj, mlp.up_proj, merge=merge)
        self._down = projection(mlp.down_proj, merge=merge)

    def attend(self, hidden: Tensor, cos: Tensor, sin: Tensor, attend: Attend) -> tuple[Tensor, Tensor]:
        attention = self._layer.self_attn
        projected = self._qkv(_norm(self._layer.input_layernorm, hidden))
        query, key, value = (part.unflatten(1, (-1, attention.head_dim)) for part in projected)
        if hasattr(attention, "q_norm"):
            query, key = _norm(attention.q_norm, query), _norm(attention.k_norm, key)
        query, key = (torch.addcmul(x * cos, x.roll(attention.head_dim // 2, -1), sin) for x in (query, key))
        memory = torch.cat([key, value], dim=1)
        attended = attend(attention.layer_idx, query, memory, PLAIN_ATTENTION)
        return hidden + self._out(attended.flatten(1))[0], memory

    def feed_forward(self, hidden: Tensor) -> Tensor:
        gate, up = self._gate_up(_norm(self._layer.post_attention_layernorm, hidden))
        return hidden + self._down(self._layer.mlp.act_fn(gate) * up)[0]


class LlamaDecoder:
    """Holds the adapter's weights as they were at construction, with their gradients if those were enabled."""

    def __init__(self, network: Any, *, merge: bool = False, checkpointing: bool = False) -> None:
        self._stack = network.get_decoder()
        self._layers = [_Layer(layer, merge) for layer in self._stack.layers]
        self._checkpointing = checkpointing

    def __call__(self, token_N: Tensor, position_N: Tensor, attend: Attend) -> tuple[Tensor, list[Tensor]]:
        hidden = self._stack.embed_tokens(token_N)
        cos, sin = (part[0, :, None] for part in self._stack.rotary_emb(hidden, position_N[None]))
        # With the sign in the sine, rotating half a head is a roll.
        sin = torch.cat([-sin[..., : sin.shape[-1] // 2], sin[..., sin.shape[-1] // 2 :]], dim=-1)

        def run(layer: _Layer, hidden: Tensor) -> tuple[Tensor, Tensor]:
            hidden, memory = layer.attend(hidden, cos, sin, attend)
            return hidden if layer is self._layers[-1] else layer.feed_forward(hidden), memory

        memories = []
        for layer in self._layers:
            if self._checkpointing and torch.is_grad_enabled():
                hidden, memory = checkpoint(run, layer, hidden, use_reentrant=False)
            else:
                hidden, memory = run(layer, hidden)
            memories.append(memory)
        return hidden, memories

    def finish(self, states: Tensor) -> Tensor:
        """No other token reads the last feed-forward layer, so only those that predict need it."""
        hidden: Tensor = self._stack.norm(self._layers[-1].feed_forward(states))
        return hidden
