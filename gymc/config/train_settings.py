"""The recipe of a run."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from gymc.config.gate_settings import GateSettings
from gymc.config.section import Names

Steps = Annotated[tuple[PositiveInt, ...], BeforeValidator(lambda v: v.split(",") if isinstance(v, str) else v)]


class TrainConfig(GateSettings):
    model: str | None = Field(None, description="A Hugging Face model id or a folder. Chosen by the hardware if unset.")
    seed: int = Field(0, description="Seed of every random choice.")
    minutes: float | None = Field(None, gt=0, description="Choose the steps so that training takes about this long.")
    harness: bool = Field(False, description="Play the tasks in agent form, with tools and a folder.")
    train_families: Names = Field((), description="Train on these families only. Gates still score them all.")
    validation_share: float = Field(0.0, ge=0, lt=1, description="Share of train that is set aside, as a sweep does.")
    shots: int = Field(0, ge=0, description="Played train tasks shown before every prompt, at the gates too.")

    warmup_steps: int = Field(60, ge=0, description="SFT steps on the gym's demonstrations, before RL.")
    warmup_on: Literal["answers", "reasoning", "format"] = Field(
        "answers", description="What SFT teaches: right answers, worked reasoning too, or only the format of guesses."
    )
    warmup_tasks: int = Field(8, ge=1, description="Tasks in an SFT step.")
    warmup_bundle: int = Field(4, ge=1, description="Most tasks with one long prefix that share an SFT step.")
    warmup_contrast: float = Field(
        0.0, ge=0, description="Weight at first of a second SFT loss, which tells twins apart. Try 10 on stories."
    )
    warmup_learning_rate: float = Field(5e-4, gt=0, description="Peak learning rate of SFT.")

    steps: int = Field(20, ge=0, description="RL steps. With --resume, a higher number extends the run.")
    groups: int = Field(4, ge=1, description="Tasks in an RL step.")
    bundle: int = Field(1, ge=1, description="Most tasks with one long prefix that RL draws together.")
    task_order: Literal["twins", "adaptive", "shuffled"] = Field(
        "twins", description="Twins share an RL step. With adaptive, tasks of constant reward also come less often."
    )
    refills: int = Field(0, ge=0, description="Times that an RL step draws more tasks in place of constant groups.")
    samples: int = Field(8, ge=2, description="Episodes sampled for each task.")
    temperature: float = Field(0.9, gt=0, description="Sampling temperature in RL. Gates decode greedily.")
    max_new_tokens: int = Field(24, ge=1, description="Longest reply, in tokens. Unless set, it grows to suit the gym.")
    context_tokens: int | None = Field(None, ge=2, description="Longest conversation. The model's own limit if unset.")
    thinking: bool = Field(False, description="Ask a model that can answer either way to think first.")
    keep_thinking: int | None = Field(None, ge=0, description="Latest replies that keep <think> text. All if unset.")

    learning_rate: float = Field(4e-5, gt=0, description="Peak learning rate of RL.")
    schedule: Literal["constant", "linear", "cosine"] = Field("constant", description="How RL's rate falls.")
    ramp_steps: int = Field(0, ge=0, description="RL steps over which the rate first rises to its peak.")
    loss: Literal["importance", "clipped"] = Field("importance", description="Importance sampling, or PPO's clipping.")
    ratio_cap: float = Field(2.0, ge=1, description="Most weight that a token's importance ratio may give it.")
    clip: float = Field(0.2, gt=0, lt=1, description="How far from 1 the clipped loss lets a token's ratio move.")
    updates: int = Field(1, ge=1, description="Optimizer updates on each step's episodes. Clipping needs 2 or more.")
    advantage: Literal["centered", "maxrl"] = Field(
        "centered", description="Reward less the group's mean, which maxrl divides by that mean. Maxrl in a rulebook."
    )
    normalize_advantages: bool = Field(False, description="Divide centered advantages by their group's deviation.")
    contrast: float = Field(
        0.0, ge=0, description="Added weight at first of what tells twins apart. Try 10 on stories."
    )
    exploration: float = Field(0.0, ge=0, description="Weight of a loss that keeps each of a task's choices in play.")
    kl_penalty: float = Field(0.0, ge=0, description="Weight of each token's KL from the base model.")
    kl_every: int = Field(10, ge=0, description="RL steps between measurements of KL with no penalty. 0 is never.")
    max_grad_norm: float = Field(1.0, gt=0, description="Gradients are clipped to this norm.")
    shuffle_rewards: bool = Field(False, description="A control: RL sees each group's rewards in a random order.")
    extended_at: Steps = Field((), description="Steps at which the run was once to end. --resume --steps N sets it.")

    lora_rank: int = Field(32, ge=1, description="Rank of the adapter on every linear layer.")
    lora_alpha: int = Field(64, ge=1, description="Scale of the adapter.")
    dtype: Literal["auto", "bfloat16", "float32"] = Field("auto", description="Precision of the base model.")

    device: Literal["auto", "cuda", "mps", "cpu"] = Field("auto", description="Where the model runs.")
    batch_tokens: int = Field(2048, ge=1, description="Most tokens in a backward pass. Lower it to use less memory.")
    gradient_checkpointing: bool = Field(False, description="Compute activations again, to save most of their memory.")
    save_minutes: float = Field(2.0, ge=0, description="Time between saves in the steps between two gates.")
    vllm_url: str | None = Field(None, description="Sample with the vLLM server at this address. It is not stored.")
    start_vllm: bool = Field(True, description="Start vLLM for sampling, if it is installed and replies are long.")


LOCAL_SETTINGS = ("device", "batch_tokens", "gradient_checkpointing", "save_minutes", "vllm_url", "start_vllm")
"""They suit a machine and are no part of the recipe, so a resumed run may change them."""

FORMAT_1_SETTINGS = {"task_order": "shuffled", "advantage": "centered", "start_vllm": False}
"""How the releases that wrote `format_version = 1` trained, where today's defaults differ."""

WARMUP_SETTINGS = (
    *(name for name in TrainConfig.model_fields if name.startswith(("warmup_", "lora_"))),
    *("harness", "train_families", "validation_share", "shots", "context_tokens", "keep_thinking", "max_grad_norm"),
    "thinking",
)
"""With the gym, the model and the seed, they decide what the SFT warm-up gives."""
