"""A causal language model with an optional LoRA adapter."""

from __future__ import annotations

import copy
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.pytorch_utils import Conv1D

from gymc.errors import InputError
from gymc.policies.local.attention import IMPLEMENTATION
from gymc.policies.local.batch import Batch
from gymc.policies.local.chat import Chat
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.plain import PlainBatch
from gymc.policies.local.sampling import Sampling
from gymc.policies.local.shared import SharedBatch, can_share
from gymc.policies.local.trie import batches
from gymc.types.episode import Reply
from gymc.types.task import Message

ADAPTER_WEIGHTS = "adapter_model.safetensors"


class LocalModel:
    def __init__(self, network: Any, tokenizer: Any, revision: str | None = None) -> None:
        self.network = network.eval().requires_grad_(False)
        self.revision = revision
        self.chat = Chat(tokenizer, network.generation_config.eos_token_id)
        self.shares_prompts = can_share(network.config)
        if self.shares_prompts:
            network.set_attn_implementation(IMPLEMENTATION)
        self._peft: Any = None

    @classmethod
    def load(cls, name: str, hardware: Hardware, revision: str | None = None) -> LocalModel:
        """Load a Hub id or a folder. Code that comes with a model is never run."""
        transformers.logging.set_verbosity_error()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
        try:
            AutoConfig.from_pretrained(name, **options)
            tokenizer = AutoTokenizer.from_pretrained(name, **options)
            network = AutoModelForCausalLM.from_pretrained(
                name, dtype=hardware.torch_dtype, device_map=hardware.device, **options
            )
        except (MemoryError, torch.OutOfMemoryError):
            raise
        except Exception as error:  # The hub, tokenizers and safetensors each raise kinds of their own.
            reason = str(error).strip().partition("\n")[0][:160].rstrip(".") or type(error).__name__
            raise InputError(
                f"{name}: cannot load this model ({reason}). Give --model the Hugging Face id or the folder of a "
                "causal language model; the first use of an id needs the network."
            ) from None
        return cls(network, tokenizer, None if Path(name).is_dir() else _commit(name, revision))

    def add_adapter(self, rank: int, alpha: int, seed: int) -> list[torch.nn.Parameter]:
        """Put a new float32 adapter on every linear layer but the head, and return its parameters."""
        transposed = any(isinstance(module, Conv1D) for module in self.network.modules())
        config = LoraConfig(
            r=rank, lora_alpha=alpha, target_modules="all-linear", task_type="CAUSAL_LM", fan_in_fan_out=transposed
        )
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self._peft = get_peft_model(self.network, config).eval()
        for module in self.network.modules():
            if isinstance(module, LoraLayer):
                # Autocast narrows the weights once, which is cheaper than widening every input.
                module.cast_input_dtype_enabled = False
        return [parameter for parameter in self.network.parameters() if parameter.requires_grad]

    def save_adapter(self, folder: Path, base_name: str) -> None:
        """Write PEFT's two files. `base_name` stands in for the base model's path, which is private."""
        config = copy.deepcopy(self._peft.peft_config["default"])
        config.base_model_name_or_path = base_name
        config.target_modules = sorted(config.target_modules)
        config.inference_mode = True
        config.save_pretrained(str(folder))
        weights = get_peft_model_state_dict(self._peft, save_embedding_layers=False)
        (folder / ADAPTER_WEIGHTS).write_bytes(save(weights, metadata={"format": "pt"}))

    def load_adapter(self, folder: Path) -> None:
        """Replace the weights of the adapter that `add_adapter` made."""
        set_peft_model_state_dict(self._peft, load_file(folder / ADAPTER_WEIGHTS))

    def encode(self, messages: Sequence[Message], room: int) -> list[int]:
        """The prompt's token ids. Refuses a prompt that leaves fewer than `room` tokens for the answer."""
        prompt = self.chat.prompt(messages)
        context = getattr(self.network.config, "max_position_embeddings", None)
        if context and len(prompt) + room > context:
            raise InputError(
                f"A prompt of {len(prompt)} tokens and an answer of {room} exceed the model's context of {context}. "
                "Use a model with a longer context, or lower --max-new-tokens."
            )
        return prompt

    def batch(self, prompts: Sequence[Sequence[int]]) -> Batch:
        return (SharedBatch if self.shares_prompts else PlainBatch)(self.network, prompts)


def _commit(name: str, revision: str | None) -> str | None:
    """The Hub commit of the files in the local cache."""
    try:
        return Path(
            snapshot_download(name, revision=revision, local_files_only=True, allow_patterns="config.json")
        ).name
    except OSError:
        return None


@dataclass(frozen=True)
class GreedyPolicy:
    """Answers with the likeliest token at each position."""

    model: LocalModel
    max_new_tokens: int
    batch_tokens: int

    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterator[tuple[int, Reply]]:
        encoded = [self.model.encode(prompt, self.max_new_tokens) for prompt in prompts]
        sampling = Sampling(1, self.max_new_tokens, 0.0, self.model.chat.stop_tokens)
        for indices in batches(encoded, answer_tokens=self.max_new_tokens, budget=self.batch_tokens):
            with torch.no_grad():
                groups = self.model.batch([encoded[index] for index in indices]).sample(sampling, [0] * len(indices))
            for index, (completion,) in zip(indices, groups, strict=True):
                yield index, self.model.chat.reply(completion)
