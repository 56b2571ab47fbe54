"""Time whole RL steps of gymc beside TRL's GRPOTrainer. The last figure is TRL's time over gymc's on Part 107.

    pip install trl
    python benchmarks/train_vs_trl.py [RULEBOOK] [--half countdown] [--half rulebook]

Both sides get the same model, dtype, LoRA, prompts, group size, temperature and allocator settings, and every answer
has the same length. A step is sampling, rewards, loss, backward pass and optimizer update, with no reference model.
The reward is a hash of the answer, so that no group is constant and gymc skips no backward pass; what skipping saves is
timed apart. Each side has a process of its own, whose peak memory is measured, and first takes a small untimed step.

The prompts are those that release 0.2.0 builds and trains on first, so that figures compare from release to release.
That release is taken from this repository's history. TRL is tried in each of its variants, and the fastest counts.

The floor is the time of the matrix products alone that take each distinct token of the step once forward and once
backward through the base model, in large batches. It leaves out attention, the adapter and all of sampling.
"""

from __future__ import annotations

import argparse
import gc
import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from rl_steps import HashedGym, RecordingEnv, floor_seconds, reward, task_of

import gymc
from gymc.evalgates.ledger import Ledger
from gymc.policies.local.hardware import Hardware, find_hardware, keep_freed_memory
from gymc.policies.local.model import LocalModel
from gymc.policies.local.trie import distinct_tokens
from gymc.training.grpo import rl_step
from gymc.training.trainer import Trainer

PART_107 = Path(__file__).parents[2] / "shared/rulebooks/faa-14cfr107/source.pdf"
RELEASE = "8d6a3f7"
FIRST_STEPS = """
import json, sys, gymc
from gymc.training.curriculum import TaskOrder
assert gymc.__version__ == "0.2.0"
gym = gymc.build(sys.argv[1], "gym")
order = TaskOrder(gym.tasks("train"), 4, seed=0)
steps = [[[m.model_dump() for m in task.prompt] for task in order.at(n + 1)] for n in range(int(sys.argv[2]))]
print(json.dumps([gym.manifest.title, steps]))
"""
CONFIG = gymc.TrainConfig(groups=4, samples=8, temperature=0.9, lora_rank=32, lora_alpha=64, kl_every=0)
ANSWERS = CONFIG.groups * CONFIG.samples
HALVES = {"countdown": {"tokens": 256, "steps": 1}, "rulebook": {"tokens": 16, "steps": 2}}
TRL_BYTES_A_TOKEN = 2.8e6
"""Of a padded token in a micro-batch, for the default model in bfloat16. Larger micro-batches are faster."""

# TRL always runs with no gradient checkpointing, no reference model and a fused optimizer.
TRL_VARIANTS: dict[str, dict[str, Any]] = {
    "plain": {},
    "no-autocast": {"bf16": False},
    "static-cache": {"cache_implementation": "static"},
    "continuous-batching": {"use_transformers_continuous_batching": True},
}


