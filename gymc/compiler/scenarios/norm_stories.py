"""Tell a norm's cases in words."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

from gymc.compiler.english.negation import embedded
from gymc.compiler.english.numeric_limits import say
from gymc.compiler.english.segmentation import comparable
from gymc.compiler.english.tokens import render, split_words
from gymc.compiler.scenarios.asides import UNKNOWN, UNKNOWNS, asides
from gymc.compiler.scenarios.norm_cases import Case, Told, Untold
from gymc.compiler.scenarios.plans import Telling, plan
from gymc.seeds import random_for
from gymc.types.norm import Fact, Norm, Quantity, Verdict

ASIDE_SHARE = 0.4
DENIALS = ("It is untrue that{}.", "It would be false to say that{}.", "Someone claims that{}, but that is untrue.")


@dataclass(frozen=True)
class Scenario:
    text: str
    key: str
    """Equal for scenarios that tell the same facts."""
    verdict: Verdict
    citations: tuple[str, ...]
    """The one that the reference gives, then the others that are accepted."""
    facts: tuple[str, ...]


@dataclass(frozen=True)
class _Wording:
    unknown: str = UNKNOWN
    silent: frozenset[str] = frozenset()
    """Facts of which nothing is said when they are unknown."""
    denial: str = ""
    reversed: str = ""
    """The name of the fact that is told by putting its opposite in `denial`."""


def twin_scenarios(norm: Norm, *, most: int, seed: int) -> Iterator[tuple[Scenario, Scenario]]:
    """Pairs that differ by one fact and by their verdict. They depend on the norm and the seed alone."""
    rng = random_for(seed, "verdict", norm.id)
    others = asides(norm.passage, rng)
    told: set[str] = set()
    for telling in plan(norm, most, rng):
        wordings = _wordings(norm, telling, rng)
        pairs = list(zip(telling.pairs, wordings, strict=False))
        stories = [_story(norm, case, wording) for pair, wording in pairs for case in pair]
        repeats = not told.isdisjoint(stories)
        aside = next(others, "") if repeats or rng.random() < ASIDE_SHARE else ""
        told.update(() if aside else stories)
        layout = rng.choice(["{aside} {story}", "{story} {aside}"])
        for pair, wording in pairs:
            first, second = (
                _scenario(norm, case, layout.format(aside=aside, story=_story(norm, case, wording)).strip())
                for case in rng.sample(pair, 2)
            )
            yield first, second


def _wordings(norm: Norm, telling: Telling, rng: random.Random) -> list[_Wording]:
    """Two that differ in how they say "unknown", so that both decided twins can have an undetermined one."""
    name = norm.facts[telling.contrast.index].name if telling.reversed else ""
    denial = rng.choice(DENIALS)
    silences = [_may_stay_silent(norm) if rng.random() < 0.5 else frozenset(), frozenset()]
    rng.shuffle(silences)
    return [
        _Wording(unknown, silent, denial, name)
        for unknown, silent in zip(rng.sample(UNKNOWNS, 2), silences, strict=True)
    ]


def _may_stay_silent(norm: Norm) -> frozenset[str]:
    """Silence reads as "unknown" only beside other exceptions that are told. Alone, it reads as "no"."""
    exceptions = {fact.name for fact in norm.facts if fact.assumed is None} & set(norm.unless.names())
    independent = not any(exceptions & set(fact.presupposes) for fact in norm.facts)
    ruled_out = any(fact.assumed is False for fact in norm.facts)
    return frozenset(exceptions if len(exceptions) > 1 and independent and not ruled_out else ())


def _story(norm: Norm, case: Case, wording: _Wording) -> str:
    told = zip(norm.facts, case.told, strict=True)
    return " ".join(filter(None, (_sentence(fact, value, wording) for fact, value in told)))


def _sentence(fact: Fact, value: Told, wording: _Wording) -> str:
    if isinstance(value, Untold):
        told = value is Untold.UNKNOWN and fact.name not in wording.silent
        return fact.unknown.replace(UNKNOWN, wording.unknown, 1) if told else ""
    if isinstance(value, Quantity) and fact.measure:
        return f"{fact.measure.before}{say(value)}{fact.measure.after}"
    if fact.name == wording.reversed:
        return wording.denial.format(_as_clause(fact.denied if value else fact.affirmed))
    return fact.affirmed if value else fact.denied


def _as_clause(sentence: str) -> str:
    clause = render(embedded(split_words(sentence.removesuffix("."))))
    return clause if clause.startswith(",") else f" {clause}"


def _scenario(norm: Norm, case: Case, text: str) -> Scenario:
    deciding = list(dict.fromkeys(fact.citation for fact in norm.facts if fact.name in case.judgement.because))
    cited = deciding[0] if len(deciding) == 1 else norm.citation
    facts = [
        f"{fact.name} = {say(value) if isinstance(value, Quantity) else str(value).lower()}"
        for fact, value in zip(norm.facts, case.told, strict=True)
        if not isinstance(value, Untold)
    ]
    citations = tuple(dict.fromkeys([cited, *deciding, norm.citation]))
    return Scenario(text, comparable(_story(norm, case, _Wording())), case.judgement.verdict, citations, tuple(facts))
