"""Plan a run again from its config, and judge its gates, or an evaluation, again from the episodes."""

from __future__ import annotations

from itertools import product
from pathlib import Path

from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.evaluation_folder import OPINIONS, RECORD, Findings, Record, find
from gymc.evalgates.gates import Gatekeeper, History, rl_start
from gymc.evalgates.opinions import Opinion
from gymc.evalgates.sample import GATED, choose_tasks
from gymc.store.files import read_models
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, UNTRAINED, RunFolder, gate_file
from gymc.training.schedule import rl_rate, stages, warmup_rate
from gymc.verification.checklist import Checklist, Mismatch, require_same
from gymc.verification.integrity.run_ledger import all_gates
from gymc.verification.reproduction.replay import Replay

NOT_JUDGED = "its intervals, baselines and checks, which need the scorers that wrote the ledger."


def plan_again(run: RunFolder, checklist: Checklist) -> None:
    if checklist.has("schedule", run.path / METRICS, run.manifest):
        config, names = run.config, [checkpoint.name for checkpoint in run.manifest.checkpoints]
        if names != [stage.name for stage in stages(config)][: len(names)]:
            raise Mismatch(f"{run.path / MANIFEST}: its checkpoints are not those that {CONFIG} asks for.")
        for row in run.metrics():
            rate, place = rl_rate if row.phase == "train" else warmup_rate, f"{row.phase} step {row.step}.learning_rate"
            require_same(run.path / METRICS, row.learning_rate, rate(config, row.step), f"{CONFIG} gives", place)
        checklist.reproduced.append("the run's stages and learning rates")


def judge_gates(run: RunFolder, folder: GymFolder, at_gates: History, replay: Replay, checklist: Checklist) -> None:
    """Besides the figures, this holds each gate to its tasks, its share of the error rate and its place in the run."""
    config, gates, looks = run.config, all_gates(run), [gate.look for gate in run.gates()]
    current = [gate for gate in gates if checklist.has("gates", run.path / "gates", run.manifest, gate.version)]
    if [gate.version for gate in gates] != sorted(gate.version for gate in gates):
        raise Mismatch(f"{run.path / 'gates'}: a gate claims an older version than one before it.")
    if current and not (replay.gym and replay.is_whole):
        checklist.skip(run.path / "gates", NOT_JUDGED)
    if not (current and replay.gym and replay.is_whole):
        return
    keeper = Gatekeeper(replay.gym, folder.tasks_by_id, folder.rules(), config, rl_start(config.warmup_steps))
    asked = {split: [task.task_id for task in choose_tasks(folder.tasks(split), config.gate_tasks)] for split in GATED}
    names = [checkpoint.name for checkpoint in run.manifest.checkpoints]
    for gate in current:
        name, look, place = gate.checkpoint, gate.look, names.index(gate.checkpoint)
        file, least = run.path / gate_file(name, gate.split), next_look(looks[:place], 0 if look.final else 1)
        ends = name == names[-1] and run.manifest.status == "finished"
        if asked["transfer"] and (name == UNTRAINED or look.final) and (name, "transfer") not in at_gates:
            raise Mismatch(f"{run.path / gate_file(name, 'transfer')}: missing, though the run held this gate.")
        if [episode.task_id for episode in at_gates[name, gate.split]] != asked[gate.split]:
            raise Mismatch(f"{file}: the ledger does not hold one episode for each of this gate's tasks.")
        too_much = look.extension != least.extension or look.interims < least.interims or (ends and not look.final)
        if too_much or look != looks[place]:
            raise Mismatch(f"{file}: takes more than its share of the run's error rate.")
        checklist.compare(file, gate, keeper.judge(at_gates, name, gate.split, look), "the ledger gives")
    checklist.reproduced.append(f"every figure and check of {len(current)} gates")


def judge_evaluation(
    path: Path, record: Record, stored: Findings, history: History, replay: Replay, checklist: Checklist
) -> None:
    if not checklist.has("gates", path / RECORD, record):
        return
    if not replay.is_whole:
        checklist.skip(path / RECORD, NOT_JUDGED)
        return
    conditions, folder = record.conditions, GymFolder(path / "gym")
    due: dict[str, list[tuple[str, int]]] = {
        split: [(task.task_id, sample) for task in tasks for sample in range(conditions.rollouts)]
        for split, tasks in conditions.chosen(folder).items()
    }
    needed = [conditions.subject.checkpoint, *[UNTRAINED] * bool(conditions.subject.rl_from)]
    for name, split in [*history, *product(needed, due)]:
        if [(episode.task_id, episode.sample) for episode in history.get((name, split), ())] != due.get(split):
            raise Mismatch(f"{path / LEDGER}: does not hold each rollout of each {split} task once.")
    again = find(folder, conditions, history, read_models(Opinion, path / OPINIONS) if record.judge else ())
    checklist.compare(path / RECORD, stored, again, "the ledger gives")
    checklist.reproduced.append("which episodes the ledger must hold, and every figure and check")
