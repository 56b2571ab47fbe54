"""How often retrieval shows a rule that the question cites, and what a large exam costs to build.

python benchmarks/exams.py
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from gymc.compiler.reading import read_rulebook
from gymc.compiler.tasks.exams.exam_rows import read_exam
from gymc.compiler.tasks.retrieval import Retriever
from gymc.config import BuildConfig

EXAMS = Path(__file__).parents[2] / "shared/exams"


def retrieval(name: str) -> str:
    """Retrieval sees the question and its options. A citation that the book lacks counts as a miss."""
    book, words = read_rulebook([EXAMS / name / "source.md"]), BuildConfig().exam_words
    retriever, questions = Retriever(book.rules, book.language), read_exam(EXAMS / name / "exam.jsonl")
    hits = shown = 0
    for question in questions:
        found = {each.rule.id for each in retriever.search("\n".join((question.text, *question.options)), words)}
        hits += any(each.rule.id in found for label in question.cited for each in retriever.cited(label, words))
        shown += len(found)
    count = len(questions)
    return f"{name}: {hits} of {count} ({hits / count:.0%}), showing {shown / count:.1f} of {len(book.rules)} rules"


def scale(count: int, folder: Path) -> str:
    """Distinct questions with no citation, so that each needs retrieval."""
    rows = [json.loads(line) for line in (EXAMS / "fcc-part97/exam.jsonl").read_text("utf-8").splitlines()]
    with (folder / "exam.jsonl").open("w", encoding="utf-8") as file:
        for number in range(count):
            row = rows[number % len(rows)]
            asked = {
                "question": f"Case {number}. {row['question']}",
                "choices": row["choices"],
                "answer": row["answer"],
            }
            print(json.dumps(asked), file=file)
    command = ["build", EXAMS / "fcc-part97/source.md", "--exam", folder / "exam.jsonl", "--out", folder / str(count)]
    process = subprocess.Popen([sys.executable, "-m", "gymc", *map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The build failed.")
    return f"{count:>6} questions: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB"


if __name__ == "__main__":
    print(*map(retrieval, ("fcc-part97", "wfdf-ultimate", "sharc")), sep="\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for size in (1, 1_250, 2_500, 10_000):
            print(scale(size, Path(scratch)), flush=True)
