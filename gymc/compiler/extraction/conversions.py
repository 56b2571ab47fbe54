"""A quantity in a unit that its rule does not print."""

from __future__ import annotations

from decimal import Decimal
from functools import cache
from typing import Any

from gymc.types.norm import Quantity

# Months, years and working days are no fixed length, and gallons and tons differ by country, so they have no entry.
ALTERNATIVES = {
    "foot": "metre", "ft": "m", "inch": "centimetre", "yard": "metre", "metre": "foot", "meter": "foot", "m": "cm",
    "centimetre": "millimetre", "centimeter": "millimeter", "cm": "mm", "mm": "cm", "kilometre": "metre",
    "kilometer": "meter", "km": "m", "statute mile": "kilometre", "nautical mile": "kilometre",
    "knot": "kilometre per hour", "mile per hour": "kilometre per hour", "mph": "km/h", "kilogram": "gram",
    "kg": "g", "gram": "ounce", "litre": "millilitre", "liter": "milliliter", "minute": "second", "hour": "minute",
    "week": "day",
}  # fmt: skip
_PINT_NAMES = {"statute mile": "mile", "nautical mile": "nautical_mile"}


@cache
def _registry() -> Any:
    from pint import UnitRegistry  # Here, or every command would wait for it to load.

    return UnitRegistry(non_int_type=Decimal)


@cache
def _factor(source: str, target: str) -> Decimal:
    names = (_PINT_NAMES.get(unit, unit.replace(" per ", " / ")) for unit in (source, target))
    return Decimal(_registry().convert(Decimal(1), *names))


def in_other_unit(quantity: Quantity) -> Quantity | None:
    """The same quantity in the unit that people would most likely use instead, if there is one."""
    if (unit := ALTERNATIVES.get(quantity.unit)) is None:
        return None
    return Quantity(value=quantity.value * _factor(quantity.unit, unit), unit=unit)
