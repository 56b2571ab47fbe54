"""The `question` family: may I, must I, what happens, who, which and how much, with the answer computed."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gymc.compiler.rules.judge import Bench, Question, YesOrNo
from gymc.compiler.rules.nodes import ALWAYS, NO_OR_YES, TRUTH, Node, negated
from gymc.compiler.rules.program import Facts
from gymc.compiler.rules.prose import noun_of, said, stated
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.scenarios.cases import amounts
from gymc.compiler.scenarios.queries import YES_OR_NO, Case, Query
from gymc.compiler.scenarios.stories import Narrator, disputed_facts
from gymc.compiler.scenarios.telling import told
from gymc.compiler.scenarios.twins import Matcher, Twins
from gymc.compiler.tasks import wording
from gymc.compiler.tasks.draft import Draft, answer, as_twins
from gymc.compiler.tasks.importing.option_cells import lettered
from gymc.compiler.tasks.procedure_family import plain_wording
from gymc.compiler.tasks.topic import Topic
from gymc.config import BuildConfig
from gymc.scorers.short_answer import is_short
from gymc.seeds import random_for
from gymc.types.task import Task

MOST_OPTIONS = 4
Row = tuple[Case, str, str]
"""A case, its scenario with the question, and the answer."""


def duty_questions(topic: Topic, bench: Bench, config: BuildConfig) -> Iterator[Draft]:
    """Whether a duty binds, asked before the act. Of advice, also whether an act follows it."""
    program, duty = topic.program, topic.own[0]
    variables = [program.variables[name] for name in bench.node.variables]
    if duty.is_advice and all(variable.is_english for variable in variables):
        yield from _yes_or_no(topic, _whether(topic, negated(bench.node), "Does this follow the advice?"), config)
    question, acts = duty.question, set(duty.act.variables)
    if not question and (words := plain_wording(program, duty)) and not words[2]:
        modal = "May" if duty.sort == "must not" else "Must"
        # "Must the painter tie the ladder?" cannot be asked where no ladder is used.
        is_free = all(program.variables[name].only_if is ALWAYS for name in acts)
        question = f"{modal} {words[0]} {words[1]}?" if is_free and not duty.is_advice else ""
    binding = duty.prevailing()
    spoken_of = {
        *binding.variables,
        *(n for name in binding.variables for n in program.variables[name].only_if.variables),
    }
    others_bind = any(rule.is_duty for rule in topic.own[1:])
    if question and acts.isdisjoint(spoken_of) and not others_bind:
        yield from _yes_or_no(topic, Query.of_duty(program, topic.own, question), config)


def value_questions(topic: Topic, node: Node, config: BuildConfig) -> Iterator[Draft]:
    """Every wrong option is another value of the same amount or outcome, which has only one on the facts."""
    rule = topic.own[0]
    question, rng = rule.question or f"What is {noun_of(rule)}?", random_for(config.seed, "question", node.name)
    if node.kind.dimension and node.unit is None:
        return
    query = Query("question", Question(topic.program, node), question)
    if not node.variables:
        yield from _constant(topic, query, rng) if node.words or rule.question else ()
    elif node.words == NO_OR_YES:
        yield from _yes_or_no(topic, _whether(topic, _is(node, 1), question), config)
    elif node.words:
        yield from _outcomes(topic, query, config, rng)
    else:
        yield from _amounts(topic, query, rng)


def _is(outcome: Node, value: int) -> Node:
    return Node("among", TRUTH, (outcome,), options=frozenset({value}))


def question_draft(topic: Topic, query: Query, rows: Sequence[Row], rng: random.Random) -> Draft:
    """Open where the scorer can mark an open answer, and now and then as a choice all the same."""
    values = () if isinstance(query.logic, Bench) else query.logic.node.words
    is_open = not values or (_may_be_open(topic, values) and rng.random() < 0.5)
    return _draft(topic, query, rows, () if is_open else _options([text for _, _, text in rows], values, rng))


def _task(topic: Topic, case: Case, scenario: str, text: str, options: Sequence[str]) -> Task:
    closed = tuple(options) or (tuple(YES_OR_NO.values()) if text in YES_OR_NO.values() else ())
    return topic.task(
        "question",
        scenario=scenario,
        reference_response=lettered(options)[options.index(text)] if options else text,
        answer=answer(text) | ({"options": list(options)} if options else {}),
        choices=closed,
        facts=tuple(stated(topic.program, case.facts, case.units)),
    )


def _draft(topic: Topic, query: Query, rows: Sequence[Row], options: Sequence[str] = ()) -> Draft:
    made = sorted(((_task(topic, *row, options), row[0]) for row in rows), key=lambda each: each[0].task_id)
    tasks = [task for task, _ in made]
    form = wording.LETTER if options else wording.YES_OR_NO if tasks[0].choices else wording.SHORT
    draft = topic.draft(*(as_twins(*tasks) if tasks[1:] else tasks), query=query, cases=(case for _, case in made))
    return replace(draft, form=form, options="\n".join(lettered(options)))


def _twins(
    topic: Topic, query: Query, narrator: Narrator, pair: Twins, texts: Sequence[str], rng: random.Random
) -> Iterator[Draft]:
    if stories := narrator.stories(pair):
        rows = [
            (Case(facts, pair.units), f"{story} {query.question}", text)
            for story, text, facts in zip(stories, texts, pair.facts, strict=True)
        ]
        keys = frozenset(f"{topic.key(pair, facts)} {query.question}" for facts in pair.facts)
        yield replace(question_draft(topic, query, rows, rng), keys=keys)


def _whether(topic: Topic, condition: Node, question: str) -> Query:
    return Query("question", YesOrNo(topic.program, topic.own, condition), question)


def _yes_or_no(topic: Topic, query: Query, config: BuildConfig) -> Iterator[Draft]:
    program, rng = topic.program, random_for(config.seed, "question", topic.own[0].label, query.question)
    assert isinstance(query.logic, Bench)
    pairs = Matcher(query.logic, rng).some(config.twins_per_norm * len(topic.own))
    narrator = Narrator(program, None, rng, disputed_facts(program, pairs, config.seed))
    for pair in pairs:
        yield from _twins(topic, query, narrator, pair, [YES_OR_NO[each.verdict] for each in pair.judgements], rng)


def _value(topic: Topic, node: Node, facts: Facts) -> str | None:
    """None unless it is the same however the facts that are not told are filled in."""
    try:
        found = list(Question(topic.program, node).answers(facts, topic.program.conceivable, assuming=False))
    except TooHardError:
        return None
    return said(node, found[0]) if len(found) == 1 and found[0] is not None else None


def _options(right: Sequence[str], values: Sequence[str], rng: random.Random) -> list[str]:
    wrong = [value for value in values if value not in right]
    options = [*right, *rng.sample(wrong, min(len(wrong), MOST_OPTIONS - len(right)))]
    return rng.sample(options, len(options))


def _may_be_open(topic: Topic, values: Sequence[str]) -> bool:
    """An open answer is marked by its words, so those must be few, and be the passage's own."""
    return all(
        is_short(text) and text not in YES_OR_NO.values() and text.casefold() in topic.passage.casefold()
        for text in values
    )


