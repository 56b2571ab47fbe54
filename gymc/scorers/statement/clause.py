"""The parsed form of a statement: clauses, phrases and terms."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, field

EXCEPTIONS = ("unless", "requirement")
"""The kinds of clause that state an exception."""


@dataclass(slots=True)
class Proposition:
    kind: str
    """`main`, `requirement`, or the role of the word that opens it."""
    host: Proposition | None = None
    terms: dict[str, bool | None] = field(default_factory=dict)
    """By key, whether the term is the key's antonym (for a number, an upper bound). None if both or neither."""
    negated: bool = False
    force: str | None = None
    """`must`, `should`, `may`, `waived`, or `only` for what may be done on a condition alone."""
    modal: str | None = None
    finite: bool = False
    only: bool = False
    negations: int = 0
    negated_early: bool = False
    """A negation stands before the modal, as in "not required to" and unlike "required not to"."""
    subject: set[str] = field(default_factory=set)
    fronted: set[str] = field(default_factory=set)
    """Terms that a comma sets off before the subject."""
    agents: set[str] = field(default_factory=set)
    passive: bool = False
    copular: bool = False
    head: str = ""
    """The first term after the modal: as a rule, the verb."""
    restricted: bool = False
    """Either half of "X only if Y", which is also "not X if not Y"."""

    def share(self, keys: Set[str]) -> float:
        """The share of its terms that are among `keys`."""
        return len(self.terms.keys() & keys) / len(self.terms)


@dataclass(slots=True)
class TermGroup:
    """A step: what stands between two commas or joining words."""

    clause: Proposition
    time: float
    terms: set[str] = field(default_factory=set)


@dataclass(slots=True)
class Claims:
    clauses: list[Proposition] = field(default_factory=list)
    phrases: list[TermGroup] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    """Every term, in order."""
    signs: list[bool] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    """The role of every token, in order."""
    links: dict[str, str] = field(default_factory=dict)
    """The `and`, `or`, `all`, `some`, `into` or `out of` that stands before a term."""
    sequenced: bool = False
    """It says "then" or the like, so the order of its phrases is meant."""
