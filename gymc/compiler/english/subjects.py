"""The subject of a duty: whether it is one plain noun phrase, and its number."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import head_index, indefinite
from gymc.compiler.english.tokens import (
    COMMA,
    NotUnderstoodError,
    Words,
    find,
    has,
    has_phrase,
    low_at,
    require_plain,
    starts,
    supplied,
)

_COUNTING = {
    "one",
    "both",
    "either",
    "neither",
    "some",
    "most",
    "many",
    "several",
    "none",
    "more",
    "fewer",
    "other",
    "half",
    "someone",
    "somebody",
    "something",
}


@dataclass(frozen=True)
class NounSubject:
    words: Words
    """As a scenario names it: "each pilot" becomes "a pilot"."""
    many: bool
    head: str
    negative: bool = False
    """It was "no pilot"."""
    universal: bool = False
    """It is "all pilots", which is denied by "not all pilots"."""
    existential: bool = False
    """It was "a pilot" in the rule itself, where one pilot may be enough."""
    counted: bool = False
    """It is "both pilots", and only the whole sentence can be denied."""
    denied: NounSubject | None = None
    """What takes its place in a denial, as "fewer than two pilots" does for "at least two pilots"."""

    @property
    def is_person(self) -> bool:
        return names_a_person(self.head)


def names_a_person(noun: str) -> bool:
    noun = lexicon.singular(noun)
    return noun in word_lists.PEOPLE | word_lists.SUBJECT_PRONOUNS or noun.endswith(word_lists.AGENT_ENDINGS)


def read_subject(words: Words, *, pronoun_allowed: bool = False) -> NounSubject:
    """Abstains unless the words are one noun phrase that makes sense with no sentence before it."""
    require_plain(words)
    first = words[0].low
    if starts(words, "at least"):
        return _at_least(words)
    if first == "both" and not has(words, {"and"}):
        rest = words[1 + (low_at(words, 1) == "of") :]
        return replace(read_subject(rest), words=lexicon.uncapitalised(words), many=True, counted=True)
    if starts(words, "all of the"):
        words = [words[0], *words[2:]]
    existential = first in ("a", "an")
    if first in ("nobody", "anyone", "everyone") or (first, low_at(words, 1)) == ("no", "one"):
        rest = words[2 if first == "no" else 1 :]
        words = [words[0].as_("no" if first.startswith("no") else "a"), *supplied("person"), *rest]
        first = words[0].low
    if (
        first != "you"
        and not pronoun_allowed
        and first in word_lists.SUBJECT_PRONOUNS | (word_lists.DEFINITE - {"the", "your"})
    ):
        raise NotUnderstoodError("its subject refers to an earlier sentence")
    _require_noun_phrase(words)
    head = words[head_index(words)].low
    if (lexicon.is_participle(head) and not lexicon.is_noun(head)) or any(a.low == b.low for a, b in pairwise(words)):
        raise NotUnderstoodError("its subject is not a plain noun phrase")
    many = _is_plural(words, head)
    words = lexicon.uncapitalised(words)
    # One pilot can keep a duty of each pilot, but making an effort is not making every effort.
    universal = first in ("all", "enough") or (first == "every" and head not in word_lists.PEOPLE)
    if first in ("no", "each", "every", "any") and not universal:
        words = indefinite(words)
    last_comma = max((index for index, word in enumerate(words) if word.text == ","), default=-1)
    if last_comma > 0 and low_at(words, last_comma + 1) in word_lists.PREPOSITIONS | {"whether", "including"}:
        words = [*words, COMMA]
    return NounSubject(words, many, head, negative=first == "no", universal=universal, existential=existential)


def _at_least(words: Words) -> NounSubject:
    number, rest = low_at(words, 2), words[3:]
    things = rest and rest[0].low not in word_lists.FUNCTION_WORDS | word_lists.UNITS | word_lists.UNIT_SYMBOLS | {"or"}
    if not (things and (number in word_lists.NUMBER_WORDS or number.isdigit())) or has(rest, {"and", "each", "every"}):
        raise NotUnderstoodError("its subject counts people or things")
    many, head = number not in ("one", "1"), read_subject([*supplied("the"), *rest]).head
    if lexicon.is_plural(head) != many:
        raise NotUnderstoodError("its subject counts people or things")
    fewer = [*supplied("fewer than"), *words[2:]] if many else [*supplied("no"), *rest]
    return NounSubject(lexicon.uncapitalised(words), many, head, counted=True, denied=NounSubject(fewer, many, head))


def _require_noun_phrase(words: Words) -> None:
    first, second = words[0].low, low_at(words, 1)
    second = "" if (second, low_at(words, 2)) == ("other", "than") and first not in word_lists.DETERMINERS else second
    counted = any(low in _COUNTING or low in word_lists.NUMBER_WORDS or low[:1].isdigit() for low in (first, second))
    if (counted and first != "the" and (first, second) != ("all", "other")) or (
        first in word_lists.DETERMINERS and second in ("of", "")
    ):
        raise NotUnderstoodError("its subject counts people or things")
    opener = first in word_lists.DETERMINERS | word_lists.SUBJECT_PRONOUNS or (
        first[0].isalpha()
        and first not in word_lists.FUNCTION_WORDS | {"there", "once", "since", "until", "while", "then", "thus"}
        and not ((lexicon.is_adverb(first) and not _opens_a_compound(words)) or second in word_lists.DETERMINERS)
        and not (lexicon.is_gerund(first) and lexicon.singular(second) not in word_lists.PEOPLE | word_lists.APPARATUS)
    )
    main = words[: find(words, word_lists.RELATIVES, 1)]
    if has(main[1 : find(main, word_lists.PREPOSITIONS)], {"each", "every"}) or (
        first in ("each", "every") and has(main[: find(main, word_lists.PREPOSITIONS)], {"and"})
    ):
        raise NotUnderstoodError("its subject counts people or things")
    if (
        not opener
        or words[-1].low in word_lists.FUNCTION_WORDS - word_lists.SUBJECT_PRONOUNS
        or _hides_a_clause(words, main)
    ):
        raise NotUnderstoodError("its subject is not a plain noun phrase")
    if has(words, word_lists.CONDITION_MARKERS | {"because"}):
        raise NotUnderstoodError("its subject is not a plain noun phrase")
    commas = [index for index, word in enumerate(words) if word.text == ","]
    aside = len(commas) == 1 and low_at(words, commas[0] + 1) in ("as", "including")
    if commas and not aside and not has(words[commas[-1] :], word_lists.CONJUNCTIONS):
        raise NotUnderstoodError("its subject is not a plain noun phrase")


def _opens_a_compound(words: Words) -> bool:
    """ "Locally grown fruit" is one noun phrase. In "normally parked boats" the adverb may be the sentence's."""
    of_the_sentence = words[0].low in word_lists.HEDGES | word_lists.ADVERBS | word_lists.SENTENCE_ADVERBS
    return not of_the_sentence and lexicon.is_participle(low_at(words, 1)) and lexicon.is_noun(low_at(words, 2))


