"""Verify a gym, a run or an evaluation: its integrity, and then whatever this gymc can reproduce."""

from __future__ import annotations

from pathlib import Path

from gymc.evalgates.evaluation_folder import OPINIONS, RECORD, RESULT, deciding, exam_hash, read_finished, stored_tasks
from gymc.evalgates.gates import history_of, worst_of
from gymc.evalgates.ledger import ledger_rows, read_ledger
from gymc.evalgates.run_summary import Totals
from gymc.evalgates.task_sets import TaskSets
from gymc.gyms.kinds import open_gym
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder, exam_file
from gymc.store.manifests import CARD, Versioned
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.gate import GateResult
from gymc.verification.checklist import Checklist, Mismatch, require_files, require_same
from gymc.verification.integrity.gate_figures import require_consistent, require_figures
from gymc.verification.integrity.gym_files import intact_gym
from gymc.verification.integrity.run_files import intact_evidence, intact_run
from gymc.verification.integrity.run_ledger import LedgerWalk, require_sound
from gymc.verification.reproduction.audits import audit_rewards, audit_splits
from gymc.verification.reproduction.rejudge import judge_evaluation, judge_gates, plan_again
from gymc.verification.reproduction.renderings import render_gym, render_run
from gymc.verification.reproduction.replay import Replay, playable


def check_gym(folder: GymFolder, checklist: Checklist, *, card: bool = True) -> None:
    audit = intact_gym(folder, checklist, card=card)
    checklist.integrity += ["the hash of every file that is listed", "the gym's counts, and that its audits passed"]
    audit_splits(folder, audit, checklist)
    if audit.rewards:
        audit_rewards(folder, audit.rewards, checklist)
    if card:
        render_gym(folder, checklist)


def _check_copy(folder: GymFolder, sha256: str, holder: Versioned, checklist: Checklist) -> None:
    check_gym(folder, checklist)
    if sha256 != folder.manifest.sha256:
        raise Mismatch(f"{folder.path}: is not the gym that the results are of.")
    if holder.format_version < folder.manifest.format_version:
        raise Mismatch(f"{folder.path.parent}: claims an older format than its gym has.")


def check_records(run: RunFolder, checklist: Checklist) -> Totals:
    """All that training wrote."""
    intact_run(run)
    _check_copy(folder := run.gym, run.manifest.gym_sha256, run.manifest, checklist)
    gym = playable(folder, run.manifest, checklist, lambda folder: open_gym(folder, harness=run.config.harness))
    replay = Replay(run.path / LEDGER, gym, sets := TaskSets(folder), run.manifest, checklist)
    ledger = LedgerWalk(run, sets, replay.check)
    ledger.walk()
    checklist.integrity += [
        f"the chain of the ledger's {ledger.totals.episodes.total():,} rows, which are those of the steps and gates",
        "each step's metrics and each gate's means, from the ledger, and each gate's outcome, from its checks",
    ]
    replay.report()
    plan_again(run, checklist)
    judge_gates(run, ledger.at_gates, replay, checklist)
    return ledger.totals


def check_run(run: RunFolder, checklist: Checklist) -> None:
    totals = check_records(run, checklist)
    if evidence := intact_evidence(run):
        render_run(run, evidence, totals, checklist)
    else:
        checklist.skip(run.path / CARD, "a run in format 1 has no hash of its card.")


def check_evaluation(path: Path, checklist: Checklist) -> None:
    record, findings = read_finished(path)
    conditions, folder = record.conditions, GymFolder(path / "gym")
    needed = (LEDGER, RESULT, *[OPINIONS] * bool(record.judge), *map(exam_file, conditions.exams))
    require_files(path / RECORD, record.files, *needed, closed=("exams",))
    _check_copy(folder, conditions.gym_sha256, record, checklist)
    sets = stored_tasks(path, conditions)
    require_same(
        path / RECORD, conditions.exams, {name: exam_hash(own) for name, own in sets.exams.items()}, "exams/ has"
    )
    replay = Replay(path / LEDGER, playable(folder, record, checklist, conditions.gym), sets, record, checklist)
    rows = list(ledger_rows(path / LEDGER))
    for row in rows:
        require_sound(f"{path / LEDGER}: line {row.line}", row.episode, sets)
        replay.check(row)
    history, name = history_of(row.episode for row in rows), conditions.subject.checkpoint
    for split, gate in findings.splits.items():
        if (gate.checkpoint, gate.split) != (name, split):
            raise Mismatch(f"{path / RECORD}: its result on {split} is of another checkpoint or split.")
        require_consistent(path / RECORD, gate, history)
    asked = [episode for split in conditions.splits for episode in history[name, split]]
    require_figures(f"{path / RECORD}: overall", findings.overall, asked)
    decided = [findings.splits[split] for split in deciding(conditions.splits)]
    if findings.outcome != worst_of(gate.outcome for gate in decided):
        raise Mismatch(f"{path / RECORD}: its outcome is not that of its splits.")
    require_same(path / RESULT, read_model(GateResult, path / RESULT), decided[0], f"{RECORD} has")
    checklist.integrity.append("the ledger's chain, the means that follow from it, and each outcome, from its checks")
    replay.report()
    judge_evaluation(path, record, history, replay, checklist)


def check_bare_evaluation(path: Path, checklist: Checklist) -> None:
    """Format 1 stored a result and a ledger, with no gym and no hashes."""
    result, history = read_model(GateResult, path / RESULT), history_of(read_ledger(path / LEDGER))
    if result.format_version != 1:
        raise Mismatch(f"{path / RECORD}: missing.")
    require_consistent(path / RESULT, result, history)
    checklist.integrity.append("the ledger's chain, the means that follow from it, and the outcome, from its checks")
    checklist.skip(path, "its rewards, intervals and checks, as an evaluation in format 1 has no copy of its gym.")
