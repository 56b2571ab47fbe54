"""The model card."""

from __future__ import annotations

import re
import shlex

from gymc.cards.plots import plots
from gymc.cards.render import Card, Template, language_tags
from gymc.cards.reward_notes import attacked, described
from gymc.compiler.tasks.split_audit import Audit
from gymc.evalgates.checks import measures_recall
from gymc.evalgates.run_summary import RunSummary
from gymc.evalgates.task_sets import exam_gates
from gymc.store.files import read_model
from gymc.store.manifests import BaseModelRecord
from gymc.store.run_folder import RunFolder
from gymc.types.task import Task

CAUTIONS = {
    "pass": "",
    "fail": "**The final gate failed.** This run does not show that the model learned the task.",
    "inconclusive": "**The final gate did not pass.** This run does not show that the model learned the task.",
}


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


def citation(summary: RunSummary) -> str:
    """A run records neither its author nor a date, so those are left to whoever cites it."""
    title = re.sub(
        r"[&%$#_]", r"\\\g<0>", re.sub(r"[\s\\{}~^]+", " ", f"{summary.model.name} trained on {summary.gym}")
    )
    return f"""\
@misc{{gymc-{summary.run_sha256[:12]},
  title = {{{title}}},
  note  = {{LoRA adapter, trained and gated with gymc. The SHA-256 of its run.json is {summary.run_sha256}}}
}}
"""


def model_card(run: RunFolder, summary: RunSummary, template: Template | None = None) -> str:
    manifest, config, gym, gates = run.manifest, run.config, run.gym, run.gates()
    model, audit = manifest.model, read_model(Audit, gym.path / "audit.json")
    metadata = {
        **({} if model.fingerprint else {"base_model": model.name, "base_model_relation": "adapter"}),
        "library_name": "peft",
        "pipeline_tag": "text-generation",
        **language_tags(gym.manifest.language),
        "tags": [
            *("gymc", "lora"),
            *["reinforcement-learning"] * bool(summary.training.rl_steps),
            *["agent-harness"] * config.harness,
        ],
    }
    # A card is read by crawlers too, so it never shows a task that is held out.
    example = min(gym.tasks("train"), key=lambda task: (task.family != "verdict", task.task_id))
    local = f" --model {shlex.quote('./' + model.name)}" if model.fingerprint else ""
    recall_only = measures_recall(gym.manifest.counts.rules, gates[-1].families)
    values = {
        "run": manifest.model_dump(mode="json"),
        "config": config.model_dump(mode="json"),
        "gym": gym.manifest.model_dump(mode="json"),
        "summary": summary.model_dump(mode="json"),
        "gates": [gate.model_dump(mode="json", exclude={"rules"}) for gate in gates],
        "transfer": [gate.model_dump(mode="json", exclude={"rules"}) for gate in run.gates("transfer")],
        "exams": {
            name: [gate.model_dump(mode="json", exclude={"rules"}) for gate in own]
            for name, own in exam_gates(run).items()
        },
        "final": gates[-1].model_dump(mode="json"),
        "recall_only": recall_only,
        "origins": audit.origins or {},
        "scorers": described(summary.ledger.scorers),
        "attacks": attacked(audit.rewards),
        "plots": list(plots(run)),
        "example": example.model_dump(mode="json"),
        "snippet": snippet(model, example, config.max_new_tokens),
        "commands": f"gymc evaluate .{local} --out ../evaluation\n"
        f"gymc train gym --config config.toml{local} --out ../again",
        "citation": citation(summary),
    }
    cautions = (
        CAUTIONS[summary.outcome],
        "**The gates measured recall alone.**" * recall_only,
        "**The gate on an exam did not pass.**" * any(not own[-1].passed for own in exam_gates(run).values()),
        "**This is an agent-harness run.**" * config.harness,
        "**The gym's reward failed its audit.**"
        * any(trial.accepted for trial in getattr(audit.rewards, "trials", ())),
    )
    return Card("model.md.j2", metadata, values, " ".join(filter(None, cautions))).render(template)
