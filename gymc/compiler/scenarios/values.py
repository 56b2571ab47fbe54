"""The numbers that scenarios give for a limit."""

from __future__ import annotations

from decimal import Decimal

from gymc.compiler.english.numeric_limits import is_measured
from gymc.compiler.extraction.norm_evaluator import limits_of
from gymc.types.norm import Measure, Quantity

FAR = Decimal("0.2")
"""A value this share away from the limit is clear of any rounding."""
_FACTORS = tuple(map(Decimal, ("0.5", "0.75", "1.25", "1.5")))
_WHOLE = {"day", "month", "year", "point", "pace", "$", "£", "€"}


def values_around(measure: Measure) -> list[Quantity]:
    """The limit, its neighbours and some far values. A limit in any unit but the first gets only far ones."""
    result = []
    for index, limit in enumerate(limits_of(measure)):
        step = _step(limit) if index < len(measure.limits) else Decimal(1).scaleb(limit.value.adjusted() - 1)
        near = [limit.value - step, limit.value + step, *([limit.value] if measure.sharp else [])]
        scaled = [(limit.value * factor / step).to_integral_value() * step for factor in _FACTORS]
        far = [value for value in scaled if abs(value - limit.value) >= FAR * limit.value]
        ceiling = 100 if limit.unit in ("%", "percent") and limit.value <= 100 else Decimal("Infinity")
        values = sorted({value for value in (far if index else near + far) if 0 < value <= ceiling})
        result += [Quantity(value=value, unit=limit.unit) for value in values]
    return result


def _step(limit: Quantity) -> Decimal:
    step = Decimal(1).scaleb(min(0, int(limit.value.normalize().as_tuple().exponent)))
    divisible = is_measured(limit) and limit.unit.split()[-1] not in _WHOLE
    return step / 10 if divisible and limit.value <= 5 * step else step


def is_near(measure: Measure, value: Quantity) -> bool:
    return any(
        limit.unit == value.unit and abs(value.value - limit.value) < FAR * limit.value for limit in measure.limits
    )
