"""A folder that `gymc evaluate` wrote."""

from __future__ import annotations

from pathlib import Path

from gymc.evalgates.evaluation_folder import RECORD, RESULT, deciding, read_finished
from gymc.evalgates.gates import History, history_of, worst_of
from gymc.evalgates.ledger import ledger_rows, read_ledger
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER
from gymc.types.gate import GateResult
from gymc.verification.check_gates import is_current_gate, require_consistent
from gymc.verification.check_gym import check_gym, playable
from gymc.verification.checklist import Checklist, Mismatch, require_hashes, require_listed
from gymc.verification.rejudge import evaluation_differences
from gymc.verification.replay import Replay


def check_evaluation(path: Path, checklist: Checklist) -> None:
    record, findings = read_finished(path)
    conditions, folder, files = record.conditions, GymFolder(path / "gym"), dict[str, str](record.files.items())
    require_listed(path / RECORD, files, LEDGER, RESULT)
    require_hashes(path, files)
    check_gym(folder, checklist)
    if folder.manifest.sha256 != conditions.gym_sha256:
        raise Mismatch(f"{folder.path}: is not the gym that was evaluated on.")
    gym = playable(folder, checklist, conditions.gym)
    replay = Replay(path / LEDGER, gym, folder.tasks_by_id, record.format_version)
    for row in ledger_rows(path / LEDGER):
        replay.check(row)
    replay.report(checklist)

    result = read_model(GateResult, path / RESULT)
    if is_current_gate(result, path / RESULT, record.format_version, checklist) and gym and replay.is_whole:
        for difference in evaluation_differences(path):
            raise Mismatch(difference)
        checklist.recomputed.append("which episodes the ledger must hold, and every figure and check")
        return
    history = _check_means(path, result, checklist)
    for split, gate in findings.splits.items():
        require_consistent(path / RECORD, gate, history.get((conditions.subject.checkpoint, split), ()))
    decided = [findings.splits[split].outcome for split in deciding(conditions.splits) if split in findings.splits]
    if not decided or findings.outcome != worst_of(decided):
        raise Mismatch(f"{path / RECORD}: its outcome is not that of its splits.")


def check_bare_evaluation(path: Path, checklist: Checklist) -> None:
    """Format 1 stored a result and a ledger, with no gym and no hashes."""
    result = read_model(GateResult, path / RESULT)
    if result.format_version != 1:
        raise Mismatch(f"{path / RECORD}: missing.")
    _check_means(path, result, checklist)
    checklist.recomputed.append("the ledger's chain")
    checklist.not_recomputed.append(
        f"{path / LEDGER}: its rewards, as an evaluation in format 1 has no copy of its gym."
    )


def _check_means(path: Path, result: GateResult, checklist: Checklist) -> History:
    history = history_of(read_ledger(path / LEDGER))
    require_consistent(path / RESULT, result, history.get((result.checkpoint, result.split), ()))
    checklist.not_recomputed.append(f"{path / RESULT}: its intervals, baselines and checks. Its means agree.")
    return history
