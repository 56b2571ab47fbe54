"""Walk a rule's clause tree and put each list item together with its lead-ins into a whole statement."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gymc.compiler.english import lexicon, tables
from gymc.compiler.english.words import COMMA, NotUnderstoodError, Word, Words, has, low_at, lows, render
from gymc.compiler.norms.grammar import is_opener, modal_indices, sets_a_duty
from gymc.compiler.norms.lists import Item, Sentence, joined_by, only_sentence, read_item
from gymc.types.rule import Rule

# A lead-in that only announces whole sentences, perhaps after a condition that they all share.
_FRAME = re.compile(
    r"(?:(?P<front>.+) , )?(?:(?:all|each) of )?the following \w+(?: \w+)? "
    r"(?:must be (?:met|observed)|(?:shall )?apply)"
    r"|(?!if|when|unless|except|to )[^,]+ (?:must|shall) (?:comply with|observe|follow) (?:(?:all|each) of )?"
    r"the following \w+(?: \w+)?(?: (?:when|while) \w+ing(?: (?!unless|if|except|that|at|in|on|over)\w+)+)?"
)
_BOUND = re.compile(r"be (at least|not? (less|more) than)")
_LIST_MARKERS = {"unless", "if", "when", "whenever"}


@dataclass(frozen=True)
class Statement:
    """Words that should make one norm, and the sentences that they came from."""

    words: Words
    sources: tuple[Sentence, ...]
    listed: tuple[Item, ...] = ()
    """Items that finish its condition or exception."""
    alternatives: tuple[Item, ...] = ()
    """Acts of which one will do."""
    problem: str | None = None
    """Why it cannot be read in its place."""


@dataclass(frozen=True)
class _Lead:
    words: Words
    sources: tuple[Sentence, ...] = ()
    whole_items: bool = True
    """Each sentence below is complete. Otherwise only an item's first sentence goes on from the lead-in."""
    problem: str | None = None


def statements(rule: Rule) -> Iterator[Statement]:
    """Every statement of the rule that sets a duty."""
    items = tuple(read_item(rule, clause) for clause in rule.clauses)
    for item, following in zip(items, [*items[1:], None], strict=False):
        runs_on = following and following.sentences and following.sentences[0].words[0].text.islower()
        yield from _walk(item, _Lead([], problem="text after it may qualify it" if runs_on else None))


def _walk(item: Item, lead: _Lead) -> Iterator[Statement]:
    orphaned = replace(
        lead, words=[], whole_items=True, problem=lead.problem or "depends on the list that it stands in"
    )
    for index, sentence in enumerate(item.sentences):
        own = lead if lead.whole_items or index == 0 else orphaned
        here = Statement(_join(own.words, sentence.words), (*own.sources, sentence), problem=own.problem)
        if sentence.items:
            yield from _walk_list(here, sentence.items)
        elif sets_a_duty(here.words):
            yield here
    for child in item.below:
        yield from _walk(child, lead if lead.whole_items else orphaned)


def _join(lead: Words, item: Words) -> Words:
    if not lead:
        return item
    if item[0].low in tables.MODALS or _is_open(lead) or lead[-1].low in ("that", "to"):
        aside = [COMMA] if _is_open(lead) and item[0].low == "if" else []
        return [*lead, *aside, item[0].as_(item[0].low) if item[0].text.istitle() else item[0], *item[1:]]
    return [*lead, *([] if modal_indices(lead) else [COMMA]), *lexicon.uncapitalised(item)]


def _is_open(lead: Words) -> bool:
    """Whether the lead-in stops at its modal, so that each item is a whole act."""
    ending = [low for low in lows(lead) if low not in ("not", "never", "either", "also")]
    return bool(ending) and ending[-1] in tables.MODALS


