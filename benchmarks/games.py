"""Time the games' builds and Nerdle's turns against their targets: `python benchmarks/games.py`."""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymc
from gymc.gyms.episodes import Attempt
from gymc.gyms.kinds import open_gym


def nerdle_turns(folder: gymc.GymFolder, games: int) -> Callable[[], int]:
    """Whole games of the random guesser, who uses every try. Reading, hints and scoring are all timed."""
    gym, rng = open_gym(folder), random.Random(0)
    scripts = [(task, gym.baselines(task, rng)["random guesser"]) for task in folder.tasks("train")[:games]]

    def play() -> int:
        turns = 0
        for task, script in scripts:
            attempt = Attempt(gym, task)
            for text in script:
                attempt.take(gymc.Reply(text=text))
                turns += 1
                if attempt.over:
                    break
        return turns

    return play


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-time", action="store_true", help="count CPU seconds, for a machine that is not quiet")
    clock = time.process_time if parser.parse_args().cpu_time else time.perf_counter

    def timed(work: Callable[[], int]) -> tuple[int, float]:
        began = clock()
        return work(), clock() - began

    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for game, tasks, limit in (("nerdle", None, 20), ("countdown", 100_000, 30)):
            out, config = Path(scratch) / game, gymc.BuildConfig(tasks=tasks)
            built, seconds = timed(lambda: gymc.build(game, out, config).manifest.counts.tasks)  # noqa: B023
            print(f"build {game}: {built} tasks in {seconds:.1f} s (target: under {limit} s)", flush=True)
            met.append(seconds < limit)
        turns, seconds = timed(nerdle_turns(gymc.GymFolder(Path(scratch) / "nerdle"), 10_000))
        print(f"step nerdle: {turns} turns at {turns / seconds:.0f} a second (target: 10000)")
        met.append(turns / seconds >= 10_000)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
