"""One part of a proposed norm, and the checks that its two sentences say what its quote says."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import StringConstraints

from gymc.compiler.authoring.proposals import faithfulness
from gymc.compiler.authoring.proposals.replies import RefusedError, is_one_line
from gymc.compiler.english import word_lists
from gymc.types.frozen import Frozen

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=600)]

_LOGIC = re.compile(
    r"\b(?:must|shall|may|should|if|when|whenever|where|unless|until|except\w*|excluding|but|however|only|otherwise|"
    r"provided|notwithstanding|instead|long as|subject to|other than|following|neither|nor|although|because)\b|[;:—]",
    re.IGNORECASE,
)


class Part(Frozen):
    quote: Words
    affirmed: Words
    denied: Words


def hides_logic(quote: str) -> bool:
    return bool(_LOGIC.search(quote)) or not word_lists.HEDGES.isdisjoint(faithfulness.words_of(quote))


def is_conduct(act: str) -> bool:
    """Not "shall be deemed" or "shall apply", which nobody can keep or break."""
    verb, complement, *_ = (*faithfulness.words_of(act), "", "")
    return complement not in word_lists.NOT_CONDUCT_AFTER_BE if verb == "be" else verb not in word_lists.NOT_CONDUCT


def require_faithful(part: Part, source: str) -> None:
    if hides_logic(part.quote):
        raise RefusedError("a part hides a condition or an exception")
    for sentence in (part.affirmed, part.denied):
        if not (is_one_line(sentence) and sentence.endswith(".") and not sentence[0].islower()):
            raise RefusedError("a fact is not a plain sentence")
        if faithfulness.lemmas(sentence) != faithfulness.lemmas(source) or faithfulness.numbers(
            sentence
        ) != faithfulness.numbers(source):
            raise RefusedError("a fact is not in the words of its quote")
        if re.search(r"\b(?:compl(?:y|ies)|violat\w+|undetermined)\b", sentence, re.IGNORECASE):
            raise RefusedError("a fact would give the verdict away")
    plain = faithfulness.denials(source)
    counts = faithfulness.denials(part.affirmed), faithfulness.denials(part.denied)
    if counts != (plain, 1 - plain) or not _denies_the_verb(part.affirmed if plain else part.denied):
        raise RefusedError("a fact is not affirmed and denied as its quote is")


def _denies_the_verb(sentence: str) -> bool:
    """ "Is not wet and cold" is unclear, and "a boat that is not wet sinks" is no denial of "a wet boat sinks"."""
    before, _, after = (f" {' '.join(faithfulness.words_of(sentence))} ").partition(" not ")
    if not after:
        return before.startswith(" no ") and " and " not in before
    in_a_relative = re.search(r" (?:that|which|who) \w+$", before)
    return before.rpartition(" ")[2] in word_lists.AUXILIARIES and not in_a_relative and " and " not in after
