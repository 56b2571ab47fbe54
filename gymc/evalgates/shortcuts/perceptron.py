"""A linear classifier in whole numbers, so that every machine and every release fits the same one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from gymc.seeds import random_for

EPOCHS = 12


class Perceptron:
    """Averaged, with a margin of one update. `examples` are pairs of features and a label."""

    def __init__(self, examples: Sequence[tuple[Collection[str], str]]) -> None:
        labels = sorted({label for _, label in examples})
        weights: dict[str, defaultdict[str, int]] = {label: defaultdict(int) for label in labels}
        self._sums: dict[str, defaultdict[str, int]] = {label: defaultdict(int) for label in labels}
        order, rng, steps_left = list(examples), random_for("perceptron"), EPOCHS * len(examples)
        for _ in range(EPOCHS if len(labels) > 1 else 0):
            order.sort(key=lambda _: rng.random())
            for features, label in order:
                scores = {name: sum(map(own.__getitem__, features)) for name, own in weights.items()}
                rival = max((name for name in labels if name != label), key=scores.__getitem__)
                if scores[label] - scores[rival] <= 2 * len(features):
                    for name, sign in ((label, 1), (rival, -1)):
                        for feature in features:
                            weights[name][feature] += sign
                            self._sums[name][feature] += sign * steps_left
                steps_left -= 1

    def choose(self, features: Collection[str], labels: Sequence[str]) -> str | None:
        """The likeliest of `labels`, or None if it was fitted on none of them."""
        known = [label for label in labels if label in self._sums]
        return max(known, key=lambda label: sum(self._sums[label].get(name, 0) for name in features), default=None)
