"""Split a compound sentence into its main clauses, so that each duty in it can be read apart."""

from __future__ import annotations

from dataclasses import dataclass, field

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import finite_verb, is_clause, leaves_out_be
from gymc.compiler.english.tokens import NotUnderstoodError, Words, find, has, low_at, other_than, trim
from gymc.compiler.extraction.fronts import is_opener, read_front
from gymc.compiler.extraction.modals import modal_indices
from gymc.compiler.extraction.trimming import without_introduction

MOST_WORDS = 120
_INNER = word_lists.SUBORDINATORS | {"unless", "except", "provided", "providing", "before", "after", "once", "as", "so"}
_SUBJECT_OPENERS = word_lists.DEFINITE | word_lists.SUBJECT_PRONOUNS
_NARROWING = word_lists.CONDITION_MARKERS | {"unless", "except", "only", "provided"}


@dataclass(frozen=True)
class MainClause:
    words: Words
    link: str = ""
    borrowed: Words = field(default_factory=list)
    """The opening phrases and the subject of the part before, if this one starts at its verb."""


def simple_sentences(words: Words) -> list[MainClause]:
    """A sentence with no modal stays whole, and so does one whose joints are unsure."""
    if not words:
        return []
    parts = [MainClause(words)]
    while len(words) <= MOST_WORDS and modal_indices(words) and (cut := _cut(parts[-1])):
        parts[-1:] = cut
    return parts


def _cut(part: MainClause) -> list[MainClause] | None:
    for index, word in enumerate(part.words):
        if word.low not in (";", "and", "but") or not index:
            continue
        own, right = trim(part.words[:index]), trim(part.words[index + 1 :])
        left = [*part.borrowed, *own]
        # "May dim, but may not put out, the lamp" shares its object.
        if (
            not right
            or not own
            or (word.low != ";" and (own[-1].low in word_lists.PREPOSITIONS or _shares_an_object(right)))
        ):
            continue
        if (verb := main_verb(left)) is None:
            marked = word.low == ";" or (word.low == "but" and low_at(part.words, index - 1) == ",")
            if marked and _is_statement(left) and not has(left, {":", ";"}) and main_verb(right[: find(right, {";"})]):
                return [MainClause(own, part.link, part.borrowed), MainClause(right, word.low)]
            continue
        # In "must A and must B if C", the condition may belong to both.
        narrowed = has(right[1:], _NARROWING) or other_than(right) is not None
        if (
            word.low == "and"
            and modal_indices(left)
            and (narrowed or _may_join_verbs(part.words, index, left[verb:], right))
        ):
            continue
        if word.low != ";" and right[0].low in word_lists.MODALS:
            inner = has(left[verb:], _INNER)
            # After an inner clause the modal may be that clause's, unless it only repeats the main one.
            if not inner or (left[verb].low == right[0].low and not has(left[verb + 1 :], word_lists.MODALS | {"can"})):
                return [MainClause(own, part.link, part.borrowed), MainClause(right, word.low, left[:verb])]
        elif _stands_alone(left, verb, right, word.low, after_comma=low_at(part.words, index - 1) == ","):
            return [MainClause(own, part.link, part.borrowed), MainClause(right, word.low)]
    return None


def _may_join_verbs(words: Words, link: int, predicate: Words, right: Words) -> bool:
    """In "shall call and signal Dead ball", what follows "and" is no new subject, and the object belongs to both."""
    bare = len([word for word in predicate[1:] if word.low != "not" and not word.low.endswith("ly")]) == 1
    if low_at(words, link - 1) == "," or right[0].low in word_lists.DETERMINERS | word_lists.SUBJECT_PRONOUNS:
        return False
    return bare or (lexicon.is_base_verb(right[0].low) and not modal_indices(right))


def _stands_alone(left: Words, verb: int, right: Words, link: str, *, after_comma: bool) -> bool:
    right = right[: find(right, {";"})]
    if (own := main_verb(right)) is None:
        return link == ";" and right[:1] != [] and right[0].low in _SUBJECT_OPENERS and _is_statement(right)
    if link == ";" or (link == "but" and after_comma):
        return True
    if has(right[:own], {"and", ","}) and not is_opener(right):
        return False
    both_duties = left[verb].low in word_lists.MODALS and right[own].low in word_lists.MODALS
    if not both_duties and low_at(left, verb + 1) == "be" and leaves_out_be(right):
        return False
    if has(left[verb:], _INNER) and not both_duties:
        return False
    # With no comma, "and" may instead join two subjects, unless it is the only one between two verbs.
    return after_comma or not has(left[verb:], {"and", ","})


def _shares_an_object(right: Words) -> bool:
    comma = find(right[:5], {","})
    return (
        bool(comma) and right[0].low in word_lists.MODALS and low_at(right, (comma or 0) + 1) in word_lists.DETERMINERS
    )


def _is_statement(words: Words) -> bool:
    """Enough for a clause that sets no duty, and that nothing else will borrow from."""
    verb = finite_verb(words)
    opens = not is_opener(words) or words[0].low in word_lists.PREPOSITIONS
    return verb is not None and opens and not modal_indices(words) and not has(words[:verb], word_lists.SUBORDINATORS)


def main_verb(words: Words) -> int | None:
    """Where the modal or verb of the main clause stands, if the words have one with a subject before it."""
    body = without_introduction(words)
    skipped, modals = len(words) - len(body), modal_indices(body)
    for index in range(1, len(body)):
        if index in modals or (finite_verb(body[index - 1 : index + 2]) == 1 and _has_clear_start(body, index)):
            try:
                read_front(trim(body[:index]), pronoun_allowed=True)
            except NotUnderstoodError:
                continue
            if index in modals or not has(body[1:index], word_lists.RELATIVES):
                return skipped + index
    return None


def _has_clear_start(words: Words, verb: int) -> bool:
    """A verb that is no modal may belong to an opening clause, unless a comma has closed that."""
    comma = max((index for index in range(verb) if words[index].text == ","), default=-1)
    if lexicon.is_participle(words[verb].low) and words[verb].low not in word_lists.AUXILIARIES:
        return False
    return is_clause(words[comma + 1 :]) and (comma > 0 or not is_opener(words))
