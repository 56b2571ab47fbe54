"""The shape of a rule spec. `spec.schema.json` beside this file is what `json_schema` returns."""

from __future__ import annotations

import json
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, Tag, WithJsonSchema

from gymc.types.frozen import Frozen
from gymc.types.norm import Norm, Verdict
from gymc.types.rule import Span

# Editors type YAML's scalars before they validate, where the loader keeps them as text.
_SCALAR = {"type": ["string", "number", "boolean"]}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _shape(value: Any) -> str:
    return "<text>" if isinstance(value, str) else "<list>" if isinstance(value, list | tuple) else "<table>"


Text = Annotated[str, Field(min_length=1), WithJsonSchema(_SCALAR)]
Texts = Annotated[
    tuple[Text, ...],
    BeforeValidator(_listed),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}),
]


class Entry(Frozen):
    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", " ").strip(),
        use_attribute_docstrings=True,
        str_strip_whitespace=True,
    )


class Group(Entry):
    """One of `all`, `any` and `not`."""

    all: tuple[Test, ...] = ()
    any: tuple[Test, ...] = ()
    not_: Test | None = None


Test = Annotated[
    Annotated[Text, Tag("<text>")] | Annotated[tuple["Item", ...], Tag("<list>")] | Annotated[Group, Tag("<table>")],
    Discriminator(_shape),
]
Item = Annotated[Annotated[Text, Tag("<text>")] | Annotated[Group, Tag("<table>")], Discriminator(_shape)]


class VariableEntry(Entry):
    """A fact that scenarios tell."""

    type: Literal["boolean", "number", "integer", "choice", "date", "money", "year", "time", "position"] | None = None
    """Follows from `unit`, `counts`, `currency` or `choices`. With none of them, boolean."""
    unit: Text | None = None
    """Such as knots, m or %."""
    also: Texts | None = None
    """Other units in which scenarios may tell it. Common units have one by default."""
    counts: Text | None = None
    """The thing that an integer counts, such as guest."""
    currency: Text | None = None
    """$, £, €, ¥ or a code such as CHF."""
    choices: tuple[Text, ...] | dict[str, Text] | None = None
    """The options, or each option with the words that tell it."""
    min: Text | None = None
    max: Text | None = None
    step: Text | None = None
    """Scenarios tell multiples of this."""
    name: Text | None = None
    """What rules call it: the length of the boat."""
    says: Text | None = None
    """The clause that tells it, with {} for a value: the boat is {} long."""
    denies: Text | None = None
    """The clause that tells a false boolean."""
    unknown: Text | None = None
    """The sentence that says it is not known, or only its end: whether the gate is open."""
    only_if: Test | None = None
    """Scenarios tell it only where this holds."""
    of: Text | None = None
    """The variable that counts a list's items, if each item has a value of this one: bags."""
    always: bool | None = None
    """The value of a boolean in every scenario."""
    sharp: bool = True
    """`no` where the rule leaves open which side a limit itself is on. Scenarios then never give the limit."""
    cite: Text | None = None
    """What an answer cites where this fact decides, if that is not what its rule cites."""
    span: Span | None = None
    """The words that it comes from."""
    provision: Text | None = None
    """The provision that `span` is in, if that is not its rule's."""


class Tier(Entry):
    """One row of a tariff. The first row that fits gives the amount."""

    up_to: Text | None = None
    """Fits up to and including this value."""
    below: Text | None = None
    """Fits below this value."""
    when: Test | None = None
    is_: Text | None = None
    """The amount or outcome in this tier."""
    rate: Text | None = None
    """In place of `is`: a rate on the part of `by` that falls in this tier."""


