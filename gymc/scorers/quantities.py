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
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"  # noqa: E501
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DIGIT = "|".join(list(_NUMBER_WORDS)[1:10])
_BELOW_100 = (
    rf"(?:(?:{'|'.join(list(_NUMBER_WORDS)[20:])})(?:[ -](?:{_DIGIT})\b)?|{'|'.join(list(_NUMBER_WORDS)[19::-1])})\b"
)
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_PART = rf"(?:{'|'.join(_PARTS)})s?\b"
_QUANTITY = re.compile(
    r"(?<![\w.])(?=[-−–$€£¥₹.\dacdefghijmnostuz])(?:"
    r"(?P<iso>\d{4}[-/]\d{1,2}[-/]\d{1,2})(?!\d)"
    rf"|(?P<date>{_DAY} (?:of )?{_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}})(?!\d)"
    r"|(?P<sign>(?<![\d)] )(?<![%)])[-−–]|(?:(?<=: )|(?<== )|(?<= is )|^(?=−))[-−] |minus |negative )?"
    r"(?:(?P<currency>(?:us|c|a)?\$|[€£¥₹]|usd|eur|gbp|chf|cad|aud) ?(?P<inner_sign>[-−])?)?(?:(?:"
    r"(?:(?P<whole>\d{1,6})(?: |-| and ))?(?P<above>\d{1,6})/(?P<below>[1-9]\d{0,2})(?![\d/])"
    r"|(?<!\d,)(?P<continental>\d{1,3}(?:\.\d{3}){1,5},\d{1,2}|\d{1,9},\d{1,2})(?!\d|,\d)"
    r"|(?P<figures>(?:\d{1,3}(?:[,']\d{3}){1,6}|(?<!rule )(?<!§ )(?<!step )\d{1,3}(?: \d{3}){1,6}(?!,\d)|\d{1,18})"
    r"(?:\.\d{1,18})?|\.\d{1,18})(?!\.?\d)(?:(?: ?[×x] ?10\^|e\+?)(?P<power>-?\d{1,2})\b)?"
    rf")(?: (?P<scale>{_SCALE})|(?P<k>k\b))?"
    rf"|(?P<fraction>(?:one|two(?![ -]hal)|three(?![ -]third)|(?:four|five|seven|nine)(?![ -](?:third|quarter)))"
    rf"[ -]{_PART}(?![ -]part)|a {_PART}(?= of |[ -](?:hour|mile|inch|day))|half(?= an? | of an? )"
    rf"|(?:^|(?<=: )|(?<= is ))(?:a {_PART}|half)(?=\.?$))"
    rf"|(?P<words>(?:{_BELOW_100}|a(?= {_SCALE}))"
    rf"(?:[ -]{_SCALE}(?:(?:[ -]|, (?=\w+ hundred))(?:and )?{_BELOW_100})?){{0,4}})"
    rf"(?: point(?P<decimals>(?: (?:zero|{_DIGIT})\b){{1,6}}))?"
    r"|(?P<article>an?(?= [a-z]+ and a half\b)))"
    r")"
)
_AND_A_PART = re.compile(rf" and ((?:a|{_DIGIT})[ -]{_PART})")
_OF_A = re.compile(r"(?: of)? an?(?= )")
_BELOW_ZERO = re.compile(r" below (?:zero|0)\b")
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
    """Each quantity in a lower-case, tidy text. "2 hours and 30 minutes" is one."""
    last: Amount | None = None
    for amount in _amounts(text):
        if last and _continues(text, last, amount) and last.unit and amount.unit:
            number = last.number * last.unit.factor / amount.unit.factor + amount.number
            last = amount._replace(start=last.start, number=number)
            continue
        if last:
            yield last
        last = amount
    if last:
        yield last


def _continues(text: str, last: Amount, amount: Amount) -> bool:
    if last.unit is None or last.dimension != amount.dimension or last.dimension == "temperature":
        return False
    joined = amount.start - last.end < 6 and text[last.end : amount.start] in (" ", " and ")
    return joined and last.number > 0 and amount.unit != last.unit and 0 < amount.size < last.unit.factor


def _amounts(text: str) -> Iterator[Amount]:
    done = -1
    for found in _QUANTITY.finditer(text):
        start, end = found.span()
        if start < done or (found[0] == "one" and _PRONOUN.search(text, max(0, start - 6), start)):
            continue
        if found["iso"] or found["date"]:
            yield Amount(start, end, _date(found[0]), DATE, 1)
            continue
        negative = bool(found["sign"] or found["inner_sign"])
        if found["sign"] == "minus " and done > 0 and text[done:start] in (" ", ") "):  # A subtraction.
            negative, start = False, found.end("sign")
        number, step = _number(found)
        if found["words"] and (again := _REPEATED.match(text, end)) and int(again[1]) == number:
            end = again.end()
        if part := _AND_A_PART.match(text, end):
            number, end = number + _fraction(part[1]), part.end()
        of_a = _OF_A.match(text, end) if found["fraction"] or found["above"] else None
        unit, done = unit_at(text, of_a.end() if of_a else end)
        if unit is None:
            done = end
        elif part := _AND_A_PART.match(text, done):
            number, done = number + _fraction(part[1]), part.end()
        if found["currency"]:
            currency = UNITS[found["currency"]]
            unit, done = currency, done if unit == currency else end
        if below := _BELOW_ZERO.match(text, done):
            negative, done = True, below.end()
        yield Amount(start, done, -number if negative else number, unit, step)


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
    if found["fraction"] or found["article"]:
        return _fraction(found["fraction"]) if found["fraction"] else 1.0, 0.01
    if found["words"]:
        decimals = "".join(str(_NUMBER_WORDS[word]) for word in (found["decimals"] or "").split())
        return _spelled(found["words"]) + float(f"0.{decimals}"), 10.0 ** -len(decimals)
    scale = 1000 if found["k"] else _SCALES.get(found["scale"], 1) * 10.0 ** int(found["power"] or 0)
    if found["above"]:
        return (int(found["whole"] or 0) + int(found["above"]) / int(found["below"])) * scale, 0.01
    figures = (
        re.sub("[, ']", "", found["figures"])
        if found["figures"]
        else found["continental"].replace(".", "").replace(",", ".")
    )
    return float(figures) * scale, 10.0 ** -len(figures.partition(".")[2])


def _fraction(words: str) -> float:
    *count, part = words.replace("-", " ").split()
    return _NUMBER_WORDS.get("".join(count), 1) / _PARTS[part.removesuffix("s")]


def _spelled(words: str) -> float:
    total = group = 0
    for word in re.findall("[a-z]+", words):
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
