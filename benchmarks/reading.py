"""Measures the reader on a text PDF: its time against pypdf's, its growth with length, and a whole build's memory.

Usage: python benchmarks/reading.py FILE.pdf [--repeats N] [--only speed|growth|memory]
"""

from __future__ import annotations

import argparse
import io
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pypdf
import pypdfium2

from gymc.compiler.reading import read_rulebook

TIMES_LONGER = 10


def best_seconds(repeats: int, *tasks: Callable[[], object]) -> list[float]:
    """Each task's fastest run. They take turns, so that a slow spell of the machine falls on all of them."""
    best = [float("inf")] * len(tasks)
    for _ in range(repeats):
        for index, task in enumerate(tasks):
            start = time.perf_counter()
            task()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def speed(pdf: Path, repeats: int) -> None:
    def plain_text() -> list[str]:
        return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf.read_bytes())).pages]

    ours, theirs = best_seconds(repeats, lambda: read_rulebook([pdf]), plain_text)
    print(f"speed: gymc {ours:.2f} s, pypdf's plain text {theirs:.2f} s, ratio {ours / theirs:.2f}")


def growth(pdf: Path, repeats: int) -> None:
    original, repeated = pypdfium2.PdfDocument(pdf), pypdfium2.PdfDocument.new()
    for _ in range(TIMES_LONGER):
        repeated.import_pages(original)
    with tempfile.TemporaryDirectory() as folder:
        long = Path(folder) / "long.pdf"
        repeated.save(long)
        counts: dict[Path, int] = {}
        tasks = [lambda path=path: counts.update({path: len(read_rulebook([path]).rules)}) for path in (pdf, long)]
        once, often = best_seconds(repeats, *tasks)
    print(
        f"growth: {len(original)} pages and {counts[pdf]} rules in {once:.2f} s, "
        f"{len(repeated)} pages and {counts[long]} rules in {often:.2f} s, ratio {often / once:.1f}"
    )


def memory(pdf: Path, _repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "gymc", "build", str(pdf.resolve()), "--out", "gym"]
        build = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(build.pid, 0)
    if status:
        sys.exit("memory: the build failed")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"memory: the whole build peaks at {peak_bytes / 1e6:.0f} MB")


def main() -> None:
    # Memory goes first, because a child's peak starts from its parent's size.
    measures = {"memory": memory, "speed": speed, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=measures)
    arguments = parser.parse_args()
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    for name in [arguments.only] if arguments.only else measures:
        measures[name](arguments.pdf, arguments.repeats)


if __name__ == "__main__":
    main()
