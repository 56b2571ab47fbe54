"""Build Part 107 twice from its stored authored work, and measure how little its tasks give away.

python benchmarks/stories.py [RULEBOOK AUTHORED]
"""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path

import gymc
from gymc.compiler.authoring.narration import runs_of

PART_107 = Path(__file__).parents[2] / "shared/rulebooks/faa-14cfr107/source.pdf"
FAMILIES = ("verdict", "question")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rulebook", nargs="?", type=Path, default=PART_107)
    parser.add_argument("authored", nargs="?", type=Path, default=Path(__file__).parent / "authored/part107")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config = gymc.BuildConfig(authored=str(args.authored))
        gym, again = (gymc.build(args.rulebook, Path(folder, name), config) for name in ("one", "two"))
        tasks = [task for task in gym.tasks_by_id.values() if task.family in FAMILIES]
        book = set().union(*(runs_of(rule.text) for rule in gym.rules()))
        copying = sum(not book.isdisjoint(runs_of(task.scenario)) for task in tasks)
        argued = [(task, task.reasoning) for task in gym.tasks_by_id.values() if task.reasoning]
        rewarded = sum(gymc.score(task, reasoning).reward == 1 for task, reasoning in argued)
        shortcuts = json.loads((gym.path / "audit.json").read_text("utf-8"))["rewards"]["shortcuts"]
    print(f"Same bytes: {gym.manifest.files == again.manifest.files}")
    print(f"{len(tasks):,} verdict and question tasks, {sum(bool(task.story) for task in tasks):,} of them stories")
    print(f"{copying / len(tasks):.1%} share a run of six words with the book")
    print(f"{rewarded:,} of {len(argued):,} worked arguments earn the full reward")
    for family in FAMILIES:
        print(f"{family}: " + ", ".join(f"{name} {reward:.2f}" for name, reward in shortcuts[family].items()))


if __name__ == "__main__":
    main()
