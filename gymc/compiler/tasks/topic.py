"""Rules that one prompt shows together, and the verdict and compute tasks on them."""

from __future__ import annotations

import operator
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, get_args

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.rules.dimensions import CLOCK
from gymc.compiler.rules.evaluator import TRUE, Evaluator
from gymc.compiler.rules.judge import Bench, Judgement, Question, deciding_facts
from gymc.compiler.rules.nodes import DATE, Node
from gymc.compiler.rules.program import BUILT_IN, PRIVATE, Facts, Program, Provision
from gymc.compiler.rules.prose import noun_of, said, stated
from gymc.compiler.rules.search import box_of
from gymc.compiler.scenarios.cases import amounts
from gymc.compiler.scenarios.queries import Case, Query
from gymc.compiler.scenarios.stories import Narrator
from gymc.compiler.scenarios.telling import Asides, told, untold
from gymc.compiler.scenarios.twins import Matcher, Twins
from gymc.compiler.tasks.draft import Draft, answer, as_twins, heading, place, posed
from gymc.compiler.tasks.situations import place_of
from gymc.scorers.registry import score
from gymc.seeds import random_for
from gymc.types.norm import Verdict
from gymc.types.rule import Rule
from gymc.types.task import Task


def _merged(texts: list[str]) -> Iterator[str]:
    """The lines of one provision's passages, without the lead-ins that one repeats from the passage before it."""
    earlier: list[str] = []
    for lines in (text.split("\n") for text in texts):
        shared = sum(1 for _ in takewhile(bool, map(operator.eq, earlier, lines)))
        yield from lines[shared:]
        earlier = lines


