"""Ask tasks again with an unrelated passage in place of their rule. What the model keeps, it did not read there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gymc.compiler.tasks.draft import heading
from gymc.evalgates.checks import APPLIED
from gymc.evalgates.statistics import Estimator, average
from gymc.evalgates.summaries import correct, per_task
from gymc.seeds import random_for
from gymc.store.gym_folder import GymFolder
from gymc.types.episode import Episode
from gymc.types.gate import WithoutRule
from gymc.types.rule import Rule
from gymc.types.task import Task

DRAWS = 30
"""Of another task's passage, before a task is left out for want of an unrelated one."""


def without_rule(checkpoint: str) -> str:
    """What these episodes are filed under."""
    return f"{checkpoint} without the rule"


def with_other_passages(tasks: Sequence[Task], rules: Sequence[Rule]) -> list[Task]:
    """Those of `tasks` that apply a rule and show it, each with the passage of another. Their answers stay."""
    headings = {rule.id: heading(rule) for rule in rules}
    shown = [(task, text) for task in tasks if task.family in APPLIED and (text := _passage(task, headings))]
    changed = []
    for task, own in shown:
        rng, last = random_for("without the rule", task.task_id), task.prompt[-1]
        related, lines = {*task.applicable_rules, *task.distractors}, set(own.splitlines()) - {""}
        for other, text in (rng.choice(shown) for _ in range(DRAWS)):
            if related.isdisjoint(other.applicable_rules) and lines.isdisjoint(text.splitlines()):
                prompt = (*task.prompt[:-1], last.model_copy(update={"content": last.content.replace(own, text, 1)}))
                answer = task.answer | ({"passage": text} if "passage" in task.answer else {})
                changed.append(task.model_copy(update={"prompt": prompt, "answer": answer}))
                break
    return changed


def final_other_passages(asked: Mapping[str, Sequence[Task]], gym: GymFolder, harness: bool) -> dict[str, list[Task]]:
    """What a run's final gate asks again. An agent could look the rule up, so it is not asked."""
    changed = {split: with_other_passages(asked[split], gym.rules()) for split in asked if split != "transfer"}
    return {split: tasks for split, tasks in changed.items() if tasks and not harness}


def _passage(task: Task, headings: dict[str, str]) -> str:
    """As the prompt has it: an exam's, or the paragraph that its rule's heading is in."""
    prompt = task.prompt[-1].content
    if "passage" in task.answer:
        return text if (text := str(task.answer["passage"])) in prompt else ""
    paragraphs = (piece for part in prompt.split(task.scenario or "\0") for piece in part.split("\n\n"))
    title = headings.get(task.cluster)
    return next((text for text in paragraphs if f"\n{title}\n" in f"\n{text}"), "") if title else ""


def what_is_kept(estimator: Estimator, episodes: Sequence[Episode], without: Sequence[Episode]) -> WithoutRule:
    """In right answers, since no model can cite a rule that it is not shown."""
    read, kept = per_task(episodes, correct), per_task(without, correct)
    both = [task for task in kept if task in read]
    return WithoutRule(
        episodes=len(without),
        tasks=len(both),
        accuracy=average([kept[task] for task in both]),
        accuracy_with_rule=average([read[task] for task in both]),
        difference=estimator.lead({task: read[task] for task in both}, kept).estimate,
    )
