"""The `verdict` family: tell a case in words, and ask whether it keeps the rule."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from gymc.compiler.scenarios.norm_stories import Scenario, twin_scenarios
from gymc.compiler.tasks.draft import Draft, answer, as_twins, posed
from gymc.compiler.tasks.situations import place_of
from gymc.types.norm import Norm, Verdict
from gymc.types.rule import Rule
from gymc.types.task import Task


def verdict_drafts(rule: Rule, norm: Norm, *, most: int, seed: int, origin: str = "built-in") -> Iterator[Draft]:
    place = place_of(rule, norm)
    for pair in twin_scenarios(norm, most=most, seed=seed):
        tasks = (_task(rule, norm, scenario, origin) for scenario in pair)
        yield Draft(as_twins(*tasks), frozenset(scenario.key for scenario in pair), norm.passage, place)


def _task(rule: Rule, norm: Norm, scenario: Scenario, origin: str) -> Task:
    return posed(
        "verdict",
        rule,
        norm.passage,
        other_rules=norm.other_rules,
        scenario=scenario.text,
        reference_response=f"{scenario.verdict}: {scenario.citations[0]}",
        answer=answer(scenario.verdict, verdict=scenario.verdict, citations=scenario.citations),
        choices=get_args(Verdict),
        spans=norm.spans,
        norm=norm.id,
        facts=scenario.facts,
        origin=origin,
    )