class Topic:
    """Some rules that one prompt shows together, always in one order, so that no position tells which decides."""

    def __init__(self, program: Program, own: list[Provision], rules: Mapping[Provision, Rule], asides: Asides) -> None:
        self.program, self.own, self.rules = program, own, rules
        self.shown, self._anchor = program.with_support(own), own[0].anchor
        self.asides = None if self._anchor else asides
        self._first = rules[own[0]]
        texts: dict[str, list[str]] = {}
        for rule in self.shown:
            texts.setdefault(heading(rules[rule]), []).append(rule.text if rule.anchor else rules[rule].text)
        lines = [line for title, own in texts.items() for line in (title, *_merged(list(dict.fromkeys(own))))]
        self.passage = "\n".join(lines[1:])
        places = (place_of(rules[rule], rule.anchor) if rule.anchor else place(rules[rule]) for rule in self.shown)
        self._place = ", ".join(dict.fromkeys(places))
        self._others = [rules[rule].id for rule in self.shown]
        self._others += (name for rule in self.shown if rule.anchor for name in rule.anchor.other_provisions)
        names = (name for rule in self.shown for tree in rule.trees for name in tree.variables)
        self._about = frozenset(name for name in names if PRIVATE not in name)
        self._origin = next((rule.origin for rule in self.shown if rule.origin != BUILT_IN), BUILT_IN)

    def on(self, own: list[Provision]) -> Topic:
        """Other rules of the same document."""
        return Topic(self.program, own, self.rules, Asides(self.program, ()))

    def task(self, family: str, **fields: Any) -> Task:
        kind = "compute" if self.own[0].formula else "verdict"  # Two families that tell one case then share a split.
        fields["norm"] = self.own[0].label if self._anchor else f"{self._first.id}#{kind}"
        fields |= {"spans": (self._anchor or self._first).spans, "other_rules": self._others, "origin": self._origin}
        return posed(family, self._first, self.passage, **fields)

    def draft(self, *tasks: Task, query: Query, cases: Iterable[Case], keys: Iterable[str] = ()) -> Draft:
        shown = Draft(tasks, frozenset(keys), self.passage, self._place, about=self._about)
        return replace(shown, topic=self, query=query, cases=tuple(cases))

    def _citations(self, bench: Bench, facts: Facts, judgement: Judgement) -> list[str]:
        """The one that the reference gives, then the others that are accepted."""
        deciding, cited = judgement.rules[0], [rule.citation for rule in judgement.rules]
        if deciding.anchor:
            names = deciding_facts(bench.trace(facts), judgement)
            paragraphs = list(dict.fromkeys(self.program.variables[n].citation or cited[0] for n in names))
            cited = [*paragraphs, *cited] if len(paragraphs) == 1 else [cited[0], *paragraphs, *cited]
        written = [self.rules[rule] for rule in judgement.rules if not rule.anchor]
        clauses = (rule.label + part.path for rule in written for top in rule.clauses for part in top.walk())
        return list(dict.fromkeys([*cited, *clauses]))

    def key(self, pair: Twins, facts: Facts) -> str:
        """Equal for cases that two rules of a document tell in the same words."""
        variables = self.program.variables
        lines = (told(variables[n], facts[n]) if n in facts else untold(variables[n], 0) for n in pair.names)
        return comparable(" ".join(lines))

    def verdict_task(self, bench: Bench, scenario: str, case: Case, judgement: Judgement) -> Task:
        verdict, citations = judgement.verdict, self._citations(bench, case.facts, judgement)
        return self.task(
            "verdict",
            scenario=scenario,
            reference_response=f"{verdict}: {citations[0]}",
            answer=answer(verdict, verdict=verdict, citations=citations),
            choices=get_args(Verdict),
            facts=tuple(stated(self.program, case.facts, case.units)),
        )

    def compute_task(self, node: Node, scenario: str, facts: Facts, text: str) -> Task:
        evaluation = Evaluator(box_of(facts, node.variables, self.program.declared))
        setting = [rule for rule, guard in zip(self.own, node.args[::2], strict=True) if evaluation(guard) == TRUE]
        return self.task(
            "compute",
            scenario=scenario,
            reference_response=text,
            answer=answer(text, citations=[rule.citation for rule in setting]),
            facts=tuple(stated(self.program, facts)),
        )

    def verdicts(
        self, bench: Bench, seed: int, pairs: Iterable[Twins] | None, disputed: Collection[str]
    ) -> Iterator[Draft]:
        """With no `pairs`, they are drawn for as long as new ones can be had."""
        rng = random_for(seed, "verdict", self.own[0].label)
        narrator, query = Narrator(self.program, self.asides, rng, disputed), Query("verdict", bench)
        for pair in Matcher(bench, rng).twins() if pairs is None else pairs:
            if scenarios := narrator.stories(pair):
                cases = [Case(facts, pair.units) for facts in pair.facts]
                rows = rng.sample(list(zip(scenarios, cases, pair.judgements, strict=True)), 2)
                tasks = as_twins(*(self.verdict_task(bench, *row) for row in rows))
                keys = (self.key(pair, facts) for facts in pair.facts if self._anchor)
                yield self.draft(*tasks, query=query, cases=(case for _, case, _ in rows), keys=keys)

    def computations(self, node: Node, seed: int) -> Iterator[Draft]:
        if not node.variables or node.words or node.unit is CLOCK or (node.kind.dimension and node.unit is None):
            return
        rng, program = random_for(seed, "compute", node.name), self.program
        unit = node.unit if node.unit and node.unit.standard != "money" and node.kind != DATE else None
        question = f"What is {noun_of(self.own[0])}{f', in {unit.named(many=True)}' if unit and unit.words else ''}?"
        question = self.own[0].question or question
        query = Query("compute", Question(program, node), question)
        for facts, value in amounts(query.logic, rng):
            sentences = [told(program.variables[name], each) for name, each in facts.items()]
            for aside in self.asides.draw(rng, known=rng.randrange(2), unknown=0) if self.asides else ():
                sentences.insert(rng.randint(0, len(sentences)), aside)
            task = self.compute_task(node, " ".join([*sentences, question]), facts, said(node, value))
            # The reward audit would drop a task that copying wins, and the count would then fall short.
            figure = re.sub(r"^\D+|\D+$", "", task.reference_response)
            if not any(figure in text and score(task, text).reward for text in (task.scenario, self._first.text)):
                yield self.draft(task, query=query, cases=[Case(facts)])
