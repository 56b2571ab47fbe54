"""Units, exactly. Values are held as fractions of a base unit, and become words only when a scenario tells them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.rules.specfile import MistakeError, suggestion

Exact = Fraction | int
Dimension = tuple[tuple[str, int], ...]

DAY = 86_400
TIME: Dimension = (("second", 1),)
CALENDAR: Dimension = (("month", 1),)
"""Months and years have no fixed number of days, so they are a dimension of their own."""
BUSINESS: Dimension = (("business day", 1),)
TEMPERATURE: Dimension = (("kelvin", 1),)
SYMBOLS = ("$", "£", "€", "¥")
_CODES = "USD EUR GBP JPY CHF CAD AUD NZD SEK NOK DKK PLN CZK INR CNY HKD SGD ZAR BRL MXN KRW"
CODES = frozenset(_CODES.split())
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
# By pint's name. Only units that mean one thing everywhere: no gallons, no tons.
OTHER_UNITS = {
    "knot": "km/h", "mile_per_hour": "km/h", "kilometer / hour": "mph", "kilometer_per_hour": "mph", "meter": "feet",
    "foot": "metres", "kilometer": "miles", "mile": "kilometres", "centimeter": "inches", "inch": "centimetres",
    "kilogram": "pounds", "pound": "kilograms", "hour": "minutes", "minute": "seconds", "week": "days",
}  # fmt: skip
_COMMON = "metres feet kilometres miles knots mph km/h kilograms pounds tonnes litres seconds minutes hours days weeks"
_MONTHS_IN = {"month": 1, "year": 12}
_WRITTEN = {"degC": "°C", "degF": "°F", "percent": "%"}
_SPELLING = re.compile(r"(?:[^\W\d]|[°%])+(?:\^[23])?(?:[ /-](?:[^\W\d]|[°%])+(?:\^[23])?){0,4}")


@dataclass(frozen=True)
class SpecUnit:
    words: str = ""
    """As the spec spells it."""
    factor: Fraction = Fraction(1)
    dimension: Dimension = ()
    offset: Fraction = Fraction(0)
    standard: str = ""
    """pint's name for it, `money`, or `count`."""

    def base(self, number: Exact) -> Exact:
        return whole(number * self.factor + self.offset)

    def number(self, value: Exact) -> Fraction:
        return (value - self.offset) / self.factor

    def say(self, value: Exact) -> str:
        number = self.number(value)
        if self.standard == "clock":
            return f"{number // 60 % 24:02}:{number % 60 // 1:02}"
        if self.standard == "calendar year":
            return str(number)
        if self.standard == "money":
            digits = digits_of(abs(number), 0 if number.denominator == 1 else 2)
            sign = "-" * (number < 0)
            return f"{sign}{self.words}{digits}" if self.words in SYMBOLS else f"{sign}{digits} {self.words}"
        return f"{digits_of(number)}{'' if self.words in ('', '%') else ' '}{self.named(many=number != 1)}"

    def named(self, *, many: bool) -> str:
        return _inflected(self.words, many, self.standard == "count")


CLOCK = SpecUnit(factor=Fraction(60), dimension=TIME, standard="clock")
YEAR = SpecUnit(standard="calendar year")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def whole(number: Exact) -> Exact:
    """An int where that is exact, since Python's ints are many times faster than its fractions."""
    return number.numerator if number.denominator == 1 else number


def places(number: Exact, most: int = 6) -> int | None:
    """How many decimals write the number exactly."""
    return next((count for count in range(most + 1) if 10**count % number.denominator == 0), None)


def digits_of(number: Exact, fewest: int = 0) -> str:
    count = places(number, 12)
    count = max(fewest, 6 if count is None else count)
    return f"{Decimal(f'{round(number * 10**count)}e-{count}'):,f}"


