"""Write each draft's prompt: the instruction, then the passages, and the scenario last."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from gymc.compiler.tasks import wording
from gymc.compiler.tasks.distractors import PassageGroups, ShownPassage
from gymc.compiler.tasks.draft import Draft, heading, place
from gymc.config import BuildConfig
from gymc.config.prompt_settings import PLACEHOLDER
from gymc.types.rule import Rule
from gymc.types.task import Message, Task


def _takes_distractors(draft: Draft) -> bool:
    return (
        bool(draft.passage) and not draft.tasks[0].prompt and "with distractors" in wording.INSTRUCTIONS[draft.family]
    )


class Composer:
    def __init__(
        self,
        drafts: Iterable[Draft],
        rules: Mapping[str, Rule],
        transfer: Collection[str],
        config: BuildConfig,
        title: str,
    ) -> None:
        """The passages of `drafts` are the ones that may serve as distractors."""
        self._rules, self._transfer, self._config, self._title = rules, transfer, config, title
        # A procedure's passage may be a whole rule, which would crowd the groups of the other families.
        stock = [draft for draft in drafts if _takes_distractors(draft) and draft.family != "procedure"]
        # Distractors come from a rule's own side, or "the label that training never showed" would be a winning guess.
        self._groups = {
            side: PassageGroups(
                (draft for draft in stock if (draft.rule in transfer) == side),
                rules,
                distractors=config.distractors,
                seed=config.seed,
            )
            for side in (False, True)
        }

    def prompted(self, draft: Draft) -> Draft:
        if draft.tasks[0].prompt:
            return draft
        showing, passages, distractors = self._passages(draft)
        instructions = wording.INSTRUCTIONS[draft.family]
        template = self._config.templates.get(draft.family, wording.TEMPLATES[draft.family])
        parts = {
            "instruction": f"{instructions.get(showing, instructions['alone'])} {draft.form}".strip(),
            "passages": passages,
            "options": draft.options,
            "rule": self._place(draft),
            "book": self._title,
        }

        def prompted(task: Task) -> Task:
            follows = draft.options and "{options}" not in template
            values = parts | {"scenario": f"{task.scenario}\n{draft.options}" if follows else task.scenario}
            # One pass, so that braces in a rule's own words stay as they are.
            text = PLACEHOLDER.sub(lambda found: values[found[1]], template)
            message = Message(role="user", content="\n\n".join(filter(None, (self._config.instruction, text))))
            return task.model_copy(update={"prompt": (message,), "distractors": task.distractors + distractors})

        return replace(draft, tasks=tuple(map(prompted, draft.tasks)))

    def _place(self, draft: Draft) -> str:
        return draft.place or place(self._rules[draft.rule])

    def _passages(self, draft: Draft) -> tuple[wording.Showing, str, tuple[str, ...]]:
        if self._config.book == "closed" or not draft.passage:
            return "closed", f"{self._title}: {self._place(draft)}", ()
        group = (
            self._groups[draft.rule in self._transfer].of(draft)
            if _takes_distractors(draft)
            else (ShownPassage.of(draft),)
        )
        text = "\n\n".join(f"{heading(self._rules[entry.rules[0]])}\n{entry.passage}" for entry in group)
        others = dict.fromkeys(name for entry in group for name in entry.rules if name not in draft.rules)
        return "with distractors" if len(group) > 1 else "alone", text, tuple(others)
