"""Markdown templates in which every value is text unless a filter says otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import PackageLoader, StrictUndefined
from jinja2.runtime import BlockReference, Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from gymc.types.gate import Estimate

# Bare addresses are escaped too, since Markdown renderers turn them into links.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|#&~$@]|:(?=//)|(?<=www)\.|^[-+=](?!\d)", re.IGNORECASE)
_ITEM = re.compile(r"^(\d+)([.)])(?= )")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NOTHING = "–"


class Markdown(str):
    """Text that is Markdown already, and is printed as it is."""


def escape(value: object) -> str:
    """On one line. A space at either end stays, so that a template can add a clause to a sentence."""
    if isinstance(value, Markdown):
        return value
    text = str(value)
    plain = _ACTIVE.sub(r"\\\g<0>", " ".join(_CONTROL.sub("", " ".join(text.split())).split()))
    return " " * text.startswith(" ") + _ITEM.sub(r"\1\\\2", plain) + " " * bool(plain and text.endswith(" "))


def fenced(text: str, language: str = "text") -> Markdown:
    text = _CONTROL.sub("", text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markdown(f"{fence}{language}\n{text.rstrip()}\n{fence}")


def two(value: float | None, signed: bool = False) -> str:
    return NOTHING if value is None else format(value, "+z.2f" if signed else "z.2f")


def three(value: float | None) -> str:
    return NOTHING if value is None else format(value, "z.3f")


def share(value: float | None) -> str:
    """Never rounds some to none, or most to all."""
    if value is None:
        return NOTHING
    return "under 1%" if 0 < value <= 0.005 else "over 99%" if 0.995 <= value < 1 else f"{value:.0%}"


def interval(estimate: Estimate | Mapping[str, Any] | None, signed: bool = False) -> str:
    if estimate is None:
        return ""
    estimate = estimate.model_dump(mode="json") if isinstance(estimate, Estimate) else estimate
    low, high = estimate["low"], estimate["high"]
    bounds = "no interval" if low is None else f"{two(low, signed)} to {two(high, signed)}"
    return f"{two(estimate['mean'], signed)} ({bounds})"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def some(names: Iterable[object], most: int = 12) -> str:
    listed = [str(name) for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if len(listed) > most else "")


class _Templates(ImmutableSandboxedEnvironment):
    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """What a macro or a parent's block gives has been escaped already."""
        result = super().call(context, function, *arguments, **named)
        return Markdown(result) if isinstance(function, Macro | BlockReference) else result


@cache
def templates() -> ImmutableSandboxedEnvironment:
    environment = _Templates(
        loader=PackageLoader("gymc.cards"),
        undefined=StrictUndefined,
        finalize=escape,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update({f.__name__: f for f in (fenced, two, three, share, interval, counted, tally, some)})
    environment.filters["number"] = "{:,}".format
    # A card must come out the same each time.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment
