"""The default model, and the settings that suit the hardware."""

from __future__ import annotations

from gymc.config import TrainConfig, given
from gymc.policies.local.hardware import Hardware

LARGE_MODEL = "Qwen/Qwen3-4B-Instruct-2507"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

GIB = 2**30
# 4 billion bfloat16 weights take 7.5 GiB, and the adapter with its gradients and Adam's state 1 GiB. Activations kept
# for the backward pass are about 6 MiB a token, so 12 GiB for the default 2,048. The rest is margin.
LARGE_MODEL_MEMORY = 23 * GIB
ON_A_GPU = {"steps": 100, "groups": 32, "warmup_steps": 20, "warmup_tasks": 16, "warmup_learning_rate": 2e-4}


def resolve(config: TrainConfig, hardware: Hardware) -> tuple[TrainConfig, str]:
    """The config with its gaps filled, and a sentence that says which model and why."""
    needed = LARGE_MODEL_MEMORY * (1 if hardware.dtype == "bfloat16" else 2)
    large = hardware.device == "cuda" and hardware.memory >= needed
    model = config.model or (LARGE_MODEL if large else SMALL_MODEL)
    resolved = TrainConfig.model_validate((ON_A_GPU if large else {}) | given(config) | {"model": model})
    reason = (
        "" if config.model else ", the default for a GPU of this size" if large else ", the default without a large GPU"
    )
    sized = "a GPU" if large else "a laptop"
    return (
        resolved,
        f"Model: {model}{reason}, on {hardware.device} in {hardware.dtype}, with settings sized for {sized}.",
    )
