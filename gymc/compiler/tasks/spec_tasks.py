"""A spec's `verdict` and `compute` tasks, as many as are asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, get_args

from gymc.compiler.rules.consistency import Contradiction
from gymc.compiler.rules.evaluator import TRUE, Evaluator
from gymc.compiler.rules.judge import Bench, Question
from gymc.compiler.rules.nodes import DATE, Node
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.rules.search import box_of
from gymc.compiler.scenarios.cases import amounts
from gymc.compiler.scenarios.prose import noun_of
from gymc.compiler.scenarios.stories import Narrator
from gymc.compiler.scenarios.telling import Asides, said, stated, told
from gymc.compiler.scenarios.twins import Matcher
from gymc.compiler.tasks.draft import Draft, answer, as_twins, heading, place, posed
from gymc.compiler.tasks.near_duplicates import components
from gymc.config import BuildConfig
from gymc.progress import Progress
from gymc.scorers.registry import score
from gymc.seeds import random_for
from gymc.types.norm import Verdict
from gymc.types.rule import Rule
from gymc.types.task import Task

MOST_DECIDED_IN_A_ROW = 20
SURPLUS = 1.03
"""More are offered than were asked for, since assembly drops repeats."""


def benches(program: Program, contradictions: Sequence[Contradiction]) -> Iterator[Bench]:
    """Rules that override or contradict one another are judged together."""
    index = {rule: at for at, rule in enumerate(program.rules)}
    links = [*((rule, *rule.overrides) for rule in program.rules), *(each.rules for each in contradictions)]
    for group in components(len(index), ([index[rule] for rule in link] for link in links)):
        rules = [program.rules[at] for at in group]
        if first := next((rule for rule in rules if rule.is_duty), None):
            rules.sort(key=lambda rule: rule is not first)
            yield Bench(program, rules, (each.holds for each in contradictions if each.rules[0] in rules))


class Topic:
    """Some rules that one prompt shows together, always in one order, so that no position tells which decides."""

    def __init__(self, program: Program, own: list[Provision], rules: Mapping[Provision, Rule], asides: Asides) -> None:
        self.program, self.own, self.rules, self.asides = program, own, rules, asides
        self.shown = program.with_support(own)
        first, *others = (rules[rule] for rule in self.shown)
        self._first, self._others = first, [rule.id for rule in others]
        self._passage = "\n".join([first.text, *(f"{heading(rule)}\n{rule.text}" for rule in others)])
        self._place = ", ".join(place(rule) for rule in (first, *others))
        self._about = frozenset(name for rule in self.shown for tree in rule.trees for name in tree.variables)

    def _task(self, family: str, **fields: Any) -> Task:
        fields |= {"spans": self._first.spans, "norm": f"{self._first.id}#{family}", "other_rules": self._others}
        return posed(family, self._first, self._passage, **fields)

    def _draft(self, *tasks: Task) -> Draft:
        return Draft(tasks, passage=self._passage, place=self._place, about=self._about)

    def _citations(self, deciding: Sequence[Provision]) -> list[str]:
        rules = [self.rules[rule] for rule in deciding]
        clauses = (rule.label + part.path for rule in rules for top in rule.clauses for part in top.walk())
        return list(dict.fromkeys([*(rule.label for rule in rules), *clauses]))

    def verdicts(self, bench: Bench, seed: int) -> Iterator[Draft]:
        rng = random_for(seed, "verdict", self._first.id)
        narrator = Narrator(self.program, self.asides, rng)
        for pair in Matcher(bench, rng).twins():
            tasks = [
                self._task(
                    "verdict",
                    scenario=scenario,
                    reference_response=f"{judgement.verdict}: {judgement.rules[0].label}",
                    answer=answer(
                        judgement.verdict, verdict=judgement.verdict, citations=self._citations(judgement.rules)
                    ),
                    choices=get_args(Verdict),
                    facts=tuple(stated(self.program, facts, pair.units)),
                )
                for scenario, facts, judgement in zip(narrator.stories(pair), pair.facts, pair.judgements, strict=True)
            ]
            yield self._draft(*as_twins(*rng.sample(tasks, 2)))

    def computations(self, node: Node, seed: int) -> Iterator[Draft]:
        if not node.variables or (node.kind.dimension and node.unit is None):
            return
        rng, program = random_for(seed, "compute", node.name), self.program
        unit = node.unit if node.unit and node.unit.standard != "money" and node.kind != DATE else None
        question = f"What is {noun_of(self.own[0])}{f', in {unit.named(many=True)}' if unit and unit.words else ''}?"
        for facts, value in amounts(Question(program, node), rng):
            sentences = [told(program.variables[name], each) for name, each in facts.items()]
            for aside in self.asides.draw(rng, known=rng.randrange(2), unknown=0):
                sentences.insert(rng.randint(0, len(sentences)), aside)
            evaluation = Evaluator(box_of(facts, node.variables, program.declared))
            setting = [rule for rule, guard in zip(self.own, node.args[::2], strict=True) if evaluation(guard) == TRUE]
            task = self._task(
                "compute",
                scenario=" ".join([*sentences, question]),
                reference_response=said(node, value),
                answer=answer(said(node, value), citations=[rule.label for rule in setting]),
                facts=tuple(stated(program, facts)),
            )
            # The reward audit would drop a task that copying wins, and the count would then fall short.
            figure = re.sub(r"^\D+|\D+$", "", task.reference_response)
            if not any(figure in text and score(task, text).reward for text in (task.scenario, self._first.text)):
                yield self._draft(task)


def spec_drafts(
    program: Program,
    rules: Mapping[Provision, Rule],
    contradictions: Sequence[Contradiction],
    withheld: set[Provision],
    config: BuildConfig,
    progress: Progress,
) -> list[Draft]:
    """No task shows a rule that is `withheld`."""
    asides = Asides(program, (f"{rule.title} {rule.text}" for rule in rules.values()))
    streams: dict[str, list[tuple[Topic, Iterator[Draft]]]] = {"verdict": [], "compute": []}
    for bench in benches(program, contradictions):
        topic = Topic(program, bench.rules, rules, asides)
        streams["verdict"].append((topic, topic.verdicts(bench, config.seed)))
    for name, node in program.named.items():
        if node.op == "amount":
            topic = Topic(program, program.setters[name], rules, asides)
            streams["compute"].append((topic, topic.computations(node, config.seed)))

    drafts: list[Draft] = []
    live: dict[str, list[Iterator[Draft]]] = {}
    for family, pairs in streams.items():
        for topic, stream in pairs if not config.mix or config.mix.get(family) else ():
            if withheld.isdisjoint(topic.shown):
                drafts += islice(stream, config.twins_per_norm * len(topic.own))
                live.setdefault(family, []).append(stream)
    if config.tasks:
        drafts += _more(live, drafts, round(config.tasks * SURPLUS) + 20, config.mix, progress)
    return drafts


def _more(
    live: dict[str, list[Iterator[Draft]]],
    earlier: list[Draft],
    total: int,
    mix: Mapping[str, float],
    progress: Progress,
) -> Iterator[Draft]:
    """From each topic in turn, and from the family that is furthest behind its weight, until there are enough."""
    counts = {family: sum(len(draft.tasks) for draft in earlier if draft.family == family) for family in live}
    weights = {family: mix.get(family) or max(1, count) for family, count in counts.items()}
    decided: Counter[Iterator[Draft]] = Counter()
    reserve: list[Iterator[Draft]] = []
    while live and sum(counts.values()) < total:
        family = min(live, key=lambda family: counts[family] / weights[family])
        stream = live[family].pop(0)
        if draft := next(stream, None):
            settled = family == "verdict" and all(task.answer["verdict"] != "undetermined" for task in draft.tasks)
            decided[stream] = (decided[stream] + 1) * settled
            # A topic whose undetermined cases have run out waits until no other can keep the verdicts even.
            (reserve if decided[stream] == MOST_DECIDED_IN_A_ROW else live[family]).append(stream)
            counts[family] += len(draft.tasks)
            progress.update("Drawing cases", min(total, sum(counts.values())), total)
            yield draft
        if family == "verdict" and not live[family]:
            live[family], reserve = reserve, []
        if not live[family]:
            del live[family]
