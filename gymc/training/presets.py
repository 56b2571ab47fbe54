"""The default model, the settings that suit the hardware and the gym, and the memory that a step will need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gymc.config import TrainConfig, given
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.logits import CHUNK
from gymc.policies.local.model import CACHED_PER_TRAINED, LocalModel
from gymc.types.task import Task

LARGE_MODEL = "Qwen/Qwen3-4B-Instruct-2507"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STORY_MODEL = "ibm-granite/granite-4.0-350m"

GIB = 2**30
LARGE_MODEL_MEMORY = 23 * GIB
"""What `estimate` gives for it with the default `batch_tokens`, and a margin."""
ROOMY_GPU = 70 * GIB
ON_A_GPU = {"steps": 100, "groups": 32, "warmup_steps": 20, "warmup_tasks": 16, "warmup_learning_rate": 2e-4}
ON_A_ROOMY_GPU = {"batch_tokens": 8192, "gradient_checkpointing": True}
SFT_ON_STORIES = {
    "warmup_steps": 150,
    "warmup_contrast": 10,
    "warmup_learning_rate": 1.5e-4,
    "steps": 5,
    "groups": 8,
    "learning_rate": 1e-5,
}
RL_ON_STORIES = {
    "warmup_steps": 6,
    "warmup_tasks": 6,
    "warmup_learning_rate": 1e-4,
    "steps": 120,
    "groups": 9,
    "bundle": 9,
    "samples": 32,
    "contrast": 10,
    "exploration": 0.2,
    "temperature": 1.0,
    "learning_rate": 1e-4,
    "ramp_steps": 4,
    "schedule": "linear",
    "gate_every": 120,
}
STORY_RECIPES: dict[str, Mapping[str, Any]] = {"answers": SFT_ON_STORIES, "format": RL_ON_STORIES}
"""For `STORY_MODEL`, by `warmup_on`. docs/learning.md has the trials on validation tasks that they come from."""

CAPABLE = 10**9
"""From this many parameters on, a model is taken to follow a game's instructions and to gain from thinking aloud."""
ROOM_TO_THINK = {"countdown": 1024, "nerdle": 1024, "alphabet-sort": 768, "custom": 512, "harness": 512}
ROOM_TO_REASON = 512
"""On a rulebook, where SFT teaches a capable model to argue before it answers."""
THINKING_TOKENS = 1024
GATHERED = 3
"""Copies of a token's keys and values that attention gathers. It is about this for contexts of 2,000 tokens."""


def resolve(config: TrainConfig, hardware: Hardware, tasks: Sequence[Task] = ()) -> tuple[TrainConfig, str]:
    """The config with its gaps filled to suit the train `tasks`, and a sentence that says which model and why."""
    needed = LARGE_MODEL_MEMORY * (1 if hardware.dtype == "bfloat16" else 2)
    large = hardware.device == "cuda" and hardware.memory >= needed
    stories = not config.harness and 2 * sum(bool(task.story) for task in tasks) > len(tasks)
    model = config.model or (LARGE_MODEL if large else STORY_MODEL if stories else SMALL_MODEL)
    preset = ON_A_GPU | (ON_A_ROOMY_GPU if hardware.memory >= ROOMY_GPU else {}) if large else {}
    if stories and model == STORY_MODEL:
        preset = {**preset, **STORY_RECIPES.get(config.warmup_on, {})}
    resolved = TrainConfig.model_validate(preset | given(config) | {"model": model})
    case = "for a GPU of this size" if large else f"{'for stories ' * stories}without a large GPU"
    where = f"on {hardware.device} in {hardware.dtype}, with settings sized for {'a GPU' if large else 'a laptop'}"
    return resolved, f"Model: {model}{'' if config.model else f', the default {case}'}, {where}."


def reasons_by_default(config: TrainConfig, parameters: int) -> bool:
    """Whether SFT teaches a gym's worked reasoning. Bare answers would train a capable model's reasoning away."""
    return parameters >= CAPABLE and not config.harness


def for_gym(config: TrainConfig, kind: str, parameters: int, longest_reply: int) -> dict[str, Any]:
    """Defaults for the settings that depend on the gym. `longest_reply` is of its demonstrations, in tokens."""
    fitting = max(TrainConfig().max_new_tokens, longest_reply + 4)
    room = ROOM_TO_THINK.get("harness" if config.harness else kind)
    maxrl = room is None and kind in ("rulebook", "spec") and not config.normalize_advantages
    settings: dict[str, Any] = {"max_new_tokens": fitting} | ({"advantage": "maxrl"} if maxrl else {})
    if config.warmup_on == "reasoning" and parameters >= CAPABLE:
        settings["max_new_tokens"] = max(fitting, ROOM_TO_REASON)
    if not config.thinking and (room is None or parameters < CAPABLE):
        return settings
    # A demonstration gives its answer at once, so SFT would train the thinking away.
    return settings | {"max_new_tokens": max(room or 0, fitting, THINKING_TOKENS * config.thinking), "warmup_steps": 0}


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
    """Count the tensors that a step keeps. `shape` is a Llama-like config, and `width` the bytes of a number."""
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


def training_memory(model: LocalModel, config: TrainConfig) -> int:
    """What a step needs beyond the weights when a server samples. Twice the weights, for an unusual config."""
    try:
        found = estimate(model.network.config.get_text_config(), config, model.network.dtype.itemsize)
    except (AttributeError, TypeError):
        return 2 * int(model.network.get_memory_footprint())
    return found.adapter + found.backward


def memory_warning(model: LocalModel, config: TrainConfig, hardware: Hardware) -> str | None:
    """`hardware` is as it was before the model was loaded."""
    try:
        peak = estimate(model.network.config.get_text_config(), config, hardware.torch_dtype.itemsize).peak
    except (AttributeError, TypeError):  # Its config is not like Llama's.
        return None
    if peak <= hardware.memory or not model.shares_prompts:
        return None
    return (
        f"A step may need {peak / GIB:.0f} GiB, and {hardware.memory / GIB:.0f} are free. "
        "If memory runs out, lower --batch-tokens or add --gradient-checkpointing."
    )
