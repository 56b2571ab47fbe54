"""Which language a text is in."""

from __future__ import annotations

from collections import Counter

from gymc.compiler.reading.language.words import COMMON_WORDS

SAMPLE_CHARACTERS = 50_000


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the known language whose common words are most frequent. English on a tie."""
    counts = Counter(text[:SAMPLE_CHARACTERS].lower().split())
    return max(COMMON_WORDS, key=lambda language: sum(counts[word] for word in COMMON_WORDS[language]))
