"""What a model's sentence must keep of the words that it restates."""

from __future__ import annotations

import re

from gymc.compiler.english import lexicon, word_lists

_WORD = re.compile(r"[$£€]?\d+(?:[.,:/]\d+)*%?|[^\W\d]+(?:['’][^\W\d]+)?")
_DENIAL = frozenset({"not", "no", "never", "neither", "nor", "none", "nothing", "nobody", "without"})
_WEIGHTLESS = frozenset({"a", "an", "the", "any", "that", "be", "do", "it", "there"})


def words_of(text: str) -> list[str]:
    spelt_out = re.sub(r"n['’]t\b", " not", text.lower().replace("cannot", "can not"))
    return _WORD.findall(spelt_out.replace("’", "'"))


def numbers(text: str) -> list[str]:
    """Each with the word after it, which is usually its unit."""
    words = [*words_of(text), ""]
    counts = (i for i, word in enumerate(words) if re.search(r"\d", word) or word in word_lists.NUMBER_WORDS)
    return sorted(f"{words[index]} {words[index + 1]}" for index in counts)


def denials(text: str) -> int:
    return sum(word in _DENIAL for word in words_of(text))


def lemmas(text: str) -> list[str]:
    """The words in their order, without inflection, articles, helping verbs or "not"."""
    bases = (_lemma(word) for word in words_of(text) if word not in ("not", "no"))
    return [base for base in bases if base not in _WEIGHTLESS]


def _lemma(word: str) -> str:
    """A trade's own verbs are in no dictionary, and are taken to be regular."""
    return lexicon.base(word) if lexicon.is_known(word) else re.sub(r"e?s$|e$", "", word)
