"""Walk a rule's clause tree and put each list item together with its lead-ins into a whole statement."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gymc.compiler.english import word_lists
from gymc.compiler.english.tokens import NotUnderstoodError, Word, Words, has
from gymc.compiler.extraction.leadins import Role, join, read_lead_in
from gymc.compiler.extraction.list_items import ListItem, Sentence, is_closed, only_sentence
from gymc.compiler.extraction.modals import modal_indices, sets_a_duty

_OFFERS_A_CHOICE = {"either", "one", "alternatives", "options", "example", "examples"}


@dataclass(frozen=True)
class Statement:
    """Words that should make one norm, and the sentences that they came from."""

    words: Words
    sources: tuple[Sentence, ...]
    items: tuple[ListItem, ...] = ()
    role: Role | None = None
    """What the items are to it."""
    unread: tuple[Sentence, ...] = ()
    """Text above it that was not understood, and that may say when it holds."""
    problem: str | None = None
    """Why it cannot be read in its place."""


@dataclass(frozen=True)
class _Lead:
    words: Words
    sources: tuple[Sentence, ...] = ()
    whole_items: bool = True
    """Each sentence below is complete. Otherwise only an item's first sentence goes on from the lead-in."""
    after: tuple[Word, ...] = ()
    """The words of the lead-in that follow each item."""
    unread: tuple[Sentence, ...] = ()
    problem: str | None = None


def statements(items: tuple[ListItem, ...]) -> Iterator[Statement]:
    """Every statement that sets a duty in the paragraphs of one rule."""
    for item, following in zip(items, [*items[1:], None], strict=False):
        problem = None
        if following and following.sentences and following.sentences[0].words[0].text.islower():
            problem = "text after it may qualify it"
        for statement in _walk(item, _Lead([], problem=problem)):
            cut_off = _is_cut_off(statement.sources[0]) and len(statement.sources) == 1 and not statement.items
            yield (
                replace(statement, problem="is part of a sentence that runs over several rules")
                if cut_off
                else statement
            )


def _is_cut_off(sentence: Sentence) -> bool:
    rule = sentence.rule
    if sentence.marker == rule.label:
        return False
    last = sentence.clause.end == len(rule.text) and sentence.words[-1].end >= len(rule.text) - 6
    return (last and not is_closed(rule.text)) or (sentence.start == 0 and rule.text[0].islower())


def _walk(item: ListItem, lead: _Lead) -> Iterator[Statement]:
    orphaned = _Lead([], unread=(*lead.unread, *lead.sources, *item.sentences[:1]), problem=lead.problem)
    for index, sentence in enumerate(item.sentences):
        own = lead if lead.whole_items or index == 0 else orphaned
        words = [*join(own.words, sentence.words), *own.after]
        here = Statement(words, (*own.sources, sentence), unread=own.unread, problem=own.problem)
        if own.after and (sentence.items or modal_indices(sentence.words)):
            here = replace(here, problem="its lead-in does not carry over to each item")
        if sentence.items:
            yield from _walk_list(here, sentence.items)
        elif sets_a_duty(here.words):
            yield here
    for child in item.below:
        yield from _walk(child, lead if lead.whole_items else orphaned)


def _walk_list(lead: Statement, items: tuple[ListItem, ...]) -> Iterator[Statement]:
    try:
        if lead.problem:
            raise NotUnderstoodError(lead.problem)
        reading = read_lead_in(lead.words, items)
    except NotUnderstoodError as error:
        if sets_a_duty(lead.words):
            yield replace(lead, problem=str(error))
        for item in items:
            yield from _walk(item, _under_unread(lead, items))
        return
    if reading.role is not None and sets_a_duty(lead.words):
        yield replace(lead, words=reading.words, items=items, role=reading.role)
    elif reading.role not in (None, "steps"):
        for item in items:
            yield from _walk(item, _Lead([], problem="stands in a list that sets no duty"))
    if reading.role in (None, "steps"):
        below = _Lead(reading.words, lead.sources, reading.whole_items, tuple(reading.after), lead.unread)
        for item in items:
            yield from _walk(item, below)


def _under_unread(lead: Statement, items: tuple[ListItem, ...]) -> _Lead:
    """A whole sentence in a list is a duty wherever the list applies, unless it is one choice among several."""
    either = any(sentence.connector == "or" for item in items for sentence in item.sentences)
    cases = all(item.sentences[0].words[0].low in word_lists.CONDITION_MARKERS for item in items if item.sentences)
    choice = (either and not cases) or has(lead.words, _OFFERS_A_CHOICE)
    marked = all(item.sentences[0].marker for item in items if item.sentences)
    problem = "is one of several alternatives" if choice else None if marked else "text after its list may qualify it"
    return _Lead([], unread=(*lead.unread, *lead.sources), problem=lead.problem or problem)


def item_words(statement: Statement) -> list[tuple[Sentence, Words]]:
    """Each alternative or step as a whole sentence."""
    result = []
    for sentence in map(only_sentence, statement.items):
        if sentence.items:
            raise NotUnderstoodError("has a list inside a list of alternatives or steps")
        result.append((sentence, join(statement.words, sentence.words)))
    return result
