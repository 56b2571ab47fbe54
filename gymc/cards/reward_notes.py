"""What each reward does and does not measure, and what the attacks on it found, for both cards."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from gymc.types.rewards import RewardAudit, Trial

_FREE_TEXT = (
    "How much of the reference's content the response has, less for a changed modality, negation, number, actor or"
    " order, and for padding",
    "Meaning itself. It works on English words and their order, so it can mark a right paraphrase down or miss a fault",
)
_SHORT_ANSWER = (
    "Whether the one short answer given is right: yes, no, unknown, a choice, an amount or a phrase",
    "The reasoning, or whether the answer was a guess. A synonym of a phrase earns nothing",
)
SCORERS = {
    "verdict": (
        "The verdict. A right one earns 0.8, and 1 with an accepted citation or where the task asks for none",
        "The reasoning, or whether the verdict was a guess",
    ),
    "compute": ("Whether the one amount or date given is right, in any equal unit", "The working"),
    "question": _SHORT_ANSWER,
    "answer": _SHORT_ANSWER,
    "procedure": _FREE_TEXT,
    "statement": _FREE_TEXT,
    "locate": ("Whether the one rule named is right", "Applying a rule. Matching words can win it"),
    "definition": ("Whether the one meaning chosen is right", "Using the term. Matching words can win it"),
    "altered": ("Whether a changed quotation is told from an exact one", "Applying a rule, or what the change means"),
    "order": ("Whether the items are in the source's order", "Why that order matters"),
    "cloze": ("Whether the source's own word or number is given", "Applying a rule. A synonym earns nothing"),
    "lexical": (
        "Token F1 with the reference. Its parts safety, procedure and terminology, and the reward, all equal that F1",
        "Safety, procedure, terminology or any meaning. The reference negated or shuffled scores high",
    ),
    "countdown": (
        "Whether a legal expression makes the target. In a partial or tinyzero mode a wrong answer earns something too",
        "The working",
    ),
    "nerdle": (
        "Finding the secret in few valid tries, or after a history one guess that fits the hints. Other play earns at"
        " most 0.25",
        "Whether a guess was reasoned or lucky",
    ),
    "alphabet-sort": (
        "How alike each turn's list is to the sorted one, as text, raised to a power",
        "Order as such. The right names in a wrong order earn something",
    ),
}
"""By a scorer's name: what it measures, and what it does not."""
_OWN = ("Whatever its author's code does. gymc cannot say", "Unknown")

_WEIGHT = re.compile(r"^[\d.e+-]+ ")


def described(scorers: Mapping[str, str]) -> list[dict[str, Any]]:
    """A row for each scorer in `scorers`, which holds each family's as the ledger names it."""
    rows: dict[str, dict[str, Any]] = {}
    for family, label in scorers.items():
        terms = label.removesuffix(" harness=true").split(" + ")
        for term in terms:
            scorer = _WEIGHT.sub("", term) if len(terms) > 1 else term
            name = scorer.partition("/")[0]
            measures, misses = SCORERS.get(name, _OWN)
            row = {"scorer": scorer, "name": name, "own": name not in SCORERS, "measures": measures, "misses": misses}
            weight = term.removesuffix(scorer).strip()
            rows.setdefault(scorer, row | {"families": []})["families"].append(
                f"{family} (weight {weight})" if weight else family
            )
    return list(rows.values())


def attacked(audit: RewardAudit | None) -> dict[str, Any]:
    """For each family the trial of each kind that did worst, and the trials that did not pass."""
    trials = audit.trials if audit else ()

    def worst(family: str, kind: str) -> dict[str, Any] | None:
        own = [trial for trial in trials if (trial.family, trial.kind) == (family, kind)]
        choose = min if kind in ("reference", "rewording") else max
        return choose(own, key=_mean).model_dump() if own else None

    return {
        "families": {
            family: {kind: worst(family, kind) for kind in ("reference", "rewording", "attack", "blind")}
            for family in dict.fromkeys(trial.family for trial in trials)
        },
        "accepted": [trial.model_dump() for trial in trials if trial.accepted],
        "strict": [trial.model_dump() for trial in trials if not (trial.passed or trial.accepted)],
    }


def _mean(trial: Trial) -> float:
    return trial.mean
