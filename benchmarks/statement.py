"""How well `statement` and `lexical` tell agreeing from contradicting sentence pairs that people labelled.

    python benchmarks/statement.py [--half development|test] [FILE]

FILE has JSONL rows of `{reference, response, agrees}`. Pairs that share a sentence, directly or through others, fall in
the same half, by a fixed hash. Work on the scorer may look at the development half only.
"""

from __future__ import annotations

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from sklearn.metrics import roc_auc_score

from gymc.scorers.lexical import overlap
from gymc.scorers.statement.statement_score import compare

PAIRS = Path(__file__).parents[2] / "shared/labelled/glue-diagnostic.jsonl"
HALVES = ("development", "test")
RESAMPLES = 1000

Row = dict[str, Any]


def groups_of(file: Path, half: str) -> list[list[Row]]:
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    sentences = DisjointSet(row[side] for row in rows for side in ("reference", "response"))
    for row in rows:
        sentences.merge(row["reference"], row["response"])
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(min(sentences.subset(row["reference"])), []).append(row)
    return [group for first, group in groups.items() if HALVES[hashlib.sha256(first.encode()).digest()[0] % 2] == half]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=PAIRS)
    parser.add_argument("--half", choices=HALVES, default="test")
    arguments = parser.parse_args()
    groups = [
        np.array([[r["agrees"], *(f(r["reference"], r["response"]).reward for f in (compare, overlap))] for r in group])
        for group in groups_of(arguments.file, arguments.half)
    ]

    def aucs(chosen: Any) -> list[float]:
        table = np.concatenate([groups[index] for index in chosen])
        return [roc_auc_score(table[:, 0], table[:, column]) for column in (1, 2)]

    statement, lexical = aucs(range(len(groups)))
    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    low, high = np.quantile([np.subtract(*aucs(draw)) for draw in draws], [0.025, 0.975])
    print(f"{arguments.half} half: {sum(map(len, groups))} pairs in {len(groups)} groups")
    print(f"AUC: statement {statement:.3f}, lexical {lexical:.3f}")
    print(f"Difference {statement - lexical:.3f}; 95% interval {low:.3f} to {high:.3f}, by resampling groups")


if __name__ == "__main__":
    main()