def _hides_a_clause(words: Words, main: Words) -> bool:
    """A verb or a second subject before the modal, as in "the rule says that a pilot must"."""
    if len(main) < len(words) and low_at(words, len(main) + 1) in word_lists.DETERMINERS | word_lists.SUBJECT_PRONOUNS:
        return True
    verbs = [i for i, word in enumerate(words) if word.low in word_lists.AUXILIARIES]
    after = word_lists.CONJUNCTIONS | word_lists.RELATIVES | word_lists.AUXILIARIES | {"to"}
    if any(words[index - 1].low not in after for index in verbs[1:]):
        return True
    for index, word in enumerate(words[1:], 1):
        before = words[index - 1].low
        linked = (
            before in word_lists.FUNCTION_WORDS or before in (",", "out", "up", "down") or lexicon.is_gerund(before)
        )
        linked = linked or low_at(words, index - 2) == "having"
        if word.low in word_lists.SUBJECT_PRONOUNS and before != "or":
            return True
        if index >= len(main):
            if word.low in word_lists.CONJUNCTIONS and low_at(words, index + 1) in word_lists.DETERMINERS:
                return True
        elif (
            word.low in word_lists.AUXILIARIES | {"not", "no"}
            or (word.low in word_lists.DETERMINERS and not linked)
            or (lexicon.is_third_person(word.low) and not lexicon.is_noun(word.low))
        ):
            return True
    return False


def _is_plural(words: Words, head: str) -> bool:
    main = words[: find(words, word_lists.RELATIVES | {"including"}, 1)]
    before_modifiers = main[: find(main, word_lists.PREPOSITIONS)]
    if lexicon.is_plural(head) and lexicon.is_gerund(low_at(words, (after_head := head_index(words) + 1))):
        before_modifiers = before_modifiers[:after_head]
    joined = any(word.low == "and" and low_at(main, i + 1) in word_lists.DETERMINERS for i, word in enumerate(main))
    if words[0].low in ("a", "an", "each", "every") and not joined:
        return False
    if (words[0].low == "all" or has_phrase(before_modifiers, "or other")) and lexicon.is_plural(head):
        return True
    if (last_or := max((i for i, word in enumerate(before_modifiers) if word.low == "or"), default=None)) is not None:
        return lexicon.is_plural(words[head_index(words, last_or + 1)].low)
    if joined or not has(before_modifiers, {"and"}):
        return joined or lexicon.is_plural(head)
    if lexicon.is_gerund(before_modifiers[-1].low):
        raise NotUnderstoodError("cannot tell whether its subject is one thing or several")
    return not _is_one_title(before_modifiers, head)


def _is_one_title(words: Words, head: str) -> bool:
    """ "The health and safety officer" is one person, and "the cook and first mate" are two."""
    last = words[-1].low
    compound = len(words) - (find(words, {"and"}) or 0) > 2 and lexicon.is_noun(words[-2].low)
    one_person = names_a_person(last) and last not in word_lists.MASS_NOUNS and not lexicon.is_plural(last)
    return compound and one_person and not (names_a_person(head) or has(words, {","}))
