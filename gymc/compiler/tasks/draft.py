"""Tasks before they have a prompt and a split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gymc.compiler.scenarios.queries import Case, Query
from gymc.seeds import digest
from gymc.types.rule import Rule
from gymc.types.task import Message, Task

if TYPE_CHECKING:
    from gymc.compiler.tasks.topic import Topic


@dataclass(frozen=True)
class Draft:
    """One task, or two twins. Drafts that share a key are near-duplicates, and go to one split."""

    tasks: tuple[Task, ...]
    keys: frozenset[str] = frozenset()
    passage: str = ""
    """The words of the rule that an open-book prompt shows."""
    place: str = ""
    """How a closed-book prompt names the passage. The rule's heading if empty."""
    options: str = ""
    """The choices, a line each."""
    about: frozenset[str] = frozenset()
    """What the passage turns on, such as a spec's variables. A passage about any of these is never its distractor."""
    form: str = ""
    """How to answer, where that differs within a family."""
    topic: Topic | None = field(default=None, compare=False)
    query: Query | None = field(default=None, compare=False)
    cases: tuple[Case, ...] = field(default=(), compare=False)
    """For each task, the case on which `query` gave its answer. Empty where the answer was not computed."""

    @property
    def id(self) -> str:
        return min(task.task_id for task in self.tasks)

    @property
    def rule(self) -> str:
        """Empty for a task that has no rule."""
        return next(iter(self.rules), "")

    @property
    def rules(self) -> tuple[str, ...]:
        return self.tasks[0].applicable_rules

    @property
    def family(self) -> str:
        return self.tasks[0].family


def heading(rule: Rule) -> str:
    return rule.label if rule.title in ("", rule.label) else f"{rule.label} {rule.title}"


def place(rule: Rule, path: str = "") -> str:
    """The rule for a reader who does not have it: with its title or section, and by its id where labels repeat."""
    topic = rule.title if rule.title not in ("", rule.label) else "".join(rule.headings[-1:]).rstrip(".")
    return f"{rule.id}{path} ({topic})" if topic and topic != rule.id else f"{rule.id}{path}"


def answer(text: str, *, verdict: str | None = None, citations: Sequence[str] = ()) -> dict[str, Any]:
    """The same keys in every family, so that a split loads as one table."""
    return {"text": text, "verdict": verdict, "citations": list(citations)}


def posed(family: str, rule: Rule, passage: str, *, other_rules: Sequence[str] = (), **fields: Any) -> Task:
    """A task whose prompt `assemble` will write. It keeps its id whatever the template and the distractors."""
    name = digest(family, rule.id, passage, fields["scenario"], fields["answer"]["text"])
    rules = tuple(dict.fromkeys((rule.id, *other_rules)))
    return Task(task_id=f"{family}-{name[:12]}", family=family, prompt=(), applicable_rules=rules, **fields)


def new_task(family: str, rule: Rule, prompt: str, **fields: Any) -> Task:
    """A task with a finished prompt, of which its id is a hash."""
    return Task(
        task_id=f"{family}-{digest(prompt)[:12]}",
        family=family,
        prompt=(Message(role="user", content=prompt),),
        applicable_rules=(rule.id,),
        **fields,
    )


def as_twins(first: Task, second: Task) -> tuple[Task, Task]:
    return first.model_copy(update={"twin": second.task_id}), second.model_copy(update={"twin": first.task_id})