class RuleEntry(Entry):
    """A duty, advice, a permission, an amount, an outcome, ordered steps, a definition, or text alone."""

    id: Text | None = None
    """Its number or label. By default, its place in the list."""
    title: Text | None = None
    text: Text | None = None
    """The rule as people read it. By default, the paragraphs that it quotes, or else written from the logic."""
    provision: Text | None = None
    """The id of the document's rule that this one comes from."""
    quote: Texts = ()
    """Its words in that provision."""
    spans: tuple[Span, ...] = ()
    """In place of `quote`: where those words stand. The build writes these."""
    cite: Text | None = None
    """What an answer cites. By default, the paragraph that is quoted."""
    other_provisions: Texts = ()
    """Further provisions that `text` quotes."""
    subject: Text | None = None
    """Who is bound, as a sentence would open with it: The remote pilot."""
    conduct: Text | None = None
    """What is required or forbidden, to follow `must`: yield the right of way."""
    when: Test | None = None
    """The rule applies only where this holds. A list means all of its items."""
    unless: Test | None = None
    """The rule does not apply where this holds. A list means any of its items."""
    overrides: Texts = ()
    """Where this rule applies, it sets aside these rules and those that they override."""
    must: Test | None = None
    must_not: Test | None = None
    """A list forbids each of its items."""
    should: Test | None = None
    """Advice, unless the spec says `should: duty`."""
    should_not: Test | None = None
    may: Test | None = None
    steps: tuple[Text, ...] = ()
    """What must be done, in order: stop the engine."""
    amount: Text | None = None
    """The name of the amount or date that this rule sets."""
    outcome: Text | None = None
    """The name of what this rule decides, where that is yes or no, or some words: may cancel, penalty."""
    question: Text | None = None
    """How a person asks for the amount or outcome. On a duty, "Must I …?", and on a ban, "May I …?"."""
    is_: Test | None = None
    """The formula of an amount, the words of an outcome, or the condition of a term."""
    otherwise: Text | None = None
    """The amount or outcome where `when` does not hold, or `unless` does."""
    options: Texts = ()
    """Further words to offer as wrong answers for an outcome."""
    by: Texts = ()
    """What the tiers measure, or the one or two keys of the table."""
    table: dict[str, Text | dict[str, Text]] | None = None
    """The value for each key, or for each row's key and then each column's. A cell with no value is `none`."""
    tiers: tuple[Tier, ...] = ()
    at_least: Text | None = None
    at_most: Text | None = None
    round: Text | None = None
    """Round to the nearest multiple of this, halves up, after `at least` and `at most`."""
    round_up: Text | None = None
    round_down: Text | None = None
    unit: Text | None = None
    """The unit in which the amount is asked for."""
    term: Text | None = None
    """The term that this rule defines."""
    means: Text | None = None
    """Its meaning in words."""
    says: Text | None = None
    """The clause that uses the term: the boat is large."""


class ExampleEntry(Entry):
    """A worked example. The build fails if the rules give another answer."""

    given: dict[str, Text] = Field(default_factory=dict)
    """A variable that is not listed is unknown."""
    rules: Texts = ()
    """Judge by these rules, and those that override them. By default, those that use a given variable."""
    verdict: Verdict | None = None
    by: Text | None = None
    """The rule that decides."""
    amounts: dict[str, Text] = Field(default_factory=dict)
    outcomes: dict[str, Text] = Field(default_factory=dict)


class Spec(Entry):
    """A gymc rule spec."""

    format_version: Annotated[Literal[1, 2, 3], BeforeValidator(lambda v: {"1": 1, "2": 2, "3": 3}.get(str(v), v))] = (
        Field(3, alias="format_version")
    )
    title: Text | None = None
    should: Literal["advice", "duty"] = "advice"
    """What `should` and `should not` set."""
    variables: dict[
        str,
        Annotated[Annotated[Text, Tag("<text>")] | Annotated[VariableEntry, Tag("<table>")], Discriminator(_shape)],
    ] = Field(default_factory=dict)
    """By name. Text alone is the clause that tells a boolean."""
    assume: tuple[Test, ...] = ()
    """What holds in every scenario, such as that a report follows its incident."""
    rules: tuple[RuleEntry, ...] = ()
    examples: tuple[ExampleEntry, ...] = ()
    norms: tuple[Norm, ...] | None = None
    """A document's rules as formats 1 and 2 held them. They are converted on load."""


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Spec.model_json_schema()}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
