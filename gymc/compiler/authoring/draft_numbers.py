"""Compare the numbers of a drafted rule with those that its text prints."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from gymc.compiler.authoring.expressions import Fields
from gymc.compiler.authoring.fragments import TextFragment
from gymc.compiler.english import word_lists
from gymc.compiler.rules.dimensions import CLOCK
from gymc.compiler.rules.nodes import DATE
from gymc.compiler.rules.program import Provision

_NUMBER = re.compile(r"\d+(?:[.,]\d+|[ \xa0\u202f]\d{3}(?!\d))*")
_NOT_A_QUANTITY = re.compile(
    r"(?:§+|\b(?:sections?|parts?|rules?|articles?|paragraphs?|chapters?|annex|table|abs\.|absatz|satz|nr\.|anlage))"
    r" ?\d[\d.]*\w?|(?<=\))\(\d+\)|\d+(?:\.\d+){2,}|\d+(?:st|nd|rd|th)\b|\b[^\W\d]+-?\d+|"
    r"\d\d?[:.]\d\d ?(?:[ap]\.?m|uhr)|\d\d?:\d\d|\d\d? ?[ap]\.?m\b|https?://\S+",
    re.IGNORECASE,
)
_SECOND_UNIT = re.compile(r"(\d[\d.,]* ?[^\d()/]{1,30}?) ?(?:\(\d[^()]{1,40}\)|/ ?\d[\d.,]*)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_WORDS = {
    **word_lists.NUMBER_WORDS,
    **{word: number for number, word in enumerate(_ORDINALS, 1)},
    "twice": 2,
    "double": 2,
    "both": 2,
    "half": 2,
}


def unprinted_numbers(rule: Provision, item: Fields, fragments: Sequence[TextFragment]) -> list[str]:
    """The values in the rule's logic that neither its text nor the titles above that give."""
    text = " ".join([rule.text, *(each.provision.title or each.provision.label for each in fragments)])
    printed, spelt = _values(text) | {Fraction(0), Fraction(1)}, item.get("spelt")
    for digits, words in spelt.items() if isinstance(spelt, dict) else ():
        printed |= _values(digits) if str(words).casefold() in text.casefold() else set()
    literals = (
        node
        for tree in rule.trees
        for node in tree.walk(through_names=False)
        if node.op == "literal" and node.kind.sort != "choice" and node.unit is not CLOCK
    )
    extra = (
        node.name
        for node in literals
        for digits in _NUMBER.findall(node.name)[: None if node.kind == DATE else 1]
        if Fraction(digits.replace(",", "")) not in printed
    )
    return list(dict.fromkeys(extra))


def unused_numbers(fragment: TextFragment, written: Iterable[str]) -> list[str]:
    """Its figures that `written` lacks. A citation is none, and nor is a value that is repeated in another unit."""
    used, text = _values(" ; ".join(written)) | {Fraction(0), Fraction(1)}, fragment.text
    for link in fragment.provision.references:
        start, end = max(0, link.start - fragment.start), max(0, link.end - fragment.start)
        text = text[:start] + " " * len(text[start:end]) + text[end:]
    text = _SECOND_UNIT.sub(lambda pair: "" if used & _values(pair[0]) - {0, 1} else pair[0], text)
    figures = _NUMBER.findall(_NOT_A_QUANTITY.sub(" ", text))
    return list(dict.fromkeys(digits for digits in figures if used.isdisjoint(_values(digits))))


def _values(text: str) -> set[Fraction]:
    """Every way to read its numbers: 1.500 is one and a half, or in German fifteen hundred."""
    found = {Fraction(_WORDS[word]) for word in re.findall(r"\w+", text.lower()) if word in _WORDS}
    for digits in (each[:40] for each in _NUMBER.findall(text)):
        joined = re.sub(r"\s", "", digits)
        english = joined.replace(",", "") if re.fullmatch(r"\d+(?:,\d{3})*(?:\.\d+)?", joined) else ""
        continental = joined.replace(".", "") if re.fullmatch(r"\d+(?:\.\d{3})*(?:,\d+)?", joined) else ""
        for reading in (english, continental.replace(",", "."), *(digits.split() if joined != digits else ())):
            with suppress(ValueError):
                found.add(Fraction(reading))
    return found
