"""Play an evaluation's episodes, judge them and write the folder."""

from __future__ import annotations

from pathlib import Path

from gymc.endpoints.client import Endpoint
from gymc.evalgates.evaluation_folder import OPINIONS, RECORD, REPLIES, RESULT, Record, deciding, find
from gymc.evalgates.gates import history_of
from gymc.evalgates.ledger import Ledger
from gymc.evalgates.opinions import Opinion, second_opinions
from gymc.evalgates.reply_log import ReplyLog
from gymc.evaluation.job import Candidate, EvalJob
from gymc.gyms.protocol import Gym
from gymc.progress import Progress
from gymc.store.files import json_lines, json_text, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER


def carry_out(
    path: Path,
    record: Record,
    folder: GymFolder,
    gym: Gym,
    candidate: Candidate,
    judge: Endpoint | None,
    progress: Progress,
) -> None:
    """Replacing `evaluation.json` is the one step that finishes it."""
    conditions, log = record.conditions, ReplyLog(path / REPLIES)
    if log.count:
        progress.note(f"Going on with {path}, which has {log.count} replies.")
    episodes = candidate.sit(EvalJob(gym, conditions, conditions.chosen(folder), log, progress))
    opinions: list[Opinion] = []
    if judge:
        own = [episode for episode in episodes if episode.checkpoint == conditions.subject.checkpoint]
        opinions = second_opinions(
            judge, folder.tasks_by_id, own, log, lambda done, total: progress.update("Second opinion", done, total)
        )
        if unmarked := [opinion for opinion in opinions if opinion.accepts is None]:
            progress.note(
                f"The judge gave no mark to {len(unmarked)} of {len(opinions)} answers. See {path / OPINIONS}."
            )
    findings = find(folder, conditions, history_of(episodes), opinions)

    write_text(path / RECORD, json_text(record))
    for name in (LEDGER, OPINIONS):
        (path / name).unlink(missing_ok=True)
    Ledger(path / LEDGER).append(episodes)
    write_text(path / RESULT, json_text(findings.splits[deciding(conditions.splits)[0]]))
    if judge:
        write_text(path / OPINIONS, json_lines(opinions))
    if not log.count:
        (path / REPLIES).unlink()
    files = {name: sha256(path / name) for name in (LEDGER, RESULT, OPINIONS) if (path / name).exists()}
    write_text(path / RECORD, json_text(record.model_copy(update={"findings": findings, "files": files}).sealed()))
