"""Change a rule's limit, table cell, modal or exception, in its text and its logic together.

A change is offered only where the text leaves no doubt about which words the logic stands for.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction

from gymc.compiler.english import word_lists
from gymc.compiler.english.segmentation import comparable
from gymc.compiler.rules.dimensions import CLOCK, YEAR, SpecUnit, digits_of, whole
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.loader import demands_of
from gymc.compiler.rules.nodes import COMPARISONS, NEVER, ROUNDINGS, Node
from gymc.compiler.rules.program import Provision, Variable
from gymc.compiler.scenarios.queries import Query
from gymc.compiler.scenarios.story_cases import is_background

FACTORS = tuple(Fraction(percent, 100) for percent in (50, 60, 75, 80, 90, 110, 120, 125, 150, 200))
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_ARTICLE_OR_RANGE = re.compile(r"(?:\ban? [$£€¥]?|[\w.,/:(§–-]|§ |\d (?:to|and|or) [$£€¥]?)$", re.IGNORECASE)
_RESTATED = re.compile(r"[^\d.;,\n]{0,25}(?:[(\[/]|\bor )[^\d)]{0,15}\d|[.,/:–-]\d| (?:to|and) [$£€¥]?\d|[a-z]{2}\b")
"""After a number: the same amount in other units, the rest of a range, or the ending of an ordinal."""
_MODAL = re.compile(r"\b(?:must|shall|may|can|cannot|should|need|required|prohibited|forbidden|permitted)\b", re.I)
_BAN = re.compile(r"\b(?:must|shall|may) not\b|\bcannot\b")
_NOBODY = re.compile(r"\b([Nn])o ((?:[a-z]+ ){1,3})(?:may|shall)\b")
_DUTY = re.compile(r"\b(?:must|shall)\b")
_QUALIFIED = re.compile(
    r"\b(?:unless|except\w*|only|no|not|nor|neither|never|without|until|but|provided|subject to|otherwise|ever)\b", re.I
)
_OTHER_EXCEPTION = re.compile(r"\b(?:unless|except\w*|other than|provided|subject to|only|without|but)\b", re.I)
_EVERY = re.compile(r"\b(?:each|every|all)\b", re.IGNORECASE)
_UNSAFE_TO_FORBID = re.compile(r"\b(?:ensure|all|any|and|or|following|within|least|that|for)\b|[\d,]{2}|.{110}")
"""Under "not", these words would change their scope or their sense."""
_UNLESS = re.compile(r",? unless\b")


@dataclass(frozen=True)
class Amendment:
    passage: str
    change: str
    """In words, for the task's `amended`."""
    edits: Mapping[Node | Provision, Mapping[str, object]]
    """The new fields of some literals, or of one rule."""

    @contextmanager
    def applied_to(self, query: Query) -> Iterator[Query]:
        """All trees of a program share its literals and rules, so they are edited in place and put back afterwards."""
        before = [(part, key, getattr(part, key)) for part, fields in self.edits.items() for key in fields]
        try:
            for part, key, _ in before:
                setattr(part, key, self.edits[part][key])
            if rules := [part for part in self.edits if isinstance(part, Provision)]:
                program = replace(query.logic.program, demands=tuple(demands_of(rules[0])))
                if query.question:
                    query = Query.of_duty(program, rules, query.question)
                else:
                    query = Query.of_conduct(query.family, Bench(program, rules))
            yield query
        finally:
            for part, key, value in before:
                setattr(part, key, value)


def of_words(query: Query, rules: Sequence[Provision], passage: str) -> Iterator[Amendment]:
    """Changes to the modal or the exception of a passage that is one English sentence with one duty."""
    variables = query.logic.program.variables
    is_one_duty = len(rules) == 1 and rules[0].sort in ("must", "must not")
    is_one_sentence = passage.endswith(".") and not re.search(r"[.!?] [A-Z]|\.\n", passage)
    is_english = all(variables[name].is_english for name in query.logic.node.variables)
    if is_one_duty and is_one_sentence and is_english and len(_MODAL.findall(passage)) == 1:
        yield from _of_exception(variables, rules[0], passage)
        yield from _of_modal(variables, rules[0], passage, may_forbid=not query.question)


def of_numbers(query: Query, rules: Sequence[Provision], passage: str, heading: str) -> Iterator[Amendment]:
    """Changes to a limit, a rate or a cell. `rules` are all that `passage` shows."""
    nodes = list(Node("and", query.logic.node.kind, tuple(tree for rule in rules for tree in rule.trees)).walk())
    steps = {node.args[1] for node in nodes if node.op in ROUNDINGS}
    bounds = {arg for node in nodes if node.op in (*COMPARISONS, "min", "max") for arg in node.args}
    literals: dict[Fraction, list[Node]] = {}
    for node in nodes:
        if node.op == "literal" and node.kind.sort == "number" and len(numbers := _NUMBER.findall(node.name)) == 1:
            literals.setdefault(_number(numbers[0]), []).append(node)
    variables = [query.logic.program.variables[name] for name in query.logic.node.variables]
    elsewhere = " ".join([heading, query.question, *(" ".join([v.says, *v.choice_words]) for v in variables)])
    is_english = all(variable.is_english for variable in variables)
    for old, own in literals.items():
        unit = own[0].unit or SpecUnit()
        if old <= 1 or unit in (CLOCK, YEAR) or any(node.value != own[0].value or node in steps for node in own):
            continue
        if any(node.unit != own[0].unit for node in own) or not (found := _printed(old, unit, passage, elsewhere)):
            continue
        if not is_english and not found[0].isdigit():  # Its comma or point may mean the other.
            continue
        rivals = [node.value for node in bounds if node.op == "literal" and node.kind == own[0].kind]
        for new in _other_numbers(old, unit):
            value = whole(unit.offset + (own[0].value - unit.offset) * new / old)
            low, high = sorted((own[0].value, value))
            # A limit that passed another would leave a tier or an exception with nothing to cover.
            if own[0] in bounds and any(low <= other <= high and other != own[0].value for other in rivals):
                continue
            digits = digits_of(new, len(found[0].partition(".")[2]))
            digits = digits if "," in found[0] or (is_english and old < 1000) else digits.replace(",", "")
            names = {node: _NUMBER.sub(digits, node.name) for node in own}
            noun = "" if own[0].unit else f" {comparable(passage[found.end() :]).split()[0]}"
            yield Amendment(
                passage[: found.start()] + digits + passage[found.end() :],
                f"“{own[0].name}{noun}” is changed to “{names[own[0]]}{noun}”",
                {node: {"value": value, "name": name} for node, name in names.items()},
            )


