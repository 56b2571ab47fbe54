"""Give some tasks a twin with the same scenario under a changed rule."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from gymc.compiler.rules.judge import Bench
from gymc.compiler.scenarios.amendments import Amendment, of_numbers, of_words
from gymc.compiler.scenarios.queries import OPEN, Query
from gymc.compiler.tasks.draft import heading
from gymc.compiler.tasks.importing.option_cells import lettered
from gymc.compiler.tasks.topic import Topic
from gymc.compiler.tasks.worked_reasoning import Derivation, with_reasoning
from gymc.config import BuildConfig
from gymc.seeds import digest, random_for
from gymc.types.task import Split, Task

WORD_CHANGES = 0.6
"""How often a change of words is tried where no number will do. "Need not" is read without the scenario."""


def with_amended_twins(
    splits: Mapping[Split, Sequence[Task]],
    derived: Mapping[str, Derivation],
    config: BuildConfig,
    winnable: Callable[[Sequence[Task]], Collection[str]],
) -> dict[Split, list[Task]]:
    """Each follows its original. Where `tasks` or a `mix` of families sets counts, they replace other tasks."""

    @cache
    def changes(topic: Topic, query: Query) -> tuple[list[Amendment], list[Amendment]]:
        numbers = of_numbers(query, topic.shown, topic.passage, heading(topic.rules[topic.own[0]]))
        return list(numbers), list(of_words(query, topic.shown, topic.passage))

    twins: dict[str, Task] = {}
    by_id = {task.task_id: task for tasks in splits.values() for task in tasks if config.book == "open"}
    for first in (task for task in by_id.values() if task.task_id < (task.twin or "~") and task.task_id in derived):
        how, rng = derived[first.task_id], random_for(config.seed, "amended", first.task_id)
        if rng.random() < config.amended_share:
            numbers, words = (rng.sample(kind, len(kind)) for kind in changes(how.topic, how.query))
            offered = numbers + words * (rng.random() < WORD_CHANGES)
            pair = [task for task in (first, by_id.get(first.twin or "")) if task and task.answer["text"] not in OPEN]
            tries = (_amended(task, derived[task.task_id], each) for task in pair for each in offered)
            if twin := next(filter(None, tries), None):  # One for a pair is enough.
                twins[str(twin.original)] = twin
    won = set(winnable(list(twins.values()))) if twins and config.tasks else set()
    twins = {name: twin for name, twin in twins.items() if twin.task_id not in won}
    result, is_counted = {}, config.tasks or sum(map(bool, config.mix.values())) > 1
    for name, tasks in splits.items():
        kept, added = _exchanged(tasks, twins, config.seed) if is_counted else (tasks, twins)
        result[name] = [each for task in kept for each in (task, added.get(task.task_id)) if each]
    return result


def _amended(task: Task, how: Derivation, amendment: Amendment) -> Task | None:
    """None unless the change gives the case another answer, and one that is sure."""
    topic, case, message = how.topic, how.case, task.prompt[-1]
    if message.content.count(topic.passage) != 1:
        return None
    with amendment.applied_to(how.query) as query:
        text, options = query.answer(case), list(task.answer.get("options", ()))
        if text is None or text in (task.answer["text"], *OPEN) or (options and text not in options):
            return None
        limits = (fields.get("value") for fields in amendment.edits.values())
        if any(limit in case.facts.values() for limit in limits):  # A rule may leave open which side its limit is on.
            return None
        answer, reference = task.answer | {"text": text}, lettered(options)[options.index(text)] if options else text
        if task.family == "compute":
            answer = topic.compute_task(query.logic.node, task.scenario, case.facts, text).answer
        elif task.family == "verdict" and isinstance(query.logic, Bench):
            if (judgement := query.logic.judge(case.facts, topic.program.told)) is None:
                return None
            judged = topic.verdict_task(query.logic, task.scenario, case, judgement)
            answer, reference = judged.answer, judged.reference_response
        prompt = message.model_copy(update={"content": message.content.replace(topic.passage, amendment.passage)})
        update = {
            "task_id": f"{task.family}-{digest(task.task_id, amendment.passage)[:12]}",
            "prompt": (*task.prompt[:-1], prompt),
            "answer": answer,
            "reference_response": reference,
            "twin": None,
            "reasoning": None,
            "amended": amendment.change,
            "original": task.task_id,
        }
        return with_reasoning(task.model_copy(update=update), query, case, amendment.passage)


def _exchanged(tasks: Sequence[Task], twins: Mapping[str, Task], seed: int) -> tuple[list[Task], dict[str, Task]]:
    """The tasks that stay, and the twins that replace the others. Each rule exchanges its own, and moves no other's."""
    piles: dict[tuple[str, str | None], list[Task]] = {}
    for task in sorted(tasks, key=lambda task: digest(seed, "exchange", task.task_id)):
        piles.setdefault((task.family, task.norm), []).append(task)
    gone, added = set[str](), dict[str, Task]()
    for pile in piles.values():
        waiting = [task.task_id for task in pile if task.task_id in twins]
        pairs = [{task.task_id, task.twin or task.task_id} for task in pile]
        # Pairs that have no amended twin go first.
        for names in sorted(pairs, key=lambda names: not names.isdisjoint(twins)):
            others = [name for name in waiting if name not in names]
            if len(names) <= len(others) and names.isdisjoint(added) and names.isdisjoint(gone):
                gone |= names
                added |= {name: twins[name] for name in others[: len(names)]}
                waiting = others[len(names) :]
    return [task for task in tasks if task.task_id not in gone], added
