"""Find the numeric limit in a verb phrase, and how a scenario can state a value in its place."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.tokens import Word, Words, has, low_at, lows, render, split_words, supplied
from gymc.types.norm import Comparison, Quantity

SLOT = Word("\0")
"""Where the value goes."""

_NUMBER = re.compile(r"([$£€]?)((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?)([a-z/]*)")
_OF_SIZE = word_lists.MEASURE_NOUNS | {"fall", "drop", "rise", "go", "climb", "descend"}
_ALOFT = {"fly", "flown", "flight", "aircraft", "altitude", "height", "speed", "drive", "driven", "travel", "ride"}
_BOUNDING = {"no", "not", "at", "within"}


@dataclass(frozen=True)
class Limit:
    comparison: Comparison
    limits: tuple[Quantity, ...]
    phrase: Words
    """The verb phrase with `SLOT` in place of the comparator and the number."""
    sharp: bool = True


def say(quantity: Quantity) -> str:
    number = f"{quantity.value.normalize():,f}"
    if quantity.unit in ("$", "£", "€"):
        return quantity.unit + (f"{quantity.value:,.2f}" if "." in number else number)
    if quantity.unit.lower() in word_lists.UNIT_SYMBOLS:
        return f"{number}{'' if quantity.unit == '%' else ' '}{quantity.unit}"
    counted, per, rate = quantity.unit.partition(" per ")
    *qualifiers, noun = counted.split()
    return " ".join([number, *qualifiers, noun if quantity.value == 1 else lexicon.plural(noun)]) + per + rate


def read_quantity(words: Words, index: int) -> tuple[Quantity, int] | None:
    """The quantity that starts at `index`, and the index after it."""
    low = low_at(words, index)
    currency = symbol = ""
    if low in word_lists.NUMBER_WORDS:
        value = Decimal(word_lists.NUMBER_WORDS[low])
    elif found := _NUMBER.fullmatch(low):
        currency, value, symbol = found[1], Decimal(found[2].replace(",", "")), found[3]
    else:
        return None
    end = index + 1 + (low_at(words, index + 1) == f"({value})")
    if value == 0 or (symbol and symbol not in word_lists.UNIT_SYMBOLS) or low_at(words, end).endswith("illion"):
        return None
    if currency or symbol:
        return Quantity(value=value, unit=currency or words[index].text[-len(symbol) :]), end
    if low_at(words, end) in word_lists.UNIT_SYMBOLS:
        return Quantity(value=value, unit=words[end].text), end + 1
    noun = end + (low_at(words, end) in word_lists.UNIT_QUALIFIERS)
    printed = low_at(words, noun)
    counts_things = lexicon.is_noun(printed) and not lexicon.is_noun(low_at(words, noun + 1))
    if not (lexicon.singular(printed) in word_lists.UNITS or counts_things) or lexicon.is_plural(printed) == (
        value == 1
    ):
        return None
    stop = noun + (3 if low_at(words, noun + 1) == "per" and low_at(words, noun + 2) in word_lists.TIME_UNITS else 1)
    unit = [*lows(words[end:noun]), lexicon.singular(printed), *lows(words[noun + 1 : stop])]
    quantity = Quantity(value=value, unit=" ".join(unit))
    return (quantity, stop) if printed in say(quantity).split() else None


def find_limit(phrase: Words, *, forbidden: bool, subject_head: str) -> Limit | None:
    """The phrase's one limit, if stating a value in its place settles the whole phrase."""
    for index in range(1, len(phrase)):
        if (read := read_quantity(phrase, index)) is None:
            continue
        quantity, end = read
        limits = [quantity]
        if low_at(phrase, end).startswith("("):
            aside = split_words(phrase[end].text[1:-1])
            other = read_quantity(aside, 0)
            if other is None or other[1] != len(aside) or other[0].unit == quantity.unit:
                return None
            limits.append(other[0])
            end += 1
        if quantity.value == 1 and not is_measured(quantity):
            return None  # "At least one copy" is kept or not. There is no number below it.
        if (bound := _comparator(phrase[:index], phrase[end:], forbidden)) is None:
            return None
        comparison, comparator, before, after = bound
        is_time = _is_time(quantity)
        settles = forbidden or _is_demanded(comparator, before, after, is_time)
        if not (settles and _stands_alone(before, after, timed=is_time and not forbidden)):
            return None
        if comparator in (("above",), ("below",)) and (is_time or not is_measured(quantity)):
            return None
        if (
            comparator == ("within",)
            and is_time
            and low_at(after, 0) == "of"
            and (forbidden or not _is_trigger(after[1:]))
        ):
            return None
        if comparator[1:2] == ("later",) and low_at(after, 0) in ("before", "prior"):
            comparison = ">="
        restated = _restate(comparator, before, after, is_time, subject_head)
        if restated is None or (comparator == ("for",) and not is_time):
            return None
        return Limit(comparison, tuple(limits), restated, sharp=comparator != ("for",))
    return None


