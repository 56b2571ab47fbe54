"""The `verdict` family: tell a case in words, and ask whether it keeps the rule."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import get_args

from gymc.compiler.english.quantities import say
from gymc.compiler.sentences import comparable
from gymc.compiler.tasks import wording
from gymc.compiler.tasks.cases import Case, Told, Untold, twin_cases
from gymc.compiler.tasks.draft import Draft, answer, as_twins, heading, new_task
from gymc.seeds import random_for
from gymc.types.norm import Fact, Norm, Quantity, Verdict
from gymc.types.rule import Rule
from gymc.types.task import Task


def verdict_drafts(rule: Rule, norm: Norm, *, most: int, seed: int, origin: str = "built-in") -> Iterator[Draft]:
    rng = random_for(seed, "verdict", norm.id)
    asides = _asides(norm, rng)
    for pair in twin_cases(norm, most, rng):
        aside, aside_first = next(asides, ""), rng.random() < 0.5
        silent = _may_stay_silent(norm) if rng.random() < 0.5 else set()
        tasks = []
        for case in pair:
            story = _story(norm, case, silent)
            scenario = f"{aside} {story}" if aside_first else f"{story} {aside}"
            tasks.append(_task(rule, norm, case, scenario.strip()).model_copy(update={"origin": origin}))
        rng.shuffle(tasks)
        yield Draft(as_twins(*tasks), frozenset(comparable(_story(norm, case, set())) for case in pair))


def _asides(norm: Norm, rng: random.Random) -> Iterator[str]:
    """Irrelevant facts that share no word of substance with the passage."""
    taken = {word[:5] for word in comparable(norm.passage).split() if len(word) > 2} - {"the", "has", "anoth"}
    for subject, affirmed, denied in rng.sample(wording.ASIDES, len(wording.ASIDES)):
        if taken.isdisjoint(word[:5] for word in f"{subject} {affirmed}".split()):
            text = rng.choice(
                [f"{subject} {affirmed}", f"{subject} {denied}", f"it is not known whether {subject} {affirmed}"]
            )
            yield f"{text[0].upper()}{text[1:]}."


def _may_stay_silent(norm: Norm) -> set[str]:
    """Silence reads as "unknown" only beside other exceptions that are told. Alone, it reads as "no"."""
    exceptions = {fact.name for fact in norm.facts if fact.assumed is None} & set(norm.unless.names())
    independent = not any(exceptions & set(fact.presupposes) for fact in norm.facts)
    return exceptions if len(exceptions) > 1 and independent else set()


def _story(norm: Norm, case: Case, silent: set[str]) -> str:
    told = zip(norm.facts, case.told, strict=True)
    return " ".join(filter(None, (_sentence(fact, value, fact.name in silent) for fact, value in told)))


def _sentence(fact: Fact, value: Told, silent: bool) -> str:
    if isinstance(value, Untold):
        return fact.unknown if value is Untold.UNKNOWN and not silent else ""
    if isinstance(value, Quantity) and fact.measure:
        return f"{fact.measure.before}{say(value)}{fact.measure.after}"
    return fact.affirmed if value else fact.denied


def _task(rule: Rule, norm: Norm, case: Case, scenario: str) -> Task:
    verdict = case.judgement.verdict
    deciding = list(dict.fromkeys(fact.citation for fact in norm.facts if fact.name in case.judgement.because))
    cited = deciding[0] if len(deciding) == 1 else norm.citation
    facts = [
        f"{fact.name} = {say(value) if isinstance(value, Quantity) else str(value).lower()}"
        for fact, value in zip(norm.facts, case.told, strict=True)
        if not isinstance(value, Untold)
    ]
    return new_task(
        "verdict",
        rule,
        wording.VERDICT.format(heading=heading(rule), passage=norm.passage, scenario=scenario),
        scenario=scenario,
        reference_response=f"{verdict}: {cited}",
        answer=answer(verdict, verdict=verdict, citations=list(dict.fromkeys([cited, *deciding, norm.citation]))),
        choices=get_args(Verdict),
        spans=norm.spans,
        norm=norm.id,
        facts=tuple(facts),
    )
