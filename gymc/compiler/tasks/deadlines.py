"""The last day of a period that a rule gives in days or weeks."""

from __future__ import annotations

import random
from dataclasses import dataclass
from datetime import date, timedelta

from gymc.compiler.rules.dimensions import MONTHS, WEEKDAYS, business_days_from
from gymc.types.norm import Quantity

_DAYS_IN = {"day": 1, "calendar day": 1, "week": 7}
_BUSINESS = ("business day", "working day")
_SATURDAY = 5
LONGEST = 400
"""Days."""


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    counting: str
    """How the days are counted. Rulebooks differ on it and seldom say, so the question does."""


def period(limit: Quantity, *, backwards: bool, rng: random.Random) -> Period | None:
    """Both ends fall on weekdays, so that no custom of moving a deadline off the weekend comes into it."""
    business = limit.unit in _BUSINESS
    days = limit.value * _DAYS_IN.get(limit.unit, 1)
    if not (business or limit.unit in _DAYS_IN) or days != int(days) or days > LONGEST:
        return None
    count = -int(days) if backwards else int(days)
    first = f"the {limit.unit if business else 'day'} {'before' if backwards else 'after'} it is day 1"
    others = "Monday to Friday count, and there are no holidays" if business else "weekends and holidays count"
    while True:
        start = date(2024, 1, 1) + timedelta(days=rng.randrange(4 * 365))
        end = business_days_from(start, count) if business else start + timedelta(days=count)
        if start.weekday() < _SATURDAY and end.weekday() < _SATURDAY:
            return Period(start, end, f"{first}, {'only ' if business else 'and '}{others}")


def spelt(day: date) -> str:
    """In English, whatever the machine's locale."""
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"
