"""What a lead-in makes of the items of its list."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import finite_verb, is_clause
from gymc.compiler.english.tokens import COMMA, NotUnderstoodError, Words, has, low_at, lows, render, trim
from gymc.compiler.extraction.fronts import is_opener
from gymc.compiler.extraction.list_items import ListItem, Need, joined_by
from gymc.compiler.extraction.modals import modal_indices

Role = Literal["tail", "alternatives", "steps"]
"""Items that finish a condition or exception, acts of which one will do, or acts that must come in order."""

# A lead-in that only announces whole sentences, perhaps after a condition that they all share.
_FRAME = re.compile(
    r"(?:(?P<front>.+) , )?(?:(?:all|each) of )?the following(?: \w+){0,2} "
    r"(?:must be (?:met|observed)|(?:shall )?appl(?:y|ies))"
    r"|(?!if|when|unless|except|to )[^,]+ (?:must|shall) (?:comply with|observe|follow) (?:(?:all|each) of )?"
    r"the following \w+(?: \w+)?(?: (?:when|while) \w+ing(?: (?!unless|if|except|that|at|in|on|over)\w+)+)?"
)
_BOUND = re.compile(r"be (at least|not? (less|more) than)")
_DO_THESE = re.compile(
    r"(?: (?:do|take|complete|perform|follow) (?:(?:all|each|(?P<some>any|one)) of )?"
    r"(?:the following|these)(?: steps| actions| things)?)?"
    r"(?P<order>(?: ,)? in (?:(?:this|that|the following) (?:order|sequence)|the order (?:listed|given|shown)|order"
    r"|sequence)(?: ,)?)?$"
)
_THE_FOLLOWING = re.compile(
    r"(?: , at a minimum ,| at a minimum| at least)?(?: (?:all|each) of)? the following"
    r"(?: (?:information|items|details|documents|records|equipment|particulars|elements|data))?"
)
_ONE_OF = re.compile(r"(?P<verb>\w+|be \w+ (?:by|with|in))(?: either| (?:at least )?one of the following(?: \w+)?)")
_QUALIFIERS = {
    "except",
    "unless",
    "if",
    "when",
    "at",
    "before",
    "after",
    "within",
    "without",
    "during",
    "while",
    "on",
    "in",
}
_LIST_MARKERS = {"unless", "if", "when", "whenever"}


@dataclass(frozen=True)
class ListMeaning:
    words: Words
    """What goes before each item, or with a `role`, before them all."""
    role: Role | None = None
    whole_items: bool = False
    after: Words = field(default_factory=list)


def read_lead_in(words: Words, items: tuple[ListItem, ...]) -> ListMeaning:
    if any(item.sentences and not item.sentences[0].marker for item in items):
        raise NotUnderstoodError("text after its list may qualify it")
    need, modal = joined_by(items), next(iter(modal_indices(words)), None)
    frame = _FRAME.fullmatch(" ".join(lows(words)))
    if modal is None or frame:
        if need == "any":
            raise NotUnderstoodError("is one of several alternatives")
        if frame:
            return ListMeaning(words[: len((frame["front"] or "").split())], whole_items=True)
        return _without_modal(words, items)
    if has(words[modal:], _LIST_MARKERS):
        return ListMeaning(words, "tail")
    if _ends_in_a_qualifier(items):
        raise NotUnderstoodError("the end of its last item may qualify them all")
    forbids = _forbids(words, modal)
    ending = _DO_THESE.search(" ".join(lows(words)))
    if ending and _is_open(bare := words[: len(words) - len(ending[0].split())]):
        need = "any" if ending["some"] else need
        if forbids and need == "all" and _may_ban_only_together(items):
            raise NotUnderstoodError("may forbid its items only together")
        if need == "any" and not forbids:
            return ListMeaning(bare[: -1 if bare[-1].low == "either" else None], "alternatives")
        return ListMeaning(bare, "steps" if ending["order"] and not forbids else None)
    return _of_objects(words, modal, need, forbids)


def _ends_in_a_qualifier(items: tuple[ListItem, ...]) -> bool:
    """Where the last item alone has one, it may be the end of the lead-in's sentence."""

    def qualified(item: ListItem) -> bool:
        words = item.sentences[0].words if item.sentences else []
        return any(word.text == "," and low_at(words, index + 1) in _QUALIFIERS for index, word in enumerate(words))

    return len(items) > 1 and qualified(items[-1]) and not any(map(qualified, items[:-1]))