def _number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "")[:40])


def _printed(number: Fraction, unit: SpecUnit, passage: str, elsewhere: str) -> re.Match[str] | None:
    """The one place where the passage gives the number, if it stands there with its unit and can be changed alone."""
    text = re.sub(r"\(\d{1,2}\)", lambda marker: " " * len(marker[0]), passage)
    places = [found for found in _NUMBER.finditer(text) if _number(found[0]) == number]
    words = comparable(f"{passage} {elsewhere}").split()
    if len(places) != 1 or number in map(_number, _NUMBER.findall(elsewhere)):
        return None
    if any(word_lists.NUMBER_WORDS.get(word, 0) == number for word in words):
        return None
    before, after = text[: places[0].start()], text[places[0].end() :]
    if _ARTICLE_OR_RANGE.search(before[-12:]) or _RESTATED.match(after):
        return None
    if unit.standard == "money":
        has_unit = unit.words in before[-4:] or unit.words in after[:5]
    elif unit.standard in ("", "count") and unit.words != "%":
        has_unit = bool(re.match(r" [^\W\d]", after)) and not re.search(r"\b[A-Z]\w+ $", before[1:])
    else:
        has_unit = after.lstrip(" -")[:1].casefold() in (unit.words[:1].casefold(), "%")
    return places[0] if has_unit else None


def _other_numbers(old: Fraction, unit: SpecUnit) -> list[Fraction]:
    """As round as the old one, and never 1, which would take the singular."""
    steps = (Fraction(step) for step in (5000, 500, 50, 5, 1, "1/2", "1/10", "1/100"))
    step = next((step for step in steps if old % step == 0 and (step <= 1 or old >= 3 * step)), None)
    step = Fraction(6 if old % 12 == 0 else 5) if step == 1 and old > 20 else step
    numbers = {round(old * factor / step) * step for factor in FACTORS} if step else set()
    most = 100 if unit.words in ("%", "percent") and old <= 100 else 2 * old
    return sorted(number for number in numbers - {old} if 1 < number <= most)


def _of_modal(
    variables: Mapping[str, Variable], rule: Provision, passage: str, *, may_forbid: bool
) -> Iterator[Amendment]:
    """A ban becomes a permission. A duty is lifted, or becomes a ban, of which nobody would ask "Must I?"."""
    if not all(is_background(variables[name]) for name in rule.unless.variables):
        return
    lifted: dict[str, object] = {"when": NEVER}
    changes: dict[str, dict[str, object]] = {}
    if found := _BAN.search(passage):
        changes["may"] = lifted
    elif (found := _NOBODY.search(passage)) and not found[2].endswith("s "):
        changes[f"{'Any' if found[1] == 'N' else 'any'} {found[2]}may"] = lifted
    elif (found := _DUTY.search(passage)) and not _EVERY.search(passage[: found.start()].rpartition(", ")[2]):
        changes["need not"] = lifted
        is_simple = rule.sort == "must" and rule.act.op == "variable"
        if may_forbid and is_simple and not _UNSAFE_TO_FORBID.search(passage, found.end()):
            changes[f"{found[0]} not"] = {"sort": "must not"}
    before, after = (passage[: found.start()], passage[found.end() :]) if found else ("", "")
    if found and not _QUALIFIED.search(f"{before} {after}") and re.match(r" (?![a-z]+ly\b|also\b)[a-z]|:?\n", after):
        for words, fields in changes.items():
            yield Amendment(before + words + after, f"“{found[0]}” is changed to “{words}”", {rule: fields})


def _of_exception(variables: Mapping[str, Variable], rule: Provision, passage: str) -> Iterator[Amendment]:
    """A closing "unless" is struck out, if the facts of the rule's exception, and no others, are from those words."""
    if not (found := _UNLESS.search(passage)) or len(_OTHER_EXCEPTION.findall(passage)) != 1:
        return
    kept = passage[: found.start()]
    struck = _stems(passage[found.end() :]) - _stems(kept)
    exceptions = [_stems(variables[name].says) for name in rule.unless.variables if not is_background(variables[name])]
    others = [_stems(variables[name].says) for name in (*rule.act.variables, *rule.when.variables)]
    if not exceptions or any(map(struck.isdisjoint, exceptions)) or "\n" in kept or not _MODAL.search(kept):
        return
    if all(len(stems & struck) <= len(stems & _stems(kept)) / 4 for stems in others):
        yield Amendment(f"{kept}.", "the exception after “unless” is struck out", {rule: {"unless": NEVER}})


def _stems(text: str) -> set[str]:
    return {word[:5] for word in comparable(text).split() if len(word) > 3 and word not in word_lists.FUNCTION_WORDS}
