"""Share a run's 5% chance of a false pass among its gates, so that looking often does not buy a pass.

A check passes on one side of its interval, so an interval at 95% spends 2.5%. The final gate has that. The gates before
it share 1%, and all the extensions that a finished run may ever get share the remaining 1.5%.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from gymc.types.gate import Look

CONFIDENCE = 0.95
_INTERIMS = 0.01
_EXTENSIONS = 0.015
_FINAL_SHARE = 0.8
"""Of what an extension gets."""


def confidence_at(look: Look) -> float:
    if look.extension:
        budget = _EXTENSIONS / (look.extension * (look.extension + 1))
        final, interims = _FINAL_SHARE * budget, (1 - _FINAL_SHARE) * budget
    else:
        final, interims = (1 - CONFIDENCE) / 2, _INTERIMS
    # Step 0 is neither final nor one of the interims: it cannot pass, so it spends nothing.
    return round(1 - 2 * (interims / look.interims if look.interims and not look.final else final), 9)


def next_look(earlier: Sequence[Look], later: int) -> Look:
    """`earlier` are the run's gates so far, from step 0, and `later` is how many are planned after this one."""
    spent = earlier[1:]
    extension = spent[-1].extension + spent[-1].final if spent else 0
    if not later or not earlier:
        return Look(final=not later, extension=extension)
    left = 1 - sum(Fraction(1, look.interims) for look in spent if look.extension == extension and look.interims)
    if left <= 0:  # More steps were asked for before the final gate was reached.
        extension, left = extension + 1, 1
    return Look(final=False, extension=extension, interims=math.ceil(Fraction(later) / left))
