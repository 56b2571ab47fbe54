"""Whether words finish a sentence, introduce a list or name something."""

from __future__ import annotations

import re

from gymc.compiler.reading.language.keywords import CONJUNCTIONS, JOINING_WORDS, LEAD_IN_WORDS, MODAL_WORDS, VERB_WORDS

_CLOSERS = "\"'”’“»)]⁰¹²³⁴⁵⁶⁷⁸⁹* "
_WORD = re.compile(r"[^\W\d_]+")
MAX_TITLE_WORDS = 14


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", "。"))


def ends_clause(text: str) -> bool:
    """Whether a paragraph or a list item could end here."""
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", "。", ":", "：", ";", "；", "—", "–", "--")) or ends_item(
        text
    )


def ends_item(text: str) -> bool:
    """Whether the words end as an item does that another follows: with `;`, or `; and`."""
    before, _, last = text.rpartition(" ")
    return text.endswith(";") or (last.rstrip(",") in CONJUNCTIONS and before.endswith((";", ",")))


def dangles(text: str) -> bool:
    """Whether the words plainly go on."""
    return text.endswith((",", "-", "§")) or text.rpartition(" ")[2] in JOINING_WORDS


def introduces(text: str) -> bool:
    """Whether a list after these words completes them."""
    return not ends_sentence(text) or not LEAD_IN_WORDS.isdisjoint(_WORD.findall(text.rpartition(". ")[2].lower()))


def has_verb(text: str) -> bool:
    return not VERB_WORDS.isdisjoint(_WORD.findall(text.lower()))


def has_modal(text: str) -> bool:
    return not MODAL_WORDS.isdisjoint(_WORD.findall(text.lower()))


def reads_as_title(text: str) -> bool:
    """Short, capitalised, and not a statement."""
    first = _WORD.search(text)
    return (
        first is not None
        and text.count(" ") < MAX_TITLE_WORDS
        and not (first.start() == 0 and first[0][0].islower())
        and not text.endswith(";")
        and not dangles(text)
        and not has_verb(text)
    )


def is_title_case(text: str) -> bool:
    """Whether every word of substance has a capital."""
    words = [word for word in _WORD.findall(text) if len(word) > 3 and word not in JOINING_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)
