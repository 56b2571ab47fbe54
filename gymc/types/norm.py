"""One sentence of a rule as it is parsed, and as formats 1 and 2 stored it. It is executed as a spec."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from gymc.types.frozen import Frozen
from gymc.types.rule import Span

Verdict = Literal["complies", "violates", "undetermined"]
Comparison = Literal["<", "<=", ">", ">="]


class Quantity(Frozen):
    value: Decimal
    unit: str


class Measure(Frozen):
    """Makes a fact numeric: it holds when `quantity <comparison> limit`."""

    comparison: Comparison
    limits: tuple[Quantity, ...]
    """The limit, in each unit in which the rule prints it."""
    before: str
    after: str
    """A scenario states a quantity between these two texts."""
    sharp: bool = True
    """False when the wording leaves open which side the limit itself is on."""


class Fact(Frozen):
    """Something that is true, false or unknown in a scenario."""

    name: str
    citation: str
    span: Span
    rule: str | None = None
    """The id of the rule that `span` is in, if that is not the norm's own."""
    affirmed: str
    denied: str
    unknown: str
    measure: Measure | None = None
    assumed: bool | None = None
    """The value in every scenario, for a fact that cannot safely be varied."""
    presupposes: tuple[str, ...] = ()
    """Facts that must hold for this one to make sense, as "the ladder is dry" needs "a ladder is used"."""


class Condition(Frozen):
    """All or any of some facts, by name, and of further conditions."""

    need: Literal["all", "any"] = "all"
    of: tuple[str | Condition, ...] = ()

    def names(self) -> Iterator[str]:
        for part in self.of:
            yield from [part] if isinstance(part, str) else part.names()


class Phrase(Frozen):
    text: str
    span: Span


class Norm(Frozen):
    """Where `when` holds and `unless` does not, `act` is required or forbidden."""

    id: str
    rule: str
    citation: str
    modality: Literal["must", "must not"]
    passage: str
    """The sentence with its lead-ins and list items. A verdict is about this passage alone."""
    spans: tuple[Span, ...]
    when: Condition = Condition(need="all")
    act: Condition
    unless: Condition = Condition(need="any")
    facts: tuple[Fact, ...]
    """In the order in which a scenario tells them."""
    subject: Phrase | None = None
    """Who or what is bound, as a sentence would open with it: "The remote pilot"."""
    conduct: Phrase | None = None
    """What is required or forbidden, to follow the modality: "yield the right of way"."""
    steps: tuple[Phrase, ...] = ()
    """Acts that must come in this order. The norm's facts say whether each comes before the next."""
    other_rules: tuple[str, ...] = ()
    """The ids of further rules that the passage quotes, for a lead-in, a list or an exception."""
