"""The tasks whose answers are computed from executable rules, as many as are asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice

from gymc.compiler.rules.consistency import Contradiction
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.scenarios.telling import Asides
from gymc.compiler.scenarios.twins import Matcher, Twins
from gymc.compiler.tasks.compute_family import limit_drafts
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.near_duplicates import components
from gymc.compiler.tasks.procedure_family import procedure_drafts
from gymc.compiler.tasks.question_family import duty_questions, value_questions
from gymc.compiler.tasks.topic import Topic
from gymc.config import BuildConfig
from gymc.progress import SILENT, Progress
from gymc.seeds import random_for
from gymc.types.rule import Rule

MOST_DECIDED_IN_A_ROW = 20
SURPLUS = 1.03
"""More are offered than were asked for, since assembly drops repeats."""


def benches(program: Program, contradictions: Sequence[Contradiction]) -> Iterator[Bench]:
    """Rules that override or contradict one another are judged together."""
    index = {rule: at for at, rule in enumerate(program.rules)}
    links = [*((rule, *rule.overrides) for rule in program.rules), *(each.rules for each in contradictions)]
    for group in components(len(index), ([index[rule] for rule in link] for link in links)):
        rules = [program.rules[at] for at in group]
        if first := min((rule for rule in rules if rule.is_duty), key=lambda rule: rule.is_advice, default=None):
            rules = [rule for rule in rules if first.is_advice or not rule.is_advice]
            rules.sort(key=lambda rule: rule is not first)
            yield Bench(program, rules, (each.holds for each in contradictions if each.rules[0] in rules))


def document_twins(judges: Iterable[Bench], config: BuildConfig) -> dict[Bench, list[Twins]]:
    """A document's rules have few cases each, so all their pairs are found before any is told."""
    return {
        bench: Matcher(bench, random_for(config.seed, "cases", bench.rules[0].label)).some(most)
        for bench in judges
        if bench.rules[0].anchor
        and not bench.rules[0].is_advice
        and (most := config.twins_per_norm * len(bench.rules) * _judges_conduct(config))
    }


def _judges_conduct(config: BuildConfig) -> bool:
    """An author's story of a verdict may be put as a question, so questions alone need the verdicts drafted too."""
    return config.makes("verdict") or config.makes("question")


def computed_drafts(
    program: Program,
    rules: Mapping[Provision, Rule],
    judges: Iterable[Bench],
    config: BuildConfig,
    progress: Progress = SILENT,
    *,
    pairs: Mapping[Bench, list[Twins]],
    withheld: Set[Provision] = frozenset(),
    disputed: Collection[str] = (),
    total: int | None = None,
) -> list[Draft]:
    """Each rule's share of drafts, and then more until there are `total` tasks. None shows a `withheld` rule."""
    asides = Asides(program, (f"{rules[rule].title} {rules[rule].text}" for rule in rules if not rule.anchor))
    drafts: list[Draft] = []
    live: dict[str, list[Iterator[Draft]]] = {}
    for bench in judges:
        topic, duty = Topic(program, bench.rules, rules, asides), bench.rules[0]
        if not withheld.isdisjoint(topic.shown):
            continue
        drafts += duty_questions(topic, bench, config) if config.makes("question") else ()
        if duty.is_advice:
            continue
        if _judges_conduct(config):
            stream = topic.verdicts(bench, config.seed, pairs.get(bench), disputed)
            drafts += stream if duty.anchor else islice(stream, config.twins_per_norm * len(topic.own))
        if config.makes("verdict"):
            live.setdefault("verdict", []).append(stream)
        if topic.shown == [duty]:
            drafts += limit_drafts(program, duty, rules[duty], config.seed) if config.makes("compute") else ()
            drafts += procedure_drafts(program, duty, rules[duty]) if config.makes("procedure") else ()
    for name, node in program.named.items():
        topic = Topic(program, program.setters[name], rules, asides)
        if node.op != "amount" or not withheld.isdisjoint(topic.shown):
            continue
        streams = {"compute": topic.computations(node, config.seed), "question": value_questions(topic, node, config)}
        for family, stream in streams.items():
            if config.makes(family):
                drafts += stream if node.words else islice(stream, config.twins_per_norm * len(topic.own))
                live.setdefault(family, []).append(stream)
    if total:
        drafts += _more(live, drafts, round(total * SURPLUS) + 20, config.mix, progress)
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
