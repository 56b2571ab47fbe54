"""Turn the clause that an author gave for a fact into a denial, a duty or a sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from gymc.compiler.english import lexicon, word_lists

_UNSAFE = (
    word_lists.NEGATIONS
    | word_lists.CONJUNCTIONS
    | word_lists.UNIVERSAL
    | {
        "some",
        "someone",
        "somebody",
        "something",
        "both",
        "either",
        "only",
        "still",
        "already",
        "also",
        "least",
        "most",
    }
)
_INFINITIVES = {"is": "be", "are": "be", "has": "have", "have": "have"}
_NEGATION = re.compile(r"\b(?:[Nn]ot?|never|cannot|without)\b")
_SUBJECT_ENDS = word_lists.RELATIVES | {"when", "while", "where", "if"}


def listing(items: Sequence[str], word: str) -> str:
    return f" {word} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


def negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}{'' if clause.endswith(('.', ':', '?', '!')) else '.'}"


def embedded(clause: str) -> str:
    """Without the full stop and the capital that it has only as a sentence."""
    clause = " ".join(clause.split()).rstrip(".")
    first = clause.partition(" ")[0]
    plain = first.lower() in word_lists.DETERMINERS | {"there", "it"} and (first.istitle() or first == "A")
    return clause[0].lower() + clause[1:] if plain else clause


@cache
def _parts(clause: str) -> tuple[str, str, str] | None:
    """The subject, the verb and the rest, if the clause is so plain that "not" or a modal can join its verb."""
    words = clause.split()
    lows = [word.lower() for word in words]
    for index in range(1, len(words)):
        low, before = lows[index], lows[index - 1]
        if before in _SUBJECT_ENDS | _UNSAFE:
            return None
        if before in word_lists.DETERMINERS | word_lists.PREPOSITIONS or before.endswith(("'s", "’s")):
            continue
        # "The harbour dues are paid": a word that could be a verb is not the verb if an auxiliary follows.
        later = set(lows[index + 1 :]) & word_lists.AUXILIARIES
        if low in word_lists.AUXILIARIES or (lexicon.is_third_person(low) and not later):
            rest = lows[index + 1 :]
            ambiguous = (
                low not in word_lists.AUXILIARIES and lexicon.is_noun(low) and bool(rest) and _may_be_a_verb(rest[0])
            )
            if ambiguous or set(rest) & (_UNSAFE - {"or"}) or ("or" in rest and any(map(_may_be_a_verb, rest))):
                return None
            return " ".join(words[:index]), low, " ".join(words[index + 1 :])
    return None


def _may_be_a_verb(word: str) -> bool:
    if word in word_lists.FUNCTION_WORDS:
        return word in word_lists.AUXILIARIES
    return (
        lexicon.is_third_person(word)
        or lexicon.is_participle(word)
        or (lexicon.is_base_verb(word) and not lexicon.is_noun(word))
    )


@cache
def denial(clause: str) -> str:
    if (parts := _parts(clause)) is None:
        return f"it is not the case that {clause}"
    subject, verb, rest = parts
    opener, _, noun = subject.partition(" ")
    following = rest.partition(" ")[0]
    if opener in ("a", "an"):  # "A dog is not aboard" leaves room for another that is.
        return f"no {noun} {verb} {rest}".strip()
    if subject == "there" and following in ("a", "an"):
        return f"there {verb} no {rest.partition(' ')[2]}"
    if (
        subject == "there"
        and following.isalpha()
        and following not in (*word_lists.FUNCTION_WORDS, *word_lists.NUMBER_WORDS)
    ):
        return f"there {verb} no {rest}"
    perfect = following == "been" or (lexicon.is_participle(following) and following != "written")
    if verb in word_lists.AUXILIARIES - {"has", "have", "had", "does", "do", "did"} or (
        verb.startswith("ha") and perfect
    ):
        return f"{subject} {'cannot' if verb == 'can' else f'{verb} not'} {rest}".strip()
    support = {"have": "do", "do": "do", "had": "did", "did": "did"}.get(verb, "does")
    return f"{subject} {support} not {_INFINITIVES.get(verb) or lexicon.base(verb)} {rest}".strip()


def modal(clause: str, word: str) -> str | None:
    """ "The gate is shut" with "must" gives "the gate must be shut". None where that cannot safely be done."""
    if (parts := _parts(clause)) is None or parts[1] in word_lists.AUXILIARIES - set(_INFINITIVES):
        return None
    subject, verb, rest = parts
    return f"{subject} {word} {_INFINITIVES.get(verb) or lexicon.base(verb)} {rest}".strip()
