"""Score an amount, a limit or a date. Numbers compare with their units."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from gymc.scorers.answers import MOST_MENTIONS, SEVERAL, Mention, is_bare, judged, one_answer
from gymc.scorers.cloze import score_cloze
from gymc.scorers.quantities import Amount, quantities, same
from gymc.scorers.reading import Scorable, own_words, plain, plain_prompt, prompt_of
from gymc.types.score import Score

LONG_WORKING = 600
"""Of a response with too many numbers to weigh, the whole lines within this many last characters are read."""

_LABEL_BEFORE = re.compile(r"(?:§ ?|\b(?:rule|section|article|law|regulation|paragraph|clause|step|part) )$|\w\($")
_LIST_NUMBER = re.compile(r"[.)] \S")
_OPERATOR_BEFORE = re.compile(r"(?:[+×÷^√±]|\d ?/| /|[\w%)] [-−]|[\d)] x| times| plus| minus) ?\(?$")
_OPERATOR_AFTER = re.compile(r"\)? ?[+×÷^]|\)? (?:[-−/x]|times|plus|minus) \(?[\d$€£]")
_EXPLAINS = re.compile(
    r"\b(?:because|since|as|which is|that is|i\.e|made up of|being|including)\b|\((?!or\b)\S{1,20} (?!\w+\))"
)
_QUALIFIES = re.compile(r"(?: [a-z]+){0,3} (?:for|in|per)(?: (?:the|all|both|his|her|your|their|tax|year)){0,3} ")
_ENDS_A_SENTENCE = re.compile(r"(?: [a-z]+){0,2}(?:$|[.!\n])")
_BARE_BEFORE = re.compile(r"(?:^|[^\w ] ?|\b(?:or|and|then|also) )$")
_BARE_AFTER = re.compile(r"\)?(?:$|[\n.,;!?]| [\d(]| (?:or|and)\b)")
_BOUND = re.compile(
    r"(?<!no )(?<!not )\b(?:(?:more|less|fewer|greater) than|over|under|between|above|below) $"
    r"|[<>] ?$|\d(?: to |[-–—])$"
)
_LAST_WORD = re.compile(r" (?!total|only|exactly|altogether|overall|here)([^\W\d]{2,30})(?:$|[.\n])")
_RANGE = re.compile(r"(?: to | ?[-–—] ?)[$€£]?\d| or (?:more|less|so)\b")
_NOTHING = re.compile(
    r"(?:answer: |(?:it|there) is |\w+ (?:pays?|owes?|gets?) )?"
    r"(?:nothing|none|free|no charge|no (?!idea|answer|way|one)(\w{3,}))[.!]?"
)


def score_compute(task: Scorable, response: str) -> Score:
    wanted = _wanted(task.answer["text"])
    if wanted is None:
        return score_cloze(task, response)
    text = own_words(task, response).casefold()
    found = list(islice(quantities(text), MOST_MENTIONS + 1))
    if not found and wanted.number == 0 and _says_nothing(text, prompt_of(task)):
        return judged(task, task.answer["text"], "", right=True, in_form=False)
    if len(found) > MOST_MENTIONS:
        text = text[-LONG_WORKING:].partition("\n")[2]
        found = list(islice(quantities(text), MOST_MENTIONS + 1))
    if len(found) > MOST_MENTIONS:
        return judged(task, None, SEVERAL, right=False, in_form=False)
    candidates = list(_candidates(text, found, wanted))
    # Forms of one amount are one answer, and take the name of the first.
    names = [next((o for o in candidates if _alike(o, each, wanted)), each) for each in candidates]
    mentions = [Mention(each.start, each.end, name) for each, name in zip(candidates, names, strict=True)]
    stated = _stated(prompt_of(task), wanted) if len(names) > 1 else ()
    facts = {name for name in names if any(name[2:4] == each[2:4] for each in stated)}
    given, problem, _ = one_answer(task, text, mentions, steps=True, facts=facts)
    if given is not None and (
        _BOUND.search(text, max(0, given.start - 20), given.start) or _RANGE.match(text, given.end)
    ):
        given, problem = None, "The response gives a range, not an amount."
    if given is None:
        return judged(task, None, problem, right=False, in_form=False)
    right = same(given, wanted) and _counts_the_same(text, given, plain(task.answer["text"]), wanted)
    written = text[given.start : given.end]
    in_form = is_bare(response, written) and given.dimension == wanted.dimension
    return judged(task, task.answer["text"] if right else written, "", right=right, in_form=in_form)


def _says_nothing(text: str, prompt: str) -> bool:
    """Zero in words: "none", or "no fee" where a fee is spoken of. "No idea" is none of those."""
    found = _NOTHING.fullmatch(text.strip())
    return found is not None and (not found[1] or found[1] in re.findall(r"\w+", prompt.casefold()))


@lru_cache(maxsize=4096)
def _wanted(answer: str) -> Amount | None:
    found = list(islice(quantities(plain(answer)), 2))
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=1024)
def _stated(prompt: str, wanted: Amount) -> tuple[Amount, ...]:
    """The prompt's amounts. None count where the answer is among them, or to recite them all would win."""
    found = tuple(quantities(plain_prompt(prompt)))
    return () if any(each.dimension == wanted.dimension and same(each, wanted) for each in found) else found


