"""Find which shortcuts a model allows, by trying each on a few tokens beside its own forward pass."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from gymc.policies.local.llama_decoder import is_llama_like
from gymc.policies.local.logits import Head
from gymc.policies.local.plain import Abilities, Forward, Rows
from gymc.policies.local.shared import decoder_for
from gymc.policies.local.tree_cache import TreeCache

ATTENTION_LAYERS = {"full_attention", "sliding_attention", "chunked_attention"}
TOLERANCE = {torch.float32: 1e-3, torch.bfloat16: 0.1}
"""Of the logits' spread. Rounding gives a small part of this."""
LENGTH, LONGER = 12, 30


def fits_prefix_tree(network: Any) -> bool:
    """Whether tokens meet only in attention, and the model tells them apart only by the positions that it is given."""
    config = network.config.get_text_config()
    if is_llama_like(network.config):
        return True
    if set(getattr(config, "layer_types", None) or ()) - ATTENTION_LAYERS:
        return False
    # Llama 4 scales its queries by their place in the call, and only from 8,192 on, which no short trial would show.
    if getattr(config, "attn_temperature_tuning", False):
        return False

    def in_a_tree(sequence: list[int], other: list[int]) -> Tensor:
        decoder, cache = decoder_for(network), TreeCache(network.device)
        cache.feed(decoder, [sequence[:3]])
        _, path = cache.feed(decoder, [[*sequence[:5], *other], sequence])
        return Head(network).logits(decoder.finish(cache.states[path[LENGTH // 2 :]]))

    return _agrees(network, in_a_tree)


def plain_abilities(network: Any) -> Abilities:
    def decoded(padding: bool) -> Callable[[list[int], list[int]], Tensor]:
        def logits(sequence: list[int], other: list[int]) -> Tensor:
            start = LENGTH // 2 + 1
            rows = Rows(Forward(network), [other if padding else other[:start], sequence[:start]], cache=True)
            rows.select([1, 0, 1])
            found = [rows.logits[0]]
            for token in sequence[start:]:
                rows.feed(torch.full((3,), token, device=network.device))
                found.append(rows.logits[0])
            return torch.stack(found)

        return logits

    if _agrees(network, decoded(padding=True)):
        return Abilities(cache=True, padding=True)
    return Abilities(cache=_agrees(network, decoded(padding=False)), padding=False)


@torch.no_grad()
def _agrees(network: Any, shortcut: Callable[[list[int], list[int]], Tensor]) -> bool:
    """`shortcut` gives the logits for the second half of a sequence, which it computes beside a longer one."""
    vocabulary = min(network.config.get_text_config().vocab_size, 1000)
    tokens = torch.randint(3, vocabulary, (LENGTH + LONGER,), generator=torch.Generator().manual_seed(0)).tolist()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ids = torch.tensor([tokens[:LENGTH]], device=network.device)
            own_TV = network(input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False).logits[0].float()
            own_TV = own_TV[-LENGTH // 2 :]
            error_T = (shortcut(tokens[:LENGTH], tokens[LENGTH:]).float() - own_TV).square().mean(dim=1).sqrt()
    except (MemoryError, torch.OutOfMemoryError):
        raise
    except Exception:  # A model that cannot take a shortcut fails in a way of its own.
        return False
    # The median, since rounding may send a token to another expert.
    return bool((error_T / own_TV.std(dim=1)).median() < TOLERANCE.get(network.dtype, 0.1))