def _without_modal(words: Words, items: tuple[ListItem, ...]) -> ListMeaning:
    if is_opener(words) and not has(words, word_lists.POINTERS):
        words = trim(words[:-1]) if words[-1].low == "then" else words
        if is_clause(words[1:]) or finite_verb(words) is None:
            return ListMeaning(words, whole_items=all(_has_modal_and_subject(item) for item in items))
    elif any(item.sentences and item.sentences[0].words[0].low in word_lists.MODALS for item in items):
        return ListMeaning(words)
    raise NotUnderstoodError("is a heading or a fragment")


def _has_modal_and_subject(item: ListItem) -> bool:
    return bool(item.sentences) and any(index > 0 for index in modal_indices(item.sentences[0].words))


def _of_objects(words: Words, modal: int, need: Need | None, forbids: bool) -> ListMeaning:
    """The lead-in, if breaking it together with any one item breaks the whole sentence."""
    begun = words[modal + 1 + (low_at(words, modal + 1) == "not") :]
    if need == "all" and not forbids and _BOUND.fullmatch(" ".join(lows(begun))):
        return ListMeaning(words)
    if begun and begun[0].low in word_lists.LISTING and need != "any" and not forbids:
        if len(begun) == 1:
            return ListMeaning(words)
        if following := _THE_FOLLOWING.match(" " + " ".join(lows(begun[1:]))):
            after = begun[1 + len(following[0].split()) :]
            if not after or (after[0].low in word_lists.PREPOSITIONS and not has(after, {",", "as", "and", "or"})):
                return ListMeaning(words[: modal + 2], after=after)
    if need == "any" and not forbids and (choice := _ONE_OF.fullmatch(" ".join(lows(begun)))):
        return ListMeaning(words[: modal + 1 + len(choice["verb"].split())], "alternatives")
    safe = not has(begun, word_lists.NEGATIONS | word_lists.POINTERS | {"than", "until", "either", "between", "except"})
    if forbids:
        safe = safe and need == "any" and not has(begun, word_lists.RELATIVES)
    else:
        verbs_only = not has(begun, word_lists.PREPOSITIONS - {"to"}) and not has(begun, word_lists.UNIVERSAL)
        describes = has(begun, word_lists.RELATIVES) or lexicon.is_gerund(begun[-1].low)
        equips = begun[0].low in word_lists.EQUIPPING
        complement = len(begun) == 3 and begun[0].low == "be" and begun[2].low == "with"
        safe = safe and need == "all" and (verbs_only or complement) and (not describes or equips)
    if not safe:
        raise NotUnderstoodError(f'"{render(words[-4:])}" does not carry over to each item')
    return ListMeaning(words)


def join(lead: Words, item: Words) -> Words:
    if not lead:
        return item
    first = replace(item[0], glued=False)
    if first.low in word_lists.MODALS or _is_open(lead) or lead[-1].low in ("that", "to"):
        aside = [COMMA] if _is_open(lead) and is_opener(item) and has(item, {","}) else []
        return [*lead, *aside, first.as_(first.low) if first.text.istitle() else first, *item[1:]]
    item = lexicon.uncapitalised([first, *item[1:]])
    if modal_indices(lead):
        if is_opener(item) and has(item, {","}) and lead[-1].low in word_lists.LISTING:
            comma = lows(item).index(",")  # "For boats, a flare" after "must contain".
            return [*item[: comma + 1], *lexicon.uncapitalised(lead), *item[comma + 1 :]]
        return [*lead, *item]
    if not is_opener(lead):  # A subject, and an item that has a condition before its modal.
        modal = next(iter(modal_indices(item)), 0)
        return (
            [*trim(item[:modal]), COMMA, *lexicon.uncapitalised(lead), *item[modal:]] if is_opener(item) else item[:1]
        )
    return [*lead, COMMA, *item]


def _is_open(lead: Words) -> bool:
    """Whether the lead-in stops at its modal, so that each item is a whole act."""
    ending = [low for low in lows(lead) if low not in ("not", "never", "either", "also")]
    return bool(ending) and ending[-1] in word_lists.MODALS


def _forbids(words: Words, modal: int) -> bool:
    starts = [0, *(index + 1 for index in range(modal) if words[index].text == ",")]
    negative_subject = any(low_at(words, i) == "no" and low_at(words, i + 1) != "later" for i in starts)
    return negative_subject or low_at(words, modal + 1) in ("not", "never") or words[modal].low == "cannot"


def _may_ban_only_together(items: tuple[ListItem, ...]) -> bool:
    """A long list joined by "and" is a list of bans. A short one may be a ban on doing all of it."""
    openings = [word for item in items for sentence in item.sentences for word in sentence.words[:2]]
    return len(items) < 4 or has(openings, {"then", "fail", "thereafter"})
