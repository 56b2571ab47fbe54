"""A gym from files of tasks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gymc.attacks.winnable import winnable
from gymc.building.built import BuildRequest, Built
from gymc.compiler.tasks.exams import exam_rows
from gymc.compiler.tasks.importing.forms import HEADER
from gymc.compiler.tasks.importing.intake import take_in
from gymc.compiler.tasks.importing.task_files import SUFFIXES, find_header, read_rows
from gymc.compiler.tasks.split_audit import Audit, leakage, linkage
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.gyms.countdown import countdown_task
from gymc.gyms.kinds import require_own_settings
from gymc.store.files import json_lines, sha256
from gymc.types.rule import SourceFile

KIND = "imported"
DROPPED = "dropped.jsonl"
OPENING_BYTES = 1 << 16


def claims(sources: Sequence[Path]) -> bool:
    return any(map(_is_task_file, sources))


def _is_task_file(source: Path) -> bool:
    if source.suffix.lower() == ".txt" and source.is_file():
        # What a spreadsheet saves as "Unicode text" is a table with tabs.
        with source.open("rb") as file:
            lines = [line for line in decode(file.read(OPENING_BYTES), source).splitlines() if "\t" in line]
        return any(find_header(lines, header) for header in (HEADER, exam_rows.HEADER))
    return source.suffix.lower() in SUFFIXES and not source.is_dir()


def make(request: BuildRequest) -> Built:
    paths, config = request.sources, request.config
    require_own_settings(KIND, config)
    for name in ("mix", "endpoint", "instruction", "templates"):
        if getattr(config, name):
            raise InputError(f"--{name}: imported rows are kept as they are. Leave it out.")
    for path in paths:
        if not _is_task_file(path):
            raise InputError(f"{path}: not a task file, as the other sources are. Build it apart from them.")
        if path.resolve().is_relative_to(request.out.resolve()):
            raise InputError(f"{path}: lies in the gym that this build would replace. Give --out a new folder.")
    rows = (row for path in paths for row in read_rows(path, HEADER, config.encoding, request.progress.note))
    solve = partial(countdown_task, settings=config)
    intake = take_in(rows, solve, lambda tasks: winnable(tasks, ()), config, request.progress)
    if not intake.splits["train"]:
        reasons = dict.fromkeys(each.reason for each in intake.dropped)
        cause = f"Give more rows. Each that was left out {' or '.join(reasons)}."
        raise InputError(f"{paths[0]}: no row is left for training. {cause}")
    pooled = [f"The rows of the {len(paths)} files were pooled and split afresh."] if len(paths) > 1 else []
    audit = Audit(
        linkage=linkage((), [task for tasks in intake.splits.values() for task in tasks]),
        leakage=leakage((), intake.splits),
        warnings=(*pooled, *intake.warnings),
    )
    audit.require_passed(paths[0].name)
    return Built(
        kind=KIND,
        title=", ".join(path.name for path in paths),
        language=config.language or "en",
        sources=tuple(
            SourceFile(name=path.name, sha256=sha256(path), format=path.suffix[1:].lower()) for path in paths
        ),
        splits=intake.splits,
        audit=audit,
        config=config,
        files={DROPPED: json_lines(intake.dropped)} if intake.dropped else {},
    )
