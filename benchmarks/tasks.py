"""Build the five English rulebooks, and measure coverage, twins, leaks and what a scenario's words give away.

    python benchmarks/tasks.py [FOLDER ...] [--seed N] [--out DIR]

A FOLDER holds a `source.*`. The default is five of those in ../shared/rulebooks. The classifiers see `scenario` alone,
are trained on `train`, and are scored by balanced accuracy on complies against violates in `transfer`, where 0.5 is
chance. Needs scikit-learn.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import gymc
from gymc.compiler.tasks.split_audit import Audit
from gymc.store.files import read_model
from gymc.types.task import Task

SHARED = Path(__file__).parent.parent.parent / "shared/rulebooks"
BOOKS = ("faa-14cfr107", "faa-14cfr91", "wfdf-beach-ultimate", "robocup-at-home", "us-army-infantry-drill-1911")
VECTORIZERS = {"counts": CountVectorizer, "tf-idf": TfidfVectorizer}
CLASSIFIERS = {"logistic": lambda: LogisticRegression(max_iter=2000, class_weight="balanced"), "bayes": MultinomialNB}


def decided(tasks: Sequence[Task]) -> tuple[list[str], list[str]]:
    kept = [task for task in tasks if task.answer["verdict"] in ("complies", "violates")]
    return [task.scenario for task in kept], [task.answer["verdict"] for task in kept]


def bag_of_words(train: Sequence[Task], transfer: Sequence[Task]) -> dict[str, float]:
    """Empty if either split lacks one of the two answers."""
    (texts, labels), (tested, truth) = decided(train), decided(transfer)
    if len(set(labels)) < 2 or len(set(truth)) < 2:
        return {}
    scores = {}
    for features, classifier, longest in product(VECTORIZERS, CLASSIFIERS, (1, 2)):
        model = make_pipeline(VECTORIZERS[features](ngram_range=(1, longest)), CLASSIFIERS[classifier]())
        guesses = model.fit(texts, labels).predict(tested)
        scores[f"{features} {classifier} 1-{longest}"] = balanced_accuracy_score(truth, guesses)
    return scores


def report(gym: gymc.GymFolder) -> Iterator[str]:
    audit, counts = read_model(Audit, gym.path / "audit.json"), gym.manifest.counts
    coverage, tasks = audit.coverage, list(gym.tasks_by_id.values())
    assert coverage
    yield f"  tasks      {counts.tasks}, {len({task.prompt for task in tasks})} distinct prompts; {counts.splits}"
    yield f"  families   {dict(Counter(task.family for task in tasks).most_common())}"
    yield f"  verdicts   {dict(Counter(t.answer['verdict'] for t in tasks if t.family == 'verdict').most_common())}"
    yield (
        f"  coverage   {coverage.modal_rules_with_verdicts} of {coverage.modal_rules} rules with must, shall or "
        f"may not have verdict tasks ({coverage.modal_share or 0:.0%})"
    )
    bare = Counter(gap.reason for gap in coverage.uncovered if gap.lacks == "any task")
    yield f"  no task    {dict(bare) or 'no rule'}"
    yield f"  twins      {coverage.twin_share or 0:.0%} of verdict tasks"
    yield f"  leaks      {sum(map(len, audit.leakage.values()))}"
    scores = bag_of_words(gym.tasks("train"), gym.tasks("transfer"))
    tested = len(decided(gym.tasks("transfer"))[0])
    words, pairs = (max((s for name, s in scores.items() if name.endswith(n)), default=0) for n in "12")
    yield f"  words      at most {words:.2f}, with pairs {pairs:.2f}, on {tested} tasks" if scores else "  words      -"
    yield from (f"    {name:22}{score:.3f}" for name, score in scores.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[SHARED / name for name in BOOKS])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="Keep the gyms in this folder.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for folder in arguments.folders:
            source, out = next(folder.glob("source.*")), (arguments.out or Path(scratch)) / folder.name
            wall, cpu = time.perf_counter(), time.process_time()
            gym = gymc.build(source, out, gymc.BuildConfig(seed=arguments.seed))
            print(f"{folder.name}: built in {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s CPU)")
            print(*report(gym), sep="\n", flush=True)


if __name__ == "__main__":
    main()
