"""Which language a text is in, if any."""

from __future__ import annotations

import re
from collections import Counter

from gymc.compiler.reading.language.keywords import COMMON_WORDS

SAMPLE_CHARACTERS = 50_000

_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00\x01\x03-\x08\x0e-\x1f\x80-\x9f\ufffd\ue000-\uf8ff]")
_ANY_COMMON_WORD = frozenset(word for words in COMMON_WORDS.values() for word in words if len(word) > 1)


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the known language whose common words are most frequent. English on a tie."""
    counts = Counter(text[:SAMPLE_CHARACTERS].lower().split())
    return max(COMMON_WORDS, key=lambda language: sum(counts[word] for word in COMMON_WORDS[language]))


def is_garbage(text: str) -> bool:
    """Whether this is what a font with a broken character map yields: unmapped codes, or letters that spell nothing."""
    words = text[:1500].lower().split()
    printed = "".join(words)
    if len(printed) - len(_UNMAPPED.sub("", printed)) > max(5, 0.15 * len(printed)):
        return True
    if len(printed) < 100 or sum(word in _ANY_COMMON_WORD for word in words) > 0.04 * len(words):
        return False
    latin = re.findall("[a-zà-ÿ]", printed)
    symbols = re.findall(r"[!\"#$%&'*+;<=>?@\[\\\]^`{}~¡-¿]", printed)
    vowels = re.findall("[aeiouyà-æè-ïò-öø-ü]", printed)
    return len(symbols) > 0.25 * len(printed) or (len(latin) > 0.5 * len(printed) and len(vowels) < 0.24 * len(latin))
