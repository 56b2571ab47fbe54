"""Where a norm stands in its rule, and a situation in which it binds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gymc.compiler.english.segmentation import all_sentences
from gymc.compiler.extraction.norm_evaluator import evaluate
from gymc.compiler.tasks.draft import place
from gymc.types.norm import Condition, Fact, Norm
from gymc.types.rule import Rule


@dataclass(frozen=True)
class Situation:
    """The conditions as met and the exceptions as not."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    """The sentences that a scenario tells before the act, and those that it tells after."""
    values: dict[str, bool]

    def told(self, act: str = "") -> str:
        return " ".join(filter(None, (*self.before, act, *self.after)))

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(f"{name} = {str(value).lower()}" for name, value in self.values.items())


def place_of(rule: Rule, norm: Norm) -> str:
    """Names the norm's sentence for a closed-book prompt, which must say what is judged."""
    path = norm.citation.removeprefix(rule.label) if norm.citation.startswith(rule.label) else ""
    sentences = [(s, e) for clause, s, e in all_sentences(rule) if clause.path == path and clause.kind == "text"]
    own = [n for n, (s, e) in enumerate(sentences, 1) if any(s < span.end and span.start < e for span in norm.spans)]
    if len(own) in (0, len(sentences)):
        return place(rule, path)
    return f"{place(rule, path)}, sentence{'s' if own[1:] else ''} {', '.join(map(str, own))}"


def only_act(norm: Norm) -> Fact | None:
    """The norm's act, if it is a single fact."""
    names = list(norm.act.names())
    return next(fact for fact in norm.facts if fact.name == names[0]) if len(names) == 1 else None


def situations(norm: Norm, act: Fact) -> Iterator[Situation]:
    """Each way of meeting the conditions, such that the verdict turns on the act alone, by the evaluator."""
    for values in _ways(norm.when, True):
        values |= next(_ways(norm.unless, False), {})
        values |= {fact.name: fact.assumed for fact in norm.facts if fact.assumed is not None and fact is not act}
        told = [fact for fact in norm.facts if fact.name in values]
        # A fact that speaks of the act, or of something that was not told, cannot be stated before the question.
        grounded = all(values.get(name) for fact in told for name in fact.presupposes)
        verdicts = {evaluate(norm, values | {act.name: done}).verdict for done in (True, False)}
        if grounded and verdicts == {"complies", "violates"}:
            sentences = tuple(fact.affirmed if values[fact.name] else fact.denied for fact in told)
            cut = sum(norm.facts.index(fact) < norm.facts.index(act) for fact in told)
            yield Situation(sentences[:cut], sentences[cut:], {fact.name: values[fact.name] for fact in told})


def _ways(condition: Condition | str, truth: bool) -> Iterator[dict[str, bool]]:
    if isinstance(condition, str):
        yield {condition: truth}
    elif (condition.need == "any") == truth:
        for part in condition.of:
            yield from _ways(part, truth)
    else:
        ways = [list(_ways(part, truth)) for part in condition.of]
        for turn in range(max(map(len, ways), default=1) if all(ways) else 0):
            yield {name: value for own in ways for name, value in own[turn % len(own)].items()}