def _counts_the_same(text: str, given: Amount, answer: str, wanted: Amount) -> bool:
    """Whether the counted nouns agree where they are not units: "3 points" is not "3 days" or "3 players"."""
    if given.unit:
        return bool(wanted.unit) or wanted.end == len(answer) or text[given.start : given.end] in answer
    noun = _LAST_WORD.match(text, given.end)
    return not noun or noun[1][:4] in answer or (not wanted.unit and wanted.end == len(answer))


def _alike(one: Amount, other: Amount, wanted: Amount) -> bool:
    """Whether two amounts are one answer. A bare 14 does not make "14 days" and "14 weeks" alike."""
    return same(one, wanted) == same(other, wanted) and (same(one, other) or same(other, one))


def _candidates(text: str, found: list[Amount], wanted: Amount) -> Iterator[Amount]:
    """The amounts that may be the answer: no labels, operands, other dimensions or reasons after an answer."""
    results = [each for each in found if not is_working(text, each)]
    fitting = any(each.unit and each.dimension == wanted.dimension for each in results)
    last: Amount | None = None
    for each in results:
        if fitting and each.dimension != wanted.dimension and not _could_rival(text, each, last):
            continue
        if last and _QUALIFIES.fullmatch(text, last.end, each.start) and _ENDS_A_SENTENCE.match(text, each.end):
            continue
        if last and ". " not in (gap := text[last.end : each.end + 30][:240]).partition(text[each.start : each.end])[0]:
            explains = _EXPLAINS.search(gap)
            if (
                explains
                and explains.start() < each.start - last.end
                and not re.search(r"[=\n]|\bso\b", gap[: each.start - last.end])
            ):
                continue
        last = each
        yield each


def is_working(text: str, each: Amount) -> bool:
    """Whether the number is a label, the number of a list's item or a term of a sum."""
    before = text[max(0, each.start - 14) : each.start]
    numbers_a_line = (
        each.unit is None and before[-1:] in ("", "\n") and "\n" in text and _LIST_NUMBER.match(text, each.end)
    )
    return bool(
        numbers_a_line
        or _LABEL_BEFORE.search(before)
        or _OPERATOR_BEFORE.search(before)
        or _OPERATOR_AFTER.match(text, each.end)
    )


def _could_rival(text: str, each: Amount, last: Amount | None) -> bool:
    """An amount of another kind is an answer only where it is set out as one: "$15 or 20", "Answer: 3 days"."""
    before, after = text[max(0, each.start - 10) : each.start], text[each.end : each.end + 1]
    follows = last is not None and each.start == last.end + 1
    if (follows or (each.unit is None and _BARE_BEFORE.search(before))) and _BARE_AFTER.match(text, each.end):
        return True
    return before.endswith((" or ", "answer: ", "answer is ")) or (
        after in ("", ",", ".", "\n") and (before[-1:] in ("", "\n") or before.endswith((", ", ". ")))
    )
