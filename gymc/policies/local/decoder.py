"""Run any attention-only model over packed tokens, through transformers' attention interface."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.utils.checkpoint import checkpoint
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.modeling_layers import GradientCheckpointingLayer

from gymc.policies.local.attention import Attend, AttentionOptions, Window
from gymc.policies.local.projections import quick_forwards, replaced

IMPLEMENTATION = "gymc_prefix_tree"


class Decoder(Protocol):
    """Holds the adapter's weights as they were at construction, with their gradients if those were enabled."""

    def __call__(self, token_N: Tensor, position_N: Tensor, attend: Attend) -> tuple[Tensor, list[Tensor]]:
        """Each token's state for `finish`, and each layer's keys and values."""
        ...

    def finish(self, states: Tensor) -> Tensor:
        """The head's input."""
        ...


@dataclass
class _Pass:
    """One forward pass. Layers are numbered in the order in which they first attend."""

    attend: Attend
    layers: dict[torch.nn.Module, int] = field(default_factory=dict)
    memories: list[Tensor] = field(default_factory=list)


_current: ContextVar[_Pass] = ContextVar("forward pass")


def _window(*, mask_function: Callable[..., Tensor], local_size: int | None = None, **_: Any) -> Window | None:
    """Stands in for a layer's mask. transformers' rule for a sliding or chunked layer is applied to positions."""
    return partial(mask_function, 0, 0) if local_size else None


def _attention(
    module: torch.nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Window | None, **given: Any
) -> tuple[Tensor, None]:
    """Takes [1, heads, tokens, size] and gives [1, tokens, heads, size], as transformers' own functions do."""
    if isinstance(attention_mask, Tensor) or given.get("position_bias") is not None:
        raise NotImplementedError("This layer biases attention by the order of the packed tokens.")
    run, size = _current.get(), value.shape[-1]
    if size < key.shape[-1]:  # Latent attention has values smaller than its keys.
        value = pad(value, (0, key.shape[-1] - size))
    memory = torch.cat([key[0].transpose(0, 1), value[0].transpose(0, 1)], dim=1)
    if module not in run.layers:  # Checkpointing runs a layer twice.
        run.layers[module] = len(run.layers)
        run.memories.append(memory)
    options = AttentionOptions(given.get("scaling"), attention_mask, given.get("softcap"), given.get("s_aux"))
    return run.attend(run.layers[module], query[0].transpose(0, 1), memory, options)[None, :, :, :size], None


AttentionInterface.register(IMPLEMENTATION, _attention)
AttentionMaskInterface.register(IMPLEMENTATION, _window)


class StockDecoder:
    """The model's own layers, with the attention and the linear layers replaced for the length of a call."""

    def __init__(self, network: Any, *, merge: bool = False, checkpointing: bool = False) -> None:
        self._stack = network.get_decoder()
        self._linears = quick_forwards(self._stack, merge=merge)
        modules = self._stack.modules() if checkpointing else ()
        self._checkpointed = [module for module in modules if isinstance(module, GradientCheckpointingLayer)]

    @contextmanager
    def _running(self, run: _Pass) -> Iterator[None]:
        config, token = self._stack.config, _current.set(run)
        before, config._attn_implementation = config._attn_implementation, IMPLEMENTATION
        try:
            with replaced(self._linears):
                yield
        finally:
            config._attn_implementation = before
            _current.reset(token)

    def __call__(self, token_N: Tensor, position_N: Tensor, attend: Attend) -> tuple[Tensor, list[Tensor]]:
        run = _Pass(attend)

        def again(forward: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            with self._running(run):  # The backward pass calls this after the block below has ended.
                return forward(*args, **kwargs)

        layers: dict[torch.nn.Module, Callable[..., Any]] = {
            layer: partial(checkpoint, partial(again, layer.forward), use_reentrant=False)
            for layer in (self._checkpointed if torch.is_grad_enabled() else ())
        }
        # Without a mask, transformers would read the positions back from the device to look for packed sequences.
        mask = torch.ones_like(token_N, dtype=torch.bool)[None]
        with self._running(run), replaced(layers):
            output = self._stack(
                input_ids=token_N[None], position_ids=position_N[None], attention_mask=mask, use_cache=False
            )
        # Their graph refers to `run` through the checkpoints, and Python cannot collect a cycle through a graph.
        memories, run.memories = run.memories, []
        return output.last_hidden_state[0], memories

    def finish(self, states: Tensor) -> Tensor:
        return states
