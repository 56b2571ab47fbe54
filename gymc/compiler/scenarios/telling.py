"""Tell facts in words."""

from __future__ import annotations

import random
from collections.abc import Iterable

from gymc.compiler.english.negation import embedded
from gymc.compiler.english.phrasing import denial, listing, sentence
from gymc.compiler.english.segmentation import comparable
from gymc.compiler.english.tokens import render, split_words
from gymc.compiler.rules.dimensions import WEEKDAYS, Exact, SpecUnit, day_of, say_date
from gymc.compiler.rules.nodes import DATE, TRUTH, Node
from gymc.compiler.rules.program import PRIVATE, Program, Variable

# Facts on which no rule is likely to turn, as (true, false). They hold numbers, denials and unknowns as often as the
# facts that matter do, so that none of those marks an answer.
ASIDES = (
    ("a florist in the next town sells tulips", "a florist in the next town does not sell tulips"),
    ("the radio is playing jazz", "the radio is not playing jazz"),
    ("a neighbour collects stamps", "a neighbour does not collect stamps"),
    ("the village choir has a new conductor", "the village choir does not have a new conductor"),
    ("a film about glaciers won a prize last spring", "a film about glaciers did not win a prize last spring"),
    ("the library across the road has a fountain", "the library across the road does not have a fountain"),
    ("a cousin abroad plays the cello", "a cousin abroad does not play the cello"),
    ("the almanac has a chapter on comets", "the almanac does not have a chapter on comets"),
)
COUNTED_ASIDES = (
    "a nearby shelf holds {} novels",
    "a jigsaw in the café has {} pieces",
    "a distant oak is {} years old",
)
_UNKNOWN_FACT = ("it is not known whether {}", "it is unknown whether {}", "the record does not say whether {}")
_UNKNOWN_VALUE = ("{} is not known", "{} is unknown", "the record does not give {}")


def told(variable: Variable, value: Exact, unit: SpecUnit | None = None) -> str:
    if variable.node.kind == TRUTH:
        return sentence(variable.says if value else variable.denies or denial(variable.says))
    unit = unit or variable.node.unit or SpecUnit()
    if variable.choices:
        words = variable.choice_words[int(value)]
    elif variable.node.kind == DATE:
        words = say_date(value) if variable.is_english else day_of(value).isoformat()
        if variable.starts_business_days and variable.is_english:
            words = f"{WEEKDAYS[day_of(value).weekday()]} {words}"
            return f"{sentence(variable.says.replace('{}', words))} No public holiday falls near that date."
    elif not variable.is_english:  # A comma would be read as a decimal point.
        words = (SpecUnit() if unit.standard == "count" else unit).say(value).replace(",", "")
    else:
        # "The number of guests is 3", but "the boat carries 3 guests".
        bare = unit.standard == "count" and variable.says.endswith("is {}") and "number of" in variable.says
        words = (SpecUnit() if bare else unit).say(value)
    return sentence(variable.says.replace("{}", words))


def corrected(variable: Variable, value: Exact, rumour: str) -> str:
    """A boolean as a false report and then the truth."""
    false, true = (as_clause(told(variable, each)) for each in (not value, value))
    return f"{rumour}{false}. In fact, {true.lstrip(', ')}."


def as_clause(text: str) -> str:
    """A sentence as it goes on from "that", with the space or the comma that joins it."""
    clause = render(embedded(split_words(text.removesuffix("."))))
    return clause if clause.startswith(",") else f" {clause}"


def untold(variable: Variable, manner: int) -> str:
    if variable.unknown.startswith("whether"):
        return sentence(_UNKNOWN_FACT[manner % len(_UNKNOWN_FACT)].replace("whether {}", variable.unknown))
    if variable.unknown:
        return sentence(variable.unknown)
    if variable.node.kind == TRUTH or variable.choices:
        clause = variable.says.replace("{}", listing(variable.choice_words or [""], "or"))
        return sentence(_UNKNOWN_FACT[manner % len(_UNKNOWN_FACT)].format(clause))
    if variable.in_document and not variable.is_named:  # No reader of the document has met its key.
        return sentence(variable.says.replace("{}", f"an unknown {_sort_of(variable.node)}"))
    return sentence(_UNKNOWN_VALUE[manner % len(_UNKNOWN_VALUE)].format(variable.noun))


def _sort_of(node: Node) -> str:
    if node.unit is None:
        return "date"
    counted = f"number of {node.unit.named(many=True)}" if node.unit.words else "number"
    return {"money": "sum", "clock": "time", "calendar year": "year"}.get(node.unit.standard, counted)


class Asides:
    """Irrelevant facts: the spec's variables that no rule uses, and stock ones that share no word with any rule."""

    def __init__(self, program: Program, texts: Iterable[str]) -> None:
        trees = [*(tree for rule in program.rules for tree in rule.trees), *program.assumptions]
        trees += (variable.only_if for variable in program.variables.values())
        used = {name for tree in trees for name in tree.variables}
        used |= {name for name in program.variables if PRIVATE in name or program.variables[name].of_list}
        self._own = [v for name, v in program.variables.items() if name not in used and not v.only_if.variables]
        self._domains = program.told
        taken = {word[:5] for text in texts for word in comparable(text).split() if len(word) > 4}

        def is_foreign(clause: str) -> bool:
            return taken.isdisjoint(word[:5] for word in comparable(clause).split() if word != "years")

        self._stock = [Variable(Node("variable", TRUTH), "", *pair) for pair in ASIDES if is_foreign(pair[0])]
        self._counted = [clause for clause in COUNTED_ASIDES if is_foreign(clause)]

    def draw(self, rng: random.Random, *, known: int, unknown: int) -> list[str]:
        pool = rng.sample(self._own, len(self._own)) + rng.sample(self._stock, min(len(self._stock), known + unknown))
        pool = rng.sample(pool[: known + unknown + 1], len(pool[: known + unknown + 1]))
        result = [untold(variable, rng.randrange(3)) for variable in pool[:unknown]]
        for index, variable in enumerate(pool[unknown : unknown + known]):
            if domain := self._domains.get(variable.node.name):
                result.append(told(variable, domain.pick(domain.ends, rng)))
            elif self._counted and index == 0 and rng.random() < 0.3:
                result.append(sentence(rng.choice(self._counted).format(rng.randint(12, 300))))
            else:
                result.append(told(variable, rng.randrange(2)))
        return result
