"""Time sampling beside transformers' batched `generate`, for five architectures with random weights.

    python benchmarks/sampling.py                                    # whole models, for a GPU
    python benchmarks/sampling.py --layers 4 --vocabulary 16000 --prompt 48 --tokens 12 --cpu-time

Both sides have the same LoRA adapter, prompts of mixed lengths and answers of one length. `RL` samples groups at a
temperature, as a step does. `Gate` decodes as many unrelated prompts greedily, so nothing is shared. The last figure is
the least of `generate`'s time over gymc's, and it exits 1 if that is below 1.
"""

from __future__ import annotations

import argparse
import random
import sys
import time
from functools import partial
from typing import Any

import torch
import transformers
from rl_steps import Generate, random_model, seconds

from gymc.policies.local import shared
from gymc.policies.local.hardware import Hardware, find_hardware, keep_freed_memory
from gymc.policies.local.sampling import Request, Sampling
from gymc.training.batching import LONG_DECODE

SIZES = ("num_hidden_layers", "hidden_size", "intermediate_size", "num_attention_heads", "num_key_value_heads")
GRANITE = {"num_local_experts": 0, "shared_intermediate_size": 2048, "position_embedding_type": "rope"}
# The model type, the sizes above, the vocabulary, and what else differs from the type's defaults.
SHAPES: dict[str, tuple[str, tuple[int, ...], int, dict[str, Any]]] = {
    "Llama-3.2-1B": ("llama", (16, 2048, 8192, 32, 8), 128256, {}),
    "SmolLM3-3B": ("smollm3", (36, 2048, 11008, 16, 4), 128256, {}),
    "Gemma-3-1B": ("gemma3_text", (26, 1152, 6912, 4, 1), 262144, {"sliding_window": 512}),
    "Granite-4.0-350M": ("granitemoehybrid", (28, 1024, 2048, 16, 4), 100352, GRANITE | {"logits_scaling": 4}),
    "Qwen3.5-0.8B": ("qwen3_5_text", (24, 1024, 3584, 8, 2), 248320, {"linear_num_value_heads": 16}),
}


def compare(name: str, options: argparse.Namespace, hardware: Hardware) -> list[float]:
    kind, sizes, vocabulary, rest = SHAPES[name]
    vocabulary, layers = options.vocabulary or vocabulary, options.layers or sizes[0]
    shape = dict(zip(SIZES, (layers, *sizes[1:]), strict=True), vocab_size=vocabulary, tie_word_embeddings=True)
    if kind == "granitemoehybrid":
        shape["layer_types"] = ["full_attention"] * layers
    model, rng = random_model(kind, shape | rest, hardware), random.Random(0)
    model.add_adapter(32, 64, seed=0)
    clock, rows = time.process_time if options.cpu_time else time.perf_counter, options.groups * options.samples
    prompts = [
        rng.choices(range(3, vocabulary), k=rng.randint(options.prompt // 2, options.prompt)) for _ in range(rows)
    ]
    cases = {
        "RL": ([prompts[n // options.samples] for n in range(rows)], Sampling(0.9, ())),
        "Gate": (prompts, Sampling(0.0, ())),
    }

    @torch.no_grad()
    def ours(requests: list[Request], sampling: Sampling) -> None:
        model.batch(merge=bool(sampling.temperature) and options.tokens >= LONG_DECODE).sample(requests, sampling)

    sides, ratios = (ours, Generate(model.network).sample), []
    for side in sides:
        side([Request([3, 4], 2)], Sampling(0.9, ()))
    for case, (contexts, sampling) in cases.items():
        requests = [Request(context, options.tokens, seed) for seed, context in enumerate(contexts)]
        runs = [[seconds(partial(side, requests, sampling), clock) for side in sides] for _ in range(options.repeats)]
        own, theirs = map(min, zip(*runs, strict=True))
        print(f"{name:<18}{case:<6}{own:9.2f}{theirs:10.2f}{theirs / own:8.2f}", flush=True)
        ratios.append(theirs / own)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shape", action="append", choices=SHAPES, help="run only this; by default all")
    parser.add_argument("--layers", type=int, help="fewer than the model has")
    parser.add_argument("--vocabulary", type=int, help="smaller than the model's")
    parser.add_argument("--groups", type=int, default=2)
    parser.add_argument("--samples", type=int, default=4)
    parser.add_argument("--prompt", type=int, default=256, help="tokens of the longest prompt")
    parser.add_argument("--tokens", type=int, default=128, help="of every answer")
    parser.add_argument("--repeats", type=int, default=2, help="the quickest counts")
    parser.add_argument("--cpu-time", action="store_true", help="count CPU time, on a machine that has other work")
    parser.add_argument("--stock-decoder", action="store_true", help="run Llama's own layers, not those written out")
    options, hardware = parser.parse_args(), find_hardware()
    if options.stock_decoder:
        shared.is_llama_like = lambda _: False
    keep_freed_memory()
    transformers.logging.set_verbosity_error()
    print(f"On {hardware.device} in {hardware.dtype}\n{'Shape':<24}{'gymc, s':>9}{'generate':>10}{'Ratio':>8}")
    least = min(ratio for name in options.shape or SHAPES for ratio in compare(name, options, hardware))
    print(f"Least ratio {least:.2f}")
    sys.exit(int(least < 1))


if __name__ == "__main__":
    main()
