"""A model rewords the sentences of a pair of twins. The facts, and so the answers, stay as they were."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from gymc.compiler.authoring.proposals import faithfulness
from gymc.compiler.authoring.proposals.replies import RefusedError, Replies, is_one_line, parsed
from gymc.compiler.tasks.draft import Draft, as_twins
from gymc.compiler.tasks.split_audit import ACCEPTED
from gymc.seeds import digest, random_for
from gymc.types.frozen import Frozen

PROMPT = """Reword each of these sentences in natural, plain English. Keep its meaning exactly: the same nouns and \
verbs in the same order, the same numbers and units, and every "not", "or", "before", "after" and "it is not known \
whether". Add nothing, and do not judge what is told. Where two sentences differ in one point, let their rewordings \
differ in that point alone. Reply with one JSON object and nothing else, with one sentence for each of these:

"""
MOST_CHANGED = 0.25
"""The share of a sentence's words of substance that may be lost, and that may be new."""

_BREAK = re.compile(r"(?<=[a-z\d)]{2}\.) (?=[A-Z])")


class Rewording(Frozen):
    sentences: tuple[str, ...]


class Reworder:
    """The model never sees the rule, an answer, or which twin a sentence is from."""

    def __init__(self, replies: Replies, *, share: float, seed: int) -> None:
        self._replies, self._share, self._seed = replies, share, seed
        self.outcomes: dict[str, str] = {}
        """By the id of each draft that was sent."""

    def reworded(self, drafts: Sequence[Draft]) -> list[Draft]:
        chosen = [draft for draft in drafts if self._replies and self._is_chosen(draft)]
        prompts = [PROMPT + json.dumps({"sentences": _sentences(draft)}, ensure_ascii=False) for draft in chosen]
        new = {}
        for draft, reply in zip(chosen, self._replies.to(prompts), strict=True):
            try:
                new[draft.id] = retold(draft, parsed(Rewording, reply).sentences)
                self.outcomes[draft.id] = ACCEPTED
            except RefusedError as error:
                self.outcomes[draft.id] = str(error)
        return [new.get(draft.id, draft) if new else draft for draft in drafts]

    def _is_chosen(self, draft: Draft) -> bool:
        twins = draft.family == "verdict" and len(draft.tasks) == 2
        return twins and random_for(self._seed, "reword", draft.id).random() < self._share


def _sentences(draft: Draft) -> list[str]:
    return sorted({sentence for task in draft.tasks for sentence in _BREAK.split(task.scenario)})


def retold(draft: Draft, rewordings: Sequence[str]) -> Draft:
    """A sentence that the twins share is reworded once, so it cannot come to differ between them."""
    if len(rewordings) != len(sentences := _sentences(draft)):
        raise RefusedError("has another number of sentences")
    new = dict(zip(sentences, (sentence.strip() for sentence in rewordings), strict=True))
    for old, sentence in new.items():
        _require_same_facts(old, sentence, draft.passage)
    told = [" ".join(new[sentence] for sentence in _BREAK.split(task.scenario)) for task in draft.tasks]
    if told == [task.scenario for task in draft.tasks]:
        raise RefusedError("changes nothing")
    if told[0] == told[1] or not _difference(*told) <= _difference(*(task.scenario for task in draft.tasks)):
        raise RefusedError("the twins no longer differ in their one fact alone")
    tasks = (
        task.model_copy(
            update={
                "task_id": f"{task.family}-{digest(task.task_id, scenario)[:12]}",
                "scenario": scenario,
                "origin": "model-reworded" if task.origin == "built-in" else f"{task.origin}, model-reworded",
            }
        )
        for task, scenario in zip(draft.tasks, told, strict=True)
    )
    return replace(draft, tasks=as_twins(*tasks))


def _difference(one: str, other: str) -> Counter[str]:
    """How many words of substance and how many denials the one has and the other lacks."""
    first, second = (Counter(faithfulness.substance(text)) for text in (one, other))
    differing = Counter({"words": ((first - second) + (second - first)).total()})
    differing["denials"] = abs(faithfulness.denials(one) - faithfulness.denials(other))
    return differing


def _require_same_facts(old: str, new: str, passage: str) -> None:
    if not (new.endswith(".") and is_one_line(new.translate(dict.fromkeys(map(ord, set(old) - {" "}))))):
        raise RefusedError("is not a plain sentence")
    if faithfulness.numbers(new) != faithfulness.numbers(old):
        raise RefusedError("changes a number or a unit")
    if faithfulness.denials(new) != faithfulness.denials(old) or faithfulness.pivots(new) != faithfulness.pivots(old):
        raise RefusedError("changes a negation or a word of logic")
    if faithfulness.giveaways(new) - faithfulness.giveaways(old):
        raise RefusedError("gives a verdict away")
    before, after = faithfulness.substance(old), faithfulness.substance(new)
    # No check can tell a synonym from an opposite, so the words that the rule turns on stay, and in their order.
    terms = set(faithfulness.substance(passage))
    if [word for word in before if word in terms] != [word for word in after if word in terms]:
        raise RefusedError("changes or reorders words of the rule")
    kept = sum(block.size for block in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())
    if max(len(before), len(after)) - kept > max(1, MOST_CHANGED * len(before)):
        raise RefusedError("changes too many words")
    if _denied(old, terms) != _denied(new, terms):
        raise RefusedError("changes a negation or a word of logic")


def _denied(sentence: str, terms: set[str]) -> list[int]:
    """For each "not", how many of the rule's words stand before it, which fixes what it denies."""
    heads = re.split(r"\bnot\b|n['’]t\b", sentence)[:-1]
    return [sum(word in terms for word in faithfulness.substance(head)) for head in heads]