def _comparator(
    before: Words, after: Words, forbidden: bool
) -> tuple[Comparison, tuple[str, ...], Words, Words] | None:
    for size in (3, 2, 1):
        words = tuple(lows(before[-size:]))
        if words in word_lists.COMPARATORS:
            return word_lists.COMPARATORS[words], words, before[: -len(words)], after
    if (words := tuple(lows(after[:2]))) in word_lists.TRAILING_COMPARATORS:
        return word_lists.TRAILING_COMPARATORS[words], words, before, after[2:]
    # "Above 400 feet" and "below an altitude of 400 feet" say where a banned act is done.
    named = 3 if lows(before[-1:]) == ["of"] and low_at(before, len(before) - 2) in word_lists.MEASURE_NOUNS else 0
    side = low_at(before, len(before) - 1 - named)
    if forbidden and side in ("above", "below") and len(before) > named + 1:
        place = len(before) - 1 - named
        at = [] if before[place - 1].low == "be" else supplied("at")
        # Below 30 metres of water is more than 30, and a load above 20 kg is not lifted "at" 20 kg.
        if before[place - 1].low not in _OF_SIZE and has(before, _ALOFT):
            return ">" if side == "above" else "<", (side,), [*before[:place], *at, *before[place + 1 :]], after
    if forbidden and low_at(before, len(before) - 1) == "for" and low_at(after, 0) == "after":
        return "<", ("for",), before[:-1], after  # A waiting time: "may not reapply for 14 days after".
    return None


def _stands_alone(before: Words, after: Words, *, timed: bool) -> bool:
    """No second alternative, number or negation shares the phrase."""
    rest = [*before, *after]
    if has(rest, word_lists.CONJUNCTIONS | word_lists.NEGATIONS | {",", "than", "least", "fail"}):
        return False
    if has(after if timed else rest, {"each", "every", "all"}):
        return False
    return low_at(after, 0)[:1] not in ("-", "/", "x", "×") and not any(
        read_quantity(rest, i) for i in range(len(rest))
    )


def is_measured(quantity: Quantity) -> bool:
    """As against counted, like dogs."""
    unit = quantity.unit.partition(" per ")[0].split()[-1].lower()
    return unit in word_lists.UNITS | word_lists.UNIT_SYMBOLS | {"$", "£", "€"}


def _is_time(quantity: Quantity) -> bool:
    return quantity.unit.split()[-1] in word_lists.TIME_UNITS and " per " not in quantity.unit


def has_waiting_time(ban: Words) -> bool:
    """ "Must not fly for 24 hours" bans any flight in that time, and not a flight of that length."""
    for index in range(len(ban)):
        if (read := read_quantity(ban, index)) and _is_time(read[0]):
            lead = lows(ban[max(0, index - 6) : index])
            if "for" in lead and lead[-2:] not in (["more", "than"], ["longer", "than"]):
                return True
    return False


def _is_trigger(words: Words) -> bool:
    return lexicon.is_gerund(low_at(words, 0)) or has(words[:3], word_lists.TRIGGERS)


def _is_demanded(comparator: tuple[str, ...], before: Words, after: Words, is_time: bool) -> bool:
    """In "must keep a gap of at least 2 m" the number is the duty. In "must report gaps of at least 2 m" it is not."""
    passive = len(before) == 2 and before[0].low == "be" and lexicon.is_participle(before[1].low)
    verb = lexicon.base(low_at(before, 1 if passive else 0))
    if verb in word_lists.CAPABILITIES and not passive:
        return False
    if comparator == ("within",) and not is_time:
        return (passive or len(before) == 1) and verb in word_lists.PLACING
    if passive or len(before) <= 1:
        return True
    if comparator[0] not in _BOUNDING or has(before, word_lists.SUBORDINATORS | (word_lists.UNIVERSAL - {"each"})):
        return False
    if any(lexicon.is_gerund(word.low) and not lexicon.is_noun(word.low) for word in before[1:]):
        return False
    if before[-1].low == "of":
        middle = [word.low for word in before[1:-2] if word.low not in word_lists.PREPOSITIONS]
        return before[-2].low in word_lists.MEASURE_NOUNS and middle in (["a"], ["an"])
    # After an object, only a deadline or a duration is sure to belong to the verb.
    timed = (
        {"within", "later"} & set(comparator)
        or before[-1].low == "for"
        or low_at(after, 0) in ("before", "prior", "in")
    )
    return is_time and bool(timed) and not (lexicon.is_participle(before[-1].low) and before[0].low != "be")


def _restate(comparator: tuple[str, ...], before: Words, after: Words, is_time: bool, subject: str) -> Words | None:
    following = low_at(after, 0)
    if comparator == ("exceed",):
        if before:
            return None
        before = supplied("be" if subject in word_lists.MEASURE_NOUNS else "reach a maximum of")
    elif comparator == ("within",) and is_time:
        if after and following not in ("of", "from", "after"):
            return None
        after = [*supplied("after" if after else "later"), *after[1:]]
    elif comparator == ("within",) or {"closer", "nearer"} & set(comparator):
        if following not in ("of", "to", "from"):
            return None
        after = [*supplied("from"), *after[1:]]
    elif "later" in comparator and following not in ("after", "before", "prior"):
        return None
    elif {"higher", "lower", "faster", "slower"} & set(comparator) and render(before).lower() != "be":
        before = before if has(before[-1:], word_lists.PREPOSITIONS) else [*before, *supplied("at")]
    elif before and before[-1].low in word_lists.MEASURE_NOUNS and comparator[-1] in ("than", "of") and not is_time:
        before = [*before, *supplied("of")]
    return [*before, SLOT, *after] if before else None
