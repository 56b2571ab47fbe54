"""A spec once it is loaded: its variables and rules, typed and joined up."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from gymc.compiler.rules.dimensions import Exact, SpecUnit
from gymc.compiler.rules.nodes import ALWAYS, NEVER, Node, all_of, joined, negated
from gymc.compiler.rules.search import Domains
from gymc.compiler.rules.specfile import Place, SpecFile
from gymc.types.norm import Verdict
from gymc.types.rule import Span

Facts = dict[str, Exact]
"""By variable. One that is absent is unknown."""
Sort = Literal["must", "must not", "may", "steps", "amount", "outcome", "term", "text"]
BUILT_IN = "built-in"
PRIVATE = "__"
"""In the name of a variable that serves one rule, this follows the part that names the rule."""


@dataclass
class Variable:
    node: Node
    noun: str
    """What rules call it: the length of the boat."""
    says: str
    """A clause, with {} for the value unless it is a boolean."""
    denies: str = ""
    unknown: str = ""
    choices: tuple[str, ...] = ()
    choice_words: tuple[str, ...] = ()
    grain: Exact | None = 1
    """The least difference between two of its values. None if it is continuous."""
    low: Exact | None = None
    high: Exact | None = None
    step: Exact | None = None
    also: tuple[SpecUnit, ...] = ()
    only_if: Node = ALWAYS
    always: bool | None = None
    sharp: bool = True
    citation: str = ""
    is_named: bool = True
    """False if `noun` is only made of its key, and `says` does without it."""
    in_document: bool = False
    of_list: bool = False
    """It is said of an item of a list."""
    starts_business_days: bool = False
    is_english: bool = True
    """If not, scenarios add no word to its own clauses."""


@dataclass(frozen=True)
class FormulaRow:
    """One tier. With a `top`, its guard is that the measure has not passed it."""

    guard: Node
    value: Node
    top: Node | None = None


@dataclass(frozen=True)
class Formula:
    value: Node
    """The whole of it. The other fields keep the parts, as prose tells them."""
    rows: tuple[FormulaRow, ...]
    by: Node | None = None
    graduated: bool = False
    adjustments: tuple[tuple[str, Node], ...] = ()
    """`max` for a floor, `min` for a cap, or a rounding, in the order in which they are made."""
    otherwise: Node | None = None
    is_table: bool = False


@dataclass(frozen=True)
class Anchor:
    """Where a document prints a rule."""

    provision: str
    """The id of one of the document's `Rule`s."""
    spans: tuple[Span, ...]
    citation: str
    other_provisions: tuple[str, ...] = ()
    subject: str = ""
    conduct: str = ""
    is_quoted: bool = False
    """Its author gave the words, and the build found the spans."""


@dataclass(eq=False)
class Provision:
    """One rule of a spec."""

    label: str
    place: Place
    sort: Sort
    title: str = ""
    text: str = ""
    name: str = ""
    """The amount or term, as the spec spells it."""
    means: str = ""
    says: str = ""
    steps: tuple[str, ...] = ()
    anchor: Anchor | None = None
    origin: str = BUILT_IN
    question: str = ""
    is_advice: bool = False
    when: Node = ALWAYS
    unless: Node = NEVER
    act: Node = ALWAYS
    """What is required, forbidden or permitted, or a term's condition."""
    formula: Formula | None = None
    overrides: list[Provision] = field(default_factory=list)
    """Directly, or through the rules that it overrides."""
    overridden_by: list[Provision] = field(default_factory=list)

    @property
    def citation(self) -> str:
        return self.anchor.citation if self.anchor else self.label

    @property
    def is_extracted(self) -> bool:
        """The built-in extractor wrote it, and nobody has changed it."""
        return self.anchor is not None and self.origin == BUILT_IN

    @property
    def is_duty(self) -> bool:
        return self.sort in ("must", "must not", "steps")

    @property
    def applies(self) -> Node:
        """A permission applies only to what it permits, and a rule with `otherwise` everywhere."""
        if self.formula and self.formula.otherwise:
            return ALWAYS
        return all_of(self.met, self.act if self.sort == "may" else ALWAYS)

    @property
    def met(self) -> Node:
        return all_of(self.when, negated(self.unless))

    def prevailing(self, over: list[Provision] | None = None) -> Node:
        """It applies, and no rule that overrides it does."""
        others = self.overridden_by if over is None else over
        return all_of(self.applies, negated(joined("or", (other.applies for other in others))))

    @property
    def trees(self) -> list[Node]:
        rows = self.formula.rows if self.formula else ()
        parts = [self.formula.value] if self.formula else []
        return [self.when, self.unless, self.act, *parts, *(row.guard for row in rows)]


@dataclass(frozen=True, eq=False)
class Demand:
    """One of the things that a duty asks for. A permission sets aside only those that it speaks of."""

    rule: Provision
    binding: Node
    kept: Node
    excusers: tuple[Provision, ...]
    broken: Node


@dataclass(frozen=True)
class WorkedExample:
    place: Place
    given: Facts
    rules: tuple[Provision, ...]
    verdict: Verdict | None
    by: Provision | None
    amounts: dict[str, Exact]


@dataclass(frozen=True)
class Program:
    file: SpecFile
    title: str
    variables: dict[str, Variable]
    rules: tuple[Provision, ...]
    demands: tuple[Demand, ...]
    named: dict[str, Node]
    """Amounts and terms, by the names that expressions use."""
    setters: dict[str, list[Provision]]
    """The rules that set each of them."""
    assumptions: tuple[Node, ...]
    examples: tuple[WorkedExample, ...]
    told: Domains
    """The values that scenarios tell."""
    declared: Domains
    """Every value within a variable's `min` and `max`."""
    conceivable: Domains
    """Every value that a reader who has not seen `min` and `max` must allow for."""

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of the variables, which scenarios tell in the order in which they are declared."""
        return {name: index for index, name in enumerate(self.variables)}

    def assumed(self, names: tuple[str, ...]) -> Node:
        """The assumptions that bear on these variables, directly or through one another."""
        reached, chosen = set(names), list[Node]()
        while more := [each for each in self.assumptions if each not in chosen and reached & set(each.variables)]:
            chosen += more
            reached.update(name for each in more for name in each.variables)
        return all_of(*chosen)

    def with_support(self, rules: list[Provision]) -> list[Provision]:
        """These rules, then those that set an amount or term that they use."""
        names = (node.name for rule in rules for tree in rule.trees for node in tree.walk() if node.op in _NAMED)
        return list(dict.fromkeys([*rules, *(setter for name in names for setter in self.setters[name])]))


_NAMED = ("amount", "term")
