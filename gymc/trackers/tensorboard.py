"""TensorBoard's event files."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gymc.store.run_folder import RunFolder
from gymc.trackers.dashboard import Dashboard, Row

FOLDER = "tensorboard"


class TensorBoardTracker(Dashboard):
    """Writes events for `tensorboard --logdir` to `folder`, or by default to `tensorboard/` in the run."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._folder = folder

    def open(self, run: RunFolder) -> None:
        folder = run.path / FOLDER if self._folder is None else Path(self._folder)
        folder.mkdir(parents=True, exist_ok=True)
        # TensorBoard's own writer would put the machine's name here, and write from a thread whose errors we never see.
        self._file = folder / f"events.out.tfevents.{time.time():.6f}.gymc"
        self._write(file_version="brain.Event:2")

    def log(self, section: str, step: int, figures: Mapping[str, float], tables: Mapping[str, list[Row]]) -> None:
        from tensorboard.compat.proto.summary_pb2 import Summary
        from tensorboard.plugins.text.summary_v2 import text_pb

        values = [Summary.Value(tag=f"{section}/{name}", simple_value=value) for name, value in figures.items()]
        values += [text_pb(f"{section}/{name}", markdown(rows)).value[0] for name, rows in tables.items()]
        self._write(step=step, summary=Summary(value=values))

    def _write(self, **fields: Any) -> None:
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.summary.writer.record_writer import RecordWriter

        with self._file.open("ab") as file:
            RecordWriter(file).write(Event(wall_time=time.time(), **fields).SerializeToString())


def markdown(rows: list[Row]) -> str:
    """TensorBoard reads text as Markdown, so every sign that could be markup is written as a character reference."""

    def cell(value: str | float | None) -> str:
        text = "" if value is None else f"{value:.3g}" if isinstance(value, float) else str(value)
        return re.sub(r"[\\`*_\[\]<>&|\x00-\x1f]", lambda sign: f"&#{ord(sign[0])};", text)

    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(cell, row.values()) for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
