"""Pair the rules of two editions, and say how the words of each pair differ."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gymc.types.frozen import Frozen
from gymc.types.rule import Rule

LIKENESS = 0.6
"""The least share of their words that two rules with different numbers have in common, to be one rule."""

_WORD = re.compile(r"[$£€¥]?\d+(?:[.,:]\d+)*%?|\w+(?:['’-]\w+)*|\S")


class Edit(Frozen):
    old: str
    new: str


class RuleChange(Frozen):
    old: str
    new: str
    """The rule's id in each edition."""
    edits: tuple[Edit, ...]
    """Each with the word after it, so that a number has its unit."""


def paired(old: Sequence[Rule], new: Sequence[Rule]) -> list[tuple[Rule, Rule]]:
    """In the new edition's order. Equal words count before an equal number, since inserting a rule moves numbers."""
    words = {id(rule): _WORD.findall(f"{rule.title} {rule.text}") for rule in (*old, *new)}
    counterparts: dict[str, Rule] = {}
    alike: defaultdict[tuple[str, ...], list[Rule]] = defaultdict(list)
    for rule in old:
        alike[tuple(words[id(rule)])].append(rule)
    for any_id in (False, True):
        for rule in (rule for rule in new if rule.id not in counterparts):
            same = alike[tuple(words[id(rule)])]
            if found := next((each for each in same if any_id or each.id == rule.id), None):
                counterparts[rule.id] = found
                same.remove(found)
    left = {rule.id: rule for rules in alike.values() for rule in rules}
    ranked = []
    for rule in (rule for rule in new if rule.id not in counterparts):
        matcher = SequenceMatcher(None, b=words[id(rule)], autojunk=False)
        for other in left.values():
            matcher.set_seq1(words[id(other)])
            least = LIKENESS / 2 if other.id == rule.id else LIKENESS
            if matcher.quick_ratio() >= least and (ratio := matcher.ratio()) >= least:
                ranked.append((-ratio, other.id != rule.id, rule.id, other.id))
    for *_, name, earlier in sorted(ranked):
        if name not in counterparts and earlier in left:
            counterparts[name] = left.pop(earlier)
    return [(counterparts[rule.id], rule) for rule in new if rule.id in counterparts]


def edits(old: Rule, new: Rule) -> Iterator[Edit]:
    if old.title != new.title:
        yield Edit(old=old.title, new=new.title)
    before, after = (list(_WORD.finditer(rule.text)) for rule in (old, new))
    matcher = SequenceMatcher(None, [word[0] for word in before], [word[0] for word in after], autojunk=False)
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            more = old_end < len(before) and before[old_end][0][0].isalpha()
            yield Edit(old=_text(before[old_start : old_end + more]), new=_text(after[new_start : new_end + more]))


def _text(words: Sequence[re.Match[str]]) -> str:
    return " ".join(words[0].string[words[0].start() : words[-1].end()].split()) if words else ""
