"""Results to stdout and progress to stderr, with other people's text kept as text."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from gymc.progress import OVERALL, Progress

QUIET_SECONDS = 20
"""Between two lines of progress, where there is no terminal to draw bars on."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def complain(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return (
        f"{minutes // 60} h {minutes % 60} min"
        if minutes >= 60
        else f"{minutes} min {seconds} s"
        if minutes
        else f"{seconds} s"
    )


class _Clock(Progress):
    def __init__(self) -> None:
        self._first: dict[str, tuple[float, float]] = {}

    def left(self, stage: str, done: float, total: float) -> str:
        began, done_then = self._first.setdefault(stage, (time.monotonic(), done))
        elapsed = time.monotonic() - began
        if done <= done_then or elapsed < 2:
            return ""
        return f"about {duration(elapsed * (total - done) / (done - done_then))} left"


class Bars(_Clock):
    def __init__(self, display: bars.Progress) -> None:
        super().__init__()
        self._display = display
        self._bars: dict[str, bars.TaskID] = {}

    def update(self, stage: str, done: float, total: float) -> None:
        if stage not in self._bars:
            self._bars[stage] = self._display.add_task(printable(stage), left="")
            self._display.start()
        left = self.left(stage, done, total)
        self._display.update(self._bars[stage], completed=done, total=total, left=left, visible=done < total)

    def note(self, message: str) -> None:
        self._display.console.print(printable(message), markup=False, highlight=False, emoji=False, soft_wrap=True)


class Lines(_Clock):
    def __init__(self) -> None:
        super().__init__()
        self._last = time.monotonic()
        self._overall = ""

    def update(self, stage: str, done: float, total: float) -> None:
        left = self.left(stage, done, total)
        if stage == OVERALL:
            self._overall = f"whole run {done / total:.0%}, {left}" if left else ""
        elif time.monotonic() - self._last >= QUIET_SECONDS:
            self._last = time.monotonic()
            complain("; ".join(filter(None, [f"{stage}: {done:g} of {total:g}", self._overall or left])))

    def note(self, message: str) -> None:
        complain(message)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield Lines()
        return
    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[left]}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
    )
    try:
        yield Bars(display)
    finally:
        display.stop()
