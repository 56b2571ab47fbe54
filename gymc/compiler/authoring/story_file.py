"""Stories as `authored/stories.jsonl` holds them: facts, and words with slots. They hold no answer."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from typing import Literal

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.rules.dimensions import DAY, Exact, SpecUnit, day_of
from gymc.compiler.rules.nodes import DATE, TRUTH
from gymc.compiler.rules.program import Program, Variable
from gymc.compiler.scenarios.story_cases import TwinSet
from gymc.seeds import digest
from gymc.types.frozen import Frozen

STORIES = "stories.jsonl"


class Story(Frozen):
    """One set of twins, told as one text in which a single passage changes."""

    format_version: Literal[3] = 3
    id: str
    """A hash of the case, and of how many sets with that case came before."""
    rule: str
    asks: str
    """A hash of the rules' labels and the question."""
    meanings: str
    """A hash of the words of the variables that it tells. Once those change, the story is out of date."""
    facts: dict[str, str]
    deciding: str
    values: tuple[str, str]
    model: str = ""
    text: str = ""
    """`{*}` stands for a version, `{man}` and `{woman}` for names, and a variable's name for its value."""
    versions: tuple[str | None, ...] = ()
    """For each of `values`, then with the deciding fact unsaid. None where it was dropped."""
    ask: str = ""
    """The question that would bring out the deciding fact."""
    dropped: tuple[str, ...] = ()
    """A reason for each version that was dropped."""

    def twins(self, program: Program) -> TwinSet | None:
        """None if a variable is gone or has come to mean something else."""
        names = [*self.facts, self.deciding]
        if not program.variables.keys() >= set(names) or _meanings(program, names) != self.meanings:
            return None
        try:
            shared = {name: _value(program.variables[name], text) for name, text in self.facts.items()}
            high, low = (_value(program.variables[self.deciding], text) for text in self.values)
        except (ValueError, ZeroDivisionError):
            return None
        return TwinSet(shared, self.deciding, (high, low))


def asks_of(family: str, labels: Iterable[str], question: str = "") -> str:
    """A story's `asks`."""
    return digest(family, list(labels), question)[:12]


def untold_story(program: Program, rule: str, asks: str, twins: TwinSet, take: int) -> Story:
    facts = {name: _text(program.variables[name], value) for name, value in twins.shared.items()}
    high, low = (_text(program.variables[twins.deciding], value) for value in twins.values)
    meanings = _meanings(program, twins.facts(0))
    name = digest(asks, meanings, facts, twins.deciding, high, low, take)[:16]
    return Story(
        id=name, rule=rule, asks=asks, meanings=meanings, facts=facts, deciding=twins.deciding, values=(high, low)
    )


def _meanings(program: Program, names: Iterable[str]) -> str:
    variables = (program.variables[name] for name in sorted(names))
    return digest([(comparable(v.says), v.choice_words, v.node.unit and v.node.unit.words) for v in variables])[:12]


def _text(variable: Variable, value: Exact) -> str:
    if variable.node.kind == TRUTH or variable.choices:
        return (variable.choices or ("no", "yes"))[int(value)]
    if variable.node.kind == DATE:
        return day_of(value).isoformat()
    return str((variable.node.unit or SpecUnit()).number(value))


def _value(variable: Variable, text: str) -> Exact:
    if variable.node.kind == TRUTH or variable.choices:
        return (variable.choices or ("no", "yes")).index(text)
    if variable.node.kind == DATE:
        return date.fromisoformat(text).toordinal() * DAY
    numerator, _, denominator = text.partition("/")
    return (variable.node.unit or SpecUnit()).base(Fraction(int(numerator), int(denominator or 1)))
