"""Read which of a question's choices a response gives, by its letter, its text or both."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from gymc.scorers.answers import HEDGED, MOST_MENTIONS, SEVERAL, Mention, Reading, is_copied, one_answer
from gymc.scorers.compute import is_working
from gymc.scorers.options import folded, letter_mentions
from gymc.scorers.quantities import Amount, quantities, same
from gymc.scorers.reading import Scorable, plain, spoken
from gymc.scorers.yes_no import ENDS_A_PHRASE, polarity, yes_no_mentions

MISMATCH = "The response gives one option's letter with another's text."

_TEXT = "◊"
"""Stands for a choice's text, whose own "not", "or" or full stop is not the response's."""
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|(?<!\w)-(?= ?\d)|[^\w\s,;:.!?'\"“”‘()\[\]–—-]")
_BETWEEN_TOKENS = r" ,;:'\"“”‘()\[\]–—\-"
_OPTIONAL_OPENING = re.compile(r"(?:an?|the|-) (?=\S)")
_SMALL_WORDS = ("no", "none", "never", "nothing", "all", "both", "neither", "always", "any", "true", "false")
_ALL_OR_NONE = re.compile(
    r"(all|none) (?:of )?(?:the above|(?:these|the)(?: above)? (?:choices|options|answers)|these)"
    r"(?: (?:are|is) correct)?"
)
_LETTER_TO_TEXT = re.compile(r"(?:[.):\]]{1,2} ?| [-–—=] | ?\(| )[\"“']?")
_TEXT_TO_LETTER = re.compile(r"[.\"”']{0,2} \((?:option |choice )?")
_REJECTS = re.compile(r"\b(?<!not )(?:incorrect|wrong|not (?:correct|right|the answer))\b")
_ALL = re.compile(r"(?:,? (?:and )?[A-Z]\b){1,7} (?:are )?(?:all|both)\b")
_LINE_OPENING = re.compile(r"(?:[-•] )?(?:option |choice )?\(?")


class _Choices(NamedTuple):
    pattern: re.Pattern[str]
    """Its group `cN` matches choice N."""
    amounts: dict[int, Amount]
    """The choices that are one amount."""
    polar: dict[str, int]
    """By `yes`, `no` or `unknown`, if every choice is one of them."""
    exact: dict[str, int]


def read_choice(task: Scorable, text: str, choices: tuple[str, ...], *, lettered: bool) -> Reading[int]:
    """The place among `choices` of the one that a tidied response asserts."""
    known = _prepared(choices)
    if text in known.exact:
        return Reading(known.exact[text])
    text = _expanded(folded(text.replace(_TEXT, " ")))
    texts = list(islice(_text_mentions(task, text, choices), MOST_MENTIONS + 1))
    if len(texts) > MOST_MENTIONS:
        return Reading(None, SEVERAL)
    text, mentions = _masked(text, texts)
    if lettered:
        letters = islice(letter_mentions(text, ascii_uppercase[: len(choices)]), MOST_MENTIONS + 1)
        mentions += [Mention(start, end, ascii_uppercase.index(letter)) for start, end, letter in letters]
    paired = _paired(text, sorted(mentions))
    if paired is None:
        return Reading(None, MISMATCH)
    text, rejected = _without_rejections(text, paired)
    kept = [mention for mention in paired if mention not in rejected]
    # A choice's words may recur in the reasons, and a list of the options may come before the answer.
    asides = {each.start for each in kept if _TEXT in text[each.start : each.end] or _ALL.match(text, each.end)}
    reading = one_answer(task, text, kept, asides=asides)
    return Reading(None, HEDGED) if any(each.value == reading.value for each in rejected) else reading


def _expanded(text: str) -> str:
    return text.replace("can't", "cannot").replace("won't", "will not").replace("n't", " not").replace("−", "-")


@lru_cache(maxsize=1024)
def _prepared(choices: tuple[str, ...]) -> _Choices:
    texts = [_expanded(plain(spoken(choice))).rstrip(".") for choice in choices]
    cores = [text[found.end() :] if (found := _OPTIONAL_OPENING.match(text)) else text for text in texts]
    patterns = [
        _pattern(text, core if cores.count(core) == 1 else text) for text, core in zip(texts, cores, strict=True)
    ]
    longest_first = sorted(range(len(choices)), key=lambda place: -len(cores[place]))
    either = "|".join(f"(?P<c{place}>{patterns[place]})" for place in longest_first)
    amounts = {
        place: amount
        for place, text in enumerate(text.replace("- ", "-") for text in texts)
        for amount in islice(quantities(text), 1)
        if (amount.start, amount.end) == (0, len(text))
    }
    polar = {name: place for place, choice in enumerate(choices) if (name := polarity(choice))}
    return _Choices(
        re.compile(rf"(?<!\w)(?<!\d[.,])(?<![^\w]-)(?<!^-)(?:{either})(?!\w|[.,]\d)", re.IGNORECASE),
        amounts,
        polar if len(polar) == len(choices) else {},
        {spoken(choice): place for place, choice in enumerate(choices)},
    )


def _pattern(text: str, core: str) -> str:
    """Matches the choice whatever its punctuation. `core` is the part that tells it from the others."""
    if found := _ALL_OR_NONE.fullmatch(text):
        return _ALL_OR_NONE.pattern.replace("(all|none)", found[1])
    # Only a choice that has a stop of its own may run over one: "It does not. A foul" is not "Not a foul".
    stops = ".!?\n" if re.search(r"[.!?](?!\d)", core) else ""
    words = f"[{_BETWEEN_TOKENS}{stops}]{{0,4}}".join(map(re.escape, _TOKEN.findall(core))) or "(?!)"
    if core in _SMALL_WORDS:
        return words + ENDS_A_PHRASE
    closing = r"\)?" if core.endswith(")") else ""
    return words + closing if core == text else f"(?:{re.escape(text[: -len(core)])}?)?{words}{closing}"


def _text_mentions(task: Scorable, text: str, choices: tuple[str, ...]) -> Iterator[Mention[int]]:
    """In order. Where one choice's text holds another's, the longer counts. Sentences of the prompt do not count."""
    known = _prepared(choices)
    if known.polar:
        said = yes_no_mentions(text.lower(), true_false=any(plain(choice) == "true" for choice in choices))
        found = [Mention(start, end, known.polar.get(name, len(choices))) for start, end, name in said]
    else:
        matches = islice(known.pattern.finditer(text), MOST_MENTIONS + 1)
        found = [Mention(*match.span(), int(str(match.lastgroup)[1:])) for match in matches]
    if known.amounts:
        found = _with_amounts(text.lower(), found, known.amounts)
    return (mention for mention in found if not is_copied(task, text, mention))


def _with_amounts(text: str, found: list[Mention[int]], choices: dict[int, Amount]) -> list[Mention[int]]:
    """Choices that are amounts are compared as amounts: "200 ft" is "200 feet", and "Rule 5" is not "5"."""
    worded = [mention for mention in found if mention.value not in choices]
    mentions = list(worded)
    for amount in islice(quantities(text), MOST_MENTIONS + 1):
        if is_working(text, amount) or any(each.start < amount.end and amount.start < each.end for each in worded):
            continue
        written = [each for each in found if each.start <= amount.start and amount.end == each.end]
        equal = [Mention(amount.start, amount.end, place) for place, choice in choices.items() if same(amount, choice)]
        mentions += written or (equal if len(equal) == 1 else [])
    return sorted(mentions)


def _masked(text: str, mentions: Sequence[Mention[int]]) -> tuple[str, list[Mention[int]]]:
    masked, moved, done = "", [], 0
    for start, end, place in mentions:
        masked += text[done:start] + _TEXT
        moved.append(Mention(len(masked) - 1, len(masked), place))
        done = end
    return masked + text[done:], moved


def _paired(text: str, mentions: list[Mention[int]]) -> list[Mention[int]] | None:
    """Joins each letter to the text beside it. None if they name different choices."""
    paired: list[Mention[int]] = []
    for mention in mentions:
        last = paired[-1] if paired else None
        if last and last.end - last.start == 1 and (text[last.start] == _TEXT) != (text[mention.start] == _TEXT):
            link = _TEXT_TO_LETTER if text[last.start] == _TEXT else _LETTER_TO_TEXT
            if link.fullmatch(text, last.end, mention.start) and not text.endswith("not ", 0, last.start):
                if last.value != mention.value:
                    return None
                paired[-1] = last._replace(end=mention.end)
                continue
        paired.append(mention)
    return paired


def _without_rejections(text: str, mentions: list[Mention[int]]) -> tuple[str, list[Mention[int]]]:
    """Blanks each line that opens with a choice, names no other and calls it wrong. Returns those lines' mentions."""
    rejected = []
    for mention in mentions if len(mentions) > 1 else ():
        start, end = text.rfind("\n", 0, mention.start) + 1, f"{text}\n".find("\n", mention.end)
        if _LINE_OPENING.fullmatch(text, start, mention.start) and _REJECTS.search(text, mention.end, end):
            own = [each for each in mentions if start <= each.start < end]
            if all(each.value == mention.value for each in own):
                text = text[:start] + "…" * (end - start) + text[end:]
                rejected += own
    return text, rejected