def _outcomes(topic: Topic, query: Query, config: BuildConfig, rng: random.Random) -> Iterator[Draft]:
    """Each value in turn, beside a twin that has another."""
    node, narrator = query.logic.node, Narrator(topic.program, None, rng)
    each = max(2, config.twins_per_norm * len(topic.own) // len(node.words))
    for value in range(len(node.words)):
        pairs = Matcher(YesOrNo(topic.program, topic.own, _is(node, value)), rng).some(3 * each)
        answered = ((pair, [text for facts in pair.facts if (text := _value(topic, node, facts))]) for pair in pairs)
        for pair, texts in islice(((pair, texts) for pair, texts in answered if len(texts) == 2), each):
            yield from _twins(topic, query, narrator, pair, texts, rng)


def _constant(topic: Topic, query: Query, rng: random.Random) -> Iterator[Draft]:
    node = query.logic.node
    if (text := _value(topic, node, {})) is None:
        return
    if node.words[1:] and node.words != NO_OR_YES:
        yield _draft(topic, query, [(Case({}), query.question, text)], _options([text], node.words, rng))
    elif node.words == NO_OR_YES or _may_be_open(topic, [text]):
        yield _draft(topic, query, [(Case({}), query.question, text)])


def _amounts(topic: Topic, query: Query, rng: random.Random) -> Iterator[Draft]:
    """A few cases share their answers as options, so each option is right once and none can be told by its look."""
    node, cases = query.logic.node, amounts(query.logic, rng)
    while True:
        group: dict[str, Facts] = {}
        for facts, value in islice(cases, 3 * MOST_OPTIONS):
            if len(group := {said(node, value): facts} | group) == MOST_OPTIONS:
                break
        if len(group) < 2:
            return
        options = rng.sample(list(group), len(group))
        for text, facts in group.items():
            story = " ".join(told(topic.program.variables[name], value) for name, value in facts.items())
            yield _draft(topic, query, [(Case(facts), f"{story} {query.question}", text)], options)
