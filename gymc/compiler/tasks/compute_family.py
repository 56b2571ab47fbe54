"""The `compute` family for documents: a duty's limit, the margin to it in its own unit or another, and a deadline."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from decimal import Decimal

from gymc.compiler.english.numeric_limits import say
from gymc.compiler.english.phrasing import sentence
from gymc.compiler.rules.dimensions import Exact, SpecUnit, places
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.tasks.deadlines import period, spelt
from gymc.compiler.tasks.draft import Draft, answer, posed
from gymc.compiler.tasks.setting import AMOUNT
from gymc.compiler.tasks.situations import only_act, place_of, situations
from gymc.compiler.tasks.wording import GAP
from gymc.scorers.registry import score
from gymc.seeds import random_for
from gymc.types.norm import Quantity
from gymc.types.rule import Rule

DEADLINES = 2
MOST_DECIMALS = 3

Question = tuple[str, str, str, str]
"""What is asked, as a fact; the words in place of the act's value; the question; and its answer."""

_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_TRIGGER = re.compile(r" (?:(?P<way>after|before|prior to) [^,;]+|later)\.")


def limit_drafts(program: Program, duty: Provision, rule: Rule, seed: int) -> Iterator[Draft]:
    """Only where every condition is met and no exception holds, so that the limit alone decides."""
    act, anchor = only_act(program, duty), duty.anchor
    unit = act.node.unit if act else None
    situation = next(situations(program, duty, act), None) if act and unit and unit.words and act.is_english else None
    if not (act and unit and anchor and situation):
        return
    value, rng = duty.act.args[1].value, random_for(seed, "compute", duty.label)
    if value <= 0 or (limit := _quantity(value, unit, MOST_DECIMALS * 2)) is None:
        return
    is_ceiling = (duty.act.op[0] == "<") == (duty.sort == "must")
    # Another unit is asked for by way of a margin, since the limit as printed would be a right answer in any unit.
    # Where the rule prints a rounded equivalent, an exact one would give a second answer.
    others = [each for each in act.also[:1] if not re.search(rf"\(\d[\d.,]* ?{re.escape(each.words[:2])}", duty.text)]
    limits = filter(None, (limit, *(_quantity(value, other, MOST_DECIMALS) for other in others)))
    shown = f"{duty.text} {situation.told()}"
    questions = [question for each in limits for question in _margins(each, is_ceiling, shown, rng)]
    before, _, after = sentence(act.says).partition("{}")
    # Under an open bound no value is the greatest that is allowed.
    if act.sharp and duty.act.op.endswith("=") == (duty.sort == "must"):
        # Finding a rule's only amount takes no reading.
        questions += [_limit(limit, is_ceiling)] if len(set(AMOUNT.findall(rule.text))) > 1 else []
        defines_days = any("day" in rule.text[link.start : link.end].lower() for link in rule.terms)
        if duty.sort == "must" and not defines_days:
            questions += _deadlines(limit, before, after, is_ceiling, rng)
    for asked, words, question, text in questions:
        task = posed(
            "compute",
            rule,
            duty.text,
            other_rules=anchor.other_provisions,
            scenario=f"{situation.told(before + words + after)} {question}",
            reference_response=text,
            answer=answer(text),
            spans=anchor.spans,
            norm=duty.label,
            facts=(*situation.facts, f"asked = {asked}"),
            origin=duty.origin,
        )
        if not any(score(task, copied).reward for copied in (rule.text, task.scenario)):
            yield Draft((task,), passage=duty.text, place=place_of(rule, anchor))


def _quantity(value: Exact, unit: SpecUnit, decimals: int) -> Quantity | None:
    """None where the value would have to be rounded."""
    number = unit.number(value)
    if places(number, decimals) is None:
        return None
    return Quantity(value=Decimal(number.numerator) / number.denominator, unit=unit.named(many=False))


def _unit(quantity: Quantity) -> str:
    """As it follows "in"."""
    return _NUMBER.sub("", say(Quantity(value=Decimal(2), unit=quantity.unit))).strip()


def _limit(limit: Quantity, is_ceiling: bool) -> Question:
    extreme = "greatest" if is_ceiling else "least"
    return (
        "limit",
        GAP,
        f"What is the {extreme} value for the blank that keeps the rule, in {_unit(limit)}?",
        say(limit),
    )


def _margins(limit: Quantity, is_ceiling: bool, shown: str, rng: random.Random) -> Iterator[Question]:
    """One value on each side of the limit. The answer is no number that the prompt has."""
    finest = min(0, int(limit.value.normalize().as_tuple().exponent))
    step = Decimal(1).scaleb(max(limit.value.adjusted() - 1, finest))
    nearest = (limit.value / step).to_integral_value() * step
    printed = {Decimal(number.replace(",", "")) for number in _NUMBER.findall(shown)} | {limit.value}
    highest = 100 if limit.unit in ("%", "percent") else Decimal("Infinity")
    for sign in (1, -1):
        values = (nearest + sign * step * count for count in range(1, max(4, int(limit.value / step * 2 / 3))))
        if usable := [v for v in values if 0 < v <= highest and abs(v - limit.value) not in printed | {v}]:
            value = rng.choice(usable)
            told, margin = (say(Quantity(value=each, unit=limit.unit)) for each in (value, abs(value - limit.value)))
            side = f"{'above' if sign > 0 else 'below'} the rule's {'upper' if is_ceiling else 'lower'} limit"
            question = f"How far is {told} {side}, in {_unit(limit)}?"
            yield f"margin of {told}", told, question, margin


def _deadlines(limit: Quantity, before: str, after: str, is_ceiling: bool, rng: random.Random) -> Iterator[Question]:
    """ "At most 10 days after" and "at least 10 days before" each have a last day."""
    trigger = _TRIGGER.fullmatch(after)
    backwards = bool(trigger and trigger["way"] in ("before", "prior to"))
    # "Keeps the record for 30 days after" is how long something lasts, and not when it is due.
    if not trigger or backwards == is_ceiling or re.search(r"\b(?:for|of|until)\s*$", before):
        return
    for _ in range(DEADLINES):
        if days := period(limit, backwards=backwards, rng=rng):
            question = (
                f"The days are counted from {spelt(days.start)}: "
                f"{days.counting}. What is the last date on which that keeps the rule?"
            )
            yield f"deadline from {days.start}", "some days", question, days.end.isoformat()
