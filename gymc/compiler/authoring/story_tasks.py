"""Turn one story into tasks, each with other names and numbers, and with its answer computed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, cycle, islice

from gymc.compiler.authoring.story_file import Story
from gymc.compiler.rules.program import BUILT_IN
from gymc.compiler.scenarios.queries import OPEN, Case, Query
from gymc.compiler.scenarios.slots import PARTS, Filler
from gymc.compiler.scenarios.story_cases import TwinSet, answers_of, is_slot, varied
from gymc.compiler.tasks.case_tasks import drafted, revised
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.topic import Topic
from gymc.scorers.registry import score
from gymc.seeds import digest, random_for
from gymc.types.task import Task

UNSAID = "An exception that nothing in the story points to does not apply."
ROUNDS = 2
"""How often each pair of a story's versions is used where it has a number to vary. Otherwise it is used once."""


def story_drafts(topic: Topic, query: Query, story: Story, twins: TwinSet, seed: int) -> Iterator[Draft]:
    """They share a split. The first has the numbers that were read back."""
    program, seen = query.logic.program, set[str]()
    kept = [index for index in range(len(answers_of(query, twins) or ())) if any(story.versions[index : index + 1])]
    pairs = list(combinations(kept, 2))
    has_numbers = any(is_slot(program, name) for name in twins.facts(0))
    is_sum = any(f"{PARTS[0]}}}" in (text or "") for text in (story.text, *story.versions))
    for turn, pair in enumerate(islice(cycle(pairs), max(2, len(pairs)) * (ROUNDS if has_numbers else 1))):
        rng = random_for(seed, "story", story.id, turn)
        own, units = varied(query, twins, rng, convert=turn % 3 == 1 and not is_sum) if turn else (twins, {})
        filler, cases = Filler(program, rng), [Case(own.facts(index), units) for index in pair]
        texts = [
            filler.filled(story.text, story.versions[index] or "", case, own.facts(1))
            for index, case in zip(pair, cases, strict=True)
        ]
        new = [at for at, text in enumerate(texts) if text not in seen]
        if not new or texts[0] == texts[1]:
            continue
        seen.update(texts)
        if draft := drafted(topic, query, [cases[at] for at in new], [texts[at] for at in new], rng):
            ask = filler.filled(story.ask, "", Case({}), {})
            names = {texts[at]: digest(story.id, topic.passage, turn, pair[at]) for at in new}
            draft = revised(draft, [_marked(task, story, names[task.scenario], ask) for task in draft.tasks])
            yield replace(draft, form=f"{draft.form} {UNSAID}".strip())


def _marked(task: Task, story: Story, name: str, ask: str) -> Task:
    """Its id rests on its case and its answer, and not on its words."""
    origin = f"story by {story.model}"
    update = {
        "task_id": f"{task.family}-{digest(name, task.facts, task.answer['text'])[:12]}",
        "story": story.id,
        "origin": origin if task.origin == BUILT_IN else f"{task.origin}, {origin}",
    }
    asking = f"{task.reference_response}\nTo ask: {ask}"
    if ask and task.answer["text"] in OPEN and score(task, asking).reward == 1:
        update["reference_response"] = asking
    return task.model_copy(update=update)
