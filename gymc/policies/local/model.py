"""A causal language model with an optional adapter."""

from __future__ import annotations

import copy
import logging
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    AutoTokenizer,
)
from transformers.pytorch_utils import Conv1D

from gymc.errors import InputError
from gymc.policies.local.batch import Batch
from gymc.policies.local.chat import Chat
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.longrope import LongRopeBatch, longest_short_sequence
from gymc.policies.local.plain import Abilities, PlainBatch
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.policies.local.shared import SharedBatch
from gymc.policies.local.support import fits_prefix_tree, plain_abilities

ADAPTER_WEIGHTS = "adapter_model.safetensors"
UNADAPTED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("falcon_h1", "falcon_mamba", "mamba", "mamba2", "nemotron_h"), ("out_proj", "dt_proj")),
    **dict.fromkeys(("llama4", "llama4_text"), ("router",)),
}
"""Linear layers that LoRA cannot wrap: Mamba's kernels bypass theirs, and Llama 4's router returns a pair."""
CACHED_PER_TRAINED = 12
"""Tokens that sampling may hold for each of `batch_tokens`. It keeps their keys and values, but no activations."""


class LocalModel:
    def __init__(self, network: Any, tokenizer: Any, revision: str | None = None) -> None:
        self.network = network.eval().requires_grad_(False)
        self.revision = revision
        context = getattr(network.config.get_text_config(), "max_position_embeddings", None)
        self.chat = Chat(tokenizer, network.generation_config.eos_token_id, context)
        self.shares_prompts = fits_prefix_tree(network)
        """Whether the prefix tree serves this model."""
        self._peft: Any = None
        self._abilities: Abilities | None = None
        self._last: Batch | None = None
        """With which `complete` last answered."""

    @classmethod
    def load(cls, name: str, hardware: Hardware, revision: str | None = None) -> LocalModel:
        """Load a Hub id or a folder. Code that comes with a model is never run."""
        transformers.logging.set_verbosity_error()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
        try:
            config = AutoConfig.from_pretrained(name, **options)
            tokenizer = AutoTokenizer.from_pretrained(name, **options)
            # Some models that also read images, such as Mistral 3, have no class for text alone.
            causal, sees = (
                type(config) in MODEL_FOR_CAUSAL_LM_MAPPING,
                type(config) in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
            )
            loader: Any = (
                AutoModelForImageTextToText
                if sees and not (causal or config.is_encoder_decoder)
                else AutoModelForCausalLM
            )
            network = loader.from_pretrained(name, dtype=hardware.torch_dtype, device_map=hardware.device, **options)
        except (MemoryError, torch.OutOfMemoryError):
            raise
        except Exception as error:  # The hub, tokenizers and safetensors each raise kinds of their own.
            raise InputError(
                f"{name}: cannot load this model ({_reason(error)}). Give --model the Hugging Face id or the folder "
                "of a causal language model; the first use of an id needs the network."
            ) from None
        return cls(network, tokenizer, None if Path(name).is_dir() else _commit(name, revision))

    def add_adapter(self, rank: int, alpha: int, seed: int) -> list[torch.nn.Parameter]:
        """Put a new float32 adapter on every linear layer of the text decoder, and return its parameters."""
        transposed = any(isinstance(module, Conv1D) for module in self.network.modules())
        config = LoraConfig(
            r=rank,
            lora_alpha=alpha,
            target_modules=_targets(self.network),
            task_type="CAUSAL_LM",
            fan_in_fan_out=transposed,
        )
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self._peft = get_peft_model(self.network, config).eval()
        self._last = None
        return [parameter for parameter in self.network.parameters() if parameter.requires_grad]

    def save_adapter(self, folder: Path, base_name: str) -> None:
        """Write PEFT's two files. `base_name` stands in for the base model's path, which is private."""
        config = copy.deepcopy(self._peft.peft_config["default"])
        config.base_model_name_or_path = base_name
        if isinstance(config.target_modules, set):
            config.target_modules = sorted(config.target_modules)
        config.inference_mode = True
        config.save_pretrained(str(folder))
        weights = get_peft_model_state_dict(self._peft, save_embedding_layers=False)
        (folder / ADAPTER_WEIGHTS).write_bytes(save(weights, metadata={"format": "pt"}))

    def load_adapter(self, folder: str | Path) -> None:
        """Put on the PEFT adapter in `folder`, of any kind. If the model has one already, replace its weights."""
        if not (Path(folder) / "adapter_config.json").is_file():
            raise InputError(f"{folder}: not a PEFT adapter, as it has no adapter_config.json. Give its folder.")
        self._last = None
        try:
            if self._peft is not None:
                set_peft_model_state_dict(self._peft, load_file(Path(folder) / ADAPTER_WEIGHTS))
                return
            with warnings.catch_warnings():
                warnings.filterwarnings("error", "Found missing adapter keys")
                self._peft = PeftModel.from_pretrained(self.network, str(folder), local_files_only=True).eval()
        except (MemoryError, torch.OutOfMemoryError):
            raise
        except Exception as error:  # PEFT, torch and safetensors each raise kinds of their own.
            raise InputError(
                f"{folder}: cannot load this adapter ({_reason(error)}). Give --model the model it was trained on."
            ) from None
        config = self._peft.peft_config["default"]
        # Other kinds add tokens, or wrap more than single layers, and so need PEFT's own forward pass.
        self.shares_prompts &= isinstance(config, LoraConfig) and not config.alora_invocation_tokens
        # Virtual tokens would be added again at each cached step, and an activated LoRA looks for its cue in the input.
        uncached = config.is_prompt_learning or getattr(config, "alora_invocation_tokens", None)
        self._abilities = Abilities(cache=False, padding=False) if uncached else None

    @property
    def has_adapter(self) -> bool:
        return self._peft is not None

    @contextmanager
    def without_adapter(self) -> Iterator[None]:
        """The base model, with no second copy of it."""
        self._last = None
        try:
            with self._peft.disable_adapter():
                yield
        finally:
            self._last = None

    def save_merged(self, folder: Path) -> None:
        """Write a model that needs no PEFT. This one loses its adapter."""
        self._peft.merge_and_unload(safe_merge=True).save_pretrained(folder)
        self._peft = self._last = None
        self.save_tokenizer(folder)

    def save_tokenizer(self, folder: Path) -> None:
        try:
            self.chat.tokenizer.save_pretrained(folder)
        except Exception as error:  # The tokenizers library reports a full disk as a bare Exception.
            if code := re.search(r"\(os error (\d+)\)", str(error)):
                raise OSError(int(code[1]), os.strerror(int(code[1])), str(folder)) from None
            raise

    def batch(
        self,
        prompts: Sequence[Sequence[int]] = (),
        *,
        merge: bool = False,
        checkpointing: bool = False,
        cache_tokens: int | None = None,
    ) -> Batch:
        """`prompts` are computed at once, for both sampling and the loss. `merge` pays where answers are long.

        With `cache_tokens`, sampling holds about that many tokens at a time, however many requests it is given.
        """
        self._last = None  # The weights may be about to change, and the memory is needed.

        def of(prompts: Sequence[Sequence[int]], merge: bool) -> Batch:
            options: dict[str, Any] = {"merge": merge, "checkpointing": checkpointing, "cache_tokens": cache_tokens}
            if self.shares_prompts:
                return SharedBatch(self.network, prompts, **options)
            network = self.network if self._peft is None else self._peft
            self._abilities = self._abilities or plain_abilities(network)
            return PlainBatch(network, self._abilities, **options)

        boundary = longest_short_sequence(self.network.config.get_text_config())
        if boundary is None:
            return of(prompts, merge)
        short, long = [p for p in prompts if len(p) <= boundary], [p for p in prompts if len(p) > boundary]
        return LongRopeBatch(of(short, merge), of(long, merge=False), boundary)

    def complete(
        self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int
    ) -> Iterator[tuple[int, Completion]]:
        """Later turns reuse the last call's cache. First turns do not, so no earlier gate changes their rounding."""
        # A call that is abandoned or fails leaves its cache half written, so only one that ends puts it back.
        batch, self._last = self._last if any(request.later_turn for request in requests) else None, None
        with torch.no_grad():
            batch = batch or self.batch(cache_tokens=CACHED_PER_TRAINED * batch_tokens)
        yield from batch.stream(requests, sampling)
        self._last = batch


def _targets(network: Any) -> str | list[str]:
    """The linear layers to adapt. A vision tower sees no input here, and would get no gradient."""
    left_out = UNADAPTED.get(network.config.model_type, ())
    if network.config.get_text_config() is network.config and not left_out:
        return "all-linear"
    own = {module for module in network.get_decoder().modules() if isinstance(module, torch.nn.Linear)}
    return [name for name, module in network.named_modules() if module in own and not name.endswith(left_out)]


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:160].rstrip(".:") or type(error).__name__


def _commit(name: str, revision: str | None) -> str | None:
    """The Hub commit of the files in the local cache."""
    try:
        return Path(
            snapshot_download(name, revision=revision, local_files_only=True, allow_patterns="config.json")
        ).name
    except OSError:
        return None
