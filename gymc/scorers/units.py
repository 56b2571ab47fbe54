"""Units and currencies. A table of its own, as scorers use the standard library alone; the tests hold it to pint."""

from __future__ import annotations

import re
from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    factor: float
    """Its size in the dimension's first unit."""
    zero: float = 0.0


_FOOT, _MILE, _NAUTICAL_MILE, _POUND, _GALLON, _HOUR = 0.3048, 1609.344, 1852.0, 0.45359237, 3.785411784, 3600.0

# Each entry's first name is pint's. Plurals in -s are added. Months and working days are no fixed number of days.
TABLE: dict[str, dict[str, float]] = {
    "length": {
        "meter, metre, m, metern": 1,
        "millimeter, millimetre, mm": 0.001,
        "centimeter, centimetre, cm, zentimeter": 0.01,
        "kilometer, kilometre, km": 1000,
        "inch, inches": 0.0254,
        "foot, feet, ft": _FOOT,
        "yard, yd": 3 * _FOOT,
        "mile, statute mile, mi, sm": _MILE,
        "nautical_mile, nautical mile, nm, nmi": _NAUTICAL_MILE,
    },
    "area": {
        "meter**2, square meter, square metre, m2, sq m": 1,
        "millimeter**2, square millimeter, square millimetre, mm2": 1e-6,
        "foot**2, square foot, square feet, sq ft, ft2": _FOOT**2,
        "hectare, ha": 10_000,
        "acre": 4046.8564224,
    },
    "volume": {
        "liter, litre, l": 1,
        "milliliter, millilitre, ml": 0.001,
        "meter**3, cubic meter, cubic metre, m3": 1000,
        "gallon, gal, us gallon": _GALLON,
        "quart": _GALLON / 4,
    },
    "mass": {
        "kilogram, kilo, kg, kilogramm": 1,
        "gram, gramme, g, gramm": 0.001,
        "milligram, mg": 1e-6,
        "tonne, metric ton, t, tonnen": 1000,
        "pound, lb": _POUND,
        "ounce, oz": _POUND / 16,
    },
    "time": {
        "second, sec, s, sekunden": 1,
        "millisecond, ms": 0.001,
        "minute, min, minuten": 60,
        "hour, hr, h, stunde, stunden": _HOUR,
        "day, calendar day, consecutive day, tag, tage, tagen": 24 * _HOUR,
        "week, wk, woche, wochen": 168 * _HOUR,
        "fortnight": 336 * _HOUR,
    },
    "months": {"month, calendar month, monat, monate, monaten": 1, "year, calendar year, yr, jahr, jahre, jahren": 12},
    "working days": {"working day, business day, weekday, werktage": 1},
    "speed": {
        "meter/second, m/s, meter per second, metre per second": 1,
        "kilometer/hour, km/h, kph, kmh, kilometer per hour, kilometre per hour, km per hour": 1000 / _HOUR,
        "mile/hour, mph, mi/h, mile per hour, mile an hour, m.p.h": _MILE / _HOUR,
        "knot, kt, kn": _NAUTICAL_MILE / _HOUR,
        "foot/second, ft/s, foot per second, feet per second": _FOOT,
        "foot/minute, ft/min, fpm, foot per minute, feet per minute": _FOOT / 60,
    },
    "pressure": {"pascal, pa": 1, "kilopascal, kpa": 1000, "hectopascal, hpa": 100, "bar": 1e5, "psi": 6894.757293168},
    "energy": {
        "joule, j": 1,
        "kilojoule, kj": 1000,
        "kilowatt_hour, kwh": 3.6e6,
        "foot_pound, foot pound": 1.3558179483,
    },
    "power": {"watt, w": 1, "milliwatt": 0.001, "kilowatt, kw": 1000, "horsepower, hp": 745.69987158},
    "frequency": {"hertz, hz": 1, "kilohertz, khz": 1e3, "megahertz, mhz": 1e6, "gigahertz, ghz": 1e9},
    "voltage": {"volt, v": 1, "kilovolt, kv": 1000},
    "sound": {"decibel, db": 1},
    "angle": {"degree, °, deg": 1},
    "share": {"percent, %, per cent, prozent": 1},
    "USD": {"$, us$, usd, dollar, us dollar": 1, "cent, ¢": 0.01},
    "EUR": {"€, eur, euro": 1},
    "GBP": {"£, gbp, pound sterling": 1, "penny, pence": 0.01},
    "JPY": {"¥, jpy, yen": 1},
    "INR": {"₹, inr, rupee": 1},
    "CHF": {"chf, franc": 1},
    "CAD": {"cad, c$": 1},
    "AUD": {"aud, a$": 1},
}
TEMPERATURES = {
    "degC, °c, ° c, degree celsius, degree c, celsius": Unit("temperature", 1),
    "degF, °f, ° f, degree fahrenheit, degree f, fahrenheit": Unit("temperature", 5 / 9, -160 / 9),
}


def _spellings(name: str) -> set[str]:
    """With each of its words in the plural: "miles per hour", "nautical miles"."""
    words = name.lower().split()
    plurals = ([*words[:at], f"{word}s", *words[at + 1 :]] for at, word in enumerate(words) if len(word) > 1)
    return {" ".join(each) for each in (words, *plurals)}


_ENTRIES = {
    names: Unit(kind, factor) for kind, units in TABLE.items() for names, factor in units.items()
} | TEMPERATURES
UNITS = {
    spelling: unit for names, unit in _ENTRIES.items() for name in names.split(", ") for spelling in _spellings(name)
}

_TOKEN = r"([%°$€£¥₹¢](?:[cf]\b)?|[a-z]{1,14}(?:[23]|/[a-z]{1,6}|\.p\.h)?\b)"
_WORDS = re.compile(rf"[ -]?{_TOKEN}(?:[ -]{_TOKEN})?(?:[ -]{_TOKEN})?")


def unit_at(text: str, place: int) -> tuple[Unit | None, int]:
    """The longest unit that follows a place in lower-case text, and where it ends."""
    if found := _WORDS.match(text, place):
        for count in range(found.lastindex or 0, 0, -1):
            if unit := UNITS.get(" ".join(found.groups()[:count])):
                return unit, found.end(count)
    return None, place
