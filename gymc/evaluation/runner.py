"""Play an evaluation's episodes, judge them and write the folder."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import (
    OPINIONS,
    RECORD,
    REPLIES,
    RESULT,
    Findings,
    Record,
    deciding,
    find,
    read_finished,
)
from gymc.evalgates.gates import history_of
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.evalgates.opinions import Opinion, second_opinions
from gymc.evalgates.reply_log import ReplyLog
from gymc.evalgates.task_sets import TaskSets
from gymc.evaluation.job import Candidate, EvalJob
from gymc.gyms.protocol import Gym
from gymc.progress import Progress
from gymc.store.files import changed_files, json_lines, json_text, keep_line_ends, sha256, write_text
from gymc.store.gym_folder import exam_file
from gymc.store.run_folder import LEDGER
from gymc.types.episode import Episode
from gymc.types.gate import GateResult


@dataclass(frozen=True)
class Evaluation:
    result: GateResult
    """On the first exam or split that was asked for, other than `train`."""
    episodes: tuple[Episode, ...]
    """On the splits that were asked for."""
    path: Path
    """The folder with `evaluation.json`, `result.json` and `ledger.jsonl`."""
    record: Record
    """What was evaluated, and under which conditions."""
    findings: Findings
    """The outcome, the figures of all the splits together, and the result on each."""

    @property
    def passed(self) -> bool:
        return self.findings.outcome == "pass"

    @classmethod
    def load(cls, path: str | Path) -> Evaluation:
        """Read a folder that `evaluate` wrote."""
        record, findings = read_finished(Path(path))
        for changed in changed_files(Path(path), record.files):
            raise InputError(f"{Path(path) / changed}: missing or changed since the evaluation wrote it. Restore it.")
        name, splits = record.conditions.subject.checkpoint, record.conditions.splits
        episodes = tuple(e for e in read_ledger(Path(path) / LEDGER) if e.checkpoint == name and e.split in splits)
        return cls(findings.splits[deciding(splits)[0]], episodes, Path(path), record, findings)


def carry_out(
    path: Path,
    record: Record,
    sets: TaskSets,
    gym: Gym,
    candidate: Candidate,
    judge: Endpoint | None,
    progress: Progress,
) -> None:
    """Replacing `evaluation.json` is the one step that finishes it."""
    conditions, log = record.conditions, ReplyLog(path / REPLIES)
    if log.count:
        progress.note(f"Going on with {path}, which has {log.count} replies.")
    episodes = candidate.episodes(EvalJob(gym, conditions, sets, log, progress))
    opinions: list[Opinion] = []
    if judge:
        own = [episode for episode in episodes if episode.checkpoint == conditions.subject.checkpoint]
        opinions = second_opinions(
            judge, sets.by_id, own, log, lambda done, total: progress.update("Second opinion", done, total)
        )
        if unmarked := [opinion for opinion in opinions if opinion.accepts is None]:
            progress.note(
                f"The judge gave no mark to {len(unmarked)} of {len(opinions)} answers. See {path / OPINIONS}."
            )
    findings = find(sets, conditions, history_of(episodes), opinions)

    write_text(path / RECORD, json_text(record))
    for name in (LEDGER, OPINIONS):
        (path / name).unlink(missing_ok=True)
    Ledger(path / LEDGER).append(episodes)
    write_text(path / RESULT, json_text(findings.splits[deciding(conditions.splits)[0]]))
    if judge:
        write_text(path / OPINIONS, json_lines(opinions))
    if not log.count:
        (path / REPLIES).unlink()
    for name, tasks in sets.exams.items():
        write_text(path / exam_file(name), json_lines(tasks))
    keep_line_ends(path)
    names = (LEDGER, RESULT, OPINIONS, *map(exam_file, sets.exams))
    files = {name: sha256(path / name) for name in names if (path / name).exists()}
    ending = {"findings": findings, "files": files, "temperature_refused": candidate.temperature_refused}
    write_text(path / RECORD, json_text(record.model_copy(update=ending).sealed()))
