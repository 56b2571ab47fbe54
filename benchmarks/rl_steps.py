"""What the benchmarks of training share: a gym with no constant group, random models, a clock and the floor."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

import gymc
from gymc.gyms.protocol import Gym, State
from gymc.policies.local.hardware import Hardware
from gymc.policies.local.model import LocalModel
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.policies.local.trie import distinct_tokens
from gymc.training.rollouts import TokenEnv
from gymc.types.episode import Turn

TEMPLATE = "{% for m in messages %}w1 {{ m.content }} w2 {% endfor %}{% if add_generation_prompt %}w1 {% endif %}"


def reward(text: str) -> float:
    return zlib.crc32(text.encode()) / 2**32


@dataclass
class HashedGym(Gym):
    """Pays a hash of the last reply. Before that it answers each reply with `result`, as a tool would."""

    turns: int = 1
    result: str = ""
    constant: set[str] = field(default_factory=set)
    """Tasks whose every answer earns 0."""

    def step(self, state: State, action: gymc.Reply) -> State:
        if sum(message.role == "assistant" for message in state.messages) + 1 < self.turns:
            return replace(state, messages=(*state.messages, Turn.of(action), Turn(role="user", content=self.result)))
        earned = 0.0 if state.task.task_id in self.constant else reward(action.text)
        return replace(state, score=gymc.Score(earned, {"correct": 0.0, "parsed": 0.0}, "a hash"))

    def most_turns(self, task: gymc.Task) -> int:
        return self.turns

    def scorer(self, task: gymc.Task) -> str:
        return "hash"


@dataclass(frozen=True)
class RecordingEnv(TokenEnv):
    played: list[Any] = field(default_factory=list)

    def play(self, rollouts: Any, *rest: Any) -> None:
        self.played.extend(rollouts)
        super().play(rollouts, *rest)


def task_of(name: str, messages: Sequence[dict[str, str]]) -> gymc.Task:
    fields = {"family": "timed", "scenario": name, "reference_response": "w3", "applicable_rules": (), "answer": {}}
    return gymc.Task(task_id=name, prompt=tuple(gymc.Message(**message) for message in messages), **fields)


def random_model(kind: str, shape: dict[str, Any], hardware: Hardware) -> LocalModel:
    """Random weights, and a tokenizer whose token n is the word `wn`."""
    config = AutoConfig.for_model(kind, **shape, bos_token_id=1, eos_token_id=2, pad_token_id=0)
    torch.manual_seed(0)
    with torch.device(hardware.device):
        network = AutoModelForCausalLM.from_config(config, dtype=hardware.torch_dtype)
    words = Tokenizer(models.WordLevel({f"w{n}": n for n in range(config.vocab_size)}, unk_token="w0"))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return LocalModel(network, PreTrainedTokenizerFast(tokenizer_object=words, chat_template=TEMPLATE))


@dataclass
class Generate:
    """transformers' batched `generate` as a sampler. Like gymc in these benchmarks, it ignores stop tokens."""

    network: Any
    rows: int = 256

    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        drawing = {"do_sample": True, "temperature": sampling.temperature, "top_k": 0} if sampling.temperature else {}
        completions = []
        for first in range(0, len(requests), self.rows):
            contexts = [list(request.context) for request in requests[first : first + self.rows]]
            longest, device = max(map(len, contexts)), self.network.device
            ids = torch.tensor([[0] * (longest - len(own)) + own for own in contexts], device=device)
            mask = torch.tensor([[0] * (longest - len(own)) + [1] * len(own) for own in contexts], device=device)
            output = self.network.generate(
                input_ids=ids, attention_mask=mask, max_new_tokens=requests[first].limit, eos_token_id=None, **drawing
            )
            completions += map(Completion, contexts, output[:, longest:].tolist())
        return completions


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    wait = torch.accelerator.synchronize if torch.accelerator.is_available() else lambda: None
    wait()
    began = clock()
    work()
    wait()
    return clock() - began


@torch.no_grad()
def floor_seconds(network: Any, completions: Sequence[Completion]) -> float:
    """Of the base model's matrix products alone, for each distinct token once forward and once backward."""
    tokens = distinct_tokens([completion.fed for completion in completions])
    predictions = len(
        {(hash(tuple(c.context)), hash(tuple(c.tokens[:n]))) for c in completions for n in range(len(c.tokens))}
    )
    weights = [module.base_layer.weight for module in network.modules() if hasattr(module, "base_layer")]
    work = [*((weight, tokens) for weight in weights), (network.get_output_embeddings().weight, predictions)]
    rows = 1024 if weights[0].is_cpu else 8192
    inputs = {width: weights[0].new_empty(rows, width).normal_() for width in {weight.shape[1] for weight, _ in work}}

    def products() -> None:
        for weight, count in work:
            for first in range(0, count, rows):
                _ = (inputs[weight.shape[1]][: count - first] @ weight.T) @ weight

    return seconds(products)