def _walk_list(lead: Statement, items: tuple[Item, ...]) -> Iterator[Statement]:
    words = lead.words
    modal = next(iter(modal_indices(words)), None)
    try:
        if lead.problem:
            raise NotUnderstoodError(lead.problem)
        if any(item.sentences and not item.sentences[0].clause.marker for item in items):
            raise NotUnderstoodError("text after its list may qualify it")
        need = joined_by(items)
        if frame := _FRAME.fullmatch(" ".join(lows(words))):
            below = _Lead(_front(words, frame["front"]), lead.sources)
        elif modal is not None and has(words[modal:], _LIST_MARKERS):
            if sets_a_duty(words):
                yield replace(lead, listed=items)
            return
        elif need == "any" and modal is not None and _is_open(words) and not _forbids(words, modal):
            yield replace(lead, alternatives=tuple(items)) if sets_a_duty(words) else lead
            return
        else:
            if modal is not None and need == "all" and _forbids(words, modal) and _may_ban_only_together(items):
                raise NotUnderstoodError("may forbid its items only together")
            if modal is not None:
                words = _distributable(words, modal, need)
            elif not (is_opener(words) or all(_starts_with_modal(item) for item in items)):
                raise NotUnderstoodError("is a heading or a fragment")
            below = _Lead(words, lead.sources, whole_items=False)
        if need == "any" and (modal is None or frame):
            raise NotUnderstoodError("is one of several alternatives")
    except NotUnderstoodError as error:
        if sets_a_duty(words):
            yield replace(lead, problem=str(error))
        below = _Lead([], problem=f"its lead-in is not understood: {error}" if not lead.problem else lead.problem)
    for item in items:
        yield from _walk(item, below)


def _front(words: Words, matched: str | None) -> Words:
    size = next((n for n in range(len(words)) if " ".join(lows(words[:n])) == matched), 0)
    return words[:size]


def _forbids(words: Words, modal: int) -> bool:
    opening = [0, *(index + 1 for index in range(modal) if words[index].text == ",")]
    negative_subject = any(low_at(words, i) == "no" and low_at(words, i + 1) != "later" for i in opening)
    return negative_subject or low_at(words, modal + 1) in ("not", "never") or words[modal].low == "cannot"


def _starts_with_modal(item: Item) -> bool:
    return bool(item.sentences) and item.sentences[0].words[0].low in tables.MODALS


def _may_ban_only_together(items: tuple[Item, ...]) -> bool:
    """A long list joined by "and" is a list of bans. A short one may be a ban on doing all of it."""
    openings = [word for item in items for sentence in item.sentences for word in sentence.words[:2]]
    return len(items) < 4 or has(openings, {"then", "fail", "thereafter"})


def _distributable(words: Words, modal: int, need: str | None) -> Words:
    """The lead-in, if breaking it together with any one item breaks the whole sentence."""
    if lows(words[-3:]) == ["do", "the", "following"]:
        words = words[:-3]
    if _is_open(words):
        return words
    if need == "all" and not _forbids(words, modal) and _BOUND.fullmatch(" ".join(lows(words[modal + 1 :]))):
        return words
    begun = words[modal + 1 + (low_at(words, modal + 1) == "not") :]
    safe = not has(begun, tables.NEGATIONS | tables.POINTERS | {"than", "until", "either", "between"})
    if _forbids(words, modal):
        safe = safe and need == "any" and not has(begun, tables.RELATIVES)
    else:
        verbs_only = not has(begun, tables.PREPOSITIONS - {"to"}) and not has(begun, tables.UNIVERSAL)
        describes = has(begun, tables.RELATIVES) or lexicon.is_gerund(begun[-1].low)
        safe = safe and need == "all" and verbs_only and (not describes or begun[0].low in tables.EQUIPPING)
    if not safe:
        raise NotUnderstoodError(f'"{render(words[-4:])}" does not carry over to each item')
    return words


def alternative_words(statement: Statement) -> list[tuple[Sentence, Words]]:
    """Each alternative act as a whole sentence."""
    lead: list[Word] = [word for word in statement.words if word is not statement.words[-1] or word.low != "either"]
    result = []
    for sentence in map(only_sentence, statement.alternatives):
        if sentence.items:
            raise NotUnderstoodError("has a list inside a list of alternatives")
        result.append((sentence, _join(lead, sentence.words)))
    return result
