"""Words that can stand in another's place and leave the sentence well formed, learned from the book itself."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from gymc.compiler.english import lexicon, word_lists

WORD = re.compile(r"(?<![\w'’/-])[^\W\d_]{2,}(?![\w'’/-])")
COMMONEST = 40
"""This many of a book's words are taken for its grammar, whatever the language."""

# Changes that turn a sentence's meaning and keep its grammar. Each works both ways, so neither word marks a change.
OPPOSITES = {
    "en": "must/may shall/may before/after and/or more/less above/below with/without minimum/maximum least/most "
    "left/right inside/outside higher/lower first/last front/rear upper/lower greater/less earlier/later day/night",
    "de": "muss/darf muß/darf müssen/dürfen vor/nach und/oder mehr/weniger über/unter mindestens/höchstens",
    "fr": "doit/peut doivent/peuvent avant/après et/ou plus/moins avec/sans minimum/maximum",
    "es": "debe/puede deben/pueden antes/después más/menos con/sin mínimo/máximo",
}
# "Between A or B" and "no person must" would give a change away.
_PAIRED = re.compile(
    r"\b(?:between|both|either|whether|neither|no|one or|or (?:more|less|not)|zwischen|entweder|entre)\b", re.IGNORECASE
)
_BOUND = {"and", "or", "und", "oder", "et", "ou", "must", "may", "shall"}

Edit = tuple[re.Match[str], list[str]]
"""A word, and those that may replace it, each as often as the book has it there."""


class Substitutes:
    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._english = language == "en"
        self._opposites: defaultdict[str, list[str]] = defaultdict(list)
        for one, _, other in (pair.partition("/") for pair in OPPOSITES.get(language, "").split()):
            self._opposites[one].append(other)
            self._opposites[other].append(one)
        uses = [(*_neighbours(word), word[0]) for text in texts for word in WORD.finditer(text)]
        self.counts = Counter(word for *_, word in uses)
        self._grammar = word_lists.FUNCTION_WORDS if self._english else dict(self.counts.most_common(COMMONEST))
        self._after = {(left, word) for left, _, word in uses}
        self._before = {(word, right) for _, right, word in uses}
        self._fitting: defaultdict[Hashable, list[str]] = defaultdict(list)
        for left, right, word in uses:
            if self.has_substance(word):
                for context in ((left, right), (left, None), (None, None)):
                    self._fitting[context, self._shape(word)].append(word)

    def has_substance(self, word: str) -> bool:
        logical = self._english and word.lower() in word_lists.LOGICAL
        return len(word) > 3 and word.lower() not in self._grammar and not logical

    def opposites(self, text: str) -> Iterator[Edit]:
        """Only where the book has the opposite beside the same words."""
        for word in WORD.finditer(text):
            left, right = _neighbours(word)
            if word[0] in self._opposites and not (word[0] in _BOUND and _PAIRED.search(text)):
                others = [o for o in self._opposites[word[0]] if o in _BOUND or o not in WORD.findall(text)]
                if fitting := [o for o in others if (left, o) in self._after and (o, right) in self._before]:
                    yield word, fitting

    def others(self, text: str, neighbours: int) -> Iterator[Edit]:
        """Words of the same form that the book has between the same two words, beside each, or anywhere."""
        present = set(WORD.findall(text.lower()))
        for word in WORD.finditer(text):
            if self.has_substance(word[0]):
                left, right = _neighbours(word)
                context = (left if neighbours else None, right if neighbours == 2 else None)
                candidates = self._fitting.get((context, self._shape(word[0])), [])
                # A repeated word would give the change away. A long list is thinned evenly, to keep the time linear.
                spread = candidates[:: 1 + len(candidates) // 100]
                if neighbours == 1 and not self._is_plain_noun(left, word[0], right):
                    spread = [other for other in spread if (other, right) in self._before]
                if fitting := [other for other in spread if other.lower() not in present]:
                    yield word, fitting

    def _is_plain_noun(self, left: str, word: str, right: str) -> bool:
        """A noun that is a whole phrase with its article, so that any other such noun fits there."""
        if not self._english or left not in ("the", "a", "an") or lexicon.is_noun(right.rstrip(".,;:")):
            return False
        return lexicon.is_noun(word) and not lexicon.is_adjective(word)

    def _shape(self, word: str) -> Hashable:
        form = _english_form(word.lower()) if self._english else word[-2:]
        return word.isupper(), word[0].isupper(), form


@cache
def _english_form(word: str) -> Hashable:
    if not lexicon.is_known(word):
        return word[-3:]
    kinds = (lexicon.is_noun, lexicon.is_plural, lexicon.is_base_verb, lexicon.is_third_person, lexicon.is_participle)
    more = (lexicon.is_gerund, lexicon.is_adjective, lexicon.is_adverb)
    return word[0] in "aeiou", word in word_lists.MASS_NOUNS, *(kind(word) for kind in (*kinds, *more))


def _neighbours(word: re.Match[str]) -> tuple[str, str]:
    before, after = word.string[max(0, word.start() - 30) : word.start()], word.string[word.end() : word.end() + 30]
    return "".join(before.split()[-1:]).lower(), "".join(after.split()[:1]).lower()
