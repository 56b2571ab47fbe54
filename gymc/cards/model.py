"""The model card."""

from __future__ import annotations

import shlex
from statistics import fmean

from gymc.cards.render import render
from gymc.store.manifests import BaseModelRecord
from gymc.store.run_folder import RunFolder
from gymc.types.task import Task


def snippet(model: BaseModelRecord, task: Task, max_new_tokens: int) -> str:
    """Python that loads the adapter with PEFT and asks it one task. Values enter as literals, never as code."""
    revision = f", revision={model.revision!r}" if model.revision else ""
    return f"""\
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer

base = AutoModelForCausalLM.from_pretrained({model.name!r}{revision})
model = PeftModel.from_pretrained(base, "adapter")
tokenizer = AutoTokenizer.from_pretrained("adapter")

messages = {[message.model_dump() for message in task.prompt]!r}
inputs = tokenizer.apply_chat_template(
    messages, add_generation_prompt=True, enable_thinking=False, return_dict=True, return_tensors="pt"
)
output = model.generate(**inputs, max_new_tokens={max_new_tokens}, do_sample=False)
print(tokenizer.decode(output[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))
"""


def model_card(run: RunFolder) -> str:
    manifest, config, gym, gates = run.manifest, run.config, run.gym, run.gates()
    metadata = {
        **({} if manifest.model.fingerprint else {"base_model": manifest.model.name}),
        "library_name": "peft",
        "pipeline_tag": "text-generation",
        "language": [gym.manifest.language],
        "tags": ["gymc", "lora", "reinforcement-learning"],
    }
    steps = [row for row in run.metrics() if row.phase == "train"]
    example = min(gym.tasks("holdout"), key=lambda task: (task.family != "verdict", task.task_id))
    local = f" --model {shlex.quote('./' + manifest.model.name)}" if manifest.model.fingerprint else ""
    return render(
        "model.md.j2",
        metadata,
        run=manifest,
        config=config,
        gym=gym.manifest,
        gates=gates,
        final=gates[-1],
        warmup=next((gate for gate in gates if gate.checkpoint == "warmup"), None),
        transfer=run.gates("transfer"),
        rl_steps=len(steps),
        rl_reward=fmean(row.reward or 0 for row in steps) if steps else None,
        constant_groups=sum(row.constant_groups or 0 for row in steps),
        groups=len(steps) * min(config.groups, gym.manifest.counts.splits["train"]),
        snippet=snippet(manifest.model, example, config.max_new_tokens),
        example=example,
        commands=f"gymc verify .\ngymc train gym --config config.toml{local} --out ../again",
    )
