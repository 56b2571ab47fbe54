"""Estimate the memory of an RL step by counting the tensors that it keeps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gymc.config import TrainConfig
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.logits import CHUNK
from gymc.policies.local.model import CACHED_PER_TRAINED, LocalModel
from gymc.training.presets import GIB

GATHERED = 3
"""Copies of a token's keys and values that attention gathers. It is about this for contexts of 2,000 tokens."""


@dataclass(frozen=True)
class MemoryEstimate:
    """In bytes."""

    weights: int
    adapter: int
    """With its gradients and Adam's two moments, all float32."""
    backward: int
    """The activations of `batch_tokens` tokens, and one chunk of logits."""
    sampling: int
    """A merged copy of the layers, and the keys and values of a full round, which decoding holds twice."""

    @property
    def peak(self) -> int:
        """Sampling has ended, and freed its memory, when a full backward pass begins."""
        return self.weights + self.adapter + max(self.backward, self.sampling)


def estimate(shape: Any, config: TrainConfig, width: int) -> MemoryEstimate:
    """`shape` is the transformers config of a Llama-like model, and `width` the bytes of one of its numbers."""
    hidden, inner, layers = shape.hidden_size, shape.intermediate_size, shape.num_hidden_layers
    head = getattr(shape, "head_dim", None) or hidden // shape.num_attention_heads
    queries, keys = shape.num_attention_heads * head, shape.num_key_value_heads * head
    linears = [(hidden, queries), (hidden, keys), (hidden, keys), (queries, hidden), *[(hidden, inner)] * 3]
    in_layers = layers * sum(ins * outs for ins, outs in linears)
    embeddings = shape.vocab_size * hidden * (1 if shape.tie_word_embeddings else 2)
    adapter = layers * config.lora_rank * sum(ins + outs for ins, outs in linears)

    normed = 2 * hidden + (queries + keys if shape.model_type == "qwen3" else 0)
    # Each norm keeps its input in float32. Then come the inputs of the linear layers, of attention and of the gating.
    in_a_layer = 4 * normed + width * (2 * hidden + 3 * queries + 2 * keys * (1 + GATHERED) + 4 * inner)
    in_a_layer += width * len(linears) * config.lora_rank
    between_layers = width * (hidden + 2 * keys)
    a_token = layers * between_layers + 2 * in_a_layer if config.gradient_checkpointing else layers * in_a_layer
    cache = 2 * CACHED_PER_TRAINED * config.batch_tokens * layers * 2 * keys * width
    return MemoryEstimate(
        weights=width * (in_layers + embeddings),
        adapter=16 * adapter,
        backward=config.batch_tokens * a_token + 3 * 4 * CHUNK * shape.vocab_size,
        sampling=0 if config.vllm_url else width * in_layers + cache,
    )


def memory_warning(model: LocalModel, config: TrainConfig, hardware: Hardware) -> str | None:
    """`hardware` is as it was before the model was loaded."""
    if not model.shares_prompts:
        return None
    peak = estimate(model.network.config, config, hardware.torch_dtype.itemsize).peak
    if peak <= hardware.memory:
        return None
    return (
        f"A step may need {peak / GIB:.0f} GiB, and {hardware.memory / GIB:.0f} are free. "
        "If memory runs out, lower --batch-tokens or add --gradient-checkpointing."
    )
