"""Read numbers with their units, in figures or words, and dates."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from gymc.scorers.units import UNITS, Unit, unit_at

DATE = Unit("date", 1)
CONVERSION_SLACK = 0.005
"""A figure in another unit may be rounded, by no more than this share."""

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())} | {
    word: 10 * tens
    for tens, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"  # noqa: E501
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DIGIT = "|".join(list(_NUMBER_WORDS)[1:10])
_BELOW_100 = (
    rf"(?:(?:{'|'.join(list(_NUMBER_WORDS)[20:])})(?:[ -](?:{_DIGIT})\b)?|{'|'.join(list(_NUMBER_WORDS)[19::-1])})\b"
)
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_QUANTITY = re.compile(
    r"(?<![\w.])(?=[-−$€£¥₹.\dacdefghjmnostuz])(?:"
    r"(?P<iso>\d{4}[-/]\d{1,2}[-/]\d{1,2})(?!\d)"
    rf"|(?P<date>{_DAY} (?:of )?{_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}})(?!\d)"
    r"|(?P<sign>(?<![\d)] )(?<!^)[-−]|^[-−](?! ))?(?:(?P<currency>(?:us|c|a)?\$|[€£¥₹]|usd|eur|gbp|chf|cad|aud) ?)?(?:"
    r"(?:(?P<whole>\d{1,6}) )?(?P<above>\d{1,3})/(?P<below>[1-9]\d{0,2})(?![\d/])"
    r"|(?<!\d,)(?P<continental>\d{1,3}(?:\.\d{3}){1,5},\d{1,2}|\d{1,9},\d{1,2})(?!\d|,\d)"
    r"|(?P<figures>(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18})(?!\.?\d)"
    rf")(?: (?P<scale>{_SCALE}))?"
    rf"|(?P<words>(?:{_BELOW_100}|a(?= {_SCALE}))(?:[ -]{_SCALE}(?:[ -](?:and )?{_BELOW_100})?){{0,4}})"
    r"(?P<and_half> and (?:a|one)[ -]half)?"
    r"|(?P<half>half an?\b)"
    r")"
)
_REPEATED = re.compile(r" \((\d{1,9})\)")
_PRONOUN = re.compile(r"\b(?:no|any|each|every|the|this|that|which|some|other)[ -]$")


class Amount(NamedTuple):
    start: int
    end: int
    number: float
    """A date's is YYYYMMDD."""
    unit: Unit | None
    step: float
    """The place value of its last digit."""

    @property
    def size(self) -> float:
        return self.number * self.unit.factor + self.unit.zero if self.unit else self.number

    @property
    def dimension(self) -> str | None:
        return self.unit.dimension if self.unit else None


def quantities(text: str) -> Iterator[Amount]:
    """Each quantity in a lower-case, tidy text."""
    done = 0
    for found in _QUANTITY.finditer(text):
        start, end = found.span()
        if start < done or (found[0] == "one" and _PRONOUN.search(text, max(0, start - 6), start)):
            continue
        if found["iso"] or found["date"]:
            yield Amount(start, end, _date(found[0]), DATE, 1)
            continue
        number, step = _number(found)
        if found["words"] and (again := _REPEATED.match(text, end)) and int(again[1]) == number:
            end = again.end()
        unit, done = unit_at(text, end)
        if found["currency"]:
            currency = UNITS[found["currency"]]
            unit, done = currency, done if unit == currency else end
        yield Amount(start, done, -number if found["sign"] else number, unit, step)


def same(given: Amount, wanted: Amount) -> bool:
    """Whether two amounts are equal. A number without a unit is taken to be in the other's unit."""
    if given.unit is None or wanted.unit is None or given.unit == wanted.unit:
        return (given.unit is DATE) == (wanted.unit is DATE) and math.isclose(
            given.number, wanted.number, rel_tol=1e-12
        )
    if {given.unit, wanted.unit} == {UNITS["pound"], UNITS["£"]}:
        return given.number == wanted.number
    if given.dimension != wanted.dimension:
        return False
    # Rightly rounded. A figure of one or two digits must also be nearer to the one wanted than to its neighbours.
    digit = given.step * given.unit.factor
    rounding = (digit if abs(given.number) >= 100 * given.step else min(digit, wanted.step * wanted.unit.factor)) / 2
    return math.isclose(given.size, wanted.size, abs_tol=min(rounding, CONVERSION_SLACK * abs(wanted.size)) + 1e-12)


def _number(found: re.Match[str]) -> tuple[float, float]:
    if found["half"]:
        return 0.5, 0.1
    if found["words"]:
        return _spelled(found["words"]) + (0.5 if found["and_half"] else 0), 1
    scale = _SCALES.get(found["scale"], 1)
    if found["above"]:
        return (int(found["whole"] or 0) + int(found["above"]) / int(found["below"])) * scale, 0.01
    figures = (
        found["figures"].replace(",", "")
        if found["figures"]
        else found["continental"].replace(".", "").replace(",", ".")
    )
    return float(figures) * scale, 10.0 ** -len(figures.partition(".")[2])


def _spelled(words: str) -> float:
    total = group = 0
    for word in words.replace("-", " ").split():
        if word in _SCALES:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, 0
        else:
            group += _NUMBER_WORDS.get(word, 0)
    return float(total + group)


def _date(text: str) -> float:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if len(numbers) == 2:
        month = next(place for place, name in enumerate(_MONTHS, 1) if name in text)
        numbers = [numbers[1], month, numbers[0]]
    return float(numbers[0] * 10_000 + numbers[1] * 100 + numbers[2])
