"""Tasks before they have a split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gymc.seeds import digest
from gymc.types.rule import Rule
from gymc.types.task import Message, Task


@dataclass(frozen=True)
class Draft:
    """One task, or two twins. Drafts that share a key are near-duplicates, and go to one split."""

    tasks: tuple[Task, ...]
    keys: frozenset[str]

    @property
    def rule(self) -> str:
        return self.tasks[0].applicable_rules[0]

    @property
    def family(self) -> str:
        return self.tasks[0].family


def heading(rule: Rule) -> str:
    return rule.label if rule.title in ("", rule.label) else f"{rule.label} {rule.title}"


def answer(text: str, *, verdict: str | None = None, citations: Sequence[str] = ()) -> dict[str, Any]:
    """The same keys in every family, so that a split loads as one table."""
    return {"text": text, "verdict": verdict, "citations": list(citations)}


def new_task(family: str, rule: Rule, prompt: str, **fields: Any) -> Task:
    """The id is a hash of the prompt, so a task keeps it for as long as it is unchanged."""
    return Task(
        task_id=f"{family}-{digest(prompt)[:12]}",
        family=family,
        prompt=(Message(role="user", content=prompt),),
        applicable_rules=(rule.id,),
        **fields,
    )


def as_twins(first: Task, second: Task) -> tuple[Task, Task]:
    return first.model_copy(update={"twin": second.task_id}), second.model_copy(update={"twin": first.task_id})
