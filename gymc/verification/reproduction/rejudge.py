"""Plan a run again from its config, and judge its gates, or an evaluation, again from the episodes."""

from __future__ import annotations

from itertools import product
from pathlib import Path

from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.evaluation_folder import OPINIONS, RECORD, Record, find
from gymc.evalgates.gates import Gatekeeper, History, rl_start
from gymc.evalgates.opinions import Opinion
from gymc.evalgates.task_sets import all_gates, gated_splits
from gymc.evalgates.without_rule import final_other_passages, without_rule
from gymc.store.files import read_models
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, UNTRAINED, RunFolder, gate_file
from gymc.training.schedule import rl_rate, stages, warmup_rate
from gymc.verification.checklist import Checklist, Mismatch, require_same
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


def judge_gates(run: RunFolder, at_gates: History, replay: Replay, checklist: Checklist) -> None:
    """Besides the figures, this holds each gate to its tasks, its share of the error rate and its place in the run."""
    config, gates, looks = run.config, all_gates(run), [gate.look for gate in run.gates()]
    current = [gate for gate in gates if checklist.has("gates", run.path / "gates", run.manifest, gate.version)]
    if [gate.version for gate in gates] != sorted(gate.version for gate in gates):
        raise Mismatch(f"{run.path / 'gates'}: a gate claims an older version than one before it.")
    if current and not (replay.gym and replay.is_whole):
        checklist.skip(run.path / "gates", NOT_JUDGED)
    if not (current and replay.gym and replay.is_whole):
        return
    keeper = Gatekeeper.of(replay.sets, replay.gym, config, rl_start(config.warmup_steps))
    asked = replay.sets.of_a_run(config.gate_tasks)
    again = final_other_passages(asked, replay.sets.folder, config.harness)
    names = [checkpoint.name for checkpoint in run.manifest.checkpoints]
    for gate in current:
        name, look, place = gate.checkpoint, gate.look, names.index(gate.checkpoint)
        file, least = run.path / gate_file(name, gate.split), next_look(looks[:place], 0 if look.final else 1)
        ends = name == names[-1] and run.manifest.status == "finished"
        for split in gated_splits(
            asked, at_an_end=name in (UNTRAINED, names[-1]) or look.final, exams=config.gate_exams
        ):
            if (name, split) not in at_gates:
                raise Mismatch(f"{run.path / gate_file(name, split)}: missing, though the run held this gate.")
        due = {name: asked, without_rule(name): again if look.final and name != UNTRAINED else {}}
        for filed, tasks in due.items():
            if [e.task_id for e in at_gates.get((filed, gate.split), ())] != [
                t.task_id for t in tasks.get(gate.split, ())
            ]:
                raise Mismatch(f"{file}: the ledger does not hold one episode for each of this gate's tasks.")
        too_much = look.extension != least.extension or look.interims < least.interims or (ends and not look.final)
        if too_much or look != looks[place]:
            raise Mismatch(f"{file}: takes more than its share of the run's error rate.")
        checklist.compare(
            file, gate, keeper.judge(at_gates, name, gate.split, look, trained_on=gate.trained_on), "the ledger gives"
        )
    checklist.reproduced.append(f"every figure and check of {len(current)} gates")


def judge_evaluation(path: Path, record: Record, history: History, replay: Replay, checklist: Checklist) -> None:
    if not (record.findings and checklist.has("gates", path / RECORD, record)):
        return
    if not replay.is_whole:
        checklist.skip(path / RECORD, NOT_JUDGED)
        return
    conditions, name = record.conditions, record.conditions.subject.checkpoint
    chosen, again = conditions.chosen(replay.sets), conditions.chosen_without_rule(replay.sets)
    needed = [*product([name, *[UNTRAINED] * bool(conditions.subject.rl_from)], chosen)]
    for filed, split in [*history, *needed, *product([without_rule(name)], again)]:
        tasks = (again if filed == without_rule(name) else chosen).get(split, ())
        due = [(task.task_id, sample) for task in tasks for sample in range(conditions.rollouts)]
        if [(episode.task_id, episode.sample) for episode in history.get((filed, split), ())] != due:
            raise Mismatch(f"{path / LEDGER}: does not hold each rollout of each {split} task once.")
    found = find(replay.sets, conditions, history, read_models(Opinion, path / OPINIONS) if record.judge else ())
    checklist.compare(path / RECORD, record.findings, found, "the ledger gives")
    checklist.reproduced.append("which episodes the ledger must hold, and every figure and check")
