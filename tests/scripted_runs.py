"""Whole runs with no model: a script answers, and the real gyms, ledger, gates and evidence do the rest."""

import json
import random

import gymc
from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.gates import Gatekeeper, rl_start
from gymc.evalgates.ledger import Ledger
from gymc.evalgates.task_sets import TaskSets, gated_splits
from gymc.evalgates.without_rule import final_other_passages, without_rule
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.store.files import append_lines, json_line, json_text, sha256, write_text
from gymc.store.manifests import BaseModelRecord, Checkpoint, RunManifest
from gymc.store.metrics import StepMetrics, episode_metrics
from gymc.store.run_folder import gate_file
from gymc.training.curriculum import Curriculum, TaskOrder
from gymc.training.folders import create_run, update_manifest
from gymc.training.schedule import rl_rate, stages, warmup_rate
from gymc.verification.derived import write_evidence

OVERFLOW = gymc.Reply(text="", error="Out of context: the conversation has 2049 tokens, and 2048 fit.")
CALLS = [
    '<tool_call>{"name": "calculator", "arguments": {"expression": "12*34"}}</tool_call>',
    '<tool_call>{"name": "write_answer", "arguments": {"txet": "violates"}}</tool_call>',
    "<tool_call>write_answer('complies')</tool_call>",
]
WORDS = "the rule says that a person who does this may or must then also under which case so it is here".split()  # noqa: SIM905


def learner(folder, gym, *, skill=lambda done: done, errors=0.0, cut_off=0.01):
    """Plays a task right with a chance that follows the share of the run that is done, and else plays another task.

    Each reply opens with thinking of its own, so that no two are alike.
    """
    families = {}
    for task in folder.tasks_by_id.values():
        families.setdefault(task.family, []).append(task)
    scripts = {}

    def replies(task, done, rng):
        played = task if rng.random() < skill(done) else rng.choice(families.get(task.family, [task]))
        if played.task_id not in scripts:
            scripts[played.task_id] = gym.demonstration(played)
        said = [f"<think>{' '.join(rng.choices(WORDS, k=20))}</think>{text}" for text in scripts[played.task_id]]
        if gym.tools() and rng.random() < 0.3:
            said.insert(0, rng.choice(CALLS))
        said = [gymc.Reply(text=text, tokens=len(text) // 4, truncated=rng.random() < cut_off) for text in said]
        # Only a conversation that has begun can outgrow the context by chance.
        return [said[0], OVERFLOW] if rng.random() < errors else said

    return replies


def scripted_run(folder, path, policy=learner, **settings):
    config = gymc.TrainConfig(**{"warmup_steps": 2, "steps": 4, "gate_every": 2, "samples": 4} | settings)
    gym, rng = open_gym(folder, harness=config.harness), random.Random(0)
    manifest = RunManifest(
        gymc_version=gymc.__version__,
        status="unfinished",
        model=BaseModelRecord(name="nobody/script", revision="0" * 40, fingerprint=None),
        gym_sha256=folder.manifest.sha256,
        device="cpu",
        dtype="float32",
        versions={},
    )
    create_run(path, folder, config, manifest)
    replies, ledger, planned = policy(folder, gym), Ledger(path / "ledger.jsonl"), stages(config)
    order = TaskOrder(Curriculum.of(folder, config).trained, config.groups, seed=config.seed)
    sets = TaskSets(folder)
    asked = sets.of_a_run(config.gate_tasks)
    keeper = Gatekeeper.of(sets, gym, config, rl_start(config.warmup_steps))
    history, looks, checkpoints = {}, [], []

    def episode(task, done, occasion, sample=0):
        return play(gym, task, replies(task, done, rng), occasion, sample)

    for place, stage in enumerate(planned):
        done, later = place / max(1, len(planned) - 1), len(planned) - 1 - place
        for step in stage.steps:
            tasks, occasion, is_rl = order.at(step), Occasion("train", step, "train"), stage.phase == "train"
            groups = [[episode(task, done, occasion, n) for n in range(config.samples)] for task in tasks if is_rl]
            ledger.append(each for group in groups for each in group)
            rate = (rl_rate if groups else warmup_rate)(config, step)
            fields = {"loss": 3 / step, "grad_norm": 1, "learning_rate": rate, "seconds": 1, **episode_metrics(groups)}
            row = StepMetrics(phase=stage.phase, step=step, tasks=[task.task_id for task in tasks], **fields)
            append_lines(path / "metrics.jsonl", [json_line(row.model_dump())])
        looks.append(next_look(looks, later))
        splits = gated_splits(asked, at_an_end=not (place and later), exams=config.gate_exams)
        again = final_other_passages(asked, folder, config.harness) if place and not later else {}
        plain = [(stage.name, split, asked[split], done) for split in splits]
        for name, split, tasks, skill in [*plain, *((without_rule(stage.name), *each, 0) for each in again.items())]:
            history[name, split] = [episode(t, skill, Occasion("gate", stage.rl_step, split, name)) for t in tasks]
            ledger.append(history[name, split])
        for split in splits:
            result = keeper.judge(history, stage.name, split, looks[-1])
            write_text(path / gate_file(stage.name, split), json_text(result))
        for weights in (f"checkpoints/{stage.name}", "adapter"):
            shape = {"r": config.lora_rank, "lora_alpha": config.lora_alpha}
            write_text(path / weights / "adapter_config.json", json.dumps(shape))
            write_text(path / weights / "adapter_model.safetensors", f"1 stands for the weights of {stage.name}")
        sizes = {f"{name}_bytes": (path / f"{name}.jsonl").stat().st_size for name in ("ledger", "metrics")}
        checkpoints.append(Checkpoint(name=stage.name, step=stage.rl_step, ledger_head=ledger.head, seconds=1, **sizes))
    names = [file.relative_to(path).as_posix() for file in sorted(path.rglob("*")) if file.is_file()]
    kept = [name for name in names if name == "gym/gym.json" or not name.startswith(("gym/", "run.json", "."))]
    files = {name: sha256(path / name) for name in kept}
    update_manifest(path, manifest, status="finished", checkpoints=tuple(checkpoints), files=files)
    write_evidence(gymc.RunFolder(path))
    return gymc.RunFolder(path)