def day_of(value: Exact) -> date:
    return date.fromordinal(min(max(1, value // DAY), date.max.toordinal()))


def say_date(value: Exact) -> str:
    day = day_of(value)
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def business_days_from(day: date, count: int) -> date:
    """Monday to Friday count. Backwards if `count` is negative."""
    step = 1 if count > 0 else -1
    weeks, left = divmod(abs(count) - 1, 5) if count else (0, -1)
    ordinal = day.toordinal() + 7 * weeks * step
    for _ in range(left + 1):
        ordinal += step
        while (ordinal - 1) % 7 >= len(WEEKDAYS):
            ordinal += step
    return day_of(ordinal * DAY)


def combined(one: Dimension, other: Dimension, sign: int) -> Dimension:
    powers = dict(one)
    for name, power in other:
        powers[name] = powers.get(name, 0) + sign * power
    return tuple(sorted((name, power) for name, power in powers.items() if power))


def money(currency: str) -> SpecUnit:
    if currency not in (*SYMBOLS, *CODES):
        raise MistakeError(f"`{currency}` is not a currency. {suggestion(currency, (*SYMBOLS, *CODES))}")
    return SpecUnit(currency, dimension=((currency, 1),), standard="money")


def count(noun: str) -> SpecUnit:
    return SpecUnit(noun, standard="count")


@cache
def _inflected(words: str, many: bool, counted: bool) -> str:
    head, per, rest = words.partition(" per ")
    *before, noun = head.split() or [""]
    if "-" in noun and not counted:  # As foot-pounds.
        first, _, last = head.rpartition("-")
        return f"{first}-{_inflected(last, many, counted)}{per}{rest}"
    if counted and noun.lower() in word_lists.UNIT_SYMBOLS:
        return words
    if counted or (len(noun) > 2 and noun.isalpha() and lexicon.is_noun(noun)):
        one = lexicon.singular(noun)
        several = lexicon.plural(one) if lexicon.is_known(one) else f"{one.removesuffix('s')}s"
        noun = several if many else one
    return " ".join([*before, noun]) + per + rest


@cache
def _registry() -> Any:
    import pint  # Here, or every command would wait for it to load.

    return pint.UnitRegistry(non_int_type=Fraction)


@cache
def physical(words: str) -> SpecUnit | None:
    """The unit that pint knows by these words, if it is a multiple of a base unit or a temperature."""
    from pint import PintError

    if words.removesuffix("s") in _MONTHS_IN:
        return SpecUnit(
            words, Fraction(_MONTHS_IN[words.removesuffix("s")]), CALENDAR, standard=words.removesuffix("s")
        )
    if words.removesuffix("s") in ("business day", "working day"):
        return SpecUnit(words, dimension=BUSINESS, standard="business day")
    # pint evaluates what it is given, so it is given names alone. It reads a space as a product, hence the joining.
    if not _SPELLING.fullmatch(words):
        return None
    joined = re.sub(r"(?<!square)(?<!cubic) |-", "_", words.replace(" per ", "/").replace("statute mile", "mile"))
    try:
        zero, one = (_registry().Quantity(Fraction(number), joined) for number in (0, 1))
        offset, root = Fraction(zero.to_root_units().magnitude), one.to_root_units()
    except (PintError, TypeError, ValueError, AttributeError, AssertionError):
        return None
    names = dict(one.unit_items())
    if not names or set(names) & set(_MONTHS_IN):
        return None
    dimension = tuple(sorted((name, int(power)) for name, power in root.unit_items()))
    standard = " / ".join(sorted(names, key=lambda name: -names[name]))
    return SpecUnit(_WRITTEN.get(words, words), Fraction(root.magnitude) - offset, dimension, offset, standard)


def unit_named(words: str, counted: tuple[str, ...] = ()) -> SpecUnit:
    """`counted` holds the nouns that the spec's variables count."""
    for noun in counted:
        if words in (noun, _inflected(noun, True, True), _inflected(noun, False, True)):
            return count(noun)
    if words in CODES or words in SYMBOLS:
        return money(words)
    if unit := physical(words):
        return unit
    otherwise = "For things that are counted, give a variable `counts:` with this noun."
    raise MistakeError(f"`{words}` is not a unit. {suggestion(words, [*_COMMON.split(), *counted], otherwise)}")


def described(dimension: Dimension) -> str:
    names = {"meter": "length", "gram": "mass", "second": "time", "month": "months", "kelvin": "temperature"}

    def side(sign: int) -> str:
        return " × ".join(names.get(name, name) for name, power in dimension for _ in range(sign * power))

    return (side(1) or "a plain number") + (f" per {side(-1)}" if side(-1) else "")
