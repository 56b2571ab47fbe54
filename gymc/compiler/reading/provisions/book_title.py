"""Finds the title of the whole document."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from gymc.compiler.reading.document import MINOR_RANK, Block, Kind
from gymc.compiler.reading.language.keywords import CONTENTS_WORDS, IMPRINT_WORDS, MONTH_WORDS, NOT_TITLE_WORDS
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import dangles, ends_clause, reads_as_title
from gymc.compiler.reading.numbering.sequence import LabelCandidate

_WORD = re.compile(r"[^\W\d_]{3,}|[\u3040-\ud7af]{2}")
_IMPRINT = re.compile(rf"{any_of(IMPRINT_WORDS)}|^copyright\W+(?:c\W+)?(?:\d{{4}}|by )|\(c\) ?\d{{4}}")


def choose_title(stated: str, printed: str, file_name: str) -> str:
    """The title in the file's properties, else the printed one, else the file's name."""
    return stated if could_be_title(stated) else printed or PurePosixPath(file_name).stem


def could_be_title(text: str) -> bool:
    """False for a code, a date, a copyright line, a placeholder, and a heading that any book might have."""
    lower = text.lower()
    if _IMPRINT.search(lower) or lower.strip(" .:") in CONTENTS_WORDS:
        return False
    return sum(map(str.isdigit, text)) <= sum(map(str.isalpha, text)) and bool(
        _words(text) - NOT_TITLE_WORDS - MONTH_WORDS
    )


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def printed_title(blocks: Sequence[Block], labels: Sequence[LabelCandidate]) -> str:
    """The most prominent heading near the start that is not a provision's, or else a short first line."""
    first_rule = next((each.index for each in labels if _begins_the_rules(each, labels, blocks)), len(blocks))
    provisions = {each.index for each in labels if each.label.division is None and not each.label.word}
    shown = [at for at in range(min(first_rule, 1000)) if blocks[at].kind is not Kind.ASIDE and at not in provisions]
    front = [at for at in shown[:40] if could_be_title(blocks[at].text)]
    headings = [at for at in front if blocks[at].kind is Kind.HEADING and len(blocks[at].text) < 200]
    if not headings:
        first = blocks[front[0]].text if front else ""
        return first if reads_as_title(first) and not ends_clause(first) else ""
    at = max(headings, key=lambda at: blocks[at].rank)
    title = blocks[at].text
    if not labels and _is_one_of_many(at, blocks):
        return ""
    if " " not in title and at - 1 in headings and blocks[at - 1].rank > max(1.5, 0.7 * blocks[at].rank):
        title = f"{blocks[at - 1].text} {title}"  # a cover may set each word in its own size
    while dangles(title) and (at := at + 1) in headings:
        title += " " + blocks[at].text
    return title


def _begins_the_rules(candidate: LabelCandidate, labels: Sequence[LabelCandidate], blocks: Sequence[Block]) -> bool:
    """A document's own number above its title does not, nor does the heading of the only part that it holds."""
    label, at = candidate.label, candidate.index
    is_one_of_several = sum(other.label.word == label.word for other in labels) > 1
    if label.division is not None:
        return label.parts == ((1, ""),) and is_one_of_several
    if label.word and candidate.heading and not at and len(labels) > 1:
        return is_one_of_several
    stands_alone = not label.word and label.end == len(blocks[at].text)
    return not (stands_alone and at + 1 < len(blocks) and blocks[at + 1].rank > max(candidate.rank, MINOR_RANK))


def _is_one_of_many(at: int, blocks: Sequence[Block]) -> bool:
    """Whether a heading comes after the text has begun, and is no more prominent than a later one."""
    follows_text = any(block.kind is Kind.TEXT and ends_clause(block.text) for block in blocks[:at])
    return follows_text and any(block.rank >= blocks[at].rank for block in blocks[at + 1 :])