def released_prompts(source: str, steps: int, folder: Path) -> tuple[str, list[Any]]:
    """The gym's title, and the prompts of each step."""
    archive = subprocess.run(["git", "archive", RELEASE, "gymc"], cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        sys.exit(f"The prompts come from commit {RELEASE}. Run this in a clone that has the whole history.")
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    command = [sys.executable, "-c", FIRST_STEPS, source, str(steps)]
    title, prompts = json.loads(subprocess.check_output(command, cwd=folder).splitlines()[-1])
    return title, prompts


def steps_of(job: dict[str, Any]) -> list[list[gymc.Task]]:
    steps = json.loads(Path(job["prompts"]).read_text())
    return [[task_of(str(n), prompt) for n, prompt in enumerate(prompts)] for prompts in steps]


def small_step(job: dict[str, Any]) -> list[gymc.Task]:
    return [task.model_copy(update={"prompt": (gymc.Message(role="user", content="Hi"),)}) for task in steps_of(job)[0]]


def peak_gib() -> float:
    resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return (torch.cuda.max_memory_allocated() if torch.cuda.is_available() else resident) / 2**30


def time_gymc(job: dict[str, Any], hardware: Hardware) -> dict[str, Any]:
    model, gym = LocalModel.load(job["model"], hardware), HashedGym()
    trainer = Trainer(model, gym, CONFIG.model_copy(update={"max_new_tokens": 2}))
    trainer.sampling = replace(trainer.sampling, stop_tokens=())
    rl_step(trainer, 1, small_step(job))
    trainer.config = CONFIG.model_copy(update={"max_new_tokens": job["tokens"]})
    trainer.env = env = RecordingEnv(gym, model.chat, trainer.env.prompting)
    ledger = Ledger(Path(job["prompts"]).with_name("ledger.jsonl"))

    def timed(step: int, tasks: list[gymc.Task], constant: int) -> float:
        gym.constant = {task.task_id for task in tasks[:constant]}
        env.played.clear()
        began = time.perf_counter()
        episodes, metrics = rl_step(trainer, step, tasks)
        ledger.append(episodes)
        seconds = time.perf_counter() - began
        if metrics.constant_groups != constant:
            sys.exit(f"{metrics.constant_groups} groups were constant, not {constant}.")
        return seconds

    seconds, played, turns = [], [], []
    for step, tasks in enumerate(steps_of(job), 1):
        seconds.append(timed(step, tasks, 0))
        turns += (own := [rollout.completions[0] for rollout in env.played])
        played.append(own)
    return {
        "seconds": seconds,
        "peak": peak_gib(),
        "skipping": fmean(timed(step, tasks, len(tasks) // 2) for step, tasks in enumerate(steps_of(job), 1)),
        "floor": fmean(floor_seconds(model.network, own) for own in played),
        "distinct": fmean(distinct_tokens([turn.fed for turn in own]) for own in played),
        "lengths": [len(turn.tokens) for turn in turns],
        "prompts": [len(turn.context) for turn in turns],
        "trained": sum(parameter.numel() for parameter in trainer.parameters),
    }


def train_trl(job: dict[str, Any], hardware: Hardware, steps: list[list[gymc.Task]], tokens: int) -> dict[str, Any]:
    from datasets import Dataset
    from peft import LoraConfig
    from transformers import TrainerCallback
    from trl import GRPOConfig, GRPOTrainer

    marks: list[float] = []
    lengths: list[int] = []

    class Clock(TrainerCallback):
        def on_step_begin(self, *_: Any, **__: Any) -> None:
            marks.append(time.perf_counter())

        on_step_end = on_step_begin

    def hashed(completions: list[Any], completion_ids: list[list[int]], **_: Any) -> list[float]:
        lengths.extend(map(len, completion_ids))
        return [reward(completion[0]["content"]) for completion in completions]

    arguments = GRPOConfig(
        output_dir=str(Path(job["prompts"]).with_name("trl")),
        model_init_kwargs={"dtype": hardware.torch_dtype},
        use_cpu=hardware.device == "cpu",
        max_steps=len(steps),
        num_generations=CONFIG.samples,
        per_device_train_batch_size=job["micro_batch"],
        gradient_accumulation_steps=ANSWERS // job["micro_batch"],
        temperature=CONFIG.temperature,
        max_completion_length=tokens,
        generation_kwargs={"min_new_tokens": tokens},
        learning_rate=CONFIG.learning_rate,
        beta=0.0,
        gradient_checkpointing=False,
        optim="adamw_torch_fused",
        shuffle_dataset=False,
        save_strategy="no",
        logging_strategy="no",
        report_to="none",
        disable_tqdm=True,
        **({"bf16": hardware.dtype == "bfloat16"} | TRL_VARIANTS[job["variant"]]),
    )
    rows = [{"prompt": [message.model_dump() for message in task.prompt]} for tasks in steps for task in tasks]
    lora = LoraConfig(
        r=CONFIG.lora_rank, lora_alpha=CONFIG.lora_alpha, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    trainer = GRPOTrainer(
        job["model"], hashed, arguments, Dataset.from_list(rows), peft_config=lora, callbacks=[Clock()]
    )
    trainer.train()
    return {
        "seconds": [end - start for start, end in zip(marks[::2], marks[1::2], strict=True)],
        "peak": peak_gib(),
        "lengths": lengths,
        "trained": sum(parameter.numel() for parameter in trainer.model.parameters() if parameter.requires_grad),
    }


def run_job(job: dict[str, Any]) -> dict[str, Any]:
    keep_freed_memory()
    hardware = find_hardware(dtype=job["dtype"])
    if "variant" not in job:
        return time_gymc(job, hardware)
    train_trl(job, hardware, [small_step(job)], 2)
    gc.collect()
    return train_trl(job, hardware, steps_of(job), job["tokens"])


def measure(name: str, job: dict[str, Any]) -> dict[str, Any] | None:
    done = subprocess.run([sys.executable, __file__, "--job", json.dumps(job)], capture_output=True, text=True)
    if done.returncode:
        print(f"  {name:<42}did not run: {(done.stderr.strip().splitlines() or ['killed'])[-1][:110]}", flush=True)
        return None
    result: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    result["step"], length = fmean(result["seconds"]), fmean(result["lengths"])
    # TRL's continuous batching cannot be held to a length. Shorter answers favour TRL, so that trial still counts.
    if length > job["tokens"] or (name == "gymc" and length < job["tokens"]):
        sys.exit(f"{name}: its answers are {length:.1f} tokens long, not {job['tokens']}.")
    each = " ".join(f"{seconds:.1f}" for seconds in result["seconds"])
    sizes = f"answers of {length:.0f} tokens, peak {result['peak']:.2f} GiB"
    print(f"  {name:<42}{result['step']:7.2f} s a step ({each}), {sizes}", flush=True)
    return result


def compare(half: str, options: argparse.Namespace, folder: Path) -> None:
    source = str(options.rulebook.resolve()) if half == "rulebook" else half
    job = {name: getattr(options, name) or value for name, value in HALVES[half].items()}
    title, steps = released_prompts(source, job["steps"], folder)
    (folder / "prompts.json").write_text(json.dumps(steps))
    job |= {"prompts": str(folder / "prompts.json"), "model": options.model, "dtype": options.dtype}
    print(f"\n{title}: {CONFIG.groups} prompts × {CONFIG.samples} samples × {job['tokens']} tokens", flush=True)
    if not (ours := measure("gymc", job)):
        sys.exit("gymc has no result, so there is no ratio.")
    hardware = find_hardware(dtype=options.dtype)
    a_token = TRL_BYTES_A_TOKEN * hardware.torch_dtype.itemsize / 2
    room = 0.8 * hardware.memory / a_token / (max(ours["prompts"]) + job["tokens"])
    variants = [name for name in TRL_VARIANTS if name != "no-autocast" or hardware.dtype == "bfloat16"]
    trials = {
        f"TRL, micro-batch {size}, {variant}": job | {"micro_batch": size, "variant": variant}
        for size in options.micro_batch or [next((size for size in (32, 16, 8, 4, 2) if size <= room), 1)]
        for variant in options.trl or variants
    }
    if not (theirs := [result for name, trial in trials.items() if (result := measure(name, trial))]):
        sys.exit("TRL has no result, so there is no ratio. Give a smaller --micro-batch.")
    best = min(theirs, key=lambda result: result["step"])
    if (best["trained"], len(best["lengths"])) != (ours["trained"], len(ours["lengths"])):
        sys.exit("The two sides did not train the same parameters on the same number of answers.")
    step, trl, floor, skipping = ours["step"], best["step"], ours["floor"], ours["skipping"]
    print(f"  Mean prompt {fmean(ours['prompts']):.0f} tokens; {ours['distinct']:.0f} distinct tokens a step")
    print(f"  Floor {floor:.2f} s: gymc takes {step / floor:.1f} times that, and TRL {trl / floor:.1f}")
    print(
        f"  Were half the groups constant, skipping them would save {1 - skipping / step:.0%} "
        f"({skipping:.2f} s a step, ratio {trl / skipping:.2f}). None of that is in the ratio below"
    )
    print(f"  Peak memory: gymc {ours['peak']:.2f} GiB, TRL {best['peak']:.2f} GiB")
    print(f"  Seconds a step: gymc {step:.2f}, TRL {trl:.2f}; ratio {trl / step:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rulebook", nargs="?", type=Path, default=PART_107)
    parser.add_argument("--half", action="append", choices=HALVES, help="run only this; by default both")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--dtype", default="auto", choices=["auto", "bfloat16", "float32"])
    parser.add_argument("--steps", type=int, help="timed steps; by default 1 of Countdown and 2 of the rulebook")
    parser.add_argument("--tokens", type=int, help="length of every answer; by default 256 and 16")
    parser.add_argument(
        "--micro-batch", action="append", type=int, choices=[1, 2, 4, 8, 16, 32], help="for TRL; the largest that fits"
    )
    parser.add_argument("--trl", action="append", choices=TRL_VARIANTS, help="only this variant of TRL; by default all")
    parser.add_argument("--job", type=json.loads, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        print(json.dumps(run_job(options.job)))
        return
    halves = [half for half in HALVES if half in (options.half or HALVES)]
    if "rulebook" in halves and not options.rulebook.exists():
        parser.error(f"{options.rulebook} is missing. Name a rulebook, such as examples/boat-club.pdf.")
    hardware = find_hardware(dtype=options.dtype)
    print(f"{options.model}, on {hardware.device} in {hardware.dtype}, with {torch.get_num_threads()} threads")
    for half in halves:
        with tempfile.TemporaryDirectory() as folder:
            compare(half, options, Path(folder))


if __name__ == "__main__":
    main()
