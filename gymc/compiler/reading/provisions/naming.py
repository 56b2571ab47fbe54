"""Gives every provision an id of its own, even where the numbering restarts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.provisions.drafts import ProvisionDraft


def unique_ids(provisions: Sequence[tuple[str, ProvisionDraft]]) -> dict[ProvisionDraft, str]:
    """The label if it is unique, else `Article II, Section 1` if that is, else `1.27 #2` for the second 1.27."""
    namesakes: defaultdict[str, list[ProvisionDraft]] = defaultdict(list)
    for label, draft in provisions:
        namesakes[label].append(draft)
    ids: dict[ProvisionDraft, str] = {}
    taken = Counter(namesakes.keys())
    for label, drafts in namesakes.items():
        if len(drafts) == 1:
            ids[drafts[0]] = label
            continue
        options = ([_qualified(label, draft, depth) for draft in drafts] for depth in (1, 2, 3))
        counted = [f"{label} #{number}" for number in range(1, len(drafts) + 1)]
        names = next((option for option in options if len(set(option)) == len(drafts)), counted)
        for draft, name in zip(drafts, names, strict=True):
            while taken[name] and name != label:
                name += "′"
            ids[draft] = name
            taken[name] += 1
    return ids


def _qualified(label: str, draft: ProvisionDraft, depth: int) -> str:
    labelled = [other.label for other in draft.above if other.label]
    # 3.2 already says that it is under 3, but not that it is in Part 3.
    above = [
        other for other in labelled if other.division is not None or not (draft.label and other.contains(draft.label))
    ]
    return ", ".join([*(other.printed for other in above[-depth:]), label])
