"""The skipped sentences that a model is asked about: those that mean the same in and out of their rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.english.segmentation import all_sentences
from gymc.compiler.extraction.extract import Skipped
from gymc.types.rule import Rule

MARK = "#model-"
"""In the id of a proposed norm."""

# The extractor skipped these for what stands round them, or as no duty. No reading of the words alone mends that.
_BEYOND_THE_WORDS = re.compile(
    r"exception to|permi|earlier sentence|several rules|not a duty|conduct|advice|alternatives|rule of thumb|"
    r"stands for|points at|heading|counts"
)
_MODAL = re.compile(r"\b(?:must|shall|may|should)\b")
_EXCUSES = re.compile(
    r"\b(?:notwithstanding|however|nevertheless|need not|exempt\w*|waive\w*|not required|instead|not apply|"
    r"exceptions?|may deviate|appl(?:y|ies) only|may(?! not)|(?:is|are) (?:allowed|permitted))\b",
    re.IGNORECASE,
)
_BAN = re.compile(r"\bno [\w -]{1,60} may\b", re.IGNORECASE)
_SETS_A_SCENE = re.compile(r"\b(?:if|when|whenever|unless|in case|in the event)\b", re.IGNORECASE)


@dataclass(frozen=True)
class SkippedSentence:
    id: str
    rule: Rule
    path: str
    start: int
    text: str

    @property
    def citation(self) -> str:
        return self.rule.label + self.path


def candidates(rules: Sequence[Rule], skipped: Sequence[Skipped]) -> Iterator[SkippedSentence]:
    """Whole sentences with no lead-in and no list, which nothing in or above their rule, or citing it, may excuse."""
    by_id = {rule.id: rule for rule in rules}
    excusing = [rule for rule in rules if _excuses(rule.text)]
    excused = {link.rule for rule in excusing for link in rule.references} | {rule.parent for rule in excusing}
    starts = {(s.rule, s.span.start) for s in skipped if not _BEYOND_THE_WORDS.search(s.reason)}
    for rule in rules:
        above = by_id[rule.parent].text if rule.parent in by_id else ""
        if rule.id in excused or _SETS_A_SCENE.search(above) or above.endswith((":", "—")):
            continue
        for number, (clause, start, end) in enumerate(all_sentences(rule), 1):
            text = rule.text[start:end]
            if (rule.id, start) not in starts or clause not in rule.clauses or not text.endswith("."):
                continue
            if len(_MODAL.findall(text)) != 1:
                continue
            led_in = any(rule.text[c.start : c.end].endswith((":", "—")) and not c.children for c in rule.clauses)
            in_a_scene = _SETS_A_SCENE.search(rule.text, clause.start, start)
            if not (clause.children or led_in or in_a_scene or _excuses(f"{rule.text[:start]} {rule.text[end:]}")):
                yield SkippedSentence(f"{rule.id}{clause.path}{MARK}{number}", rule, clause.path, start, text)


def _excuses(text: str) -> bool:
    return _EXCUSES.search(_BAN.sub("", text)) is not None
