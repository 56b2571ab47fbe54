"""Make a draft from cases that already have their words, or revise one that has been made."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from gymc.compiler.rules.judge import Bench
from gymc.compiler.scenarios.queries import Case, Query
from gymc.compiler.tasks.draft import Draft, as_twins
from gymc.compiler.tasks.question_family import question_draft
from gymc.compiler.tasks.topic import Topic
from gymc.types.task import Task


def drafted(
    topic: Topic, query: Query, cases: Sequence[Case], scenarios: Sequence[str], rng: random.Random
) -> Draft | None:
    """One task or two twins. None if a case has no sound answer."""
    answers = [text for case in cases if (text := query.answer(case))]
    if len(set(answers)) < len(cases):
        return None
    rows = rng.sample(list(zip(cases, scenarios, answers, strict=True)), len(cases))
    if query.family == "question":
        return question_draft(topic, query, rows, rng)
    tasks = []
    for case, scenario, text in rows:
        if not isinstance(query.logic, Bench):
            tasks.append(topic.compute_task(query.logic.node, scenario, case.facts, text))
        elif judgement := query.logic.judge(case.facts, topic.program.told):
            tasks.append(topic.verdict_task(query.logic, scenario, case, judgement))
        else:
            return None
    return topic.draft(*(as_twins(*tasks) if tasks[1:] else tasks), query=query, cases=[row[0] for row in rows])


def revised(draft: Draft, tasks: Sequence[Task]) -> Draft:
    """With these tasks in place of its own. Twins stay twins, whatever their new ids."""
    return replace(draft, tasks=as_twins(*tasks) if draft.tasks[0].twin else tuple(tasks))
